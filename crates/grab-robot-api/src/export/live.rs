//! A robot in a game, which is shown positions as bytes.

use std::cell::RefCell;
use std::io::Write;
use std::rc::Rc;

use grab_core::{Flat, Grab, Move};
use grab_game::{Game, Invalid, View};
use grab_match::Start;

use super::shared_view::SharedView;
use crate::robot::{self, AsRobot, Declared, Robot};

pub(super) struct LiveRobot<G: Game> {
    robot: Box<dyn Robot<G>>,
    shared: Rc<RefCell<SharedView<G>>>,
}

impl<G: Game> LiveRobot<G> {
    pub(super) fn start<'a, R: Declared<Game = G>>(
        start: &Start,
        settings: impl IntoIterator<Item = (&'a str, &'a str)>,
        fixed: &[u8],
        frame: &[u8],
    ) -> Result<Self, Invalid> {
        let shared = SharedView::of(fixed, frame)?;
        let mut robot = Box::new(AsRobot(robot::configured::<R>(settings)?));
        robot.start(start);
        Ok(Self { robot, shared })
    }

    pub(super) fn plan(&mut self, frame: &[u8]) -> Result<G::Move, Invalid> {
        Ok(self.robot.plan_move(self.shared.borrow_mut().show(frame)?))
    }

    pub(super) fn refused(&mut self, reason: &str) {
        self.robot.refused(reason);
    }

    pub(super) fn end(&mut self, frame: &[u8]) -> Result<(), Invalid> {
        let mut shared = self.shared.borrow_mut();
        let view = shared.show(frame)?;
        let outcome = view
            .outcome()
            .ok_or_else(|| Invalid::new("the game is not over"))?;
        self.robot.end(view, outcome);
        Ok(())
    }
}

impl LiveRobot<Grab> {
    /// Grab's quicker way to ask for a move, which decodes nothing.
    #[inline]
    pub(super) fn plan_flat(&mut self, flat: Flat<'_>) -> Result<Move, Invalid> {
        let mut shared = self.shared.borrow_mut();
        let view = shared.edit();
        view.refresh(flat)?;
        Ok(self.robot.plan_move(view))
    }
}

pub(super) fn encode_move(
    chosen: &impl serde::Serialize,
    bytes: impl Write,
) -> Result<(), Invalid> {
    postcard::to_io(chosen, bytes)
        .map_err(|error| Invalid::new(format!("its move cannot be sent: {error}")))?;
    Ok(())
}
