//! The pictures on the chart, each about a tile wide. They differ in shape as well as in colour.

mod colours;
mod goods;
mod icon;
mod land;
mod ships;
mod water;

pub(super) use self::colours::{BRASS, DEEP, FLAME, MASONRY, PURPLE, SMOKE, TAR, TIMBER, Waters};
pub(super) use self::goods::good;
pub(super) use self::icon::icon;
pub(super) use self::land::{beach, desert, fort, kingdom_fort, resource, unexplored, village};
pub(super) use self::ships::{condition, initial, pirate, ship, tax_ship};
pub(super) use self::water::{harbour, lair, whirlpool};

/// With fewer points than this to a tile, letters would hide the pictures.
pub(super) const ROOM_FOR_NAMES: f32 = 12.0;
/// Vessels and forts are drawn this much larger than their tiles.
pub(super) const STANDING_OUT: f32 = 1.35;
