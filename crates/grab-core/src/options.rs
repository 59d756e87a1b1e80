//! What can be chosen before a game.

use grab_game::{Field, Kind, Options, Preset, Rng};
use serde::{Deserialize, Serialize};

use crate::limits::{MAX_COUNTRIES, SEATS};

/// How many times longer than the other one side of a map may be.
const MAX_STRETCH: u32 = 4;

/// How the land is shared out at the start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Distribution {
    /// Scattered, with about the same total size for everyone.
    #[default]
    Random,
    /// One home area each, as round as possible.
    Compact,
    /// One home area each, along the diagonal.
    Diagonal,
    /// One upright stripe each.
    Vertical,
    /// One level stripe each.
    Horizontal,
}

impl Distribution {
    /// Every distribution, in the order of the option's choices.
    pub const ALL: &[Distribution] = &[
        Self::Random,
        Self::Compact,
        Self::Diagonal,
        Self::Vertical,
        Self::Horizontal,
    ];
    const NAMES: &[&str] = &["random", "compact", "diagonal", "vertical", "horizontal"];
    /// How often random options draw each.
    const WEIGHTS: [usize; 5] = [6, 6, 1, 1, 1];

    /// Its name in files and on command lines.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// The numbers that govern play. They never change during a game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rules {
    /// The capacity of the largest country.
    pub armies_in_biggest: u32,
    /// The share of its capacity that a country regains in a round.
    pub growth: f64,
    /// How much a border country holds back, for each army of its strongest neighbouring rival.
    pub protection: f64,
    /// What one attacker is worth in defenders.
    pub attack: f64,
    /// The reward for a conquest, in capacities of the country won.
    pub benefit: f64,
    /// The game is adjudicated after this many rounds without a human.
    pub round_limit: u32,
}

impl Rules {
    /// A game without a human is adjudicated after this many rounds in which no country changed owner.
    pub const QUIET_ROUNDS: u32 = 200;
}

impl Default for Rules {
    fn default() -> Self {
        Rules {
            armies_in_biggest: 20,
            growth: 0.1,
            protection: 2.0 / 3.0,
            attack: 0.5,
            benefit: 1.0,
            round_limit: 3000,
        }
    }
}

/// The options of a game of Grab: the map to draw, and the [`Rules`].
///
/// ```
/// use grab_core::{GrabOptions, Options};
///
/// let mut options = GrabOptions::default();
/// options.countries = 5;
/// let refusal = options.validate(4).unwrap_err();
/// assert_eq!(refusal.to_string(), "countries must be a whole number from 10 to 10000, not `5`");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct GrabOptions {
    /// The number of countries, mountains included.
    pub countries: u32,
    /// The percentage of countries that nobody can own.
    pub mountains: u32,
    /// How the land is shared out at the start.
    pub distribution: Distribution,
    /// See [`Rules::armies_in_biggest`].
    pub armies_in_biggest: u32,
    /// See [`Rules::growth`].
    pub growth: f64,
    /// See [`Rules::protection`].
    pub protection: f64,
    /// See [`Rules::attack`].
    pub attack: f64,
    /// See [`Rules::benefit`].
    pub benefit: f64,
    /// The map's shape is `shape_width` to `shape_height`; only their ratio matters.
    pub shape_width: u32,
    /// See [`shape_width`](GrabOptions::shape_width).
    pub shape_height: u32,
    /// See [`Rules::round_limit`].
    pub round_limit: u32,
}

impl GrabOptions {
    /// The options that govern play.
    pub fn rules(&self) -> Rules {
        let GrabOptions {
            armies_in_biggest,
            growth,
            protection,
            attack,
            benefit,
            round_limit,
            ..
        } = *self;
        Rules {
            armies_in_biggest,
            growth,
            protection,
            attack,
            benefit,
            round_limit,
        }
    }

    pub(crate) fn mountain_count(&self) -> usize {
        self.countries as usize * self.mountains as usize / 100
    }

    fn land_count(&self) -> usize {
        (self.countries as usize).saturating_sub(self.mountain_count())
    }
}

impl From<Rules> for GrabOptions {
    /// These rules on the default map.
    fn from(rules: Rules) -> Self {
        let Rules {
            armies_in_biggest,
            growth,
            protection,
            attack,
            benefit,
            round_limit,
        } = rules;
        GrabOptions {
            countries: 140,
            mountains: 5,
            distribution: Distribution::Random,
            armies_in_biggest,
            growth,
            protection,
            attack,
            benefit,
            shape_width: 16,
            shape_height: 9,
            round_limit,
        }
    }
}

impl Default for GrabOptions {
    fn default() -> Self {
        Rules::default().into()
    }
}

/// Describes the numeric option `$name`.
macro_rules! number {
    ($name:ident, $kind:expr, $help:literal) => {
        Field::new(
            stringify!($name),
            $help,
            $kind,
            |options| options.$name as _,
            |options, to| options.$name = to as _,
        )
    };
}

impl Options for GrabOptions {
    const FIELDS: &'static [Field<Self>] = &[
        number!(
            countries,
            Kind::Whole(10, MAX_COUNTRIES as u32),
            "How many countries, mountains included"
        ),
        number!(
            mountains,
            Kind::Percent(0, 50),
            "The share of countries that nobody can own"
        ),
        Field::new(
            "distribution",
            "How the land is shared out at the start",
            Kind::Choice(Distribution::NAMES),
            |options| f64::from(options.distribution as u8),
            |options, index| options.distribution = Distribution::ALL[index as usize],
        ),
        number!(
            armies_in_biggest,
            Kind::Whole(10, 200),
            "The capacity of the largest country"
        ),
        number!(
            growth,
            Kind::Number(0.01, 1.0),
            "The share of its capacity that a country regains in a round"
        ),
        number!(
            protection,
            Kind::Number(0.0, 10.0),
            "How much a border country holds back"
        ),
        number!(
            attack,
            Kind::Number(0.05, 1.0),
            "What one attacker is worth in defenders"
        ),
        number!(
            benefit,
            Kind::Number(0.1, 10.0),
            "The reward for a conquest, in capacities of the country won"
        ),
        number!(
            shape_width,
            Kind::Whole(1, 100),
            "The map's width in its shape: the 16 of 16:9"
        ),
        number!(
            shape_height,
            Kind::Whole(1, 100),
            "The map's height in its shape: the 9 of 16:9"
        ),
        number!(
            round_limit,
            Kind::Whole(1, 1_000_000),
            "Rounds without a human after which the ranking decides"
        ),
    ];

    fn presets() -> Vec<Preset<Self>> {
        let sized = |countries| GrabOptions {
            countries,
            ..Self::default()
        };
        let compact = |countries| GrabOptions {
            distribution: Distribution::Compact,
            ..sized(countries)
        };
        let highlands = GrabOptions {
            mountains: 33,
            ..compact(330)
        };
        vec![
            Preset::new(
                "Default",
                "140 countries, scattered among four players",
                4,
                Self::default(),
            ),
            Preset::new(
                "Beginner",
                "10 countries and one rival, to learn the moves",
                2,
                sized(10),
            ),
            Preset::new("Duel", "33 countries and one rival", 2, sized(33)),
            Preset::new(
                "Nine robots",
                "220 countries, and a home area for each of ten players",
                10,
                compact(220),
            ),
            Preset::new(
                "Highlands",
                "330 countries, a third of them mountains, for ten players",
                10,
                highlands,
            ),
        ]
    }

    fn randomize(&mut self, seats: usize, rng: &mut Rng) {
        let mut hundredths = |low, high| f64::from(rng.between(low, high)) / 100.0;
        self.growth = hundredths(3, 30);
        self.protection = hundredths(20, 60);
        self.attack = hundredths(20, 60);
        self.benefit = hundredths(50, 100);
        self.armies_in_biggest = rng.between(10, 100);
        self.countries = rng.between(20, 300);
        self.mountains = rng.between(0, 30);
        while self.land_count() < seats.min(*SEATS.end()) {
            self.countries += 1;
        }
        let mut lots = Vec::new();
        for (&distribution, weight) in Distribution::ALL.iter().zip(Distribution::WEIGHTS) {
            lots.extend(std::iter::repeat_n(distribution, weight));
        }
        self.distribution = lots[rng.below(lots.len())];
    }

    fn conflicts(&self, seats: usize) -> Vec<String> {
        let mut problems = Vec::new();
        let land = self.land_count();
        let width = self.shape_width;
        let height = self.shape_height;
        if !SEATS.contains(&seats) {
            let (fewest, most) = SEATS.into_inner();
            problems.push(format!("Grab takes {fewest} to {most} seats, not {seats}"));
        } else if land < seats {
            problems.push(format!(
                "{} countries with {} % mountains leave {land} land countries for {seats} seats; \
                 choose more countries, fewer mountains or fewer seats",
                self.countries, self.mountains
            ));
        }
        if width.max(height) > width.min(height).saturating_mul(MAX_STRETCH) {
            problems.push(format!(
                "a map of shape {width}:{height} is too narrow; \
                 neither shape_width nor shape_height may be over {MAX_STRETCH} times the other"
            ));
        }
        problems
    }
}
