//! Words what went wrong in a sandbox as a robot's fault.

use grab_match::{Fault, FaultKind};
use grab_sandbox::{Failure, Sandbox};

use crate::printed::{is_failed_allocation, quote, telling_lines};

pub(super) fn fault_of(failure: &Failure) -> Fault {
    Fault::new(kind_of(failure), failure.to_string())
}

/// The fault of a robot that was stopped in a call, with what it printed last if that may say why.
#[cold]
pub(super) fn stopped(failure: &Failure, sandbox: &Sandbox) -> Fault {
    match failure {
        Failure::Aborted | Failure::Exited(_) => {
            with_denial(with_last_words(failure, &sandbox.last_printed()), sandbox)
        }
        _ => fault_of(failure),
    }
}

fn with_last_words(failure: &Failure, printed: &str) -> Fault {
    let lines = telling_lines(printed);
    if lines.iter().copied().any(is_failed_allocation) {
        return Fault::new(FaultKind::Memory, "asked for more memory than there is");
    }
    match lines.last() {
        Some(line) => {
            let quote = quote(line);
            Fault::new(
                FaultKind::Crash,
                format!("{failure} after printing: {quote}"),
            )
        }
        None => fault_of(failure),
    }
}

/// Adds what the sandbox had just refused to do, which is the likely cause.
#[cold]
pub(super) fn with_denial(fault: Fault, sandbox: &Sandbox) -> Fault {
    match sandbox.denied() {
        Some(denied) => Fault::new(fault.kind(), format!("{fault} ({denied})")),
        None => fault,
    }
}

fn kind_of(failure: &Failure) -> FaultKind {
    match failure {
        Failure::TooMuchMemory { .. } | Failure::TableTooLarge { .. } => FaultKind::Memory,
        Failure::TooMuchPrinted { .. } => FaultKind::Flood,
        Failure::NotCompiled(_)
        | Failure::NotLinked(_)
        | Failure::WildPointer { .. }
        | Failure::AnswerTooLong { .. }
        | Failure::ExtraAnswer => FaultKind::Protocol,
        Failure::NoSandbox(_)
        | Failure::StackOverflow
        | Failure::OutsideMemory
        | Failure::Exited(_)
        | Failure::Aborted
        | Failure::Crashed(_) => FaultKind::Crash,
    }
}
