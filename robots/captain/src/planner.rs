//! What one ship could do with goods: collect and deliver them, barter them, or give them away.

use grab_robot_api::archipelago::prelude::*;

use super::strategy::Strategy;
use super::tasks::{Purpose, Target, Task};

/// Captain counts on the bonus for a first delivery, even when it is gone.
const ASSUMED_BONUS: f64 = 5.0;
/// What it is worth to keep a port free once the market is open. A port gives a team one contract, and with barter
/// there is a choice of them, so a short route wastes it.
const FREE_PORT: f64 = 4.0;
/// The prize for something that is only better than nothing.
const LEAST_PRIZE: f64 = 0.5;
/// What it expects a step of a later voyage to cost.
const AVERAGE_STEP: usize = 20;
/// What it is worth to get a good away before the tax ship takes it.
const SAVED_FROM_TAX: f64 = 0.2;

/// All that a ship could do with goods.
pub(super) fn tasks(view: &ArchipelagoView, ship: &Ship, strategy: Strategy) -> Vec<Task> {
    let mut planner = Planner {
        view,
        ship,
        strategy,
        tasks: Vec::new(),
    };
    for contract in view.open_contracts() {
        planner.plan_contract(contract);
    }
    let has_other_uses = view.is_market_open() || view.tax_ship().is_some();
    if has_other_uses && planner.tasks.is_empty() {
        planner.plan_gifts();
        planner.plan_unloading();
    }
    planner.tasks
}

struct Planner<'a> {
    view: &'a ArchipelagoView,
    ship: &'a Ship,
    strategy: Strategy,
    tasks: Vec<Task>,
}

impl Planner<'_> {
    fn plan_contract(&mut self, contract: &Contract) {
        let view = self.view;
        let ship = self.ship;
        if contract.amount > ship.kind.hold() || view.serves(ship.team, contract.port) {
            return;
        }
        let Some(source) = view.route_source(ship.team, contract.good) else {
            return;
        };
        let length = view.route_length(source, contract.port);
        let delivery = Task {
            purpose: Purpose::Deliver,
            place: contract.port.fort(),
            prize: self.prize(contract.port, length),
            turns_after: 0.0,
            target: Target::Port(contract.port),
            first: None,
            last: Some(Action::Deliver { ship: ship.kind }),
        };
        if ship.carries(contract.good) >= contract.amount {
            self.tasks.push(delivery);
            return;
        }
        if let Some(resource) = view.resource_at(source) {
            self.plan_collecting(resource, contract, length, delivery);
        }
        if view.is_market_open() {
            self.plan_barter(contract, delivery);
        }
    }

    fn prize(&self, port: Port, length: usize) -> f64 {
        if !self.view.is_market_open() {
            return length as f64 + ASSUMED_BONUS;
        }
        let points = length as f64 + f64::from(self.view.first_delivery_bonus(port));
        (points - FREE_PORT).max(LEAST_PRIZE)
    }

    /// The ways to a delivery that take the goods from the team's own resource, whose route has this length.
    fn plan_collecting(
        &mut self,
        resource: &Resource,
        contract: &Contract,
        length: usize,
        delivery: Task,
    ) {
        let ship = self.ship;
        let missing = contract.amount - ship.carries(contract.good);
        // Without the market, only an empty ship collects.
        let is_able = ship.cargo.is_none() || self.view.is_market_open();
        if !is_able || !self.may_spend(resource, missing) {
            return;
        }
        let collect = Task {
            purpose: Purpose::Collect,
            place: resource.at,
            turns_after: self.turns_for(length) + self.wait_for(resource, missing),
            target: Target::Goods(resource.good),
            last: None,
            ..delivery
        };
        if let Some(cargo) = ship.cargo
            && cargo.good != contract.good
        {
            self.plan_clearing(cargo, contract, collect);
            return;
        }
        self.tasks.push(collect);
        if let Some(load) = self.load_now(resource, missing, Purpose::Deliver) {
            self.tasks.push(Task {
                first: Some(load),
                ..delivery
            });
        }
    }

    /// The ways to get other goods out of the hold before collecting: putting them back, or bartering them for some of
    /// the right ones.
    fn plan_clearing(&mut self, cargo: Cargo, contract: &Contract, collect: Task) {
        let ship = self.ship;
        let mut ways = Vec::new();
        if (1..contract.amount).contains(&Market::goods_for(cargo.quantity)) {
            ways.push((
                Purpose::Barter,
                Market::FORT,
                self.barter_now(contract.good),
            ));
        }
        if let Some(resource) = self.view.resource_of(ship.team, cargo.good) {
            ways.push((Purpose::Unload, resource.at, self.unload_now(resource.at)));
        }
        for (purpose, place, action) in ways {
            let target = Target::Port(contract.port);
            self.tasks.push(match action {
                Some(_) => Task {
                    purpose: Purpose::Fetch,
                    target,
                    first: action,
                    ..collect
                },
                None => Task {
                    purpose,
                    place,
                    turns_after: self.turns_between(place, collect.place) + collect.turns_after,
                    target,
                    ..collect
                },
            });
        }
    }

    /// The ways to a delivery that lead through the market.
    fn plan_barter(&mut self, contract: &Contract, delivery: Task) {
        let ship = self.ship;
        let price = Market::price_of(contract.amount);
        if price > ship.kind.hold() || ship.carries(contract.good) > 0 {
            return;
        }
        let barter = Task {
            purpose: Purpose::Barter,
            place: Market::FORT,
            turns_after: self.turns_between(Market::FORT, delivery.place),
            last: None,
            ..delivery
        };
        if ship.cargo.is_some_and(|cargo| cargo.quantity >= price) {
            // The cargo is bartered only just before the ship sails on, when the contract is still open.
            self.tasks.push(match self.barter_now(contract.good) {
                Some(action) => Task {
                    first: Some(action),
                    ..delivery
                },
                None => barter,
            });
            return;
        }
        for resource in self.view.resources_of(ship.team) {
            if resource.good != contract.good && ship.room_for(resource.good) > 0 {
                self.plan_fetching(resource, price - ship.carries(resource.good), barter);
            }
        }
    }

    fn plan_gifts(&mut self) {
        let ship = self.ship;
        let Some(tax_ship) = self.view.tax_ship() else {
            return;
        };
        let most = self.view.gift_points_left(ship.team);
        let gift_of = |goods: u8| {
            let points = most.min(goods / TaxShip::GOODS_PER_POINT);
            let quantity = points * TaxShip::GOODS_PER_POINT;
            let task = Task {
                purpose: Purpose::Give,
                place: tax_ship.at,
                prize: points.into(),
                turns_after: 0.0,
                target: Target::TaxShip,
                first: None,
                last: Some(Action::Gift {
                    ship: ship.kind,
                    quantity,
                }),
            };
            (points > 0).then_some((quantity, task))
        };
        if let Some(cargo) = ship.cargo {
            self.tasks
                .extend(gift_of(cargo.quantity).map(|(_, task)| task));
            return;
        }
        for resource in self.view.resources_of(ship.team) {
            let spare = self.spare(resource);
            if let Some((quantity, gift)) = gift_of(spare.min(ship.kind.hold())) {
                self.plan_fetching(resource, quantity, gift);
            }
        }
    }

    /// Goods that were meant for the market or the tax ship go back ashore when those have no use for them.
    fn plan_unloading(&mut self) {
        let ship = self.ship;
        let Some(cargo) = ship.cargo else {
            return;
        };
        let resource = self.view.resource_of(ship.team, cargo.good);
        let mut stores = Vec::from_iter(resource.map(|resource| resource.at));
        if self
            .view
            .store(ship.team)
            .is_none_or(|stored| stored.good == cargo.good)
        {
            stores.push(ship.team.fort());
        }
        for place in stores {
            self.tasks.push(Task {
                purpose: Purpose::Unload,
                place,
                prize: 1.0,
                turns_after: 0.0,
                target: Target::Hold(ship.kind),
                first: self.unload_now(place),
                last: None,
            });
        }
    }

    /// Adds a task that needs goods from a resource: the task itself if they can be loaded now, or else fetching them.
    fn plan_fetching(&mut self, resource: &Resource, quantity: u8, onward: Task) {
        if !self.may_spend(resource, quantity) {
            return;
        }
        let mut prize = onward.prize;
        if self.is_to_be_taxed(resource) && !self.is_taxed_first(resource) {
            prize += SAVED_FROM_TAX * f64::from(TaxShip::tax_on(quantity));
        }
        self.tasks
            .push(match self.load_now(resource, quantity, onward.purpose) {
                Some(load) => Task {
                    prize,
                    first: Some(load),
                    ..onward
                },
                None => Task {
                    purpose: Purpose::Fetch,
                    place: resource.at,
                    prize,
                    turns_after: self.wait_for(resource, quantity)
                        + self.turns_between(resource.at, onward.place)
                        + onward.turns_after,
                    last: None,
                    ..onward
                },
            });
    }

    /// The action that loads the goods for some purpose where the ship lies, if they are there. With the market open it
    /// fills the hold, since what is left over can be bartered.
    fn load_now(&self, resource: &Resource, needed: u8, purpose: Purpose) -> Option<Action> {
        let side = self.ship.at.side_of(resource.at)?;
        if resource.stock < needed {
            return None;
        }
        let mut quantity = needed;
        if self.view.is_market_open() && purpose != Purpose::Give {
            let room = self.ship.room_for(resource.good);
            quantity = quantity.max(self.spare(resource).min(room));
        }
        Some(Action::Load {
            ship: self.ship.kind,
            side,
            quantity,
        })
    }

    /// The action that empties the hold into a store that takes its goods, if the ship is beside that.
    fn unload_now(&self, store: Tile) -> Option<Action> {
        Some(Action::Unload {
            ship: self.ship.kind,
            side: self.ship.at.side_of(store)?,
            quantity: self.ship.cargo?.quantity,
        })
    }

    fn barter_now(&self, good: Good) -> Option<Action> {
        let action = Action::Barter {
            ship: self.ship.kind,
            good,
        };
        self.view.check(&action).is_ok().then_some(action)
    }

    /// The goods of a resource that the team's next ship does not need.
    fn spare(&self, resource: &Resource) -> u8 {
        resource
            .stock
            .saturating_sub(self.kept_for_ships(resource.good))
    }

    /// How many of a good the team's next ship takes, if the team has all three materials to build it with.
    fn kept_for_ships(&self, good: Good) -> u8 {
        let team = self.ship.team;
        let is_made = |good: Good| self.view.resource_of(team, good).is_some();
        if !Good::MATERIALS.into_iter().all(is_made) {
            return 0;
        }
        let mut kinds = ShipKind::BUILDABLE.into_iter();
        let next = kinds.find(|&kind| self.view.ship(team, kind).is_none());
        next.map_or(0, |kind| kind.price(good))
    }

    fn may_spend(&self, resource: &Resource, quantity: u8) -> bool {
        self.strategy.spends_materials
            || resource.stock.saturating_sub(quantity) >= self.kept_for_ships(resource.good)
    }

    fn is_to_be_taxed(&self, resource: &Resource) -> bool {
        let tax_ship = self.view.tax_ship();
        tax_ship.is_some_and(|tax_ship| tax_ship.target == Some(resource.at))
    }

    /// Whether the tax ship is making for a resource, and is likely to be there before this ship.
    fn is_taxed_first(&self, resource: &Resource) -> bool {
        let time = |from: Tile, kind: ShipKind| {
            f64::from(from.distance(resource.at) - 1) / f64::from(kind.budget())
        };
        let is_ahead = |tax_ship: &TaxShip| {
            time(tax_ship.at, TaxShip::KIND) < time(self.ship.at, self.ship.kind)
        };
        self.is_to_be_taxed(resource) && self.view.tax_ship().is_some_and(is_ahead)
    }

    /// The turns until a resource has that many goods.
    fn wait_for(&self, resource: &Resource, quantity: u8) -> f64 {
        let mut stock = resource.stock;
        if self.is_taxed_first(resource) {
            stock -= TaxShip::tax_on(stock);
        }
        f64::from(quantity.saturating_sub(stock)) / f64::from(resource.production)
    }

    /// The turns that a later voyage of so many steps takes.
    fn turns_for(&self, steps: usize) -> f64 {
        (AVERAGE_STEP * steps).div_ceil(self.ship.kind.budget().into()) as f64
    }

    fn turns_between(&self, from: Tile, to: Tile) -> f64 {
        self.turns_for(from.distance(to).saturating_sub(1).into())
    }
}
