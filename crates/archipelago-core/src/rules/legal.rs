//! Which actions are allowed.

use crate::{
    Action, ArchipelagoView, Cargo, Condition, Good, IllegalAction, Port, Resource, Ship, ShipKind,
    Side, TaxShip, Tile,
};

/// An action that has been found legal, with what was looked up on the way. Numbers index the frame's lists.
pub(super) enum CheckedAction {
    EndTurn,
    Move {
        ship: usize,
        path: Vec<Tile>,
    },
    Claim {
        resource: usize,
    },
    Load {
        ship: usize,
        store: Store,
        cargo: Cargo,
    },
    Unload {
        ship: usize,
        store: Store,
        cargo: Cargo,
    },
    Deliver {
        ship: usize,
        contract: usize,
        source: Tile,
    },
    Build {
        kind: ShipKind,
        harbour: Tile,
    },
    Barter {
        ship: usize,
        received: Cargo,
    },
    Gift {
        ship: usize,
        cargo: Cargo,
    },
}

/// A place where the team on turn keeps goods.
#[derive(Clone, Copy)]
pub(super) enum Store {
    Fort,
    Resource(usize),
}

/// Legal actions, for the team on turn.
impl ArchipelagoView {
    /// Says whether an action is legal, without playing it.
    ///
    /// # Errors
    /// With the reason why it is not.
    pub fn check(&self, action: &Action) -> Result<(), IllegalAction> {
        self.check_action(action)?;
        Ok(())
    }

    /// Every legal action, with each quantity that can be loaded, unloaded or given. It is empty once the game is over.
    pub fn legal_actions(&self) -> Vec<Action> {
        if self.frame.outcome.is_some() {
            return Vec::new();
        }
        let mut actions = vec![Action::EndTurn];
        for vessel in self.fleet(self.me()) {
            let ship = vessel.kind;
            actions.push(Action::Deliver { ship });
            if self.is_market_open() {
                actions.extend(Good::ALL.map(|good| Action::Barter { ship, good }));
            }
            for points in 1..=self.gift_points_left(vessel.team) {
                let quantity = points * TaxShip::GOODS_PER_POINT;
                actions.push(Action::Gift { ship, quantity });
            }
            for (side, tile) in vessel.at.beside() {
                if !self.chart().terrain(tile).is_land() {
                    continue;
                }
                actions.push(Action::Claim { ship, side });
                actions.extend((1..=ship.hold()).map(|quantity| Action::Load {
                    ship,
                    side,
                    quantity,
                }));
                actions.extend((1..=ship.hold()).map(|quantity| Action::Unload {
                    ship,
                    side,
                    quantity,
                }));
            }
        }
        for kind in ShipKind::BUILDABLE {
            actions.extend(
                self.chart()
                    .shore(self.me().fort())
                    .map(|harbour| Action::Build { kind, harbour }),
            );
        }
        actions.retain(|action| self.check(action).is_ok());
        for ship in self.fleet(self.me()).filter(|ship| ship.can_move()) {
            actions.extend(self.reach(ship).reachable().iter().map(|to| Action::Move {
                ship: ship.kind,
                to,
            }));
        }
        actions
    }

    /// A claim that one of the team's ships can make where it lies, if there is any.
    pub fn any_claim(&self) -> Option<Action> {
        let ships = self.fleet(self.me());
        let shores =
            ships.flat_map(|ship| ship.at.beside().map(|(side, tile)| (ship.kind, side, tile)));
        let islands = shores.filter(|&(.., tile)| self.chart().islands().contains(tile));
        islands
            .map(|(ship, side, _)| Action::Claim { ship, side })
            .find(|claim| self.check(claim).is_ok())
    }

    /// The action that builds a ship in the first free home harbour.
    ///
    /// # Errors
    /// If the team cannot build that ship now.
    pub fn build_action(&self, kind: ShipKind) -> Result<Action, IllegalAction> {
        let fort = self.me().fort();
        let taken = |harbour: &Tile| self.afloat().any(|tile| tile == *harbour);
        let action = Action::Build {
            kind,
            harbour: self.chart().shore(fort).min_by_key(taken).unwrap_or(fort),
        };
        self.check(&action)?;
        Ok(action)
    }

    pub(super) fn check_action(&self, action: &Action) -> Result<CheckedAction, IllegalAction> {
        if self.frame.outcome.is_some() {
            return Err(IllegalAction::GameOver);
        }
        match *action {
            Action::EndTurn => Ok(CheckedAction::EndTurn),
            Action::Move { ship, to } => self.check_move(ship, to),
            Action::Claim { ship, side } => self.check_claim(ship, side),
            Action::Load {
                ship,
                side,
                quantity,
            } => self.check_load(ship, side, quantity),
            Action::Unload {
                ship,
                side,
                quantity,
            } => self.check_unload(ship, side, quantity),
            Action::Deliver { ship } => self.check_delivery(ship),
            Action::Build { kind, harbour } => self.check_build(kind, harbour),
            Action::Barter { ship, good } => {
                let (ship, vessel) = self.own_ship(ship)?;
                let received = self.check_barter(vessel, good)?;
                Ok(CheckedAction::Barter { ship, received })
            }
            Action::Gift { ship, quantity } => {
                let (ship, vessel) = self.own_ship(ship)?;
                let cargo = self.check_gift(vessel, quantity)?;
                Ok(CheckedAction::Gift { ship, cargo })
            }
        }
    }

    fn own_ship(&self, kind: ShipKind) -> Result<(usize, &Ship), IllegalAction> {
        let mut ships = self.ships().iter().enumerate();
        ships
            .find(|(_, ship)| ship.team == self.me() && ship.kind == kind)
            .ok_or(IllegalAction::NoSuchShip(kind))
    }

    fn resource_beside(&self, ship: &Ship, side: Side) -> Option<(usize, &Resource)> {
        let tile = ship.at.step(side)?;
        self.resources()
            .iter()
            .enumerate()
            .find(|(_, resource)| resource.at == tile)
    }

    fn store_beside(&self, ship: &Ship, side: Side) -> Result<Store, IllegalAction> {
        match self.resource_beside(ship, side) {
            Some((index, resource)) if resource.owner == Some(ship.team) => {
                Ok(Store::Resource(index))
            }
            _ if ship.at.step(side) == Some(ship.team.fort()) => Ok(Store::Fort),
            _ => Err(IllegalAction::NoStore {
                ship: ship.kind,
                side,
            }),
        }
    }

    /// The only good that a store takes now, if it is bound to one, and how many it has.
    pub(super) fn contents(&self, store: Store) -> Option<(Good, u8)> {
        match store {
            Store::Fort => self
                .store(self.me())
                .map(|cargo| (cargo.good, cargo.quantity)),
            Store::Resource(index) => {
                Some((self.resources()[index].good, self.resources()[index].stock))
            }
        }
    }

    fn check_move(&self, kind: ShipKind, to: Tile) -> Result<CheckedAction, IllegalAction> {
        let (index, ship) = self.own_ship(kind)?;
        if let Condition::InYard(turns) = ship.condition {
            return Err(IllegalAction::InYard { ship: kind, turns });
        }
        if ship.moved {
            return Err(IllegalAction::AlreadyMoved(kind));
        }
        if !self.chart().sea().contains(to) {
            return Err(IllegalAction::NotSea(to));
        }
        if self.afloat().any(|tile| tile == to) {
            return Err(IllegalAction::Occupied(to));
        }
        let paths = self.reach(ship);
        if !paths.reachable().contains(to) {
            return Err(IllegalAction::OutOfReach { ship: kind, to });
        }
        Ok(CheckedAction::Move {
            ship: index,
            path: paths.path(to),
        })
    }

    fn check_claim(&self, kind: ShipKind, side: Side) -> Result<CheckedAction, IllegalAction> {
        let (_, ship) = self.own_ship(kind)?;
        let (index, resource) = self
            .resource_beside(ship, side)
            .ok_or(IllegalAction::NoResource { ship: kind, side })?;
        if resource.owner.is_some() {
            return Err(IllegalAction::AlreadyClaimed(resource.good));
        }
        if self.resource_of(ship.team, resource.good).is_some() {
            return Err(IllegalAction::KindOwned(resource.good));
        }
        Ok(CheckedAction::Claim { resource: index })
    }

    fn check_load(
        &self,
        kind: ShipKind,
        side: Side,
        quantity: u8,
    ) -> Result<CheckedAction, IllegalAction> {
        let (index, ship) = self.own_ship(kind)?;
        let store = self.store_beside(ship, side)?;
        let (good, stock) = self
            .contents(store)
            .filter(|&(_, stock)| stock > 0)
            .ok_or(IllegalAction::EmptyStore)?;
        if let Some(aboard) = ship.cargo
            && aboard.good != good
        {
            return Err(IllegalAction::MixedHold {
                ship: kind,
                aboard: aboard.good,
            });
        }
        if quantity == 0 {
            return Err(IllegalAction::NoQuantity);
        }
        if quantity > ship.room_for(good) {
            return Err(IllegalAction::NoRoom {
                ship: kind,
                room: ship.room_for(good),
            });
        }
        if quantity > stock {
            return Err(IllegalAction::ShortStore(Cargo {
                good,
                quantity: stock,
            }));
        }
        Ok(CheckedAction::Load {
            ship: index,
            store,
            cargo: Cargo { good, quantity },
        })
    }

    fn check_unload(
        &self,
        kind: ShipKind,
        side: Side,
        quantity: u8,
    ) -> Result<CheckedAction, IllegalAction> {
        let (index, ship) = self.own_ship(kind)?;
        let store = self.store_beside(ship, side)?;
        let aboard = ship.cargo.ok_or(IllegalAction::EmptyHold(kind))?;
        if let Some((stored, _)) = self.contents(store)
            && stored != aboard.good
        {
            return Err(IllegalAction::MixedStore {
                stored,
                offered: aboard.good,
            });
        }
        if quantity == 0 {
            return Err(IllegalAction::NoQuantity);
        }
        if quantity > aboard.quantity {
            return Err(IllegalAction::ShortHold { ship: kind, aboard });
        }
        Ok(CheckedAction::Unload {
            ship: index,
            store,
            cargo: Cargo {
                good: aboard.good,
                quantity,
            },
        })
    }

    fn check_delivery(&self, kind: ShipKind) -> Result<CheckedAction, IllegalAction> {
        let (index, ship) = self.own_ship(kind)?;
        let port = Port::with_harbour(ship.at).ok_or(IllegalAction::NotInPort(kind))?;
        if self.serves(ship.team, port) {
            return Err(IllegalAction::PortServed(port));
        }
        let Cargo {
            good,
            quantity: aboard,
        } = ship.cargo.ok_or(IllegalAction::EmptyHold(kind))?;
        let contract = self
            .contracts()
            .iter()
            .position(|it| it.is_open() && (it.port, it.good) == (port, good));
        let contract = contract.ok_or(IllegalAction::NoContract { port, good })?;
        let wanted = Cargo {
            good,
            quantity: self.contracts()[contract].amount,
        };
        if aboard < wanted.quantity {
            return Err(IllegalAction::ShortDelivery {
                port,
                wanted,
                aboard,
            });
        }
        let source = self
            .route_source(ship.team, good)
            .ok_or(IllegalAction::NoSource(good))?;
        Ok(CheckedAction::Deliver {
            ship: index,
            contract,
            source,
        })
    }

    fn check_build(&self, kind: ShipKind, harbour: Tile) -> Result<CheckedAction, IllegalAction> {
        if self.ship(self.me(), kind).is_some() {
            return Err(IllegalAction::ShipOwned(kind));
        }
        if !ShipKind::BUILDABLE.contains(&kind) {
            return Err(IllegalAction::NotBuildable(kind));
        }
        for good in Good::MATERIALS {
            let needed = Cargo {
                good,
                quantity: kind.price(good),
            };
            let owned = self.goods_on_land(self.me(), good);
            if owned < needed.quantity {
                return Err(IllegalAction::CannotAfford {
                    kind,
                    needed,
                    owned,
                });
            }
        }
        let mut home_harbours = self.chart().shore(self.me().fort());
        if !home_harbours.any(|tile| tile == harbour) {
            return Err(IllegalAction::NotHomeHarbour(harbour));
        }
        if self.afloat().any(|tile| tile == harbour) {
            return Err(IllegalAction::Occupied(harbour));
        }
        Ok(CheckedAction::Build { kind, harbour })
    }
}
