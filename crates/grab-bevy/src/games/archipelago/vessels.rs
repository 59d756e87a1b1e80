//! Ships, pirates and the tax ship. Each is an entity, which sails by its `Transform`.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_egui::egui::emath::GuiRounding;
use bevy_egui::egui::vec2;
use grab_play::games::archipelago::rules::{ArchipelagoView, Condition, Ship, Tile};

use super::art;
use super::effect::Vessel;
use super::grid::{place, z};
use super::pen::{Pen, sketch};
use super::shown::{Shown, ShownItem};
use super::sketch::{Sketch, Sketched};
use super::voyage::{along, eased};
use super::wakes;
use crate::board::{Animation, PartOf};
use crate::ui::theme;

/// Each vessel lies this much higher than the one before it, so that two which pass each other do not flicker.
const HEIGHT_STEP: f32 = 0.01;
/// How far a vessel rolls under way, in radians.
const ROLL: f32 = 0.1;

/// Gives each vessel of the position an entity with its picture, and despawns the others.
pub(super) fn draw(
    mut commands: Commands,
    boards: Query<Shown>,
    mut vessels: Query<(Entity, &PartOf, &Vessel, Sketched)>,
) {
    for shown in boards {
        if !shown.needs_redrawing() {
            continue;
        }
        let board = shown.scene.board;
        let mut pictures = pictures(&shown);
        for (entity, part_of, vessel, mut sketched) in &mut vessels {
            if part_of.0 != board {
                continue;
            }
            match pictures.iter().position(|(drawn, _)| drawn == vessel) {
                Some(index) => sketched.replace(pictures.remove(index).1, &shown.scene.scale),
                None => commands.entity(entity).despawn(),
            }
        }
        for (vessel, picture) in pictures {
            commands.spawn((vessel, PartOf(board), picture));
        }
    }
}

/// Puts each vessel on its tile, or as far along its path as the voyage has got.
pub(super) fn sail(
    vessels: Query<(&PartOf, &Vessel, &mut Transform)>,
    boards: Query<Shown>,
    animations: Query<&Animation>,
) -> Result {
    for (part_of, &vessel, mut transform) in vessels {
        let shown = boards.get(part_of.0)?;
        let Some((index, (_, tile))) = moorings(shown.view())
            .enumerate()
            .find(|(_, (moored, _))| *moored == vessel)
        else {
            continue;
        };
        let path = shown
            .sailing
            .voyage()
            .and_then(|voyage| voyage.paths.iter().find(|(sailing, _)| *sailing == vessel));
        let progress = shown.sailing.progress(&animations);
        let scale = *shown.scene.scale;
        let at = match path.and_then(|(_, path)| along(path, eased(progress))) {
            Some(at) => at,
            // Its thin lines are sharpest on a whole pixel.
            None => place(tile).round_to_pixels(scale.points_per_unit * scale.pixels_per_point),
        };
        let height = z::VESSELS + HEIGHT_STEP * index as f32;
        let roll = match path {
            Some(_) => ROLL * (2.0 * TAU * progress).sin(),
            None => 0.0,
        };
        let moved = Transform::from_xyz(at.x, at.y, height);
        transform.set_if_neq(moved.with_rotation(Quat::from_rotation_z(roll)));
    }
    Ok(())
}

/// Each vessel of a position, and the tile that it lies on.
fn moorings(view: &ArchipelagoView) -> impl Iterator<Item = (Vessel, Tile)> {
    let ships = view
        .ships()
        .iter()
        .map(|ship| (Vessel::Ship(ship.team, ship.kind), ship.at));
    let pirates = (0..)
        .zip(view.pirates())
        .map(|(number, pirate)| (Vessel::Pirate(number), pirate.at));
    let tax_ship = view.tax_ship().map(|ship| (Vessel::TaxShip, ship.at));
    ships.chain(pirates).chain(tax_ship)
}

fn pictures(shown: &ShownItem) -> Vec<(Vessel, Sketch)> {
    let size = shown.tile_size() * art::STANDING_OUT;
    let mut paths = wakes::latest_paths(shown.view());
    if let Some(voyage) = shown.sailing.voyage() {
        paths.extend(voyage.paths.iter().cloned());
    }
    // A vessel faces the way that it last sailed, or else toward the middle of the chart.
    let faces_west = |vessel: Vessel, at: Tile| match paths
        .iter()
        .rfind(|(sailed, _)| *sailed == vessel)
    {
        Some((_, path)) => path.last().map(|tile| tile.col()) < path.first().map(|tile| tile.col()),
        None => at.col() > Tile::CENTRE.col(),
    };
    let mut pictures = Vec::new();
    for ship in shown.view().ships() {
        let vessel = Vessel::Ship(ship.team, ship.kind);
        let picture = sketch(size, |pen| {
            afloat(
                pen,
                shown,
                ship.condition,
                faces_west(vessel, ship.at),
                |pen| {
                    art::ship(pen, ship.kind, shown.colour(ship.team));
                },
            );
            badges(pen, shown, ship);
        });
        pictures.push((vessel, picture));
    }
    for (number, pirate) in (0..).zip(shown.view().pirates()) {
        let vessel = Vessel::Pirate(number);
        let picture = sketch(size, |pen| {
            afloat(
                pen,
                shown,
                pirate.condition,
                faces_west(vessel, pirate.at),
                art::pirate,
            );
        });
        pictures.push((vessel, picture));
    }
    if let Some(ship) = shown.view().tax_ship() {
        let faces_west = faces_west(Vessel::TaxShip, ship.at);
        let picture = sketch(size, |pen| {
            afloat(pen, shown, Condition::Sound, faces_west, art::tax_ship)
        });
        pictures.push((Vessel::TaxShip, picture));
    }
    pictures
}

/// A vessel in its patch of foam, with its condition.
fn afloat(
    pen: &mut Pen,
    shown: &ShownItem,
    condition: Condition,
    faces_west: bool,
    draw: impl FnOnce(&mut Pen),
) {
    let foam = shown.waters().foam.gamma_multiply(0.5);
    pen.part((0.0, 0.32), 1.0).ellipse(vec2(0.62, 0.13), foam);
    let mut raised = pen.part((0.0, -0.1), 1.0);
    let mut body = raised.faded(opacity(condition));
    if faces_west {
        draw(&mut body.mirrored());
    } else {
        draw(&mut body);
    }
    art::condition(pen, condition);
}

fn badges(pen: &mut Pen, shown: &ShownItem, ship: &Ship) {
    if shown.look.has_initials {
        art::initial(pen, ship.team, shown.colour(ship.team));
    }
    if let Some(cargo) = ship.cargo {
        pen.disc((0.44, 0.34), 0.25, theme::CARD, pen.outline());
        art::good(&mut pen.part((0.44, 0.34), 0.42), cargo.good);
    }
}

/// A vessel that is not sound is pale.
fn opacity(condition: Condition) -> f32 {
    if condition == Condition::Sound {
        1.0
    } else {
        0.6
    }
}
