//! From what a user typed to a robot: `basic`, `Champion:depth=3`, `old/libmine.so`, `libtwo.so#Second`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use grab_game::text::{nearest, plain};
use grab_play::GameKind;

use super::error::{CatalogError, Hint, RefusalReason};
use super::kinds::{is_library, is_manifest, is_packed};
use super::names::{is_file_of, key, same};
use super::scan::robots_at;
use super::tags::tag_among;
use super::{Catalog, Entrant, Refused, RobotInfo};
use crate::Result;

/// Splits off the `:name=value` parts. The colon of a Windows drive starts none.
fn split_parameters(typed: &str) -> (&str, Vec<(&str, &str)>) {
    let is_name = |name: &str| {
        !name.is_empty()
            && name
                .chars()
                .all(|c| c.is_alphanumeric() || "_- ".contains(c))
    };
    let starts_parameter = |&colon: &usize| {
        typed[colon + 1..]
            .split_once('=')
            .is_some_and(|(name, _)| is_name(name))
    };
    let mut cuts: Vec<usize> = typed
        .match_indices(':')
        .map(|(colon, _)| colon)
        .filter(starts_parameter)
        .collect();
    cuts.push(typed.len());
    let parameters = cuts
        .windows(2)
        .filter_map(|cut| typed[cut[0] + 1..cut[1]].split_once('='));
    (typed[..cuts[0]].trim(), parameters.collect())
}

/// Splits off the `#NAME` that picks one robot of a library.
pub fn split_choice(robot: &str) -> (&str, Option<&str>) {
    match robot.rsplit_once('#') {
        Some((place, name)) if !Path::new(robot).exists() => (place, Some(name)),
        _ => (robot, None),
    }
}

fn looks_like_path(place: &str) -> bool {
    let path = Path::new(place);
    let is_robot_file = is_library(path) || is_packed(path) || is_manifest(path);
    place == "." || place.contains(['/', '\\']) || is_robot_file
}

fn path_of(place: &str) -> PathBuf {
    if Path::new(place).exists() {
        return place.into();
    }
    // It may have been typed as on Windows.
    place.replace('\\', "/").into()
}

/// What somebody has handed in as a robot.
#[derive(Clone, Debug)]
pub enum Submission {
    /// It can be seated.
    Sound(Entrant),
    /// It gives no robot for the game.
    Broken(Refused),
}

/// The broken submission that an error shows, unless the error is not the file's.
fn broken(error: CatalogError, game: GameKind, path: PathBuf) -> Result<Submission> {
    let reason = match &error {
        CatalogError::Refused { reason, .. } => reason.to_string(),
        CatalogError::File(cause) => cause.to_string(),
        CatalogError::NoSingleRobot { robots, .. } if robots.iter().all(|(_, of)| *of != game) => {
            RefusalReason::OtherGame(game).to_string()
        }
        _ => return Err(error.into()),
    };
    let reason = plain(&reason, 800);
    Ok(Submission::Broken(Refused { path, reason }))
}

/// Mends a list of robots that was split at every comma: neighbours that together name a file are one robot again.
pub fn rejoin_paths(pieces: &[String]) -> Vec<String> {
    let names_file = |typed: &str| {
        let (place, _) = split_choice(split_parameters(typed).0);
        place.contains(',') && looks_like_path(place) && Path::new(place).exists()
    };
    let mut robots = Vec::new();
    let mut rest = pieces;
    while !rest.is_empty() {
        let length = (2..=rest.len())
            .find(|&length| names_file(&rest[..length].join(",")))
            .unwrap_or(1);
        robots.push(rest[..length].join(","));
        rest = &rest[length..];
    }
    robots
}

impl Catalog {
    /// The robot with this name, in any case, with or without spaces, hyphens and a trailing "robot".
    ///
    /// # Errors
    /// If there is none, suggesting the nearest name.
    pub fn find(&self, game: GameKind, name: &str) -> Result<&Arc<RobotInfo>> {
        self.check_complete()?;
        let wanted = key(name);
        let found = self.of(game).find(|robot| key(&robot.name) == wanted);
        Ok(found.ok_or_else(|| CatalogError::NoSuchRobot {
            game,
            name: name.to_owned(),
            hint: self.hint_for(game, name),
        })?)
    }

    fn hint_for(&self, game: GameKind, name: &str) -> Hint {
        if let Some(robot) = self.robots().iter().find(|robot| same(&robot.name, name)) {
            return Hint::OtherGame {
                robot: robot.name.clone(),
                game: robot.game,
            };
        }
        for refused in self.refused() {
            if is_file_of(&refused.path, name) {
                return Hint::RefusedFile {
                    path: refused.path.clone(),
                    reason: refused.reason.clone(),
                };
            }
        }
        if name.contains(':') {
            return Hint::Parameter;
        }
        if Path::new(name).is_dir() {
            return Hint::Folder(name.to_owned());
        }
        let names = Vec::from_iter(self.of(game).map(|robot| robot.name.clone()));
        let keys = Vec::from_iter(names.iter().map(|name| key(name)));
        let nearest_key = nearest(&key(name), keys.iter().map(String::as_str));
        match names.iter().find(|name| nearest_key == Some(&key(name))) {
            Some(similar) => Hint::SimilarName(similar.clone()),
            None => Hint::AllNames(names),
        }
    }

    /// The robot that a user typed: a name or a path, and any `:name=value` parameters.
    ///
    /// # Errors
    /// If there is no such robot or parameter, or the file is refused.
    pub fn entrant(&self, game: GameKind, typed: &str) -> Result<Entrant> {
        let (robot, parameters) = split_parameters(typed);
        let (place, wanted) = split_choice(robot);
        let robot = if looks_like_path(place) {
            self.one_robot_at(game, &path_of(place), wanted)?
        } else {
            let found = self.find(game, robot)?;
            self.check_uncontested(found)?;
            Arc::clone(found)
        };
        Entrant::new(robot, parameters)
    }

    /// As [`entrant`](Self::entrant), for a robot that somebody else has handed in. A file or folder that is there but
    /// gives no robot for this game is no error: it comes back with the reason.
    ///
    /// # Errors
    /// If the mistake is in what was typed, or the machine is short of something.
    pub fn submission(&self, game: GameKind, typed: &str) -> Result<Submission> {
        let (robot, parameters) = split_parameters(typed);
        let (place, wanted) = split_choice(robot);
        let path = path_of(place);
        if !looks_like_path(place) || !path.exists() {
            return Ok(Submission::Sound(self.entrant(game, typed)?));
        }
        match self.one_robot_at(game, &path, wanted) {
            Ok(robot) => Ok(Submission::Sound(Entrant::new(robot, parameters)?)),
            Err(error) => broken(error, game, path),
        }
    }

    /// As [`submission`](Self::submission), for the one robot at a path that no user typed.
    ///
    /// # Errors
    /// If there are several, or the machine is short of something.
    pub fn submission_at(&self, game: GameKind, path: &Path) -> Result<Submission> {
        match self.one_robot_at(game, path, None) {
            Ok(robot) => Ok(Submission::Sound(Entrant::new(robot, [])?)),
            Err(error) => broken(error, game, path.to_owned()),
        }
    }

    fn one_robot_at(
        &self,
        game: GameKind,
        path: &Path,
        wanted: Option<&str>,
    ) -> std::result::Result<Arc<RobotInfo>, CatalogError> {
        let all = robots_at(&self.prober, path)?;
        let is_wanted = |robot: &&Arc<RobotInfo>| {
            robot.game == game && wanted.is_none_or(|name| same(name, &robot.name))
        };
        if let [robot] = all.iter().filter(is_wanted).collect::<Vec<_>>()[..] {
            return Ok(Arc::clone(robot));
        }
        let robots = all.iter().map(|robot| (robot.name.clone(), robot.game));
        Err(CatalogError::NoSingleRobot {
            path: path.to_owned(),
            typed: path.display().to_string(),
            robots: robots.collect(),
        })
    }

    /// A robot for each thing typed. Different builds with the same name get a tag added to it.
    ///
    /// # Errors
    /// As [`entrant`](Self::entrant) does.
    pub fn entrants(&self, game: GameKind, typed: &[impl AsRef<str>]) -> Result<Vec<Entrant>> {
        let mut entrants = Vec::new();
        for one in typed {
            entrants.push(self.entrant(game, one.as_ref())?);
        }
        let robots = Vec::from_iter(entrants.iter().map(|entrant| Arc::clone(entrant.robot())));
        for (entrant, own) in entrants.iter_mut().zip(&robots) {
            let namesakes = Vec::from_iter(robots.iter().filter(|other| other.is_namesake_of(own)));
            if namesakes.iter().any(|other| other.path != own.path)
                && let Some(tag) = tag_among(own, &namesakes)?
            {
                entrant.tag(&tag);
            }
        }
        Ok(entrants)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drive_letter_is_no_parameter() {
        let (robot, parameters) = split_parameters(r"C:\bots\a.dll:depth=3:log=D:\x.txt");
        assert_eq!(robot, r"C:\bots\a.dll");
        assert_eq!(parameters, [("depth", "3"), ("log", r"D:\x.txt")]);
    }
}
