//! The Python class `DotsView`.

use std::sync::Arc;

use dots_core::{Board, Dots, IllegalMove, Move, Point, Side};
use numpy::{Element, PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;

use super::read_only::read_only;
use crate::error::{Result, index_of};
use crate::position::{LookAhead, Position};
use crate::view::{View, Viewed};

/// A position of Dots. Its arrays are read-only, and indexed [y, x]. `str` draws it in text.
#[pyclass(module = "grab_games", frozen, extends = View)]
pub(crate) struct DotsView(Arc<Position<Dots>>);

impl LookAhead for Dots {
    fn after(
        view: &dots_core::DotsView,
        chosen: &Move,
        _chance: &mut u64,
    ) -> std::result::Result<dots_core::DotsView, IllegalMove> {
        view.after(*chosen)
    }
}

impl Viewed for Dots {
    type Class = DotsView;
}

impl From<Arc<Position<Dots>>> for DotsView {
    fn from(position: Arc<Position<Dots>>) -> Self {
        Self(position)
    }
}

impl DotsView {
    fn board(&self) -> &Board {
        self.0.view.board()
    }

    fn array<'py, T: Element>(
        &self,
        py: Python<'py>,
        value: impl Fn(&Board, Point) -> T,
    ) -> PyResult<Bound<'py, PyArray2<T>>> {
        let values = self.board().points().map(|at| value(self.board(), at));
        read_only(PyArray1::from_iter(py, values)).reshape([self.height(), self.width()])
    }
}

fn seat_or_minus_one(side: Option<Side>) -> i8 {
    side.map_or(-1, |side| side.index() as i8)
}

#[pymethods]
impl DotsView {
    /// The number of points across.
    #[getter]
    fn width(&self) -> usize {
        self.board().width().into()
    }

    /// The number of points down.
    #[getter]
    fn height(&self) -> usize {
        self.board().height().into()
    }

    /// The seat whose dot is on each point, live or dead, or -1.
    #[getter]
    fn dots<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i8>>> {
        self.array(py, |board, point| seat_or_minus_one(board.dot(point)))
    }

    /// The seat in whose base each point lies, or -1.
    #[getter]
    fn bases<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i8>>> {
        self.array(py, |board, point| {
            seat_or_minus_one(board.base_owner(point))
        })
    }

    /// Whether a dot may go on each point.
    #[getter]
    fn free<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<bool>>> {
        self.array(py, Board::is_free)
    }

    /// The (x, y) of the latest dot, or None before the first.
    #[getter]
    fn last_dot(&self) -> Option<(u8, u8)> {
        self.0.view.last_dot().map(Into::into)
    }

    /// Each (x, y) where a seat's dot would capture, with what that would add to its lead.
    fn threats(&self, seat: i64) -> Result<Vec<((u8, u8), u32)>> {
        let side = Side::BOTH[index_of("seat", seat, Side::BOTH.len())?];
        let threats = self.board().threats(side);
        Ok(threats.map(|(point, gain)| (point.into(), gain)).collect())
    }

    /// Whether the seat on turn may ground, and would win by it.
    fn grounding_wins(&self) -> bool {
        self.0.view.grounding_wins()
    }

    fn __str__(&self) -> String {
        self.board().to_string()
    }
}
