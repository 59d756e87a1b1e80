//! The Kingdom's ship, which taxes the leader and takes gifts from the others.

use serde::{Deserialize, Serialize};

use crate::{ShipKind, Tile};

/// The tax ship. It sails from the central fort to the leader's fullest store, takes half, and sails back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TaxShip {
    /// Where it is.
    pub at: Tile,
    /// The resource or fort that it is sailing to. It has none on its way back.
    pub target: Option<Tile>,
    /// The moves that it may still make before it gives that target up.
    pub moves_left: u8,
}

impl TaxShip {
    /// What it sails as.
    pub const KIND: ShipKind = ShipKind::Cargoship;
    /// The moves that it spends on one target at most.
    pub const PATIENCE: u8 = 8;
    /// A gift earns a point for this many goods, and is a multiple of it.
    pub const GOODS_PER_POINT: u8 = 5;
    /// The most points that a team's gifts earn in one moon.
    pub const POINTS_PER_MOON: u8 = 3;

    /// What it takes from a store with this many goods: half, rounded up.
    pub const fn tax_on(stock: u8) -> u8 {
        stock.div_ceil(2)
    }
}

/// What a team's gifts have earned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Gifts {
    /// In the whole game.
    pub(crate) points: i16,
    pub(crate) this_moon: u8,
}
