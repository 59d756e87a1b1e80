//! Talks to a robot that was packed with the SDK. Nothing in its answers is trusted.

use std::collections::BTreeMap;

use grab_core::{GameView, Move};
use grab_game::Spot;
use grab_match::{Colour, Fault, FaultKind, Start, Thoughts};
use grab_robot_api::__private::{Answer, Request, StartRequest, Status, write_flat};
use grab_sandbox::Sandbox;

use super::faults::{stopped, with_denial};
use super::instance::PackedInstance;
use crate::description::Description;
use crate::encoding::decode_move;
use crate::error::ProtocolError;

pub(super) struct SdkRobot {
    sandbox: Sandbox,
    thoughts: Thoughts,
}

impl SdkRobot {
    pub(super) fn start(
        sandbox: Sandbox,
        robot: &Description,
        start: &Start,
        parameters: &BTreeMap<String, String>,
        fixed: &[u8],
        frame: &[u8],
    ) -> Result<Self, Fault> {
        let settings = parameters
            .iter()
            .map(|(name, value)| (name.as_str(), value.as_str()));
        let request = Request::Start(StartRequest {
            game: robot.game.name(),
            robot: &robot.name,
            seat: start.seat.0,
            seed: start.seed.to_bytes(),
            move_time: start.move_time,
            settings: settings.collect(),
            fixed_length: fixed.len() as u32,
        });
        let mut started = Self {
            sandbox,
            thoughts: Thoughts::default(),
        };
        started.ask(&request, |body| {
            body.extend_from_slice(fixed);
            body.extend_from_slice(frame);
        })?;
        Ok(started)
    }

    /// Sends a request, and returns the body of the answer.
    #[inline]
    fn ask(
        &mut self,
        request: &Request<'_>,
        write_body: impl FnOnce(&mut Vec<u8>),
    ) -> Result<&[u8], Fault> {
        let message = self.sandbox.message();
        postcard::to_io(request, &mut *message).expect("plain data can be written as postcard");
        write_body(message);
        let called = self.sandbox.call();
        let answer = match self.sandbox.answer() {
            Some(bytes) => read_answer(bytes, &mut self.thoughts),
            None => Err(ProtocolError::NoAnswer.into()),
        };
        match (answer, called) {
            // A panic is first answered, and then ends the module.
            (Err(fault), _) if fault.kind() == FaultKind::Panic => {
                Err(with_denial(fault, &self.sandbox))
            }
            (_, Err(failure)) => Err(stopped(&failure, &self.sandbox)),
            (answer, Ok(())) => answer,
        }
    }
}

/// Takes an answer's notes and marks, and returns its body.
#[inline]
pub fn read_answer<'a>(bytes: &'a [u8], thoughts: &mut Thoughts) -> Result<&'a [u8], Fault> {
    let (answer, body) =
        postcard::take_from_bytes::<Answer>(bytes).map_err(|_| ProtocolError::Garbled)?;
    for note in &answer.notes {
        thoughts.note(note);
    }
    for mark in &answer.marks {
        let [x, y] = mark.at;
        let [red, green, blue] = mark.colour;
        thoughts.mark(Spot(x, y), Colour(red, green, blue), &mark.text);
    }
    match answer.status {
        Status::Done => Ok(body),
        Status::Panicked(cause) => Err(Fault::new(FaultKind::Panic, cause)),
        Status::Rejected(cause) => Err(ProtocolError::Rejected { cause }.into()),
    }
}

impl PackedInstance for SdkRobot {
    fn plan(&mut self, frame: &[u8], watched: bool) -> Result<&[u8], Fault> {
        let request = Request::Plan { watched };
        self.ask(&request, |body| body.extend_from_slice(frame))
    }

    fn plan_flat(&mut self, view: &GameView) -> Result<Move, Fault> {
        decode_move(self.ask(&Request::PlanFlat, |body| write_flat(&view.flat(), body))?)
    }

    fn take_thoughts(&mut self) -> Thoughts {
        std::mem::take(&mut self.thoughts)
    }

    fn refused(&mut self, reason: &str) -> Result<(), Fault> {
        self.ask(&Request::Refused { reason }, |_| {})?;
        Ok(())
    }

    fn end(&mut self, frame: &[u8]) -> Result<(), Fault> {
        self.ask(&Request::End, |body| body.extend_from_slice(frame))?;
        Ok(())
    }
}
