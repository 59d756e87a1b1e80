//! What lies in the sea: harbours, lairs and whirlpools.

use std::f32::consts::TAU;

use bevy_egui::egui::{Color32, Stroke, Vec2};
use grab_play::games::archipelago::palette;

use super::colours::{DEEP, TAR, rgb};
use super::ships::skull;
use crate::games::archipelago::pen::{Pen, round};
use crate::ui::theme;

const HARBOUR: Color32 = theme::colour(palette::HARBOUR);

/// A harbour: calm water and an anchor.
pub(crate) fn harbour(pen: &mut Pen) {
    pen.disc((0.0, 0.0), 0.4, HARBOUR.gamma_multiply(0.7), Stroke::NONE);
    pen.line([(0.0, -0.25), (0.0, 0.24)], 0.06, DEEP);
    pen.line([(-0.12, -0.13), (0.12, -0.13)], 0.06, DEEP);
    let flukes = round(7, 7.0 / 12.0, |_| 0.22).map(|(x, y)| (x, y + 0.02));
    pen.line(flukes, 0.06, DEEP);
}

/// A pirates' lair: murky water among rocks.
pub(crate) fn lair(pen: &mut Pen) {
    pen.glow(1.1, TAR.gamma_multiply(0.6));
    for (centre, size) in [
        ((-0.48, -0.1), 1.0),
        ((0.46, -0.2), 0.8),
        ((0.4, 0.38), 0.6),
    ] {
        let pen = &mut pen.part(centre, size);
        let top = (-0.03, -0.34);
        pen.polygon(
            &[top, (0.2, 0.14), (-0.2, 0.14)],
            rgb(0x8a93a0),
            Stroke::NONE,
        );
        pen.polygon(
            &[top, (0.2, 0.14), (0.02, 0.14)],
            rgb(0x4a5260),
            Stroke::NONE,
        );
    }
    skull(&mut pen.scaled(0.8), rgb(0xd5dde0), rgb(0x33414d));
}

/// A whirlpool.
pub(crate) fn whirlpool(pen: &mut Pen) {
    const ARMS: u8 = 3;
    pen.glow(1.05, rgb(0x0b2440));
    pen.disc((0.0, 0.0), 0.2, rgb(0x071a30), Stroke::NONE);
    for arm in 0..ARMS {
        let start = TAU * f32::from(arm) / f32::from(ARMS);
        let spiral = (0..14_u8).map(|step| {
            let turn = 0.36 * f32::from(step);
            (Vec2::angled(start + turn) * (0.08 + 0.115 * turn)).into()
        });
        pen.line(spiral, 0.065, Color32::WHITE.gamma_multiply(0.9));
    }
}
