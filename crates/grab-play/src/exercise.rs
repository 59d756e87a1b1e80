//! A level that is a small task in a set position, and ends as soon as that is done or can no longer be.

use grab_game::Game;

/// How an exercise stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// The player is still at it.
    Open,
    /// The task is done.
    Solved,
    /// It was not done in time.
    Failed,
}

/// A task for the person in the first seat. All that it says follows from the position alone.
pub trait Exercise<G: Game>: Send + Sync {
    /// The set-up, in place of the one that the options give.
    fn setup(&self) -> G::Setup;

    /// The moves that have been played when the player first sees it.
    fn prelude(&self) -> Vec<G::Move>;

    /// How it stands.
    fn standing(&self, view: &G::View) -> Standing;

    /// What the coach says: the task while the game runs, and afterwards what there was to learn.
    fn words(&self, view: &G::View) -> &str;

    /// A move that solves it whatever the rival does, if one is known.
    fn sure_move(&self, view: &G::View) -> Option<G::Move>;

    /// Whether the coach points that move out unasked.
    fn shows_solution(&self) -> bool;
}
