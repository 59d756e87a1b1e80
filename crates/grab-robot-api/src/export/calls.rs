//! The functions in a library's tables. No panic leaves them.

use std::cell::RefCell;
use std::io::Write;
use std::rc::Rc;
use std::time::Duration;

use abi_stable::std_types::{RSlice, RStr, RVec};
use grab_core::{Flat, Grab};
use grab_game::{Game, Invalid, PlayerId, View};
use grab_match::{ParameterKind, Start};
use grab_robot_abi::{self as abi, GrabFrame, GrabMove, Instance, Reply, Status};

use super::shared::Shared;
use crate::panics::{guard, note_places};
use crate::robot::{self, AsRobot, Declared, Robot};
use crate::think::watch;

/// What an [`Instance`] points to.
struct Seated<G: Game> {
    robot: Box<dyn Robot<G>>,
    shared: Rc<RefCell<Shared<G>>>,
}

impl<G: Game> Seated<G> {
    /// # Safety
    /// The instance must come from [`create`] for this game, be not yet released, and not be in use elsewhere.
    #[inline]
    unsafe fn behind<'a>(instance: Instance) -> &'a mut Self {
        // SAFETY: as the caller promises, this is the pointer of a live `Box<Self>`.
        unsafe { &mut *instance.0.cast() }
    }
}

#[inline]
fn answer(reply: &mut Reply, work: impl FnOnce(&mut Reply) -> Result<(), Invalid>) -> Status {
    let (status, cause) = match guard(|| work(reply)) {
        Ok(Ok(())) => return Status::OK,
        Ok(Err(problem)) => (Status::REJECTED, problem.to_string()),
        Err(panic) => (Status::PANICKED, panic.to_string()),
    };
    reply.error.push_str(&cause);
    status
}

pub(super) extern "C" fn parameters<R: Declared>(
    list: &mut RVec<abi::Parameter>,
    reply: &mut Reply,
) -> Status {
    note_places(true);
    answer(reply, |_| {
        list.extend(
            robot::parameters::<R>()
                .into_iter()
                .map(|parameter| abi::Parameter {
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
                }),
        );
        Ok(())
    })
}

pub(super) extern "C" fn create<R: Declared>(
    start: &abi::Start<'_>,
    made: &mut Instance,
    reply: &mut Reply,
) -> Status {
    note_places(true);
    answer(reply, |_| {
        let shared = Shared::of(&start.fixed, &start.frame)?;
        let settings = start
            .settings
            .iter()
            .map(|setting| (setting.name.as_str(), setting.value.as_str()));
        let mut robot = Box::new(AsRobot(robot::configured::<R>(settings)?));
        let move_time = (start.move_time_ms > 0).then(|| Duration::from_millis(start.move_time_ms));
        robot.start(&Start::new(
            PlayerId(start.seat),
            start.seed.into(),
            move_time,
        ));
        made.0 = Box::into_raw(Box::new(Seated::<R::Game> { robot, shared })).cast();
        Ok(())
    })
}

pub(super) unsafe extern "C" fn plan<G: Game>(
    instance: Instance,
    frame: RSlice<'_, u8>,
    watched: bool,
    reply: &mut Reply,
) -> Status {
    // SAFETY: the table's contract.
    let seated = unsafe { Seated::<G>::behind(instance) };
    let mut choose = |reply: &mut Reply| {
        let chosen = seated
            .robot
            .plan_move(seated.shared.borrow_mut().show(&frame)?);
        let written = postcard::to_io(&chosen, &mut reply.bytes);
        written
            .map(drop)
            .map_err(|error| Invalid::new(format!("its move cannot be sent: {error}")))
    };
    if !watched {
        return answer(reply, choose);
    }
    // The notes that led up to a panic are the most useful of all, so they are kept too.
    let (status, thoughts) = watch(|| answer(reply, &mut choose));
    let _ = std::io::stdout().flush();
    reply
        .notes
        .extend(thoughts.notes.into_iter().map(Into::into));
    reply
        .marks
        .extend(thoughts.marks.into_iter().map(|mark| abi::Mark {
            at: [mark.at.0, mark.at.1],
            colour: [mark.colour.0, mark.colour.1, mark.colour.2],
            text: mark.text.into(),
        }));
    status
}

pub(super) unsafe extern "C" fn plan_flat(
    instance: Instance,
    frame: &GrabFrame<'_>,
    chosen: &mut GrabMove,
    reply: &mut Reply,
) -> Status {
    // SAFETY: the table's contract.
    let seated = unsafe { Seated::<Grab>::behind(instance) };
    answer(reply, |_| {
        let mut shared = seated.shared.borrow_mut();
        let view = shared.edit();
        view.refresh(Flat {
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
        let (kind, target, source_count, sources) = seated.robot.plan_move(view).to_parts();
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
    // SAFETY: the table's contract.
    let seated = unsafe { Seated::<G>::behind(instance) };
    answer(reply, |_| {
        seated.robot.refused(&reason);
        Ok(())
    })
}

pub(super) unsafe extern "C" fn end<G: Game>(
    instance: Instance,
    frame: RSlice<'_, u8>,
    reply: &mut Reply,
) -> Status {
    // SAFETY: the table's contract.
    let seated = unsafe { Seated::<G>::behind(instance) };
    answer(reply, |_| {
        let mut shared = seated.shared.borrow_mut();
        let view = shared.show(&frame)?;
        let outcome = view
            .outcome()
            .ok_or_else(|| Invalid::new("the game is not over"))?;
        seated.robot.end(view, outcome);
        Ok(())
    })
}

pub(super) unsafe extern "C" fn release<G: Game>(instance: Instance, reply: &mut Reply) -> Status {
    // SAFETY: by the table's contract this is the box that `create` made, and it is not used again.
    let seated = unsafe { Box::from_raw(instance.0.cast::<Seated<G>>()) };
    answer(reply, |_| {
        drop(seated);
        Ok(())
    })
}
