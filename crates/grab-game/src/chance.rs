//! Seeds and random numbers that are the same on every platform and in every release.
//!
//! `rand` may change how it draws ranges and shuffles, so these are derived here from raw ChaCha output.

use std::convert::Infallible;
use std::fmt;
use std::str::FromStr;

use rand::{Rng as _, SeedableRng as _};
use rand_chacha::{ChaCha8Rng, ChaCha20Rng};
use serde::{Deserialize, Serialize};

use crate::Invalid;

/// 256 bits that fix a game's chance. It is written as a decimal number if it fits in 64 bits, else as 64 hex digits.
///
/// ```
/// use grab_game::Seed;
///
/// assert_eq!("7".parse(), Ok(Seed::from(7)));
/// assert_eq!(Seed::from(7).derive(0).to_string().len(), 64);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Seed([u8; 32]);

impl Seed {
    /// The seed's bytes, the least significant first.
    pub const fn to_bytes(self) -> [u8; 32] {
        self.0
    }

    /// The seed as a number, if it fits.
    pub fn as_u64(self) -> Option<u64> {
        let (low, high) = self.0.split_first_chunk()?;
        if high.iter().any(|&byte| byte != 0) {
            return None;
        }
        Some(u64::from_le_bytes(*low))
    }

    /// Another seed for each `label`, from which this one cannot be worked out (short of trying every seed).
    #[must_use]
    pub fn derive(self, label: u64) -> Seed {
        let mut cipher = ChaCha20Rng::from_seed(self.0);
        cipher.set_stream(label);
        let mut bytes = [0; 32];
        cipher.fill_bytes(&mut bytes);
        Seed(bytes)
    }
}

impl From<[u8; 32]> for Seed {
    fn from(bytes: [u8; 32]) -> Self {
        Seed(bytes)
    }
}

impl From<u64> for Seed {
    fn from(number: u64) -> Self {
        let mut bytes = [0; 32];
        bytes[..8].copy_from_slice(&number.to_le_bytes());
        Seed(bytes)
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(number) = self.as_u64() {
            return number.fmt(f);
        }
        for byte in self.0.iter().rev() {
            write!(f, "{byte:02x}")?;
        }
        Ok(())
    }
}

impl fmt::Debug for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Seed({self})")
    }
}

impl FromStr for Seed {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let text = text.trim();
        let digits: Option<Vec<u32>> = text.chars().rev().map(|digit| digit.to_digit(16)).collect();
        if let Some(digits) = digits
            && digits.len() == 64
        {
            let byte = |index: usize| (digits[2 * index] + 16 * digits[2 * index + 1]) as u8;
            return Ok(Seed(std::array::from_fn(byte)));
        }
        match text.parse::<u64>() {
            Ok(number) => Ok(Seed::from(number)),
            Err(_) => Err(Invalid::new(format!(
                "a seed is a whole number from 0 to {}, or 64 hex digits",
                u64::MAX
            ))),
        }
    }
}

impl TryFrom<String> for Seed {
    type Error = Invalid;

    fn try_from(text: String) -> Result<Self, Invalid> {
        text.parse()
    }
}

impl From<Seed> for String {
    fn from(seed: Seed) -> String {
        seed.to_string()
    }
}

/// A seeded random number generator. It also works with the `rand` crate's traits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rng(ChaCha8Rng);

impl Rng {
    /// A generator that always gives the same numbers for the same seed.
    pub fn new(seed: impl Into<Seed>) -> Self {
        Rng(ChaCha8Rng::from_seed(seed.into().0))
    }

    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number in `0..bound`. The bias is below `bound / 2^64`.
    ///
    /// # Panics
    /// If `bound` is 0.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        assert!(bound > 0, "there is no number below 0 to draw");
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    /// A number in `low..=high`.
    ///
    /// # Panics
    /// If `low` is above `high`.
    pub fn between(&mut self, low: u32, high: u32) -> u32 {
        assert!(
            low <= high,
            "there is no number from {low} to {high} to draw"
        );
        low + ((u128::from(self.bits()) * (u128::from(high - low) + 1)) >> 64) as u32
    }

    /// A number in `0.0..1.0`.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// `true` with the given probability.
    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        self.unit() < probability
    }

    /// One of the items, or `None` if there is none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        if items.is_empty() {
            return None;
        }
        Some(&items[self.below(items.len())])
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

impl rand::TryRng for Rng {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.0.try_next_u32()
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.0.try_next_u64()
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0.try_fill_bytes(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_zero_seed_gives_the_published_chacha_streams() {
        assert_eq!(
            Rng::new(0).bits().to_le_bytes(),
            [0x3e, 0x00, 0xef, 0x2f, 0x89, 0x5f, 0x40, 0xd6]
        );
        assert_eq!(
            Seed::from(0).derive(0).to_bytes()[..4],
            [0x76, 0xb8, 0xe0, 0xad]
        );
    }

    #[test]
    fn seeds_survive_text() {
        for seed in [Seed::from(0), Seed::from(u64::MAX), Seed::from(3).derive(9)] {
            assert_eq!(seed.to_string().parse(), Ok(seed));
        }
        assert!("-1".parse::<Seed>().is_err());
    }

    #[test]
    fn ranges_include_both_ends_and_nothing_else() {
        let mut rng = Rng::new(1);
        let drawn: std::collections::BTreeSet<_> = (0..200).map(|_| rng.between(2, 5)).collect();
        assert_eq!(Vec::from_iter(drawn), [2, 3, 4, 5]);
    }
}
