//! The Python class `GrabView`.

use std::sync::Arc;

use grab_core::{CountryId, GameView, Grab, IllegalMove};
use grab_game::View as _;
use numpy::{Element, PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;

use super::read_only::read_only;
use crate::encoding::Encoded;
use crate::error::{Error, Result, index_of};
use crate::json;
use crate::moves::Move;
use crate::position::{LookAhead, Position};
use crate::view::{View, Viewed, seat_of};

/// A position of Grab. Its arrays are read-only, with an entry for each country.
#[pyclass(module = "grab_games", frozen, extends = View)]
pub(crate) struct GrabView(Arc<Position<Grab>>);

impl LookAhead for Grab {
    fn after(
        view: &GameView,
        chosen: &grab_core::Move,
        _chance: &mut u64,
    ) -> std::result::Result<GameView, IllegalMove> {
        view.try_move(chosen)
    }
}

impl Viewed for Grab {
    type Class = GrabView;
}

impl From<Arc<Position<Grab>>> for GrabView {
    fn from(position: Arc<Position<Grab>>) -> Self {
        Self(position)
    }
}

impl GrabView {
    fn view(&self) -> &GameView {
        &self.0.view
    }

    fn country(&self, id: i64) -> Result<CountryId> {
        let index = index_of("country", id, self.view().map().country_count())?;
        Ok(CountryId(index as u16))
    }

    fn array<'py, T: Element>(
        &self,
        py: Python<'py>,
        value: impl Fn(&GameView, CountryId) -> T,
    ) -> Bound<'py, PyArray1<T>> {
        let countries = self.view().map().countries();
        let values = countries.map(|country| value(self.view(), country));
        read_only(PyArray1::from_iter(py, values))
    }
}

fn ids(countries: impl Iterator<Item = CountryId>) -> Vec<u16> {
    countries.map(|country| country.0).collect()
}

#[pymethods]
impl GrabView {
    /// The numbers that govern play: "attack", "growth", "protection" and the others.
    #[getter]
    fn rules<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        json::to_python(py, self.view().rules())
    }

    /// Each country's seat, or -1 for a mountain.
    #[getter]
    fn owners<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i8>> {
        self.array(py, |view, country| {
            view.owner(country).map_or(-1, |seat| seat.0.cast_signed())
        })
    }

    /// Each country's armies.
    #[getter]
    fn armies<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f64>> {
        self.array(py, GameView::armies)
    }

    /// The armies up to which each country grows.
    #[getter]
    fn capacities<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f64>> {
        self.array(py, GameView::capacity)
    }

    /// Each country's area.
    #[getter]
    fn sizes<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        self.array(py, |view, country| view.size(country).into())
    }

    /// The most armies that any one rival has next to each country.
    #[getter]
    fn threats<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f64>> {
        self.array(py, GameView::threat)
    }

    /// The armies that each country would give to a gather.
    #[getter]
    fn spares<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f64>> {
        self.array(py, GameView::spare)
    }

    /// A row of 15 for each country: its neighbours, and then -1.
    #[getter]
    fn neighbours<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i16>>> {
        let countries = self.view().map().country_count();
        let mut neighbours = vec![0; countries * Grab::NEIGHBOURS];
        Grab::write_neighbours(self.view(), &mut neighbours);
        read_only(PyArray1::from_vec(py, neighbours)).reshape([countries, Grab::NEIGHBOURS])
    }

    /// The countries of the seat on turn.
    fn my_countries(&self) -> Vec<u16> {
        ids(self.view().my_countries())
    }

    /// The countries that the seat on turn can attack.
    fn my_targets(&self) -> Vec<u16> {
        ids(self.view().my_targets())
    }

    /// The countries of the seat on turn next to a country: the sources that a move on it can have.
    fn my_neighbours(&self, country: i64) -> Result<Vec<u16>> {
        Ok(ids(self.view().my_neighbours(self.country(country)?)))
    }

    /// A country's neighbours that have another owner.
    fn enemies(&self, country: i64) -> Result<Vec<u16>> {
        Ok(ids(self.view().enemies(self.country(country)?)))
    }

    /// The move that a person makes by clicking on a country: an attack or a gather from all its neighbours.
    fn click(&self, country: i64) -> Result<Move> {
        let chosen = self.view().click(self.country(country)?);
        chosen.map(Move::of).map_err(Error::illegal)
    }

    /// Whether a move is a legal attack that takes its target.
    fn wins(&self, r#move: &Bound<'_, PyAny>) -> Result<bool> {
        Ok(self.view().wins(&Move::read::<Grab>(r#move)?))
    }

    /// How good the position is for a seat, in armies: what it holds, less half of what its best rival does.
    fn advantage(&self, seat: i64) -> Result<f64> {
        Ok(self.view().advantage(seat_of(seat, self.view().seats())?))
    }
}
