//! Questions and answers with a robot's process, under limits of time, memory and output.
//!
//! A thread reads all that the process writes, so that the caller is never blocked by a pipe. What the robot prints goes
//! to a file, which is complete by the time its answer arrives.

use std::fs::File;
use std::io::{self, BufReader, PipeReader, PipeWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

use grab_protocol::printed::quote;

use super::error::{Failure, ProcessError};
use super::input::Input;
use super::limited::LimitedProcess;
use super::scratch::check_machine;
use super::{Limits, Pipes, ProcessGroup, last_words, lines};
use crate::{frame, os};

/// How often a process is looked at while it thinks.
const BUSY_TICK: Duration = Duration::from_millis(10);
/// How long may pass between a process's end and the end of its output, in either order.
const LINGER: Duration = Duration::from_secs(2);
/// A robot that has answered needs less than this, of processor time and in all, to go back to waiting.
const SETTLING_CPU: Duration = Duration::from_millis(2);
const SETTLING_TIME: Duration = Duration::from_millis(500);
/// A robot that works on after this many answers in a row thinks in the background, and is not waited for again.
const MOST_BUSY_ANSWERS: u32 = 3;
/// The answer to a question, and one more, which is enough to show that the robot has answered too often.
const ANSWERS_KEPT: usize = 2;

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
pub(super) struct TimeLimit {
    /// Processor time.
    pub(super) working: Duration,
    /// Time spent asleep or blocked.
    pub(super) sleeping: Duration,
}

impl TimeLimit {
    /// The same time for working and for sleeping.
    pub(super) fn of(time: Duration) -> Self {
        Self {
            working: time,
            sleeping: time,
        }
    }
}

struct Incoming {
    bytes: Vec<u8>,
    /// How many bytes the robot wrote for it.
    length: usize,
    /// The markers that came before it.
    markers: u64,
}

pub(super) struct Link {
    /// The reading thread adds to this. On Windows it must be closed before the process's scratch folder can go.
    _printed: Option<Arc<File>>,
    process: Arc<Mutex<LimitedProcess>>,
    protocol: Protocol,
    input: Input,
    /// Puts a [`lines::MARKER`] into a program's output. It is `None` for a library, and once the process has ended.
    marker_pipe: Option<PipeWriter>,
    answers: Receiver<Result<Incoming, Failure>>,
    cancelled: Arc<AtomicBool>,
    has_answered: bool,
    /// How many bytes the answers so far have had, with their line ends.
    answered_bytes: u64,
    /// The markers sent so far.
    markers: u64,
    /// After how many answers in a row the robot went on working.
    busy_after_answers: u32,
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
    ) -> Result<Self, Failure> {
        let Pipes {
            input,
            output,
            echo,
        } = pipes;
        let mut marker_pipe = None;
        let mut printed = None;
        if let Protocol::Json { .. } = protocol {
            marker_pipe = Some(echo);
            let file = File::options().append(true).open(group.printed_file())?;
            printed = Some(Arc::new(file));
        }
        let process = Arc::new(Mutex::new(LimitedProcess::new(group, limits)?));

        // A robot's own threads may work on between its moves.
        let weak_process = Arc::downgrade(&process);
        let input = Input::new(input, move || {
            if let Some(process) = weak_process.upgrade() {
                let _ = lock(&process).enforce_limits();
            }
        })?;

        let (arrived, answers) = mpsc::sync_channel(ANSWERS_KEPT);
        let reader = thread::Builder::new().name("robot output".into());
        let weak_printed = printed.as_ref().map(Arc::downgrade);
        reader.spawn(move || read_answers(output, weak_printed.as_ref(), &arrived))?;

        Ok(Self {
            _printed: printed,
            process,
            protocol,
            input,
            marker_pipe,
            answers,
            cancelled,
            has_answered: false,
            answered_bytes: 0,
            markers: 0,
            busy_after_answers: 0,
            took: Duration::ZERO,
        })
    }

    /// Prepares a kept process for another game, whose waits `cancelled` ends.
    pub(super) fn begin_next_game(&mut self, cancelled: Arc<AtomicBool>) {
        self.cancelled = cancelled;
        self.busy_after_answers = 0;
    }

    /// Sends a message that gets no answer. If the process is gone, the next question shows it.
    pub(super) fn tell(&self, bytes: Vec<u8>) {
        self.input.send(bytes);
    }

    /// Sends a question and waits for its answer.
    pub(super) fn ask(
        &mut self,
        bytes: Vec<u8>,
        limit: Option<TimeLimit>,
    ) -> Result<Vec<u8>, Failure> {
        // A program may say that it is ready before it has read anything, so the first question has no marker.
        let is_marked = self.has_answered && matches!(self.protocol, Protocol::Json { .. });
        if is_marked {
            self.wait_until_idle();
            self.mark_output();
        }
        let began = self.process().group.cpu_time();
        self.input.send(bytes);
        let answer = self.wait_for_answer(began, limit);
        self.has_answered = true;
        answer
    }

    /// Replaces a failure with the machine's trouble, if the machine is in trouble now.
    pub(super) fn blame_machine_if_due(&self, failure: Failure) -> Failure {
        match check_machine(self.process().group.scratch()) {
            Ok(()) => failure,
            Err(error) => error.into(),
        }
    }

    /// Whether the process was ended by a signal that this program did not send.
    pub(super) fn was_killed(&self) -> bool {
        self.process().was_killed()
    }

    /// How many bytes a program has written other than its answers and its printing, if the system tells. Only the
    /// change from one reading to another is exact, since the system may forget a process that has ended.
    pub(super) fn bytes_written_to_files(&mut self) -> Option<i64> {
        self.wait_until_idle();
        let mut process = self.process();
        let written = process.group.bytes_written()?;
        let explained = self.answered_bytes + process.printed_in_all();
        Some(written.cast_signed() - explained.cast_signed())
    }

    /// Forgets what the robot has printed, and returns the end of it.
    pub(super) fn take_printed(&self) -> String {
        self.process().take_printed()
    }

    fn process(&self) -> MutexGuard<'_, LimitedProcess> {
        lock(&self.process)
    }

    /// This never waits for long, since the reading thread keeps the pipe empty.
    fn mark_output(&mut self) {
        self.markers += 1;
        if let Some(pipe) = &mut self.marker_pipe {
            let _ = pipe.write_all(lines::MARKER);
        }
    }

    /// Waits until the robot has gone back to waiting. By then, all that it had to say is in the pipe.
    fn wait_until_idle(&mut self) {
        if self.busy_after_answers >= MOST_BUSY_ANSWERS {
            return;
        }
        let mut process = lock(&self.process);
        let began = Instant::now();
        let mut cpu_before = None;
        while process.group.is_runnable() {
            let cpu = process.group.cpu_time();
            let worked = cpu - *cpu_before.get_or_insert(cpu);
            if worked > SETTLING_CPU || began.elapsed() > SETTLING_TIME {
                self.busy_after_answers += 1;
                return;
            }
            thread::sleep(Duration::from_micros(50));
        }
        self.busy_after_answers = 0;
    }

    fn wait_for_answer(
        &mut self,
        began: Duration,
        limit: Option<TimeLimit>,
    ) -> Result<Vec<u8>, Failure> {
        self.took = Duration::ZERO;
        let mut slept = Duration::ZERO;
        let mut output_ended: Option<Instant> = None;
        let mut process_ended: Option<Instant> = None;
        loop {
            let tick = Instant::now();
            let received = self.answers.recv_timeout(BUSY_TICK);
            if matches!(received, Err(RecvTimeoutError::Disconnected)) {
                output_ended.get_or_insert(tick);
                thread::sleep(BUSY_TICK / 10);
            }
            let mut process = lock(&self.process);
            self.took = process.enforce_limits()?.saturating_sub(began);
            if let Some(TimeLimit { working, .. }) = limit
                && self.took > working
            {
                return Err(ProcessError::TooSlow(working).into());
            }
            if let Ok(answer) = received {
                let answer = answer?;
                self.answered_bytes += answer.length as u64;
                return self.accept(answer);
            }

            if let Some(status) = process.group.status() {
                // Its output is still read to the end, which comes only once the marker pipe is closed.
                self.marker_pipe = None;
                let since = *process_ended.get_or_insert(tick);
                if output_ended.is_some() || since.elapsed() > LINGER {
                    let ending = os::describe_exit(status);
                    return Err(
                        last_words::crash(&ending, &process.printed(), self.folder()).into(),
                    );
                }
            } else if !process.group.is_runnable() {
                if output_ended.is_some_and(|ended| ended.elapsed() > LINGER) {
                    return Err(ProcessError::OutputClosed.into());
                }
                // A long tick means that this process was stopped or starved too, which is not the robot's doing.
                slept += tick.elapsed().min(5 * BUSY_TICK);
            }
            if let Some(TimeLimit { sleeping, .. }) = limit
                && slept > sleeping
            {
                // What it printed last may have been meant as the answer.
                let last_words = last_words::last_line(&process.printed());
                return Err(ProcessError::Asleep {
                    limit: sleeping,
                    last_words,
                }
                .into());
            }
            if self.cancelled.load(Ordering::Relaxed) {
                return Err(ProcessError::Cancelled.into());
            }
        }
    }

    fn accept(&self, answer: Incoming) -> Result<Vec<u8>, Failure> {
        if answer.markers != self.markers {
            let quote = quote(&String::from_utf8_lossy(&answer.bytes));
            return Err(ProcessError::ExtraAnswer { quote }.into());
        }
        Ok(answer.bytes)
    }

    fn folder(&self) -> Option<&Path> {
        match &self.protocol {
            Protocol::Library => None,
            Protocol::Json { folder } => Some(folder),
        }
    }
}

/// Reads JSON lines if there is a file for those that are no answer, and else frames. It returns when the output ends.
fn read_answers(
    output: PipeReader,
    printed: Option<&Weak<File>>,
    arrived: &SyncSender<Result<Incoming, Failure>>,
) {
    let mut output = BufReader::new(output);
    let mut markers = 0;
    loop {
        let incoming = match printed {
            Some(printed) => read_line(&mut output, printed, &mut markers),
            None => read_frame(&mut output),
        };
        let Some(incoming) = incoming.transpose() else {
            return;
        };
        let is_last = incoming.is_err();
        let is_unwanted = matches!(
            arrived.try_send(incoming),
            Err(TrySendError::Disconnected(_))
        );
        if is_last || is_unwanted {
            return;
        }
    }
}

fn read_line(
    output: &mut BufReader<PipeReader>,
    printed: &Weak<File>,
    markers: &mut u64,
) -> Result<Option<Incoming>, Failure> {
    let line = lines::read_answer(output, printed, markers)?;
    Ok(line.map(|line| Incoming {
        bytes: line.text,
        length: line.length,
        markers: *markers,
    }))
}

/// A library's next answer, or `None` at the end of its output.
fn read_frame(output: &mut impl Read) -> Result<Option<Incoming>, Failure> {
    match frame::read_bytes(output, frame::PROCESS_LIMIT) {
        Ok(bytes) => Ok(Some(Incoming {
            length: bytes.len(),
            bytes,
            markers: 0,
        })),
        Err(error) => match error.kind() {
            io::ErrorKind::UnexpectedEof => Ok(None),
            // This program's own code writes only whole frames there.
            io::ErrorKind::InvalidData => Err(ProcessError::ForeignDescriptor.into()),
            _ => Err(error.into()),
        },
    }
}

fn lock(process: &Mutex<LimitedProcess>) -> MutexGuard<'_, LimitedProcess> {
    process.lock().unwrap_or_else(PoisonError::into_inner)
}
