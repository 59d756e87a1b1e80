//! Islands and forts. Each lies on a [`beach`], which never changes and is drawn apart.

use std::f32::consts::TAU;

use bevy_egui::egui::{Color32, Stroke};
use grab_play::games::archipelago::rules::{Good, Tile};

use super::colours::{TIMBER, rgb, shaded};
use super::goods::good;
use crate::games::archipelago::pen::{Pen, Point, round, scatter};
use crate::ui::theme;

const SAND: Color32 = rgb(0xf3e2ae);
const WET_SAND: Color32 = rgb(0xc4a56a);
const GRASS: Color32 = rgb(0x7fbf5a);
const CLEARING: Color32 = rgb(0xeef6d2);
const JUNGLE: Color32 = rgb(0x4f8f62);
const STONE: Color32 = rgb(0xf0ebe0);
const TILES: Color32 = rgb(0xc4603c);
const ROYAL: Color32 = rgb(0x6b4aa8);
const BEACH_RADIUS: f32 = 0.66;

/// An island's own outline, at some size.
fn coast(tile: Tile, size: f32) -> Vec<Point> {
    let twists = [1, 2, 3].map(|purpose| TAU * scatter(tile, purpose));
    let radius = |angle: f32| {
        let lobes = 0.1 * (2.0 * angle + twists[0]).sin() + 0.08 * (3.0 * angle + twists[1]).sin();
        size * (1.0 + lobes + 0.045 * (5.0 * angle + twists[2]).sin())
    };
    round(22, 1.0, radius).collect()
}

/// The sand of some islands, with surf round it. Neighbours join into one.
pub(crate) fn beach(pen: &mut Pen, islands: &[(Point, Tile)], foam: Color32) {
    let layers = [
        (0.13, 0.02, foam.gamma_multiply(0.4)),
        (0.02, 0.06, WET_SAND),
        (0.0, 0.0, SAND),
    ];
    for (margin, drop, fill) in layers {
        for &((x, y), tile) in islands {
            let outline = coast(tile, BEACH_RADIUS + margin);
            pen.part((x, y + drop), 1.0)
                .blob(&outline, fill, Stroke::NONE);
        }
    }
}

/// An island that nobody has seen from close by: wild hills in the mist.
pub(crate) fn unexplored(pen: &mut Pen, tile: Tile) {
    pen.blob(&coast(tile, 0.52), JUNGLE, Stroke::NONE);
    let lean = 0.2 * scatter(tile, 4) - 0.1;
    hill(&mut pen.part((lean - 0.14, -0.2), 0.9));
    hill(&mut pen.part((lean + 0.2, -0.08), 0.7));
    let mist = Color32::WHITE.gamma_multiply(0.7);
    pen.block((-0.72, 0.14), (-0.2, 0.29), 0.08, mist, Stroke::NONE);
    pen.block((0.2, 0.28), (0.7, 0.43), 0.08, mist, Stroke::NONE);
    question_mark(&mut pen.part((0.0, 0.06), 0.9));
}

fn hill(pen: &mut Pen) {
    let peak = (0.0, -0.55);
    pen.polygon(
        &[peak, (0.42, 0.2), (-0.42, 0.2)],
        rgb(0x6aa876),
        Stroke::NONE,
    );
    pen.polygon(
        &[peak, (0.42, 0.2), (0.06, 0.2)],
        rgb(0x37704f),
        Stroke::NONE,
    );
}

/// It is drawn and not written, so that it suits any size and ships sail over it.
fn question_mark(pen: &mut Pen) {
    let hook = [
        (-0.15, -0.17),
        (-0.1, -0.28),
        (0.02, -0.32),
        (0.14, -0.27),
        (0.16, -0.15),
        (0.01, -0.01),
        (0.0, 0.11),
    ];
    for (width, colour) in [(0.22, shaded(JUNGLE)), (0.115, Color32::WHITE)] {
        pen.line(hook, width, colour);
        pen.disc((0.0, 0.27), 0.65 * width, colour, Stroke::NONE);
    }
}

/// An island with only dunes and a palm.
pub(crate) fn desert(pen: &mut Pen, tile: Tile) {
    pen.line([(-0.4, 0.2), (-0.2, 0.1), (0.02, 0.2)], 0.05, WET_SAND);
    pen.line([(0.0, 0.34), (0.18, 0.26), (0.36, 0.33)], 0.05, WET_SAND);
    let pen = &mut pen.part((0.0, -0.05), 1.0);
    if scatter(tile, 5) < 0.5 {
        palm(pen);
    } else {
        palm(&mut pen.mirrored());
    }
}

fn palm(pen: &mut Pen) {
    let crown = (0.2, -0.36);
    pen.line([(0.08, 0.14), (0.1, -0.12), crown], 0.07, TIMBER);
    for (x, y) in [(-0.32, 0.1), (-0.2, -0.14), (0.18, -0.15), (0.3, 0.1)] {
        let leaf = [(0.0, 0.03), (0.55 * x, 0.5 * y - 0.11), (x, y)];
        pen.part(crown, 1.0)
            .polygon(&leaf, rgb(0x4c9a4a), Stroke::NONE);
    }
}

/// An island that produces a good, ringed in its owner's colour. A rich one has a gold dot.
pub(crate) fn resource(
    pen: &mut Pen,
    tile: Tile,
    produces: Good,
    owner: Option<Color32>,
    is_rich: bool,
) {
    pen.blob(&coast(tile, 0.55), GRASS, Stroke::NONE);
    match owner {
        Some(colour) => {
            pen.line([(-0.4, -0.25), (-0.4, -0.92)], 0.06, TIMBER);
            let flag = [(-0.38, -0.92), (0.1, -0.76), (-0.38, -0.58)];
            pen.polygon(&flag, colour, pen.outline());
            pen.disc((0.0, 0.0), 0.4, CLEARING, pen.stroke(0.14, colour));
        }
        None => pen.disc((0.0, 0.0), 0.4, CLEARING, Stroke::NONE),
    }
    good(&mut pen.scaled(0.74), produces);
    if is_rich {
        pen.disc((0.42, -0.42), 0.16, theme::HINT, pen.outline());
    }
}

/// The houses on the land round a Kingdom fort.
pub(crate) fn village(pen: &mut Pen, tile: Tile) {
    pen.blob(&coast(tile, 0.42), GRASS, Stroke::NONE);
    let shift = 0.16 * scatter(tile, 6) - 0.08;
    for centre in [(-0.16, shift - 0.1), (0.16, 0.12 - shift)] {
        let pen = &mut pen.part(centre, 1.0);
        pen.block((-0.14, -0.04), (0.14, 0.17), 0.0, STONE, Stroke::NONE);
        pen.polygon(
            &[(-0.2, -0.02), (0.0, -0.22), (0.2, -0.02)],
            TILES,
            Stroke::NONE,
        );
    }
}

/// A team's fort.
pub(crate) fn fort(pen: &mut Pen, colour: Color32) {
    castle(pen, colour, shaded(shaded(colour)), colour);
}

/// One of the Kingdom's forts.
pub(crate) fn kingdom_fort(pen: &mut Pen) {
    castle(pen, STONE, ROYAL, theme::HINT);
}

fn castle(pen: &mut Pen, walls: Color32, roofs: Color32, flag: Color32) {
    let edge = pen.stroke(0.03, theme::INK.gamma_multiply(0.8));
    pen.line([(0.0, -0.4), (0.0, -0.66)], 0.03, theme::INK);
    pen.polygon(
        &[(0.0, -0.68), (0.24, -0.6), (0.0, -0.52)],
        flag,
        Stroke::NONE,
    );
    pen.block((-0.14, -0.26), (0.14, 0.1), 0.0, walls, edge);
    pen.polygon(
        &[(-0.19, -0.25), (0.0, -0.5), (0.19, -0.25)],
        roofs,
        Stroke::NONE,
    );
    pen.block((-0.3, 0.02), (0.3, 0.34), 0.0, shaded(walls), edge);
    for x in [-0.31, 0.31] {
        let pen = &mut pen.part((x, 0.0), 1.0);
        pen.block((-0.11, -0.08), (0.11, 0.37), 0.0, walls, edge);
        pen.polygon(
            &[(-0.16, -0.07), (0.0, -0.32), (0.16, -0.07)],
            roofs,
            Stroke::NONE,
        );
    }
    pen.block((-0.08, 0.13), (0.08, 0.35), 0.06, theme::INK, Stroke::NONE);
}
