//! Questions and answers with a robot's process, under limits of time, memory and output.
//!
//! One thread writes to the process and another reads from it, so that the caller is never blocked by a pipe. What the
//! robot prints goes to a file, which is complete by the time its answer arrives.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, Write};
use std::process::{ChildStdin, ChildStdout, Command};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

use grab_match::{Fault, FaultKind};
use tempfile::TempDir;

use super::{Guarded, Limits};

/// How often a process is looked at while it thinks, and between its moves.
const BUSY_TICK: Duration = Duration::from_millis(10);
const IDLE_TICK: Duration = Duration::from_millis(500);
/// How long a process may linger after closing its output before it is taken to be broken.
const LINGER: Duration = Duration::from_secs(2);
/// How much of the end of its output is kept for each move.
const OUTPUT_KEPT: u64 = 64 << 10;

/// Reads one answer from a process, and adds to the file whatever it printed instead.
pub(super) type ReadAnswer = fn(&mut BufReader<ChildStdout>, &File) -> io::Result<Vec<u8>>;

/// The time allowed for one answer.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    pub(super) working: Duration,
    pub(super) sleeping: Duration,
}

pub(super) struct Link {
    process: Arc<Mutex<Process>>,
    questions: Sender<Vec<u8>>,
    answers: Receiver<io::Result<Vec<u8>>>,
    cancelled: Arc<AtomicBool>,
    /// The processor time that the last question took.
    pub(super) took: Duration,
}

struct Process {
    output: File,
    guarded: Guarded,
    limits: Limits,
    /// The limit for which it was killed.
    breach: Option<Fault>,
}

impl Link {
    pub(super) fn open(
        command: &mut Command,
        scratch: TempDir,
        read_answer: ReadAnswer,
        limits: Limits,
        cancelled: Arc<AtomicBool>,
    ) -> io::Result<Self> {
        let path = scratch.path().join("output");
        let output = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(true)
            .open(&path)?;
        let printed = File::options().append(true).open(&path)?;
        let (guarded, input, replies) =
            Guarded::spawn(command.stderr(printed.try_clone()?), scratch)?;
        let process = Arc::new(Mutex::new(Process {
            output,
            guarded,
            limits,
            breach: None,
        }));

        let (questions, unsent) = mpsc::channel();
        let watched = Arc::downgrade(&process);
        thread::Builder::new()
            .name("robot input".into())
            .spawn(move || write_questions(&unsent, input, &watched))?;

        let (arrived, answers) = mpsc::sync_channel(1);
        thread::Builder::new()
            .name("robot output".into())
            .spawn(move || {
                let mut replies = BufReader::new(replies);
                loop {
                    let answer = read_answer(&mut replies, &printed);
                    let is_last = answer.is_err();
                    if arrived.send(answer).is_err() || is_last {
                        break;
                    }
                }
            })?;
        Ok(Self {
            process,
            questions,
            answers,
            cancelled,
            took: Duration::ZERO,
        })
    }

    /// Sends a message that gets no answer. If the process is gone, the next question shows it.
    pub(super) fn tell(&self, message: Vec<u8>) {
        let _ = self.questions.send(message);
    }

    pub(super) fn ask(
        &mut self,
        question: Vec<u8>,
        allowance: Option<Allowance>,
    ) -> Result<Vec<u8>, Fault> {
        let began = lock(&self.process).guarded.usage().cpu;
        self.tell(question);
        self.took = Duration::ZERO;
        let (mut slept, mut closed) = (Duration::ZERO, None);
        loop {
            let waiting = Instant::now();
            let heard = self.answers.recv_timeout(BUSY_TICK);
            if heard
                .as_ref()
                .is_err_and(|error| *error == RecvTimeoutError::Disconnected)
            {
                thread::sleep(BUSY_TICK / 10);
            }
            let mut process = lock(&self.process);
            self.took = self.took.max(process.patrol()?.saturating_sub(began));
            if let Some(limit) = allowance
                .map(|allowance| allowance.working)
                .filter(|&limit| self.took > limit)
            {
                return Err(Fault::new(
                    FaultKind::Timeout,
                    format!("took more than {limit:?} of processor time"),
                ));
            }
            match heard {
                Ok(Ok(answer)) => return Ok(answer),
                Ok(Err(error)) if error.kind() == io::ErrorKind::InvalidData => {
                    return Err(Fault::new(FaultKind::Protocol, error.to_string()));
                }
                Ok(Err(_)) => closed = Some(Instant::now()),
                Err(_) => {}
            }
            if let Some(ending) = process.guarded.ending() {
                if closed.is_some() {
                    return Err(process.post_mortem(&ending));
                }
                // A descendant may be holding the pipe open. What was written before the end is still read.
                process.guarded.kill();
                closed = Some(Instant::now());
            } else if closed.is_some_and(|closed| closed.elapsed() > LINGER)
                && !process.guarded.is_runnable()
            {
                return Err(Fault::new(
                    FaultKind::Protocol,
                    "closed its output without answering",
                ));
            }
            if !process.guarded.is_runnable() {
                // A long tick means that this process was stopped or starved too, which is not the robot's doing.
                slept += waiting.elapsed().min(5 * BUSY_TICK);
            }
            if let Some(limit) = allowance
                .map(|allowance| allowance.sleeping)
                .filter(|&limit| slept > limit)
            {
                return Err(Fault::new(
                    FaultKind::Timeout,
                    format!("gave no answer in {limit:?}, asleep or blocked"),
                ));
            }
            if self.cancelled.load(Ordering::Relaxed) {
                return Err(Fault::new(FaultKind::Timeout, "was stopped"));
            }
        }
    }

    /// Forgets what the robot has printed, and returns the end of it.
    pub(super) fn take_printed(&self) -> String {
        let mut process = lock(&self.process);
        let printed = process.printed();
        if !printed.is_empty() {
            let _ = process.output.set_len(0);
        }
        printed
    }
}

impl Process {
    /// Kills the process if it is past a limit of memory or output. Otherwise returns its processor time.
    fn patrol(&mut self) -> Result<Duration, Fault> {
        let (usage, Limits { memory, output, .. }) = (self.guarded.usage(), self.limits);
        let breach = if usage.memory > memory {
            Some(Fault::new(
                FaultKind::Memory,
                format!("used more than {} MiB of memory", memory >> 20),
            ))
        } else if self.output.metadata().is_ok_and(|file| file.len() > output) {
            Some(Fault::new(
                FaultKind::Flood,
                format!("printed more than {} MiB in one move", output >> 20),
            ))
        } else {
            None
        };
        let Some(breach) = self.breach.clone().or(breach) else {
            return Ok(usage.cpu);
        };
        self.guarded.kill();
        Err(self.breach.insert(breach).clone())
    }

    fn printed(&mut self) -> String {
        let mut bytes = Vec::new();
        let length = self.output.metadata().map_or(0, |file| file.len());
        if length > 0
            && self
                .output
                .seek(io::SeekFrom::Start(length.saturating_sub(OUTPUT_KEPT)))
                .is_ok()
        {
            let _ = (&self.output).take(OUTPUT_KEPT).read_to_end(&mut bytes);
        }
        String::from_utf8_lossy(&bytes).into_owned()
    }

    /// Rust reports a stack overflow or a failed allocation in words and then aborts, so the last words matter.
    fn post_mortem(&mut self, ending: &str) -> Fault {
        let printed = self.printed();
        let words = printed
            .lines()
            .rev()
            .filter(|line| !line.trim().is_empty() && !line.starts_with("note: "));
        let last: Vec<&str> = words.take(2).collect();
        if last
            .iter()
            .any(|line| line.contains("has overflowed its stack"))
        {
            Fault::new(
                FaultKind::Crash,
                "overflowed its stack; look for endless recursion or a huge local array",
            )
        } else if printed
            .lines()
            .any(|line| line.starts_with("memory allocation of "))
        {
            Fault::new(FaultKind::Memory, "asked for more memory than there is")
        } else if let Some(line) = last.first() {
            Fault::new(
                FaultKind::Crash,
                format!("{ending} after printing: {}", line.trim()),
            )
        } else {
            Fault::new(FaultKind::Crash, ending)
        }
    }
}

/// Between questions, this thread also keeps an eye on the robot's own threads.
fn write_questions(
    unsent: &Receiver<Vec<u8>>,
    mut input: ChildStdin,
    process: &Weak<Mutex<Process>>,
) {
    loop {
        let carries_on = match unsent.recv_timeout(IDLE_TICK) {
            Ok(question) => input.write_all(&question).is_ok(),
            Err(RecvTimeoutError::Timeout) => process
                .upgrade()
                .is_some_and(|process| lock(&process).patrol().is_ok()),
            Err(RecvTimeoutError::Disconnected) => false,
        };
        if !carries_on {
            break;
        }
    }
}

fn lock(process: &Mutex<Process>) -> MutexGuard<'_, Process> {
    process.lock().unwrap_or_else(PoisonError::into_inner)
}
