//! All that decides a tournament's games. It is the first line of a log.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::time::Duration;

use grab_game::text::plain;
use grab_game::{Game, Options, Seed};
use grab_host::args::{GameArgs, OptionFlags};
use grab_host::{Error, Result};
use grab_play::{GameKind, Playable, with_game};
use serde::{Deserialize, Serialize};

use crate::Shard;

pub(crate) const MAX_GAMES: u64 = 100_000_000;
pub(crate) const MAX_ROBOTS: usize = 64;
const MAX_OPENINGS: u32 = 1000;
/// How often random options are drawn again because they clash with the flags.
const REDRAWS: u64 = 100;

/// Game options by name, as they are typed.
pub(crate) type OptionValues = BTreeMap<String, String>;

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
    /// Every option, or with `random_options` those that win over the draw.
    pub(crate) options: OptionValues,
    pub(crate) move_time_ms: u64,
    /// How many seeded moves begin each game.
    #[serde(default)]
    pub(crate) openings: u32,
}

/// One row of the standings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    pub(crate) fn checked(mut self) -> Result<Self> {
        let (fewest, most) = with_game!(self.game, G => G::SEATS).into_inner();
        let problem = if !(1..=MAX_GAMES).contains(&self.games) {
            format!(
                "a tournament has 1 to {MAX_GAMES} games, not {}",
                self.games
            )
        } else if !(fewest..=most).contains(&self.seats) {
            let wanted = if fewest == most {
                fewest.to_string()
            } else {
                format!("{fewest} to {most}")
            };
            format!(
                "{} takes {wanted} players, not {}; choose with --seats",
                self.game.title(),
                self.seats
            )
        } else if self.entries.len().max(self.robots.len()) > MAX_ROBOTS {
            format!("a tournament takes at most {MAX_ROBOTS} robots")
        } else if self.openings > MAX_OPENINGS {
            format!(
                "--openings is at most {MAX_OPENINGS}, not {}",
                self.openings
            )
        } else if self.entries.len() <= self.challengers {
            "there is no robot to play against; name another".to_owned()
        } else if self
            .entries
            .iter()
            .any(|&entry| usize::from(entry) >= self.robots.len())
        {
            "an entry is none of the robots".to_owned()
        } else {
            self.shard.check()?;
            self.robots
                .iter_mut()
                .for_each(|robot| robot.label = plain(&robot.label, 200));
            return Ok(self);
        };
        Err(Error::new(problem))
    }

    pub(crate) fn move_time(&self) -> Option<Duration> {
        (self.move_time_ms > 0).then(|| Duration::from_millis(self.move_time_ms))
    }

    /// The options of one map.
    pub(crate) fn options_for<G: Playable>(&self, map: u64) -> Result<G::Options> {
        let flags = OptionFlags(self.options.clone().into_iter().collect());
        let args = GameArgs {
            random_options: self.random_options,
            flags,
            ..GameArgs::default()
        };
        let seed = self.map_seed(map);
        let redraws = if self.random_options { REDRAWS } else { 0 };
        (0..redraws).fold(args.options::<G>(self.seats, seed), |options, attempt| {
            options.or_else(|_| args.options::<G>(self.seats, seed.derive(attempt)))
        })
    }

    /// How these settings, which are a log's, differ from the wanted ones in what the games are. The number of games
    /// and the shard only choose among those.
    pub(crate) fn differences(&self, wanted: &Settings) -> Vec<String> {
        let mut found = Vec::new();
        let mut compare = |what: &str, own: &dyn Display, other: &dyn Display| {
            let own = own.to_string();
            let other = other.to_string();
            found.extend((own != other).then(|| format!("{what} is {own}, not {other}")));
        };
        compare("its game", &self.game, &wanted.game);
        if self.game != wanted.game {
            return found;
        }
        compare("its map generator", &self.generator, &wanted.generator);
        compare("its seed", &self.seed, &wanted.seed);
        compare("its number of seats", &self.seats, &wanted.seats);
        compare("its format", &self.format(), &wanted.format());
        compare("its --openings", &self.openings, &wanted.openings);
        compare("its --move-time", &self.move_time_ms, &wanted.move_time_ms);
        compare(
            "its --random-options",
            &self.random_options,
            &wanted.random_options,
        );
        if self.random_options == wanted.random_options {
            let added = wanted
                .options
                .keys()
                .filter(|&name| !self.options.contains_key(name));
            for name in self.options.keys().chain(added) {
                let [own, other] = [self, wanted]
                    .map(|side| side.options.get(name).map_or("drawn", String::as_str));
                compare(&format!("its --{}", name.replace('_', "-")), &own, &other);
            }
        }
        let own = self.roster();
        let other = wanted.roster();
        compare("its list of robots", &own, &other);
        if own == other {
            for (own, other) in self.robots.iter().zip(&wanted.robots) {
                if own.build != other.build {
                    let cure = match &other.newest_file {
                        Some(file) => format!("whose newest file is {file}"),
                        None => {
                            "so name the old library, or its folder with --robots-dir".to_owned()
                        }
                    };
                    let wanted = format!("{} ({cure})", other.build);
                    compare(&format!("its build of {}", own.name), &own.build, &wanted);
                }
            }
            compare(
                "its list of entries",
                &format_args!("{:?}", self.entries),
                &format_args!("{:?}", wanted.entries),
            );
            compare(
                "its number of robots",
                &self.robots.len(),
                &wanted.robots.len(),
            );
        }
        found
    }

    pub(crate) fn format(&self) -> &'static str {
        match (self.sequential, self.challengers) {
            (true, 0) => "a comparison",
            (true, _) => "a comparison against a field",
            (false, 0) => "all against all",
            (false, _) => "a gauntlet",
        }
    }

    /// The entries without their builds.
    fn roster(&self) -> String {
        let entry = |&entry: &u8| {
            let Robot {
                name, parameters, ..
            } = &self.robots[usize::from(entry)];
            parameters.iter().fold(name.clone(), |text, (name, value)| {
                format!("{text}:{name}={value}")
            })
        };
        format!(
            "`{}`",
            Vec::from_iter(self.entries.iter().map(entry)).join(",")
        )
    }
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
            grab_log: crate::LOG_VERSION,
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
        }
    }
}
