//! Who has won how many of a room's games.

use std::fmt;

use grab_play::words::counted;
use serde::{Deserialize, Serialize};

/// The running score of the games that were played under one code.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Score {
    /// The games that have ended. It also tells each game from the one before.
    pub games: u32,
    /// Those of them that nobody won.
    pub draws: u32,
    /// Each name with its wins, the most first.
    pub wins: Vec<(String, u32)>,
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = Vec::new();
        for (name, wins) in &self.wins {
            // A name may end in a number, as "Captain 1" does.
            parts.push(format!("{name} ({wins})"));
        }
        if self.draws > 0 {
            parts.push(counted(self.draws, "draw", "draws"));
        }
        f.write_str(&parts.join(", "))
    }
}
