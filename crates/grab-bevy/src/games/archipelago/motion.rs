//! The animation of one action: ships sail, and then battles, finds and points show.

use archipelago_core::{Archipelago, ArchipelagoView, Direction, Event, ShipKind, Team, Tile};
use bevy_egui::egui::{Color32, Vec2};

use super::art;
use super::camera::place;
use super::chart::Chart;
use crate::board::Scene;
use crate::ui::theme;

/// The seconds that a voyage takes, and that each of its steps adds.
const VOYAGE: (f64, f64) = (0.15, 0.06);
/// The seconds for which a flash shows.
const FLASH: f64 = 1.1;
/// The share of that for which the next robot waits.
const PAUSE: f64 = 0.4;

/// Something that sails.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Sailor {
    Ship(Team, ShipKind),
    Pirate(u8),
}

/// Paths that are sailed together.
#[derive(Default)]
pub(super) struct Voyages {
    paths: Vec<(Sailor, Vec<Tile>)>,
    start: f64,
    end: f64,
}

impl Voyages {
    /// Where a sailor is on its way, if it is under way.
    pub(super) fn place(&self, sailor: Sailor, now: f64) -> Option<Vec2> {
        let (_, path) = self
            .paths
            .iter()
            .find(|(who, _)| *who == sailor)
            .filter(|_| now < self.end)?;
        let share = ((now - self.start) / (self.end - self.start)).max(0.0) as f32;
        let steps = share * share * (3.0 - 2.0 * share) * path.len().saturating_sub(1) as f32;
        let (from, to) = (
            place(*path.get(steps as usize)?),
            place(*path.get(steps.ceil() as usize)?),
        );
        Some(from + (to - from) * steps.fract())
    }
}

enum Flash {
    Battle,
    Notice,
    Points(i16),
}

/// What is being animated.
#[derive(Default)]
pub(super) struct Motion {
    pub voyages: Voyages,
    /// The position to show until the ships arrive, so that nothing is found or lost before they do.
    before: Option<ArchipelagoView>,
    /// The wind that the pirates sail in, if it is they who sail.
    pirates_wind: Option<Direction>,
    flashes: Vec<(Tile, Flash)>,
    flash_seconds: f64,
}

impl Motion {
    /// Animates what happened between a position and the scene's.
    pub(super) fn new(
        before: &ArchipelagoView,
        events: &[Event],
        scene: &Scene<Archipelago>,
    ) -> Self {
        let mut motion = Motion {
            flash_seconds: scene.duration(FLASH),
            ..Motion::default()
        };
        // Points show where the deed that earned them was done.
        let mut scene_of_deed = Tile::CENTRE;
        for event in events {
            match *event {
                Event::Sailed {
                    team,
                    ship,
                    ref path,
                } => motion
                    .voyages
                    .paths
                    .push((Sailor::Ship(team, ship), path.clone())),
                Event::PirateSailed { pirate, ref path } => motion
                    .voyages
                    .paths
                    .push((Sailor::Pirate(pirate), path.clone())),
                Event::PiratesTurn { wind } => motion.pirates_wind = Some(wind),
                Event::Battle { at, .. } => motion.flashes.push((at, Flash::Battle)),
                Event::Discovered { at, .. } => motion.flashes.push((at, Flash::Notice)),
                Event::Offered { port, .. } => motion.flashes.push((port.fort(), Flash::Notice)),
                Event::Claimed { at, .. } | Event::Built { at, .. } => scene_of_deed = at,
                Event::Delivered { port, .. } | Event::Broken { port, .. } => {
                    scene_of_deed = port.fort()
                }
                Event::Scored { points, .. } => motion.add_points(scene_of_deed, points),
                _ => {}
            }
        }
        let longest = motion
            .voyages
            .paths
            .iter()
            .map(|(_, path)| path.len())
            .max();
        let seconds = longest.map_or(0.0, |tiles| {
            scene.duration(VOYAGE.0 + VOYAGE.1 * tiles as f64)
        });
        (motion.voyages.start, motion.voyages.end) = (scene.now, scene.now + seconds);
        motion.before = (seconds > 0.0).then(|| before.clone());
        motion
    }

    fn add_points(&mut self, at: Tile, points: i16) {
        match self.flashes.last_mut() {
            Some((tile, Flash::Points(sum))) if *tile == at => *sum = sum.saturating_add(points),
            _ => self.flashes.push((at, Flash::Points(points))),
        }
    }

    /// The position to show while ships are under way.
    pub(super) fn earlier(&self, now: f64) -> Option<&ArchipelagoView> {
        self.before.as_ref().filter(|_| now < self.voyages.end)
    }

    /// The pirates' wind, while they are under way.
    pub(super) fn pirates_wind(&self, now: f64) -> Option<Direction> {
        self.pirates_wind.filter(|_| now < self.voyages.end)
    }

    fn lasts(&self, now: f64, share_of_flash: f64) -> bool {
        now < self.voyages.end
            + if self.flashes.is_empty() {
                0.0
            } else {
                share_of_flash * self.flash_seconds
            }
    }

    /// Whether anything still moves.
    pub(super) fn running(&self, now: f64) -> bool {
        self.lasts(now, 1.0)
    }

    /// Whether the next action should wait.
    pub(super) fn busy(&self, now: f64) -> bool {
        self.lasts(now, PAUSE)
    }

    /// Paints the flashes that show now.
    pub(super) fn flash(&self, chart: &Chart) {
        let age = ((chart.scene.now - self.voyages.end) / self.flash_seconds) as f32;
        let strength = (2.0 - 2.0 * age).min(1.0);
        for (tile, flash) in self.flashes.iter().filter(|_| (0.0..1.0).contains(&age)) {
            let pen = chart.on(*tile);
            match flash {
                Flash::Battle => art::burst(pen.part((0.0, 0.0), 0.7 + age), 1.0 - age),
                Flash::Notice => pen.ring(
                    0.6 + 1.2 * age,
                    0.14,
                    Color32::WHITE.gamma_multiply(strength),
                ),
                Flash::Points(points) => {
                    let plate =
                        if *points > 0 { theme::GOOD } else { theme::BAD }.gamma_multiply(strength);
                    pen.tag(
                        (0.0, -0.6 - age),
                        0.85,
                        format!("{points:+}"),
                        Color32::WHITE.gamma_multiply(strength),
                        plate,
                    );
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ship_follows_its_path_round_corners() {
        let path = vec![Tile::new(15, 15), Tile::new(15, 16), Tile::new(16, 16)];
        let voyages = Voyages {
            paths: vec![(Sailor::Pirate(1), path)],
            start: 10.0,
            end: 12.0,
        };
        let places = [10.0, 11.0, 12.0].map(|now| voyages.place(Sailor::Pirate(1), now));
        assert_eq!(places, [Some(Vec2::ZERO), Some(Vec2::X), None]);
        assert_eq!(voyages.place(Sailor::Pirate(0), 11.0), None);
    }
}
