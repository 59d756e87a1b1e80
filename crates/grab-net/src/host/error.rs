//! What can go wrong for a host.

use std::error::Error;
use std::fmt::Display;
use std::io;
use std::path::PathBuf;

use grab_game::text::plain;
use grab_play::platform::PlatformError;

use crate::address::Address;
use crate::system::SystemError;

/// Why a game cannot be hosted, saved or resumed, or something cannot be done in it.
#[derive(Debug, thiserror::Error)]
pub enum HostError {
    /// This machine cannot play over a network.
    #[error(transparent)]
    System(#[from] SystemError),
    /// The address cannot be listened on.
    #[error("cannot listen on {address}: {}", listening_problem(.cause))]
    Listen {
        /// The address that was asked for.
        address: Address,
        /// What the system answered.
        cause: io::Error,
    },
    /// A file cannot be read, written or deleted.
    #[error(transparent)]
    File(#[from] grab_host::Error),
    /// A file of an autosave is damaged, or from a later release.
    #[error("cannot open {}: {}", line(.path.display()), line(.cause))]
    BadAutosave {
        /// The file.
        path: PathBuf,
        /// What is wrong in it.
        cause: Box<dyn Error + Send + Sync>,
    },
    /// The match does not accept an event in an autosave's log.
    #[error("cannot open {}: event {number}: {}", line(.path.display()), line(.cause))]
    BadEvent {
        /// The log.
        path: PathBuf,
        /// The event's number, from 1.
        number: usize,
        /// The match's [`Refusal`](grab_match::Refusal).
        cause: Box<dyn Error + Send + Sync>,
    },
    /// Another process has the autosave.
    #[error("another Grab is hosting that game")]
    InUse,
    /// The caller has no robot for a seat of a resumed game.
    #[error("{}", line(.0))]
    NoRobot(PlatformError),
    /// The match's [`Refusal`](grab_match::Refusal) of a move, a resignation or a change of player.
    #[error("{}", line(.0))]
    Refused(Box<dyn Error + Send + Sync>),
    /// The seat is a guest's or a robot's.
    #[error("that seat is not played at this machine")]
    NotLocal,
    /// The guest has left, has a seat, or only watches.
    #[error("that guest is not waiting for a seat")]
    NotWaiting,
}

impl HostError {
    pub(super) fn refused(refusal: impl Error + Send + Sync + 'static) -> Self {
        Self::Refused(Box::new(refusal))
    }
}

/// Text that may come from a user or a file, as one plain line.
fn line(text: impl Display) -> String {
    plain(&text.to_string(), 2000)
}

fn listening_problem(error: &io::Error) -> String {
    let usual = match error.kind() {
        io::ErrorKind::AddrInUse => {
            "another program uses that port; end it, or choose another port"
        }
        io::ErrorKind::AddrNotAvailable => {
            "this machine has no such address; 0.0.0.0 means all that it has"
        }
        io::ErrorKind::PermissionDenied => "permission is denied; choose a port from 1024 up",
        _ => return line(error),
    };
    usual.to_owned()
}
