//! What can be chosen before a game.

use grab_game::{Field, Kind, Options, Preset, Rng};
use serde::{Deserialize, Serialize};

use crate::{Pirate, Team};

const MOST_PIRATES: u8 = Pirate::LAIRS.len() as u8;

/// The options of a game of Archipelago. The default is the standard game.
///
/// ```
/// let mut options = archipelago_core::ArchipelagoOptions::default();
/// options.pirates = 2;
/// ```
// These end `ArchipelagoFixed`, so a new option goes last, and its default leaves the rules as they were.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ArchipelagoOptions {
    /// How many pirates there are, from 0 to 4.
    pub pirates: u8,
    /// Whether there are whirlpools.
    pub whirlpools: bool,
}

impl Default for ArchipelagoOptions {
    fn default() -> Self {
        Self {
            pirates: MOST_PIRATES,
            whirlpools: true,
        }
    }
}

impl Options for ArchipelagoOptions {
    const FIELDS: &'static [Field<Self>] = &[
        Field::new(
            "pirates",
            "How many pirates hunt the teams' ships.",
            Kind::Whole(0, MOST_PIRATES as u32),
            |options| options.pirates.into(),
            |options, value| options.pirates = value as u8,
        ),
        Field::new(
            "whirlpools",
            "Whether whirlpools block ships and break trade routes from the second moon on.",
            Kind::Switch,
            |options| options.whirlpools.into(),
            |options, value| options.whirlpools = value != 0.0,
        ),
    ];

    fn presets() -> Vec<Preset<Self>> {
        let calm = Self {
            pirates: 0,
            whirlpools: false,
        };
        vec![
            Preset::new(
                "Standard",
                "Four pirates, and whirlpools that break routes.",
                Team::ALL.len(),
                Self::default(),
            ),
            Preset::new(
                "Calm seas",
                "No pirates and no whirlpools: good for a first voyage.",
                Team::ALL.len(),
                calm,
            ),
        ]
    }

    fn randomize(&mut self, _seats: usize, rng: &mut Rng) {
        self.pirates = rng.between(1, MOST_PIRATES.into()) as u8;
        self.whirlpools = rng.chance(0.75);
    }

    fn conflicts(&self, seats: usize) -> Vec<String> {
        if seats == Team::ALL.len() {
            return Vec::new();
        }
        vec![format!("Archipelago has exactly 4 seats, not {seats}")]
    }
}
