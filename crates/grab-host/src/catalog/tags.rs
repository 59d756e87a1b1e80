//! Tells robots of one name apart when they meet in a game.

use std::path::PathBuf;
use std::sync::Arc;

use grab_game::text::plain;

use super::kinds::is_packed;
use super::names::same;
use super::robot::{RobotInfo, Source};
use crate::Result;

/// The most characters of a file's name in a tag.
const FILE_TAG_LENGTH: usize = 20;

/// What tells a robot from its namesakes, or `None` if they are all the same robot.
///
/// Packed files with different names are different people's entries, even if their bytes are the same.
///
/// Programs in different folders are never the same robot. Even with one hash, they may differ in a file that no build
/// covers. They are numbered.
pub(super) fn tag_among(
    robot: &RobotInfo,
    namesakes: &[&Arc<RobotInfo>],
) -> Result<Option<String>> {
    if are_told_apart_by_file(namesakes) {
        return Ok(file_tag(robot));
    }
    let own_tag = tag_of(robot)?;
    let mut has_other_build = false;
    let mut folders = Vec::new();
    for other in namesakes {
        let folder = program_folder(other);
        if tag_of(other)? != own_tag {
            has_other_build = true;
        } else if !folders.contains(&folder) {
            folders.push(folder);
        }
    }
    if folders.len() > 1 {
        let own_folder = program_folder(robot);
        let number = 1 + folders
            .iter()
            .take_while(|folder| **folder != own_folder)
            .count();
        return Ok(Some(format!("{own_tag}-{number}")));
    }
    Ok(has_other_build.then_some(own_tag))
}

/// The name of a packed robot's file, which in a class or a contest says whose it is.
fn file_tag(robot: &RobotInfo) -> Option<String> {
    let path = robot.path.as_deref().filter(|path| is_packed(path))?;
    Some(plain(&path.file_stem()?.to_string_lossy(), FILE_TAG_LENGTH))
}

fn are_told_apart_by_file(robots: &[&Arc<RobotInfo>]) -> bool {
    robots.iter().all(|robot| {
        let tag = file_tag(robot);
        let is_confusable =
            |other: &&Arc<RobotInfo>| other.path != robot.path && file_tag(other) == tag;
        tag.is_some() && !robots.iter().any(is_confusable)
    })
}

fn program_folder(robot: &RobotInfo) -> Option<PathBuf> {
    match &robot.source {
        Source::Program { folder, .. } => folder.canonicalize().ok(),
        Source::Library { .. } => None,
    }
}

/// What tells a build from others: the start of its hash. Two manifests may give one name to different
/// robots of one library, so a robot that was renamed also shows its first name.
fn tag_of(robot: &RobotInfo) -> Result<String> {
    let Some(build) = robot.read_build()? else {
        return Ok("built in".to_owned());
    };
    let hash = &build.hash[..6];
    match &robot.source {
        Source::Library { exported_as, .. } if !same(exported_as, &robot.name) => {
            Ok(format!("{exported_as} {hash}"))
        }
        _ => Ok(hash.to_owned()),
    }
}
