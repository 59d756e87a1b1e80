//! Hosts and guests in processes of their own, and a person in the test's process, who sets the pace of their game.

use std::fs::{self, File};
use std::net::SocketAddr;
use std::process::{Child, Command};
use std::time::Duration;

use grab_core::{BasicPolicy, Grab, View};
use grab_host::Home;
use grab_match::Seat;
use grab_net::{Guest, Invitation, Joining};
use serde_json::Value;
use tempfile::TempDir;

use crate::support::{WorkDir, eventually, wait_until};

pub(super) const CODE: &str = "sesame";
pub(super) const GAME: &str = "--countries 40 --seed 2";
/// The round in which the person resigns. On some maps Basic Robots retake the same countries for ever, and
/// no game with a person in it is adjudicated.
const LAST_ROUND: u32 = 150;
const STEP: Duration = Duration::from_millis(20);

/// A `grab-cli` that runs beside the test. Dropping it kills it outright.
pub(crate) struct Running {
    child: Child,
    printed: TempDir,
}

impl Running {
    pub(crate) fn start(mut command: Command) -> Self {
        let printed = TempDir::new().unwrap();
        let file = |name| File::create(printed.path().join(name)).unwrap();
        Self {
            child: command
                .stdout(file("out"))
                .stderr(file("err"))
                .spawn()
                .unwrap(),
            printed,
        }
    }

    /// A host that listens on a port of the system's choice.
    pub(super) fn host(dir: &WorkDir, arguments: &str) -> (Self, SocketAddr) {
        let mut host = Self::start(dir.command(&format!(
            "host --listen 127.0.0.1:0 --code {CODE} --json {arguments}"
        )));
        let address = host.address();
        (host, address)
    }

    pub(super) fn join(dir: &WorkDir, address: SocketAddr, arguments: &str) -> Self {
        let patience = if arguments.contains("--wait") {
            ""
        } else {
            "--wait 120"
        };
        Self::start(dir.command(&format!(
            "join {address} --code {CODE} --json {patience} {arguments}"
        )))
    }

    /// A host that draws its code, and the line with its address and that code.
    pub(super) fn invitation(dir: &WorkDir, arguments: &str) -> (Self, String) {
        let mut host =
            Self::start(dir.command(&format!("host --listen 127.0.0.1:0 --json {arguments}")));
        let line = host.wait_for("Hosting");
        (host, line)
    }

    pub(crate) fn address(&mut self) -> SocketAddr {
        self.wait_for("Hosting")
            .split(' ')
            .find_map(|word| word.parse().ok())
            .unwrap()
    }

    /// Its standard error so far.
    pub(super) fn stderr(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.printed.path().join("err")).unwrap()).into_owned()
    }

    /// Waits for a whole line that holds these words.
    #[track_caller]
    pub(crate) fn wait_for(&mut self, words: &str) -> String {
        eventually(words, || {
            let status = self.child.try_wait().unwrap();
            let stderr = self.stderr();
            let line = stderr
                .split_inclusive('\n')
                .find(|line| line.contains(words) && line.ends_with('\n'));
            assert!(
                line.is_some() || status.is_none(),
                "it ended without saying `{words}`:\n{stderr}"
            );
            line.map(|line| line.trim_end().to_owned())
        })
    }

    /// Waits for it to succeed with a finished game, and returns what it printed.
    #[track_caller]
    pub(super) fn result(mut self) -> Value {
        let status = eventually("the process ends", || self.child.try_wait().unwrap());
        assert!(
            status.success() && !self.stderr().contains("Not every guest"),
            "{status}\n{}",
            self.stderr()
        );
        let result: Value =
            serde_json::from_slice(&fs::read(self.printed.path().join("out")).unwrap()).unwrap();
        assert_eq!(result["finished"], true);
        result
    }

    /// Its resident memory in KiB, where the system shows that in a file.
    pub(super) fn memory(&self) -> Option<u64> {
        if !cfg!(target_os = "linux") {
            return None;
        }
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        let (_, rest) = status.split_once("VmRSS:").unwrap();
        let kibibytes = rest.split_whitespace().next().unwrap();
        Some(kibibytes.parse().unwrap())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A guest at a game of Grab that moves only when the test says so.
pub(super) struct Person(Guest<Grab>);

impl Person {
    /// Takes the last open seat.
    pub(super) fn join(dir: &WorkDir, address: SocketAddr) -> Self {
        let home = Home::at(dir.path("home"));
        let mut invitation = Invitation::new(
            address.into(),
            CODE.parse().unwrap(),
            Seat::human("Ola"),
            home,
        );
        invitation.first_patience = Duration::from_secs(120);
        let mut joining = Joining::start(invitation, || {}).unwrap();
        wait_until("the game begins", || {
            joining.step(STEP).unwrap();
            joining.has_begun()
        });
        Self(Guest::enter(joining).unwrap())
    }

    /// Plays until the game waits for this person in a round, or is over.
    pub(super) fn play_until_round(&mut self, round: u32) {
        let guest = &mut self.0;
        wait_until("the round comes", || {
            loop {
                if guest.finished().is_some() || (guest.is_asked() && guest.view().round() >= round)
                {
                    return true;
                }
                if guest.is_asked() {
                    guest
                        .play(&BasicPolicy::default().plan(guest.view()))
                        .unwrap();
                }
                if guest.step(STEP).unwrap().is_none() {
                    return false;
                }
            }
        });
    }

    /// Plays to the end, resigning if that is long in coming, and returns the record.
    pub(super) fn finish(mut self) -> String {
        self.play_until_round(LAST_ROUND);
        if self.0.finished().is_none() {
            self.0.resign().unwrap();
        }
        wait_until("the record comes", || {
            if self.0.finished().is_none() {
                self.0.step(STEP).unwrap();
            }
            self.0.finished().is_some()
        });
        self.0.finished().unwrap().record().to_ron()
    }

    /// Never moves, and waits for the record. Returns it with the name of the robot that stood in.
    pub(super) fn sit_out(mut self) -> (String, String) {
        let guest = &mut self.0;
        let record = eventually("the record comes", || {
            while guest.step(STEP).unwrap().is_some() {
                assert!(guest.stand_in().is_none() || !guest.is_asked());
            }
            guest.finished().map(|game| game.record().to_ron())
        });
        (record, guest.stand_in().unwrap().name.clone())
    }

    pub(super) fn guest(&mut self) -> &mut Guest<Grab> {
        &mut self.0
    }
}
