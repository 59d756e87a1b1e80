//! What can be wrong with a flag.

use grab_play::GameKind;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum FlagError {
    #[error("--{flag} is an option of {}; add `--game {game}`, or leave it out", game.title())]
    OfAnotherGame { flag: String, game: GameKind },
}
