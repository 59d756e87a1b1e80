//! The ways in which a robot loses a move.

use std::fmt;

use grab_game::PlayerId;
use grab_game::text::plain;
use serde::{Deserialize, Serialize};

/// After this many faults other than illegal moves, a robot passes for the rest of the game.
pub const STRIKES: u32 = 3;

/// Why a robot lost a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum FaultKind {
    /// Its move broke a rule. It is told why and keeps its memory.
    Illegal,
    /// It panicked.
    Panic,
    /// Its process ended: an abort, a bad memory access, a stack overflow or an exit.
    Crash,
    /// It ran out of time.
    Timeout,
    /// It used too much memory.
    Memory,
    /// It printed too much.
    Flood,
    /// Its answer could not be understood, or it could not understand the question.
    Protocol,
    /// It has had [`STRIKES`] faults and is no longer asked.
    Benched,
}

impl FaultKind {
    /// Whether the fault counts toward [`STRIKES`], and the robot starts afresh after it.
    pub fn is_strike(self) -> bool {
        !matches!(self, FaultKind::Illegal | FaultKind::Benched)
    }
}

/// A fault and its cause. It reads as a phrase that follows the robot's name: "panicked at src/lib.rs:9:5: oops".
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{cause}")]
pub struct Fault {
    kind: FaultKind,
    cause: String,
}

impl Fault {
    /// Makes a fault. The cause may quote the robot, so it is cut to one plain line.
    pub fn new(kind: FaultKind, cause: impl AsRef<str>) -> Self {
        Self {
            kind,
            cause: plain(cause.as_ref().trim(), 600),
        }
    }

    /// What stands in for the move of a robot that is no longer asked.
    pub(crate) fn benched() -> Self {
        Self {
            kind: FaultKind::Benched,
            cause: String::new(),
        }
    }

    pub(crate) fn illegal(rule: &str) -> Self {
        Self::new(FaultKind::Illegal, format!("made an illegal move: {rule}"))
    }

    /// What sort of fault it is.
    pub fn kind(&self) -> FaultKind {
        self.kind
    }
}

/// A fault in a match: whose it was, and when.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Incident<M> {
    /// The robot's seat.
    pub seat: PlayerId,
    /// The robot's name.
    pub name: String,
    /// The round.
    pub round: u32,
    /// What happened.
    pub fault: Fault,
    /// The move that the rules refused, if that was the fault.
    pub refused: Option<M>,
    /// What it cost the robot.
    pub penalty: Penalty,
    /// The rule that `refused` broke, in words.
    pub(crate) broken_rule: Option<String>,
}

/// What a fault cost a robot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Penalty {
    /// Nothing, since the robot was not on turn.
    Nothing,
    /// That move.
    Move,
    /// That move and all later ones: it was the last strike.
    Game,
}

impl<M> Incident<M> {
    /// The rule that an illegal move broke, which is what the robot is told.
    pub fn broken_rule(&self) -> Option<&str> {
        self.broken_rule.as_deref()
    }
}

impl<M> fmt::Display for Incident<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            seat,
            name,
            round,
            fault,
            ..
        } = self;
        let penalty = match self.penalty {
            Penalty::Nothing => "It cost no move",
            Penalty::Move => "It loses that move",
            Penalty::Game => "It passes for the rest of the game",
        };
        write!(
            f,
            "Round {round}: {name} (seat {seat}) {}. {penalty}.",
            fault.cause.trim_end_matches('.')
        )
    }
}
