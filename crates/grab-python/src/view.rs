//! The Python class `View`, with all that the views of every game can do.

use std::any::Any;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use grab_game::{PlayerId, Spot};
use grab_match::{Colour, Thoughts};
use numpy::PyArray1;
use pyo3::PyClass;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::error::{Error, Result, index_of};
use crate::json;
use crate::moves::Move;
use crate::outcome::Outcome;
use crate::position::{AnyPosition, LookAhead, Position};

/// A game whose views are a subclass of [`View`].
pub(crate) trait Viewed: LookAhead {
    type Class: PyClass<BaseType = View> + From<Arc<Position<Self>>>;
}

/// The notes and marks of one turn, while somebody looks. The positions that are tried from a view share them.
pub(crate) type Notebook = Option<Arc<Mutex<Thoughts>>>;

/// A position that can become a Python object of its game's class.
trait Shown: AnyPosition {
    fn show<'py>(self: Arc<Self>, py: Python<'py>, notebook: Notebook) -> Result<Bound<'py, View>>;

    fn show_after<'py>(
        &self,
        chosen: &Bound<'py, PyAny>,
        seed: Option<u64>,
        notebook: Notebook,
    ) -> Result<Bound<'py, View>>;
}

impl<G: Viewed> Shown for Position<G> {
    fn show<'py>(self: Arc<Self>, py: Python<'py>, notebook: Notebook) -> Result<Bound<'py, View>> {
        let base = View {
            position: self.clone(),
            notebook,
        };
        let object = PyClassInitializer::from(base).add_subclass(G::Class::from(self));
        let object = Bound::new(py, object)?.into_any();
        Ok(object.cast_into().map_err(PyErr::from)?)
    }

    fn show_after<'py>(
        &self,
        chosen: &Bound<'py, PyAny>,
        seed: Option<u64>,
        notebook: Notebook,
    ) -> Result<Bound<'py, View>> {
        Arc::new(self.after(chosen, seed)?).show(chosen.py(), notebook)
    }
}

#[derive(FromPyObject)]
enum Place {
    #[pyo3(annotation = "a country")]
    Country(u16),
    #[pyo3(annotation = "a pair of whole numbers")]
    Pair([u16; 2]),
}

/// A mark as Python gets it: its place, its colour and its text.
type MarkParts = ((u16, u16), (u8, u8, u8), String);

/// All that is public in a position. It never changes.
#[pyclass(module = "grab_games", frozen, subclass)]
pub(crate) struct View {
    position: Arc<dyn Shown>,
    notebook: Notebook,
}

impl View {
    pub(crate) fn of<G: Viewed>(
        py: Python<'_>,
        position: Position<G>,
        notebook: Notebook,
    ) -> Result<Bound<'_, Self>> {
        Arc::new(position).show(py, notebook)
    }

    pub(crate) fn position(&self) -> &dyn AnyPosition {
        &*self.position
    }

    /// The rules' own view, if this is one of that game.
    pub(crate) fn of_game<G: Viewed>(&self) -> Result<&G::View> {
        let any: &dyn Any = &*self.position;
        match any.downcast_ref::<Position<G>>() {
            Some(position) => Ok(&position.view),
            None => Err(Error::OtherGame {
                what: "view",
                found: self.position.game(),
                wanted: G::KIND,
            }),
        }
    }

    pub(crate) fn thoughts(&self) -> Option<MutexGuard<'_, Thoughts>> {
        let notebook = self.notebook.as_ref()?;
        Some(notebook.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn seat(&self, seat: i64) -> Result<PlayerId> {
        seat_of(seat, self.position.seats())
    }
}

pub(crate) fn seat_of(seat: i64, seats: usize) -> Result<PlayerId> {
    Ok(PlayerId(index_of("seat", seat, seats)? as u8))
}

#[pymethods]
impl View {
    /// The name of its game.
    #[getter]
    fn game(&self) -> &'static str {
        self.position.game().name()
    }

    /// The number of seats, those that are out included.
    #[getter]
    fn seats(&self) -> usize {
        self.position.seats()
    }

    /// The seat that moves next, or None once the game is over.
    #[getter]
    fn turn(&self) -> Option<usize> {
        self.position.turn().map(PlayerId::index)
    }

    /// The seat that moves next, which in `plan_move` is the robot's own. Raises RuntimeError once the game is over.
    #[getter]
    fn me(&self) -> Result<usize> {
        self.turn().ok_or(Error::NobodyOnTurn)
    }

    /// The round, from 1.
    #[getter]
    fn round(&self) -> u32 {
        self.position.round()
    }

    /// The result, or None while the game runs.
    #[getter]
    fn outcome(&self) -> Option<Outcome> {
        self.position.outcome().cloned().map(Outcome)
    }

    /// All that never changes, as the robot protocol has it.
    #[getter]
    fn fixed<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        json::load(py, &self.position.fixed_json())
    }

    /// The rest of the position, as the robot protocol has it.
    #[getter]
    fn frame<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        json::load(py, &self.position.frame_json())
    }

    /// How well a seat stands, in the game's own measure: per cent of the land, captures or area, or points.
    fn score(&self, seat: i64) -> Result<f64> {
        Ok(self.position.score(self.seat(seat)?))
    }

    /// Whether a seat has been eliminated or has resigned, in a game that can go on without it.
    fn is_out(&self, seat: i64) -> Result<bool> {
        Ok(self.position.is_out(self.seat(seat)?))
    }

    /// The legal moves. In Grab these are the pass and the clicks; fewer sources or another order are legal too.
    fn legal_moves(&self) -> Vec<Move> {
        self.position.legal_moves()
    }

    /// The position after a move, by the real rules. Raises IllegalMove if they refuse it.
    ///
    /// In Archipelago that is one possible future, never the real game's. Each `seed` draws another.
    #[pyo3(signature = (r#move, seed = None))]
    fn try_move<'py>(
        &self,
        r#move: &Bound<'py, PyAny>,
        seed: Option<u64>,
    ) -> Result<Bound<'py, Self>> {
        self.position
            .show_after(r#move, seed, self.notebook.clone())
    }

    /// Whether anybody sees notes and marks. Use it to skip work that serves only them, never to choose a move.
    #[getter]
    fn watched(&self) -> bool {
        self.notebook.is_some()
    }

    /// The same position as if somebody were looking, so that a test can read a robot's `notes` and `marks`.
    fn watch<'py>(&self, py: Python<'py>) -> Result<Bound<'py, Self>> {
        Arc::clone(&self.position).show(py, Some(Arc::default()))
    }

    /// Writes a line in the client's "see it think" panel.
    fn note(&self, text: &Bound<'_, PyAny>) -> PyResult<()> {
        if !self.watched() {
            return Ok(());
        }
        let text = text.str()?;
        if let Some(mut thoughts) = self.thoughts() {
            thoughts.note(&text.to_string_lossy());
        }
        Ok(())
    }

    /// Marks a country, a point (x, y) or a tile (row, column) with a colour (red, green, blue) and a few characters.
    #[pyo3(signature = (at, colour, text = ""))]
    fn mark(&self, at: Place, colour: [u8; 3], text: &str) {
        let spot = match at {
            Place::Country(id) => Spot(id, 0),
            Place::Pair([first, second]) => Spot(first, second),
        };
        let [red, green, blue] = colour;
        if let Some(mut thoughts) = self.thoughts() {
            thoughts.mark(spot, Colour(red, green, blue), text);
        }
    }

    /// The notes taken while watched.
    #[getter]
    fn notes(&self) -> Vec<String> {
        let thoughts = self.thoughts();
        thoughts.map_or_else(Vec::new, |thoughts| thoughts.notes.clone())
    }

    /// The marks made while watched, each as its place, colour and text. A country's place is (id, 0).
    #[getter]
    fn marks(&self) -> Vec<MarkParts> {
        let Some(thoughts) = self.thoughts() else {
            return Vec::new();
        };
        let parts = |mark: &grab_match::Mark| {
            let Spot(first, second) = mark.at;
            let Colour(red, green, blue) = mark.colour;
            ((first, second), (red, green, blue), mark.text.clone())
        };
        thoughts.marks.iter().map(parts).collect()
    }

    /// The position as the environments show it to a seat, by default the one on turn.
    #[pyo3(signature = (seat = None))]
    fn observe<'py>(&self, py: Python<'py>, seat: Option<i64>) -> Result<Bound<'py, PyDict>> {
        let seat = match seat {
            Some(seat) => self.seat(seat)?,
            None => self.position.turn().ok_or(Error::GameOver)?,
        };
        Ok(self.position.observe(py, seat)?)
    }

    /// The names of the numbers along the last axis of an observation's "board".
    #[getter]
    fn board_features(&self) -> Vec<&'static str> {
        self.position.board_features().to_vec()
    }

    /// The names of the numbers in an observation's "status".
    #[getter]
    fn status_features(&self) -> Vec<String> {
        self.position.status_features()
    }

    /// How many numbered actions there are, legal or not.
    #[getter]
    fn action_count(&self) -> usize {
        self.position.action_count()
    }

    /// 1 for each action that is legal, and 0 for the others.
    fn action_mask<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i8>> {
        PyArray1::from_vec(py, self.position.action_mask())
    }

    /// The move that an action stands for. Raises IllegalMove if it is not legal.
    fn move_of(&self, action: i64) -> Result<Move> {
        self.position.move_of(action)
    }

    /// The action that stands for a move. Raises ValueError if there is none, as for a move of Grab that is no click.
    fn action_of(&self, r#move: &Bound<'_, PyAny>) -> Result<usize> {
        self.position.action_of(r#move)
    }

    /// The move of a seat that has no choice and is not asked.
    fn _forced_move(&self) -> Option<Move> {
        self.position.forced_move()
    }

    /// What a seat's result is worth, if the game or its part in it has just ended.
    fn _reward(&self, seat: i64) -> Result<Option<f64>> {
        Ok(self.position.reward(self.seat(seat)?))
    }

    fn __copy__(this: Bound<'_, Self>) -> Bound<'_, Self> {
        this
    }

    fn __deepcopy__<'py>(this: Bound<'py, Self>, _memo: &Bound<'py, PyAny>) -> Bound<'py, Self> {
        this
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyAny>)> {
        let position = &self.position;
        let assemble = py.import("grab_games._native")?.getattr("assemble")?;
        let arguments = (
            self.game(),
            position.fixed_json(),
            position.frame_json(),
            position.chance(),
        );
        Ok((assemble, arguments.into_pyobject(py)?.into_any()))
    }

    fn __repr__(&self) -> String {
        let title = self.position.game().title();
        let round = self.round();
        match self.turn() {
            Some(seat) => format!("<{title}View: round {round}, seat {seat} to move>"),
            None => format!("<{title}View: over in round {round}>"),
        }
    }
}
