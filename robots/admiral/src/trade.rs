//! What contracts are worth to the team on turn, in points.

use grab_robot_api::archipelago::prelude::*;

use super::forecast::{active_route, lasting_points, wait_for};
use super::voyage::{self, TICKS};
use super::worth::{Appraiser, Route};

/// A lead, or a deficit, that counts as decisive.
const DECISIVE: f64 = 10.0;
/// A race in which one ship is expected this many ticks before the other is as good as decided.
const CLEAR_HEAD_START: f64 = 2.0 * TICKS as f64;

impl Appraiser<'_> {
    /// A factor of 1 or more that undoes part of a contract's discount for waiting. `haul` is the ticks from its
    /// resource to its port, and `ticks` those of the whole voyage.
    pub(super) fn patience(&self, haul: usize, ticks: usize) -> f64 {
        let lateness = f64::from(self.view.round()) / f64::from(self.last_round);
        let undiscounted = self.weights.long_haul * haul as f64
            + self.weights.late_patience * lateness * ticks as f64;
        self.discount(undiscounted as usize).recip()
    }

    /// What keeping a port free is worth with that many rounds to go.
    fn free_port(&self, rounds_left: u32) -> f64 {
        let served = self.view.contracts_of(self.view.me()).count() as f64;
        self.future(rounds_left) * (self.weights.free_port + served * self.weights.last_port)
    }

    /// The worth of setting out to fill a contract whose route starts at `source`, when that will take so many ticks.
    pub(super) fn contract(&self, contract: &Contract, source: Tile, ticks: usize) -> f64 {
        let route = self.routes(source)[contract.port as usize];
        let round = self.view.round() + (ticks / TICKS).saturating_sub(1) as u32;
        let (early, chance) = self.early_end;
        let worth_until = |end| {
            self.delivery(contract, route, round, end)
                .max(self.held_back(contract, route, round, end))
        };
        let worth = chance * worth_until(early) + (1.0 - chance) * worth_until(self.last_round);
        let mut unopposed = 1.0;
        let mut spite = 0.0_f64;
        for (ship, likelihood, theirs) in self.rivals(contract) {
            let behind = ticks.saturating_sub(TICKS / 2) as f64 - theirs as f64;
            unopposed *= 1.0 - likelihood * (0.5 + 0.5 * behind / CLEAR_HEAD_START).clamp(0.0, 1.0);
            spite = spite.max(likelihood * self.spite(contract, ship.team));
        }
        if round > self.last_round {
            spite = 0.0;
        }
        self.weights.trade * unopposed * (worth + spite)
    }

    /// The worth of a delivery in one round of a game that ends in another.
    fn delivery(&self, contract: &Contract, route: Route, round: u32, end: u32) -> f64 {
        let view = self.view;
        let weights = self.weights;
        let Some(left) = end.checked_sub(round) else {
            return 0.0;
        };
        let bonus = f64::from(view.first_delivery_bonus(contract.port));
        let future = self.future(left);
        let lasting = route.length - self.free_port(left) + self.finish(route.length + bonus, left);
        let spent = if self.builds_with(contract.good) {
            f64::from(contract.amount + Contract::UPKEEPS)
        } else {
            0.0
        };
        weights.first_delivery * bonus
            + weights.denial
            + (weights.daring + (1.0 - weights.daring) * route.survival(left)) * lasting
            + weights.survival * self.elimination_risk(round) * (route.length + bonus)
            - future * weights.spent_material * spent
    }

    /// The same if the ship waits in the harbour until the last round, when no whirlpool can break the route.
    fn held_back(&self, contract: &Contract, route: Route, round: u32, end: u32) -> f64 {
        // Until three quarters of the game are over, a team needs its points and its ships.
        if round >= end || 4 * round <= 3 * self.last_round {
            return f64::MIN;
        }
        let other_ports =
            (Port::ALL.len() - 1).saturating_sub(self.view.contracts_of(self.view.me()).count());
        let idling = self.weights.idling * other_ports as f64 * f64::from(end - round);
        self.delivery(contract, route, end, end) - idling - self.free_port(end - round)
    }

    /// Whether a ship that could fill a contract now had better wait: it can still do so when a rival draws near.
    pub(super) fn should_wait(&self, contract: &Contract) -> bool {
        let view = self.view;
        let round = self.view.round();
        let Some(source) = view.route_source(view.me(), contract.good) else {
            return false;
        };
        let route = self.routes(source)[contract.port as usize];
        let in_one_move =
            |ship: &Ship| ship.at.distance(contract.port.fort()) <= voyage::FARTHEST + 1;
        let mut rivals = view
            .ships()
            .iter()
            .filter(|ship| ship.team != view.me() && !view.serves(ship.team, contract.port));
        let can_load = |ship: &Ship| {
            view.resource_of(ship.team, contract.good)
                .is_some_and(|it| ship.at.side_of(it.at).is_some())
                && ship.room_for(contract.good) >= contract.amount
        };
        let can_barter = |ship: &Ship| {
            let pays = |cargo: Cargo| Market::goods_for(cargo.quantity) >= contract.amount;
            view.is_market_open() && Market::has_harbour(ship.at) && ship.cargo.is_some_and(pays)
        };
        let end = self.early_end.0;
        self.held_back(contract, route, round, end) > self.delivery(contract, route, round, end)
            && !rivals.any(|ship| {
                in_one_move(ship)
                    && (ship.carries(contract.good) >= contract.amount
                        || can_load(ship)
                        || can_barter(ship))
            })
    }

    /// The points that a ship saves by lying on a tile of the team's routes, where no whirlpool can then land.
    pub(super) fn shielding(&self, tile: Tile) -> f64 {
        let routes = self
            .view
            .contracts_of(self.view.me())
            .filter_map(active_route)
            .filter(|(_, route)| route.contains(&tile));
        let saved = routes.map(|(upkeeps, route)| {
            let hit = 1.0 - self.view.route_survival(&[tile], 1);
            hit * route.len() as f64 * self.view.route_survival(route, upkeeps.into())
        });
        self.weights.shielding * saved.sum::<f64>()
    }

    /// How much of a free port's worth is left with that many rounds to go.
    fn future(&self, rounds_left: u32) -> f64 {
        (f64::from(rounds_left) / self.weights.free_port_rounds).min(1.0)
    }

    /// What it is worth that a delivery for these points would be the fourth, and so end the game.
    fn finish(&self, points: f64, rounds_left: u32) -> f64 {
        let view = self.view;
        let me = self.view.me();
        if view.contracts_of(me).count() + 1 < Port::ALL.len()
            || rounds_left <= Contract::UPKEEPS.into()
        {
            return 0.0;
        }
        let rivals = view
            .teams()
            .filter(|&team| team != me)
            .map(|rival| lasting_points(view, rival));
        let lead = f64::from(view.points(me)) + points
            - rivals.fold(0.0, f64::max)
            - self.weights.rival_growth;
        let weight = if lead > 0.0 {
            self.weights.finish_ahead
        } else {
            self.weights.finish_behind
        };
        (lead / DECISIVE).clamp(-1.0, 1.0) * weight
    }

    /// How much the team needs points in that round to avoid being eliminated, from 0 to 1.
    fn elimination_risk(&self, round: u32) -> f64 {
        let view = self.view;
        let is_near = |cut: u32| round <= cut && cut < view.round() + ROUNDS_PER_MOON;
        if !view.options().elimination_rounds().any(is_near) {
            return 0.0;
        }
        let last = view
            .teams()
            .filter(|&team| team != view.me())
            .map(|rival| view.points(rival))
            .min()
            .unwrap_or(0);
        (1.0 - (lasting_points(view, view.me()) - f64::from(last)) / DECISIVE).clamp(0.0, 1.0)
    }

    /// The rival ships that might go for a contract: the chance that each does, and the ticks that it would take.
    fn rivals(&self, contract: &Contract) -> impl Iterator<Item = (&Ship, f64, usize)> {
        let view = self.view;
        let port = contract.port.fort();
        let able = move |ship: &&Ship| {
            let fit = ship.condition == Condition::Sound && ship.kind.hold() >= contract.amount;
            fit && ship.team != view.me() && !view.serves(ship.team, contract.port)
        };
        view.ships().iter().filter(able).filter_map(move |ship| {
            if ship.carries(contract.good) >= contract.amount {
                let ticks = voyage::ticks(ship.kind, ship.at, port);
                return Some((ship, self.weights.laden_rival, ticks));
            }
            if ship.cargo.is_some() {
                return None;
            }
            let source = view.resource_of(ship.team, contract.good)?;
            let to_source = voyage::ticks(ship.kind, ship.at, source.at);
            let until_loaded = to_source.max(wait_for(view, source, contract.amount, to_source));
            let haul = voyage::between(view.chart(), ship.kind, source.at, port);
            Some((ship, self.weights.empty_rival, until_loaded + haul))
        })
    }

    /// What it is worth that a rival does not get a contract.
    fn spite(&self, contract: &Contract, rival: Team) -> f64 {
        let view = self.view;
        let Some(source) = view.route_source(rival, contract.good) else {
            return 0.0;
        };
        let route = self.routes(source)[contract.port as usize];
        let leads = view
            .teams()
            .all(|team| team == view.me() || view.points(team) <= view.points(rival));
        let points = route.length * route.survival(self.last_round - view.round())
            + f64::from(view.first_delivery_bonus(contract.port));
        let mut weight = self.weights.spite;
        if leads {
            weight += self.weights.spite_leader;
        }
        points * weight
    }
}
