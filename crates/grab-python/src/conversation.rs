//! The parts of the robot protocol that come with every move, and so must be quick.

use std::sync::Arc;

use grab_game::View as _;
use grab_match::Mark;
use grab_play::with_game;
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::json;
use crate::moves::AnyMove;
use crate::position::Position;
use crate::view::{View, Viewed};

/// A message's type, and the view or the reason that it brings.
type Received<'py> = (String, Option<Bound<'py, View>>, Option<String>);

#[derive(Deserialize)]
struct Message<F> {
    r#type: String,
    #[serde(default)]
    watched: bool,
    frame: Option<F>,
    reason: Option<String>,
}

#[derive(Serialize)]
struct Answer<'a> {
    r#type: &'static str,
    r#move: AnyMove,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    notes: &'a [String],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    marks: &'a [Mark],
}

trait Reader: Send + Sync {
    fn read<'py>(&self, py: Python<'py>, line: &[u8]) -> Result<Received<'py>>;
}

struct GameReader<G: Viewed> {
    fixed: <G::View as grab_game::View>::Fixed,
}

impl<G: Viewed> Reader for GameReader<G> {
    fn read<'py>(&self, py: Python<'py>, line: &[u8]) -> Result<Received<'py>> {
        let message: Message<_> = json::parse("the host's message", line)?;
        let mut view = None;
        if let Some(frame) = message.frame {
            let position = Position::<G>::new(G::View::assemble(&self.fixed, frame)?);
            view = Some(View::of(py, position, message.watched.then(Arc::default))?);
        }
        Ok((message.r#type, view, message.reason))
    }
}

/// Reads the host's messages in one game.
#[pyclass(module = "grab_games._native", frozen)]
pub(crate) struct Conversation(Box<dyn Reader>);

#[pymethods]
impl Conversation {
    #[new]
    fn new(game: &str, fixed: &str) -> Result<Self> {
        with_game!(game.parse()?, G => {
            let fixed = json::parse("the host's message", fixed.as_bytes())?;
            Ok(Self(Box::new(GameReader::<G> { fixed })))
        })
    }

    /// A message's type, its view and its reason.
    fn read<'py>(&self, py: Python<'py>, line: &[u8]) -> Result<Received<'py>> {
        self.0.read(py, line)
    }
}

/// The line that answers a turn with a move, and with the view's notes and marks.
#[pyfunction]
pub(crate) fn answer(view: &View, r#move: &Bound<'_, PyAny>) -> Result<Vec<u8>> {
    let chosen = view.position().read_move(r#move)?;
    let thoughts = view.thoughts();
    let answer = Answer {
        r#type: "move",
        r#move: chosen.0,
        notes: thoughts.as_ref().map_or(&[], |thoughts| &thoughts.notes),
        marks: thoughts.as_ref().map_or(&[], |thoughts| &thoughts.marks),
    };
    Ok((json::text(&answer) + "\n").into_bytes())
}

/// A view from its two parts as JSON, which is how it is pickled.
#[pyfunction]
pub(crate) fn assemble<'py>(
    py: Python<'py>,
    game: &str,
    fixed: &str,
    frame: &str,
    chance: u64,
) -> Result<Bound<'py, View>> {
    with_game!(game.parse()?, G => {
        let fixed = json::parse("the view", fixed.as_bytes())?;
        let view = grab_game::View::assemble(&fixed, json::parse("the view", frame.as_bytes())?)?;
        View::of(py, Position::<G> { view, chance }, None)
    })
}
