//! Where one ship should end this turn.

use grab_robot_api::archipelago::prelude::*;

use super::errands::{Errand, Orders, Purpose};
use super::futures::Futures;
use super::voyage::{self, TICKS};
use super::worth::Appraiser;

/// How many of a ship's errands are weighed at each stop.
const ERRANDS_WEIGHED: usize = 12;
/// How many of the best stops are tried against the pirates, and shown.
const STOPS_TRIED: usize = 4;
/// However well the drawn futures go, this share of the worst-case risk is still counted.
const LEAST_STRIKES: f64 = 0.3;
/// The steps of a limping ship in a turn.
const LIMPING_PACE: usize = 2;

/// Errands worth less than about this are not hurried for.
const SLIGHT: f64 = 0.3;

/// What a ship's errands are worth from a tile.
struct Prospect {
    tile: Tile,
    /// Those that it finishes there.
    at_once: f64,
    /// The best few of the others.
    later: f64,
}

/// A tile that a ship could end its turn on.
struct Stop {
    tile: Tile,
    /// What the ship's errands are worth from there.
    gain: f64,
    /// What it would cost to be attacked there.
    stake: f64,
    /// The chance of that.
    risk: f64,
}

impl Stop {
    fn score(&self) -> f64 {
        self.gain - self.risk * self.stake
    }
}

/// Steers one ship.
pub(super) struct Helm<'a> {
    pub(super) appraiser: &'a Appraiser<'a>,
    pub(super) orders: &'a Orders<'a>,
    pub(super) danger: &'a Danger,
    pub(super) samples: usize,
    pub(super) seed: Seed,
}

impl Helm<'_> {
    /// The tile to sail to, or `None` to stay.
    pub(super) fn steer(&self) -> Option<Tile> {
        let ship = self.orders.ship;
        if ship.condition == Condition::Limping {
            return self.limp();
        }
        // A ship that could deliver and has not is waiting on purpose.
        if self.orders.delivers_here() {
            note!(
                "{}: holding its cargo back until whirlpools can do no harm",
                ship.kind
            );
            return None;
        }
        let tiles =
            std::iter::once(ship.at).chain(self.appraiser.view.reach(ship).reachable().iter());
        let prospects: Vec<_> = tiles.map(|tile| self.prospect(tile)).collect();
        let best = prospects
            .iter()
            .map(|prospect| prospect.at_once + prospect.later)
            .fold(0.0, f64::max);
        let urgency = 1.0 + self.appraiser.weights.pace / (best + SLIGHT);
        let mut stops: Vec<_> = prospects
            .iter()
            .map(|prospect| self.weigh(prospect, urgency))
            .collect();
        let rank = |stops: &mut Vec<Stop>| stops.sort_by(|a, b| b.score().total_cmp(&a.score()));
        rank(&mut stops);
        self.look_ahead(&mut stops);
        rank(&mut stops);
        self.show(&stops);
        stops
            .first()
            .map(|stop| stop.tile)
            .filter(|&tile| tile != ship.at)
    }

    fn prospect(&self, tile: Tile) -> Prospect {
        let weights = self.appraiser.weights;
        let ship = self.orders.ship;
        let mut at_once = 0.0;
        let mut later = [0.0; 3];
        for errand in self.orders.errands.iter().take(ERRANDS_WEIGHED) {
            let mut worth = errand.worth_from(self.appraiser, ship.kind, tile);
            if voyage::ticks(ship.kind, tile, errand.land) > 0
                || !matches!(
                    errand.purpose,
                    Purpose::Visit | Purpose::Deliver | Purpose::Give(_)
                )
            {
                // Insert it into the sorted list, pushing the lesser ones down.
                for kept in &mut later {
                    let lesser = worth.min(*kept);
                    *kept = worth.max(*kept);
                    worth = lesser;
                }
            } else if tile != ship.at {
                at_once += worth;
            }
        }
        Prospect {
            tile,
            at_once,
            later: later
                .iter()
                .rfold(0.0, |rest, worth| worth + weights.breadth * rest),
        }
    }

    fn weigh(&self, prospect: &Prospect, urgency: f64) -> Stop {
        let view = self.appraiser.view;
        let weights = self.appraiser.weights;
        let ship = self.orders.ship;
        let tile = prospect.tile;
        let at_once = urgency * prospect.at_once;
        let later = urgency * prospect.later;
        let laden = self
            .orders
            .errands
            .first()
            .is_some_and(|errand| errand.purpose.needs_cargo());
        let mut share_lost = weights.delay;
        if laden {
            share_lost += weights.theft;
        }
        let loss = weights.defeat + later * share_lost;
        let mut risk = self.danger.chance(tile);
        if sighted(view, tile) {
            risk += weights.sighted;
        }
        Stop {
            tile,
            gain: at_once + later + self.appraiser.shielding(tile),
            stake: (1.0 - ship.kind.win_chance()) * loss,
            risk,
        }
    }

    /// Lowers the worst-case risk of the stops that could be best by what drawn futures show.
    fn look_ahead(&self, stops: &mut [Stop]) {
        if self.samples == 0 {
            return;
        }
        let Some(to_beat) = stops.first().map(Stop::score) else {
            return;
        };
        let could_win = |stop: &Stop| stop.gain - LEAST_STRIKES * stop.risk * stop.stake >= to_beat;
        if stops.iter().filter(|stop| could_win(stop)).count() < 2 {
            return;
        }
        let exposed = stops
            .iter_mut()
            .filter(|stop| could_win(stop) && self.danger.chance(stop.tile) > 0.0);
        for stop in exposed.take(STOPS_TRIED) {
            let futures = Futures {
                view: self.appraiser.view,
                danger: self.danger,
                seed: self.seed,
            };
            let strikes = futures
                .strikes(self.orders.ship, stop.tile, self.samples)
                .max(LEAST_STRIKES);
            stop.risk -= (1.0 - strikes) * self.danger.chance(stop.tile);
        }
    }

    /// Makes for the harbour from which the ship can soonest be back at work.
    fn limp(&self) -> Option<Tile> {
        let view = self.appraiser.view;
        let ship = self.orders.ship;
        let work = self.orders.errands.first();
        let ticks = |harbour: &Tile| {
            let limping = usize::from(harbour.distance(ship.at)).div_ceil(LIMPING_PACE) * TICKS;
            limping
                + work.map_or(0, |errand| {
                    voyage::ticks(ship.kind, *harbour, errand.land) / LIMPING_PACE
                })
        };
        let harbour = (*view.chart().harbours() - view.occupied())
            .iter()
            .min_by_key(ticks)?;
        note!("{}: limping to {harbour} for repair", ship.kind);
        mark!(harbour, Colour::RED, "repair");
        view.paths_to(ship, [harbour]).head_for(harbour)
    }

    /// Shows the ship's ranked errands and stops, for "see it think".
    fn show(&self, stops: &[Stop]) {
        let kind = self.orders.ship.kind;
        for (rank, errand) in (1..).zip(self.orders.errands.iter().take(STOPS_TRIED)) {
            let Errand {
                purpose,
                land,
                appeal,
                ..
            } = errand;
            note!("{kind} {rank}: {purpose} {land}, {appeal:.2}");
            mark!(*land, Colour::YELLOW, "{rank}");
        }
        for (rank, stop) in stops.iter().take(STOPS_TRIED).enumerate() {
            note!(
                "{kind} stops at {}: {:.2}, with a risk of {:.0}%",
                stop.tile,
                stop.score(),
                100.0 * stop.risk
            );
            let colour = if rank == 0 {
                Colour::GREEN
            } else {
                Colour::BLUE
            };
            mark!(stop.tile, colour, "{:.1}", stop.score());
        }
    }
}

/// Whether a pirate would give chase to a ship on a tile.
fn sighted(view: &ArchipelagoView, tile: Tile) -> bool {
    let hunting = |pirate: &Pirate| {
        pirate.condition == Condition::Sound && pirate.at.distance(tile) <= Pirate::SIGHT
    };
    !view.chart().harbours().contains(tile) && view.pirates().iter().any(hunting)
}
