//! The market at the central fort.

use crate::Tile;

/// The terms of the market, where a ship gives all its cargo for fewer goods of another kind.
///
/// ```
/// use archipelago_core::Market;
///
/// assert_eq!(Market::goods_for(10), 7);
/// assert_eq!(Market::price_of(7), 10);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Market;

impl Market {
    /// Where it is. Ships barter in the four harbours beside this tile.
    pub const FORT: Tile = Tile::CENTRE;
    /// A ship gets [`RECEIVED`](Self::RECEIVED) goods for this many.
    pub const GIVEN: u8 = 4;
    /// What a ship gets for [`GIVEN`](Self::GIVEN) goods.
    pub const RECEIVED: u8 = 3;

    /// How many goods a cargo of this many is bartered for.
    pub const fn goods_for(given: u8) -> u8 {
        (given as u16 * Self::RECEIVED as u16 / Self::GIVEN as u16) as u8
    }

    /// The smallest cargo that is bartered for at least this many goods.
    pub const fn price_of(wanted: u8) -> u8 {
        let price = (wanted as u16 * Self::GIVEN as u16).div_ceil(Self::RECEIVED as u16);
        if price > u8::MAX as u16 {
            u8::MAX
        } else {
            price as u8
        }
    }

    /// Whether a tile is one of its harbours.
    pub fn has_harbour(tile: Tile) -> bool {
        tile.side_of(Self::FORT).is_some()
    }
}
