//! The teams' ships and the pirates'.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Cargo, Good, Team, Tile};

/// A kind of ship. A team owns at most one of each, so the kind also names the ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ShipKind {
    /// Fast and small. Every team starts with one.
    Catamaran,
    /// Middling in speed, hold and strength. Pirates sail these.
    Warship,
    /// Slow and roomy, and the best fighter.
    Cargoship,
}

impl ShipKind {
    /// All three.
    pub const ALL: [ShipKind; 3] = [ShipKind::Catamaran, ShipKind::Warship, ShipKind::Cargoship];
    /// The two that can be built.
    pub const BUILDABLE: [ShipKind; 2] = [ShipKind::Warship, ShipKind::Cargoship];

    /// A sound ship's move must cost less than this.
    pub const fn budget(self) -> u16 {
        match self {
            ShipKind::Catamaran => 60,
            ShipKind::Warship => 50,
            ShipKind::Cargoship => 40,
        }
    }

    /// How many goods it carries.
    pub const fn hold(self) -> u8 {
        match self {
            ShipKind::Catamaran => 5,
            ShipKind::Warship => 10,
            ShipKind::Cargoship => 20,
        }
    }

    /// Its chance of beating a pirate.
    pub const fn win_chance(self) -> f64 {
        match self {
            ShipKind::Catamaran => 0.2,
            ShipKind::Warship => 0.4,
            ShipKind::Cargoship => 0.6,
        }
    }

    /// How many of a good it takes to build.
    pub const fn price(self, good: Good) -> u8 {
        match (self, good) {
            (ShipKind::Warship, Good::Wood) => 8,
            (ShipKind::Warship, Good::Iron) => 12,
            (ShipKind::Warship, Good::Cloth) => 4,
            (ShipKind::Cargoship, Good::Wood) => 15,
            (ShipKind::Cargoship, Good::Iron) => 10,
            (ShipKind::Cargoship, Good::Cloth) => 5,
            _ => 0,
        }
    }

    /// The rounds from being built or docked until it sails.
    pub const fn yard_turns(self) -> u8 {
        match self {
            ShipKind::Catamaran | ShipKind::Warship => 2,
            ShipKind::Cargoship => 4,
        }
    }
}

impl fmt::Display for ShipKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            ShipKind::Catamaran => "catamaran",
            ShipKind::Warship => "warship",
            ShipKind::Cargoship => "cargo ship",
        })
    }
}

/// The state that a ship is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Condition {
    /// It sails with the wind, discovers islands and can be attacked.
    Sound,
    /// It lost a battle, and makes two steps a turn until it reaches a harbour (a pirate: a lair).
    Limping,
    /// It cannot move until this many more of its owner's turns have begun.
    InYard(u8),
}

impl Condition {
    /// The condition at the start of the owner's next turn.
    #[must_use]
    pub const fn next_turn(self) -> Condition {
        match self {
            Condition::InYard(0 | 1) => Condition::Sound,
            Condition::InYard(turns) => Condition::InYard(turns - 1),
            other => other,
        }
    }
}

/// A team's ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ship {
    /// Its owner.
    pub team: Team,
    /// Its kind, which names it in actions.
    pub kind: ShipKind,
    /// Where it is.
    pub at: Tile,
    /// The state that it is in.
    pub condition: Condition,
    /// What it carries.
    pub cargo: Option<Cargo>,
    /// Whether it has moved in the turn being played.
    pub moved: bool,
}

impl Ship {
    pub(crate) const fn new(team: Team, kind: ShipKind, at: Tile) -> Ship {
        Ship {
            team,
            kind,
            at,
            condition: Condition::Sound,
            cargo: None,
            moved: false,
        }
    }

    /// Whether it is out of the yard and has not moved this turn.
    pub const fn can_move(&self) -> bool {
        !self.moved && !matches!(self.condition, Condition::InYard(_))
    }

    /// How many of a good it carries.
    pub fn carries(&self, good: Good) -> u8 {
        Cargo::count(self.cargo, good)
    }

    /// How many more of a good it can take: none while it carries another.
    pub fn room_for(&self, good: Good) -> u8 {
        match self.cargo {
            Some(cargo) if cargo.good != good => 0,
            _ => self.kind.hold().saturating_sub(self.carries(good)),
        }
    }
}

/// A pirate ship. Pirates are numbered from 0 and act in that order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pirate {
    /// Where it is.
    pub at: Tile,
    /// The state that it is in.
    pub condition: Condition,
}

impl Pirate {
    /// Each pirate's lair, where it starts.
    pub const LAIRS: [Tile; 4] = [
        Tile::new(5, 5),
        Tile::new(5, 25),
        Tile::new(25, 5),
        Tile::new(25, 25),
    ];
    /// Where each pirate heads when it has strayed from its quarter of the board.
    pub const STATIONS: [Tile; 4] = [
        Tile::new(11, 11),
        Tile::new(11, 19),
        Tile::new(19, 11),
        Tile::new(19, 19),
    ];
    /// The distance within which a pirate gives chase.
    pub const SIGHT: u8 = 5;
    /// What pirates sail.
    pub const KIND: ShipKind = ShipKind::Warship;
}
