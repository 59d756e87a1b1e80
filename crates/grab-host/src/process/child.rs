//! The child's side: loads one library or packed robot, and answers requests until its parent goes.

use std::fs::File;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use grab_match::{Fault, Start};
use grab_protocol::packed::PackedModule;

use super::error::ProcessError;
use super::wire::{Reply, Request};
use crate::plugin::{Instance, Library, RobotFactory};
use crate::{frame, os};

/// The hidden first argument of a child. A library's path may follow.
pub(super) const CHILD_ARGUMENT: &str = "__robot";

/// Robots get the same stack on every system.
const STACK: usize = grab_sandbox::THREAD_STACK;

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
    let has_succeeded = matches!(served, Ok(Ok(Ok(()))));
    std::process::exit(if has_succeeded { 0 } else { 1 });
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
    let mut module = None;
    let mut robot = None;
    while let Ok(request) = frame::read(&mut input, frame::PROCESS_LIMIT) {
        let mut reply = Reply::default();
        reply.fault = respond(request, path, &mut module, &mut robot, &mut reply).err();
        frame::write(&mut output, &reply)?;
    }
    Ok(())
}

fn respond(
    request: Request,
    path: Option<&Path>,
    module: &mut Option<PackedModule>,
    robot: &mut Option<Instance>,
    reply: &mut Reply,
) -> Result<(), Fault> {
    match request {
        Request::Describe => reply.robots = Library::open(path, None)?.describe(),
        Request::Compile(settings) => {
            let path = path.ok_or(ProcessError::NotStarted)?;
            *module = Some(settings.open(path)?);
        }
        Request::Start {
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
            let factory = match module {
                Some(module) => RobotFactory::Packed(module.find(game, &name)?),
                None => {
                    RobotFactory::Native(Library::open(path, folders.as_ref())?.find(game, &name)?)
                }
            };
            let start = Start::new(seat, seed, move_time);
            *robot = Some(factory.create(&start, &parameters, &fixed, &frame)?);
        }
        Request::Plan { frame, watched } => {
            let robot = robot.as_mut().ok_or(ProcessError::NotStarted)?;
            let chosen = robot.plan(&frame, watched).map(<[u8]>::to_vec);
            reply.thoughts = robot.take_thoughts();
            reply.chosen = chosen?;
        }
        Request::Refused(reason) => robot
            .as_mut()
            .ok_or(ProcessError::NotStarted)?
            .refused(&reason)?,
        Request::End { frame } => robot.take().ok_or(ProcessError::NotStarted)?.end(&frame)?,
    }
    Ok(())
}
