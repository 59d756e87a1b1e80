//! What can go wrong, and the Python exception that each cause becomes.

use grab_game::Invalid;
use grab_play::GameKind;
use grab_play::games::UnknownGame;
use pyo3::exceptions::{PyIndexError, PyRuntimeError, PyTypeError, PyValueError};
use pyo3::{PyErr, create_exception};

create_exception!(
    grab_games,
    IllegalMove,
    PyValueError,
    "A move or an action that the rules refuse. Nothing has changed."
);

pub(crate) type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error(transparent)]
    Python(#[from] PyErr),
    #[error(transparent)]
    Invalid(#[from] Invalid),
    #[error(transparent)]
    UnknownGame(#[from] UnknownGame),
    #[error("{what} is not understood: {cause}")]
    BadJson {
        what: &'static str,
        cause: serde_json::Error,
    },
    #[error("for {robot}, {problem}")]
    BadParameter {
        robot: &'static str,
        problem: Invalid,
    },
    #[error("a seed is a whole number from 0 to 2**256 - 1")]
    BadSeed,
    #[error("write a parameter as `robot:name=value`")]
    BadParameterSyntax,
    #[error("{seats} seats need {} opponents, not {opponents}", seats - 1)]
    OpponentCount { seats: usize, opponents: usize },
    #[error("there is no {what} {index}; they are numbered from 0 to {}", count - 1)]
    NoSuch {
        what: &'static str,
        index: i64,
        count: usize,
    },
    #[error("a move is a Move, or its data as a str or a dict, not {0}")]
    NoMove(String),
    #[error("this {what} is of {}, not of {}", found.title(), wanted.title())]
    OtherGame {
        what: &'static str,
        found: GameKind,
        wanted: GameKind,
    },

    #[error(transparent)]
    Illegal(Box<dyn std::error::Error + Send + Sync>),
    #[error("the game is over")]
    GameOver,
    #[error("there is no action {action}; they are numbered from 0 to {}", count - 1)]
    NoSuchAction { action: i64, count: usize },
    #[error("no action stands for `{0}`")]
    NoActionFor(String),
    #[error("action {action} cannot be played in game {index}: {cause}")]
    BadActionInBatch {
        index: usize,
        action: i64,
        cause: Box<Error>,
    },

    #[error("the games have not been started, or were interrupted; call reset() for all of them")]
    ResetNeeded,
    #[error("the game is over, so no seat is on turn; a robot's own seat is its attribute `seat`")]
    NobodyOnTurn,
    #[error("the buffers do not fit the games")]
    BadBuffers,
    #[error("the work was stopped")]
    Stopped,
}

impl Error {
    pub(crate) fn illegal(rule: impl std::error::Error + Send + Sync + 'static) -> Self {
        Self::Illegal(Box::new(rule))
    }
}

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        match error {
            Error::Python(raised) => raised,
            Error::Invalid(_)
            | Error::UnknownGame(_)
            | Error::BadJson { .. }
            | Error::BadParameter { .. }
            | Error::BadParameterSyntax
            | Error::BadSeed
            | Error::OpponentCount { .. }
            | Error::NoActionFor(_)
            | Error::BadBuffers => PyValueError::new_err(error.to_string()),
            Error::NoSuch { .. } => PyIndexError::new_err(error.to_string()),
            Error::NoMove(_) | Error::OtherGame { .. } => PyTypeError::new_err(error.to_string()),
            Error::Illegal(_)
            | Error::GameOver
            | Error::NoSuchAction { .. }
            | Error::BadActionInBatch { .. } => IllegalMove::new_err(error.to_string()),
            Error::ResetNeeded | Error::NobodyOnTurn | Error::Stopped => {
                PyRuntimeError::new_err(error.to_string())
            }
        }
    }
}

/// A number from Python as one of `count` seats, countries or the like.
pub(crate) fn index_of(what: &'static str, index: i64, count: usize) -> Result<usize> {
    match usize::try_from(index) {
        Ok(found) if found < count => Ok(found),
        _ => Err(Error::NoSuch { what, index, count }),
    }
}
