//! All that decides a tournament's games. It is the first line of a log.

use std::collections::BTreeMap;

use std::time::Duration;

use grab_game::text::plain;
use grab_game::{Game, Options, Seed};
use grab_host::args::{GameArgs, OptionFlags};
use grab_play::{GameKind, Playable, with_game};
use serde::{Deserialize, Serialize};

use crate::measure::Measure;
use crate::shard::{BadShard, Shard};

/// The newest version of the log format that this build reads and writes.
pub(crate) const LOG_VERSION: u32 = 3;
/// The version of a tuning's log. An earlier reader would take its candidates for robots that never change.
pub(crate) const TUNING_VERSION: u32 = 3;

/// The most games that one run may be asked for.
pub const MAX_GAMES: u64 = 100_000_000;
pub(crate) const MAX_ROBOTS: usize = 64;
const MAX_OPENINGS: u32 = 1000;
/// How often random options are drawn again because they clash with the flags.
const REDRAWS: u64 = 100;

/// Game options by name, as they are typed.
pub(crate) type OptionValues = BTreeMap<String, String>;

/// The limit that a tournament's settings break.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SettingsError {
    /// This is no game at all, or too many.
    #[error("a tournament has 1 to {MAX_GAMES} games, not {0}")]
    Games(u64),
    /// The game cannot have that many seats.
    #[error("{} takes {} players, not {seats}; choose with --seats", .game.title(), allowed_seats(*.game))]
    Seats {
        /// The game.
        game: GameKind,
        /// The seats that were asked for.
        seats: usize,
    },
    /// There are too many robots.
    #[error("a tournament takes at most {MAX_ROBOTS} robots")]
    TooManyRobots,
    /// These are too many opening moves.
    #[error("--openings is at most {MAX_OPENINGS}, not {0}")]
    Openings(u32),
    /// Every robot is a challenger.
    #[error("there is no robot to play against; name another")]
    NoOpponent,
    /// An entry's index is past the last robot.
    #[error("an entry is none of the robots")]
    UnknownEntry,
    /// The shard does not exist.
    #[error(transparent)]
    Shard(#[from] BadShard),
}

fn allowed_seats(game: GameKind) -> String {
    let (fewest, most) = with_game!(game, G => G::SEATS).into_inner();
    if fewest == most {
        fewest.to_string()
    } else {
        format!("{fewest} to {most}")
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Settings {
    /// The version of the log format.
    pub(crate) grab_log: u32,
    pub(crate) game: GameKind,
    pub(crate) generator: u32,
    pub(crate) seed: Seed,
    pub(crate) games: u64,
    pub(crate) shard: Shard,
    pub(crate) seats: usize,
    pub(crate) robots: Vec<Robot>,
    /// The robots as they were named, repeats included, as indices into `robots`.
    pub(crate) entries: Vec<u8>,
    /// How many of the first entries each face the rest on every map.
    pub(crate) challengers: usize,
    /// Whether `games` is only a limit, since a test stops the run.
    pub(crate) sequential: bool,
    pub(crate) random_options: bool,
    /// Every option, or with `random_options` those that the user fixed, which are not drawn.
    pub(crate) options: OptionValues,
    pub(crate) move_time_ms: u64,
    /// How many seeded moves begin each game.
    #[serde(default)]
    pub(crate) openings: u32,
    /// Set if the challengers are the candidates of a tuning.
    #[serde(default)]
    pub(crate) tuning: Option<TuningSettings>,
    /// Who sits at each map, where a league has chosen that. It is not logged, since each game names its robots.
    #[serde(skip)]
    pub(crate) lineups: Vec<Vec<u8>>,
}

/// What decides a tuning's candidates, besides the seed and the games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TuningSettings {
    /// The games that the search was given.
    pub(crate) games: u64,
    pub(crate) by: Measure,
    /// Each that is searched, with its range.
    pub(crate) parameters: Vec<String>,
}

/// One row of the standings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Robot {
    /// What it is called in results: its name, its parameters, and whatever tells it from a namesake.
    pub(crate) label: String,
    pub(crate) name: String,
    pub(crate) parameters: BTreeMap<String, String>,
    pub(crate) build: String,
    /// The file of that build that was written last. It is not logged, and only helps to explain a refusal.
    #[serde(skip)]
    pub(crate) newest_file: Option<String>,
    /// Its file, if it was in no standard folder. This is only ever shown: a log cannot make anything load.
    pub(crate) path: Option<String>,
}

impl Settings {
    /// Checks the limits that all else relies on, and makes the labels fit to show.
    pub(crate) fn checked(mut self) -> Result<Self, SettingsError> {
        if !(1..=MAX_GAMES).contains(&self.games) {
            return Err(SettingsError::Games(self.games));
        }
        if !with_game!(self.game, G => G::SEATS).contains(&self.seats) {
            return Err(SettingsError::Seats {
                game: self.game,
                seats: self.seats,
            });
        }
        if self.entries.len().max(self.robots.len()) > MAX_ROBOTS {
            return Err(SettingsError::TooManyRobots);
        }
        if self.openings > MAX_OPENINGS {
            return Err(SettingsError::Openings(self.openings));
        }
        if self.entries.len() <= self.challengers {
            return Err(SettingsError::NoOpponent);
        }
        let is_robot = |&entry: &u8| usize::from(entry) < self.robots.len();
        if !self.entries.iter().all(is_robot) {
            return Err(SettingsError::UnknownEntry);
        }
        self.shard.check()?;
        for robot in &mut self.robots {
            robot.label = plain(&robot.label, 200);
        }
        Ok(self)
    }

    pub(crate) fn map_seed(&self, map: u64) -> Seed {
        self.seed.derive(map)
    }

    pub(crate) fn move_time(&self) -> Option<Duration> {
        (self.move_time_ms > 0).then(|| Duration::from_millis(self.move_time_ms))
    }

    /// An option's value, unless it is drawn for each map. One that is newer than the log has its default.
    pub(crate) fn option(&self, name: &str) -> Option<String> {
        if self.random_options || self.options.contains_key(name) {
            return self.options.get(name).cloned();
        }
        with_game!(self.game, G => values_of(&<G as Game>::Options::default())).remove(name)
    }

    /// The options of one map.
    pub(crate) fn options_for<G: Playable>(&self, map: u64) -> grab_host::Result<G::Options> {
        let flags = OptionFlags(self.options.clone().into_iter().collect());
        let args = GameArgs {
            random_options: self.random_options,
            flags,
            ..GameArgs::default()
        };
        let seed = self.map_seed(map);
        let mut options = args.options::<G>(self.seats, seed);
        if self.random_options {
            for attempt in 0..REDRAWS {
                if options.is_ok() {
                    break;
                }
                options = args.options::<G>(self.seats, seed.derive(attempt));
            }
        }
        options
    }
}

/// The oldest version of the log format that can hold a tournament. A reader of version 1 would overlook openings, and
/// play other games.
pub(crate) fn version_for(openings: u32) -> u32 {
    if openings == 0 { 1 } else { 2 }
}

/// Every option's value.
pub(crate) fn values_of<O: Options>(options: &O) -> OptionValues {
    O::FIELDS
        .iter()
        .map(|field| (field.name.to_owned(), field.show(options)))
        .collect()
}

#[cfg(test)]
impl Settings {
    /// A tournament of Grab between robots called `0`, `1` and so on.
    pub(crate) fn example(robots: u8, seats: usize, games: u64) -> Self {
        let robot = |index: u8| {
            let name = index.to_string();
            Robot {
                label: name.clone(),
                name,
                parameters: BTreeMap::new(),
                build: "b".into(),
                newest_file: None,
                path: None,
            }
        };
        Self {
            grab_log: LOG_VERSION,
            game: GameKind::Grab,
            generator: 1,
            seed: 7.into(),
            games,
            shard: Shard::default(),
            seats,
            robots: (0..robots).map(robot).collect(),
            entries: (0..robots).collect(),
            challengers: 0,
            sequential: false,
            random_options: false,
            options: OptionValues::new(),
            move_time_ms: 1000,
            openings: 0,
            tuning: None,
            lineups: Vec::new(),
        }
    }
}
