//! The game that a lobby is about to start, as everyone there may see it.

use std::sync::Arc;

use grab_game::{Game, Options, View};
use grab_match::Match;

use crate::limits::GUEST_MESSAGE;
use crate::wire::{Begin, MessageError, Proposed, decode, encode};

/// The rules and the board of a lobby's next game, still packed. It is cheap to clone.
///
/// It holds the options and what a guest is sent when that game begins, and so no seed and nothing hidden.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proposal(pub(crate) Arc<Proposed>);

/// What a [`Proposal`] holds.
#[non_exhaustive]
pub struct Opening<G: Game> {
    /// The rules.
    pub options: G::Options,
    /// The set-up, unless the game has a secret seed.
    pub setup: Option<G::Setup>,
    /// The position before the first move.
    pub view: G::View,
}

impl Proposal {
    /// The proposal of a match that has been set up.
    pub fn of<G: Game>(game: &Match<G>) -> Self {
        Self(Arc::new(Proposed {
            options: encode(&game.record().options),
            start: Begin::of(game),
        }))
    }

    /// Unpacks and checks it, which takes a while for a large map.
    ///
    /// # Errors
    /// If it is no game of `G`.
    pub fn open<G: Game>(&self) -> Result<Opening<G>, MessageError> {
        let Proposed { options, start } = &*self.0;
        let view = start.position.view::<G>(&start.fixed::<G>()?)?;
        let options: G::Options = decode(options, GUEST_MESSAGE)?;
        options.validate(view.seats())?;
        Ok(Opening {
            options,
            setup: start.setup::<G>(&view)?,
            view,
        })
    }
}
