//! Draws what stays the same for a whole game: the water, the chart's border, the beaches and the Kingdom's towns.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Vec2, vec2};
use grab_play::games::archipelago::rules::{Chart, Terrain, Tile, TileSet};

use super::art::{self, Waters};
use super::grid::{place, z};
use super::pen::{Pen, Point, scatter, sketch};
use super::shown::Shown;
use super::sketch::SketchLayer;

/// From the middle of the chart to its edge, in tiles.
const EDGE: f32 = 15.6;
/// Half the length of each straight edge, between the cut-off corners.
const FLAT: f32 = 5.7;
const BORDER_WIDTH: f32 = 0.26;
/// The water's colour is worked out at this many points across, about two to a tile.
const SOUNDINGS: usize = 2 * Tile::ACROSS as usize + 1;
/// How far the shallows reach from the middle of an island, in tiles.
const SHELF: f32 = 2.6;
/// The share of the open sea's tiles that have a wave on them.
const WAVES: f32 = 0.16;

#[derive(Component, Default)]
pub(super) struct WaterLayer;

#[derive(Component, Default)]
pub(super) struct BeachLayer;

pub(super) fn draw(
    boards: Query<Shown>,
    mut layers: ParamSet<(SketchLayer<WaterLayer>, SketchLayer<BeachLayer>)>,
) {
    for shown in boards {
        if !shown.scene.scale.is_changed() && !shown.look.is_changed() {
            continue;
        }
        let chart = shown.view().chart();
        let waters = shown.waters();
        let land: TileSet = Tile::all()
            .filter(|&tile| chart.terrain(tile).is_land())
            .collect();
        let below = sketch(shown.tile_size(), |pen| {
            water(pen, land, waters);
            ruling(pen, waters);
            waves(pen, *chart.sea() - land.spread(), waters);
            border(pen, waters);
        });
        layers.p0().draw(&shown.scene, z::WATER, below);
        let above = sketch(shown.tile_size(), |pen| shores(pen, chart, land, waters));
        layers.p1().draw(&shown.scene, z::BEACHES, above);
    }
}

/// The sea, which is paler the nearer it is to land.
fn water(pen: &mut Pen, land: TileSet, waters: &Waters) {
    let spacing = 2.0 * EDGE / (SOUNDINGS - 1) as f32;
    let point =
        |column: usize, row: usize| vec2(column as f32, row as f32) * spacing - Vec2::splat(EDGE);
    let near = |middle: f32| {
        let index = |offset: f32| ((middle + offset + EDGE) / spacing) as usize;
        index(-SHELF)..SOUNDINGS.min(index(SHELF) + 1)
    };
    let mut depths = vec![1.0; SOUNDINGS * SOUNDINGS];
    for island in land.iter().map(|tile| place(tile).to_vec2()) {
        for row in near(island.y) {
            for column in near(island.x) {
                let nearness = 1.0 - ((point(column, row) - island).length() / SHELF).min(1.0);
                depths[row * SOUNDINGS + column] *= 1.0 - (1.5 * nearness * nearness).min(1.0);
            }
        }
    }
    let soundings = depths
        .into_iter()
        .enumerate()
        .map(|(index, depth): (usize, f32)| {
            let at = onto_chart(point(index % SOUNDINGS, index / SOUNDINGS));
            let colour = waters.shallow.lerp_to_gamma(waters.deep, depth);
            (
                at.into(),
                colour.lerp_to_gamma(art::DEEP, depth * darkness(at)),
            )
        });
    pen.sheet(SOUNDINGS as u32, soundings);
}

/// Broad patches, and a rim toward the chart's edge, that keep the open sea from looking flat.
fn darkness(at: Vec2) -> f32 {
    let patches = (0.55 * at.x + 1.3 * (0.4 * at.y).sin()).sin() * (0.47 * at.y + 1.0).cos();
    0.05 + 0.05 * patches + 0.2 * (at.length() / EDGE).powi(4)
}

/// Moves a point in one of the cut-off corners onto the edge.
fn onto_chart(point: Vec2) -> Vec2 {
    let beyond = (point.x.abs() + point.y.abs() - EDGE - FLAT).max(0.0);
    point - 0.5 * beyond * vec2(point.x.signum(), point.y.signum())
}

/// Faint lines between the tiles.
fn ruling(pen: &mut Pen, waters: &Waters) {
    let colour = waters.foam.gamma_multiply(0.075);
    for line in 1..Tile::ACROSS {
        let offset = f32::from(line) - f32::from(Tile::ACROSS) / 2.0;
        let end = EDGE.min(EDGE + FLAT - offset.abs());
        pen.line([(offset, -end), (offset, end)], 0.02, colour);
        pen.line([(-end, offset), (end, offset)], 0.02, colour);
    }
}

fn waves(pen: &mut Pen, open_sea: TileSet, waters: &Waters) {
    let crest = [
        (-0.3, 0.04),
        (-0.17, 0.02),
        (-0.1, -0.06),
        (0.0, 0.03),
        (0.1, 0.02),
        (0.17, -0.05),
        (0.3, 0.04),
    ];
    for tile in open_sea.iter().filter(|&tile| scatter(tile, 10) < WAVES) {
        let shift = 0.4 * vec2(scatter(tile, 11) - 0.5, scatter(tile, 12) - 0.5);
        let colour = waters.foam.gamma_multiply(0.2 + 0.25 * scatter(tile, 13));
        pen.on(tile).part(shift, 1.0).line(crest, 0.05, colour);
    }
}

/// The corners of the chart, or of a figure so much outside it.
fn octagon(margin: f32) -> Vec<Point> {
    let edge = EDGE + margin;
    let flat = FLAT + margin * (std::f32::consts::SQRT_2 - 1.0);
    let half = [(-flat, -edge), (flat, -edge), (edge, -flat), (edge, flat)];
    [half, half.map(|(x, y)| (-x, -y))].concat()
}

/// A border in light and dark lengths, as an old chart has.
fn border(pen: &mut Pen, waters: &Waters) {
    const LENGTHS: u8 = 11;
    let middle = octagon(BORDER_WIDTH / 2.0);
    let band = pen.stroke(BORDER_WIDTH, waters.border);
    pen.polygon(&middle, Color32::TRANSPARENT, band);
    for (&from, &to) in middle.iter().zip(middle.iter().cycle().skip(1)) {
        let along = |length: u8| {
            let share = f32::from(length) / f32::from(LENGTHS);
            (Vec2::from(from) * (1.0 - share) + Vec2::from(to) * share).into()
        };
        for length in (1..LENGTHS).step_by(2) {
            pen.line(
                [along(length), along(length + 1)],
                BORDER_WIDTH,
                art::TIMBER,
            );
        }
    }
    let edge = pen.stroke(0.06, art::TIMBER);
    for margin in [0.0, BORDER_WIDTH] {
        pen.polygon(&octagon(margin), Color32::TRANSPARENT, edge);
    }
}

fn shores(pen: &mut Pen, chart: &Chart, land: TileSet, waters: &Waters) {
    let mut islands = Vec::new();
    for tile in land.iter() {
        if chart.terrain(tile) == Terrain::Desert {
            // The land round a fort is smaller, which leaves room for the harbours between.
            art::beach(
                &mut pen.on(tile).scaled(0.8),
                &[((0.0, 0.0), tile)],
                waters.foam,
            );
        } else {
            islands.push((place(tile).into(), tile));
        }
    }
    art::beach(pen, &islands, waters.foam);
    for tile in Tile::all() {
        let pen = &mut pen.on(tile);
        match chart.terrain(tile) {
            Terrain::Harbour => art::harbour(pen),
            Terrain::Lair => art::lair(pen),
            Terrain::Desert => art::village(pen, tile),
            Terrain::KingdomFort => art::kingdom_fort(&mut pen.scaled(art::STANDING_OUT)),
            _ => {}
        }
    }
}
