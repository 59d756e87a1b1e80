//! A robot in this process, in either of its two forms.

use std::any::Any;
use std::collections::BTreeMap;

use grab_core::GameView;
use grab_game::Game;
use grab_match::{Fault, Start, Thoughts};
use grab_protocol::encoding::{decode_move, encode_frame};
use grab_protocol::packed::{PackedFactory, PackedInstance};

use super::native::{NativeFactory, NativeInstance};

/// What it takes to make one robot for a seat.
#[derive(Clone)]
pub(crate) enum RobotFactory {
    Native(NativeFactory),
    Packed(PackedFactory),
}

impl RobotFactory {
    pub(crate) fn create(
        &self,
        start: &Start,
        parameters: &BTreeMap<String, String>,
        fixed: &[u8],
        frame: &[u8],
    ) -> Result<Instance, Fault> {
        Ok(match self {
            Self::Native(it) => Instance::Native(it.create(start, parameters, fixed, frame)?),
            Self::Packed(it) => Instance::Packed(it.create(start, parameters, fixed, frame)?),
        })
    }
}

/// A robot that has been started.
pub(crate) enum Instance {
    Native(NativeInstance),
    Packed(Box<dyn PackedInstance>),
}

impl Instance {
    /// The encoded move for an encoded frame.
    pub(crate) fn plan(&mut self, frame: &[u8], watched: bool) -> Result<&[u8], Fault> {
        match self {
            Self::Native(robot) => robot.plan(frame, watched),
            Self::Packed(robot) => robot.plan(frame, watched),
        }
    }

    /// Asks for a move, by the quickest path that the game has. The downcasts are resolved at compile time.
    #[inline]
    pub(crate) fn choose<G: Game>(&mut self, view: &G::View) -> Result<G::Move, Fault> {
        let Some(grab) = (view as &dyn Any).downcast_ref::<GameView>() else {
            return decode_move(self.plan(&encode_frame(view), false)?);
        };
        let chosen = match self {
            Self::Native(robot) => robot.plan_flat(grab)?,
            Self::Packed(robot) => robot.plan_flat(grab)?,
        };
        let chosen = (&chosen as &dyn Any).downcast_ref::<G::Move>();
        Ok(chosen.expect("only Grab has this view").clone())
    }

    pub(crate) fn take_thoughts(&mut self) -> Thoughts {
        match self {
            Self::Native(robot) => robot.take_thoughts(),
            Self::Packed(robot) => robot.take_thoughts(),
        }
    }

    pub(crate) fn refused(&mut self, reason: &str) -> Result<(), Fault> {
        match self {
            Self::Native(robot) => robot.refused(reason),
            Self::Packed(robot) => robot.refused(reason),
        }
    }

    pub(crate) fn end(self, frame: &[u8]) -> Result<(), Fault> {
        match self {
            Self::Native(robot) => robot.end(frame),
            Self::Packed(mut robot) => robot.end(frame),
        }
    }
}
