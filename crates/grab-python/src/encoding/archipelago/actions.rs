//! Every action that a team could ever take, numbered.

use std::collections::HashMap;
use std::sync::LazyLock;

use archipelago_core::{Action, Good, ShipKind, Side, TaxShip, Team, Tile};

pub(super) struct Actions {
    list: Vec<Action>,
    numbers: HashMap<Action, usize>,
}

/// The teams' lists differ only in the harbours where they build.
pub(super) fn of(team: Team) -> &'static Actions {
    static BY_SEAT: LazyLock<[Actions; 4]> = LazyLock::new(|| Team::ALL.map(Actions::new));
    &BY_SEAT[team.seat().index()]
}

impl Actions {
    fn new(team: Team) -> Self {
        let list = list(team);
        let numbers = list.iter().copied().zip(0..).collect();
        Self { list, numbers }
    }

    pub(super) fn count(&self) -> usize {
        self.list.len()
    }

    pub(super) fn get(&self, number: usize) -> Action {
        self.list[number]
    }

    pub(super) fn number_of(&self, action: &Action) -> Option<usize> {
        self.numbers.get(action).copied()
    }
}

/// Trained policies depend on this order.
fn list(team: Team) -> Vec<Action> {
    let mut list = Vec::new();
    for ship in ShipKind::ALL {
        list.extend(Tile::all().map(|to| Action::Move { ship, to }));
    }
    for ship in ShipKind::ALL {
        list.extend(Side::ALL.map(|side| Action::Claim { ship, side }));
    }
    list.extend(transfers().map(|(ship, side, quantity)| Action::Load {
        ship,
        side,
        quantity,
    }));
    list.extend(transfers().map(|(ship, side, quantity)| Action::Unload {
        ship,
        side,
        quantity,
    }));
    list.extend(ShipKind::ALL.map(|ship| Action::Deliver { ship }));
    for kind in ShipKind::BUILDABLE {
        for side in Side::ALL {
            // Where the grid ends beside the fort, the number stands for building in the fort, which is never legal.
            let harbour = team.fort().step(side).unwrap_or(team.fort());
            list.push(Action::Build { kind, harbour });
        }
    }
    for ship in ShipKind::ALL {
        list.extend(Good::ALL.map(|good| Action::Barter { ship, good }));
    }
    for ship in ShipKind::ALL {
        for points in 1..=TaxShip::POINTS_PER_MOON {
            let quantity = points * TaxShip::GOODS_PER_POINT;
            list.push(Action::Gift { ship, quantity });
        }
    }
    list.push(Action::EndTurn);
    list
}

/// Each ship, each of its sides, and each quantity up to the largest hold.
fn transfers() -> impl Iterator<Item = (ShipKind, Side, u8)> {
    let mut transfers = Vec::new();
    for ship in ShipKind::ALL {
        for side in Side::ALL {
            for quantity in 1..=ShipKind::Cargoship.hold() {
                transfers.push((ship, side, quantity));
            }
        }
    }
    transfers.into_iter()
}
