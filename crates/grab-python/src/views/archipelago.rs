//! The Python class `ArchipelagoView`.

use std::sync::Arc;

use archipelago_core::{Action, Archipelago, IllegalAction, Ship, Tile};
use grab_game::Rng;
use numpy::{Element, PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;

use super::read_only::read_only;
use crate::encoding::ACROSS;
use crate::error::{Error, Result};
use crate::json;
use crate::moves::{Move, tile};
use crate::position::{LookAhead, Position};
use crate::view::{View, Viewed};

/// A position of Archipelago, without what the unexplored islands are or what chance will bring.
///
/// Its arrays are read-only, and indexed [row, column]. Its lists of dicts are as the robot protocol has them.
#[pyclass(module = "grab_games", frozen, extends = View)]
pub(crate) struct ArchipelagoView(Arc<Position<Archipelago>>);

impl LookAhead for Archipelago {
    fn after(
        view: &archipelago_core::ArchipelagoView,
        chosen: &Action,
        chance: &mut u64,
    ) -> std::result::Result<archipelago_core::ArchipelagoView, IllegalAction> {
        let mut rng = Rng::new(*chance);
        let mut after = view.clone();
        after.play(chosen, &mut rng)?;
        *chance = rng.bits();
        Ok(after)
    }
}

impl Viewed for Archipelago {
    type Class = ArchipelagoView;
}

impl From<Arc<Position<Archipelago>>> for ArchipelagoView {
    fn from(position: Arc<Position<Archipelago>>) -> Self {
        Self(position)
    }
}

impl ArchipelagoView {
    fn view(&self) -> &archipelago_core::ArchipelagoView {
        &self.0.view
    }

    fn my_ship(&self, name: &str) -> Result<&Ship> {
        let kind = json::from_name("the ship", name)?;
        let ship = self.view().ship(self.view().me(), kind);
        ship.ok_or_else(|| Error::illegal(IllegalAction::NoSuchShip(kind)))
    }
}

fn array<T: Element>(
    py: Python<'_>,
    value: impl Fn(Tile) -> T,
) -> PyResult<Bound<'_, PyArray2<T>>> {
    read_only(PyArray1::from_iter(py, Tile::all().map(value))).reshape([ACROSS, ACROSS])
}

#[pymethods]
impl ArchipelagoView {
    /// The name of the team on turn, such as "north".
    #[getter]
    fn team(&self) -> String {
        json::name_of(&self.view().me())
    }

    /// Where the wind blows to in this turn, such as "NE".
    #[getter]
    fn wind(&self) -> String {
        json::name_of(&self.view().wind())
    }

    /// Whether ships sail on each tile.
    #[getter]
    fn sea<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<bool>>> {
        array(py, |tile| self.view().chart().sea().contains(tile))
    }

    /// The (row, column) of each island that nobody has discovered.
    #[getter]
    fn unexplored(&self) -> Vec<(u8, u8)> {
        let tiles = self.view().unexplored().iter();
        tiles.map(|&tile| tile.into()).collect()
    }

    /// Every team's ships.
    #[getter]
    fn ships<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        json::to_python(py, &self.view().ships())
    }

    /// The resources discovered so far.
    #[getter]
    fn resources<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        json::to_python(py, &self.view().resources())
    }

    /// The open, active and completed contracts.
    #[getter]
    fn contracts<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        json::to_python(py, &self.view().contracts())
    }

    /// The chance that a ship left on each tile is within a pirate's reach.
    fn danger<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let danger = self.view().danger();
        array(py, |tile| danger.chance(tile))
    }

    /// What it costs a ship of the team on turn to sail to each tile in this wind. It is infinite where there is no way.
    fn costs<'py>(&self, py: Python<'py>, ship: &str) -> Result<Bound<'py, PyArray2<f64>>> {
        let paths = self.view().paths(self.my_ship(ship)?);
        Ok(array(py, |tile| {
            paths.cost(tile).map_or(f64::INFINITY, f64::from)
        })?)
    }

    /// The move that takes a ship of the team on turn as far as it gets towards a sea tile, or None if it cannot move.
    fn head_for(&self, ship: &str, to: [i64; 2]) -> Result<Option<Move>> {
        let ship = self.my_ship(ship)?;
        let goal = tile(to)?;
        let Some(to) = self.view().paths_to(ship, [goal]).head_for(goal) else {
            return Ok(None);
        };
        let ship = ship.kind;
        let action = Action::Move { ship, to };
        Ok(self.view().check(&action).ok().map(|()| Move::of(action)))
    }
}
