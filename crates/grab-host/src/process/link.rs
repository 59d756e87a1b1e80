//! Questions and answers with a robot's process, under limits of time, memory and output.
//!
//! One thread writes to the process and another reads from it, so that the caller is never blocked by a pipe. What the
//! robot prints goes to a file, which is complete by the time its answer arrives.

use std::fs::File;
use std::io::{self, BufReader, PipeReader, PipeWriter, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

use grab_match::{Fault, FaultKind};

use super::limited::LimitedProcess;
use super::scratch::check_machine;
use super::trouble::Failure;
use super::{Limits, Pipes, ProcessGroup, json, last_words};
use crate::{frame, os};

/// How often a process is looked at while it thinks, and between its moves.
const BUSY_TICK: Duration = Duration::from_millis(10);
const IDLE_TICK: Duration = Duration::from_millis(500);
/// How long may pass between a process's end and the end of its output, in either order.
const LINGER: Duration = Duration::from_secs(2);
/// A robot that has answered needs less than this, of processor time and in all, to go back to waiting.
const SETTLING_CPU: Duration = Duration::from_millis(2);
const SETTLING_TIME: Duration = Duration::from_millis(500);
/// A robot that works on after this many answers in a row thinks in the background, and is not waited for again.
const RESTLESS: u32 = 3;

/// How a robot's process talks.
#[derive(Clone)]
pub(super) enum Protocol {
    /// This program's own frames.
    Library,
    /// JSON lines, from a program whose files are in this folder.
    Json { folder: PathBuf },
}

/// The time allowed for one answer.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    pub(super) working: Duration,
    pub(super) sleeping: Duration,
}

struct Message {
    bytes: Vec<u8>,
    /// Whether a [`json::MARKER`] goes into the robot's output first.
    is_marked: bool,
}

struct Answer {
    bytes: Vec<u8>,
    /// The markers that came before it.
    markers: u64,
}

pub(super) struct Link {
    /// The reading thread adds to this. On Windows it must be closed before the process's scratch folder can go.
    _printed: Option<Arc<File>>,
    process: Arc<Mutex<LimitedProcess>>,
    protocol: Protocol,
    /// `None` once the process has ended.
    messages: Option<Sender<Message>>,
    answers: Receiver<io::Result<Answer>>,
    cancelled: Arc<AtomicBool>,
    has_answered: bool,
    /// The markers sent so far.
    markers: u64,
    /// After how many answers in a row the robot went on working.
    restless: u32,
    /// The processor time that the last question took.
    pub(super) took: Duration,
}

impl Link {
    /// Takes over a group that has been started.
    pub(super) fn open(
        group: ProcessGroup,
        pipes: Pipes,
        protocol: Protocol,
        limits: Limits,
        cancelled: Arc<AtomicBool>,
    ) -> io::Result<Self> {
        let Pipes {
            input,
            output,
            echo,
        } = pipes;
        let (echo, printed) = match protocol {
            Protocol::Library => (None, None),
            Protocol::Json { .. } => {
                let printed = File::options().append(true).open(group.printed_file())?;
                (Some(echo), Some(Arc::new(printed)))
            }
        };
        let process = Arc::new(Mutex::new(LimitedProcess::new(group, limits)?));

        let (messages, unsent) = mpsc::channel();
        let watched = Arc::downgrade(&process);
        let writer = thread::Builder::new().name("robot input".into());
        writer.spawn(move || write_messages(&unsent, input, echo, &watched))?;

        let (arrived, answers) = mpsc::sync_channel(1);
        let reader = thread::Builder::new().name("robot output".into());
        let lent = printed.as_ref().map(Arc::downgrade);
        reader.spawn(move || read_answers(output, lent.as_ref(), &arrived))?;

        Ok(Self {
            _printed: printed,
            process,
            protocol,
            messages: Some(messages),
            answers,
            cancelled,
            has_answered: false,
            markers: 0,
            restless: 0,
            took: Duration::ZERO,
        })
    }

    /// Sends a message that gets no answer. If the process is gone, the next question shows it.
    pub(super) fn tell(&self, bytes: Vec<u8>) {
        self.send(Message {
            bytes,
            is_marked: false,
        });
    }

    /// Sends a question and waits for its answer.
    pub(super) fn ask(
        &mut self,
        bytes: Vec<u8>,
        allowance: Option<Allowance>,
    ) -> Result<Vec<u8>, Failure> {
        // A program may say that it is ready before it has read anything, so the first question has no marker.
        let is_marked = self.has_answered && matches!(self.protocol, Protocol::Json { .. });
        if is_marked {
            self.let_settle();
            self.markers += 1;
        }
        let began = self.process().group.cpu_time();
        self.send(Message { bytes, is_marked });
        let answer = self.wait_for_answer(began, allowance);
        self.has_answered = true;
        answer
    }

    /// Gives the blame for a failure to the machine, if that is in trouble now.
    pub(super) fn judge(&self, failure: Failure) -> Failure {
        match check_machine(self.process().group.scratch()) {
            Ok(()) => failure,
            Err(error) => error.into(),
        }
    }

    /// Whether the process was ended by a signal that this program did not send.
    pub(super) fn was_killed(&self) -> bool {
        self.process().was_killed()
    }

    /// How many bytes the robot has written to files and pipes, if the system tells.
    pub(super) fn bytes_written(&mut self) -> Option<u64> {
        self.let_settle();
        self.process().group.bytes_written()
    }

    /// Forgets what the robot has printed, and returns the end of it.
    pub(super) fn take_printed(&self) -> String {
        self.process().take_printed()
    }

    fn process(&self) -> MutexGuard<'_, LimitedProcess> {
        lock(&self.process)
    }

    fn send(&self, message: Message) {
        if let Some(messages) = &self.messages {
            let _ = messages.send(message);
        }
    }

    /// Waits until the robot has gone back to waiting. By then, all that it had to say is in the pipe.
    fn let_settle(&mut self) {
        if self.restless >= RESTLESS {
            return;
        }
        let mut process = lock(&self.process);
        let began = Instant::now();
        let mut cpu_before = None;
        while process.group.is_runnable() {
            let cpu = process.group.cpu_time();
            if cpu - *cpu_before.get_or_insert(cpu) > SETTLING_CPU
                || began.elapsed() > SETTLING_TIME
            {
                self.restless += 1;
                return;
            }
            thread::sleep(Duration::from_micros(50));
        }
        self.restless = 0;
    }

    fn wait_for_answer(
        &mut self,
        began: Duration,
        allowance: Option<Allowance>,
    ) -> Result<Vec<u8>, Failure> {
        self.took = Duration::ZERO;
        let mut slept = Duration::ZERO;
        let mut output_ended: Option<Instant> = None;
        let mut process_ended: Option<Instant> = None;
        loop {
            let tick = Instant::now();
            let heard = self.answers.recv_timeout(BUSY_TICK);
            if matches!(heard, Err(RecvTimeoutError::Disconnected)) {
                output_ended.get_or_insert(tick);
                thread::sleep(BUSY_TICK / 10);
            }
            let mut process = lock(&self.process);
            process.enforce_limits()?;
            self.took = process.group.cpu_time().saturating_sub(began);
            if let Some(Allowance { working, .. }) = allowance
                && self.took > working
            {
                let cause = format!("took more than {working:?} of processor time");
                return Err(Fault::new(FaultKind::Timeout, cause).into());
            }
            if let Ok(answer) = heard {
                return self.accept(answer);
            }

            if let Some(status) = process.group.status() {
                // What it wrote before its end is still read. For that to end too, the writing thread must go.
                self.messages = None;
                let since = *process_ended.get_or_insert(tick);
                if output_ended.is_some() || since.elapsed() > LINGER {
                    let ending = os::describe_exit(status);
                    return Err(
                        last_words::crash(&ending, &process.printed(), self.folder()).into(),
                    );
                }
            } else if !process.group.is_runnable() {
                if output_ended.is_some_and(|ended| ended.elapsed() > LINGER) {
                    return Err(Fault::new(
                        FaultKind::Protocol,
                        "closed its output without answering",
                    )
                    .into());
                }
                // A long tick means that this process was stopped or starved too, which is not the robot's doing.
                slept += tick.elapsed().min(5 * BUSY_TICK);
            }
            if let Some(Allowance { sleeping, .. }) = allowance
                && slept > sleeping
            {
                return Err(overslept(sleeping, &process.printed()).into());
            }
            if self.cancelled.load(Ordering::Relaxed) {
                return Err(Fault::new(FaultKind::Timeout, "was stopped").into());
            }
        }
    }

    fn accept(&self, answer: io::Result<Answer>) -> Result<Vec<u8>, Failure> {
        let cause = match answer {
            Ok(answer) if answer.markers == self.markers => return Ok(answer.bytes),
            Ok(extra) => format!(
                "gave an extra answer that nothing had asked for: {}",
                last_words::quote(&String::from_utf8_lossy(&extra.bytes))
            ),
            Err(error) if error.kind() != io::ErrorKind::InvalidData => return Err(error.into()),
            Err(error) => match self.protocol {
                Protocol::Library => "wrote to a file descriptor that is not its own".to_owned(),
                Protocol::Json { .. } => error.to_string(),
            },
        };
        Err(Fault::new(FaultKind::Protocol, cause).into())
    }

    fn folder(&self) -> Option<&std::path::Path> {
        match &self.protocol {
            Protocol::Library => None,
            Protocol::Json { folder } => Some(folder),
        }
    }
}

/// What it printed last may have been meant as the answer.
fn overslept(limit: Duration, printed: &str) -> Fault {
    let mut cause = format!("gave no answer in {limit:?}, asleep or blocked");
    if let Some(line) = last_words::last_line(printed) {
        cause += &format!(" after printing: {line}");
    }
    Fault::new(FaultKind::Timeout, cause)
}

/// Between messages, this thread also keeps an eye on the robot's own threads.
fn write_messages(
    unsent: &Receiver<Message>,
    mut input: PipeWriter,
    mut echo: Option<PipeWriter>,
    process: &Weak<Mutex<LimitedProcess>>,
) {
    loop {
        match unsent.recv_timeout(IDLE_TICK) {
            Ok(message) => {
                if message.is_marked
                    && let Some(echo) = &mut echo
                {
                    let _ = echo.write_all(json::MARKER);
                }
                if input.write_all(&message.bytes).is_err() {
                    return;
                }
            }
            Err(RecvTimeoutError::Timeout) => {
                let Some(process) = process.upgrade() else {
                    return;
                };
                if lock(&process).enforce_limits().is_err() {
                    return;
                }
            }
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

/// Reads JSON lines if there is a file for those that are no answer, and else frames. It returns when the output ends.
fn read_answers(
    output: PipeReader,
    printed: Option<&Weak<File>>,
    arrived: &SyncSender<io::Result<Answer>>,
) {
    let mut output = BufReader::new(output);
    let mut markers = 0;
    loop {
        let bytes = match printed {
            Some(printed) => json::read_answer(&mut output, printed, &mut markers),
            None => frame::read_bytes(&mut output, frame::PROCESS_LIMIT),
        };
        match bytes {
            Ok(bytes) => {
                if arrived.send(Ok(Answer { bytes, markers })).is_err() {
                    return;
                }
            }
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => return,
            Err(error) => {
                let _ = arrived.send(Err(error));
                return;
            }
        }
    }
}

fn lock(process: &Mutex<LimitedProcess>) -> MutexGuard<'_, LimitedProcess> {
    process.lock().unwrap_or_else(PoisonError::into_inner)
}
