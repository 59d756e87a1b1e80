//! What one ship could do with goods: collect and deliver them, barter them, or give them away.

use std::fmt;

use grab_robot_api::archipelago::prelude::*;

use super::strategy::Strategy;

/// Captain counts on the bonus for a first delivery, even when it is gone.
const ASSUMED_BONUS: f64 = 5.0;
/// What it expects a step of a later voyage to cost.
const AVERAGE_STEP: usize = 20;
/// What it is worth to get a good away before the tax ship takes it.
const SAVED_FROM_TAX: f64 = 0.2;

/// Why a ship would go somewhere.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Purpose {
    Explore,
    /// To load the goods that a contract asks for.
    Collect,
    Deliver,
    /// To load goods for the market or the tax ship.
    Fetch,
    Barter,
    Give,
    /// To get rid of goods that are of no more use.
    Unload,
}

impl Purpose {
    /// Those of tasks, in the order that settles ties.
    pub(super) const OF_TASKS: [Purpose; 6] = [
        Purpose::Collect,
        Purpose::Deliver,
        Purpose::Fetch,
        Purpose::Barter,
        Purpose::Give,
        Purpose::Unload,
    ];
}

impl fmt::Display for Purpose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Purpose::Explore => "explore",
            Purpose::Collect => "collect",
            Purpose::Deliver => "deliver",
            Purpose::Fetch => "fetch",
            Purpose::Barter => "barter",
            Purpose::Give => "give",
            Purpose::Unload => "unload",
        })
    }
}

/// Something that only one ship should go after.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Target {
    Island(Tile),
    Goods(Good),
    Port(Port),
    TaxShip,
    /// A ship's own hold, which is in no other ship's way.
    Hold(ShipKind),
}

/// The next leg of some work with goods.
#[derive(Clone, Copy, Debug)]
pub(super) struct Task {
    pub(super) purpose: Purpose,
    /// What the ship must get beside.
    pub(super) place: Tile,
    /// The points that the whole work earns.
    pub(super) prize: f64,
    /// The turns that it takes after this leg.
    pub(super) turns_after: f64,
    pub(super) target: Target,
    /// What the ship does before it sails.
    pub(super) first: Option<Action>,
    /// What it does on arriving.
    pub(super) last: Option<Action>,
}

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
            prize: length as f64 + ASSUMED_BONUS,
            turns_after: 0.0,
            target: Target::Port(contract.port),
            first: None,
            last: Some(Action::Deliver { ship: ship.kind }),
        };
        if ship.carries(contract.good) >= contract.amount {
            self.tasks.push(delivery);
            return;
        }
        if ship.cargo.is_none()
            && let Some(resource) = view.resource_at(source)
            && self.may_spend(resource, contract.amount)
        {
            self.tasks.push(Task {
                purpose: Purpose::Collect,
                place: source,
                turns_after: self.turns_for(length) + self.wait_for(resource, contract.amount),
                target: Target::Goods(resource.good),
                last: None,
                ..delivery
            });
            if let Some(load) = self.load_now(resource, contract.amount) {
                self.tasks.push(Task {
                    first: Some(load),
                    ..delivery
                });
            }
        }
        if view.is_market_open() {
            self.plan_barter(contract, delivery);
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
            let action = Action::Barter {
                ship: ship.kind,
                good: contract.good,
            };
            self.tasks.push(match self.view.check(&action) {
                Ok(()) => Task {
                    first: Some(action),
                    ..delivery
                },
                Err(_) => barter,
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
            let spare = resource
                .stock
                .saturating_sub(self.kept_for_ships(resource.good));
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
            let action = ship.at.side_of(place).map(|side| Action::Unload {
                ship: ship.kind,
                side,
                quantity: cargo.quantity,
            });
            self.tasks.push(Task {
                purpose: Purpose::Unload,
                place,
                prize: 1.0,
                turns_after: 0.0,
                target: Target::Hold(ship.kind),
                first: action,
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
        self.tasks.push(match self.load_now(resource, quantity) {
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

    /// The action that loads goods where the ship lies, if they are there.
    fn load_now(&self, resource: &Resource, quantity: u8) -> Option<Action> {
        let side = self.ship.at.side_of(resource.at)?;
        (resource.stock >= quantity).then_some(Action::Load {
            ship: self.ship.kind,
            side,
            quantity,
        })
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
