//! The function that a packed robot exports, and those that it imports. Each instance of the module plays one seat.

#![allow(unsafe_code, reason = "this is the boundary with the host")]

pub(super) mod player;

use std::cell::RefCell;
use std::io::Write;
use std::sync::Once;

use grab_game::text::plain;
use grab_game::{Invalid, PlayerId};
use grab_match::{Seat, Start, Thoughts};

use self::player::Player;
use super::registration::Registration;
use crate::packed::{Answer, Mark, Request, StartRequest, Status};
use crate::think::{take_thoughts, watch};

#[link(wasm_import_module = "grab")]
unsafe extern "C" {
    /// Copies the message to this address.
    #[link_name = "read"]
    fn read_message(address: *mut u8);
    #[link_name = "answer"]
    fn give_answer(address: *const u8, length: usize);
}

unsafe extern "C" {
    /// The linker makes this. It runs what each `#[robot]` has submitted.
    fn __wasm_call_ctors();
}

/// What lasts from one message to the next.
#[derive(Default)]
struct Kept {
    player: Option<Box<dyn Player>>,
    message: Vec<u8>,
    chosen: Vec<u8>,
    answer: Vec<u8>,
}

thread_local! {
    static KEPT: RefCell<Kept> = RefCell::default();
}

// SAFETY: the name belongs to the interface, and nothing else defines it.
#[cfg_attr(target_os = "wasi", unsafe(no_mangle))]
extern "C" fn grab_handle(length: usize) {
    static SET_UP: Once = Once::new();
    SET_UP.call_once(set_up);

    KEPT.with_borrow_mut(|kept| {
        kept.message.resize(length, 0);
        // SAFETY: the host writes `length` bytes there.
        unsafe { read_message(kept.message.as_mut_ptr()) };
        kept.chosen.clear();
        let mut thoughts = Thoughts::default();
        let status = match kept.respond(&mut thoughts) {
            Ok(()) => Status::Done,
            Err(problem) => Status::Rejected(problem.to_string()),
        };
        send(status, thoughts, &kept.chosen, &mut kept.answer);
    });
}

fn set_up() {
    // SAFETY: this is the first thing that the module does. Registering a robot twice would do no harm.
    unsafe { __wasm_call_ctors() };
    crate::folders::set("/data", "/state");
    // A panic cannot be caught here, so it is reported before it ends the module.
    std::panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(ToString::to_string);
        let fault = crate::panics::fault(place, panic.payload());
        let status = Status::Panicked(fault.to_string());
        send(status, take_thoughts(), &[], &mut Vec::new());
    }));
}

impl Kept {
    fn respond(&mut self, thoughts: &mut Thoughts) -> Result<(), Invalid> {
        let (request, body) = postcard::take_from_bytes(&self.message)
            .map_err(|_| Invalid::new("it cannot read the message; pack it with a newer SDK"))?;
        let chosen = &mut self.chosen;
        match (request, &mut self.player) {
            (Request::Start(asked), player) => *player = Some(start(asked, body)?),
            (_, None) => return Err(Invalid::new("it has not been started")),
            (Request::Plan { watched: false }, Some(player)) => player.plan(body, chosen)?,
            (Request::Plan { watched: true }, Some(player)) => {
                let (result, shown) = watch(|| player.plan(body, chosen));
                *thoughts = shown;
                let _ = std::io::stdout().flush();
                result?;
            }
            (Request::PlanFlat, Some(player)) => player.plan_flat(body, chosen)?,
            (Request::Refused { reason }, Some(player)) => player.refused(reason),
            (Request::End, Some(player)) => {
                player.end(body)?;
                self.player = None;
            }
        }
        Ok(())
    }
}

fn start(asked: StartRequest<'_>, body: &[u8]) -> Result<Box<dyn Player>, Invalid> {
    let registered = Registration::all_for(asked.game)
        .find(|robot| plain(robot.name, Seat::NAME_LENGTH) == asked.robot)
        .ok_or_else(|| Invalid::new("its label names a robot that is not in it"))?;
    let start = Start::new(PlayerId(asked.seat), asked.seed.into(), asked.move_time);
    let (fixed, frame) = body
        .split_at_checked(asked.fixed_length as usize)
        .ok_or_else(|| Invalid::new("the message is cut short"))?;
    (registered.start)(&start, asked.settings, fixed, frame)
}

fn send(status: Status, thoughts: Thoughts, chosen: &[u8], buffer: &mut Vec<u8>) {
    let marks = thoughts.marks.into_iter().map(|mark| Mark {
        at: [mark.at.0, mark.at.1],
        colour: [mark.colour.0, mark.colour.1, mark.colour.2],
        text: mark.text,
    });
    let answer = Answer {
        status,
        notes: thoughts.notes,
        marks: marks.collect(),
    };
    buffer.clear();
    postcard::to_io(&answer, &mut *buffer).expect("plain data can be written as postcard");
    buffer.extend_from_slice(chosen);
    // SAFETY: the host only reads these bytes.
    unsafe { give_answer(buffer.as_ptr(), buffer.len()) };
}
