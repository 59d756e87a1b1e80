//! Why a robot cannot play by rules that are newer than it is.

use grab_play::GameKind;

/// A game needs a later edition of the rules than a robot knows. The message follows the robot's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "does not know edition {needed} of {}'s rules; play with the default options, or {}",
    game.title(),
    self.cure()
)]
pub(crate) struct OldEdition {
    pub(super) game: GameKind,
    pub(super) needed: u32,
    pub(super) is_program: bool,
}

impl OldEdition {
    fn cure(&self) -> String {
        if self.is_program {
            format!(
                "put `edition: {}` in its manifest once it can play by them",
                self.needed
            )
        } else {
            "run `grab-cli upgrade` on its crate and build it again".to_owned()
        }
    }
}
