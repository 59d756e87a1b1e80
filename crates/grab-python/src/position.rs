//! A position of any game, behind one trait.

use std::any::Any;

use grab_game::{PlayerId, View};
use grab_play::GameKind;
use grab_play::svg::Drawn;
use numpy::{PyArray1, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::encoding::{Encoded, Shapes};
use crate::error::{Error, Result};
use crate::json;
use crate::moves::{GameMove, Move};
use crate::outcome::reward;

/// A game whose moves can be tried on a view.
pub(crate) trait LookAhead: Encoded<Move: GameMove> + Drawn {
    /// The position after a move. Whatever is hidden is drawn with the seed `chance`, which then moves on.
    fn after(
        view: &Self::View,
        chosen: &Self::Move,
        chance: &mut u64,
    ) -> std::result::Result<Self::View, Self::Illegal>;
}

pub(crate) struct Position<G: LookAhead> {
    pub(crate) view: G::View,
    /// The seed for the next move that is tried. It has nothing to do with the real game's.
    pub(crate) chance: u64,
}

impl<G: LookAhead> Position<G> {
    pub(crate) fn new(view: G::View) -> Self {
        Self { view, chance: 0 }
    }

    pub(crate) fn after(&self, chosen: &Bound<'_, PyAny>, seed: Option<u64>) -> Result<Self> {
        let mut chance = seed.unwrap_or(self.chance);
        let view = G::after(&self.view, &Move::read::<G>(chosen)?, &mut chance);
        Ok(Self {
            view: view.map_err(Error::illegal)?,
            chance,
        })
    }
}

/// What Python can ask of every [`Position`].
pub(crate) trait AnyPosition: Any + Send + Sync {
    fn game(&self) -> GameKind;
    fn chance(&self) -> u64;
    fn seats(&self) -> usize;
    fn turn(&self) -> Option<PlayerId>;
    fn round(&self) -> u32;
    fn outcome(&self) -> Option<&grab_game::Outcome>;
    fn score(&self, seat: PlayerId) -> f64;
    fn is_out(&self, seat: PlayerId) -> bool;
    fn reward(&self, seat: PlayerId) -> Option<f64>;
    fn fixed_json(&self) -> String;
    fn frame_json(&self) -> String;
    fn legal_moves(&self) -> Vec<Move>;
    fn forced_move(&self) -> Option<Move>;
    fn read_move(&self, chosen: &Bound<'_, PyAny>) -> Result<Move>;
    fn move_of(&self, action: i64) -> Result<Move>;
    fn action_of(&self, chosen: &Bound<'_, PyAny>) -> Result<usize>;
    fn action_count(&self) -> usize;
    fn action_mask(&self) -> Vec<i8>;
    fn board_features(&self) -> &'static [&'static str];
    fn status_features(&self) -> Vec<String>;
    fn observe<'py>(&self, py: Python<'py>, seat: PlayerId) -> PyResult<Bound<'py, PyDict>>;
}

impl<G: LookAhead> AnyPosition for Position<G> {
    fn game(&self) -> GameKind {
        G::KIND
    }

    fn chance(&self) -> u64 {
        self.chance
    }

    fn seats(&self) -> usize {
        self.view.seats()
    }

    fn turn(&self) -> Option<PlayerId> {
        self.view.turn()
    }

    fn round(&self) -> u32 {
        self.view.round()
    }

    fn outcome(&self) -> Option<&grab_game::Outcome> {
        self.view.outcome()
    }

    fn score(&self, seat: PlayerId) -> f64 {
        self.view.score(seat)
    }

    fn is_out(&self, seat: PlayerId) -> bool {
        !G::is_playing(&self.view, seat)
    }

    fn reward(&self, seat: PlayerId) -> Option<f64> {
        reward::<G>(&self.view, seat)
    }

    fn fixed_json(&self) -> String {
        json::text(&self.view.fixed())
    }

    fn frame_json(&self) -> String {
        json::text(&self.view.frame())
    }

    fn legal_moves(&self) -> Vec<Move> {
        G::legal_moves(&self.view)
            .into_iter()
            .map(Move::of)
            .collect()
    }

    fn forced_move(&self) -> Option<Move> {
        self.view.turn()?;
        G::forced_move(&self.view).map(Move::of)
    }

    fn read_move(&self, chosen: &Bound<'_, PyAny>) -> Result<Move> {
        Move::read::<G>(chosen).map(Move::of)
    }

    fn move_of(&self, action: i64) -> Result<Move> {
        G::move_of(&self.view, action).map(Move::of)
    }

    fn action_of(&self, chosen: &Bound<'_, PyAny>) -> Result<usize> {
        let chosen = Move::read::<G>(chosen)?;
        G::encode(&self.view, &chosen).ok_or_else(|| Error::NoActionFor(chosen.to_string()))
    }

    fn action_count(&self) -> usize {
        G::action_count(&self.view)
    }

    fn action_mask(&self) -> Vec<i8> {
        let mut mask = vec![0; self.action_count()];
        G::write_mask(&self.view, &mut mask);
        mask
    }

    fn board_features(&self) -> &'static [&'static str] {
        G::BOARD_FEATURES
    }

    fn status_features(&self) -> Vec<String> {
        G::status_features(self.view.seats())
    }

    fn observe<'py>(&self, py: Python<'py>, seat: PlayerId) -> PyResult<Bound<'py, PyDict>> {
        let view = &self.view;
        let shapes = Shapes::of::<G>(view);
        let shape_with = |last: usize| [G::board_shape(view), vec![last]].concat();
        let observation = PyDict::new(py);

        let mut board = vec![0.0; shapes.board];
        G::write_board(view, seat, &mut board);
        let board = PyArray1::from_vec(py, board).reshape(shape_with(G::BOARD_FEATURES.len()))?;
        observation.set_item("board", board)?;

        if shapes.neighbours > 0 {
            let mut neighbours = vec![0; shapes.neighbours];
            G::write_neighbours(view, &mut neighbours);
            let neighbours = PyArray1::from_vec(py, neighbours);
            observation.set_item("neighbours", neighbours.reshape(shape_with(G::NEIGHBOURS))?)?;
        }

        let mut status = vec![0.0; shapes.status];
        G::write_status(view, seat, &mut status);
        observation.set_item("status", PyArray1::from_vec(py, status))?;
        Ok(observation)
    }
}
