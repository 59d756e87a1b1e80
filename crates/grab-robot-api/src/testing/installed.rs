//! An installed robot, which `grab-cli seat` runs for a test.
//!
//! Each message is postcard, after its length as four little-endian bytes. The first holds the robot's seat, its seed
//! and the view's fixed part. Each further one is a frame, and is answered with a move unless the game is over.

use std::io::{self, Read, Write};
use std::process::{Child, Command, Stdio};

use grab_game::{Game, Outcome, View};
use grab_match::Start;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Robot;

/// One game's robot.
pub(super) struct InstalledRobot {
    /// As a command line names it.
    name: String,
    start: Option<Start>,
    /// It is started at the first move, since only then is there a view.
    process: Option<Child>,
}

impl InstalledRobot {
    pub(super) fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            start: None,
            process: None,
        }
    }

    fn spawn(&self, game: &str) -> Child {
        let program = std::env::var_os("GRAB_CLI").unwrap_or_else(|| "grab-cli".into());
        let spawned = Command::new(&program)
            .args(["seat", "--sdk", env!("CARGO_PKG_VERSION")])
            .args(["--game", game, "--", &self.name])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn();
        spawned.unwrap_or_else(|error| {
            let program = program.display();
            panic!(
                "cannot run {program} ({error}); put grab-cli in your PATH, or its path in GRAB_CLI"
            )
        })
    }

    fn ask<G: Game>(&mut self, view: &G::View) -> io::Result<G::Move> {
        let process = match &mut self.process {
            Some(process) => process,
            None => {
                let start = self.start.expect("a robot is started before it is asked");
                let process = self.process.insert(self.spawn(G::NAME));
                send(process, &(start.seat, start.seed, view.fixed()))?;
                process
            }
        };
        send(process, &view.frame())?;
        receive(process)
    }

    /// Lets the process end, and panics with its message if it has failed.
    fn finish(&mut self) {
        let Some(process) = self.process.take() else {
            return;
        };
        match process.wait_with_output() {
            Ok(output) if output.status.success() => {}
            Ok(output) => panic!("grab-cli: {}", String::from_utf8_lossy(&output.stderr)),
            Err(error) => panic!("cannot wait for grab-cli: {error}"),
        }
    }
}

impl<G: Game> Robot<G> for InstalledRobot {
    fn start(&mut self, start: &Start) {
        self.start = Some(*start);
    }

    fn plan_move(&mut self, view: &G::View) -> G::Move {
        self.ask::<G>(view).unwrap_or_else(|error| {
            self.finish();
            panic!("grab-cli gave no move ({error}); run `grab-cli upgrade` on this crate")
        })
    }

    fn end(&mut self, view: &G::View, _outcome: &Outcome) {
        if let Some(process) = &mut self.process {
            // If the process has gone, `finish` says why.
            let _ = send(process, &view.frame());
        }
        self.finish();
    }
}

impl Drop for InstalledRobot {
    fn drop(&mut self) {
        if let Some(process) = self.process.take() {
            // This closes its input, which ends it.
            let _ = process.wait_with_output();
        }
    }
}

fn send(process: &mut Child, message: &impl Serialize) -> io::Result<()> {
    let bytes = postcard::to_stdvec(message).map_err(io::Error::other)?;
    let input = process.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
    input.write_all(&(bytes.len() as u32).to_le_bytes())?;
    input.write_all(&bytes)
}

fn receive<T: DeserializeOwned>(process: &mut Child) -> io::Result<T> {
    let output = process.stdout.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
    let mut length = [0; 4];
    output.read_exact(&mut length)?;
    let mut bytes = Vec::new();
    let length = u32::from_le_bytes(length);
    output.take(length.into()).read_to_end(&mut bytes)?;
    postcard::from_bytes(&bytes).map_err(io::Error::other)
}
