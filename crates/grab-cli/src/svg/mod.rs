//! Pictures of positions, for `grab-cli show --svg`. They hold no text of users or robots.

mod archipelago;
mod dots;
mod grab;

use grab_host::Result;
use grab_match::Match;
use grab_play::Playable;

/// A game that can be drawn.
pub(crate) trait Drawn: Playable {
    /// The present position as an SVG document.
    fn svg(game: &Match<Self>) -> Result<String>;
}

impl Drawn for grab_core::Grab {
    fn svg(game: &Match<Self>) -> Result<String> {
        grab::draw(game)
    }
}

impl Drawn for dots_core::Dots {
    fn svg(game: &Match<Self>) -> Result<String> {
        Ok(dots::draw(game))
    }
}

impl Drawn for archipelago_core::Archipelago {
    fn svg(game: &Match<Self>) -> Result<String> {
        Ok(archipelago::draw(game))
    }
}
