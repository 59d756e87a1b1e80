//! The hash of a game's moves. Logs hold it, so it can never change.

use std::any::Any;

use grab_core::Grab;
use grab_game::Game;
use grab_match::{Event, Record};
use postcard::ser_flavors::Flavor;
use serde::Serialize;

/// 64 bits, in hex, that tell one game from another. It guards against accidents only.
pub(crate) fn hash_of<G: Game>(record: &Record<G>) -> String {
    let start = Hash(record.events.len() as u64);
    let hash = match (record as &dyn Any).downcast_ref::<Record<Grab>>() {
        Some(record) => record.events.iter().fold(start, Hash::with_grab_event),
        None => record.events.iter().fold(start, Hash::with_encoded),
    };
    format!("{:016x}", hash.0)
}

#[derive(Clone, Copy)]
struct Hash(u64);

impl Hash {
    /// An odd number with well-mixed bits: 2^64 over the golden ratio.
    const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

    #[inline]
    fn with(self, word: u64) -> Self {
        Self((self.0.rotate_left(26) ^ word).wrapping_mul(Self::MULTIPLIER))
    }

    /// Takes in each byte of a value's postcard.
    fn with_encoded(self, value: &impl Serialize) -> Self {
        postcard::serialize_with_flavor(value, self).expect("plain data can be written as postcard")
    }

    /// Grab's moves are so quick that encoding them would slow a tournament, so they are hashed as whole words.
    #[inline]
    fn with_grab_event(self, event: &Event<grab_core::Move>) -> Self {
        let Event::Move(chosen) = event else {
            return self.with_encoded(event);
        };
        let (kind, target, count, slots) = chosen.to_parts();
        let head = Self(u64::from(kind) | u64::from(count) << 8 | u64::from(target) << 16);
        let word = |four: &[u16; 4]| {
            four.iter()
                .rev()
                .fold(0, |word, &slot| word << 16 | u64::from(slot))
        };
        let words = slots.as_chunks().0.iter().map(word);
        self.with(words.fold(head, Self::with).0)
    }
}

impl Flavor for Hash {
    type Output = Self;

    #[inline]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        *self = self.with(byte.into());
        Ok(())
    }

    fn finalize(self) -> postcard::Result<Self> {
        Ok(self)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use grab_core::{CountryId, Move};
    use grab_match::FaultKind;

    use super::*;

    fn attack(target: u16, sources: &[u16]) -> Event<Move> {
        Event::Move(Move::attack(
            CountryId(target),
            sources.iter().copied().map(CountryId),
        ))
    }

    fn hash(events: &[Event<Move>]) -> u64 {
        events
            .iter()
            .fold(Hash(events.len() as u64), Hash::with_grab_event)
            .0
    }

    #[test]
    fn it_never_changes() {
        assert_eq!(
            hash(&[
                Event::Move(Move::Pass),
                attack(300, &[2, 9]),
                Event::Fault(FaultKind::Panic)
            ]),
            0x44b8_d888_c360_63b4
        );
    }

    #[test]
    fn every_part_of_a_move_and_their_order_count() {
        let mut events = vec![
            Event::Move(Move::Pass),
            Event::Move(Move::gather(CountryId(0), [])),
            attack(0, &[]),
        ];
        events.extend((1..16).flat_map(|n| {
            [
                attack(n, &[]),
                attack(0, &vec![0; n.into()]),
                attack(0, &[n, 1]),
            ]
        }));
        events.extend((2..16).map(|n| attack(0, &[vec![0; n], vec![1]].concat())));
        let pairs = events.iter().flat_map(|first| {
            events
                .iter()
                .map(|second| hash(&[first.clone(), second.clone()]))
        });
        assert_eq!(BTreeSet::from_iter(pairs).len(), events.len().pow(2));
    }
}
