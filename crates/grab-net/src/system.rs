//! What hosts and guests both need from the system: randomness, and a thread for their connections.

use std::io;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};
use std::thread::Thread;
use std::time::{Duration, Instant};

use tokio::runtime::Runtime;
use tokio::sync::mpsc::Receiver;

/// Called from another thread whenever there is something to take in.
pub(crate) type Wake = Arc<dyn Fn() + Send + Sync>;

/// The system has refused something that all network play needs.
#[derive(Clone, Debug, thiserror::Error)]
pub enum SystemError {
    /// There are no random bytes for codes and keys.
    #[error("the system gave no randomness: {0}")]
    NoRandomness(getrandom::Error),
    /// Sockets cannot be waited on.
    #[error("cannot use the network: {0}")]
    NoNetwork(Arc<io::Error>),
}

/// Random bytes from the system.
pub(crate) fn random<const N: usize>() -> Result<[u8; N], SystemError> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(SystemError::NoRandomness)?;
    Ok(bytes)
}

/// A runtime for one thread.
pub(crate) fn runtime() -> Result<Runtime, SystemError> {
    tokio::runtime::Builder::new_current_thread()
        .enable_io()
        .enable_time()
        .build()
        .map_err(|error| SystemError::NoNetwork(Arc::new(error)))
}

/// Waits up to `wait` for a message from the network's thread.
pub(crate) fn receive<T>(inbox: &mut Receiver<T>, wait: Duration) -> Option<T> {
    let started = Instant::now();
    let waker = Waker::from(Arc::new(Unpark(std::thread::current())));
    loop {
        if let Poll::Ready(Some(message)) = inbox.poll_recv(&mut Context::from_waker(&waker)) {
            return Some(message);
        }
        let left = wait.saturating_sub(started.elapsed());
        if left.is_zero() {
            return None;
        }
        std::thread::park_timeout(left);
    }
}

/// Wakes a thread that waits in [`receive`].
struct Unpark(Thread);

impl std::task::Wake for Unpark {
    fn wake(self: Arc<Self>) {
        self.0.unpark();
    }
}
