//! Versions of Linux's C library.

use std::fmt;
use std::str::FromStr;

/// A version of glibc, such as 2.28.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Glibc(Vec<u32>);

/// Text that is no version of glibc.
#[derive(Debug, thiserror::Error)]
#[error("`{0}` is no version of glibc, such as 2.28")]
pub(crate) struct BadVersion(String);

impl FromStr for Glibc {
    type Err = BadVersion;

    fn from_str(text: &str) -> Result<Self, BadVersion> {
        match text.split('.').map(str::parse).collect() {
            Ok(numbers) => Ok(Self(numbers)),
            Err(_) => Err(BadVersion(text.to_owned())),
        }
    }
}

impl fmt::Display for Glibc {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let numbers: Vec<String> = self.0.iter().map(u32::to_string).collect();
        f.write_str(&numbers.join("."))
    }
}
