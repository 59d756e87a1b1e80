//! The list of games, and the step from a game's name to its type.

use std::fmt;
use std::str::FromStr;

use archipelago_core::Archipelago;
use dots_core::Dots;
use grab_core::Grab;
use grab_game::text::{fold, unknown};
use grab_game::{Game, Seed};
use grab_match::Fault;
use serde::{Deserialize, Serialize};

use crate::plugin::Instance;
use crate::{Error, Result};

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

/// Evaluates an expression with a type alias for the game that a [`GameKind`] names.
///
/// ```
/// use grab_game::Game;
/// use grab_host::{GameKind, with_game};
///
/// assert_eq!(with_game!(GameKind::Dots, G => G::TITLE), "Dots");
/// ```
#[macro_export]
macro_rules! with_game {
    ($kind:expr, $game:ident => $body:expr) => {
        match $kind {
            $crate::GameKind::Grab => {
                type $game = $crate::__games::Grab;
                $body
            }
            $crate::GameKind::Dots => {
                type $game = $crate::__games::Dots;
                $body
            }
            $crate::GameKind::Archipelago => {
                type $game = $crate::__games::Archipelago;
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

impl fmt::Display for GameKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for GameKind {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let found = Self::ALL.into_iter().find(|kind| kind.name() == fold(name));
        found.ok_or_else(|| Error::new(unknown("game", name, &Self::ALL.map(Self::name))))
    }
}

/// A game that this host can run robots for.
pub trait Hosted: Game {
    /// Which game it is.
    const KIND: GameKind;

    /// Asks a robot that is loaded in this process, by the quickest path that the game has.
    #[doc(hidden)]
    #[inline]
    fn plan(robot: &mut Instance, view: &Self::View) -> std::result::Result<Self::Move, Fault> {
        robot.plan_view::<Self>(view)
    }
}

impl Hosted for Grab {
    const KIND: GameKind = GameKind::Grab;

    #[inline]
    fn plan(robot: &mut Instance, view: &Self::View) -> std::result::Result<Self::Move, Fault> {
        robot.plan_flat(view)
    }
}

impl Hosted for Dots {
    const KIND: GameKind = GameKind::Dots;
}

impl Hosted for Archipelago {
    const KIND: GameKind = GameKind::Archipelago;
}

/// A seed from the operating system: short enough to type, or all 256 bits where a short one could be guessed.
///
/// # Errors
/// If the system has no randomness to give.
pub fn fresh_seed<G: Game>() -> Result<Seed> {
    let mut bytes = [0; 32];
    let length = if G::SECRET_SEED { bytes.len() } else { 4 };
    getrandom::fill(&mut bytes[..length]).map_err(|error| {
        Error::new(format!(
            "the system gave no random seed ({error}); choose one with --seed"
        ))
    })?;
    Ok(Seed::from(bytes))
}
