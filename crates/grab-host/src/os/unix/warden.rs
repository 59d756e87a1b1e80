//! The warden: a process between this program and a robot, which outlives both to clear up after them.
//!
//! It starts the robot, and adopts whatever the robot's processes leave behind. When the robot ends, or this program
//! asks for it, hangs up or dies, it kills them all. It removes the scratch folder once this program has hung up.
//!
//! Its standard input and output are handed on to the robot. Its standard error is a socket to this program.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Read};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::kernel::{self, DescendantFinder};
use super::stdio::redirect;
use crate::frame;

/// The hidden first argument of a warden. The scratch folder follows.
pub(super) const WARDEN_ARGUMENT: &str = "__warden";

/// How often the warden looks for processes that have not died yet, and how long it waits between two looks.
const SWEEPS: u32 = 2000;
const SWEEP_PAUSE: Duration = Duration::from_millis(1);

/// The first message to a warden: what to start. Any later byte asks it to kill that.
#[derive(Serialize, Deserialize)]
pub(super) struct StartRequest {
    program: OsString,
    arguments: Vec<OsString>,
    environment: Vec<(OsString, OsString)>,
    folder: Option<OsString>,
    /// The file that takes its standard error.
    printed: OsString,
}

impl StartRequest {
    pub(super) fn new(command: &Command, printed: &Path) -> Self {
        let variable = |(name, value): (&OsStr, Option<&OsStr>)| Some((name.into(), value?.into()));
        Self {
            program: command.get_program().into(),
            arguments: command.get_args().map(Into::into).collect(),
            environment: command.get_envs().filter_map(variable).collect(),
            folder: command.get_current_dir().map(Into::into),
            printed: printed.into(),
        }
    }
}

/// The warden's answer to its request. After `Started`, it later sends the exit status as four bytes.
#[derive(Serialize, Deserialize)]
pub(super) enum StartReply {
    Started { id: u32 },
    BadProgram { os_error: i32 },
    MachineFailed { os_error: i32 },
}

/// If this process was started as a warden, does that work and exits. Otherwise returns at once.
pub(crate) fn run_if_warden() {
    let mut arguments = std::env::args_os().skip(1);
    if arguments
        .next()
        .is_none_or(|first| first != WARDEN_ARGUMENT)
    {
        return;
    }
    survive_signals();
    kernel::adopt_orphans();
    // An error means that this program has gone. Only the scratch folder is left to remove then.
    let _ = supervise();
    if let Some(scratch) = arguments.next() {
        let _ = fs::remove_dir_all(scratch);
    }
    std::process::exit(0);
}

/// A signal that ends this program must leave the warden time to clear up. Unlike ignoring the signals, a handler is
/// not passed on to the robot.
fn survive_signals() {
    extern "C" fn do_nothing(_signal: i32) {}
    for signal in [libc::SIGHUP, libc::SIGINT, libc::SIGTERM] {
        // SAFETY: the handler does nothing, so it is safe to run at any moment.
        unsafe { libc::signal(signal, do_nothing as *const () as libc::sighandler_t) };
    }
}

fn supervise() -> io::Result<()> {
    let mut socket = UnixStream::from(io::stderr().as_fd().try_clone_to_owned()?);
    let request: StartRequest = frame::read(&mut socket, frame::PROCESS_LIMIT)?;
    let robot = match start(request) {
        Ok(robot) => robot,
        Err(reply) => return frame::write(&mut socket, &reply),
    };
    let has_ended = Arc::new(AtomicBool::new(false));
    let listener = release_pipes().and_then(|()| listen(&socket, robot, &has_ended));
    let reply = match &listener {
        Ok(_) => StartReply::Started { id: robot },
        Err(error) => {
            kill_robot(robot);
            StartReply::MachineFailed {
                os_error: number_of(error),
            }
        }
    };
    let _ = frame::write(&mut socket, &reply);

    let status = wait_for(robot);
    has_ended.store(true, Ordering::SeqCst);
    let _ = io::Write::write_all(&mut socket, &status.to_le_bytes());
    kill_the_rest(robot);
    // This program still reads the robot's last words from the scratch folder.
    let _ = listener?.join();
    Ok(())
}

fn start(request: StartRequest) -> Result<u32, StartReply> {
    let printed = File::options().append(true).open(request.printed);
    let printed = printed.map_err(|error| StartReply::MachineFailed {
        os_error: number_of(&error),
    })?;
    let mut command = Command::new(request.program);
    command
        .args(request.arguments)
        .envs(request.environment)
        .stderr(printed);
    // In a group of its own, a script's `kill 0` does not reach the warden.
    command.process_group(0);
    if let Some(folder) = request.folder {
        command.current_dir(folder);
    }
    let spawned = command.spawn().map(|robot| robot.id());
    spawned.map_err(|error| match number_of(&error) {
        os_error @ (libc::EAGAIN
        | libc::EMFILE
        | libc::ENFILE
        | libc::ENOMEM
        | libc::ETXTBSY
        | libc::EIO) => StartReply::MachineFailed { os_error },
        os_error => StartReply::BadProgram { os_error },
    })
}

fn number_of(error: &io::Error) -> i32 {
    error.raw_os_error().unwrap_or(libc::EINVAL)
}

/// Leaves the pipes to the robot alone, so that they close when it ends.
fn release_pipes() -> io::Result<()> {
    let nothing = File::options().read(true).write(true).open("/dev/null")?;
    redirect(libc::STDIN_FILENO, &nothing)?;
    redirect(libc::STDOUT_FILENO, &nothing)
}

/// Starts a thread that kills the robot when this program sends a byte or hangs up. The thread ends once this
/// program has hung up.
fn listen(
    socket: &UnixStream,
    robot: u32,
    has_ended: &Arc<AtomicBool>,
) -> io::Result<thread::JoinHandle<()>> {
    let mut socket = socket.try_clone()?;
    let has_ended = Arc::clone(has_ended);
    thread::Builder::new().spawn(move || {
        let _ = socket.read_exact(&mut [0]);
        if !has_ended.load(Ordering::SeqCst) {
            kill_robot(robot);
        }
        let _ = socket.read_to_end(&mut Vec::new());
    })
}

fn kill_robot(robot: u32) {
    if !kernel::ADOPTS_ORPHANS {
        kill_descendants();
    }
    kill_group(robot);
    kill(robot);
}

/// Waits until the robot's first process has ended, and returns its status. Adopted ones are reaped on the way.
fn wait_for(robot: u32) -> i32 {
    loop {
        let mut status = 0;
        // SAFETY: the call writes only through the reference that it is given.
        let ended = unsafe { libc::waitpid(-1, &raw mut status, 0) };
        let has_failed =
            ended < 0 && io::Error::last_os_error().kind() != io::ErrorKind::Interrupted;
        if ended == robot.cast_signed() || has_failed {
            return status;
        }
    }
}

/// Kills all that is left. It gives up on a process that cannot be killed, such as one that runs as another user.
fn kill_the_rest(robot: u32) {
    kill_group(robot);
    for _ in 0..SWEEPS {
        if !has_living_child() {
            return;
        }
        kill_descendants();
        thread::sleep(SWEEP_PAUSE);
    }
}

fn has_living_child() -> bool {
    loop {
        // SAFETY: a null status is allowed.
        match unsafe { libc::waitpid(-1, std::ptr::null_mut(), libc::WNOHANG) } {
            0 => return true,
            ..0 => return false,
            _reaped => {}
        }
    }
}

fn kill_descendants() {
    for id in DescendantFinder::default().find(std::process::id()) {
        kill(id);
    }
}

fn kill(id: u32) {
    // SAFETY: a plain system call.
    unsafe { libc::kill(id.cast_signed(), libc::SIGKILL) };
}

pub(super) fn kill_group(leader: u32) {
    // SAFETY: a plain system call.
    unsafe { libc::killpg(leader.cast_signed(), libc::SIGKILL) };
}
