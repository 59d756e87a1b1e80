//! Draws all of a position that does not sail: the routes, the land and its signs.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, vec2};
use grab_play::games::archipelago::rules::{
    ArchipelagoView, Market, Port, Stage, Team, Terrain, Tile,
};

use super::grid::{place, z};
use super::pen::{Pen, Point, sketch};
use super::shown::{Shown, ShownItem};
use super::sketch::SketchLayer;
use super::{art, market, tax};
use crate::ui::theme;

/// With fewer points than this to a tile, numbers would hide the pictures.
const ROOM_FOR_NUMBERS: f32 = 24.0;

#[derive(Component, Default)]
pub(super) struct LandLayer;

#[derive(Component, Default)]
pub(super) struct SignsLayer;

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
            market::draw(pen, shown.view(), shown.waters().lettering);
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
            tax::draw_course(pen, shown.view(), shown.is_sailing());
            for &tile in shown.view().whirlpools() {
                art::whirlpool(&mut pen.on(tile));
            }
        });
        layer.draw(&shown.scene, z::SIGNS, picture);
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
        let source = if view.is_from_market(contract) {
            Some(Market::FORT)
        } else {
            view.route_source(*team, contract.good)
        };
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
            Terrain::Island if view.resource_at(tile).is_none() => art::desert(pen, tile),
            _ => {}
        }
    }
}

fn forts_and_resources(pen: &mut Pen, shown: &ShownItem) {
    for team in Team::ALL {
        let pen = &mut pen.on(team.fort());
        art::fort(&mut pen.scaled(art::STANDING_OUT), shown.colour(team));
        if shown.look.has_initials {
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
        if shown.look.has_initials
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
    pen.faded(opacity)
        .text((0.0, 2.05), 0.55, port, shown.waters().lettering);

    let open = view
        .open_contracts()
        .filter(|contract| contract.port == port);
    for (contract, side) in open.zip([-1.0, 1.0]) {
        let plate = &mut pen.part((1.55 * side, -1.15), 1.0);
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
