//! A move that a person chose, beside a better one.

use grab_game::Game;

/// All that a game needs in order to say what a mistake lost.
pub struct Choice<'a, G: Game> {
    /// The position in which it was made.
    pub view: &'a G::View,
    /// The person's move.
    pub played: &'a G::Move,
    /// The adviser's.
    pub better: &'a G::Move,
    /// The position at the person's next turn as the game really went, or else the last one.
    pub next_turn: &'a G::View,
    /// What the difference is worth, in the game's own measure.
    pub cost: f64,
}
