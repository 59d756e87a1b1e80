//! The list of games. Everything that goes from a game's name to its type goes through here.

pub mod archipelago;
pub mod dots;
pub mod grab;

use std::fmt;
use std::str::FromStr;

use grab_game::Game;
use grab_game::text::{fold, unknown};
use serde::{Deserialize, Serialize};

use crate::details::GameDetails;

/// One of the games.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "snake_case")]
pub enum GameKind {
    /// Conquer a map that wraps round.
    #[default]
    Grab,
    /// Encircle the other player's dots.
    Dots,
    /// Sail, claim and trade.
    Archipelago,
}

/// A game that is in the list.
pub trait Playable: GameDetails {
    /// Which game it is.
    const KIND: GameKind;
}

impl Playable for grab::rules::Grab {
    const KIND: GameKind = GameKind::Grab;
}

impl Playable for dots::rules::Dots {
    const KIND: GameKind = GameKind::Dots;
}

impl Playable for archipelago::rules::Archipelago {
    const KIND: GameKind = GameKind::Archipelago;
}

/// Evaluates an expression with a type alias for the game that a [`GameKind`] names.
///
/// The expression is compiled for every game, so a game that lacks a trait which it needs is a compile error.
///
/// ```
/// use grab_game::Game;
/// use grab_play::{GameKind, with_game};
///
/// assert_eq!(with_game!(GameKind::Dots, G => G::TITLE), "Dots");
/// ```
#[macro_export]
macro_rules! with_game {
    ($kind:expr, $game:ident => $body:expr) => {
        match $kind {
            $crate::GameKind::Grab => {
                type $game = $crate::games::grab::rules::Grab;
                $body
            }
            $crate::GameKind::Dots => {
                type $game = $crate::games::dots::rules::Dots;
                $body
            }
            $crate::GameKind::Archipelago => {
                type $game = $crate::games::archipelago::rules::Archipelago;
                $body
            }
        }
    };
}

impl GameKind {
    /// Every game.
    pub const ALL: [GameKind; 3] = [GameKind::Grab, GameKind::Dots, GameKind::Archipelago];

    /// The name in files and on command lines.
    pub fn name(self) -> &'static str {
        with_game!(self, G => G::NAME)
    }

    /// The name shown to people.
    pub fn title(self) -> &'static str {
        with_game!(self, G => G::TITLE)
    }
}

// A game that is missing from `ALL` is a compile error too.
const _: () = with_game!(GameKind::Grab, G => const {
    let index = G::KIND as usize;
    let is_listed = index < GameKind::ALL.len() && GameKind::ALL[index] as usize == index;
    assert!(is_listed, "`GameKind::ALL` must list every game, in order");
});

impl fmt::Display for GameKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that no game has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", unknown("game", .0, &GameKind::ALL.map(GameKind::name)))]
pub struct UnknownGame(String);

impl FromStr for GameKind {
    type Err = UnknownGame;

    fn from_str(name: &str) -> Result<Self, UnknownGame> {
        let found = Self::ALL.into_iter().find(|kind| kind.name() == fold(name));
        found.ok_or_else(|| UnknownGame(name.to_owned()))
    }
}
