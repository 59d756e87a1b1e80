//! Moves, and why one may be refused.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Point, Side};

/// What a player does on a turn. In JSON it is `{"place": [x, y]}` or `"ground"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Move {
    /// Puts a dot on a free point.
    Place(Point),
    /// Ends a Classic game, giving up every own dot that is not tied to the edge.
    Ground,
    /// Offers to end the game with the score as it stands. The other side is then on turn, only to answer. It is for
    /// games between people: a [`Dots`](crate::Dots) with a robot in it refuses it.
    OfferEnd,
    /// Accepts that offer.
    AgreeToEnd,
    /// Declines it. The side that made it goes on with its turn.
    PlayOn,
}

impl Move {
    /// Whether it is an offer to end the game, or the answer to one.
    pub fn is_negotiation(self) -> bool {
        matches!(self, Move::OfferEnd | Move::AgreeToEnd | Move::PlayOn)
    }
}

impl From<Point> for Move {
    fn from(point: Point) -> Self {
        Move::Place(point)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Place(point) => write!(f, "dot at {point}"),
            Move::Ground => f.write_str("ground"),
            Move::OfferEnd => f.write_str("offer to end"),
            Move::AgreeToEnd => f.write_str("agree to end"),
            Move::PlayOn => f.write_str("play on"),
        }
    }
}

/// What a dot did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Effect {
    /// Nothing was captured.
    Quiet,
    /// Its side captured.
    Encircled,
    /// It stepped into an enemy house and was captured at once. Classic only.
    Trapped,
}

/// A dot that was placed, and what came of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Played {
    /// Whose dot it is.
    pub side: Side,
    /// Where it went.
    pub point: Point,
    /// What it did.
    pub effect: Effect,
}

/// Why a move was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The point is not on the board.
    #[error("{0} is off the board")]
    OffBoard(Point),
    /// The point has a dot already.
    #[error("{0} already has a dot")]
    Taken(Point),
    /// The point lies in a base.
    #[error("{0} lies in a captured area, where no dot may go")]
    Dead(Point),
    /// Only Classic has grounding.
    #[error("there is no grounding in Mania")]
    NoGrounding,
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// A chain of a game under Polish rules has a gap, or a point that is no live dot of its side.
    #[error("its chain is not a closed loop of one side's live dots")]
    BrokenChain,
    /// An offer to end the game waits for its answer.
    #[error("first answer the offer to end the game")]
    AnswerDue,
    /// There is no such offer to answer.
    #[error("nobody has offered to end the game")]
    NoOffer,
    /// The last offer was declined, and no dot has been placed since.
    #[error("place a dot before you offer to end the game again")]
    OfferRepeated,
    /// A robot has a seat.
    #[error("only two people can agree to end a game")]
    RobotSeated,
}
