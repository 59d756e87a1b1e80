//! A league's file: how its games are played, and who has been entered.

use std::collections::{HashMap, HashSet};

use grab_game::Seed;
use grab_game::text::plain;
use grab_host::RobotInfo;
use grab_match::notation;
use grab_play::{GameKind, with_game};
use serde::{Deserialize, Serialize};

use super::error::{MAX_VERSIONS, RosterError};
use crate::settings::{OptionValues, Robot, Settings, version_for};
use crate::shard::Shard;

/// The version of the file's format.
pub(super) const VERSION: u32 = 1;
/// The most characters of an entry's name, which may hold parameters.
pub(super) const NAME_LENGTH: usize = 1000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Roster {
    /// The version of the format.
    pub(super) grab_league: u32,
    pub(super) game: GameKind,
    pub(super) seed: Seed,
    pub(super) seats: usize,
    pub(super) openings: u32,
    pub(super) move_time_ms: u32,
    pub(super) max_memory_mib: u32,
    #[serde(default)]
    pub(super) sandboxed_only: bool,
    pub(super) random_options: bool,
    /// Every option, or with `random_options` those that are not drawn.
    pub(super) options: OptionValues,
    /// In the order of entering. An entry's place here is its *row* in all tables.
    pub(super) entries: Vec<Entry>,
}

/// One version of an entry. The versions of one entry have the same name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Entry {
    /// The name of its folder, by which the logs know it.
    pub(super) number: u32,
    pub(super) name: String,
    /// The hash of its copy, if it gave a robot.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) build: Option<String>,
    /// Which robot of that build it is, since a library may hold several.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) robot: Option<String>,
    /// What was typed to enter it. This is only ever shown.
    #[serde(default)]
    pub(super) source: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) retired: bool,
    /// Why it cannot play, if it cannot.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) set_aside: Option<String>,
}

/// Whether a version of an entry gets further games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// It does.
    Playing,
    /// A later version has taken its place.
    Replaced,
    /// It was taken out with `league retire`.
    Retired,
    /// It is broken.
    SetAside,
}

/// What follows for a row from the rows of the same name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Version {
    /// From 1.
    pub(super) number: usize,
    pub(super) status: Status,
    /// The entry's name, with the version unless this is the one that stands for the entry.
    pub(super) label: String,
}

impl Roster {
    pub(super) fn parse(text: &str) -> Result<Self, RosterError> {
        let version = notation::top_field(text, "grab_league");
        notation::check_version("league version", version, VERSION)
            .map_err(RosterError::Malformed)?;
        let mut roster: Self = notation::read(text).map_err(RosterError::Malformed)?;
        roster.trial_settings(Robot::default()).checked()?;
        if roster.entries.len() > MAX_VERSIONS {
            return Err(RosterError::TooManyEntries);
        }
        let mut numbers = HashSet::new();
        for entry in &mut roster.entries {
            if !numbers.insert(entry.number) {
                return Err(RosterError::SameNumber(entry.number));
            }
            entry.name = plain(&entry.name, NAME_LENGTH);
            entry.source = plain(&entry.source, 2000);
            entry.build = entry.build.as_deref().map(|build| plain(build, 64));
            entry.set_aside = entry.set_aside.as_deref().map(|reason| plain(reason, 2000));
        }
        Ok(roster)
    }

    pub(super) fn to_ron(&self) -> String {
        notation::write(self, 2)
    }

    /// The settings of the batch with this number.
    pub(super) fn settings(&self, batch: u32, robots: Vec<Robot>, games: u64) -> Settings {
        Settings {
            grab_log: version_for(self.openings),
            game: self.game,
            generator: with_game!(self.game, G => <G as grab_game::Game>::GENERATOR),
            seed: self.batch_seed(batch),
            games,
            shard: Shard::default(),
            seats: self.seats,
            entries: (0..).take(robots.len()).collect(),
            robots,
            challengers: 0,
            sequential: false,
            random_options: self.random_options,
            options: self.options.clone(),
            move_time_ms: self.move_time_ms.into(),
            openings: self.openings,
            tuning: None,
            lineups: Vec::new(),
        }
    }

    /// The settings of a game that is never logged, with one robot in all seats.
    pub(super) fn trial_settings(&self, robot: Robot) -> Settings {
        self.settings(0, vec![robot], 1)
    }

    pub(super) fn batch_seed(&self, batch: u32) -> Seed {
        self.seed.derive(batch.into())
    }

    /// One for each row. Of an entry's versions, the newest that is not broken plays.
    pub(super) fn versions(&self) -> Vec<Version> {
        let mut current = HashMap::<&str, usize>::new();
        for (row, entry) in self.entries.iter().enumerate() {
            let known = current.entry(&entry.name).or_insert(row);
            if entry.set_aside.is_none() || self.entries[*known].set_aside.is_some() {
                *known = row;
            }
        }
        let mut counts = HashMap::<&str, usize>::new();
        let mut versions = Vec::new();
        for (row, entry) in self.entries.iter().enumerate() {
            let number = counts.entry(&entry.name).or_default();
            *number += 1;
            let is_current = current[entry.name.as_str()] == row;
            let status = if entry.set_aside.is_some() && entry.retired {
                Status::Retired
            } else if entry.set_aside.is_some() {
                Status::SetAside
            } else if !is_current {
                Status::Replaced
            } else if entry.retired {
                Status::Retired
            } else {
                Status::Playing
            };
            let label = if is_current {
                entry.name.clone()
            } else {
                format!("{} (v{number})", entry.name)
            };
            versions.push(Version {
                number: *number,
                status,
                label,
            });
        }
        versions
    }

    /// The rows that get further games.
    pub(super) fn playing(&self) -> Vec<usize> {
        let versions = self.versions();
        let is_playing = |&row: &usize| versions[row].status == Status::Playing;
        (0..versions.len()).filter(is_playing).collect()
    }

    /// The rows of the entry that a name means, the oldest first.
    pub(super) fn rows_named(&self, name: &str) -> Vec<usize> {
        let is_named = |&row: &usize| is_same_entry(&self.entries[row].name, name);
        (0..self.entries.len()).filter(is_named).collect()
    }
}

/// Whether two names mean one entry. A robot's name may be spelt in many ways, but its parameters only in one.
pub(super) fn is_same_entry(name: &str, other: &str) -> bool {
    let (robot, parameters) = split_name(name);
    let (other_robot, other_parameters) = split_name(other);
    parameters == other_parameters && RobotInfo::is_same_name(robot, other_robot)
}

/// The robot's name and the parameters in `Champion:budget=100`.
pub(super) fn split_name(name: &str) -> (&str, &str) {
    name.split_once(':').unwrap_or((name, ""))
}
