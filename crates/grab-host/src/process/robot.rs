//! A robot in a process of its own, whether a library or a program that speaks JSON.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use grab_game::{Outcome, View};
use grab_match::{Brain, Fault, FaultKind, Start, Thoughts};
use grab_play::Playable;
use grab_protocol::encoding::{decode_move, encode};
use grab_protocol::{Description, ProtocolError, json};

use super::error::{Failure, ProcessError};
use super::link::{Link, TimeLimit};
use super::trouble::TroubleSlot;
use super::wire::{Reply, Request};
use super::{KeptProcesses, ProcessNeeds, Runner, launch};
use crate::catalog::{LibraryImage, Source};
use crate::{Entrant, frame};

/// Runs a robot in a new process each time it is started, unless one is [kept](Self::kept) for it, and ends that process
/// after any fault.
pub struct ProcessRobot {
    entrant: Entrant,
    runner: Runner,
    link: Option<Link>,
    cancelled: Arc<AtomicBool>,
    thoughts: Thoughts,
    was_killed: bool,
    may_have_written_at_end: bool,
    /// What a program had written to files when it was ready, such as an interpreter's caches.
    written_when_ready: Option<i64>,
    /// Whether to collect the robot's notes and marks.
    pub watched: bool,
    /// Filled when a fault was not the robot's own.
    pub trouble: TroubleSlot,
    /// Where the process waits for its next game, if its manifest asks for that. With `None` it is always ended.
    pub kept: Option<KeptProcesses>,
}

impl ProcessRobot {
    /// Prepares to run a robot. Nothing is started yet.
    pub fn new(entrant: Entrant, runner: &Runner) -> Self {
        Self {
            entrant,
            runner: runner.clone(),
            link: None,
            cancelled: Arc::default(),
            thoughts: Thoughts::default(),
            was_killed: false,
            may_have_written_at_end: false,
            written_when_ready: None,
            watched: false,
            trouble: TroubleSlot::default(),
            kept: None,
        }
    }

    /// The time of the last move, and, if watched, all that the robot has shown since this was last called.
    pub fn take_thoughts(&mut self) -> Thoughts {
        std::mem::take(&mut self.thoughts)
    }

    /// A flag that another thread can set to end the wait for this robot.
    pub(crate) fn canceller(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.cancelled)
    }

    /// Whether one of its processes was killed by somebody else, as a machine short of memory does.
    pub fn was_killed(&self) -> bool {
        self.was_killed
    }

    /// Whether it is a program that has been through its `end` hook, and is not known to have written no file there.
    pub fn may_have_written_at_end(&self) -> bool {
        self.may_have_written_at_end
    }

    /// Whether it is a running program that is known to have written to some file since it started.
    pub fn has_written_files(&mut self) -> bool {
        let Some(when_ready) = self.written_when_ready else {
            return false;
        };
        self.bytes_written_to_files()
            .is_some_and(|now| now > when_ready)
    }

    fn bytes_written_to_files(&mut self) -> Option<i64> {
        self.link.as_mut()?.bytes_written_to_files()
    }

    /// Sends a request and reads the answer. The process does not survive a fault.
    fn exchange<T>(
        &mut self,
        request: Vec<u8>,
        limit: Option<TimeLimit>,
        read: impl FnOnce(&[u8], &mut Thoughts) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let Some(mut link) = self.link.take() else {
            return Err(ProcessError::NotRunning.into());
        };
        let answer = link.ask(request, limit);
        let printed = link.take_printed();

        let result = answer.and_then(|answer| Ok(read(&answer, &mut self.thoughts)?));
        if self.watched {
            self.thoughts.print(&printed);
        } else {
            self.thoughts = Thoughts::default();
        }
        self.thoughts.time = link.took;
        match result {
            Ok(value) => {
                self.link = Some(link);
                Ok(value)
            }
            Err(failure) => {
                self.was_killed |= link.was_killed();
                Err(self.as_fault(link.blame_machine_if_due(failure)))
            }
        }
    }

    fn as_fault(&self, failure: Failure) -> Fault {
        match failure {
            Failure::Robot(fault) => fault,
            Failure::Machine(trouble) => {
                self.trouble.put(trouble.clone());
                ProcessError::Machine(trouble).into()
            }
        }
    }

    fn ask_library(
        &mut self,
        request: &Request,
        limit: Option<TimeLimit>,
    ) -> Result<Vec<u8>, Fault> {
        self.exchange(frame::pack(request), limit, |bytes, thoughts| {
            let reply = read_reply(bytes)?;
            thoughts.notes = reply.thoughts.notes;
            thoughts.marks = reply.thoughts.marks;
            match reply.fault {
                Some(fault) => Err(fault),
                None => Ok(reply.chosen),
            }
        })
    }

    fn move_limit(&self) -> Option<TimeLimit> {
        let limits = self.runner.limits;
        Some(TimeLimit {
            working: limits.move_time?,
            sleeping: limits.sleep_time()?,
        })
    }

    fn limit_unless_debugging(&self, time: Duration) -> Option<TimeLimit> {
        if self.runner.limits.is_debugging() {
            return None;
        }
        Some(TimeLimit::of(time))
    }

    fn launch<G: Playable>(&mut self, start: &Start, view: &G::View) -> Result<(), Fault> {
        self.link = None;
        let limit = self.limit_unless_debugging(self.runner.limits.start_time);
        let entrant = self.entrant.clone();
        let robot = entrant.robot();
        // Games are checked before they begin. This is for a robot that takes a seat over, or joins one.
        if let Err(problem) = robot.check_edition(view.edition()) {
            return Err(Fault::new(FaultKind::Protocol, problem.to_string()));
        }
        match &robot.source {
            Source::Library {
                image, exported_as, ..
            } => {
                let link = launch::library(image.as_deref(), &self.runner, self.canceller());
                self.link = Some(link.map_err(|failure| self.as_fault(failure))?);
                if robot.is_sandboxed() {
                    self.compile()?;
                }
                let request = Request::Start {
                    game: G::KIND,
                    robot: exported_as.clone(),
                    folders: robot.folders(&self.runner),
                    parameters: entrant.parameters().clone(),
                    seat: start.seat,
                    seed: start.seed,
                    move_time: start.move_time,
                    fixed: encode(&view.fixed()),
                    frame: encode(&view.frame()),
                };
                self.ask_library(&request, limit)?;
                Ok(())
            }
            Source::Program {
                folder,
                command,
                needs,
                ..
            } => {
                let request =
                    json::Request::start::<G>(start, &robot.parameters, entrant.parameters(), view);
                if let Some(ready) = self.start_kept_program(request.line(), limit) {
                    return ready;
                }
                self.start_program(folder, command, *needs, request.line(), limit)
            }
        }
    }

    /// `None` if no process is kept for this robot, or the one that was has ended.
    fn start_kept_program(
        &mut self,
        request: Vec<u8>,
        limit: Option<TimeLimit>,
    ) -> Option<Result<(), Fault>> {
        let mut link = self.kept.as_ref()?.take(&self.entrant)?;
        link.begin_next_game(self.canceller());
        self.link = Some(link);
        let was_killed = self.was_killed;
        match self.wait_until_ready(request, limit) {
            Err(fault) if fault.kind() == FaultKind::Crash => {
                self.was_killed = was_killed;
                None
            }
            ready => Some(ready),
        }
    }

    fn start_program(
        &mut self,
        folder: &Path,
        command: &[String],
        needs: ProcessNeeds,
        request: Vec<u8>,
        limit: Option<TimeLimit>,
    ) -> Result<(), Fault> {
        let mut runner = self.runner.clone();
        runner.limits = needs.within(runner.limits)?;
        let state = self.entrant.robot().state_folder(&runner);
        let link = launch::program(folder, command, &state, &runner, self.canceller());
        self.link = Some(link.map_err(|failure| self.as_fault(failure))?);
        let ready = self.wait_until_ready(request, limit);
        if let Err(fault) = &ready
            && let Some(script) = launch::script_with_carriage_returns(folder, command)
        {
            return Err(ProcessError::WindowsLineEnds {
                script: script.to_owned(),
                kind: fault.kind(),
            }
            .into());
        }
        ready
    }

    fn wait_until_ready(
        &mut self,
        request: Vec<u8>,
        limit: Option<TimeLimit>,
    ) -> Result<(), Fault> {
        let ready = self.exchange(request, limit, |line, _| {
            json::expect(line, json::AnswerKind::Ready)
        });
        self.written_when_ready = self.bytes_written_to_files();
        ready
    }

    /// Ends the process after a game, or keeps it for the next one.
    fn release(&mut self) {
        if let Some(link) = self.link.take()
            && let Some(kept) = &self.kept
            && let Source::Program { needs, .. } = &self.entrant.robot().source
            && needs.is_kept
        {
            kept.put(self.entrant.clone(), link);
        }
    }

    /// Has the child compile its packed robot. This has a time limit even under a debugger, since no robot runs yet.
    fn compile(&mut self) -> Result<(), Fault> {
        let time = self.runner.limits.compile_time;
        let request = Request::Compile(self.runner.sandbox_settings());
        match self.ask_library(&request, Some(TimeLimit::of(time))) {
            Ok(_no_move) => Ok(()),
            Err(_) if self.thoughts.time > time => Err(ProcessError::TooSlowToCompile(time).into()),
            Err(fault) => Err(fault),
        }
    }

    fn end_program<G: Playable>(
        &mut self,
        view: &G::View,
        limit: Option<TimeLimit>,
    ) -> Result<(), Fault> {
        let request: json::Request<'_, G::View> = json::Request::End {
            ranks: view.outcome().map_or(&[], Outcome::ranks),
            frame: view.frame(),
        };
        let before = self.bytes_written_to_files();
        self.exchange(request.line(), limit, |line, _| {
            json::expect(line, json::AnswerKind::Done)
        })?;
        let after = self.bytes_written_to_files();
        self.may_have_written_at_end = before.is_none() || after != before;
        Ok(())
    }
}

impl<G: Playable> Brain<G> for ProcessRobot {
    fn start(&mut self, start: &Start, view: &G::View) -> Result<(), Fault> {
        self.launch::<G>(start, view)
            .map_err(|fault| ProcessError::WhileStarting(fault).into())
    }

    fn plan(&mut self, view: &G::View) -> Result<G::Move, Fault> {
        let watched = self.watched;
        let limit = self.move_limit();
        if self.entrant.robot().is_program() {
            let request: json::Request<'_, G::View> = json::Request::Turn {
                watched,
                frame: view.frame(),
            };
            return self.exchange(request.line(), limit, json::read_move);
        }
        let request = Request::Plan {
            frame: encode(&view.frame()),
            watched,
        };
        decode_move(&self.ask_library(&request, limit)?)
    }

    fn refused(&mut self, reason: &str) -> Result<(), Fault> {
        if self.entrant.robot().is_program()
            && let Some(link) = &self.link
        {
            let request: json::Request<'_, G::View> = json::Request::Refused { reason };
            link.tell(request.line());
            return Ok(());
        }
        self.ask_library(&Request::Refused(reason.to_owned()), self.move_limit())?;
        Ok(())
    }

    fn end(&mut self, view: &G::View) -> Result<(), Fault> {
        let limit = self.limit_unless_debugging(self.runner.limits.end_time);
        let result = if self.entrant.robot().is_program() {
            self.end_program::<G>(view, limit)
        } else {
            let request = Request::End {
                frame: encode(&view.frame()),
            };
            self.ask_library(&request, limit).map(|_no_move| ())
        };
        self.release();
        result
    }
}

/// Lists the robots in a library, or with `None` those built into the runner's program.
pub(crate) fn describe(
    image: Option<&LibraryImage>,
    runner: &Runner,
) -> Result<Vec<Description>, Failure> {
    let limit = TimeLimit::of(runner.limits.start_time);
    let mut link = launch::library(image, runner, Arc::default())?;
    let answer = link.ask(frame::pack(&Request::Describe), Some(limit));
    let failure = match answer.and_then(|bytes| Ok(read_reply(&bytes)?)) {
        Ok(reply) => match reply.fault {
            Some(fault) => fault.into(),
            None => return Ok(reply.robots),
        },
        Err(Failure::Robot(fault)) => ProcessError::WhileLoading(fault).into(),
        Err(trouble) => trouble,
    };
    Err(link.blame_machine_if_due(failure))
}

fn read_reply(bytes: &[u8]) -> Result<Reply, Fault> {
    postcard::from_bytes(bytes).map_err(|_| ProtocolError::Garbled.into())
}
