//! The workspace's crates, as Cargo lists them.

use std::path::PathBuf;

use serde::Deserialize;

use crate::cargo::{cargo, is_robot, output};
use crate::error::Result;

/// A crate of the workspace.
#[derive(Deserialize)]
pub(crate) struct Member {
    pub(crate) name: String,
    manifest_path: PathBuf,
    /// The registries that it may be published to. `None` means any.
    publish: Option<Vec<String>>,
    targets: Vec<Target>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
}

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Member>,
    target_directory: PathBuf,
}

fn metadata() -> Result<Metadata> {
    let text = output(cargo().args(["metadata", "--no-deps", "--format-version=1"]))?;
    Ok(serde_json::from_str(&text)?)
}

pub(crate) fn members() -> Result<Vec<Member>> {
    Ok(metadata()?.packages)
}

/// Where Cargo builds.
pub(crate) fn target_folder() -> Result<PathBuf> {
    Ok(metadata()?.target_directory)
}

impl Member {
    /// Whether it is a library that may be published.
    pub(crate) fn is_public_library(&self) -> bool {
        let is_private = self.publish.as_ref().is_some_and(Vec::is_empty);
        !is_private && self.targets("bin").next().is_none()
    }

    /// Whether it is one of the robots that come with Grab.
    pub(crate) fn is_robot(&self) -> bool {
        is_robot(&self.manifest_path)
    }

    /// The names of its targets of one kind, such as `bin` or `example`.
    pub(crate) fn targets(&self, kind: &str) -> impl Iterator<Item = &str> {
        self.targets
            .iter()
            .filter(move |target| target.kind == [kind])
            .map(|target| target.name.as_str())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn libraries_and_robots_are_told_from_the_other_crates() {
        let members = members().unwrap();
        for (name, is_public_library, is_robot) in [
            ("grab-game", true, false),
            ("grab-robot-macros", true, false),
            ("basic-robot", true, true),
            ("grab-bevy", false, false),
            ("misfits", false, false),
        ] {
            let member = members.iter().find(|member| member.name == name).unwrap();
            assert_eq!(member.is_public_library(), is_public_library, "{name}");
            assert_eq!(member.is_robot(), is_robot, "{name}");
        }
    }
}
