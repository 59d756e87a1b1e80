//! One TCP connection: a greeting in the clear, a Noise handshake, and then encrypted frames.

mod channel;
mod greeting;
mod handshake;

use std::io;
use std::sync::Arc;

use grab_host::{Error, Result};

pub(crate) use self::channel::{Inbound, Outbound};
pub use self::greeting::PROTOCOL_VERSION;
pub(crate) use self::handshake::{Knocked, Knocking};

/// Called from another thread whenever there is something to take in.
pub(crate) type Wake = Arc<dyn Fn() + Send + Sync>;

/// Why a connection ended, as a phrase.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Break {
    /// Another try may work.
    #[error("{0}")]
    Lost(String),
    /// Another try would end the same way.
    #[error("{0}")]
    Final(String),
}

impl Break {
    pub(crate) fn lost(reason: impl ToString) -> Self {
        Break::Lost(reason.to_string())
    }

    fn closed() -> Self {
        Break::lost("the connection was closed")
    }
}

impl From<io::Error> for Break {
    fn from(error: io::Error) -> Self {
        use io::ErrorKind::{
            BrokenPipe, ConnectionAborted, ConnectionReset, InvalidData, Other, UnexpectedEof,
        };
        match error.kind() {
            // The codec reports a frame over its limit as invalid data, and one that is cut short as "other".
            InvalidData => Break::lost("a message was too large"),
            BrokenPipe | ConnectionAborted | ConnectionReset | UnexpectedEof | Other => {
                Break::closed()
            }
            kind => Break::lost(kind),
        }
    }
}

impl From<snow::Error> for Break {
    fn from(_: snow::Error) -> Self {
        Break::lost("a message was damaged on its way")
    }
}

/// A runtime for one thread.
pub(crate) fn runtime() -> Result<tokio::runtime::Runtime> {
    let built = tokio::runtime::Builder::new_current_thread()
        .enable_io()
        .enable_time()
        .build();
    built.map_err(|error| Error::new(format!("cannot use the network: {error}")))
}

/// Waits up to `wait` for a message from the network's thread.
pub(crate) fn receive<T>(
    inbox: &mut tokio::sync::mpsc::Receiver<T>,
    wait: std::time::Duration,
) -> Option<T> {
    use std::task::{Context, Poll, Waker};

    struct Unpark(std::thread::Thread);

    impl std::task::Wake for Unpark {
        fn wake(self: Arc<Self>) {
            self.0.unpark();
        }
    }

    let started = std::time::Instant::now();
    let waker = Waker::from(Arc::new(Unpark(std::thread::current())));
    loop {
        if let Poll::Ready(Some(message)) = inbox.poll_recv(&mut Context::from_waker(&waker)) {
            return Some(message);
        }
        std::thread::park_timeout(
            wait.checked_sub(started.elapsed())
                .filter(|left| !left.is_zero())?,
        );
    }
}
