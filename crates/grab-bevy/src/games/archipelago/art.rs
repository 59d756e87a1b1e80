//! The pictures on the chart, each about a tile wide. They differ in shape as well as in colour.

use std::f32::consts::TAU;

use bevy_egui::egui::{Color32, Sense, Stroke, Ui, Vec2};
use grab_play::games::archipelago::palette;
use grab_play::games::archipelago::rules::{Condition, Good, ShipKind, Team, Tile};

use super::pen::{Pen, Point, sketch};
use crate::ui::theme;

pub(super) const SEA: Color32 = theme::colour(palette::SEA);
pub(super) const SHALLOWS: Color32 = theme::colour(palette::SHALLOWS);
pub(super) const DESERT: Color32 = theme::colour(palette::DESERT);
pub(super) const MASONRY: Color32 = theme::colour(palette::MASONRY);
pub(super) const DEEP: Color32 = theme::colour(palette::DEEP);
const MEADOW: Color32 = theme::colour(palette::MEADOW);
const UNKNOWN: Color32 = theme::colour(palette::UNKNOWN);
const COAST: Color32 = theme::colour(palette::COAST);
const TIMBER: Color32 = theme::colour(palette::TIMBER);
const TAR: Color32 = theme::colour(palette::TAR);
const HARBOUR: Color32 = theme::colour(palette::HARBOUR);
const LAIR: Color32 = theme::colour(palette::LAIR);

/// With fewer points than this to a tile, letters would hide the pictures.
pub(super) const ROOM_FOR_NAMES: f32 = 14.0;
/// Vessels and the teams' forts are drawn this much larger than their tiles.
pub(super) const STANDING_OUT: f32 = 1.1;

const fn rgb(hex: u32) -> Color32 {
    theme::colour(grab_play::palette::rgb(hex))
}

/// Points on a curve round the centre, given each one's radius by its angle.
fn round(points: u8, turns: f32, radius: impl Fn(f32) -> f32) -> impl Iterator<Item = Point> {
    (0..points).map(move |point| {
        let angle = turns * TAU * f32::from(point) / f32::from(points);
        (Vec2::angled(angle) * radius(angle)).into()
    })
}

/// An island, with a coast of its own shape.
pub(super) fn island(pen: &mut Pen, tile: Tile, ground: Color32) {
    let twist = f32::from(tile.row()) * 2.3 + f32::from(tile.col()) * 1.1;
    let radius = |angle: f32| {
        0.49 + 0.025 * (3.0 * angle + twist).sin() + 0.03 * (2.0 * angle - twist).cos()
    };
    pen.polygon(
        &Vec::from_iter(round(14, 1.0, radius)),
        ground,
        pen.stroke(0.04, COAST),
    );
}

/// An island that nobody has seen from close by.
pub(super) fn unexplored(pen: &mut Pen, tile: Tile) {
    island(pen, tile, UNKNOWN);
    if pen.size >= ROOM_FOR_NAMES {
        pen.text((0.0, 0.0), 0.7, "?", Color32::WHITE);
    }
}

/// An island that produces a good, ringed in its owner's colour. A rich one has a gold dot.
pub(super) fn resource(
    pen: &mut Pen,
    tile: Tile,
    produces: Good,
    owner: Option<Color32>,
    is_rich: bool,
) {
    island(pen, tile, MEADOW);
    if let Some(colour) = owner {
        pen.ring(0.5, 0.16, colour);
    }
    good(&mut pen.scaled(0.78), produces);
    if is_rich {
        pen.disc((0.42, -0.42), 0.16, theme::HINT, pen.outline());
    }
}

/// The sign of a good.
pub(super) fn good(pen: &mut Pen, good: Good) {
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

/// A fort with three towers.
pub(super) fn fort(pen: &mut Pen, walls: Color32) {
    for (left, top) in [(-0.46, -0.3), (0.2, -0.3), (-0.14, -0.48)] {
        pen.block((left, top), (left + 0.27, 0.1), 0.0, walls, pen.outline());
    }
    pen.block((-0.46, -0.06), (0.47, 0.42), 0.0, walls, pen.outline());
    pen.block((-0.1, 0.12), (0.1, 0.42), 0.06, theme::INK, Stroke::NONE);
}

/// A harbour: calm water and an anchor.
pub(super) fn harbour(pen: &mut Pen) {
    pen.block((-0.46, -0.46), (0.46, 0.46), 0.2, HARBOUR, Stroke::NONE);
    let iron = DEEP.gamma_multiply(0.75);
    pen.line([(0.0, -0.27), (0.0, 0.26)], 0.06, iron);
    pen.line([(-0.13, -0.14), (0.13, -0.14)], 0.06, iron);
    pen.line(
        round(7, 7.0 / 12.0, |_| 0.25).map(|(x, y)| (x, y + 0.02)),
        0.06,
        iron,
    );
}

fn skull(pen: &mut Pen, bone: Color32, hollow: Color32) {
    pen.disc((0.0, -0.06), 0.3, bone, Stroke::NONE);
    pen.block((-0.16, 0.1), (0.16, 0.36), 0.04, bone, Stroke::NONE);
    for x in [-0.12, 0.12] {
        pen.disc((x, -0.04), 0.08, hollow, Stroke::NONE);
    }
}

/// A pirates' lair.
pub(super) fn lair(pen: &mut Pen) {
    pen.disc((0.0, 0.0), 0.46, LAIR, Stroke::NONE);
    skull(&mut pen.scaled(0.85), SHALLOWS, LAIR);
}

/// A whirlpool.
pub(super) fn whirlpool(pen: &mut Pen) {
    pen.disc((0.0, 0.0), 0.5, DEEP, Stroke::NONE);
    pen.line(
        round(28, 2.2, |angle| 0.04 + 0.029 * angle),
        0.07,
        Color32::WHITE,
    );
}

fn square_sail(pen: &mut Pen, (left, right): (f32, f32), top: f32, cloth: Color32) {
    pen.polygon(
        &[
            (left + 0.04, top),
            (right - 0.04, top),
            (right, 0.12),
            (left, 0.12),
        ],
        cloth,
        pen.outline(),
    );
}

fn hull(pen: &mut Pen, depth: f32, fill: Color32) {
    pen.polygon(
        &[(-0.56, 0.17), (0.58, 0.17), (0.38, depth), (-0.42, depth)],
        fill,
        pen.outline(),
    );
}

/// A team's ship, with sails of its colour.
pub(super) fn ship(pen: &mut Pen, kind: ShipKind, colour: Color32) {
    match kind {
        ShipKind::Catamaran => {
            pen.polygon(
                &[(0.04, -0.62), (0.5, 0.14), (0.04, 0.14)],
                colour,
                pen.outline(),
            );
            pen.polygon(
                &[(-0.03, -0.46), (-0.03, 0.14), (-0.42, 0.14)],
                colour,
                pen.outline(),
            );
            for (left, top) in [(-0.5, 0.2), (-0.4, 0.35)] {
                pen.block(
                    (left, top),
                    (left + 0.92, top + 0.12),
                    0.06,
                    theme::CARD,
                    pen.outline(),
                );
            }
        }
        ShipKind::Warship => {
            square_sail(pen, (-0.48, -0.03), -0.42, colour);
            square_sail(pen, (0.03, 0.48), -0.58, colour);
            hull(pen, 0.45, TIMBER);
            for x in [-0.25, 0.0, 0.25] {
                pen.disc((x, 0.3), 0.05, theme::HINT, Stroke::NONE);
            }
        }
        ShipKind::Cargoship => {
            square_sail(pen, (-0.44, 0.44), -0.52, colour);
            pen.line([(-0.41, -0.2), (0.41, -0.2)], 0.1, theme::text_on(colour));
            hull(pen, 0.54, rgb(0xc08a4a));
        }
    }
}

/// A pirate ship.
pub(super) fn pirate(pen: &mut Pen) {
    square_sail(pen, (-0.42, 0.42), -0.58, TAR);
    hull(pen, 0.46, TAR);
    skull(&mut pen.part((0.0, -0.24), 0.7), Color32::WHITE, TAR);
}

/// A badge for a ship that is limping, or the turns that it has left in the yard.
pub(super) fn condition(pen: &mut Pen, condition: Condition) {
    match condition {
        Condition::Sound => {}
        Condition::Limping => pen.tag((-0.45, -0.4), 0.45, "!", Color32::WHITE, theme::BAD),
        Condition::InYard(turns) => pen.tag((-0.45, -0.4), 0.45, turns, Color32::WHITE, TIMBER),
    }
}

/// The first letter of a team, for those who cannot tell the colours apart.
pub(super) fn initial(pen: &mut Pen, team: Team, colour: Color32) {
    let letter: String = team.to_string().chars().take(1).collect();
    pen.tag((-0.45, 0.45), 0.4, letter, theme::text_on(colour), colour);
}

/// The flash of a battle.
pub(super) fn burst(pen: &mut Pen) {
    for (x, y) in round(8, 1.0, |_| 1.0) {
        let spike = [(x, y), (-0.3 * y, 0.3 * x), (0.3 * y, -0.3 * x)];
        pen.polygon(&spike, rgb(0xff8a1e), Stroke::NONE);
    }
    pen.disc((0.0, 0.0), 0.4, theme::HINT, Stroke::NONE);
}

/// A picture among a panel's widgets.
pub(super) fn icon(ui: &mut Ui, side: f32, draw: impl FnOnce(&mut Pen)) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
    if ui.visuals().dark_mode {
        // The pictures are made for a light ground.
        ui.painter().rect_filled(rect, 0.2 * side, theme::SAND);
    }
    sketch(0.88 * side, draw).paint(ui.painter(), rect.center());
}
