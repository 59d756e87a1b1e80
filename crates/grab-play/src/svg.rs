//! Pictures of positions, in the window's colours. They hold no text of users or robots.

use grab_game::{Invalid, PlayerId};
use grab_match::{Colour, Match};

use crate::details::GameDetails;

/// How each picture begins. The class tells it from a picture of the user's own, which Grab must not replace.
pub const START: &str = "<svg xmlns='http://www.w3.org/2000/svg' class='grab-position'";

/// Whether a picture shows the numbers by which moves name places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ids {
    /// It is as a player sees it.
    Hidden,
    /// It has countries' ids, or coordinates.
    Shown,
}

/// A game that can be drawn as SVG. Each game implements this in its own `svg` module.
pub trait Drawn: GameDetails {
    /// The present position as an SVG document.
    ///
    /// # Errors
    /// If the game's set-up lacks what a picture needs, such as the shapes of a map.
    fn svg(game: &Match<Self>, ids: Ids) -> Result<String, Invalid>;
}

/// A colour as SVG writes it, such as `#cc4245`.
pub(crate) fn hex(Colour(red, green, blue): Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// The colour that the window shows a seat in.
pub(crate) fn seat_colour<G: GameDetails>(game: &Match<G>, seat: PlayerId) -> Colour {
    crate::players::colours::<G>(game.seats())[seat.index()]
}
