//! The colours of a page of Dots.

use grab_match::Colour;

use crate::palette::{ACCENT, BAD, CARD, FAINT_INK, INK, rgb};
use crate::settings::Theme;

/// The first player's ink and the second's.
pub const SEATS: [Colour; 2] = [rgb(0x2456b8), rgb(0xd23c3c)];
/// The lines of the squares.
pub const GRID: Colour = rgb(0xbfd4e6);
/// The outermost lines, where dots are safe.
pub const EDGE: Colour = rgb(0x86a6c4);

/// The colours of a page in one theme.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Page {
    /// The paper.
    pub paper: Colour,
    /// The lines of the squares.
    pub grid: Colour,
    /// The outermost lines.
    pub edge: Colour,
    /// Text and crosses.
    pub ink: Colour,
    /// The numbers of the rows and columns.
    pub faint_ink: Colour,
    /// The ring where the keys have led.
    pub cursor: Colour,
    /// A wrong move.
    pub bad: Colour,
}

impl Page {
    /// The one that goes with a theme.
    pub fn of(theme: Theme) -> &'static Self {
        match theme {
            Theme::Light => &LIGHT,
            Theme::Dark => &DARK,
        }
    }
}

/// A page from a notebook.
pub const LIGHT: Page = Page {
    paper: CARD,
    grid: GRID,
    edge: EDGE,
    ink: INK,
    faint_ink: FAINT_INK,
    cursor: ACCENT,
    bad: BAD,
};

/// A slate.
pub const DARK: Page = Page {
    paper: rgb(0x1f2a34),
    grid: rgb(0x364959),
    edge: rgb(0x64819c),
    ink: rgb(0xeee9dd),
    faint_ink: rgb(0xa6b0b6),
    cursor: rgb(0x62c3c9),
    bad: rgb(0xff9189),
};

/// The share of its owner's ink in the tint of a base.
pub const TINT: f32 = 0.2;
/// How far a dead dot's colour fades towards the paper's.
pub const FADED: f32 = 0.48;
