//! The colours of a page of Dots.

use grab_match::Colour;

use crate::palette::rgb;

/// The first player's ink and the second's.
pub const SEATS: [Colour; 2] = [rgb(0x2456b8), rgb(0xd23c3c)];
/// The lines of the squares.
pub const GRID: Colour = rgb(0xbfd4e6);
/// The outermost lines, where dots are safe.
pub const EDGE: Colour = rgb(0x86a6c4);

/// The share of its owner's ink in the tint of a base.
pub const TINT: f32 = 0.2;
/// How far a dead dot's colour fades towards the paper's.
pub const FADED: f32 = 0.48;
