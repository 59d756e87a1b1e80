//! Which actions are allowed.

use crate::{
    Action, ArchipelagoView, Cargo, Condition, Good, IllegalAction as No, Port, Resource, Ship,
    ShipKind, Side, Tile,
};

/// An action that has been found legal, with what was looked up on the way. Numbers index the frame's lists.
pub(super) enum Deed {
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
}

/// A place where the team on turn keeps goods.
#[derive(Clone, Copy)]
pub(super) enum Store {
    Fort,
    Resource(usize),
}

fn require(holds: bool, otherwise: No) -> Result<(), No> {
    if holds { Ok(()) } else { Err(otherwise) }
}

/// Legal actions, for the team on turn.
impl ArchipelagoView {
    /// Says whether an action is legal, without playing it.
    ///
    /// # Errors
    /// With the reason why it is not.
    pub fn check(&self, action: &Action) -> Result<(), No> {
        self.judge(action).map(drop)
    }

    /// Every legal action, with each quantity that can be loaded or unloaded. It is empty once the game is over.
    pub fn legal_actions(&self) -> Vec<Action> {
        let mut actions = vec![Action::EndTurn];
        for vessel in self.fleet(self.me()) {
            let ship = vessel.kind;
            actions.push(Action::Deliver { ship });
            for (side, _) in vessel
                .at
                .beside()
                .filter(|&(_, tile)| self.chart().terrain(tile).is_land())
            {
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
        for ship in self
            .fleet(self.me())
            .filter(|ship| ship.can_move() && self.frame.outcome.is_none())
        {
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
    pub fn build_action(&self, kind: ShipKind) -> Result<Action, No> {
        let fort = self.me().fort();
        let taken = |harbour: &Tile| self.afloat().any(|tile| tile == *harbour);
        let action = Action::Build {
            kind,
            harbour: self.chart().shore(fort).min_by_key(taken).unwrap_or(fort),
        };
        self.check(&action).map(|()| action)
    }

    pub(super) fn judge(&self, action: &Action) -> Result<Deed, No> {
        require(self.frame.outcome.is_none(), No::GameOver)?;
        match *action {
            Action::EndTurn => Ok(Deed::EndTurn),
            Action::Move { ship, to } => self.judge_move(ship, to),
            Action::Claim { ship, side } => self.judge_claim(ship, side),
            Action::Load {
                ship,
                side,
                quantity,
            } => self.judge_load(ship, side, quantity),
            Action::Unload {
                ship,
                side,
                quantity,
            } => self.judge_unload(ship, side, quantity),
            Action::Deliver { ship } => self.judge_delivery(ship),
            Action::Build { kind, harbour } => self.judge_build(kind, harbour),
        }
    }

    fn own_ship(&self, kind: ShipKind) -> Result<(usize, &Ship), No> {
        let mut ships = self.ships().iter().enumerate();
        ships
            .find(|(_, ship)| ship.team == self.me() && ship.kind == kind)
            .ok_or(No::NoSuchShip(kind))
    }

    fn resource_beside(&self, ship: &Ship, side: Side) -> Option<(usize, &Resource)> {
        let tile = ship.at.step(side)?;
        self.resources()
            .iter()
            .enumerate()
            .find(|(_, resource)| resource.at == tile)
    }

    fn store_beside(&self, ship: &Ship, side: Side) -> Result<Store, No> {
        match self.resource_beside(ship, side) {
            Some((index, resource)) if resource.owner == Some(ship.team) => {
                Ok(Store::Resource(index))
            }
            _ if ship.at.step(side) == Some(ship.team.fort()) => Ok(Store::Fort),
            _ => Err(No::NoStore {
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

    fn judge_move(&self, kind: ShipKind, to: Tile) -> Result<Deed, No> {
        let (index, ship) = self.own_ship(kind)?;
        if let Condition::InYard(turns) = ship.condition {
            return Err(No::InYard { ship: kind, turns });
        }
        require(!ship.moved, No::AlreadyMoved(kind))?;
        require(self.chart().sea().contains(to), No::NotSea(to))?;
        require(self.afloat().all(|tile| tile != to), No::Occupied(to))?;
        let paths = self.reach(ship);
        require(
            paths.reachable().contains(to),
            No::OutOfReach { ship: kind, to },
        )?;
        Ok(Deed::Move {
            ship: index,
            path: paths.path(to),
        })
    }

    fn judge_claim(&self, kind: ShipKind, side: Side) -> Result<Deed, No> {
        let (_, ship) = self.own_ship(kind)?;
        let (index, resource) = self
            .resource_beside(ship, side)
            .ok_or(No::NoResource { ship: kind, side })?;
        require(resource.owner.is_none(), No::AlreadyClaimed(resource.good))?;
        require(
            self.resource_of(ship.team, resource.good).is_none(),
            No::KindOwned(resource.good),
        )?;
        Ok(Deed::Claim { resource: index })
    }

    fn judge_load(&self, kind: ShipKind, side: Side, quantity: u8) -> Result<Deed, No> {
        let (index, ship) = self.own_ship(kind)?;
        let store = self.store_beside(ship, side)?;
        let (good, stock) = self
            .contents(store)
            .filter(|&(_, stock)| stock > 0)
            .ok_or(No::EmptyStore)?;
        if let Some(aboard) = ship.cargo {
            require(
                aboard.good == good,
                No::MixedHold {
                    ship: kind,
                    aboard: aboard.good,
                },
            )?;
        }
        require(quantity > 0, No::NoQuantity)?;
        require(
            quantity <= ship.room_for(good),
            No::NoRoom {
                ship: kind,
                room: ship.room_for(good),
            },
        )?;
        require(
            quantity <= stock,
            No::ShortStore(Cargo {
                good,
                quantity: stock,
            }),
        )?;
        Ok(Deed::Load {
            ship: index,
            store,
            cargo: Cargo { good, quantity },
        })
    }

    fn judge_unload(&self, kind: ShipKind, side: Side, quantity: u8) -> Result<Deed, No> {
        let (index, ship) = self.own_ship(kind)?;
        let store = self.store_beside(ship, side)?;
        let aboard = ship.cargo.ok_or(No::EmptyHold(kind))?;
        if let Some((stored, _)) = self.contents(store) {
            require(
                stored == aboard.good,
                No::MixedStore {
                    stored,
                    offered: aboard.good,
                },
            )?;
        }
        require(quantity > 0, No::NoQuantity)?;
        require(
            quantity <= aboard.quantity,
            No::ShortHold { ship: kind, aboard },
        )?;
        Ok(Deed::Unload {
            ship: index,
            store,
            cargo: Cargo {
                good: aboard.good,
                quantity,
            },
        })
    }

    fn judge_delivery(&self, kind: ShipKind) -> Result<Deed, No> {
        let (index, ship) = self.own_ship(kind)?;
        let port = Port::with_harbour(ship.at).ok_or(No::NotInPort(kind))?;
        require(!self.serves(ship.team, port), No::PortServed(port))?;
        let Cargo {
            good,
            quantity: aboard,
        } = ship.cargo.ok_or(No::EmptyHold(kind))?;
        let contract = self
            .contracts()
            .iter()
            .position(|it| it.is_open() && (it.port, it.good) == (port, good));
        let contract = contract.ok_or(No::NoContract { port, good })?;
        let wanted = Cargo {
            good,
            quantity: self.contracts()[contract].amount,
        };
        require(
            aboard >= wanted.quantity,
            No::ShortDelivery {
                port,
                wanted,
                aboard,
            },
        )?;
        let source = self
            .resource_of(ship.team, good)
            .ok_or(No::NoSource(good))?
            .at;
        Ok(Deed::Deliver {
            ship: index,
            contract,
            source,
        })
    }

    fn judge_build(&self, kind: ShipKind, harbour: Tile) -> Result<Deed, No> {
        require(self.ship(self.me(), kind).is_none(), No::ShipOwned(kind))?;
        require(ShipKind::BUILDABLE.contains(&kind), No::NotBuildable(kind))?;
        for good in Good::MATERIALS {
            let (needed, owned) = (
                Cargo {
                    good,
                    quantity: kind.price(good),
                },
                self.goods_on_land(self.me(), good),
            );
            require(
                owned >= needed.quantity,
                No::CannotAfford {
                    kind,
                    needed,
                    owned,
                },
            )?;
        }
        require(
            self.chart()
                .shore(self.me().fort())
                .any(|tile| tile == harbour),
            No::NotHomeHarbour(harbour),
        )?;
        require(
            self.afloat().all(|tile| tile != harbour),
            No::Occupied(harbour),
        )?;
        Ok(Deed::Build { kind, harbour })
    }
}
