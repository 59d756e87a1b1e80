//! Looking ahead: the rest of the round, played on copies with Admiral's own dice.

use grab_robot_api::archipelago::prelude::*;

/// Before any future is drawn, Admiral reckons as if this many had ended in an attack. It keeps a few lucky draws from
/// making a stop look safe.
const ASSUMED_ATTACKS: usize = 2;

/// Draws futures from one position.
pub(super) struct Futures<'a> {
    pub(super) view: &'a ArchipelagoView,
    pub(super) danger: &'a Danger,
    pub(super) seed: Seed,
}

impl Futures<'_> {
    /// How often the team is really attacked when the wind lets a pirate reach a ship that has stopped on `to`. A rival
    /// may draw the pirate off, and ships and whirlpools may stand in its way.
    pub(super) fn strikes(&self, ship: &Ship, to: Tile, samples: usize) -> f64 {
        // Every stop meets the same futures, so that luck does not decide between them.
        let mut seeds = Rng::new(self.seed.derive(self.view.round().into()));
        let mut arrived = self.view.clone();
        if to != ship.at {
            let sail = Action::Move {
                ship: ship.kind,
                to,
            };
            let mut dice = Rng::new(seeds.clone().bits());
            if arrived.play(&sail, &mut dice).is_err() {
                return 1.0;
            }
        }
        let earlier_events = arrived.event_count();
        let mut exposed = ASSUMED_ATTACKS;
        let mut attacked = ASSUMED_ATTACKS;
        for _ in 0..samples {
            let future = finish_round(arrived.clone(), &mut Rng::new(seeds.bits()));
            let mut in_reach = false;
            let mut struck = false;
            for event in future.events_since(earlier_events) {
                match event {
                    Event::PiratesTurn { wind } => in_reach = self.danger.in_wind(to, wind),
                    Event::Battle { team, .. } if team == ship.team => struck = true,
                    _ => {}
                }
            }
            if in_reach {
                exposed += 1;
                if struck {
                    attacked += 1;
                }
            }
        }
        attacked as f64 / exposed as f64
    }
}

/// Ends the turn, lets the teams that play later sail anywhere, and then lets the pirates move.
fn finish_round(mut view: ArchipelagoView, dice: &mut Rng) -> ArchipelagoView {
    let round = view.round();
    while view.play(&Action::EndTurn, dice).is_ok() && view.round() == round {
        for kind in ShipKind::ALL {
            let Some(ship) = view.ship(view.me(), kind).filter(|ship| ship.can_move()) else {
                continue;
            };
            let reachable = *view.reach(ship).reachable();
            let Some(to) = reachable.iter().nth(dice.below(reachable.len() + 1)) else {
                continue;
            };
            if view.play(&Action::Move { ship: kind, to }, dice).is_err() {
                return view;
            }
        }
    }
    view
}
