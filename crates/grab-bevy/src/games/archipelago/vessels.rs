//! Ships and pirates. Each is an entity, which sails by its `Transform`.

use bevy::prelude::*;
use bevy_egui::egui::Pos2;
use bevy_egui::egui::emath::GuiRounding;
use grab_play::games::archipelago::rules::{ArchipelagoView, Condition, Ship, Tile};

use super::art;
use super::effect::Vessel;
use super::grid::{place, z};
use super::pen::{Pen, sketch};
use super::shown::{Shown, ShownItem};
use super::sketch::{Sketch, Sketched};
use crate::board::{Animation, PartOf};
use crate::ui::theme;

/// Each vessel lies this much higher than the one before it, so that two which pass each other do not flicker.
const HEIGHT_STEP: f32 = 0.01;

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
        let at = match path.and_then(|(_, path)| along(path, progress)) {
            Some(at) => at,
            // Its thin lines are sharpest on a whole pixel.
            None => place(tile).round_to_pixels(scale.points_per_unit * scale.pixels_per_point),
        };
        let height = z::VESSELS + HEIGHT_STEP * index as f32;
        transform.set_if_neq(Transform::from_xyz(at.x, at.y, height));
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
    ships.chain(pirates)
}

/// The point on a path at a voyage's progress. Vessels start and stop gently.
fn along(path: &[Tile], progress: f32) -> Option<Pos2> {
    let steps =
        EaseFunction::SmoothStep.sample_clamped(progress) * path.len().checked_sub(1)? as f32;
    let from = place(*path.get(steps.floor() as usize)?);
    let to = place(*path.get(steps.ceil() as usize)?);
    Some(from.lerp(to, steps.fract()))
}

fn pictures(shown: &ShownItem) -> Vec<(Vessel, Sketch)> {
    let size = shown.tile_size() * art::STANDING_OUT;
    let mut pictures = Vec::new();
    for ship in shown.view().ships() {
        let picture = sketch(size, |pen| draw_ship(pen, shown, ship));
        pictures.push((Vessel::Ship(ship.team, ship.kind), picture));
    }
    for (number, pirate) in (0..).zip(shown.view().pirates()) {
        let picture = sketch(size, |pen| {
            art::pirate(&mut pen.faded(opacity(pirate.condition)));
            art::condition(pen, pirate.condition);
        });
        pictures.push((Vessel::Pirate(number), picture));
    }
    pictures
}

fn draw_ship(pen: &mut Pen, shown: &ShownItem, ship: &Ship) {
    let colour = shown.colour(ship.team);
    art::ship(&mut pen.faded(opacity(ship.condition)), ship.kind, colour);
    art::condition(pen, ship.condition);
    if shown.has_initials.0 {
        art::initial(pen, ship.team, colour);
    }
    if let Some(cargo) = ship.cargo {
        pen.disc((0.44, 0.4), 0.28, theme::CARD, pen.outline());
        art::good(&mut pen.part((0.44, 0.4), 0.46), cargo.good);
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

#[cfg(test)]
mod tests {
    use bevy_egui::egui::pos2;

    use super::*;

    #[test]
    fn a_ship_follows_its_path_round_corners() {
        let path = [Tile::new(15, 15), Tile::new(15, 16), Tile::new(16, 16)];
        assert_eq!(along(&path, 0.0), Some(pos2(0.0, 0.0)));
        assert_eq!(along(&path, 0.5), Some(pos2(1.0, 0.0)));
        assert_eq!(along(&path, 1.0), Some(pos2(1.0, 1.0)));
        assert_eq!(along(&[], 0.5), None);
    }
}
