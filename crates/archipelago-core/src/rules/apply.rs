//! What each action does.

use grab_game::Rng;

use super::legal::{CheckedAction, Store};
use super::scoring::route_points;
use crate::{
    Action, ArchipelagoView, Cargo, Cause, Condition, Contract, Event, Good, IllegalAction,
    Resource, STORE_LIMIT, Ship, ShipKind, Stage, Team, Tile,
};

/// The most goods that lie on a newly discovered resource.
const MOST_FOUND: u32 = 2;

/// Looking ahead.
impl ArchipelagoView {
    /// Plays an action for the team on turn. All that is hidden is drawn from `rng`: discoveries and, when the turn
    /// ends, winds, contracts, whirlpools and battles. So a copy shows one possible future, not the real game's.
    ///
    /// # Errors
    /// If the action is illegal. Nothing changes then, and nothing is drawn.
    pub fn play(&mut self, action: &Action, rng: &mut Rng) -> Result<(), IllegalAction> {
        let checked = self.check_action(action)?;
        self.frame.actions += 1;
        let turn_over =
            matches!(checked, CheckedAction::EndTurn) || self.frame.actions == Action::LIMIT;
        match checked {
            CheckedAction::EndTurn => {}
            CheckedAction::Move { ship, path } => self.sail(ship, path, rng),
            CheckedAction::Claim { resource } => self.claim(resource),
            CheckedAction::Load { ship, store, cargo } => self.load(ship, store, cargo),
            CheckedAction::Unload { ship, store, cargo } => self.unload(ship, store, cargo),
            CheckedAction::Deliver {
                ship,
                contract,
                source,
            } => self.deliver(ship, contract, source),
            CheckedAction::Build { kind, harbour } => self.build(kind, harbour),
            CheckedAction::Barter { ship, received } => self.barter(ship, received),
            CheckedAction::Gift { ship, cargo } => self.give(ship, cargo),
        }
        if turn_over {
            self.end_turn(rng);
        }
        Ok(())
    }

    fn sail(&mut self, index: usize, path: Vec<Tile>, rng: &mut Rng) {
        let ship = &mut self.frame.ships[index];
        ship.at = path.last().copied().unwrap_or(ship.at);
        ship.moved = true;
        let Ship {
            team,
            kind,
            at,
            condition,
            ..
        } = *ship;
        self.log(Event::Sailed {
            team,
            ship: kind,
            path,
        });
        if condition == Condition::Sound {
            for (_, tile) in at.beside() {
                self.discover(tile, rng);
            }
        } else if self.chart().harbours().contains(at) {
            self.frame.ships[index].condition = Condition::InYard(kind.yard_turns());
            self.log(Event::Docked { team, ship: kind });
        }
    }

    fn discover(&mut self, at: Tile, rng: &mut Rng) {
        let Some(place) = self.unexplored().iter().position(|&island| island == at) else {
            return;
        };
        let deck = self.deck();
        let card = deck.card(rng.below(deck.size()));
        self.frame.unexplored.remove(place);
        if let Some((good, production)) = card {
            let stock = rng.between(0, MOST_FOUND) as u8;
            self.frame.resources.push(Resource {
                at,
                good,
                production,
                stock,
                owner: None,
            });
        }
        self.log(Event::Discovered {
            team: self.me(),
            at,
            good: card.map(|(good, _)| good),
        });
    }

    fn claim(&mut self, index: usize) {
        let team = self.me();
        let Resource { at, good, .. } = self.resources()[index];
        let points = self.claim_points(good);
        let bonus = self.ownership_bonus(team);
        self.frame.resources[index].owner = Some(team);
        self.log(Event::Claimed { team, at, good });
        self.award(team, Cause::Claims, points);
        self.award(team, Cause::Ownership, bonus);
    }

    fn stock(&self, store: Store) -> u8 {
        self.contents(store).map_or(0, |(_, stock)| stock)
    }

    fn restock(&mut self, store: Store, good: Good, quantity: u8) {
        match store {
            Store::Fort => {
                self.frame.teams[self.frame.team as usize].store = Cargo::some(good, quantity)
            }
            Store::Resource(index) => self.frame.resources[index].stock = quantity,
        }
    }

    fn load(&mut self, index: usize, store: Store, cargo: Cargo) {
        self.restock(store, cargo.good, self.stock(store) - cargo.quantity);
        let ship = &mut self.frame.ships[index];
        ship.cargo = Cargo::some(cargo.good, ship.carries(cargo.good) + cargo.quantity);
        let event = Event::Loaded {
            team: ship.team,
            ship: ship.kind,
            cargo,
        };
        self.log(event);
    }

    /// Takes goods off a ship and returns its kind.
    pub(super) fn remove_cargo(&mut self, index: usize, cargo: Cargo) -> ShipKind {
        let ship = &mut self.frame.ships[index];
        ship.cargo = Cargo::some(cargo.good, ship.carries(cargo.good) - cargo.quantity);
        ship.kind
    }

    fn unload(&mut self, index: usize, store: Store, cargo: Cargo) {
        let ship = self.remove_cargo(index, cargo);
        let offered = self.stock(store) + cargo.quantity;
        self.restock(store, cargo.good, offered.min(STORE_LIMIT));
        self.log(Event::Unloaded {
            team: self.me(),
            ship,
            cargo,
            lost: offered.saturating_sub(STORE_LIMIT),
        });
    }

    fn deliver(&mut self, ship: usize, contract: usize, source: Tile) {
        let team = self.me();
        let Contract {
            port, good, amount, ..
        } = self.frame.contracts[contract].clone();
        let cargo = Cargo {
            good,
            quantity: amount,
        };
        self.remove_cargo(ship, cargo);
        let route = self.route(source, port);
        let points = route_points(&route);
        let bonus = self.first_delivery_bonus(port);
        self.frame.contracts[contract].stage = Stage::Active {
            team,
            upkeeps: Contract::UPKEEPS,
            route,
        };
        if bonus > 0 {
            self.frame.supplied.push(port);
        }
        self.log(Event::Delivered { team, port, cargo });
        self.award(team, Cause::Routes, points);
        self.award(team, Cause::FirstDeliveries, bonus);
    }

    fn build(&mut self, kind: ShipKind, harbour: Tile) {
        let team = self.me();
        for good in Good::MATERIALS {
            let in_fort = Cargo::count(self.store(team), good);
            let from_fort = in_fort.min(kind.price(good));
            if from_fort > 0 {
                self.restock(Store::Fort, good, in_fort - from_fort);
            }
            if let Some(resource) = self.resource_mut(team, good) {
                resource.stock -= kind.price(good) - from_fort;
            }
        }
        let points = self.build_points(kind);
        self.frame.built.push(kind);
        self.frame.ships.push(Ship {
            condition: Condition::InYard(kind.yard_turns()),
            ..Ship::new(team, kind, harbour)
        });
        self.log(Event::Built {
            team,
            ship: kind,
            at: harbour,
        });
        self.award(team, Cause::Ships, points);
    }

    pub(super) fn resource_mut(&mut self, team: Team, good: Good) -> Option<&mut Resource> {
        self.frame
            .resources
            .iter_mut()
            .find(|resource| resource.owner == Some(team) && resource.good == good)
    }
}
