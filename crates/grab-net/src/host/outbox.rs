//! The messages that wait for one guest, within a bound however slowly it reads.

use std::collections::VecDeque;
use std::mem::{Discriminant, discriminant};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bytes::Bytes;
use tokio::sync::Notify;

use crate::limits::{BACKLOG, BACKLOG_MESSAGES};
use crate::wire::{self, ToGuest};

/// An encoded message. Its clones share the bytes.
#[derive(Clone)]
pub(super) struct Encoded {
    kind: Discriminant<ToGuest>,
    /// A position may put the guest on turn, so the guest may send one more frame for each.
    pub is_position: bool,
    pub bytes: Bytes,
}

impl Encoded {
    pub(super) fn new(message: &ToGuest) -> Self {
        let is_position = matches!(message, ToGuest::Position(_));
        Self {
            kind: discriminant(message),
            is_position,
            bytes: wire::encode(message).into(),
        }
    }
}

/// Shared between the game, which posts, and the connection, which sends.
#[derive(Clone, Default)]
pub(super) struct Outbox {
    queue: Arc<Mutex<Queue>>,
    changed: Arc<Notify>,
}

#[derive(Default)]
struct Queue {
    messages: VecDeque<Encoded>,
    bytes: usize,
    is_closed: bool,
}

impl Queue {
    fn is_long(&self) -> bool {
        self.bytes > BACKLOG || self.messages.len() >= BACKLOG_MESSAGES / 2
    }
}

impl Outbox {
    /// Queues a message. In a long queue it replaces the last message if that is of the same kind, which it makes
    /// obsolete. If the queue fills up all the same, it is closed, and the guest connects again.
    pub(super) fn post(&self, encoded: Encoded) {
        let mut queue = self.queue();
        if queue.is_long()
            && let Some(outdated) = queue.messages.pop_back_if(|last| last.kind == encoded.kind)
        {
            queue.bytes -= outdated.bytes.len();
        }
        if queue.messages.len() >= BACKLOG_MESSAGES {
            *queue = Queue {
                is_closed: true,
                ..Queue::default()
            };
        } else if !queue.is_closed {
            queue.bytes += encoded.bytes.len();
            queue.messages.push_back(encoded);
        }
        self.changed.notify_one();
    }

    /// Ends the connection once what is queued has been sent.
    pub(super) fn close(&self) {
        self.queue().is_closed = true;
        self.changed.notify_one();
    }

    /// Waits for the next message. There is none once the outbox is closed and empty.
    pub(super) async fn next(&self) -> Option<Encoded> {
        loop {
            {
                let mut queue = self.queue();
                if let Some(encoded) = queue.messages.pop_front() {
                    queue.bytes -= encoded.bytes.len();
                    return Some(encoded);
                }
                if queue.is_closed {
                    return None;
                }
            }
            self.changed.notified().await;
        }
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wire::Position;

    fn position(moves: u64) -> Encoded {
        Encoded::new(&ToGuest::Position(Position {
            moves,
            chosen: None,
            frame: vec![0; 50_000],
        }))
    }

    #[test]
    fn a_slow_guest_is_kept_the_latest_position_in_bounded_room() {
        let outbox = Outbox::default();
        for moves in 0..200 {
            outbox.post(position(moves));
        }
        let queue = outbox.queue();
        assert!(queue.bytes < BACKLOG + 60_000 && !queue.is_closed);
        assert_eq!(queue.messages.back().unwrap().bytes, position(199).bytes);
    }

    #[test]
    fn a_queue_that_cannot_be_shortened_is_given_up() {
        let outbox = Outbox::default();
        let position = position(0);
        for _ in 0..BACKLOG_MESSAGES {
            outbox.post(position.clone());
            outbox.post(Encoded::new(&ToGuest::Refused(String::new())));
        }
        let queue = outbox.queue();
        assert!(queue.is_closed && queue.messages.is_empty());
    }
}
