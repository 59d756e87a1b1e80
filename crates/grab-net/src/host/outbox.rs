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
pub(super) struct Letter {
    kind: Discriminant<ToGuest>,
    /// Whether it may put the guest on turn, and so earns it an answer.
    pub is_position: bool,
    pub bytes: Bytes,
}

impl Letter {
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
pub(super) struct Outbox(Arc<(Mutex<Queue>, Notify)>);

#[derive(Default)]
struct Queue {
    letters: VecDeque<Letter>,
    bytes: usize,
    is_closed: bool,
}

impl Queue {
    fn is_long(&self) -> bool {
        self.bytes > BACKLOG || self.letters.len() >= BACKLOG_MESSAGES / 2
    }
}

impl Outbox {
    /// Queues a message. In a long queue it replaces a last one of its kind, since each says all that the one before
    /// did. A queue that fills up all the same is closed, and the guest connects again.
    pub(super) fn post(&self, letter: Letter) {
        let mut queue = self.queue();
        if queue.is_long() {
            let outdated = queue.letters.pop_back_if(|last| last.kind == letter.kind);
            queue.bytes -= outdated.map_or(0, |outdated| outdated.bytes.len());
        }
        if queue.letters.len() >= BACKLOG_MESSAGES {
            *queue = Queue {
                is_closed: true,
                ..Queue::default()
            };
        } else if !queue.is_closed {
            queue.bytes += letter.bytes.len();
            queue.letters.push_back(letter);
        }
        self.0.1.notify_one();
    }

    /// Ends the connection once what is queued has been sent.
    pub(super) fn close(&self) {
        self.queue().is_closed = true;
        self.0.1.notify_one();
    }

    /// Waits for the next message. There is none once the outbox is closed and empty.
    pub(super) async fn next(&self) -> Option<Letter> {
        loop {
            {
                let mut queue = self.queue();
                let letter = queue.letters.pop_front();
                queue.bytes -= letter.as_ref().map_or(0, |letter| letter.bytes.len());
                if letter.is_some() || queue.is_closed {
                    return letter;
                }
            }
            self.0.1.notified().await;
        }
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.0.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wire::Position;

    fn position(moves: u64) -> Letter {
        Letter::new(&ToGuest::Position(Position {
            moves,
            chosen: None,
            frame: vec![0; 50_000],
        }))
    }

    #[test]
    fn a_slow_guest_is_kept_the_latest_position_in_bounded_room() {
        let outbox = Outbox::default();
        (0..200).for_each(|moves| outbox.post(position(moves)));
        let queue = outbox.queue();
        assert!(queue.bytes < BACKLOG + 60_000 && !queue.is_closed);
        assert_eq!(queue.letters.back().unwrap().bytes, position(199).bytes);
    }

    #[test]
    fn a_queue_that_cannot_be_shortened_is_given_up() {
        let outbox = Outbox::default();
        let position = position(0);
        for _ in 0..BACKLOG_MESSAGES {
            outbox.post(position.clone());
            outbox.post(Letter::new(&ToGuest::Refused(String::new())));
        }
        let queue = outbox.queue();
        assert!(queue.is_closed && queue.letters.is_empty());
    }
}
