//! What each ship could set out to do, and which ship should do what.

use grab_robot_api::archipelago::prelude::*;

use super::errands::{Errand, Orders, Purpose};
use super::forecast::{tax_ships_arrival, wait_for};
use super::voyage::{self, TICKS};
use super::worth::Appraiser;

/// The first leg of one way to fill a contract.
struct Leg {
    purpose: Purpose,
    land: Tile,
    /// The ticks before which there is no use in getting there.
    wait: usize,
    /// The ticks from there to the port.
    onward: usize,
    /// What this way is worth besides the contract, or costs.
    extra: f64,
}

impl Leg {
    fn new(purpose: Purpose, land: Tile, wait: usize, onward: usize) -> Leg {
        Leg {
            purpose,
            land,
            wait,
            onward,
            extra: 0.0,
        }
    }
}

/// Gives the most appealing errand of all to its ship, then the best that is left to another, and so on.
pub(super) fn share_out<'a>(appraiser: &Appraiser<'a>) -> Vec<Orders<'a>> {
    let view = appraiser.view;
    let islands = appraiser.islands();
    let orders = |ship| Orders {
        ship,
        errands: Planner { appraiser, ship }.errands(&islands),
    };
    let mut fleet: Vec<_> = view.fleet(view.me()).map(orders).collect();
    let appeal = |orders: &Orders| orders.errands.first().map_or(0.0, |errand| errand.appeal);
    for served in 0..fleet.len() {
        fleet[served..].sort_by(|a, b| appeal(b).total_cmp(&appeal(a)));
        let Some(&Errand { goal, .. }) = fleet[served].errands.first() else {
            break;
        };
        for (place, other) in fleet.iter_mut().enumerate() {
            if place != served {
                other.errands.retain(|errand| errand.goal != goal);
            }
        }
    }
    fleet
}

struct Planner<'a> {
    appraiser: &'a Appraiser<'a>,
    ship: &'a Ship,
}

impl Planner<'_> {
    fn errands(&self, islands: &[(Tile, f64)]) -> Vec<Errand> {
        let view = self.appraiser.view;
        let team = self.ship.team;
        let mut errands: Vec<_> = islands
            .iter()
            .map(|&(at, worth)| self.errand(Purpose::Visit, at, at, worth, 0))
            .collect();
        let open = view
            .open_contracts()
            .filter(|it| it.amount <= self.ship.kind.hold() && !view.serves(team, it.port));
        errands.extend(open.filter_map(|contract| self.trade(contract)));
        let is_cargo_wanted = errands
            .iter()
            .any(|errand| errand.purpose.needs_cargo() && errand.worth > 0.0);
        if !is_cargo_wanted {
            errands.extend(self.gift());
        }
        // A ship with useless cargo stands by where it can put that back.
        let posts = view
            .resources_of(team)
            .filter(|it| self.ship.cargo.is_none_or(|cargo| cargo.good == it.good));
        errands.extend(posts.map(|it| {
            self.errand(
                Purpose::StandBy,
                it.at,
                it.at,
                self.appraiser.weights.stand_by,
                0,
            )
        }));
        errands.retain(|errand| errand.worth > 0.0);
        errands.sort_by(|a, b| b.appeal.total_cmp(&a.appeal));
        errands
    }

    /// The ticks until the ship can be beside some land, repairs included.
    fn ticks_to(&self, land: Tile) -> usize {
        let Ship {
            kind,
            at,
            condition,
            ..
        } = *self.ship;
        let idle = match condition {
            Condition::Sound => 0,
            Condition::Limping => kind.yard_turns() + 2,
            Condition::InYard(turns) => turns,
        };
        usize::from(idle) * TICKS + voyage::ticks(kind, at, land)
    }

    fn errand(&self, purpose: Purpose, land: Tile, goal: Tile, worth: f64, wait: usize) -> Errand {
        let appeal = worth * self.appraiser.discount(self.ticks_to(land).max(wait));
        // Goods that are there when a turn begins can be loaded before that turn's move.
        Errand {
            purpose,
            land,
            goal,
            worth,
            ready: wait.saturating_sub(TICKS),
            appeal,
        }
    }

    /// The ticks from beside one place to beside another.
    fn between(&self, from: Tile, to: Tile) -> usize {
        voyage::between(self.appraiser.view.chart(), self.ship.kind, from, to)
    }

    /// The ticks until the ship could load that many goods at a resource, if it were there.
    fn wait_at(&self, resource: &Resource, quantity: u8) -> usize {
        wait_for(
            self.appraiser.view,
            resource,
            quantity,
            self.ticks_to(resource.at),
        )
    }

    /// The best way to fill a contract: straight to the port, or by way of stores or the market.
    fn trade(&self, contract: &Contract) -> Option<Errand> {
        let view = self.appraiser.view;
        let port = contract.port.fort();
        let source = view.route_source(self.ship.team, contract.good)?;
        let mut legs = Vec::new();
        if self.ship.carries(contract.good) >= contract.amount {
            legs.push(Leg::new(Purpose::Deliver, port, 0, 0));
        } else {
            if let Some(resource) = view.resource_at(source) {
                self.by_own_stores(contract, resource, &mut legs);
            }
            if view.is_market_open() {
                self.by_market(contract, &mut legs);
            }
        }
        let haul = self.between(source, port);
        let errands = legs.into_iter().map(|leg| {
            let ticks = self.ticks_to(leg.land).max(leg.wait) + leg.onward;
            let worth = self.appraiser.contract(contract, source, ticks)
                * self.appraiser.patience(haul, ticks)
                + leg.extra;
            let on_arrival = worth * self.appraiser.discount(leg.onward);
            self.errand(leg.purpose, leg.land, port, on_arrival, leg.wait)
        });
        errands.max_by(|a, b| a.appeal.total_cmp(&b.appeal))
    }

    /// Adds the ways that take the goods from the team's own resource or fort.
    fn by_own_stores(&self, contract: &Contract, source: &Resource, legs: &mut Vec<Leg>) {
        let view = self.appraiser.view;
        let ship = self.ship;
        let port = contract.port.fort();
        let haul = self.between(source.at, port);
        let missing = contract.amount - ship.carries(contract.good);
        let wait = self.wait_at(source, missing);
        let onward_from = |land| {
            let to_source = self.between(land, source.at);
            to_source.max(wait.saturating_sub(self.ticks_to(land))) + haul
        };
        if let Some(cargo) = ship.cargo
            && cargo.good != contract.good
        {
            // The hold must be cleared first, or its goods be turned into some of the right ones.
            for store in self.stores_that_take(cargo.good) {
                legs.push(Leg::new(Purpose::Unload, store, 0, onward_from(store)));
            }
            if view.is_market_open() && Market::goods_for(cargo.quantity) > 0 {
                let barter = Purpose::Barter(contract.good);
                legs.push(Leg::new(barter, Market::FORT, 0, onward_from(Market::FORT)));
            }
            return;
        }
        let load = Purpose::Load(missing);
        legs.push(Leg::new(load, source.at, wait, haul));
        let stored = view.store(ship.team);
        if stored.is_some_and(|stored| stored.good == contract.good && stored.quantity >= missing) {
            let fort = ship.team.fort();
            legs.push(Leg::new(load, fort, 0, self.between(fort, port)));
        }
    }

    /// Adds the ways that get all of the goods by barter.
    fn by_market(&self, contract: &Contract, legs: &mut Vec<Leg>) {
        let view = self.appraiser.view;
        let ship = self.ship;
        let price = Market::price_of(contract.amount);
        if price > ship.kind.hold() {
            return;
        }
        let to_port = self.between(Market::FORT, contract.port.fort());
        if ship.cargo.is_some_and(|cargo| cargo.quantity >= price) {
            legs.push(Leg::new(
                Purpose::Barter(contract.good),
                Market::FORT,
                0,
                to_port,
            ));
            return;
        }
        for resource in view.resources_of(ship.team) {
            if resource.good == contract.good {
                continue;
            }
            let onward = self.between(resource.at, Market::FORT) + to_port;
            let extra = self.worth_of_using(resource, price);
            if let Some(cargo) = ship.cargo
                && cargo.good != resource.good
            {
                for store in self.stores_that_take(cargo.good) {
                    let to_resource = self
                        .between(store, resource.at)
                        .max(self.wait_at(resource, price));
                    let leg = Leg::new(Purpose::Unload, store, 0, to_resource + onward);
                    legs.push(Leg { extra, ..leg });
                }
            } else {
                let missing = price - ship.carries(resource.good);
                let wait = self.wait_at(resource, missing);
                let leg = Leg::new(Purpose::Load(missing), resource.at, wait, onward);
                legs.push(Leg { extra, ..leg });
            }
        }
    }

    fn stores_that_take(&self, good: Good) -> Vec<Tile> {
        let view = self.appraiser.view;
        let team = self.ship.team;
        let mut stores = Vec::from_iter(view.resource_of(team, good).map(|resource| resource.at));
        if view.store(team).is_none_or(|stored| stored.good == good) {
            stores.push(team.fort());
        }
        stores
    }

    /// What it is worth to take goods for the market or a gift from this resource and not another. Those that a ship
    /// could be built with are dear, and those that the tax ship is coming for are cheap.
    fn worth_of_using(&self, resource: &Resource, quantity: u8) -> f64 {
        let weights = self.appraiser.weights;
        let mut each = 0.0;
        if self.appraiser.builds_with(resource.good) && resource.stock < STORE_LIMIT {
            each -= weights.spent_material;
        }
        let taxed_in = tax_ships_arrival(self.appraiser.view, resource.at);
        if taxed_in.is_some_and(|ticks| ticks >= self.ticks_to(resource.at)) {
            each += weights.untaxed;
        }
        each * f64::from(quantity)
    }

    /// The best way to a gift: with the goods aboard, or with some that are fetched for it.
    fn gift(&self) -> Option<Errand> {
        let view = self.appraiser.view;
        let ship = self.ship;
        let tax_ship = view.tax_ship()?.at;
        let most = view.gift_points_left(ship.team);
        let gift_of = |goods: u8| {
            let points = most.min(goods / TaxShip::GOODS_PER_POINT);
            let worth = self.appraiser.weights.gift * f64::from(points);
            (points > 0).then_some((points * TaxShip::GOODS_PER_POINT, worth))
        };
        if let Some(cargo) = ship.cargo {
            let (quantity, worth) = gift_of(cargo.quantity)?;
            return Some(self.errand(Purpose::Give(quantity), tax_ship, tax_ship, worth, 0));
        }
        let fetches = view.resources_of(ship.team).filter_map(|resource| {
            let (quantity, worth) = gift_of(resource.stock.min(ship.kind.hold()))?;
            let on_arrival = (worth + self.worth_of_using(resource, quantity).min(0.0))
                * self.appraiser.discount(self.between(resource.at, tax_ship));
            Some(self.errand(
                Purpose::Load(quantity),
                resource.at,
                tax_ship,
                on_arrival,
                0,
            ))
        });
        fetches.max_by(|a, b| a.appeal.total_cmp(&b.appeal))
    }
}
