//! One Python class for the moves of all games.

use std::fmt;

use archipelago_core::{Action, Tile};
use dots_core::Point;
use grab_core::CountryId;
use grab_play::{GameKind, Playable, with_game};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use serde::Serialize;

use crate::error::{Error, Result, index_of};
use crate::json;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
pub(crate) enum AnyMove {
    Grab(grab_core::Move),
    Dots(dots_core::Move),
    Archipelago(Action),
}

/// The move type of one game.
pub(crate) trait GameMove: Copy {
    fn into_any(self) -> AnyMove;

    /// `None` for a move of another game.
    fn from_any(any: AnyMove) -> Option<Self>;
}

macro_rules! game_move {
    ($variant:ident, $type:ty) => {
        impl GameMove for $type {
            fn into_any(self) -> AnyMove {
                AnyMove::$variant(self)
            }

            fn from_any(any: AnyMove) -> Option<Self> {
                match any {
                    AnyMove::$variant(chosen) => Some(chosen),
                    _ => None,
                }
            }
        }
    };
}

game_move!(Grab, grab_core::Move);
game_move!(Dots, dots_core::Move);
game_move!(Archipelago, Action);

/// What a seat does on its turn. The rules judge it when it is played or tried.
#[pyclass(module = "grab_games", frozen, eq, hash, str)]
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Move(pub(crate) AnyMove);

impl Move {
    pub(crate) fn of(chosen: impl GameMove) -> Self {
        Self(chosen.into_any())
    }

    /// A game's move from a `Move`, or from its data as the robot protocol has it.
    pub(crate) fn read<G: Playable<Move: GameMove>>(given: &Bound<'_, PyAny>) -> Result<G::Move> {
        let Ok(chosen) = given.cast::<Self>() else {
            if !given.is_instance_of::<PyString>() && !given.is_instance_of::<PyDict>() {
                return Err(Error::NoMove(given.get_type().name()?.to_string()));
            }
            return json::from_python("the move", given);
        };
        let chosen = chosen.get();
        G::Move::from_any(chosen.0).ok_or_else(|| Error::OtherGame {
            what: "move",
            found: chosen.game_kind(),
            wanted: G::KIND,
        })
    }

    fn game_kind(&self) -> GameKind {
        match self.0 {
            AnyMove::Grab(_) => GameKind::Grab,
            AnyMove::Dots(_) => GameKind::Dots,
            AnyMove::Archipelago(_) => GameKind::Archipelago,
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            AnyMove::Grab(chosen) => chosen.fmt(f),
            AnyMove::Dots(chosen) => chosen.fmt(f),
            AnyMove::Archipelago(chosen) => chosen.fmt(f),
        }
    }
}

#[pymethods]
impl Move {
    #[classattr]
    const PASS: Self = Self(AnyMove::Grab(grab_core::Move::Pass));
    #[classattr]
    const GROUND: Self = Self(AnyMove::Dots(dots_core::Move::Ground));
    #[classattr]
    const END_TURN: Self = Self(AnyMove::Archipelago(Action::EndTurn));

    #[new]
    fn new(game: &str, data: &Bound<'_, PyAny>) -> Result<Self> {
        with_game!(game.parse()?, G => Ok(Self::of(Self::read::<G>(data)?)))
    }

    /// Grab: strikes a rival's country from each source in turn.
    #[staticmethod]
    fn attack(target: u16, sources: &Bound<'_, PyAny>) -> PyResult<Self> {
        let chosen = grab_core::Move::attack(CountryId(target), countries(sources)?);
        Ok(Self::of(chosen))
    }

    /// Grab: brings the spare armies of the sources to a country of one's own.
    #[staticmethod]
    fn gather(target: u16, sources: &Bound<'_, PyAny>) -> PyResult<Self> {
        let chosen = grab_core::Move::gather(CountryId(target), countries(sources)?);
        Ok(Self::of(chosen))
    }

    /// Dots: puts a dot in column `x` and row `y`.
    #[staticmethod]
    fn place(x: u8, y: u8) -> Self {
        Self::of(dots_core::Move::Place(Point::new(x, y)))
    }

    /// Archipelago: sails a ship to the tile (row, column).
    #[staticmethod]
    fn sail(ship: &str, to: [i64; 2]) -> Result<Self> {
        Ok(Self::of(Action::Move {
            ship: json::from_name("the ship", ship)?,
            to: tile(to)?,
        }))
    }

    /// The name of its game.
    #[getter]
    fn game(&self) -> &'static str {
        self.game_kind().name()
    }

    /// Its name in the robot protocol, such as "attack", "place" or "end_turn".
    #[getter]
    fn kind(&self) -> String {
        json::name_of(&self.0)
    }

    /// The move as the robot protocol has it, such as {"place": [3, 4]}.
    #[getter]
    fn data<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        json::to_python(py, &self.0)
    }

    /// Grab: the country that is attacked or gathered at. None for any other move.
    #[getter]
    fn target(&self) -> Option<u16> {
        let AnyMove::Grab(chosen) = self.0 else {
            return None;
        };
        Some(chosen.target()?.0)
    }

    /// Grab: the countries that the armies come from. Empty for any other move.
    #[getter]
    fn sources(&self) -> Vec<u16> {
        match &self.0 {
            AnyMove::Grab(chosen) => chosen.sources().iter().map(|source| source.0).collect(),
            _ => Vec::new(),
        }
    }

    /// The (x, y) of a dot, or the (row, column) that a ship sails to. None for any other move.
    #[getter]
    fn at(&self) -> Option<(u8, u8)> {
        match self.0 {
            AnyMove::Dots(dots_core::Move::Place(point)) => Some(point.into()),
            AnyMove::Archipelago(Action::Move { to, .. }) => Some(to.into()),
            _ => None,
        }
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<(&'static str, Bound<'py, PyAny>)> {
        Ok((self.game(), self.data(py)?))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!(
            "Move('{}', {})",
            self.game(),
            self.data(py)?.repr()?
        ))
    }
}

fn countries(ids: &Bound<'_, PyAny>) -> PyResult<Vec<CountryId>> {
    // One more than any move can have is enough for the rules to refuse it.
    ids.try_iter()?
        .take(grab_core::Map::MAX_NEIGHBOURS + 1)
        .map(|id| Ok(CountryId(id?.extract()?)))
        .collect()
}

/// A tile of Archipelago from its row and column.
pub(crate) fn tile([row, column]: [i64; 2]) -> Result<Tile> {
    let row = index_of("row", row, Tile::ACROSS.into())?;
    let column = index_of("column", column, Tile::ACROSS.into())?;
    Ok(Tile::new(row as u8, column as u8))
}
