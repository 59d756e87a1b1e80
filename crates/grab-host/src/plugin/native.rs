//! Safe calls to one robot in a loaded library.

use std::collections::BTreeMap;

use grab_core::{GameView, Move};
use grab_game::Spot;
use grab_match::{Colour, Fault, FaultKind, Start, Thoughts};
use grab_protocol::ProtocolError;
use grab_robot_abi::{self as abi, Status};

use super::error::PluginError;

/// What it takes to make one of a library's robots and to call it.
#[derive(Clone, Copy)]
pub(crate) struct NativeFactory {
    /// The library's functions for the robot's game.
    pub(super) functions: &'static abi::Table,
    /// Grab's quicker way to ask for a move, which encodes nothing.
    pub(super) plan_flat: Option<abi::GrabPlan>,
    pub(super) entry: &'static abi::RobotEntry,
}

impl NativeFactory {
    pub(crate) fn create(
        self,
        start: &Start,
        parameters: &BTreeMap<String, String>,
        fixed: &[u8],
        frame: &[u8],
    ) -> Result<NativeInstance, Fault> {
        let settings: Vec<_> = parameters
            .iter()
            .map(|(name, value)| abi::Setting {
                name: name.as_str().into(),
                value: value.as_str().into(),
            })
            .collect();
        let start = abi::Start {
            seat: start.seat.0,
            seed: start.seed.to_bytes(),
            move_time_ms: start.move_time.map_or(0, |limit| limit.as_millis() as u64),
            settings: settings.as_slice().into(),
            fixed: fixed.into(),
            frame: frame.into(),
        };
        let mut raw = abi::Instance(std::ptr::null_mut());
        let mut reply = abi::Reply::default();
        let status = (self.entry.create)(&start, &mut raw, &mut reply);
        check_status(status, &mut reply)?;
        Ok(NativeInstance {
            factory: self,
            raw,
            reply,
        })
    }
}

/// A live robot. It upholds what the library's functions require: `raw` was made by `factory`, is released once,
/// and is used on one thread only, since a raw pointer is not `Send`.
pub(crate) struct NativeInstance {
    factory: NativeFactory,
    /// Null once released.
    raw: abi::Instance,
    reply: abi::Reply,
}

impl NativeInstance {
    /// The encoded move for an encoded frame.
    pub(crate) fn plan(&mut self, frame: &[u8], watched: bool) -> Result<&[u8], Fault> {
        self.reply.bytes.clear();
        // SAFETY: see the type's comment.
        let status = unsafe {
            (self.factory.functions.plan)(self.raw, frame.into(), watched, &mut self.reply)
        };
        check_status(status, &mut self.reply)?;
        Ok(&self.reply.bytes)
    }

    #[inline]
    pub(super) fn plan_flat(&mut self, view: &GameView) -> Result<Move, Fault> {
        let Some(plan) = self.factory.plan_flat else {
            return Err(PluginError::NotForGrab.into());
        };
        let flat = view.flat();
        let frame = abi::GrabFrame {
            owners: flat.owners.into(),
            armies: flat.armies.into(),
            enemy_counts: flat.enemy_counts.into(),
            border: flat.border.into(),
            held: flat.held.into(),
            sizes: flat.sizes.into(),
            last_moves: flat.last_moves.into(),
            last_amounts: flat.last_amounts.into(),
            out_at: flat.out_at.into(),
            round: flat.round,
            last_lively_round: flat.last_lively_round,
            last_human_round: flat.last_human_round,
            humans: flat.humans,
            resigned: flat.resigned,
            turn: flat.turn,
        };
        let mut chosen = abi::GrabMove::default();
        // SAFETY: see the type's comment; `plan` is from the same library.
        let status = unsafe { plan(self.raw, &frame, &mut chosen, &mut self.reply) };
        check_status(status, &mut self.reply)?;
        Move::from_parts(
            chosen.kind,
            chosen.target,
            chosen.source_count,
            &chosen.sources,
        )
        .ok_or_else(|| ProtocolError::UnknownMove.into())
    }

    pub(crate) fn take_thoughts(&mut self) -> Thoughts {
        let mut thoughts = Thoughts::default();
        for note in self.reply.notes.drain(..) {
            thoughts.note(&note);
        }
        for mark in self.reply.marks.drain(..) {
            let [x, y] = mark.at;
            let [red, green, blue] = mark.colour;
            thoughts.mark(Spot(x, y), Colour(red, green, blue), &mark.text);
        }
        thoughts
    }

    pub(crate) fn refused(&mut self, reason: &str) -> Result<(), Fault> {
        // SAFETY: see the type's comment.
        let status =
            unsafe { (self.factory.functions.refused)(self.raw, reason.into(), &mut self.reply) };
        check_status(status, &mut self.reply)
    }

    pub(crate) fn end(mut self, frame: &[u8]) -> Result<(), Fault> {
        // SAFETY: see the type's comment.
        let status =
            unsafe { (self.factory.functions.end)(self.raw, frame.into(), &mut self.reply) };
        check_status(status, &mut self.reply)?;
        self.release()
    }

    fn release(&mut self) -> Result<(), Fault> {
        let raw = std::mem::replace(&mut self.raw, abi::Instance(std::ptr::null_mut()));
        if raw.0.is_null() {
            return Ok(());
        }
        // SAFETY: see the type's comment. Only `end`, which consumes the value, and `drop` come here.
        let status = unsafe { (self.factory.functions.drop)(raw, &mut self.reply) };
        check_status(status, &mut self.reply)
    }
}

impl Drop for NativeInstance {
    fn drop(&mut self) {
        let _ = self.release();
    }
}

#[inline]
fn check_status(status: Status, reply: &mut abi::Reply) -> Result<(), Fault> {
    #[cold]
    fn fault(status: Status, cause: &str) -> Fault {
        match status {
            Status::PANICKED => Fault::new(FaultKind::Panic, cause),
            _ => ProtocolError::Rejected {
                cause: cause.to_owned(),
            }
            .into(),
        }
    }
    if status == Status::OK {
        Ok(())
    } else {
        Err(fault(status, &std::mem::take(&mut reply.error)))
    }
}
