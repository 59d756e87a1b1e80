//! How a log's settings differ from those of the tournament that is wanted.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use crate::settings::{Robot, Settings};
use crate::text::line;

/// One way in which a log is of another tournament. In its words, "it" is the log.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Difference {
    /// A setting of the tournament.
    #[error("its {name} is {}, not {}", line(.logged), line(.wanted))]
    Setting {
        /// What users call it, such as `seed` or `--openings`.
        name: &'static str,
        /// Its value in the log.
        logged: String,
        /// Its value now.
        wanted: String,
    },
    /// An option of the game. It has no value where it is drawn for each map.
    #[error("its --{} is {}, not {}", line(.name.replace('_', "-")), or_drawn(.logged), or_drawn(.wanted))]
    GameOption {
        /// Its name.
        name: String,
        /// Its value in the log.
        logged: Option<String>,
        /// Its value now.
        wanted: Option<String>,
    },
    /// A robot's build.
    #[error(
        "its build of {} is {}, not {} ({})",
        line(.robot), line(.logged), line(.wanted), build_hint(.newest_file)
    )]
    Build {
        /// The robot's name.
        robot: String,
        /// The hash in the log.
        logged: String,
        /// The hash now.
        wanted: String,
        /// The file of the present build that was written last, if that is known.
        newest_file: Option<String>,
    },
}

fn or_drawn(value: &Option<String>) -> String {
    line(value.as_deref().unwrap_or("drawn"))
}

fn build_hint(newest_file: &Option<String>) -> String {
    match newest_file {
        Some(file) => format!("whose newest file is {}", line(file)),
        None => "so name the old library, or its folder with --robots-dir".to_owned(),
    }
}

/// All the ways in which a log is of another tournament.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Differences(pub Vec<Difference>);

impl Display for Differences {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let each = Vec::from_iter(self.0.iter().map(Difference::to_string));
        f.write_str(&line(each.join("; ")))
    }
}

impl Differences {
    /// Compares all that decides what the games are. The number of games and the shard only choose among those games,
    /// so they are left out.
    pub(crate) fn between(logged: &Settings, wanted: &Settings) -> Self {
        let mut found = Self::default();
        found.compare("game", logged.game, wanted.game);
        if logged.game != wanted.game {
            return found;
        }
        if logged.tuning != wanted.tuning {
            found.compare_tunings(logged, wanted);
            return found;
        }
        found.compare("map generator", logged.generator, wanted.generator);
        found.compare("seed", logged.seed, wanted.seed);
        found.compare("number of seats", logged.seats, wanted.seats);
        found.compare("format", Pairing::of(logged), Pairing::of(wanted));
        found.compare("--openings", logged.openings, wanted.openings);
        found.compare("--move-time", logged.move_time_ms, wanted.move_time_ms);
        found.compare(
            "--random-options",
            logged.random_options,
            wanted.random_options,
        );
        if logged.random_options == wanted.random_options {
            found.compare_options(logged, wanted);
        }
        found.compare_robots(logged, wanted);
        found
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds a setting if its values differ.
    pub(crate) fn compare<T: PartialEq + Display>(
        &mut self,
        name: &'static str,
        logged: T,
        wanted: T,
    ) {
        if logged != wanted {
            self.0.push(Difference::Setting {
                name,
                logged: logged.to_string(),
                wanted: wanted.to_string(),
            });
        }
    }

    fn compare_tunings(&mut self, logged: &Settings, wanted: &Settings) {
        self.compare("format", Pairing::of(logged), Pairing::of(wanted));
        if let (Some(logged), Some(wanted)) = (&logged.tuning, &wanted.tuning) {
            self.compare("--games", logged.games, wanted.games);
            self.compare("--by", logged.by, wanted.by);
            self.compare(
                "list of searched parameters",
                logged.parameters.join(", "),
                wanted.parameters.join(", "),
            );
        }
    }

    fn compare_options(&mut self, logged: &Settings, wanted: &Settings) {
        let is_added = |name: &&String| !logged.options.contains_key(*name);
        for name in logged
            .options
            .keys()
            .chain(wanted.options.keys().filter(is_added))
        {
            let logged = logged.option(name);
            let wanted = wanted.option(name);
            if logged != wanted {
                self.0.push(Difference::GameOption {
                    name: name.clone(),
                    logged,
                    wanted,
                });
            }
        }
    }

    fn add_once(&mut self, difference: Difference) {
        if !self.0.contains(&difference) {
            self.0.push(difference);
        }
    }

    fn compare_robots(&mut self, logged: &Settings, wanted: &Settings) {
        self.compare(
            "list of robots",
            RobotList::of(logged),
            RobotList::of(wanted),
        );
        if RobotList::of(logged) != RobotList::of(wanted) {
            return;
        }
        for (logged, wanted) in logged.robots.iter().zip(&wanted.robots) {
            if logged.build != wanted.build {
                self.add_once(Difference::Build {
                    robot: logged.name.clone(),
                    logged: logged.build.clone(),
                    wanted: wanted.build.clone(),
                    newest_file: wanted.newest_file.clone(),
                });
            }
        }
        if logged.entries != wanted.entries {
            self.0.push(Difference::Setting {
                name: "list of entries",
                logged: format!("{:?}", logged.entries),
                wanted: format!("{:?}", wanted.entries),
            });
        }
        self.compare("number of robots", logged.robots.len(), wanted.robots.len());
    }
}

/// Who meets whom, as far as a log's settings tell.
#[derive(PartialEq)]
struct Pairing {
    is_tuning: bool,
    is_comparison: bool,
    has_challengers: bool,
}

impl Pairing {
    fn of(settings: &Settings) -> Self {
        Self {
            is_tuning: settings.tuning.is_some(),
            is_comparison: settings.sequential,
            has_challengers: settings.challengers > 0,
        }
    }
}

impl Display for Pairing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match (self.is_comparison, self.has_challengers) {
            _ if self.is_tuning => "a tuning",
            (true, false) => "a comparison",
            (true, true) => "a comparison against a field",
            (false, false) => "all against all",
            (false, true) => "a gauntlet",
        })
    }
}

/// The name and the parameters of each entry. It prints as `--robots` takes it.
#[derive(PartialEq)]
struct RobotList<'a>(Vec<(&'a str, &'a BTreeMap<String, String>)>);

impl<'a> RobotList<'a> {
    fn of(settings: &'a Settings) -> Self {
        let describe = |&entry: &u8| {
            let Robot {
                name, parameters, ..
            } = &settings.robots[usize::from(entry)];
            (name.as_str(), parameters)
        };
        // A tuning's candidates are all one robot.
        let doubles = match settings.tuning {
            Some(_) => settings.challengers.saturating_sub(1),
            None => 0,
        };
        Self(settings.entries[doubles..].iter().map(describe).collect())
    }
}

impl Display for RobotList<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("`")?;
        for (index, (robot, parameters)) in self.0.iter().enumerate() {
            if index > 0 {
                f.write_str(",")?;
            }
            f.write_str(robot)?;
            for (name, value) in *parameters {
                write!(f, ":{name}={value}")?;
            }
        }
        f.write_str("`")
    }
}
