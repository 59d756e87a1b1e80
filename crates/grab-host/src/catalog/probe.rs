//! Finds out which robots one file holds.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use grab_game::text::fold;

use super::image::{LIBRARY_LIMIT, LibraryImage, hash};
use super::manifest::{Manifest, local_file};
use super::robot::{Origin, RobotInfo, Source};
use crate::plugin::Description;
use crate::{Runner, files, process};

type Listing = Result<Vec<Description>, String>;

/// Probes files, and remembers each library by its hash, so that another scan starts no process for it.
#[derive(Clone, Debug)]
pub(super) struct Prober {
    runner: Runner,
    known: Arc<Mutex<HashMap<Option<String>, Listing>>>,
}

impl Prober {
    pub(super) fn new(runner: &Runner) -> Self {
        Self {
            runner: runner.clone(),
            known: Arc::default(),
        }
    }

    pub(super) fn built_in(&self) -> Result<Vec<RobotInfo>, String> {
        self.library_robots(None, None, Origin::BuiltIn)
    }

    /// The robots of a library or a manifest. The error is a sentence about the file.
    pub(super) fn file(&self, path: &Path, origin: Origin) -> Result<Vec<RobotInfo>, String> {
        if is_manifest(path) {
            self.manifest(path, origin).map(|robot| vec![robot])
        } else {
            self.library(path, origin)
        }
    }

    fn library(&self, path: &Path, origin: Origin) -> Result<Vec<RobotInfo>, String> {
        let bytes = files::read(path, LIBRARY_LIMIT).map_err(|error| error.to_string())?;
        let image = LibraryImage::new(bytes).map_err(|cause| format!("it {cause}"))?;
        let robots = self.library_robots(Some(&Arc::new(image)), Some(path), origin)?;
        if robots.is_empty() {
            return Err(
                "it has no #[robot] in it; write that above the robot's struct and build it again"
                    .to_owned(),
            );
        }
        Ok(robots)
    }

    fn library_robots(
        &self,
        image: Option<&Arc<LibraryImage>>,
        path: Option<&Path>,
        origin: Origin,
    ) -> Result<Vec<RobotInfo>, String> {
        let known = || self.known.lock().unwrap_or_else(PoisonError::into_inner);
        let key = image.map(|image| image.hash().to_owned());
        let remembered = known().get(&key).cloned();
        let listing =
            remembered.unwrap_or_else(|| process::describe(image.map(Arc::as_ref), &self.runner));
        known().insert(key, listing.clone());
        let robot = |Description {
                         game,
                         name,
                         description,
                         is_default,
                         parameters,
                     }| {
            let source = Source::Library {
                image: image.cloned(),
                exported_as: String::clone(&name),
            };
            RobotInfo {
                name,
                game,
                description,
                is_default,
                parameters,
                origin,
                path: path.map(Into::into),
                source,
            }
        };
        Ok(listing
            .map_err(|cause| format!("it {cause}"))?
            .into_iter()
            .map(robot)
            .collect())
    }

    fn manifest(&self, path: &Path, origin: Origin) -> Result<RobotInfo, String> {
        let text = files::read_text(path, files::SMALL_LIMIT).map_err(|error| error.to_string())?;
        let Manifest {
            name,
            description,
            game,
            default: is_default,
            command,
            parameters,
            library,
            robot,
            ..
        } = Manifest::from_ron(&text)
            .map_err(|error| format!("it is no robot manifest: {error}"))?;
        let whole = std::path::absolute(path).map_err(|error| error.to_string())?;
        let folder = whole.parent().unwrap_or(&whole);
        if let Some(library) = library {
            let file = local_file(folder, &library)
                .ok_or_else(|| format!("its library `{library}` is missing"))?;
            let robots = self
                .library(&file, origin)
                .map_err(|cause| format!("its library is refused: {cause}"))?;
            let is_wanted = |found: &RobotInfo| {
                found.game == game
                    && robot
                        .as_ref()
                        .is_none_or(|wanted| fold(wanted) == fold(&found.name))
            };
            let found = robots
                .into_iter()
                .find(is_wanted)
                .ok_or("its library has no such robot for its game")?;
            let description = if description.is_empty() {
                found.description.clone()
            } else {
                description
            };
            return Ok(RobotInfo {
                name,
                description,
                is_default,
                path: Some(path.to_owned()),
                ..found
            });
        }
        let mut parts = vec![text.into_bytes()];
        let localise = |word: String| match local_file(folder, &word) {
            Some(file) => {
                parts.extend(files::read(&file, LIBRARY_LIMIT));
                if folder.join(&word).is_file() {
                    word
                } else {
                    word.replace('\\', "/")
                }
            }
            None => word,
        };
        let command = command.into_iter().map(localise).collect();
        let source = Source::Program {
            folder: folder.to_owned(),
            command,
            hash: hash(parts.iter().map(Vec::as_slice)),
        };
        Ok(RobotInfo {
            name,
            game,
            description,
            is_default,
            parameters,
            origin,
            path: Some(path.to_owned()),
            source,
        })
    }
}

pub(super) fn is_manifest(path: &Path) -> bool {
    has_extension(path, &["ron"])
}

pub(super) fn is_library(path: &Path) -> bool {
    has_extension(path, &["so", "dll", "dylib"])
}

pub(super) fn has_extension(path: &Path, known: &[&str]) -> bool {
    path.extension().is_some_and(|extension| {
        known
            .iter()
            .any(|known| extension.eq_ignore_ascii_case(known))
    })
}
