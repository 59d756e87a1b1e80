//! What an action did, as far as the board shows it.

use std::sync::Arc;

use bevy::prelude::Component;
use grab_play::games::archipelago::rules::{
    Action, ArchipelagoView, Cargo, Direction, Event, Good, Market, ShipKind, Team, Tile,
};

/// A ship, a pirate or the tax ship. Each is an entity with this component.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub(super) enum Vessel {
    Ship(Team, ShipKind),
    Pirate(u8),
    TaxShip,
}

impl Vessel {
    /// The vessel that sails in an event, and its path.
    pub(super) fn sailing_in(event: &Event) -> Option<(Self, Vec<Tile>)> {
        match event {
            Event::Sailed { team, ship, path } => Some((Self::Ship(*team, *ship), path.clone())),
            Event::TaxShipSailed { path } => Some((Self::TaxShip, path.clone())),
            Event::PirateSailed { pirate, path } => Some((Self::Pirate(*pirate), path.clone())),
            _ => None,
        }
    }

    /// Its owner, if that is a team.
    pub(super) fn team(self) -> Option<Team> {
        match self {
            Self::Ship(team, _) => Some(team),
            _ => None,
        }
    }
}

/// Paths that are sailed at the same time.
pub(super) struct Voyage {
    pub paths: Vec<(Vessel, Vec<Tile>)>,
    /// The position to show until the vessels arrive, so that nothing is found or lost before they do.
    pub before: ArchipelagoView,
    /// The wind that the pirates sail in, if it is they who sail.
    pub pirates_wind: Option<Direction>,
}

/// Something that shows round a tile for a moment.
#[derive(Component, Clone, Debug, PartialEq)]
pub(super) struct Flash {
    pub at: Tile,
    pub sight: Sight,
}

/// What a [`Flash`] shows.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Sight {
    /// A ring round something new: an explored island, or a port's offer.
    Ripple,
    Points(i16),
    /// At the ship that was attacked.
    Battle {
        pirate: Tile,
        /// Whether the ship won.
        is_won: bool,
        stolen: Option<Cargo>,
    },
    /// At the port.
    Delivery {
        team: Team,
        good: Good,
        route: Vec<Tile>,
    },
    /// At the fort of a team that is out.
    Downfall(Team),
    /// At each of its ships.
    Sinking(Team, ShipKind),
}

/// What is seen and heard of an action once its vessels have arrived.
pub(super) struct Aftermath {
    pub events: Vec<Event>,
    pub flashes: Vec<Flash>,
}

/// One action and its consequences.
pub(crate) struct Effect {
    pub(super) action: Action,
    /// How many events the game had before it.
    pub(super) earlier_events: usize,
    pub(super) voyage: Option<Arc<Voyage>>,
    pub(super) aftermath: Arc<Aftermath>,
}

impl Effect {
    /// The effect of the action that led from one position to the other.
    pub(super) fn between(
        before: &ArchipelagoView,
        after: &ArchipelagoView,
        action: Action,
    ) -> Self {
        let events: Vec<_> = after.events_since(before.event_count()).collect();
        let mut flashes = Vec::new();
        for event in &events {
            flashes.extend(
                sights(before, after, event)
                    .into_iter()
                    .map(|(at, sight)| Flash { at, sight }),
            );
        }
        flashes.extend(points(before, &events));
        Self {
            action,
            earlier_events: before.event_count(),
            voyage: voyage(before, &events).map(Arc::new),
            aftermath: Arc::new(Aftermath { events, flashes }),
        }
    }
}

fn voyage(before: &ArchipelagoView, events: &[Event]) -> Option<Voyage> {
    let paths: Vec<_> = events.iter().filter_map(Vessel::sailing_in).collect();
    if paths.is_empty() {
        return None;
    }
    let pirates_wind = events.iter().find_map(|event| match *event {
        Event::PiratesTurn { wind } => Some(wind),
        _ => None,
    });
    Some(Voyage {
        paths,
        before: before.clone(),
        pirates_wind,
    })
}

/// What there is to see of an event, apart from its points, and where.
fn sights(before: &ArchipelagoView, after: &ArchipelagoView, event: &Event) -> Vec<(Tile, Sight)> {
    match *event {
        Event::MarketOpened | Event::Bartered { .. } => vec![(Market::FORT, Sight::Ripple)],
        Event::TaxShipAppeared { at }
        | Event::TaxTargetPicked { at, .. }
        | Event::Taxed { at, .. } => vec![(at, Sight::Ripple)],
        Event::Discovered { at, .. } => vec![(at, Sight::Ripple)],
        Event::Offered { port, .. } => vec![(port.fort(), Sight::Ripple)],
        Event::Battle {
            pirate,
            at,
            won,
            stolen,
            ..
        } => {
            let pirate = after.pirates().get(usize::from(pirate));
            let battle = Sight::Battle {
                pirate: pirate.map_or(at, |pirate| pirate.at),
                is_won: won,
                stolen,
            };
            vec![(at, battle)]
        }
        Event::Delivered { team, port, cargo } => {
            let good = cargo.good;
            let source = before.route_source(team, good);
            let route = source
                .map(|source| before.route(source, port))
                .unwrap_or_default();
            vec![(port.fort(), Sight::Delivery { team, good, route })]
        }
        Event::Eliminated { team } => {
            let ships = before
                .fleet(team)
                .map(|ship| (ship.at, Sight::Sinking(team, ship.kind)));
            ships
                .chain([(team.fort(), Sight::Downfall(team))])
                .collect()
        }
        _ => Vec::new(),
    }
}

/// Points show as one sum where they were earned, which an earlier event tells.
fn points(before: &ArchipelagoView, events: &[Event]) -> Vec<Flash> {
    let mut flashes = Vec::new();
    let mut earned_at = Tile::CENTRE;
    for event in events {
        match *event {
            Event::Claimed { at, .. } | Event::Built { at, .. } => earned_at = at,
            Event::Delivered { port, .. } | Event::Broken { port, .. } => earned_at = port.fort(),
            Event::Gave { .. } => earned_at = before.tax_ship().map_or(earned_at, |ship| ship.at),
            Event::Scored { points, .. } => match flashes.last_mut() {
                Some(Flash {
                    at,
                    sight: Sight::Points(sum),
                }) if *at == earned_at => {
                    *sum = sum.saturating_add(points);
                }
                _ => flashes.push(Flash {
                    at: earned_at,
                    sight: Sight::Points(points),
                }),
            },
            _ => {}
        }
    }
    flashes
}

#[cfg(test)]
mod tests {
    use grab_play::games::archipelago::rules::{Cause, Scenario};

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
        let sight = Sight::Points(8);
        let before = Scenario::new().build().unwrap();
        assert_eq!(points(&before, &events), [Flash { at, sight }]);
    }
}
