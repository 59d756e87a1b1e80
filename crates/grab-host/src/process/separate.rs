//! A robot in a process of its own, whether a library or a program that speaks JSON.

use std::io;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use grab_game::View;
use grab_match::{Brain, Fault, FaultKind, Start, Thoughts};

use super::child::CHILD_ARGUMENT;
use super::link::{Allowance, Link};
use super::wire::{self, Answer, Question};
use super::{Guarded, Runner, json};
use crate::catalog::{LibraryImage, Source};
use crate::plugin::{Description, decode_move, encode};
use crate::{Entrant, Hosted};

/// Runs a robot in a new process each time it is started, and ends that process after any fault.
pub struct Separate {
    entrant: Entrant,
    runner: Runner,
    link: Option<Link>,
    cancelled: Arc<AtomicBool>,
    thoughts: Thoughts,
    /// Whether to collect the robot's notes and marks.
    pub watched: bool,
}

impl Separate {
    /// Prepares to run a robot. Nothing is started yet.
    pub fn new(entrant: Entrant, runner: &Runner) -> Self {
        let (cancelled, thoughts) = Default::default();
        Self {
            entrant,
            runner: runner.clone(),
            link: None,
            cancelled,
            thoughts,
            watched: false,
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

    fn speaks_json(&self) -> bool {
        matches!(self.entrant.robot().source, Source::Program { .. })
    }

    /// Asks a question and reads the answer. The process does not survive a fault.
    fn exchange<T>(
        &mut self,
        question: Vec<u8>,
        allowance: Option<Allowance>,
        read: impl FnOnce(&[u8], &mut Thoughts) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let mut link = self
            .link
            .take()
            .ok_or_else(|| Fault::new(FaultKind::Protocol, "is not running"))?;
        let result = link
            .ask(question, allowance)
            .and_then(|answer| read(&answer, &mut self.thoughts));
        let printed = link.take_printed();
        if self.watched {
            self.thoughts.print(&printed);
        } else {
            self.thoughts = Thoughts::default();
        }
        self.thoughts.time = link.took;
        self.link = result.is_ok().then_some(link);
        result
    }

    fn ask_library(
        &mut self,
        question: &Question,
        allowance: Option<Allowance>,
    ) -> Result<Vec<u8>, Fault> {
        self.exchange(wire::pack(question), allowance, |bytes, thoughts| {
            let answer = read_answer(bytes)?;
            (thoughts.notes, thoughts.marks) = (answer.thoughts.notes, answer.thoughts.marks);
            answer.fault.map_or(Ok(answer.chosen), Err)
        })
    }

    fn for_move(&self) -> Option<Allowance> {
        let limits = self.runner.limits;
        limits
            .move_time
            .zip(limits.sleep_time())
            .map(|(working, sleeping)| Allowance { working, sleeping })
    }

    fn unless_debugging(&self, time: Duration) -> Option<Allowance> {
        self.runner.limits.move_time.map(|_| Allowance {
            working: time,
            sleeping: time,
        })
    }

    fn launch<G: Hosted>(&mut self, start: &Start, view: &G::View) -> Result<(), Fault> {
        self.link = None;
        let allowance = self.unless_debugging(self.runner.limits.start_time);
        let entrant = self.entrant.clone();
        match &entrant.robot().source {
            Source::Library { image, exported_as } => {
                self.link = Some(open_library(
                    image.as_deref(),
                    &self.runner,
                    self.canceller(),
                )?);
                let question = Question::Start {
                    game: G::KIND,
                    robot: exported_as.clone(),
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
                self.link = Some(open_program(
                    folder,
                    command,
                    &self.runner,
                    self.canceller(),
                )?);
                let question = json::Question::start::<G>(
                    start,
                    &entrant.robot().parameters,
                    entrant.parameters(),
                    view,
                );
                self.exchange(question.line(), allowance, |line, _| {
                    json::expect(line, json::Kind::Ready)
                })
            }
        }
    }
}

impl<G: Hosted> Brain<G> for Separate {
    fn start(&mut self, start: &Start, view: &G::View) -> Result<(), Fault> {
        self.launch::<G>(start, view)
            .map_err(|fault| Fault::new(fault.kind(), format!("could not start: it {fault}")))
    }

    fn plan(&mut self, view: &G::View) -> Result<G::Move, Fault> {
        let (watched, allowance) = (self.watched, self.for_move());
        if self.speaks_json() {
            let question: json::Question<'_, G::View> = json::Question::Turn {
                watched,
                frame: view.frame(),
            };
            return self.exchange(question.line(), allowance, json::read_move);
        }
        decode_move(&self.ask_library(
            &Question::Plan {
                frame: encode(&view.frame()),
                watched,
            },
            allowance,
        )?)
    }

    fn refused(&mut self, reason: &str) -> Result<(), Fault> {
        if let Some(link) = self.link.as_ref().filter(|_| self.speaks_json()) {
            let question: json::Question<'_, G::View> = json::Question::Refused { reason };
            link.tell(question.line());
            return Ok(());
        }
        self.ask_library(&Question::Refused(reason.to_owned()), self.for_move())
            .map(drop)
    }

    fn end(&mut self, view: &G::View) -> Result<(), Fault> {
        let allowance = self.unless_debugging(self.runner.limits.end_time);
        let result = if self.speaks_json() {
            let question: json::Question<'_, G::View> = json::Question::End {
                frame: view.frame(),
            };
            self.exchange(question.line(), allowance, |line, _| {
                json::expect(line, json::Kind::Done)
            })
        } else {
            self.ask_library(
                &Question::End {
                    frame: encode(&view.frame()),
                },
                allowance,
            )
            .map(drop)
        };
        self.link = None;
        result
    }
}

/// Lists the robots in a library, or with `None` those built into the runner's program. The error is a sentence's
/// predicate, as a fault's is.
pub(crate) fn describe(
    image: Option<&LibraryImage>,
    runner: &Runner,
) -> Result<Vec<Description>, String> {
    let allowance = Allowance {
        working: runner.limits.start_time,
        sleeping: runner.limits.start_time,
    };
    let mut link =
        open_library(image, runner, Arc::default()).map_err(|fault| fault.to_string())?;
    let answer = link
        .ask(wire::pack(&Question::Describe), Some(allowance))
        .and_then(|bytes| read_answer(&bytes));
    let answer = answer.map_err(|fault| format!("failed while loading: it {fault}"))?;
    answer
        .fault
        .map_or(Ok(answer.robots), |fault| Err(fault.to_string()))
}

fn read_answer(bytes: &[u8]) -> Result<Answer, Fault> {
    postcard::from_bytes(bytes)
        .map_err(|_| Fault::new(FaultKind::Protocol, "gave a garbled answer"))
}

fn open_library(
    image: Option<&LibraryImage>,
    runner: &Runner,
    cancelled: Arc<AtomicBool>,
) -> Result<Link, Fault> {
    let open = || {
        let scratch = Guarded::scratch()?;
        let mut command = runner.command();
        command.arg(CHILD_ARGUMENT).args(
            image
                .map(|image| image.copy_into(scratch.path()))
                .transpose()?,
        );
        Link::open(
            &mut command,
            scratch,
            |input, _| wire::read(input),
            runner.limits,
            cancelled,
        )
    };
    open().map_err(|error: io::Error| {
        let folder = std::env::temp_dir();
        Fault::new(
            FaultKind::Crash,
            format!(
                "got no process, or no room in {}: {error}",
                folder.display()
            ),
        )
    })
}

fn open_program(
    folder: &Path,
    words: &[String],
    runner: &Runner,
    cancelled: Arc<AtomicBool>,
) -> Result<Link, Fault> {
    let (program, arguments) = words
        .split_first()
        .expect("a manifest's command is never empty");
    let local = folder.join(program);
    let mut command = if local.is_file() {
        Command::new(local)
    } else {
        Command::new(program)
    };
    command.args(arguments).current_dir(folder);
    let open = |scratch| {
        Link::open(
            &mut command,
            scratch,
            json::read_answer,
            runner.limits,
            cancelled,
        )
    };
    Guarded::scratch().and_then(open).map_err(|error| {
        let cause = match error.kind() {
            io::ErrorKind::NotFound => {
                format!("needs `{program}`, which was not found; install it or mend the manifest")
            }
            _ => format!("needs `{program}`, which cannot be run: {error}"),
        };
        Fault::new(FaultKind::Crash, cause)
    })
}
