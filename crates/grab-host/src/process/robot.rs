//! A robot in a process of its own, whether a library or a program that speaks JSON.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use grab_game::View;
use grab_match::{Brain, Fault, FaultKind, Start, Thoughts};
use grab_play::Playable;

use super::link::{Allowance, Link};
use super::trouble::{Failure, TroubleSlot};
use super::wire::{Answer, Question};
use super::{Runner, json, launch};
use crate::catalog::{LibraryImage, Source};
use crate::plugin::{Description, decode_move, encode};
use crate::{Entrant, frame};

/// Runs a robot in a new process each time it is started, and ends that process after any fault.
pub struct ProcessRobot {
    entrant: Entrant,
    runner: Runner,
    link: Option<Link>,
    cancelled: Arc<AtomicBool>,
    thoughts: Thoughts,
    was_killed: bool,
    may_have_written: bool,
    /// How many bytes a program will have written in all, if it writes only answers and printing.
    expected_bytes: Option<u64>,
    /// Whether to collect the robot's notes and marks.
    pub watched: bool,
    /// Filled when a fault was not the robot's own.
    pub trouble: TroubleSlot,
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
            may_have_written: false,
            expected_bytes: None,
            watched: false,
            trouble: TroubleSlot::default(),
        }
    }

    /// The time of the last move, and, if watched, all that the robot has shown since this was last called.
    pub fn take_thoughts(&mut self) -> Thoughts {
        std::mem::take(&mut self.thoughts)
    }

    /// A flag that another thread can set to end the wait for this robot.
    pub fn canceller(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.cancelled)
    }

    /// Whether one of its processes was killed by somebody else, as a machine short of memory does.
    pub fn was_killed(&self) -> bool {
        self.was_killed
    }

    /// Whether it is a program that has been through its `end` hook, and is not known to have written no file there.
    pub fn may_have_written_at_end(&self) -> bool {
        self.may_have_written
    }

    /// Whether it is a running program that is known to have written to some file since it started.
    pub fn has_written_files(&mut self) -> bool {
        match (
            self.expected_bytes,
            self.link.as_mut().and_then(Link::bytes_written),
        ) {
            (Some(expected), Some(written)) => written > expected,
            _ => false,
        }
    }

    /// Asks a question and reads the answer. The process does not survive a fault.
    fn exchange<T>(
        &mut self,
        question: Vec<u8>,
        allowance: Option<Allowance>,
        read: impl FnOnce(&[u8], &mut Thoughts) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let Some(mut link) = self.link.take() else {
            return Err(Fault::new(FaultKind::Protocol, "is not running"));
        };
        let answer = link.ask(question, allowance);
        let printed = link.take_printed();
        if let (Some(expected), Ok(answer)) = (&mut self.expected_bytes, &answer) {
            *expected += (answer.len() + 1 + printed.len()) as u64;
        }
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
                Err(self.as_fault(link.judge(failure)))
            }
        }
    }

    fn as_fault(&self, failure: Failure) -> Fault {
        match failure {
            Failure::Robot(fault) => fault,
            Failure::Machine(trouble) => {
                let fault = Fault::new(FaultKind::Crash, format!("could not be run: {trouble}"));
                self.trouble.put(trouble);
                fault
            }
        }
    }

    fn ask_library(
        &mut self,
        question: &Question,
        allowance: Option<Allowance>,
    ) -> Result<Vec<u8>, Fault> {
        self.exchange(frame::pack(question), allowance, |bytes, thoughts| {
            let answer = read_answer(bytes)?;
            thoughts.notes = answer.thoughts.notes;
            thoughts.marks = answer.thoughts.marks;
            answer.fault.map_or(Ok(answer.chosen), Err)
        })
    }

    fn for_move(&self) -> Option<Allowance> {
        let limits = self.runner.limits;
        Some(Allowance {
            working: limits.move_time?,
            sleeping: limits.sleep_time()?,
        })
    }

    fn unless_debugging(&self, time: Duration) -> Option<Allowance> {
        self.runner.limits.move_time.map(|_| Allowance {
            working: time,
            sleeping: time,
        })
    }

    fn launch<G: Playable>(&mut self, start: &Start, view: &G::View) -> Result<(), Fault> {
        self.link = None;
        let allowance = self.unless_debugging(self.runner.limits.start_time);
        let entrant = self.entrant.clone();
        let robot = entrant.robot();
        match &robot.source {
            Source::Library {
                image, exported_as, ..
            } => {
                let link = launch::library(image.as_deref(), &self.runner, self.canceller());
                self.link = Some(link.map_err(|failure| self.as_fault(failure))?);
                let question = Question::Start {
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
                self.ask_library(&question, allowance).map(drop)
            }
            Source::Program {
                folder, command, ..
            } => {
                let state = robot.state_folder(&self.runner);
                let link = launch::program(folder, command, &state, &self.runner, self.canceller());
                self.link = Some(link.map_err(|failure| self.as_fault(failure))?);
                let question = json::Question::start::<G>(
                    start,
                    &robot.parameters,
                    entrant.parameters(),
                    view,
                );
                let ready = self.exchange(question.line(), allowance, |line, _| {
                    json::expect(line, json::Kind::Ready)
                });
                self.expected_bytes = self.link.as_mut().and_then(Link::bytes_written);
                ready.map_err(|fault| match launch::script_with_carriage_returns(folder, command) {
                    Some(script) => Fault::new(
                        fault.kind(),
                        format!("has Windows line ends in {script}, which a shell cannot run; save that with LF ones"),
                    ),
                    None => fault,
                })
            }
        }
    }

    fn end_program<G: Playable>(
        &mut self,
        view: &G::View,
        allowance: Option<Allowance>,
    ) -> Result<(), Fault> {
        let question: json::Question<'_, G::View> = json::Question::End {
            frame: view.frame(),
        };
        let before = self.link.as_mut().and_then(Link::bytes_written);
        let answer_length = self.exchange(question.line(), allowance, |line, _| {
            json::expect(line, json::Kind::Done)?;
            Ok(line.len() as u64 + 1)
        })?;
        let after = self.link.as_mut().and_then(Link::bytes_written);
        self.may_have_written = match (before, after) {
            (Some(before), Some(after)) => after != before + answer_length,
            _ => true,
        };
        Ok(())
    }
}

impl<G: Playable> Brain<G> for ProcessRobot {
    fn start(&mut self, start: &Start, view: &G::View) -> Result<(), Fault> {
        self.launch::<G>(start, view)
            .map_err(|fault| Fault::new(fault.kind(), format!("could not start: it {fault}")))
    }

    fn plan(&mut self, view: &G::View) -> Result<G::Move, Fault> {
        let watched = self.watched;
        let allowance = self.for_move();
        if self.entrant.robot().is_program() {
            let question: json::Question<'_, G::View> = json::Question::Turn {
                watched,
                frame: view.frame(),
            };
            return self.exchange(question.line(), allowance, json::read_move);
        }
        let question = Question::Plan {
            frame: encode(&view.frame()),
            watched,
        };
        decode_move(&self.ask_library(&question, allowance)?)
    }

    fn refused(&mut self, reason: &str) -> Result<(), Fault> {
        if self.entrant.robot().is_program()
            && let Some(link) = &self.link
        {
            let question: json::Question<'_, G::View> = json::Question::Refused { reason };
            link.tell(question.line());
            return Ok(());
        }
        self.ask_library(&Question::Refused(reason.to_owned()), self.for_move())
            .map(drop)
    }

    fn end(&mut self, view: &G::View) -> Result<(), Fault> {
        let allowance = self.unless_debugging(self.runner.limits.end_time);
        let result = if self.entrant.robot().is_program() {
            self.end_program::<G>(view, allowance)
        } else {
            let question = Question::End {
                frame: encode(&view.frame()),
            };
            self.ask_library(&question, allowance).map(drop)
        };
        self.link = None;
        result
    }
}

/// Lists the robots in a library, or with `None` those built into the runner's program.
pub(crate) fn describe(
    image: Option<&LibraryImage>,
    runner: &Runner,
) -> Result<Vec<Description>, Failure> {
    let time = runner.limits.start_time;
    let allowance = Allowance {
        working: time,
        sleeping: time,
    };
    let mut link = launch::library(image, runner, Arc::default())?;
    let answer = link.ask(frame::pack(&Question::Describe), Some(allowance));
    let failure = match answer.and_then(|bytes| Ok(read_answer(&bytes)?)) {
        Ok(Answer {
            fault: None,
            robots,
            ..
        }) => return Ok(robots),
        Ok(Answer {
            fault: Some(fault), ..
        }) => fault.into(),
        Err(Failure::Robot(fault)) => {
            Fault::new(fault.kind(), format!("failed while loading: it {fault}")).into()
        }
        Err(trouble) => trouble,
    };
    Err(link.judge(failure))
}

fn read_answer(bytes: &[u8]) -> Result<Answer, Fault> {
    postcard::from_bytes(bytes)
        .map_err(|_| Fault::new(FaultKind::Protocol, "gave a garbled answer"))
}
