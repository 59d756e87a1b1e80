//! The part of a tournament that one machine plays.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Text or numbers that name no [`Shard`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a shard is I/N with I from 0 to N-1, so the four parts of a tournament are 0/4 to 3/4")]
pub struct BadShard;

/// One of several equal parts of a tournament, written `I/N` with `I` from 0. It has every `N`th map, whole.
///
/// ```
/// use grab_arena::Shard;
///
/// assert!("3/4".parse::<Shard>().is_ok());
/// assert!("4/4".parse::<Shard>().is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard(pub(crate) u32, pub(crate) u32);

impl Shard {
    pub(crate) fn check(self) -> Result<Self, BadShard> {
        if self.0 < self.1 {
            Ok(self)
        } else {
            Err(BadShard)
        }
    }

    pub(crate) fn is_whole(self) -> bool {
        self.1 == 1
    }

    /// Names the parts that are not among these, if these are all from one split.
    pub(crate) fn note_absent(present: &[Shard]) -> Option<String> {
        const NAMED: usize = 20;
        let Shard(_, count) = *present.first()?;
        if present.iter().any(|shard| shard.1 != count) {
            return None;
        }
        let mut absent = (0..count)
            .map(|index| Shard(index, count))
            .filter(|shard| !present.contains(shard));
        let list =
            Vec::from_iter(absent.by_ref().take(NAMED).map(|shard| shard.to_string())).join(", ");
        let more = if absent.next().is_some() {
            " and more"
        } else {
            ""
        };
        (!list.is_empty()).then(|| format!("There is no log of shard {list}{more}."))
    }
}

impl Default for Shard {
    /// The whole tournament.
    fn default() -> Self {
        Shard(0, 1)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.0, self.1)
    }
}

impl FromStr for Shard {
    type Err = BadShard;

    fn from_str(text: &str) -> Result<Self, BadShard> {
        let number = |text: &str| text.trim().parse().ok();
        let shard = text
            .split_once('/')
            .and_then(|(index, count)| Some(Shard(number(index)?, number(count)?)));
        shard.ok_or(BadShard)?.check()
    }
}
