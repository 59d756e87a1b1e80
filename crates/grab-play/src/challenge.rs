//! The games that are set for the player, and not chosen by them.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

/// A game whose result counts toward the player's progress.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Challenge {
    /// The level of the campaign that has this id.
    Level(String),
    /// The daily map of this date.
    Daily(Date),
}
