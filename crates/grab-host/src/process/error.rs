//! What a robot's process can do wrong, and the fault that each of those counts as.

use std::io;
use std::time::Duration;

use grab_match::{Fault, FaultKind};

use super::trouble::Trouble;

/// Each message follows the robot's name, as a fault's does.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ProcessError {
    #[error(
        "needs `{interpreter}`, which was not found; install it or mend the first line of {script}"
    )]
    InterpreterMissing { interpreter: String, script: String },
    #[error("needs `{0}`, which was not found; install it or mend the manifest")]
    ProgramMissing(String),
    #[error("needs `{0}`, which may not be run; allow that with `chmod +x`")]
    NotExecutable(String),
    #[error("needs `{program}`, which cannot be run: {cause}")]
    Unrunnable { program: String, cause: io::Error },
    #[error("has Windows line ends in {script}, which a shell cannot run; save that with LF ones")]
    WindowsLineEnds { script: String, kind: FaultKind },
    #[error("could not be run: {0}")]
    Machine(Trouble),
    #[error("could not start: it {0}")]
    WhileStarting(Fault),
    #[error("failed while loading: it {0}")]
    WhileLoading(Fault),

    #[error("{ending}{}", after_printing(last_words))]
    Crashed {
        /// How the process ended, such as "aborted".
        ending: String,
        last_words: Option<String>,
    },
    #[error("overflowed its stack; look for endless recursion or a huge local array")]
    StackOverflow,
    #[error("asked for more memory than there is")]
    AllocationFailed,
    #[error("used more than {} MiB of memory", limit >> 20)]
    TooMuchMemory { limit: u64 },
    #[error(
        "needs {needed} MiB of memory, and the limit is {allowed} MiB; allow it with `--max-memory {needed}`",
        needed = needed >> 20,
        allowed = allowed >> 20
    )]
    NeedsMoreMemory { needed: u64, allowed: u64 },
    #[error("printed more than {} MiB in one move", limit >> 20)]
    TooMuchPrinted { limit: u64 },
    #[error("took more than {0:?} of processor time")]
    TooSlow(Duration),
    #[error(
        "took more than {0:?} to compile; make its code smaller, or its longest function shorter"
    )]
    TooSlowToCompile(Duration),
    #[error(
        "gave no answer in {limit:?}, asleep or blocked{}",
        after_printing(last_words)
    )]
    Asleep {
        limit: Duration,
        last_words: Option<String>,
    },
    #[error("was stopped")]
    Cancelled,

    #[error("is not running")]
    NotRunning,
    #[error("was asked before it had started")]
    NotStarted,
    #[error("closed its output without answering")]
    OutputClosed,
    #[error("gave an extra answer that nothing had asked for: {quote}")]
    ExtraAnswer { quote: String },
    #[error("wrote to a file descriptor that is not its own")]
    ForeignDescriptor,
    #[error("wrote a line of more than {} MiB", limit >> 20)]
    LineTooLong { limit: u64 },
}

fn after_printing(last_words: &Option<String>) -> String {
    match last_words {
        Some(words) => format!(" after printing: {words}"),
        None => String::new(),
    }
}

impl ProcessError {
    fn kind(&self) -> FaultKind {
        match self {
            Self::WindowsLineEnds { kind, .. } => *kind,
            Self::WhileStarting(fault) | Self::WhileLoading(fault) => fault.kind(),
            Self::InterpreterMissing { .. }
            | Self::ProgramMissing(_)
            | Self::NotExecutable(_)
            | Self::Unrunnable { .. }
            | Self::Machine(_)
            | Self::Crashed { .. }
            | Self::StackOverflow => FaultKind::Crash,
            Self::AllocationFailed | Self::TooMuchMemory { .. } | Self::NeedsMoreMemory { .. } => {
                FaultKind::Memory
            }
            Self::TooMuchPrinted { .. } => FaultKind::Flood,
            Self::TooSlow(_)
            | Self::TooSlowToCompile(_)
            | Self::Asleep { .. }
            | Self::Cancelled => FaultKind::Timeout,
            Self::NotRunning
            | Self::NotStarted
            | Self::OutputClosed
            | Self::ExtraAnswer { .. }
            | Self::ForeignDescriptor
            | Self::LineTooLong { .. } => FaultKind::Protocol,
        }
    }
}

impl From<ProcessError> for Fault {
    fn from(error: ProcessError) -> Self {
        Fault::new(error.kind(), error.to_string())
    }
}

/// Why a robot gave no answer.
#[derive(Clone, Debug)]
pub(crate) enum Failure {
    Robot(Fault),
    Machine(Trouble),
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::Robot(fault)
    }
}

impl From<ProcessError> for Failure {
    fn from(error: ProcessError) -> Self {
        Self::Robot(error.into())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Machine(error.into())
    }
}
