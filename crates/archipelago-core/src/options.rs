//! What can be chosen before a game.

use grab_game::{Field, Kind, Options, Preset, Rng};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};

use crate::{Pirate, Team};

const MOST_PIRATES: u8 = Pirate::LAIRS.len() as u8;
const FEWEST_MOONS: u8 = 4;
/// The moons of a game of full length.
pub(crate) const MOST_MOONS: u8 = 8;

/// Where the islands lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ChartKind {
    /// In their usual places, with a few more drawn for each game.
    Classic,
    /// In places drawn for each game, alike for all four teams.
    Random,
}

impl ChartKind {
    const ALL: [ChartKind; 2] = [ChartKind::Classic, ChartKind::Random];
}

/// The options of a game of Archipelago. The default is the original game.
///
/// ```
/// let mut options = archipelago_core::ArchipelagoOptions::merchants();
/// options.moons = 4;
/// assert_eq!((options.market_round(), options.last_round()), (Some(13), 32));
/// ```
// These end `ArchipelagoFixed`, so a new option goes last, and its default leaves the rules as they were.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ArchipelagoOptions {
    /// How many pirates there are, from 0 to 4.
    pub pirates: u8,
    /// Whether there are whirlpools.
    pub whirlpools: bool,
    /// Whether the central fort opens a market.
    pub market: bool,
    /// Whether the Kingdom sends a ship to tax the leader.
    pub tax_ship: bool,
    /// Where the islands lie.
    pub chart: ChartKind,
    /// How long the game is, from 4 to 8 moons.
    pub moons: u8,
    /// Whether the last team is put out, twice in a game.
    pub elimination: bool,
}

impl Default for ArchipelagoOptions {
    fn default() -> Self {
        Self {
            pirates: MOST_PIRATES,
            whirlpools: true,
            market: false,
            tax_ship: false,
            chart: ChartKind::Classic,
            moons: MOST_MOONS,
            elimination: true,
        }
    }
}

impl ArchipelagoOptions {
    /// The preset Merchants: the market, the tax ship and a drawn chart.
    pub fn merchants() -> Self {
        Self {
            market: true,
            tax_ship: true,
            chart: ChartKind::Random,
            ..Self::default()
        }
    }

    /// The preset Short voyage: half as long, with two pirates, and nobody is put out.
    pub fn short_voyage() -> Self {
        Self {
            pirates: 2,
            moons: FEWEST_MOONS,
            elimination: false,
            ..Self::default()
        }
    }

    /// Writes every option, as robots are sent them.
    pub(crate) fn serialize_all<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("ArchipelagoOptions", Self::FIELDS.len())?;
        fields.serialize_field("pirates", &self.pirates)?;
        fields.serialize_field("whirlpools", &self.whirlpools)?;
        fields.serialize_field("market", &self.market)?;
        fields.serialize_field("tax_ship", &self.tax_ship)?;
        fields.serialize_field("chart", &self.chart)?;
        fields.serialize_field("moons", &self.moons)?;
        fields.serialize_field("elimination", &self.elimination)?;
        fields.end()
    }
}

/// As text, a game of the first edition names only that edition's options. Its record is then the same bytes in every
/// release.
impl Serialize for ArchipelagoOptions {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !serializer.is_human_readable() || self.edition() > 1 {
            return self.serialize_all(serializer);
        }
        let mut fields = serializer.serialize_struct("ArchipelagoOptions", 2)?;
        fields.serialize_field("pirates", &self.pirates)?;
        fields.serialize_field("whirlpools", &self.whirlpools)?;
        fields.end()
    }
}

impl Options for ArchipelagoOptions {
    const EDITION: u32 = 2;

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
            "Whether whirlpools block ships and break trade routes once contracts are offered.",
            Kind::Switch,
            |options| options.whirlpools.into(),
            |options, value| options.whirlpools = value != 0.0,
        ),
        Field::new(
            "market",
            "Whether the central fort opens a market, where ships barter for goods that their team does not make.",
            Kind::Switch,
            |options| options.market.into(),
            |options, value| options.market = value != 0.0,
        ),
        Field::new(
            "tax_ship",
            "Whether a Kingdom ship taxes the leader's fullest store, and gives the others points for gifts.",
            Kind::Switch,
            |options| options.tax_ship.into(),
            |options, value| options.tax_ship = value != 0.0,
        ),
        Field::new(
            "chart",
            "Whether the islands lie in their classic places, or in random ones that are alike for all teams.",
            Kind::Choice(&["classic", "random"]),
            |options| f64::from(options.chart as u8),
            |options, value| options.chart = ChartKind::ALL[value as usize],
        ),
        Field::new(
            "moons",
            "How long the game is. A moon has 8 rounds, and in a shorter game everything comes sooner.",
            Kind::Whole(FEWEST_MOONS as u32, MOST_MOONS as u32),
            |options| options.moons.into(),
            |options, value| options.moons = value as u8,
        ),
        Field::new(
            "elimination",
            "Whether the team with the lowest score is put out at half time, and again after three quarters.",
            Kind::Switch,
            |options| options.elimination.into(),
            |options, value| options.elimination = value != 0.0,
        ),
    ];

    fn presets() -> Vec<Preset<Self>> {
        let calm = Self {
            pirates: 0,
            whirlpools: false,
            ..Self::default()
        };
        let seats = Team::ALL.len();
        vec![
            Preset::new(
                "Original",
                "Eight moons with four pirates and whirlpools. Two teams are put out on the way.",
                seats,
                Self::default(),
            ),
            Preset::new(
                "Merchants",
                "Everything on: a market to barter at, a tax ship that visits the leader, and a new chart each game.",
                seats,
                Self::merchants(),
            ),
            Preset::new(
                "Short voyage",
                "Half as long, with two pirates, and nobody is put out: good for a first game.",
                seats,
                Self::short_voyage(),
            ),
            Preset::new("Calm seas", "No pirates and no whirlpools.", seats, calm),
        ]
    }

    // A tournament's log names only the seed that its options were drawn from, so these draws never change.
    fn randomize(&mut self, _seats: usize, rng: &mut Rng) {
        *self = Self::default();
        self.pirates = rng.between(1, MOST_PIRATES.into()) as u8;
        self.whirlpools = rng.chance(0.75);
    }

    fn conflicts(&self, seats: usize) -> Vec<String> {
        if seats == Team::ALL.len() {
            return Vec::new();
        }
        vec![format!("Archipelago has exactly 4 seats, not {seats}")]
    }

    fn edition(&self) -> u32 {
        let first_edition = Self {
            pirates: self.pirates,
            whirlpools: self.whirlpools,
            ..Self::default()
        };
        if *self == first_edition { 1 } else { 2 }
    }
}
