//! The Kingdom's trading forts and their contracts.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Good, Team, Tile};

/// One of the four Kingdom forts that offer contracts. The fifth, in the centre, has the [`Market`](crate::Market).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Port {
    /// In the north-west.
    Narwhal,
    /// In the north-east.
    Needlefish,
    /// In the south-west.
    Swordfish,
    /// In the south-east.
    Seahorse,
}

impl Port {
    /// All four, in reading order.
    pub const ALL: [Port; 4] = [
        Port::Narwhal,
        Port::Needlefish,
        Port::Swordfish,
        Port::Seahorse,
    ];

    /// Where its fort stands.
    pub const fn fort(self) -> Tile {
        match self {
            Port::Narwhal => Tile::new(9, 9),
            Port::Needlefish => Tile::new(9, 21),
            Port::Swordfish => Tile::new(21, 9),
            Port::Seahorse => Tile::new(21, 21),
        }
    }

    /// Its four harbours, in reading order.
    pub fn harbours(self) -> impl Iterator<Item = Tile> + Clone {
        self.fort().beside().map(|(_, tile)| tile)
    }

    /// The port that a harbour belongs to, if any.
    pub fn with_harbour(tile: Tile) -> Option<Port> {
        Self::ALL.into_iter().find(|port| {
            let (rows, cols) = port.fort().offset_to(tile);
            rows.abs() + cols.abs() == 1
        })
    }
}

impl fmt::Display for Port {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Port::Narwhal => "Narwhal",
            Port::Needlefish => "Needlefish",
            Port::Swordfish => "Swordfish",
            Port::Seahorse => "Seahorse",
        })
    }
}

/// A port's order for one good. A port has at most one contract for each good.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Contract {
    /// Who wants the goods.
    pub port: Port,
    /// Which goods.
    pub good: Good,
    /// How many, all in one delivery.
    pub amount: u8,
    /// How far it has come.
    pub stage: Stage,
}

impl Contract {
    /// The turns for which a route must last after the delivery.
    pub const UPKEEPS: u8 = 8;
    /// The first round in which contracts are offered, in a game of full length.
    /// [`ArchipelagoOptions::contract_round`](crate::ArchipelagoOptions::contract_round) has that of any game.
    pub const FIRST_ROUND: u32 = 9;

    /// Whether any team may still deliver.
    pub fn is_open(&self) -> bool {
        matches!(self.stage, Stage::Open)
    }

    /// The team that delivered, if one has.
    pub fn holder(&self) -> Option<Team> {
        match self.stage {
            Stage::Open => None,
            Stage::Active { team, .. } | Stage::Completed { team } => Some(team),
        }
    }
}

/// How far a contract has come.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// It is on offer to every team.
    Open,
    /// It was delivered, and its route can still be broken by a whirlpool.
    Active {
        /// The team that delivered.
        team: Team,
        /// The turns that the route must still last.
        upkeeps: u8,
        /// The route, from beside the resource or the market to the harbour. Its length is one less than its tiles.
        route: Vec<Tile>,
    },
    /// Its route lasted, and its points are safe.
    Completed {
        /// The team that delivered.
        team: Team,
    },
}
