//! Why a file is no packed robot, and why a robot was stopped.

use std::fmt;

use grab_game::text::plain;

/// The most characters of a robot's own text that a message quotes.
const QUOTE_LENGTH: usize = 120;

fn quote(text: &str) -> String {
    plain(text, QUOTE_LENGTH)
}

/// What is wrong with a file that was meant to be a packed robot.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum BadPackage {
    #[error("it is no WebAssembly module; a packed robot is the file that `grab-cli pack` writes")]
    NotAModule,
    #[error(
        "it is damaged or cut short, or needs more than WebAssembly 2.0 ({}); get a new copy",
        quote(.0)
    )]
    Invalid(String),
    #[error(
        "it has no label that names its robots, so it was never packed or is cut short; make it with `grab-cli pack`"
    )]
    NoLabel,
    #[error("{part} is over the limit of {} KiB for a packed robot; make it smaller", limit >> 10)]
    TooLarge { part: &'static str, limit: usize },
    #[error("it has more than {limit} data files; join some of them")]
    TooManyFiles { limit: usize },
    #[error(
        "its data file `{}` is there twice, or has a name that is too long or leads out of its folder; rename it",
        quote(.0)
    )]
    BadFileName(String),
    #[error(
        "it imports `{}`, which the sandbox does not have; use no library that needs JavaScript or a system's own functions",
        quote(.0)
    )]
    UnknownImport(String),
    #[error("it does not export `{0}`, as a robot must; make it with `grab-cli pack`")]
    MissingExport(&'static str),
}

impl From<wasmparser::BinaryReaderError> for BadPackage {
    fn from(error: wasmparser::BinaryReaderError) -> Self {
        Self::Invalid(error.message().to_owned())
    }
}

/// Why a robot was stopped. Each message follows the robot's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum Failure {
    #[error("is damaged and cannot be compiled ({}); get a new copy", quote(.0))]
    NotCompiled(String),
    #[error("does not fit the sandbox ({}); make it with `grab-cli pack`", quote(.0))]
    NotLinked(String),
    #[error("got no sandbox from this machine ({}); a sandbox reserves 4 GiB of addresses, so lift any `ulimit -v`", quote(.0))]
    NoSandbox(String),
    #[error("used more than {} MiB of memory", limit >> 20)]
    TooMuchMemory { limit: u64 },
    #[error("made a table of more than {limit} functions")]
    TableTooLarge { limit: usize },
    #[error("printed more than {} MiB in one move", limit >> 20)]
    TooMuchPrinted { limit: u64 },
    #[error("overflowed its stack; look for endless recursion or a huge local array")]
    StackOverflow,
    #[error("reached outside its memory; look for a wrong pointer or a huge local array")]
    OutsideMemory,
    #[error("handed over {length} bytes at address {address}, which are outside its memory")]
    WildPointer { address: u32, length: u64 },
    #[error("gave an answer of more than {} MiB", limit >> 20)]
    AnswerTooLong { limit: u32 },
    #[error("gave an extra answer that nothing had asked for")]
    ExtraAnswer,
    #[error("exited with code {0}")]
    Exited(u32),
    #[error("aborted")]
    Aborted,
    #[error("crashed ({})", quote(.0))]
    Crashed(String),
}

/// Something that a robot tried and the sandbox did not let it do. The robot gets an error, and may go on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Denied {
    /// To read the file with this path, which is not among its data.
    Read(String),
    /// To make or change the file with this path.
    Write(String),
    /// To call a function of this name, which would change a file or use the network.
    Call(String),
}

impl fmt::Display for Denied {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Read(path) => write!(
                f,
                "a packed robot reads only its own data, and not `/{}`",
                quote(path)
            ),
            Self::Write(path) => write!(
                f,
                "a packed robot writes no files, and so not `/{}`",
                quote(path)
            ),
            Self::Call(name) => write!(
                f,
                "a packed robot changes no files and has no network, so `{}` was refused",
                quote(name)
            ),
        }
    }
}
