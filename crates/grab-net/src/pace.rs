//! How often a code may be guessed, and how often a guest may speak.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use crate::limits::{GUESS_PAUSE, SHARED_GUESS_PAUSE};

/// Holds up the checking of codes after a wrong one. It remembers only the addresses that are waiting.
#[derive(Default)]
pub(crate) struct GuessLimiter {
    anyone: Option<Instant>,
    waiting: HashMap<IpAddr, Instant>,
}

impl GuessLimiter {
    /// The time until which a code from this address must wait, if it must.
    pub(crate) fn blocked_until(&self, address: IpAddr, now: Instant) -> Option<Instant> {
        self.waiting
            .get(&address)
            .copied()
            .max(self.anyone)
            .filter(|&until| until > now)
    }

    pub(crate) fn note_wrong_code(&mut self, address: IpAddr, now: Instant) {
        self.waiting.retain(|_, until| *until > now);
        self.waiting.insert(address, now + GUESS_PAUSE);
        self.anyone = Some(now + SHARED_GUESS_PAUSE);
    }
}

/// How many frames, or lines of chat, a guest may still send.
pub(crate) struct Allowance {
    burst: f64,
    rate: f64,
    left: f64,
    counted_at: Instant,
}

impl Allowance {
    /// Allows `burst` at once, and after those `rate` a second.
    pub(crate) fn new(burst: u32, rate: u32, now: Instant) -> Self {
        Self {
            burst: burst.into(),
            rate: rate.into(),
            left: burst.into(),
            counted_at: now,
        }
    }

    /// Allows `earned` more, takes one, and returns whether there was one to take.
    pub(crate) fn take(&mut self, earned: u32, now: Instant) -> bool {
        let passed: Duration = now - std::mem::replace(&mut self.counted_at, now);
        let gained = f64::from(earned) + passed.as_secs_f64() * self.rate;
        self.left = (self.left + gained).min(self.burst);
        let has_one = self.left >= 1.0;
        if has_one {
            self.left -= 1.0;
        }
        has_one
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::{BURST, RATE};

    #[test]
    fn a_wrong_code_holds_up_its_address_for_long_and_others_briefly() {
        let guesser = IpAddr::from([127, 0, 0, 1]);
        let other = IpAddr::from([127, 0, 0, 2]);
        let now = Instant::now();
        let mut guesses = GuessLimiter::default();
        assert_eq!(guesses.blocked_until(guesser, now), None);
        guesses.note_wrong_code(guesser, now);
        assert_eq!(guesses.blocked_until(guesser, now), Some(now + GUESS_PAUSE));
        assert_eq!(
            guesses.blocked_until(other, now),
            Some(now + SHARED_GUESS_PAUSE)
        );
        assert_eq!(guesses.blocked_until(guesser, now + GUESS_PAUSE), None);
        guesses.note_wrong_code(other, now + GUESS_PAUSE);
        assert_eq!(guesses.waiting.len(), 1);
    }

    #[test]
    fn a_guest_may_answer_every_position_but_not_chatter() {
        let now = Instant::now();
        let mut allowance = Allowance::new(BURST, RATE, now);
        assert!((0..10_000).all(|_| allowance.take(1, now)));
        let later = now + Duration::from_secs(3600);
        assert_eq!(
            (0..10_000).take_while(|_| allowance.take(0, later)).count(),
            BURST as usize
        );
    }
}
