//! A move that a person chose, beside a better one.

use grab_game::{Game, Spot};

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

/// What a better move leads to.
#[derive(Clone, Debug)]
pub struct BetterLine<G: Game> {
    /// That move and the best ones after it, by either side, until what it wins is won.
    pub moves: Vec<G::Move>,
    /// The move that was played and the best ones after it, until the rival has won what it allowed. It is empty if it
    /// allowed nothing.
    pub refutation: Vec<G::Move>,
    /// The places that end up otherwise than after the move that was played.
    pub at_stake: Vec<Spot>,
}

impl<G: Game> Default for BetterLine<G> {
    fn default() -> Self {
        Self {
            moves: Vec::new(),
            refutation: Vec::new(),
            at_stake: Vec::new(),
        }
    }
}
