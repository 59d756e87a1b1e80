//! The signs of the six goods.

use bevy_egui::egui::{Color32, Stroke};
use grab_play::games::archipelago::rules::Good;

use super::colours::{TIMBER, rgb};
use crate::games::archipelago::pen::{Pen, round};
use crate::ui::theme;

/// The sign of a good.
pub(crate) fn good(pen: &mut Pen, good: Good) {
    let edge = pen.stroke(0.03, theme::INK.gamma_multiply(0.7));
    match good {
        Good::Wood => {
            pen.block((-0.07, 0.2), (0.07, 0.46), 0.0, TIMBER, Stroke::NONE);
            pen.polygon(
                &[(0.0, -0.25), (0.4, 0.28), (-0.4, 0.28)],
                rgb(0x1f7a35),
                Stroke::NONE,
            );
            pen.polygon(
                &[(0.0, -0.5), (0.29, -0.02), (-0.29, -0.02)],
                rgb(0x2c9444),
                Stroke::NONE,
            );
        }
        Good::Iron => {
            let steel = rgb(0x2f3a48);
            pen.polygon(
                &[(-0.5, -0.28), (0.42, -0.28), (0.42, -0.02), (-0.18, 0.0)],
                steel,
                Stroke::NONE,
            );
            pen.block((-0.06, -0.1), (0.22, 0.22), 0.0, steel, Stroke::NONE);
            pen.polygon(
                &[(-0.14, 0.16), (0.3, 0.16), (0.4, 0.34), (-0.24, 0.34)],
                steel,
                Stroke::NONE,
            );
        }
        Good::Stone => {
            for (x, y) in [(-0.42, 0.0), (0.0, 0.0), (-0.21, -0.34)] {
                pen.block((x, y), (x + 0.42, y + 0.34), 0.0, rgb(0xa9adb3), edge);
            }
        }
        Good::Coffee => {
            let bean = round(12, 1.0, |angle| 0.36 - 0.07 * (2.0 * angle).sin());
            pen.polygon(&Vec::from_iter(bean), rgb(0x5a3317), Stroke::NONE);
            pen.line(
                [(-0.26, 0.26), (-0.02, 0.08), (0.02, -0.08), (0.26, -0.26)],
                0.07,
                rgb(0xe8c9a0),
            );
        }
        Good::Cloth => {
            pen.polygon(
                &[(-0.28, -0.32), (0.44, -0.32), (0.28, 0.32), (-0.44, 0.32)],
                rgb(0x8a4fc7),
                Stroke::NONE,
            );
            pen.line([(-0.33, -0.11), (0.38, -0.11)], 0.06, Color32::WHITE);
            pen.line([(-0.38, 0.11), (0.33, 0.11)], 0.06, Color32::WHITE);
        }
        Good::Pottery => {
            let clay = rgb(0xdc6424);
            pen.polygon(
                &[(-0.24, -0.44), (0.24, -0.44), (0.08, -0.12), (-0.08, -0.12)],
                clay,
                Stroke::NONE,
            );
            pen.disc((0.0, 0.12), 0.33, clay, Stroke::NONE);
            pen.line([(-0.31, 0.08), (0.31, 0.08)], 0.06, rgb(0xffe2b8));
        }
    }
}
