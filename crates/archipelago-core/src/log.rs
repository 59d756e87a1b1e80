//! The recent events, kept in a form that is quick to copy and that old robots can always read.

use std::fmt;

use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Event;

/// The most bytes that a log from elsewhere may hold. Two rounds of the longest turns take less than half.
const LIMIT: usize = 1 << 15;
/// The first byte of an encoded [`Event::Round`].
const ROUND_TAG: u8 = 0;

/// Events as postcard, each after a byte that gives its length, so that a reader can skip one that it does not know.
/// Text formats get a plain list of events instead.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Log(Vec<u8>);

impl Log {
    pub(crate) fn push(&mut self, event: &Event) {
        let mut buffer = [0; u8::MAX as usize];
        // The rules make no event of even a tenth of that size; one from elsewhere that does not fit is left out.
        if let Ok(encoded) = postcard::to_slice(event, &mut buffer) {
            self.0.push(encoded.len() as u8);
            self.0.extend_from_slice(encoded);
        }
    }

    fn entries(&self) -> impl Iterator<Item = &[u8]> {
        let mut rest = self.0.as_slice();
        std::iter::from_fn(move || {
            let (&length, tail) = rest.split_first()?;
            let (entry, later) = tail.split_at_checked(length.into())?;
            rest = later;
            Some(entry)
        })
    }

    /// The number of events, the unknown ones included.
    pub(crate) fn len(&self) -> usize {
        self.entries().count()
    }

    /// The known events after the first `skipped`.
    pub(crate) fn events(&self, skipped: usize) -> impl Iterator<Item = Event> {
        self.entries()
            .skip(skipped)
            .filter_map(|entry| postcard::from_bytes(entry).ok())
    }

    /// Forgets what came before the latest round began, and returns how many events that was.
    pub(crate) fn keep_latest_round(&mut self) -> usize {
        let mut earlier_events = 0;
        let mut earlier_bytes = 0;
        let mut offset = 0;
        for (number, entry) in self.entries().enumerate() {
            if entry.first() == Some(&ROUND_TAG) {
                earlier_events = number;
                earlier_bytes = offset;
            }
            offset += 1 + entry.len();
        }
        self.0.drain(..earlier_bytes);
        earlier_events
    }
}

impl fmt::Debug for Log {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.events(0)).finish()
    }
}

impl Serialize for Log {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_seq(self.events(0))
        } else {
            serializer.serialize_bytes(&self.0)
        }
    }
}

impl<'de> Deserialize<'de> for Log {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Log, D::Error> {
        let mut log = Log::default();
        if deserializer.is_human_readable() {
            for event in Vec::<Event>::deserialize(deserializer)? {
                log.push(&event);
            }
        } else {
            log.0 = deserializer.deserialize_bytes(Bytes)?;
        }
        if log.0.len() > LIMIT {
            Err(Error::custom(format!("the events take over {LIMIT} bytes")))
        } else {
            Ok(log)
        }
    }
}

struct Bytes;

impl Visitor<'_> for Bytes {
    type Value = Vec<u8>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("encoded events")
    }

    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<Vec<u8>, E> {
        Ok(bytes.to_vec())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Team;

    #[test]
    fn an_event_from_a_later_version_is_counted_and_skipped() {
        let before = Event::Round { round: 3 };
        let after = Event::Ended { winner: Team::East };
        let mut log = Log::default();
        log.push(&before);
        log.0.extend([3, 99, 7, 7]);
        log.push(&after);
        let read: Log = postcard::from_bytes(&postcard::to_stdvec(&log).unwrap()).unwrap();
        assert_eq!(read.len(), 3);
        assert_eq!(Vec::from_iter(read.events(0)), [before, after]);
    }

    #[test]
    fn only_the_latest_round_is_kept() {
        let mut log = Log::default();
        for round in 1..=2 {
            log.push(&Event::Round { round });
            log.push(&Event::Resigned { team: Team::North });
        }
        assert_eq!(log.keep_latest_round(), 2);
        assert_eq!(log.events(0).next(), Some(Event::Round { round: 2 }));
    }
}
