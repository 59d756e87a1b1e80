//! The join code, and the key that is made from it.

use std::fmt;
use std::str::FromStr;

use grab_game::text::{fold, plain};
use serde::{Deserialize, Serialize};

use crate::parse_error::ParseError;
use crate::system::{SystemError, random};

/// Crockford's base 32, which has no letters that look like digits.
const ALPHABET: &str = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
/// The symbols in a drawn code. Each holds five bits.
const LENGTH: usize = 16;
/// The symbols between two hyphens.
const GROUP: usize = 4;
/// The most characters in a code that somebody has chosen.
const LONGEST: usize = 200;

/// A key for the handshake or a guest's key, public or private.
pub(crate) type Key = [u8; 32];
/// Tells one hosted game from all others, and salts its code. It is no secret.
pub(crate) type GameId = [u8; 16];

/// The secret that lets a guest in. Only its letters and digits count, in any case, and O, I and L stand for 0, 1 and 1.
///
/// ```
/// use grab_net::Code;
///
/// assert_eq!("K7QM-2X0D".parse::<Code>()?, " k7qm\n2xOd ".parse()?);
/// assert!(Code::draw()?.is_strong());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Code {
    shown: String,
}

impl Code {
    /// Draws a code of 80 random bits.
    ///
    /// # Errors
    /// If the system has no randomness to give.
    pub fn draw() -> Result<Self, SystemError> {
        let symbol =
            |&byte: &u8| char::from(ALPHABET.as_bytes()[usize::from(byte) % ALPHABET.len()]);
        let bytes: [u8; LENGTH] = random()?;
        let groups: Vec<String> = bytes
            .chunks(GROUP)
            .map(|group| group.iter().map(symbol).collect())
            .collect();
        Ok(Self {
            shown: groups.join("-"),
        })
    }

    /// Whether it is as long as a drawn code. Whether it is as hard to guess is up to whoever chose it.
    pub fn is_strong(&self) -> bool {
        self.canonical().chars().count() >= LENGTH
    }

    /// What counts of the code: its letters and digits, with look-alikes made the same.
    fn canonical(&self) -> String {
        fold(&self.shown).replace('o', "0").replace(['i', 'l'], "1")
    }

    /// Stretches the code into one game's key, which is slow on purpose.
    pub(crate) fn key(&self, game: &GameId) -> Key {
        const KIBIBYTES: u32 = 19 << 10;
        const PASSES: u32 = 2;
        let cost =
            argon2::Params::new(KIBIBYTES, PASSES, 1, None).expect("these costs are in range");
        let mut key = Key::default();
        argon2::Argon2::new(argon2::Algorithm::Argon2id, argon2::Version::V0x13, cost)
            .hash_password_into(self.canonical().as_bytes(), game, &mut key)
            .expect("the code, the salt and the key have lengths that Argon2 takes");
        key
    }
}

impl FromStr for Code {
    type Err = ParseError;

    fn from_str(typed: &str) -> Result<Self, ParseError> {
        let shown = Vec::from_iter(typed.split_whitespace()).join(" ");
        if shown.chars().count() > LONGEST {
            return Err(ParseError::LongCode(LONGEST));
        }
        let code = Self {
            shown: plain(&shown, LONGEST),
        };
        if code.canonical().is_empty() {
            Err(ParseError::EmptyCode)
        } else {
            Ok(code)
        }
    }
}

impl TryFrom<String> for Code {
    type Error = ParseError;

    fn try_from(typed: String) -> Result<Self, ParseError> {
        typed.parse()
    }
}

impl From<Code> for String {
    fn from(code: Code) -> String {
        code.shown
    }
}

impl PartialEq for Code {
    fn eq(&self, other: &Self) -> bool {
        self.canonical() == other.canonical()
    }
}

impl Eq for Code {}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.shown)
    }
}

/// Keeps the code out of logs.
impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Code(..)")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn code(typed: &str) -> Code {
        typed.parse().unwrap()
    }

    #[test]
    fn a_code_survives_case_spaces_line_breaks_and_look_alikes() {
        let key = code("K7QM-10AB").key(&[1; 16]);
        assert_eq!(code("\u{feff} k7qm\r\n\u{2013}lo ab\n").key(&[1; 16]), key);
        assert_ne!(code("K7QM-10AC").key(&[1; 16]), key);
        assert_ne!(code("K7QM-10AB").key(&[2; 16]), key);
    }

    #[test]
    fn drawn_codes_differ_and_read_back() {
        let first = Code::draw().unwrap();
        let second = Code::draw().unwrap();
        assert_ne!(first, second);
        assert_eq!(first.to_string().len(), "XXXX-XXXX-XXXX-XXXX".len());
        assert_eq!(code(&first.to_string()), first);
        assert!(!code("secret").is_strong());
    }

    #[test]
    fn an_empty_or_endless_code_is_refused() {
        assert!(
            " -- "
                .parse::<Code>()
                .unwrap_err()
                .to_string()
                .contains("at least one")
        );
        assert!(
            "x".repeat(201)
                .parse::<Code>()
                .unwrap_err()
                .to_string()
                .contains("at most 200")
        );
    }
}
