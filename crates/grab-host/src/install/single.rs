//! One robot of the catalogue, copied into a folder of its own with a manifest, wherever it came from.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::copy::{Copier, draft_in};
use super::entry::move_parts;
use super::error::InstallError;
use super::receipt::Receipt;
use crate::catalog::{Source, is_manifest};
use crate::{Entrant, Error, Manifest, Result, RobotInfo, files};

/// A robot with the values of its parameters, which its copy has as its defaults.
#[derive(Clone, Debug)]
pub struct SingleRobot {
    robot: Arc<RobotInfo>,
    values: BTreeMap<String, String>,
}

impl SingleRobot {
    /// The robot as it was entered.
    pub fn new(entrant: &Entrant) -> Self {
        Self {
            robot: Arc::clone(entrant.robot()),
            values: entrant.parameters().clone(),
        }
    }

    /// Copies it into `folder` as the folder `entry`, whose manifest calls it `name`. The copy appears whole or not at
    /// all, and is not started.
    ///
    /// # Errors
    /// If the name is bad, `folder` is inside the robot's own, or copying fails.
    pub fn keep(&self, name: &str, folder: &Path, entry: &str) -> Result<()> {
        Manifest::check_name(name)?;
        self.check_outside(folder)?;
        let draft = draft_in(folder)?;
        let receipt = self.copy(name, draft.path(), entry)?;
        receipt.save(folder)?;
        move_parts(entry, draft.path(), folder)
    }

    /// Whether each file that [`keep`](Self::keep) copied is as it was then.
    pub fn is_kept_unchanged(folder: &Path, entry: &str) -> bool {
        Receipt::of(folder, entry).is_some_and(|receipt| {
            let is_unchanged = |name: &String| receipt.is_unchanged(name, &folder.join(name));
            receipt.files.keys().all(is_unchanged)
        })
    }

    pub(super) fn robot(&self) -> &Arc<RobotInfo> {
        &self.robot
    }

    /// What a later copy must come from to count as the same robot's.
    pub(super) fn source(&self) -> PathBuf {
        let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if let Source::Program { folder, .. } = &self.robot.source {
            return real(folder);
        }
        let mut source = match &self.robot.path {
            Some(path) => real(path).into_os_string(),
            None => "built in".into(),
        };
        source.push(format!("#{}", self.robot.name));
        source.into()
    }

    /// Refuses a folder that the copy would have to hold itself.
    pub(super) fn check_outside(&self, folder: &Path) -> Result<()> {
        let absolute =
            std::path::absolute(folder).map_err(|error| Error::io("use", folder, &error))?;
        let nearest_existing = absolute
            .ancestors()
            .find_map(|folder| folder.canonicalize().ok());
        let robot = self.source();
        if nearest_existing.is_some_and(|folder| folder.starts_with(&robot)) {
            let copy = folder.to_owned();
            return Err(InstallError::HoldsItsCopy { robot, copy }.into());
        }
        Ok(())
    }

    /// Copies it into `draft` as the folder `entry`.
    pub(super) fn copy(&self, name: &str, draft: &Path, entry: &str) -> Result<Receipt> {
        let main_file = format!("{entry}/{}", Manifest::FILE);
        let mut receipt = Receipt::new(&self.source(), Some(name), main_file.clone());
        let mut copier = Copier {
            draft,
            receipt: &mut receipt,
        };
        let manifest = match &self.robot.source {
            Source::Program { folder, .. } => {
                copier.copy_folder(folder, entry)?;
                self.own_manifest(&mut copier, entry)?
            }
            Source::Library {
                image: None,
                exported_as,
                ..
            } => Manifest::for_built_in(self.robot.game, exported_as),
            // The file may have been built again since it was read, so the bytes are those that have been playing.
            Source::Library {
                image: Some(image),
                exported_as,
                data,
            } => {
                let library = format!("robot.{}", image.extension());
                copier.write_bytes(image.bytes(), &format!("{entry}/{library}"))?;
                if let Some(data) = data.as_deref().filter(|data| data.is_dir()) {
                    copier.copy_folder(data, &format!("{entry}/robot.data"))?;
                }
                Manifest::for_library(self.robot.game, &library, exported_as)
            }
        };
        let manifest = manifest.named(name).with_values(self.values.clone());
        copier.write_text(&manifest.to_ron(), &main_file)?;
        Ok(receipt)
    }

    /// A program's manifest. Its plain copy is removed, since that may have any name.
    fn own_manifest(&self, copier: &mut Copier<'_>, entry: &str) -> Result<Manifest> {
        let path = self.robot.path.as_deref().filter(|path| is_manifest(path));
        let path = path.expect("a program is listed by a manifest");
        let copied = path.file_name().unwrap_or_default().to_string_lossy();
        copier.remove(&format!("{entry}/{copied}"));
        Manifest::from_ron(&files::read_text(path, files::SMALL_LIMIT)?)
    }
}
