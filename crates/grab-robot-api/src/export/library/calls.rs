//! The functions in a library that the host calls. No panic leaves them.

use std::io::Write;
use std::time::Duration;

use abi_stable::std_types::{RSlice, RStr, RVec};
use grab_core::{Flat, Grab};
use grab_game::{Game, Invalid, PlayerId};
use grab_match::{Parameter, ParameterKind, Start};
use grab_robot_abi::{self as abi, GrabFrame, GrabMove, Instance, Reply, Status};

use crate::export::live::{LiveRobot, encode_move};
use crate::panics::{guard, record_panic_places_quietly};
use crate::robot::{self, Declared};
use crate::think::watch;

impl<G: Game> LiveRobot<G> {
    /// The robot that an [`Instance`] points to.
    ///
    /// # Safety
    /// The instance must come from [`create`] for this game, be not yet released, and not be in use elsewhere.
    #[inline]
    unsafe fn behind<'a>(instance: Instance) -> &'a mut Self {
        // SAFETY: as the caller promises, this is the pointer of a live `Box<Self>`.
        unsafe { &mut *instance.0.cast() }
    }
}

/// Does some work for the host. An error or a panic becomes a status, with its words in `reply`.
#[inline]
fn run_guarded(reply: &mut Reply, work: impl FnOnce(&mut Reply) -> Result<(), Invalid>) -> Status {
    let (status, cause) = match guard(|| work(reply)) {
        Ok(Ok(())) => return Status::OK,
        Ok(Err(problem)) => (Status::REJECTED, problem.to_string()),
        Err(panic) => (Status::PANICKED, panic.to_string()),
    };
    reply.error.push_str(&cause);
    status
}

fn wire_parameter(parameter: Parameter) -> abi::Parameter {
    abi::Parameter {
        kind: match parameter.kind {
            ParameterKind::Whole => abi::Parameter::WHOLE,
            ParameterKind::Number => abi::Parameter::NUMBER,
            ParameterKind::Switch => abi::Parameter::SWITCH,
            _ => abi::Parameter::TEXT,
        },
        name: parameter.name.into(),
        help: parameter.help.into(),
        default: parameter.default.into(),
        min: parameter.min.into(),
        max: parameter.max.into(),
    }
}

pub(super) extern "C" fn parameters<R: Declared>(
    list: &mut RVec<abi::Parameter>,
    reply: &mut Reply,
) -> Status {
    record_panic_places_quietly();
    run_guarded(reply, |_| {
        for parameter in robot::parameters::<R>() {
            list.push(wire_parameter(parameter));
        }
        Ok(())
    })
}

pub(super) extern "C" fn create<R: Declared>(
    start: &abi::Start<'_>,
    made: &mut Instance,
    reply: &mut Reply,
) -> Status {
    record_panic_places_quietly();
    run_guarded(reply, |_| {
        let settings = start
            .settings
            .iter()
            .map(|setting| (setting.name.as_str(), setting.value.as_str()));
        let move_time = match start.move_time_ms {
            0 => None,
            millis => Some(Duration::from_millis(millis)),
        };
        let seated = Start::new(PlayerId(start.seat), start.seed.into(), move_time);
        let live = LiveRobot::start::<R>(&seated, settings, &start.fixed, &start.frame)?;
        made.0 = Box::into_raw(Box::new(live)).cast();
        Ok(())
    })
}

pub(super) unsafe extern "C" fn plan<G: Game>(
    instance: Instance,
    frame: RSlice<'_, u8>,
    watched: bool,
    reply: &mut Reply,
) -> Status {
    // SAFETY: the ABI makes the host pass a live instance of this game, on one thread.
    let live = unsafe { LiveRobot::<G>::behind(instance) };
    let mut choose = |reply: &mut Reply| encode_move(&live.plan(&frame)?, &mut reply.bytes);
    if !watched {
        return run_guarded(reply, choose);
    }
    // The notes that led up to a panic are the most useful of all, so they are kept too.
    let (status, thoughts) = watch(|| run_guarded(reply, &mut choose));
    let _ = std::io::stdout().flush();
    for note in thoughts.notes {
        reply.notes.push(note.into());
    }
    for mark in thoughts.marks {
        reply.marks.push(abi::Mark {
            at: [mark.at.0, mark.at.1],
            colour: [mark.colour.0, mark.colour.1, mark.colour.2],
            text: mark.text.into(),
        });
    }
    status
}

pub(super) unsafe extern "C" fn plan_flat(
    instance: Instance,
    frame: &GrabFrame<'_>,
    chosen: &mut GrabMove,
    reply: &mut Reply,
) -> Status {
    // SAFETY: the ABI makes the host pass a live instance of this game, on one thread.
    let live = unsafe { LiveRobot::<Grab>::behind(instance) };
    run_guarded(reply, |_| {
        let planned = live.plan_flat(Flat {
            owners: &frame.owners,
            armies: &frame.armies,
            enemy_counts: &frame.enemy_counts,
            border: &frame.border,
            held: &frame.held,
            sizes: &frame.sizes,
            last_moves: &frame.last_moves,
            last_amounts: &frame.last_amounts,
            out_at: &frame.out_at,
            round: frame.round,
            last_lively_round: frame.last_lively_round,
            last_human_round: frame.last_human_round,
            humans: frame.humans,
            resigned: frame.resigned,
            turn: frame.turn,
        })?;
        let (kind, target, source_count, sources) = planned.to_parts();
        *chosen = GrabMove {
            kind,
            source_count,
            target,
            sources,
        };
        Ok(())
    })
}

pub(super) unsafe extern "C" fn refused<G: Game>(
    instance: Instance,
    reason: RStr<'_>,
    reply: &mut Reply,
) -> Status {
    // SAFETY: the ABI makes the host pass a live instance of this game, on one thread.
    let live = unsafe { LiveRobot::<G>::behind(instance) };
    run_guarded(reply, |_| {
        live.refused(&reason);
        Ok(())
    })
}

pub(super) unsafe extern "C" fn end<G: Game>(
    instance: Instance,
    frame: RSlice<'_, u8>,
    reply: &mut Reply,
) -> Status {
    // SAFETY: the ABI makes the host pass a live instance of this game, on one thread.
    let live = unsafe { LiveRobot::<G>::behind(instance) };
    run_guarded(reply, |_| live.end(&frame))
}

pub(super) unsafe extern "C" fn release<G: Game>(instance: Instance, reply: &mut Reply) -> Status {
    // SAFETY: by the ABI this is the box that `create` made, and it is not used again.
    let live = unsafe { Box::from_raw(instance.0.cast::<LiveRobot<G>>()) };
    run_guarded(reply, |_| {
        drop(live);
        Ok(())
    })
}
