//! The colours of Archipelago's chart.

use grab_match::Colour;

use crate::palette::rgb;

/// Open water.
pub const SEA: Colour = rgb(0x9fcbdb);
/// Lines and lettering on the water.
pub const DEEP: Colour = rgb(0x27577a);
/// An island with nothing on it.
pub const DESERT: Colour = rgb(0xe6d5a5);
/// An island with a resource.
pub(crate) const MEADOW: Colour = rgb(0xf4f5dc);
/// An island that nobody has explored.
pub const UNKNOWN: Colour = rgb(0x7d9c84);
/// The edge of an island.
pub(crate) const COAST: Colour = rgb(0xa18d5c);
/// The kingdom's forts, and whatever a team that is out has left.
pub const MASONRY: Colour = rgb(0xb4b0aa);
/// Hulls and masts.
pub const TIMBER: Colour = rgb(0x6b4526);
/// Pirates.
pub const TAR: Colour = rgb(0x16161c);
/// The calm water of a harbour.
pub const HARBOUR: Colour = rgb(0xdcf1f0);
/// The murky water of a pirates' lair.
pub(crate) const LAIR: Colour = rgb(0x7695a2);
/// The tax ship, and its target.
pub const PURPLE: Colour = rgb(0x6a2c91);
