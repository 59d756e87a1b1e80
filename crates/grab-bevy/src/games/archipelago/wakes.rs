//! The wake of each vessel's latest move, which shows where rivals and pirates have come from.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Pos2, Vec2};
use grab_play::games::archipelago::rules::{ArchipelagoView, Event, Tile};

use super::art;
use super::effect::Vessel;
use super::grid::z;
use super::pen::{Pen, sketch};
use super::shown::{Shown, ShownItem};
use super::sketch::SketchLayer;
use super::voyage::{along, eased};
use crate::board::Animation;

/// The pieces that a wake is made of, for each tile.
const PIECES_A_TILE: usize = 3;

#[derive(Component, Default)]
pub(super) struct WakeLayer;

/// The path of each vessel that sailed in its owner's latest turn.
pub(super) fn latest_paths(view: &ArchipelagoView) -> Vec<(Vessel, Vec<Tile>)> {
    let mut paths: Vec<(Vessel, Vec<Tile>)> = Vec::new();
    for event in view.events() {
        match event {
            Event::Turn { team, .. } | Event::Eliminated { team } | Event::Resigned { team } => {
                paths.retain(|(vessel, _)| vessel.team() != Some(team));
            }
            Event::PiratesTurn { .. } => paths.retain(|(vessel, _)| vessel.team().is_some()),
            _ => paths.extend(Vessel::sailing_in(&event)),
        }
    }
    paths
}

pub(super) fn draw(
    boards: Query<Shown>,
    animations: Query<&Animation>,
    mut layer: SketchLayer<WakeLayer>,
) {
    for shown in boards {
        if !shown.needs_redrawing() && !shown.is_sailing() {
            continue;
        }
        let under_way = shown
            .sailing
            .voyage()
            .map_or(&[][..], |voyage| &voyage.paths);
        let picture = sketch(shown.tile_size(), |pen| {
            for (vessel, path) in latest_paths(shown.view()) {
                if under_way.iter().all(|(sailing, _)| *sailing != vessel) {
                    wake(pen, &shown, vessel, &path, 1.0);
                }
            }
            for (vessel, path) in under_way {
                wake(
                    pen,
                    &shown,
                    *vessel,
                    path,
                    eased(shown.sailing.progress(&animations)),
                );
            }
        });
        layer.draw(&shown.scene, z::WAKES, picture);
    }
}

/// A band of the owner's colour between two lines of foam. It spreads and fades behind a vessel that has come a share
/// of its path.
fn wake(pen: &mut Pen, shown: &ShownItem, vessel: Vessel, path: &[Tile], sailed: f32) {
    let pieces = PIECES_A_TILE * path.len();
    let colour = match vessel {
        Vessel::Ship(team, _) => shown.colour(team),
        Vessel::Pirate(_) => art::TAR,
        Vessel::TaxShip => art::PURPLE,
    };
    let foam = shown.waters().foam;
    // The average of two points of the path rounds its corners off.
    let point = |share: f32| -> Option<Pos2> {
        let blur = 0.4 / path.len() as f32;
        let behind = along(path, sailed * (share - blur).max(0.0))?;
        let ahead = along(path, sailed * (share + blur).min(1.0))?;
        Some(behind.lerp(ahead, 0.5))
    };
    let mut points = Vec::new();
    for piece in 0..=pieces {
        let share = piece as f32 / pieces as f32;
        let Some(middle) = point(share) else {
            return;
        };
        let heading = point(share + 0.02).unwrap_or(middle) - point(share - 0.02).unwrap_or(middle);
        let side: Vec2 = heading.normalized().rot90() * (0.42 - 0.26 * share);
        let strength = (2.5 * share).min(0.55 + 0.35 * share);
        for (across, colour) in [
            (-1.0, Color32::TRANSPARENT),
            (-0.78, foam.gamma_multiply(0.8)),
            (-0.5, foam.gamma_multiply(0.1)),
            (-0.2, colour.gamma_multiply(0.8)),
            (0.2, colour.gamma_multiply(0.8)),
            (0.5, foam.gamma_multiply(0.1)),
            (0.78, foam.gamma_multiply(0.8)),
            (1.0, Color32::TRANSPARENT),
        ] {
            points.push((
                (middle + across * side).into(),
                colour.gamma_multiply(strength),
            ));
        }
    }
    pen.sheet((points.len() / (pieces + 1)) as u32, points);
}

#[cfg(test)]
mod tests {
    use grab_game::Rng;
    use grab_play::games::archipelago::rules::{Action, Direction, Scenario, ShipKind, Team};

    use super::*;

    #[test]
    fn a_wake_lasts_until_its_teams_next_turn() {
        let ship = ShipKind::Catamaran;
        let path = vec![Tile::new(13, 2), Tile::new(13, 3)];
        let scenario = Scenario::new().wind(Direction::E);
        let mut view = scenario.ship(Team::North, ship, path[0]).build().unwrap();
        let mut rng = Rng::new(1);
        view.play(&Action::Move { ship, to: path[1] }, &mut rng)
            .unwrap();
        for _ in Team::ALL {
            assert_eq!(
                latest_paths(&view),
                [(Vessel::Ship(Team::North, ship), path.clone())]
            );
            view.play(&Action::EndTurn, &mut rng).unwrap();
        }
        assert_eq!(latest_paths(&view), []);
    }
}
