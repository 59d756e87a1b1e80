//! The user's robots folder: what may replace what.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use grab_game::{Game, PlayerId};
use grab_match::{Fault, Match, Seat, Seated};
use grab_play::{GameKind, Playable, with_game};

use super::Package;
use super::copy::draft_in;
use super::entry::{TakenOut, entry_of, is_taken, move_parts, parts_of};
use super::error::{CopyFailure, InstallError};
use super::receipt::Receipt;
use crate::catalog::{Prober, is_manifest, names, robots_at};
use crate::{
    Catalog, Entrant, Folders, Home, Manifest, Origin, ProcessRobot, Result, RobotInfo, Runner,
    files,
};

/// What [`RobotsFolder::install`] did.
#[derive(Debug)]
pub struct Installed {
    /// The robots' names.
    pub names: Vec<String>,
    /// Their library or manifest.
    pub path: PathBuf,
    /// What had to go for them.
    pub replaced: Vec<Removed>,
    /// The names of the shipped robots that they hide.
    pub hidden: Vec<String>,
}

/// A file or folder that was taken out of the robots folder.
#[derive(Debug)]
pub struct Removed {
    /// The names of the robots that were in it.
    pub names: Vec<String>,
    /// Where it was.
    pub path: PathBuf,
    /// Where its files were moved to, other than the unchanged copies that `install` had made.
    pub kept_in: Option<PathBuf>,
    /// Whether it was the earlier build of the robot that took its place.
    pub is_earlier_build: bool,
}

/// What installing a package would do to the folder.
struct Room {
    /// The names that its robots get.
    names: Vec<String>,
    /// The entry with its earlier build.
    last_build: Option<String>,
    /// The entries that must go.
    outgoing: BTreeSet<String>,
    /// The shipped robots that it hides.
    hidden: Vec<String>,
}

/// The user's robots folder as it is now.
#[derive(Debug)]
pub struct RobotsFolder {
    home: Home,
    path: PathBuf,
    runner: Runner,
    catalog: Catalog,
    receipts: Vec<Receipt>,
}

impl RobotsFolder {
    /// Looks through it.
    ///
    /// # Errors
    /// If there is no home, or the machine does not let the robots be listed.
    pub fn open(runner: &Runner) -> Result<Self> {
        let home = Home::find()?;
        let path = home.robots();
        let catalog = Catalog::scan(&Folders::standard(&[])?, runner);
        catalog.check_complete()?;
        let receipts = Receipt::all(&path);
        Ok(Self {
            home,
            path,
            runner: runner.clone(),
            catalog,
            receipts,
        })
    }

    /// Installs a package, under another name if there is an `alias`. It replaces the last build from the same source.
    /// Only with `force` does it replace or hide any other robot.
    ///
    /// # Errors
    /// If another robot is in the way, or the copy does not start. The folder is unchanged then.
    pub fn install(self, package: &Package, alias: Option<&str>, force: bool) -> Result<Installed> {
        let Room {
            names,
            last_build,
            outgoing,
            hidden,
        } = self.find_room(package, alias, force)?;
        let entry = self.choose_entry(package, alias, last_build.as_deref(), &outgoing);

        let draft = draft_in(&self.path)?;
        let receipt = package.copy(alias, draft.path(), &entry)?;
        self.try_out(&draft.path().join(&receipt.main_file), package)?;
        let replaced = self.swap(&outgoing, last_build.as_deref(), draft.path(), &receipt)?;
        Ok(Installed {
            names,
            path: self.path.join(&receipt.main_file),
            replaced,
            hidden,
        })
    }

    /// Checks that nothing is in the way of [`install`](Self::install), and changes nothing.
    ///
    /// # Errors
    /// If the name is bad, or another robot is in the way.
    pub fn check(&self, package: &Package, alias: Option<&str>, force: bool) -> Result<()> {
        self.find_room(package, alias, force)?;
        Ok(())
    }

    fn find_room(&self, package: &Package, alias: Option<&str>, force: bool) -> Result<Room> {
        if let Some(alias) = alias {
            Manifest::check_name(alias)?;
        }
        package.check(alias, &self.path)?;
        let names = Vec::from_iter(
            package
                .robots()
                .iter()
                .map(|robot| alias.unwrap_or(&robot.name).to_owned()),
        );
        let last_build = self.last_build(package, alias);
        let mut outgoing = BTreeSet::from_iter(last_build.clone());
        let mut hidden = Vec::new();
        for (robot, name) in package.robots().iter().zip(&names) {
            let Ok(namesake) = self.catalog.find(robot.game, name) else {
                continue;
            };
            if !force && !self.may_replace(package, robot, namesake, last_build.as_deref())? {
                return Err(in_the_way(name, namesake).into());
            }
            match self.entry_of(namesake) {
                Some(entry) => {
                    outgoing.insert(entry);
                }
                None => hidden.push(namesake.name.clone()),
            }
        }
        Ok(Room {
            names,
            last_build,
            outgoing,
            hidden,
        })
    }

    /// Installs a package without touching any other robot. If its name is taken, a number is added to that.
    ///
    /// # Errors
    /// As [`install`](Self::install) does.
    pub fn install_beside_others(self, package: &Package) -> Result<Installed> {
        let [robot] = package.robots() else {
            self.check_names_are_free(package)?;
            return self.install(package, None, false);
        };
        let mut alias = None;
        for number in 2.. {
            let name = alias.as_ref().unwrap_or(&robot.name);
            let Ok(namesake) = self.catalog.find(robot.game, name) else {
                break;
            };
            let last_build = self.last_build(package, alias.as_deref());
            if self.may_replace(package, robot, namesake, last_build.as_deref())? {
                break;
            }
            alias = Some(format!("{} {number}", robot.name));
        }
        self.install(package, alias.as_deref(), false)
    }

    /// The robots of one file cannot be given other names, so each needs its own to be free.
    fn check_names_are_free(&self, package: &Package) -> Result<()> {
        let last_build = self.last_build(package, None);
        for robot in package.robots() {
            if let Ok(namesake) = self.catalog.find(robot.game, &robot.name)
                && !self.may_replace(package, robot, namesake, last_build.as_deref())?
            {
                return Err(InstallError::OneOfSeveralTaken {
                    path: package.source().to_owned(),
                    name: robot.name.clone(),
                }
                .into());
            }
        }
        Ok(())
    }

    /// Takes out the robot of this name. Only with `force` does it take one that `install` did not put there.
    ///
    /// # Errors
    /// If there is no such robot in this folder, or one in each of several games.
    pub fn uninstall(self, name: &str, game: Option<GameKind>, force: bool) -> Result<Removed> {
        let is_named = |robot: &&Arc<RobotInfo>| {
            names::same(&robot.name, name) && game.is_none_or(|game| game == robot.game)
        };
        let named = Vec::from_iter(self.catalog.robots().iter().filter(is_named));
        let mut entries =
            BTreeSet::from_iter(named.iter().filter_map(|robot| self.entry_of(robot)));
        let Some(entry) = entries.pop_first() else {
            let error = match named.first() {
                Some(robot) => InstallError::Shipped(robot.name.clone()),
                None => InstallError::NotInstalled(name.to_owned()),
            };
            return Err(error.into());
        };
        if !entries.is_empty() {
            return Err(InstallError::InSeveralGames(name.to_owned()).into());
        }
        if self.receipt(&entry).is_none() && !force {
            return Err(InstallError::NoReceipt(self.path.join(entry)).into());
        }
        let taken = TakenOut::new(&self.home, &entry, self.receipt(&entry))?;
        Receipt::forget(&self.path, &entry);
        Ok(self.removed(&entry, taken.dispose(None)))
    }

    /// The name of a package's file or folder in the robots folder. The `outgoing` entries are about to be taken out.
    fn choose_entry(
        &self,
        package: &Package,
        alias: Option<&str>,
        last_build: Option<&str>,
        outgoing: &BTreeSet<String>,
    ) -> String {
        // A robot's state folder is named after its path, so a new build keeps the last one's name if that still suits it.
        if let Some(last_build) = last_build
            && package
                .entry_names(alias)
                .take(100)
                .any(|name| name == last_build)
        {
            return last_build.to_owned();
        }
        let is_in_use = |entry: &str| {
            parts_of(entry)
                .iter()
                .any(|part| is_taken(&self.path.join(part)))
        };
        package
            .entry_names(alias)
            .find(|entry| outgoing.contains(entry) || !is_in_use(entry))
            .expect("the names have no end")
    }

    fn entry_of(&self, robot: &RobotInfo) -> Option<String> {
        if robot.origin != Origin::User {
            return None;
        }
        entry_of(robot, &self.path)
    }

    fn receipt(&self, entry: &str) -> Option<Receipt> {
        self.receipts
            .iter()
            .find(|receipt| receipt.entry() == entry)
            .cloned()
    }

    /// The entry that was installed from the same source, under the same name.
    fn last_build(&self, package: &Package, alias: Option<&str>) -> Option<String> {
        let alias = package.receipt_alias(alias);
        let matches = |receipt: &&Receipt| {
            let same_alias =
                receipt.alias.as_deref().map(str::to_lowercase) == alias.map(str::to_lowercase);
            same_alias && receipt.source == package.source().to_string_lossy()
        };
        self.receipts
            .iter()
            .filter(matches)
            .map(|receipt| receipt.entry().to_owned())
            .find(|entry| self.could_be_earlier_build(entry, &package.robots()[0]))
    }

    /// Strangers' packed robots all come through one folder, often under one file name, so for them a path is not enough.
    fn could_be_earlier_build(&self, entry: &str, robot: &RobotInfo) -> bool {
        let Some(credits) = robot.credits() else {
            return true;
        };
        let is_same_robot = |old: &Arc<RobotInfo>| {
            old.credits().is_some_and(|it| it.author == credits.author)
                && old.name_in_library() == robot.name_in_library()
        };
        let installed = self.catalog.robots().iter().chain(self.catalog.shadowed());
        installed
            .filter(|old| self.entry_of(old).as_deref() == Some(entry))
            .any(is_same_robot)
    }

    /// Whether a namesake is the robot's own earlier build, or this very build.
    fn may_replace(
        &self,
        package: &Package,
        robot: &RobotInfo,
        namesake: &RobotInfo,
        last_build: Option<&str>,
    ) -> Result<bool> {
        let Some(entry) = self.entry_of(namesake) else {
            return Ok(false);
        };
        if last_build == Some(&entry) {
            return Ok(true);
        }
        if package.is_single() {
            // Its library may hold other robots, which must not go with it.
            return Ok(
                robot.path == namesake.path && namesake.path.as_deref().is_some_and(is_manifest)
            );
        }
        self.is_same_library(robot, namesake)
    }

    /// Whether the namesake is this very build of this library, so that nothing is lost with it.
    fn is_same_library(&self, robot: &RobotInfo, namesake: &RobotInfo) -> Result<bool> {
        if robot.is_program() || namesake.is_program() {
            return Ok(false);
        }
        Ok(robot.build(&self.runner)? == namesake.build(&self.runner)?)
    }

    /// Starts each robot of a copy. A game may be started in any folder, so this is done in one with nothing in it.
    fn try_out(&self, copy: &Path, package: &Package) -> Result<()> {
        let elsewhere = draft_in(&self.path)?;
        let mut runner = self.runner.clone();
        runner.working_folder = Some(elsewhere.path().to_owned());
        let copy_fails = |failure| InstallError::CopyFails {
            path: package.source().to_owned(),
            failure,
            is_program: package.robots()[0].is_program(),
        };
        let robots = robots_at(&Prober::new(&runner), copy)
            .map_err(|error| copy_fails(CopyFailure::NotListed(error)))?;
        for robot in robots {
            let started = with_game!(robot.game, G => start::<G>(&robot, &runner));
            // The draft's state folder is not the one that the robot will have.
            let _ = fs::remove_dir_all(robot.state_folder(&runner));
            if let Some(fault) = started? {
                let robot = robot.name.clone();
                return Err(copy_fails(CopyFailure::NotStarted { robot, fault }).into());
            }
        }
        Ok(())
    }

    /// Takes the outgoing entries out and the draft's in, or else changes nothing.
    fn swap(
        &self,
        outgoing: &BTreeSet<String>,
        last_build: Option<&str>,
        draft: &Path,
        receipt: &Receipt,
    ) -> Result<Vec<Removed>> {
        let mut taken = Vec::new();
        let mut attempt = || {
            for entry in outgoing {
                let mut old = self.receipt(entry);
                if let Some(old) = old.as_mut().filter(|old| self.holds_own_values(old)) {
                    // What is not on the receipt is not deleted.
                    old.files.remove(&old.main_file);
                }
                taken.push(TakenOut::new(&self.home, entry, old)?);
            }
            move_parts(receipt.entry(), draft, &self.path)
        };
        if let Err(error) = attempt() {
            for entry in taken {
                entry.put_back(&self.path);
            }
            return Err(error);
        }
        let mut removed = Vec::new();
        let successor = self.path.join(receipt.entry());
        for (entry, taken) in outgoing.iter().zip(taken) {
            Receipt::forget(&self.path, entry);
            let is_same_robot = last_build == Some(entry);
            let kept_in = if is_same_robot {
                taken.dispose(Some(&successor))
            } else {
                taken.dispose(None)
            };
            removed.push(Removed {
                is_earlier_build: is_same_robot,
                ..self.removed(entry, kept_in)
            });
        }
        receipt.save(&self.path)?;
        Ok(removed)
    }

    /// Whether a robot was installed under a new name with values for its parameters, as a tuning's result is. Those
    /// may be written down nowhere else.
    fn holds_own_values(&self, receipt: &Receipt) -> bool {
        let text = files::read_text(&self.path.join(&receipt.main_file), files::SMALL_LIMIT);
        let manifest = text.and_then(|text| Manifest::from_ron(&text));
        receipt.alias.is_some() && manifest.is_ok_and(|manifest| manifest.has_values())
    }

    fn removed(&self, entry: &str, kept_in: Option<PathBuf>) -> Removed {
        let inside = self
            .catalog
            .robots()
            .iter()
            .filter(|robot| self.entry_of(robot).as_deref() == Some(entry));
        let names = BTreeSet::from_iter(inside.map(|robot| robot.name.clone()));
        Removed {
            names: names.into_iter().collect(),
            path: self.path.join(entry),
            kept_in,
            is_earlier_build: false,
        }
    }
}

fn in_the_way(name: &str, namesake: &RobotInfo) -> InstallError {
    match namesake.origin {
        Origin::User => InstallError::WouldReplace {
            name: name.to_owned(),
            namesake: namesake.name.clone(),
            place: namesake.place(),
        },
        _ => InstallError::WouldHide {
            name: name.to_owned(),
            namesake: namesake.name.clone(),
        },
    }
}

/// Starts a robot for a game with the usual options, and returns its fault if it has one.
fn start<G: Playable>(robot: &Arc<RobotInfo>, runner: &Runner) -> Result<Option<Fault>> {
    let seats = vec![Seat::robot(&robot.name); *<G as Game>::SEATS.start()];
    let game = Match::<G>::new(G::Options::default(), seats, 1.into())?;
    let process = ProcessRobot::new(Entrant::new(Arc::clone(robot), [])?, runner);
    let mut seated = Seated::new(process, &game, PlayerId(0), runner.limits.move_time);
    let started = seated.ready::<G>(game.view());
    seated.brain.trouble.check()?;
    Ok(started.err())
}
