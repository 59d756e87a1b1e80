//! What an action did, as far as the board shows it.

use std::sync::Arc;

use bevy::prelude::Component;
use grab_play::games::archipelago::rules::{
    Action, ArchipelagoView, Direction, Event, ShipKind, Team, Tile,
};

/// A ship or a pirate. Each is an entity with this component.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub(super) enum Vessel {
    Ship(Team, ShipKind),
    Pirate(u8),
}

/// Paths that are sailed at the same time.
pub(super) struct Voyage {
    pub paths: Vec<(Vessel, Vec<Tile>)>,
    /// The position to show until the vessels arrive, so that nothing is found or lost before they do.
    pub before: ArchipelagoView,
    /// The wind that the pirates sail in, if it is they who sail.
    pub pirates_wind: Option<Direction>,
}

/// Something that shows on a tile for a moment.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub(super) enum Flash {
    Battle,
    /// A ring round something new: an explored island, or a port's offer.
    Ripple,
    Points(i16),
}

/// One action and its consequences.
pub(crate) struct Effect {
    pub(super) action: Action,
    pub(super) events: Vec<Event>,
    pub(super) voyage: Option<Arc<Voyage>>,
    /// They show when the voyage is over.
    pub(super) flashes: Vec<(Tile, Flash)>,
}

impl Effect {
    /// The effect of the action that led from one position to the other.
    pub(super) fn between(
        before: &ArchipelagoView,
        after: &ArchipelagoView,
        action: Action,
    ) -> Self {
        let events: Vec<_> = after.events_since(before.event_count()).collect();
        Self {
            action,
            voyage: voyage(before, &events).map(Arc::new),
            flashes: flashes(&events),
            events,
        }
    }
}

fn voyage(before: &ArchipelagoView, events: &[Event]) -> Option<Voyage> {
    let mut paths = Vec::new();
    let mut pirates_wind = None;
    for event in events {
        match event {
            Event::Sailed { team, ship, path } => {
                paths.push((Vessel::Ship(*team, *ship), path.clone()))
            }
            Event::PirateSailed { pirate, path } => {
                paths.push((Vessel::Pirate(*pirate), path.clone()))
            }
            Event::PiratesTurn { wind } => pirates_wind = Some(*wind),
            _ => {}
        }
    }
    if paths.is_empty() {
        return None;
    }
    Some(Voyage {
        paths,
        before: before.clone(),
        pirates_wind,
    })
}

fn flashes(events: &[Event]) -> Vec<(Tile, Flash)> {
    let mut flashes = Vec::new();
    // Points show where they were earned, which an earlier event tells.
    let mut earned_at = Tile::CENTRE;
    for event in events {
        match *event {
            Event::Battle { at, .. } => flashes.push((at, Flash::Battle)),
            Event::Discovered { at, .. } => flashes.push((at, Flash::Ripple)),
            Event::Offered { port, .. } => flashes.push((port.fort(), Flash::Ripple)),
            Event::Claimed { at, .. } | Event::Built { at, .. } => earned_at = at,
            Event::Delivered { port, .. } | Event::Broken { port, .. } => earned_at = port.fort(),
            Event::Scored { points, .. } => match flashes.last_mut() {
                Some((tile, Flash::Points(sum))) if *tile == earned_at => {
                    *sum = sum.saturating_add(points);
                }
                _ => flashes.push((earned_at, Flash::Points(points))),
            },
            _ => {}
        }
    }
    flashes
}

#[cfg(test)]
mod tests {
    use grab_play::games::archipelago::rules::{Cause, Good};

    use super::*;

    #[test]
    fn points_show_as_one_sum_where_they_were_earned() {
        let team = Team::East;
        let at = Tile::new(2, 10);
        let good = Good::Wood;
        let scored = |cause, points| Event::Scored {
            team,
            cause,
            points,
        };
        let events = [
            Event::Claimed { team, at, good },
            scored(Cause::Claims, 3),
            scored(Cause::Ownership, 5),
        ];
        assert_eq!(flashes(&events), [(at, Flash::Points(8))]);
    }
}
