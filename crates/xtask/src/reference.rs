//! Replays outside reference data.
//!
//! A game that has such data has an example called `reference_GAME` in some crate. It is given the folder `GAME`, and
//! its last line starts with `checked N`.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use crate::cargo::{build_targets, output};
use crate::error::{Error, Result};
use crate::workspace;

const EXAMPLE_PREFIX: &str = "reference_";

pub(crate) fn check(data: &Path) -> Result {
    let checkers = checkers()?;
    let mut total = 0;
    for game in &checkers {
        let folder = data.join(game);
        if folder.is_dir() {
            total += check_game(game, &folder)?;
        }
    }
    if total == 0 {
        return Err(Error::NoReferenceData {
            folder: data.to_owned(),
            games: checkers.into_iter().collect(),
        });
    }
    println!("checked {total} in all, and all match");
    Ok(())
}

/// The games that have an example which reads their data.
fn checkers() -> Result<BTreeSet<String>> {
    let mut checkers = BTreeSet::new();
    for member in workspace::members()? {
        for example in member.targets("example") {
            if let Some(game) = example.strip_prefix(EXAMPLE_PREFIX) {
                checkers.insert(game.to_owned());
            }
        }
    }
    Ok(checkers)
}

/// Returns how many cases were checked.
fn check_game(game: &str, folder: &Path) -> Result<u64> {
    let example = format!("{EXAMPLE_PREFIX}{game}");
    // `grab-cli` brings the robots' libraries along.
    let built = build_targets(&["--bin=grab-cli", "--example", &example])?;
    let checker = built.executable(&example)?;
    let mut command = Command::new(&checker);
    command.arg(folder);
    // Grab's data also holds the moves that two of its robots must choose.
    if game == "grab" {
        let robots = checker.with_file_name("robots");
        built.copy_robots(&robots)?;
        command.arg(robots);
    }
    let report = output(&mut command)?;
    print!("{report}");
    Ok(count_checked(&report).unwrap_or(0))
}

fn count_checked(report: &str) -> Option<u64> {
    let rest = report.lines().last()?.strip_prefix("checked ")?;
    rest.split(' ').next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn checkers_are_found_by_the_names_of_examples() {
        let games = Vec::from_iter(checkers().unwrap());
        assert_eq!(games, ["archipelago", "dots", "grab"]);
    }
}
