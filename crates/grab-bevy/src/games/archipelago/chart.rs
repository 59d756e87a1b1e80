//! Draws all of a position that does not sail: the sea, the routes, the land and its signs.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Stroke, vec2};
use grab_play::games::archipelago::rules::{
    Archipelago, ArchipelagoView, Chart, Port, Stage, Team, Terrain, Tile,
};

use super::art;
use super::grid::{place, z};
use super::pen::{Pen, Point, sketch};
use super::shown::{Shown, ShownItem};
use super::sketch::SketchLayer;
use crate::board::BoardScene;
use crate::ui::theme;

/// From the middle of the chart to its edge, in tiles.
const EDGE: f32 = 15.5;
/// Half the length of each straight edge, between the cut-off corners.
const FLAT: f32 = 5.7;
/// With fewer points than this to a tile, numbers would hide the pictures.
const ROOM_FOR_NUMBERS: f32 = 24.0;

#[derive(Component, Default)]
pub(super) struct WaterLayer;

#[derive(Component, Default)]
pub(super) struct LandLayer;

#[derive(Component, Default)]
pub(super) struct SignsLayer;

/// All that ships sail over, which stays the same for a whole game.
pub(super) fn draw_water(
    boards: Query<BoardScene<Archipelago>>,
    mut layer: SketchLayer<WaterLayer>,
) {
    for scene in boards {
        if scene.scale.is_changed() {
            let picture = sketch(scene.scale.points_per_unit, |pen| {
                water(pen, scene.view().chart())
            });
            layer.draw(&scene, z::WATER, picture);
        }
    }
}

/// Routes, islands and forts.
pub(super) fn draw_land(boards: Query<Shown>, mut layer: SketchLayer<LandLayer>) {
    for shown in boards {
        if !shown.needs_redrawing() {
            continue;
        }
        let picture = sketch(shown.tile_size(), |pen| {
            routes(pen, &shown);
            unowned_land(pen, shown.view());
            forts_and_resources(pen, &shown);
        });
        layer.draw(&shown.scene, z::LAND, picture);
    }
}

/// The teams' stocks, the ports' signs and the whirlpools, all of which lie over a ship's path.
pub(super) fn draw_signs(boards: Query<Shown>, mut layer: SketchLayer<SignsLayer>) {
    for shown in boards {
        if !shown.needs_redrawing() {
            continue;
        }
        let picture = sketch(shown.tile_size(), |pen| {
            if pen.size >= ROOM_FOR_NUMBERS {
                stocks(pen, shown.view());
            }
            if pen.size >= art::ROOM_FOR_NAMES {
                for port in Port::ALL {
                    port_signs(&mut pen.on(port.fort()), &shown, port);
                }
            }
            for &tile in shown.view().whirlpools() {
                art::whirlpool(&mut pen.on(tile));
            }
        });
        layer.draw(&shown.scene, z::SIGNS, picture);
    }
}

fn water(pen: &mut Pen, chart: &Chart) {
    let corners = [(-FLAT, -EDGE), (FLAT, -EDGE), (EDGE, -FLAT), (EDGE, FLAT)];
    let octagon = [corners, corners.map(|(x, y)| (-x, -y))].concat();
    pen.polygon(&octagon, art::SEA, pen.stroke(0.1, art::DEEP));
    for island in chart.islands().iter() {
        let is_at_edge = island
            .around()
            .any(|near| chart.terrain(near) == Terrain::OffBoard);
        if !is_at_edge {
            pen.on(island)
                .disc((0.0, 0.0), 0.85, art::SHALLOWS, Stroke::NONE);
        }
    }
    let ruling = art::DEEP.gamma_multiply(0.13);
    for line in 1..Tile::ACROSS {
        let offset = f32::from(line) - EDGE;
        let end = EDGE.min(EDGE + FLAT - offset.abs());
        pen.line([(offset, -end), (offset, end)], 0.02, ruling);
        pen.line([(-end, offset), (end, offset)], 0.02, ruling);
    }
    for tile in Tile::all() {
        match chart.terrain(tile) {
            Terrain::Harbour => art::harbour(&mut pen.on(tile)),
            Terrain::Lair => art::lair(&mut pen.on(tile)),
            _ => {}
        }
    }
}

/// The active contracts' routes. Each team's is shifted a little, so that they can share tiles.
fn routes(pen: &mut Pen, shown: &ShownItem) {
    let view = shown.view();
    for contract in view.contracts() {
        let Stage::Active { team, route, .. } = &contract.stage else {
            continue;
        };
        let shift = vec2(1.0, 0.4) * 0.13 * (f32::from(team.seat().0) - 1.5);
        let source = view
            .resource_of(*team, contract.good)
            .map(|resource| resource.at);
        let points: Vec<Point> = source
            .iter()
            .chain(route)
            .map(|&tile| (place(tile) + shift).into())
            .collect();
        pen.line(
            points.iter().copied(),
            0.2,
            Color32::WHITE.gamma_multiply(0.7),
        );
        pen.dashed_line(&points, 0.13, theme::on_paper(shown.colour(*team)));
    }
}

fn unowned_land(pen: &mut Pen, view: &ArchipelagoView) {
    for tile in Tile::all() {
        let pen = &mut pen.on(tile);
        match view.chart().terrain(tile) {
            Terrain::Island if view.unexplored().contains(&tile) => art::unexplored(pen, tile),
            Terrain::Island | Terrain::Desert => art::island(pen, tile, art::DESERT),
            Terrain::KingdomFort => art::fort(pen, art::MASONRY),
            _ => {}
        }
    }
}

fn forts_and_resources(pen: &mut Pen, shown: &ShownItem) {
    for team in Team::ALL {
        let pen = &mut pen.on(team.fort());
        art::fort(&mut pen.scaled(art::STANDING_OUT), shown.colour(team));
        if shown.has_initials.0 {
            art::initial(pen, team, shown.colour(team));
        }
    }
    for resource in shown.view().resources() {
        let pen = &mut pen.on(resource.at);
        let colour = resource.owner.map(|team| shown.colour(team));
        art::resource(
            pen,
            resource.at,
            resource.good,
            colour,
            resource.production > 1,
        );
        if shown.has_initials.0
            && let Some(team) = resource.owner
        {
            art::initial(pen, team, shown.colour(team));
        }
    }
}

fn stocks(pen: &mut Pen, view: &ArchipelagoView) {
    for resource in view.teams().flat_map(|team| view.resources_of(team)) {
        pen.on(resource.at)
            .tag((0.5, 0.36), 0.36, resource.stock, theme::INK, theme::CARD);
    }
}

/// A port's name, with its open contracts on the land to the north and its partners' colours to the south.
fn port_signs(pen: &mut Pen, shown: &ShownItem, port: Port) {
    let view = shown.view();
    // Text lies over everything else, so the name fades where it would hide a vessel or a whirlpool.
    let is_in_the_way = view
        .occupied()
        .iter()
        .any(|tile| matches!(port.fort().offset_to(tile), (2, -1..=1)));
    let opacity = if is_in_the_way { 0.4 } else { 1.0 };
    pen.faded(opacity).text((0.0, 1.95), 0.55, port, art::DEEP);

    let open = view
        .open_contracts()
        .filter(|contract| contract.port == port);
    for (contract, side) in open.zip([-1.0, 1.0]) {
        let plate = &mut pen.part((1.35 * side, -1.05), 1.0);
        plate.block(
            (-0.85, -0.45),
            (0.85, 0.45),
            0.25,
            theme::CARD,
            plate.outline(),
        );
        art::good(&mut plate.part((-0.42, 0.0), 0.75), contract.good);
        plate.text((0.36, 0.0), 0.62, contract.amount, theme::INK);
    }
    for (team, x) in Team::ALL.into_iter().zip([-1.2, -0.8, 0.8, 1.2]) {
        if view.serves(team, port) {
            pen.disc((x, 1.0), 0.19, shown.colour(team), pen.outline());
        }
    }
}
