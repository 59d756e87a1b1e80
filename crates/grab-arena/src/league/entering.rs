//! How entries join a league, get new versions, and leave.

use std::fmt;
use std::fs;

use grab_game::text::plain;
use grab_host::args::RobotArgs;
use grab_host::install::SingleRobot;
use grab_host::{Catalog, Entrant, Manifest, Runner, Submission};

use super::applicant::{Applicant, HandedIn};
use super::error::{LeagueError, MAX_VERSIONS};
use super::folder::League;
use super::roster::{Entry, NAME_LENGTH, Status, is_same_entry, split_name};

/// What became of a robot that was added.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Admission {
    /// The entry's name.
    pub name: String,
    /// Which version of it this is, from 1.
    pub version: usize,
    /// What happened.
    pub outcome: Outcome,
}

/// What adding a robot did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It plays from now on, and no other version did.
    Joined,
    /// It plays in the place of the version that was entered as this.
    Replaces(String),
    /// This very build is playing already.
    Unchanged,
    /// This very build had retired or been set aside, and plays again.
    Returned,
    /// It cannot play, for this reason.
    SetAside(String),
}

impl League {
    /// Enters a copy of each robot. One with the name of an entry is its new version. A broken one is listed with its
    /// reason, and leaves any earlier version playing.
    ///
    /// # Errors
    /// If one is mistyped or cannot be copied. None is entered then.
    pub fn add(
        &mut self,
        typed: &[String],
        alias: Option<&str>,
        loading: &RobotArgs,
    ) -> Result<Vec<Admission>, LeagueError> {
        let mut handed_in = Vec::new();
        for one in typed {
            handed_in.extend(HandedIn::all_of(one)?);
        }
        if let Some(alias) = alias {
            Manifest::check_name(alias)?;
            if handed_in.len() > 1 {
                return Err(LeagueError::AliasForSeveral);
            }
        }
        let (catalog, runner) = self.robot_args(loading)?.scan()?;
        let mut applicants = Vec::<Applicant>::new();
        for one in handed_in {
            let mut applicant = one.applicant(alias, self.game(), &catalog)?;
            // Whoever hands a file in chooses its name, and must not replace the league's own robots with it.
            if alias.is_none()
                && self.has_unpacked_entry(&applicant.name)
                && let Some(name) = applicant.full_file_name()
            {
                applicant.name = name;
            }
            if let Some(first) = applicants.iter().find(|it| it.clashes_with(&applicant)) {
                return Err(LeagueError::Namesakes {
                    name: applicant.name,
                    first: first.source.clone(),
                    second: applicant.source,
                });
            }
            applicants.push(applicant);
        }
        self.admit(&applicants, &catalog, &runner)
    }

    /// Whether the newest sound version with this name was entered as something other than a packed file.
    fn has_unpacked_entry(&self, name: &str) -> bool {
        let rows = self.roster.rows_named(name);
        let mut versions = rows.iter().map(|&row| &self.roster.entries[row]);
        let newest = versions.rfind(|entry| entry.build.is_some());
        newest.is_some_and(|entry| !entry.source.to_lowercase().contains(".wasm"))
    }

    /// Gives an entry no further games. Those that it has played still count. Returns its name.
    ///
    /// # Errors
    /// If there is no such entry.
    pub fn retire(&mut self, typed: &str) -> Result<String, LeagueError> {
        self.edit(|league| {
            let name = league.name_meant_by(typed)?;
            for entry in &mut league.roster.entries {
                if entry.name == name {
                    entry.retired = true;
                }
            }
            Ok(name)
        })
    }

    /// Gives the version with this number no further games, because it is broken.
    pub(super) fn set_aside(&mut self, number: u32, reason: String) -> Result<(), LeagueError> {
        self.edit(|league| {
            let mut entries = league.roster.entries.iter_mut();
            if let Some(entry) = entries.find(|entry| entry.number == number) {
                entry.set_aside = Some(reason);
            }
            Ok(())
        })
    }

    pub(super) fn admit(
        &mut self,
        applicants: &[Applicant],
        catalog: &Catalog,
        runner: &Runner,
    ) -> Result<Vec<Admission>, LeagueError> {
        let mut copies = Vec::new();
        let admitted = self.edit(|league| {
            let mut admissions = Vec::new();
            for applicant in applicants {
                let mut entry = league.next_entry(&applicant.name, &applicant.source);
                match &applicant.submission {
                    Submission::Sound(entrant) => {
                        copies.push(entry.number);
                        league.keep_copy(entrant, &mut entry, catalog, runner)?;
                    }
                    Submission::Broken(refused) => entry.set_aside = Some(refused.reason.clone()),
                }
                let number = entry.number;
                admissions.push(league.list(entry)?);
                if !league.has_number(number) && copies.pop_if(|last| *last == number).is_some() {
                    let _ = fs::remove_dir_all(league.entry_folder(number));
                }
            }
            Ok(admissions)
        });
        if admitted.is_err() {
            for number in copies {
                let _ = fs::remove_dir_all(self.entry_folder(number));
            }
        }
        admitted
    }

    /// An entry with a number that is neither listed nor the name of a folder, such as one that a kill has left.
    pub(super) fn next_entry(&self, name: &str, source: &str) -> Entry {
        let is_free =
            |&number: &u32| !self.has_number(number) && !self.entry_folder(number).exists();
        let first = self.roster.entries.len() as u32 + 1;
        Entry {
            number: (first..).find(is_free).expect("few numbers are taken"),
            name: plain(name, NAME_LENGTH),
            build: None,
            robot: None,
            source: plain(source, 2000),
            retired: false,
            set_aside: None,
        }
    }

    fn has_number(&self, number: u32) -> bool {
        let mut entries = self.roster.entries.iter();
        entries.any(|entry| entry.number == number)
    }

    /// Copies a robot into an entry's folder, and fills in the copy's build or why it has none.
    fn keep_copy(
        &self,
        entrant: &Entrant,
        entry: &mut Entry,
        catalog: &Catalog,
        runner: &Runner,
    ) -> Result<(), LeagueError> {
        let (robot_name, _) = split_name(&entry.name);
        let folder_name = entry.number.to_string();
        SingleRobot::new(entrant).keep(robot_name, &self.entries_folder(), &folder_name)?;
        match catalog.submission_at(self.game(), &self.entry_folder(entry.number))? {
            Submission::Sound(copy) => {
                entry.build = Some(copy.robot().build(runner)?);
                entry.robot = copy.robot().name_in_library().map(str::to_owned);
            }
            Submission::Broken(refused) => entry.set_aside = Some(refused.reason),
        }
        Ok(())
    }

    /// Adds a version to the list, unless it is there already.
    pub(super) fn list(&mut self, mut entry: Entry) -> Result<Admission, LeagueError> {
        let rows = self.roster.rows_named(&entry.name);
        let versions = self.roster.versions();
        let is_playing = |&row: &usize| versions[row].status == Status::Playing;
        let playing = rows.iter().copied().find(is_playing);
        let entries = &mut self.roster.entries;
        // An entry keeps its spelling, unless that was only the name of a broken file.
        if let Some(&row) = rows.iter().find(|&&row| entries[row].build.is_some()) {
            entry.name.clone_from(&entries[row].name);
        }
        for &row in &rows {
            entries[row].name.clone_from(&entry.name);
        }
        let name = entry.name.clone();
        let admission = |version, outcome| Admission {
            name,
            version,
            outcome,
        };

        let is_same = |&row: &usize| entries[row].is_same_submission(&entry);
        let newest_sound = rows.iter().rfind(|&&row| entries[row].set_aside.is_none());
        let known = rows
            .last()
            .into_iter()
            .chain(newest_sound)
            .copied()
            .find(is_same);
        if let Some(row) = known {
            let outcome = match entry.set_aside {
                Some(reason) => Outcome::SetAside(reason),
                None if playing == Some(row) => Outcome::Unchanged,
                None => {
                    entries[row].retired = false;
                    entries[row].set_aside = None;
                    Outcome::Returned
                }
            };
            return Ok(admission(versions[row].number, outcome));
        }

        if entries.len() >= MAX_VERSIONS {
            return Err(LeagueError::Full);
        }
        let outcome = match (&entry.set_aside, playing) {
            (Some(reason), _) => Outcome::SetAside(reason.clone()),
            (None, Some(row)) => Outcome::Replaces(entries[row].source.clone()),
            (None, None) => Outcome::Joined,
        };
        entries.push(entry);
        Ok(admission(rows.len() + 1, outcome))
    }

    /// The entry with this name, or else the only one whose robot has it.
    fn name_meant_by(&self, typed: &str) -> Result<String, LeagueError> {
        let entries = self.roster.entries.iter();
        let mut known = Vec::from_iter(entries.map(|entry| entry.name.clone()));
        known.sort();
        known.dedup();
        if let Some(name) = known.iter().find(|name| is_same_entry(name, typed)) {
            return Ok(name.clone());
        }
        let has_robot = |name: &&String| is_same_entry(split_name(name).0, typed);
        if let [name] = Vec::from_iter(known.iter().filter(has_robot))[..] {
            return Ok(name.clone());
        }
        let typed = typed.to_owned();
        Err(LeagueError::NoSuchEntry { typed, known })
    }
}

impl Entry {
    /// Whether both are one build, or one file that is broken in one way.
    fn is_same_submission(&self, other: &Self) -> bool {
        if self.build.is_some() {
            return self.build == other.build && self.robot == other.robot;
        }
        self.source == other.source && self.set_aside == other.set_aside
    }
}

impl fmt::Display for Admission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = &self.name;
        let version = self.version;
        match &self.outcome {
            Outcome::Joined if version == 1 => write!(f, "{name} joins."),
            Outcome::Joined => write!(f, "{name} joins, as version {version}."),
            Outcome::Replaces(source) => write!(
                f,
                "Version {version} of {name} replaces the one that was entered as {source}."
            ),
            Outcome::Unchanged => write!(f, "{name} is playing with this build already."),
            Outcome::Returned => write!(f, "{name} plays again, as version {version}."),
            Outcome::SetAside(reason) => write!(
                f,
                "Version {version} of {name} is set aside: {}.",
                reason.trim_end_matches('.')
            ),
        }
    }
}
