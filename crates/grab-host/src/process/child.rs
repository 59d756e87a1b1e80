//! The child's side: loads one library and answers questions until its parent goes.

use std::fs::File;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use grab_match::{Fault, FaultKind, Start};

use super::wire::{Answer, Question};
use crate::plugin::{Instance, Library};
use crate::{frame, os};

/// The hidden first argument of a child. A library's path may follow.
pub(super) const CHILD_ARGUMENT: &str = "__robot";

/// Robots get the same stack on every system.
const STACK: usize = 16 << 20;

/// If this process was started to run a robot, does that and exits. Otherwise returns at once.
pub fn run_if_child() {
    os::run_if_warden();
    let mut arguments = std::env::args_os().skip(1);
    if arguments.next().is_none_or(|first| first != CHILD_ARGUMENT) {
        return;
    }
    let library = arguments.next().map(PathBuf::from);
    let thread = std::thread::Builder::new()
        .name("robot".into())
        .stack_size(STACK);
    let served = thread
        .spawn(move || serve(library.as_deref()))
        .map(|thread| thread.join());
    std::process::exit(i32::from(!matches!(served, Ok(Ok(Ok(()))))));
}

/// Takes this process's standard input and output for a protocol. From then on, reading standard input finds nothing
/// and printing goes to standard error, so that no robot can corrupt the protocol.
///
/// # Errors
/// If the system refuses.
pub fn take_stdio() -> io::Result<(File, File)> {
    os::take_stdio()
}

fn serve(path: Option<&Path>) -> io::Result<()> {
    let (input, mut output) = take_stdio()?;
    let mut input = BufReader::new(input);
    let mut robot = None;
    while let Ok(question) = frame::read(&mut input, frame::PROCESS_LIMIT) {
        let mut answer = Answer::default();
        answer.fault = respond(question, path, &mut robot, &mut answer).err();
        frame::write(&mut output, &answer)?;
    }
    Ok(())
}

fn respond(
    question: Question,
    path: Option<&Path>,
    robot: &mut Option<Instance>,
    answer: &mut Answer,
) -> Result<(), Fault> {
    let not_started = || Fault::new(FaultKind::Protocol, "was asked before it had started");
    match question {
        Question::Describe => answer.robots = Library::open(path, None)?.describe(),
        Question::Start {
            game,
            robot: name,
            folders,
            parameters,
            seat,
            seed,
            move_time,
            fixed,
            frame,
        } => {
            let maker = Library::open(path, folders.as_ref())?.find(game, &name)?;
            *robot = Some(maker.create(
                &Start::new(seat, seed, move_time),
                &parameters,
                &fixed,
                &frame,
            )?);
        }
        Question::Plan { frame, watched } => {
            let robot = robot.as_mut().ok_or_else(not_started)?;
            let chosen = robot.plan(&frame, watched).map(<[u8]>::to_vec);
            answer.thoughts = robot.take_thoughts();
            answer.chosen = chosen?;
        }
        Question::Refused(reason) => robot.as_mut().ok_or_else(not_started)?.refused(&reason)?,
        Question::End { frame } => robot.take().ok_or_else(not_started)?.end(&frame)?,
    }
    Ok(())
}
