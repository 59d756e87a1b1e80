//! The four teams and their points.

use std::fmt;

use grab_game::PlayerId;
use serde::{Deserialize, Serialize};

use crate::Tile;

/// A team, named after the edge of the board that its fort stands on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Team {
    /// Seat 0.
    North,
    /// Seat 1.
    West,
    /// Seat 2.
    East,
    /// Seat 3.
    South,
}

impl Team {
    /// All four, in the order of their seats.
    pub const ALL: [Team; 4] = [Team::North, Team::West, Team::East, Team::South];

    /// The team in a seat, if there is such a seat.
    pub fn in_seat(seat: PlayerId) -> Option<Team> {
        Self::ALL.get(seat.index()).copied()
    }

    /// The team's seat.
    pub const fn seat(self) -> PlayerId {
        PlayerId(self as u8)
    }

    /// Where its fort stands.
    pub const fn fort(self) -> Tile {
        match self {
            Team::North => Tile::new(0, 15),
            Team::West => Tile::new(15, 0),
            Team::East => Tile::new(15, 30),
            Team::South => Tile::new(30, 15),
        }
    }

    /// The harbour where its catamaran starts.
    pub(crate) const fn berth(self) -> Tile {
        match self {
            Team::North => Tile::new(0, 14),
            Team::West => Tile::new(16, 0),
            Team::East => Tile::new(14, 30),
            Team::South => Tile::new(30, 16),
        }
    }
}

impl fmt::Display for Team {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Team::North => "North",
            Team::West => "West",
            Team::East => "East",
            Team::South => "South",
        })
    }
}

/// What points are won or lost for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cause {
    /// Claiming a resource.
    Claims,
    /// Being the first to own three resources, or all six.
    Ownership,
    /// Building a ship.
    Ships,
    /// The route laid by a delivery.
    Routes,
    /// Being the first to supply a port.
    FirstDeliveries,
    /// A route that broke.
    BrokenRoutes,
    /// Gifts to the tax ship.
    Gifts,
}

impl Cause {
    /// Every cause.
    pub const ALL: &[Cause] = &[
        Cause::Claims,
        Cause::Ownership,
        Cause::Ships,
        Cause::Routes,
        Cause::FirstDeliveries,
        Cause::BrokenRoutes,
        Cause::Gifts,
    ];
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Cause::Claims => "claims",
            Cause::Ownership => "first to 3 or 6 resources",
            Cause::Ships => "ships",
            Cause::Routes => "routes",
            Cause::FirstDeliveries => "first deliveries",
            Cause::BrokenRoutes => "broken routes",
            Cause::Gifts => "gifts",
        })
    }
}

/// A team's points by cause. The total is stored too, so that it stays right for robots that know fewer causes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Points {
    pub(crate) total: i16,
    pub(crate) claims: i16,
    pub(crate) ownership: i16,
    pub(crate) ships: i16,
    pub(crate) routes: i16,
    pub(crate) first_deliveries: i16,
    pub(crate) broken_routes: i16,
}
