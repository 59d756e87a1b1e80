//! Uses an installed `grab-cli` as its user would.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::cargo::output;
use crate::error::{Error, Result};
use crate::lessons::LESSONS;

/// One installed copy of `grab-cli`.
pub(crate) struct Installed<'a> {
    pub(crate) program: PathBuf,
    /// A new folder for it to work in.
    pub(crate) folder: PathBuf,
    /// Where it keeps the SDK that it builds for new robots.
    pub(crate) target: &'a Path,
    /// Whether its robots should come from libraries beside it, and not from within it.
    pub(crate) has_libraries: bool,
}

/// What `grab-cli robots --json` prints.
#[derive(Deserialize)]
struct Listing {
    robots: Vec<ListedRobot>,
}

#[derive(Deserialize)]
struct ListedRobot {
    name: String,
    game: String,
    path: Option<PathBuf>,
}

/// What `grab-cli tournament --json` prints.
#[derive(Deserialize)]
struct TournamentReport {
    seats: usize,
}

impl Installed<'_> {
    /// Plays a game with each shipped robot, and one with a robot that it makes and installs.
    pub(crate) fn try_out(&self, expected_robots: usize) -> Result {
        fs::create_dir(&self.folder)?;
        for (game, robots) in self.robots_by_game(expected_robots)? {
            let seats = self.seats(&game, &robots[0])?;
            for robot in robots {
                self.play(&game, &robot, seats)?;
            }
        }
        output(self.command().args(["new", "newcomer"]))?;
        output(self.command().args(["install", "newcomer"]))?;
        self.play("grab", "newcomer", 2)
    }

    /// Builds each lesson in an archive's folder of robots as its README says, and plays a game with it.
    pub(crate) fn try_lessons(&self, folder: &Path) -> Result {
        for (name, game) in LESSONS {
            let alias = format!("my-{name}");
            let mut install = self.command();
            install.arg("install").arg(folder.join(name));
            output(install.args(["--as", &alias]))?;
            self.play(game, &alias, self.seats(game, &alias)?)?;
        }
        Ok(())
    }

    fn robots_by_game(&self, expected: usize) -> Result<BTreeMap<String, Vec<String>>> {
        let listing: Listing = json(self.command().arg("robots"))?;
        if listing.robots.len() != expected {
            return Err(Error::WrongRobotCount {
                cli: self.program.clone(),
                listed: listing.robots.len(),
                expected,
            });
        }
        let mut by_game = BTreeMap::<String, Vec<String>>::new();
        for ListedRobot { name, game, path } in listing.robots {
            if path.is_some() != self.has_libraries {
                return Err(Error::MisplacedRobot { robot: name, path });
            }
            by_game.entry(game).or_default().push(name);
        }
        Ok(by_game)
    }

    /// The fewest seats that a game allows, which is how many a tournament of two robots fills.
    fn seats(&self, game: &str, robot: &str) -> Result<usize> {
        let mut tournament = self.game_command("tournament", game, &[robot; 2]);
        let report: TournamentReport = json(tournament.arg("--games=1"))?;
        Ok(report.seats)
    }

    fn play(&self, game: &str, robot: &str, seats: usize) -> Result {
        let result: Value = json(&mut self.game_command("play", game, &vec![robot; seats]))?;
        let no_faults = Value::from(vec![0; seats]);
        if result["finished"] == true && result["faults"] == no_faults {
            return Ok(());
        }
        Err(Error::FaultyGame {
            robot: robot.to_owned(),
            result,
        })
    }

    fn game_command(&self, name: &str, game: &str, robots: &[&str]) -> Command {
        let mut command = self.command();
        command
            .args([name, "--seed=1", "--move-time=0"])
            .args(["--game", game])
            .args(["--robots", &robots.join(",")])
            .args(small_board(game));
        command
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command
            .current_dir(&self.folder)
            .env("GRAB_HOME", self.folder.join("home"))
            .env("CARGO_TARGET_DIR", self.target);
        command
    }
}

/// Options that save time in the games whose default board is large.
fn small_board(game: &str) -> &'static [&'static str] {
    match game {
        "grab" => &["--countries=12"],
        "dots" => &["--width=7", "--height=7"],
        _ => &[],
    }
}

/// Runs a command of `grab-cli` with `--json`, and reads what it prints.
fn json<T: DeserializeOwned>(command: &mut Command) -> Result<T> {
    Ok(serde_json::from_str(&output(command.arg("--json"))?)?)
}
