//! What can be chosen before a game.

use grab_game::{Field, Kind, Options, Preset, Rng};
use serde::{Deserialize, Serialize};

use crate::point::MAX_SIDE;

/// A rule set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Rules {
    /// The school game: an encirclement earns an extra dot, and play goes on until the board is full.
    #[default]
    Mania,
    /// The game of the public servers: strict turns, and grounding ends it.
    Classic,
}

/// The dots that stand on the board before the first move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Opening {
    /// None.
    #[default]
    Empty,
    /// Two dots of each side, crossed in the middle.
    Cross,
    /// Two crosses side by side.
    DoubleCross,
    /// Four crosses around the middle. It needs a board of at least 10x10.
    FourCrosses,
}

/// What counts towards the score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Scoring {
    /// Every point in a side's bases, with or without a dot. Mania only.
    #[default]
    Area,
    /// The enemy dots in a side's bases.
    Captures,
}

const RULES: [Rules; 2] = [Rules::Mania, Rules::Classic];
pub(crate) const OPENINGS: [Opening; 4] = [
    Opening::Empty,
    Opening::Cross,
    Opening::DoubleCross,
    Opening::FourCrosses,
];
const SCORINGS: [Scoring; 2] = [Scoring::Area, Scoring::Captures];

const MIN_SIDE: u8 = 5;
const MIN_SIDE_FOR_FOUR_CROSSES: u8 = 10;
const SIDE: Kind = Kind::Whole(MIN_SIDE as u32, MAX_SIDE as u32);

/// The options of a game of Dots.
///
/// ```
/// use dots_core::{DotsOptions, Opening, Rules};
///
/// let options = DotsOptions::new(Rules::Classic).with_size(20, 20);
/// assert_eq!(options.start, Opening::Cross);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct DotsOptions {
    /// The rule set.
    pub rules: Rules,
    /// The number of points across, 5 to 52.
    pub width: u8,
    /// The number of points down, 5 to 52.
    pub height: u8,
    /// The dots on the board before the first move.
    pub start: Opening,
    /// What counts towards the score.
    pub scoring: Scoring,
}

impl DotsOptions {
    /// The usual options of a rule set: Mania on an empty 40x30 board, Classic on 39x32 with a cross.
    pub const fn new(rules: Rules) -> Self {
        match rules {
            Rules::Mania => Self {
                rules,
                width: 40,
                height: 30,
                start: Opening::Empty,
                scoring: Scoring::Area,
            },
            Rules::Classic => Self {
                rules,
                width: 39,
                height: 32,
                start: Opening::Cross,
                scoring: Scoring::Captures,
            },
        }
    }

    /// The same options on a board of another size.
    #[must_use]
    pub const fn with_size(self, width: u8, height: u8) -> Self {
        Self {
            width,
            height,
            ..self
        }
    }

    /// Changes the rule set. Each option that had the old rule set's default takes the new one's.
    fn change_rules(&mut self, rules: Rules) {
        let old = Self::new(self.rules);
        let new = Self::new(rules);
        self.rules = rules;
        if (self.width, self.height) == (old.width, old.height) {
            self.width = new.width;
            self.height = new.height;
        }
        if self.start == old.start {
            self.start = new.start;
        }
        if self.scoring == old.scoring {
            self.scoring = new.scoring;
        }
    }
}

impl Default for DotsOptions {
    fn default() -> Self {
        Self::new(Rules::default())
    }
}

impl Options for DotsOptions {
    const FIELDS: &'static [Field<Self>] = &[
        Field::new(
            "rules",
            "Mania gives an extra dot for each encirclement; Classic is the game of the public servers, and has other defaults: 39x32, a cross, and captures.",
            Kind::Choice(&["mania", "classic"]),
            |options| f64::from(options.rules as u8),
            |options, value| options.change_rules(RULES[value as usize]),
        ),
        Field::new(
            "width",
            "The number of points across the board.",
            SIDE,
            |options| options.width.into(),
            |options, value| options.width = value as u8,
        ),
        Field::new(
            "height",
            "The number of points down the board.",
            SIDE,
            |options| options.height.into(),
            |options, value| options.height = value as u8,
        ),
        Field::new(
            "start",
            "The dots on the board before the first move.",
            Kind::Choice(&["empty", "cross", "double_cross", "four_crosses"]),
            |options| f64::from(options.start as u8),
            |options, value| options.start = OPENINGS[value as usize],
        ),
        Field::new(
            "scoring",
            "What counts: all the encircled area (Mania only), or just the captured dots.",
            Kind::Choice(&["area", "captures"]),
            |options| f64::from(options.scoring as u8),
            |options, value| options.scoring = SCORINGS[value as usize],
        ),
    ];

    fn presets() -> Vec<Preset<Self>> {
        let mania = Self::new(Rules::Mania);
        let classic = Self::new(Rules::Classic);
        vec![
            Preset::new(
                "Mania",
                "The school game on a whole page: each encirclement earns an extra dot.",
                2,
                mania,
            ),
            Preset::new(
                "Quick Mania",
                "Mania on a small board, for a game of ten minutes.",
                2,
                mania.with_size(16, 12),
            ),
            Preset::new(
                "Classic",
                "The game of the public servers: strict turns, ended by grounding.",
                2,
                classic,
            ),
            Preset::new(
                "Quick Classic",
                "Classic on a 20x20 board.",
                2,
                classic.with_size(20, 20),
            ),
        ]
    }

    fn randomize(&mut self, _seats: usize, rng: &mut Rng) {
        let usual = Self::new(RULES[rng.below(RULES.len())]);
        let mut up_to = |most: u8| rng.between(MIN_SIDE_FOR_FOUR_CROSSES.into(), most.into()) as u8;
        *self = usual.with_size(up_to(usual.width), up_to(usual.height));
        self.start = OPENINGS[rng.below(OPENINGS.len())];
        if self.rules == Rules::Mania {
            self.scoring = SCORINGS[rng.below(SCORINGS.len())];
        }
    }

    fn conflicts(&self, seats: usize) -> Vec<String> {
        let mut problems = Vec::new();
        if seats != 2 {
            problems.push(format!("Dots is for 2 players, not {seats}"));
        }
        if self.start == Opening::FourCrosses
            && self.width.min(self.height) < MIN_SIDE_FOR_FOUR_CROSSES
        {
            problems.push(format!(
                "four crosses need a width and a height of at least {MIN_SIDE_FOR_FOUR_CROSSES}"
            ));
        }
        if self.rules == Rules::Classic && self.scoring != Scoring::Captures {
            problems.push(
                "Classic counts only captures: set scoring to captures, or rules to mania"
                    .to_owned(),
            );
        }
        problems
    }
}
