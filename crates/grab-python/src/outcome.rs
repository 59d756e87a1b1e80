//! How a game ended, and what that is worth to a learner.

use std::cmp::Reverse;

use grab_game::{PlayerId, View};
use grab_play::GameDetails;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::error::Result;
use crate::json;

/// The result of a finished game.
#[pyclass(module = "grab_games", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Outcome(pub(crate) grab_game::Outcome);

#[pymethods]
impl Outcome {
    #[new]
    fn new(ending: &str, ranks: Vec<u8>) -> Result<Self> {
        let merit = Vec::from_iter(ranks.into_iter().take(grab_game::MAX_PLAYERS).map(Reverse));
        let ending = json::from_name("the ending", ending)?;
        Ok(Self(grab_game::Outcome::ranked(ending, &merit)))
    }

    /// Each seat's rank, from 1. Seats that tie share one.
    #[getter]
    fn ranks<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.ranks())
    }

    /// The seat that ranks first alone, or None for a draw.
    #[getter]
    fn winner(&self) -> Option<usize> {
        self.0.winner().map(PlayerId::index)
    }

    /// Why the game ended: "played", "adjudicated", "resignation", "humans_out" or "declared".
    #[getter]
    fn ending(&self) -> String {
        json::name_of(&self.0.ending())
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<(String, Bound<'py, PyTuple>)> {
        Ok((self.ending(), self.ranks(py)?))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let ranks = self.ranks(py)?;
        Ok(format!(
            "Outcome(ending='{}', ranks={ranks})",
            self.ending()
        ))
    }
}

/// The share of its rivals that a seat has beaten, less the share that have beaten it. It is `None` while the seat plays
/// on. For a seat that goes out before the end, it holds until the next one does.
pub(crate) fn reward<G: GameDetails>(view: &G::View, seat: PlayerId) -> Option<f64> {
    let rivals = PlayerId::all(view.seats()).filter(|&other| other != seat);
    let balance: i32 = match view.outcome() {
        Some(outcome) => {
            let rank = |seat: PlayerId| outcome.ranks()[seat.index()];
            rivals
                .map(|rival| rank(rival).cmp(&rank(seat)) as i32)
                .sum()
        }
        None if G::is_playing(view, seat) => return None,
        None => rivals
            .map(|rival| if G::is_playing(view, rival) { -1 } else { 1 })
            .sum(),
    };
    Some(f64::from(balance) / (view.seats() - 1) as f64)
}
