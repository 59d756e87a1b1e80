//! From what a user typed to a robot: `basic`, `Champion:depth=3`, `old/libmine.so`, `libtwo.so#Second`.

use std::path::Path;
use std::sync::Arc;

use grab_game::text::{fold, nearest, plain};
use grab_match::Seat;

use super::probe::{is_library, is_manifest};
use super::{Catalog, Entrant, RobotInfo};
use crate::{Error, GameKind, Result};

/// A name without case, separators or a trailing "robot".
fn key(name: &str) -> String {
    let folded = fold(name);
    folded
        .strip_suffix("robot")
        .filter(|rest| !rest.is_empty())
        .unwrap_or(&folded)
        .to_owned()
}

/// Whether two names mean the same robot.
pub(super) fn same(a: &str, b: &str) -> bool {
    key(a) == key(b)
}

/// Splits off the `:name=value` parts. The colon of a Windows drive starts none.
fn split_parameters(typed: &str) -> (&str, Vec<(&str, &str)>) {
    let is_name = |name: &str| {
        !name.is_empty()
            && name
                .chars()
                .all(|c| c.is_alphanumeric() || "_- ".contains(c))
    };
    let starts_one = |&colon: &usize| {
        typed[colon + 1..]
            .split_once('=')
            .is_some_and(|(name, _)| is_name(name))
    };
    let mut cuts: Vec<usize> = typed
        .match_indices(':')
        .map(|(colon, _)| colon)
        .filter(starts_one)
        .collect();
    cuts.push(typed.len());
    let parameters = cuts
        .windows(2)
        .filter_map(|cut| typed[cut[0] + 1..cut[1]].split_once('='));
    (typed[..cuts[0]].trim(), parameters.collect())
}

impl Catalog {
    /// The robot with this name, in any case, with or without spaces, hyphens and a trailing "robot".
    ///
    /// # Errors
    /// If there is none, suggesting the nearest name.
    pub fn find(&self, game: GameKind, name: &str) -> Result<&Arc<RobotInfo>> {
        self.of(game)
            .find(|robot| same(&robot.name, name))
            .ok_or_else(|| {
                let names: Vec<&str> = self.of(game).map(|robot| robot.name.as_str()).collect();
                let keys: Vec<String> = names.iter().map(|name| key(name)).collect();
                let near = nearest(&key(name), keys.iter().map(String::as_str));
                let elsewhere = self.robots.iter().find(|robot| same(&robot.name, name));
                let refused = self.refused.iter().find(|refused| {
                    let stem = refused
                        .path
                        .file_stem()
                        .unwrap_or_default()
                        .to_string_lossy();
                    same(stem.strip_prefix("lib").unwrap_or(&stem), name)
                });
                let cure = if let Some(robot) = elsewhere {
                    format!(
                        "{} plays {}, so add `--game {}`",
                        robot.name,
                        robot.game.title(),
                        robot.game
                    )
                } else if let Some(refused) = refused {
                    format!(
                        "{} was refused, since {}",
                        refused.path.display(),
                        refused.reason
                    )
                } else if name.contains(':') {
                    "write a parameter as `robot:name=value`".to_owned()
                } else if let Some(near) = names.iter().find(|name| near == Some(&key(name))) {
                    format!("did you mean `{near}`?")
                } else {
                    format!("choose from {}", names.join(", "))
                };
                Error::new(format!(
                    "there is no {} robot `{}`; {cure}",
                    game.title(),
                    plain(name, 60)
                ))
            })
    }

    /// The robot that a user typed: a name or a path, and any `:name=value` parameters.
    ///
    /// # Errors
    /// If there is no such robot or parameter, or the file is refused.
    pub fn entrant(&self, game: GameKind, typed: &str) -> Result<Entrant> {
        let (robot, parameters) = split_parameters(typed);
        let split = robot
            .rsplit_once('#')
            .filter(|_| !Path::new(robot).exists());
        let (place, wanted) = split.map_or((robot, None), |(place, name)| (place, Some(name)));
        let path = Path::new(place);
        if !(place.contains(['/', '\\']) || is_library(path) || is_manifest(path)) {
            return Entrant::new(Arc::clone(self.find(game, robot)?), parameters);
        }
        let forward = place.replace('\\', "/");
        let path = if path.exists() {
            path
        } else {
            Path::new(&forward)
        };
        let all = super::robots_at(&self.prober, path)?;
        let is_wanted = |robot: &&Arc<RobotInfo>| {
            robot.game == game && wanted.is_none_or(|name| same(name, &robot.name))
        };
        if let [robot] = all.iter().filter(is_wanted).collect::<Vec<_>>()[..] {
            return Entrant::new(Arc::clone(robot), parameters);
        }
        let held: Vec<_> = all
            .iter()
            .map(|robot| format!("{} ({})", robot.name, robot.game))
            .collect();
        let cure = format!(
            "it holds {}; choose with `--game`, or as `{place}#NAME`",
            held.join(", ")
        );
        Err(Error::file("use", path, cure))
    }

    /// A robot for each thing typed. Different builds with the same name get their hashes added to it.
    ///
    /// # Errors
    /// As [`entrant`](Self::entrant) does.
    pub fn entrants(&self, game: GameKind, typed: &[impl AsRef<str>]) -> Result<Vec<Entrant>> {
        let mut entrants = typed
            .iter()
            .map(|one| self.entrant(game, one.as_ref()))
            .collect::<Result<Vec<_>>>()?;
        let robots: Vec<_> = entrants
            .iter()
            .map(|entrant| Arc::clone(entrant.robot()))
            .collect();
        for (entrant, own) in entrants.iter_mut().zip(&robots) {
            if robots
                .iter()
                .any(|other| same(&other.name, &own.name) && other.file_hash() != own.file_hash())
            {
                entrant.tag();
            }
        }
        Ok(entrants)
    }

    /// The robot that a record's seat names, in its present build.
    ///
    /// # Errors
    /// If it is not installed, or no longer takes the seat's parameters.
    pub fn entrant_for(&self, game: GameKind, seat: &Seat) -> Result<Entrant> {
        let parameters = seat
            .parameters
            .iter()
            .map(|(name, value)| (name.as_str(), value.as_str()));
        Entrant::new(Arc::clone(self.find(game, &seat.name)?), parameters)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_match_without_case_separators_or_the_word_robot() {
        assert!(
            same("basic", "Basic Robot")
                && same("BASIC-ROBOT", "Basic Robot")
                && same("robot", "Robot")
        );
        assert!(!same("robot", "Basic Robot"));
    }

    #[test]
    fn a_drive_letter_is_no_parameter() {
        let (robot, parameters) = split_parameters(r"C:\bots\a.dll:depth=3:log=D:\x.txt");
        assert_eq!(
            (robot, parameters),
            (r"C:\bots\a.dll", vec![("depth", "3"), ("log", r"D:\x.txt")])
        );
    }
}
