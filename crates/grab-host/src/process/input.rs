//! Writes to a robot's standard input without ever waiting for the robot.
//!
//! Most messages fit in the pipe and are written at once. A thread writes the rest.

use std::io::{self, PipeWriter, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use crate::os;

/// How long the thread waits for a message before it does its other work.
const IDLE_TICK: Duration = Duration::from_millis(500);

/// The pipe is closed once this is dropped and all is written.
pub(super) struct Input {
    shared: Arc<Shared>,
    backlog: Sender<Vec<u8>>,
}

struct Shared {
    pipe: PipeWriter,
    /// How many messages the thread has yet to finish. No later one may overtake them.
    unwritten: AtomicUsize,
}

impl Input {
    /// The thread calls `when_idle` now and then, while it has nothing to write.
    pub(super) fn new(pipe: PipeWriter, when_idle: impl Fn() + Send + 'static) -> io::Result<Self> {
        let shared = Arc::new(Shared {
            pipe,
            unwritten: AtomicUsize::new(0),
        });
        let (backlog, messages) = mpsc::channel();
        let threads_share = Arc::clone(&shared);
        thread::Builder::new()
            .name("robot input".into())
            .spawn(move || write_backlog(&threads_share, &messages, when_idle))?;
        Ok(Self { shared, backlog })
    }

    /// If the robot is gone, the message is lost.
    pub(super) fn send(&self, mut message: Vec<u8>) {
        let Shared { pipe, unwritten } = &*self.shared;
        if unwritten.load(Ordering::Acquire) == 0 {
            let written = os::write_without_waiting(pipe, &message);
            message.drain(..written);
        }
        if !message.is_empty() {
            unwritten.fetch_add(1, Ordering::Relaxed);
            let _ = self.backlog.send(message);
        }
    }
}

fn write_backlog(shared: &Shared, messages: &Receiver<Vec<u8>>, when_idle: impl Fn()) {
    loop {
        match messages.recv_timeout(IDLE_TICK) {
            Ok(message) => {
                let _ = (&shared.pipe).write_all(&message);
                shared.unwritten.fetch_sub(1, Ordering::Release);
            }
            Err(RecvTimeoutError::Timeout) => when_idle(),
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    #[test]
    fn far_more_than_a_pipe_holds_is_sent_to_nobody_and_later_read_in_order() {
        let (mut reader, pipe) = io::pipe().unwrap();
        let input = Input::new(pipe, || ()).unwrap();
        let lengths = [10, 5000, 300_000, 1, 4096, 70_000, 20];
        let messages = Vec::from_iter((0..).zip(lengths).map(|(byte, length)| vec![byte; length]));
        for message in &messages {
            input.send(message.clone());
        }
        drop(input);
        let mut read = Vec::new();
        reader.read_to_end(&mut read).unwrap();
        assert!(read == messages.concat());
    }
}
