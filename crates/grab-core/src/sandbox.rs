//! A copy of a game to look ahead on.

use std::ops::Deref;

use crate::{GameView, IllegalMove, Move, MoveResult};

/// A private copy of a position on which a robot plays moves for every seat, by the real rules.
///
/// It reads like a [`GameView`]. Once made, it plays and resets without allocating, as long as no clone of its view is
/// kept. Every seat counts as a robot here, so play goes on when the humans are out.
///
/// ```
/// use grab_core::{BasicPolicy, Grab, Sandbox, View};
///
/// let view = Grab::example(7).snapshot();
/// let mut sandbox = Sandbox::new(&view);
/// let mut policies = [BasicPolicy::default(); 4];
/// while sandbox.round() <= 8 {
///     let chosen = policies[sandbox.me().index()].plan(&sandbox);
///     sandbox.play(&chosen)?;
/// }
/// println!("after eight rounds: {:.1}", sandbox.advantage(view.me()));
///
/// sandbox.reset(&view);
/// assert_eq!(sandbox.round(), 1);
/// # Ok::<(), grab_core::IllegalMove>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sandbox(GameView);

impl Sandbox {
    /// A copy of the position.
    pub fn new(view: &GameView) -> Sandbox {
        let mut sandbox = Sandbox(view.clone());
        sandbox.treat_humans_as_robots();
        sandbox
    }

    /// Becomes a copy of the position, which may be another sandbox.
    pub fn reset(&mut self, view: &GameView) {
        self.0.edit().copy_from(&view.0);
        self.treat_humans_as_robots();
    }

    /// Plays a move for the seat on turn.
    ///
    /// # Errors
    /// If the move is illegal or the game is over. Nothing changes then.
    #[inline]
    pub fn play(&mut self, chosen: &Move) -> Result<MoveResult, IllegalMove> {
        self.0.edit().play(chosen)
    }

    fn treat_humans_as_robots(&mut self) {
        if self.0.0.progress.humans != 0 {
            let position = self.0.edit();
            position.progress.humans = 0;
            position.resume();
        }
    }
}

impl Deref for Sandbox {
    type Target = GameView;

    #[inline]
    fn deref(&self) -> &GameView {
        &self.0
    }
}
