//! Talks to a packed robot in another language, with the messages of the robot protocol.

use std::collections::BTreeMap;

use grab_game::{Game, Outcome, View};
use grab_match::{Fault, Start, Thoughts};
use grab_sandbox::Sandbox;

use super::faults::stopped;
use super::instance::PackedInstance;
use crate::description::Description;
use crate::encoding::{decode, encode};
use crate::error::ProtocolError;
use crate::json::{self, AnswerKind, Request};

pub(super) struct JsonRobot<G: Game> {
    sandbox: Sandbox,
    fixed: <G::View as View>::Fixed,
    thoughts: Thoughts,
    /// The last move, encoded.
    chosen: Vec<u8>,
}

impl<G: Game> JsonRobot<G> {
    pub(super) fn start(
        sandbox: Sandbox,
        robot: &Description,
        start: &Start,
        parameters: &BTreeMap<String, String>,
        fixed: &[u8],
        frame: &[u8],
    ) -> Result<Self, Fault> {
        let mut started = Self {
            sandbox,
            fixed: decode(fixed),
            thoughts: Thoughts::default(),
            chosen: Vec::new(),
        };
        let view = started.view(frame);
        started.tell(&Request::start::<G>(
            start,
            &robot.parameters,
            parameters,
            &view,
        ))?;
        json::expect(answer_of(&started.sandbox)?, AnswerKind::Ready)?;
        Ok(started)
    }

    fn view(&self, frame: &[u8]) -> G::View {
        View::assemble(&self.fixed, decode(frame)).expect("this program encoded a real position")
    }

    fn tell(&mut self, request: &Request<'_, G::View>) -> Result<(), Fault> {
        *self.sandbox.message() = request.line();
        self.sandbox
            .call()
            .map_err(|failure| stopped(&failure, &self.sandbox))
    }
}

fn answer_of(sandbox: &Sandbox) -> Result<&[u8], ProtocolError> {
    sandbox.answer().ok_or(ProtocolError::NoAnswer)
}

impl<G: Game> PackedInstance for JsonRobot<G> {
    fn plan(&mut self, frame: &[u8], watched: bool) -> Result<&[u8], Fault> {
        let frame = decode(frame);
        self.tell(&Request::Turn { watched, frame })?;
        let chosen: G::Move = json::read_move(answer_of(&self.sandbox)?, &mut self.thoughts)?;
        self.chosen = encode(&chosen);
        Ok(&self.chosen)
    }

    fn take_thoughts(&mut self) -> Thoughts {
        std::mem::take(&mut self.thoughts)
    }

    fn refused(&mut self, reason: &str) -> Result<(), Fault> {
        self.tell(&Request::Refused { reason })
    }

    fn end(&mut self, frame: &[u8]) -> Result<(), Fault> {
        let view = self.view(frame);
        self.tell(&Request::End {
            ranks: view.outcome().map_or(&[], Outcome::ranks),
            frame: view.frame(),
        })?;
        json::expect(answer_of(&self.sandbox)?, AnswerKind::Done)
    }
}
