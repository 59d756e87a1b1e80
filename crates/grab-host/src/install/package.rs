//! What is to be installed, and its copy in a draft of the robots folder.

use std::env::consts::DLL_EXTENSION;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::copy::Copier;
use super::error::InstallError;
use super::receipt::Receipt;
use super::single::SingleRobot;
use crate::catalog::{crate_of, data_folder, is_manifest, is_packed, names};
use crate::{
    Catalog, Entrant, Error, Manifest, PACKED_EXTENSION, Result, RobotInfo, Runner, files,
};

/// A library, a packed robot or a manifest, with all that belongs to it.
#[derive(Debug)]
pub struct Package {
    file: PathBuf,
    /// What a later build must come from to count as the same robot's.
    source: PathBuf,
    data: PathBuf,
    robots: Vec<Arc<RobotInfo>>,
    /// Set if it is one robot with its parameters, and not all that a file holds.
    single: Option<SingleRobot>,
}

impl Package {
    /// Looks into a library or a manifest. `built_from` is the library's crate, if that is known.
    ///
    /// # Errors
    /// If it holds no robot, with the reason.
    pub fn open(file: &Path, built_from: Option<&Path>, runner: &Runner) -> Result<Self> {
        let mut robots = Catalog::robots_at(file, runner)?;
        let real = |path: &Path| {
            path.canonicalize()
                .map_err(|error| Error::io("use", path, &error))
        };
        let file = std::path::absolute(file).map_err(|error| Error::io("use", file, &error))?;
        let mut data = data_folder(&file);
        let source = if let Some(folder) = built_from {
            data = folder.join("data");
            robots = robots
                .iter()
                .map(|robot| Arc::new(robot.with_data(&data)))
                .collect();
            real(folder)?
        } else if is_manifest(&file) {
            real(&file.with_file_name(""))?
        } else if let Some(folder) = crate_of(&file) {
            folder
        } else {
            real(&file)?
        };
        Ok(Self {
            file,
            source,
            data,
            robots,
            single: None,
        })
    }

    /// One robot with its parameters, even if its library holds others. It is installed under an alias.
    pub fn of_single(single: SingleRobot) -> Self {
        Self {
            file: PathBuf::new(),
            source: single.source(),
            data: PathBuf::new(),
            robots: vec![Arc::clone(single.robot())],
            single: Some(single),
        }
    }

    /// The one of its robots that has this name.
    ///
    /// # Errors
    /// If none has, or several have.
    pub fn only(&self, name: &str) -> Result<Self> {
        let is_named = |robot: &&Arc<RobotInfo>| names::same(&robot.name, name);
        let [robot] = Vec::from_iter(self.robots.iter().filter(is_named))[..] else {
            return Err(InstallError::NotOneRobot {
                path: self.file.clone(),
                name: name.to_owned(),
                held: self.robots.iter().map(|robot| robot.name.clone()).collect(),
            }
            .into());
        };
        let entrant = Entrant::new(Arc::clone(robot), [])?;
        Ok(Self::of_single(SingleRobot::new(&entrant)))
    }

    /// The alias in its receipt. A single robot always has one.
    pub(super) fn receipt_alias<'a>(&'a self, alias: Option<&'a str>) -> Option<&'a str> {
        match &self.single {
            Some(single) => Some(alias.unwrap_or(&single.robot().name)),
            None => alias,
        }
    }

    pub(super) fn is_single(&self) -> bool {
        self.single.is_some()
    }

    /// Its robots, as they play from where it is now.
    pub fn robots(&self) -> &[Arc<RobotInfo>] {
        &self.robots
    }

    pub(super) fn source(&self) -> &Path {
        &self.source
    }

    pub(super) fn check(&self, alias: Option<&str>, robots_folder: &Path) -> Result<()> {
        if let Some(single) = &self.single {
            return single.check_outside(robots_folder);
        }
        if alias.is_some() && self.robots.len() > 1 {
            return Err(InstallError::AliasForSeveral(self.file.clone()).into());
        }
        if !is_manifest(&self.file) {
            return Ok(());
        }
        let name = self.file.file_name().unwrap_or_default();
        if !name.eq_ignore_ascii_case(Manifest::FILE) {
            return Err(InstallError::LooseManifest(self.file.clone()).into());
        }
        // The robots folder may not exist yet.
        let nearest_existing = robots_folder
            .ancestors()
            .find_map(|folder| folder.canonicalize().ok());
        if nearest_existing.is_some_and(|folder| folder.starts_with(&self.source)) {
            return Err(InstallError::HoldsRobotsFolder(self.source.clone()).into());
        }
        Ok(())
    }

    /// Names for its file or folder in the robots folder, the best first.
    pub(super) fn entry_names(&self, alias: Option<&str>) -> impl Iterator<Item = String> + use<> {
        let stem;
        let ending;
        if alias.is_some() || self.is_single() || is_manifest(&self.file) {
            stem = names::key(alias.unwrap_or(&self.robots[0].name));
            ending = String::new();
        } else {
            let file_stem = self.file.file_stem().unwrap_or_default().to_string_lossy();
            stem = file_stem.trim_start_matches('.').to_owned();
            ending = format!(".{}", self.extension());
        }
        (1..).map(move |number: u32| match number {
            1 => format!("{stem}{ending}"),
            _ => format!("{stem}-{number}{ending}"),
        })
    }

    /// Copies it into `draft` as `entry`.
    pub(super) fn copy(&self, alias: Option<&str>, draft: &Path, entry: &str) -> Result<Receipt> {
        if let Some(single) = &self.single {
            return single.copy(alias.unwrap_or(&self.robots[0].name), draft, entry);
        }
        let has_manifest = alias.is_some() || is_manifest(&self.file);
        let main_file = if has_manifest {
            format!("{entry}/{}", Manifest::FILE)
        } else {
            entry.to_owned()
        };
        let mut receipt = Receipt::new(&self.source, alias, main_file.clone());
        let mut copier = Copier {
            draft,
            receipt: &mut receipt,
        };
        match alias {
            _ if is_manifest(&self.file) => {
                copier.copy_folder(&self.source, entry)?;
                let mut text = files::read_text(&self.file, files::SMALL_LIMIT)?;
                if let Some(alias) = alias {
                    text = Manifest::from_ron(&text)?.named(alias).to_ron();
                }
                // The copy may have its name in another case, such as `Robot.ron`.
                let copied = self.file.file_name().unwrap_or_default();
                let _ = std::fs::remove_file(draft.join(entry).join(copied));
                copier.write_text(&text, &main_file)?;
            }
            // The library goes into a folder of its own, beside a manifest that gives it the new name.
            Some(alias) => {
                let library = format!("robot.{}", self.extension());
                self.copy_library(&mut copier, &format!("{entry}/{library}"))?;
                let robot = &self.robots[0];
                let manifest =
                    Manifest::for_library(robot.game, &library, &robot.name).named(alias);
                copier.write_text(&manifest.to_ron(), &main_file)?;
            }
            None => self.copy_library(&mut copier, entry)?,
        }
        Ok(receipt)
    }

    /// The extension of its copy, unless it is a manifest.
    fn extension(&self) -> &'static str {
        if is_packed(&self.file) {
            PACKED_EXTENSION
        } else {
            DLL_EXTENSION
        }
    }

    fn copy_library(&self, copier: &mut Copier<'_>, name: &str) -> Result<()> {
        copier.copy_file(&self.file, name)?;
        if self.data.is_dir() && !is_packed(&self.file) {
            let stem = name.strip_suffix(DLL_EXTENSION).unwrap_or(name);
            copier.copy_folder(&self.data, &format!("{stem}data"))?;
        }
        Ok(())
    }
}
