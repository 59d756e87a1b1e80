//! Where one ship should end this turn.

use grab_robot_api::archipelago::prelude::*;

use super::errands::{Errand, Orders, Purpose};
use super::voyage::{self, TICKS};
use super::worth::Appraiser;

/// How many of a ship's errands are weighed at each stop.
const ERRANDS_WEIGHED: usize = 12;
/// How many of the best stops are tried against the pirates, and shown.
const STOPS_TRIED: usize = 4;
/// The steps of a limping ship in a turn.
const LIMPING_PACE: usize = 2;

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
        let tiles = std::iter::once(ship.at).chain(self.appraiser.view.reach(ship).reachable().iter());
        let mut stops: Vec<_> = tiles.map(|tile| self.weigh(tile)).collect();
        let rank = |stops: &mut Vec<Stop>| stops.sort_by(|a, b| b.score().total_cmp(&a.score()));
        rank(&mut stops);
        self.look_ahead(&mut stops);
        rank(&mut stops);
        self.show(&stops);
        stops.first().map(|stop| stop.tile).filter(|&tile| tile != ship.at)
    }

    fn weigh(&self, tile: Tile) -> Stop {
        let (view, weights, ship) = (self.appraiser.view, self.appraiser.weights, self.orders.ship);
        let (mut at_once, mut later) = (0.0, [0.0; 3]);
        for errand in self.orders.errands.iter().take(ERRANDS_WEIGHED) {
            let mut worth = errand.worth_from(self.appraiser, ship.kind, tile);
            if voyage::ticks(ship.kind, tile, errand.land) > 0
                || !matches!(errand.purpose, Purpose::Visit | Purpose::Deliver)
            {
                later.iter_mut().for_each(|best| (*best, worth) = (worth.max(*best), worth.min(*best)));
            } else if tile != ship.at {
                at_once += worth;
            }
        }
        let later = later.iter().rfold(0.0, |rest, worth| worth + weights.breadth * rest);
        let laden = self.orders.errands.first().is_some_and(|errand| errand.purpose == Purpose::Deliver);
        let loss = weights.defeat + later * (weights.delay + weights.theft * f64::from(laden));
        let risk = self.danger.chance(tile) + weights.sighted * f64::from(sighted(view, tile));
        Stop { tile, gain: at_once + later, stake: (1.0 - ship.kind.win_chance()) * loss, risk }
    }

    /// Puts sampled odds in place of the worst-case ones for the stops that could be best. In a real pirates' turn
    /// other prey may draw a pirate off, and ships and whirlpools may stand in its way.
    fn look_ahead(&self, stops: &mut [Stop]) {
        let Some(to_beat) = stops.first().map(Stop::score).filter(|_| self.samples > 0) else { return };
        let contenders = stops.iter().filter(|stop| stop.gain >= to_beat).count();
        let exposed = stops.iter_mut().filter(|stop| stop.gain >= to_beat && self.danger.chance(stop.tile) > 0.0);
        for stop in exposed.take(STOPS_TRIED).filter(|_| contenders > 1) {
            let worst = self.danger.chance(stop.tile);
            stop.risk += self.attacks_at(stop.tile).min(worst) - worst;
        }
    }

    /// The share of drawn futures in which the ship is attacked on a tile, if the other teams stay where they are.
    fn attacks_at(&self, to: Tile) -> f64 {
        let (view, ship) = (self.appraiser.view, self.orders.ship);
        // Every stop meets the same futures, so that luck does not decide between them.
        let mut dice = Rng::new(self.seed.derive(view.round().into()));
        let mut eve = view.clone();
        if to != ship.at && eve.play(&Action::Move { ship: ship.kind, to }, &mut dice.clone()).is_err() {
            return 1.0;
        }
        let last_to_play = view.order().into_iter().rfind(|&team| !view.is_out(team));
        while Some(eve.me()) != last_to_play && eve.play(&Action::EndTurn, &mut dice.clone()).is_ok() {}
        let told = eve.event_count();
        let attacked = |_: &usize| {
            let mut future = eve.clone();
            future.play(&Action::EndTurn, &mut Rng::new(dice.bits())).is_ok()
                && future.events_since(told).any(|event| matches!(event, Event::Battle { at, .. } if at == to))
        };
        (0..self.samples).filter(attacked).count() as f64 / self.samples as f64
    }

    /// Makes for the harbour from which the ship can soonest be back at work.
    fn limp(&self) -> Option<Tile> {
        let (view, ship) = (self.appraiser.view, self.orders.ship);
        let work = self.orders.errands.first();
        let ticks = |harbour: &Tile| {
            let limping = usize::from(harbour.distance(ship.at)).div_ceil(LIMPING_PACE) * TICKS;
            limping + work.map_or(0, |errand| voyage::ticks(ship.kind, *harbour, errand.land) / LIMPING_PACE)
        };
        let harbour = (*view.chart().harbours() - view.occupied()).iter().min_by_key(ticks)?;
        note!("{}: limping to {harbour} for repair", ship.kind);
        mark!(harbour, Colour::RED, "repair");
        view.paths_to(ship, [harbour]).head_for(harbour)
    }

    /// Shows the ship's ranked errands and stops, for "see it think".
    fn show(&self, stops: &[Stop]) {
        let kind = self.orders.ship.kind;
        for (rank, Errand { purpose, land, appeal, .. }) in (1..).zip(self.orders.errands.iter().take(STOPS_TRIED)) {
            note!("{kind} {rank}: {purpose} {land}, {appeal:.2}");
            mark!(*land, Colour::YELLOW, "{rank}");
        }
        for (rank, stop) in stops.iter().take(STOPS_TRIED).enumerate() {
            note!("{kind} stops at {}: {:.2}, with a risk of {:.0}%", stop.tile, stop.score(), 100.0 * stop.risk);
            mark!(stop.tile, if rank == 0 { Colour::GREEN } else { Colour::BLUE }, "{:.1}", stop.score());
        }
    }
}

/// Whether a pirate would give chase to a ship on a tile.
fn sighted(view: &ArchipelagoView, tile: Tile) -> bool {
    let hunting = |pirate: &Pirate| pirate.condition == Condition::Sound && pirate.at.distance(tile) <= Pirate::SIGHT;
    !view.chart().harbours().contains(tile) && view.pirates().iter().any(hunting)
}
