//! A league's folder: making it, and reading and changing its file.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use grab_game::Options;
use grab_host::args::{GameArgs, MemoryArgs, RobotArgs};
use grab_host::{Error, files};
use grab_play::{GameKind, Playable, with_game};

use super::error::LeagueError;
use super::roster::{Roster, VERSION};
use crate::TournamentError;
use crate::opening::usual_openings;
use crate::settings::Robot;
use crate::tournament::{check_openings, fixed_options};

const FILE: &str = "league.ron";
const FILE_LIMIT: u64 = 16 << 20;
/// Whoever changes the league's file holds a lock on this one.
const LOCK: &str = ".lock";
pub(super) const ENTRIES: &str = "entries";
const LOGS: &str = "logs";

/// What a new league is to be like, besides its game's options.
#[derive(Clone, Copy, Debug, Default)]
pub struct LeaguePlan {
    /// The seats in each game. By default, as many as the game's usual options have.
    pub seats: Option<usize>,
    /// How many seeded moves begin each game. By default there are some only in a game without chance.
    pub openings: Option<u32>,
}

/// A league, as its file was when it was last read.
#[derive(Clone, Debug)]
pub struct League {
    folder: PathBuf,
    pub(super) roster: Roster,
}

impl League {
    /// Makes a league with no entries.
    ///
    /// # Errors
    /// If there is one in the folder already, or the settings do not suit the game.
    pub fn create(
        folder: &Path,
        setup: &GameArgs,
        plan: LeaguePlan,
        loading: &RobotArgs,
    ) -> Result<Self, LeagueError> {
        let roster = with_game!(setup.kind(), G => first_roster::<G>(setup, plan, loading))?;
        let folder = folder.to_owned();
        let league = Self { folder, roster };
        league.check_room()?;
        fs::create_dir_all(&league.folder)
            .map_err(|error| Error::io("write", &league.folder, &error))?;
        let _lock = league.lock()?;
        league.check_room()?;
        league.save()?;
        Ok(league)
    }

    /// Reads the league in a folder. No robot is loaded.
    ///
    /// # Errors
    /// If there is none, or its file is damaged or from a newer Grab.
    pub fn open(folder: &Path) -> Result<Self, LeagueError> {
        let path = folder.join(FILE);
        if !path.exists() {
            return Err(LeagueError::NoLeague(folder.to_owned()));
        }
        let text = files::read_text(&path, FILE_LIMIT)?;
        let roster = Roster::parse(&text).map_err(|cause| LeagueError::Roster { path, cause })?;
        let folder = folder.to_owned();
        Ok(Self { folder, roster })
    }

    /// Its game.
    pub fn game(&self) -> GameKind {
        self.roster.game
    }

    /// The seats in each of its games.
    pub fn seats(&self) -> usize {
        self.roster.seats
    }

    /// The arguments by which all its robots are found and loaded: the command's, with those that it remembers from
    /// [`create`](Self::create).
    pub(super) fn robot_args(&self, given: &RobotArgs) -> Result<RobotArgs, LeagueError> {
        let move_time = self.roster.move_time_ms;
        if ![move_time, RobotArgs::DEFAULT_MOVE_TIME].contains(&given.move_time) {
            return Err(LeagueError::OtherMoveTime(move_time));
        }
        let mut args = given.clone();
        args.move_time = move_time;
        args.trust.sandboxed_only |= self.roster.sandboxed_only;
        if given.memory == MemoryArgs::default() {
            args.memory.max_memory = self.roster.max_memory_mib.into();
        }
        Ok(args)
    }

    /// Reads its file again, since another process may have changed it.
    pub(super) fn reload(&mut self) -> Result<(), LeagueError> {
        *self = Self::open(&self.folder)?;
        Ok(())
    }

    /// Changes its file as that is now, while no other process can. Nothing is written if `change` fails.
    pub(super) fn edit<T>(
        &mut self,
        change: impl FnOnce(&mut Self) -> Result<T, LeagueError>,
    ) -> Result<T, LeagueError> {
        let _lock = self.lock()?;
        self.reload()?;
        let mut changed = self.clone();
        let result = change(&mut changed)?;
        if changed.roster != self.roster {
            changed.save()?;
            *self = changed;
        }
        Ok(result)
    }

    /// What the page calls it: its folder's name.
    pub(super) fn name(&self) -> String {
        let folder = self.folder.canonicalize().unwrap_or_default();
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        grab_game::text::plain(&name, 100)
    }

    pub(super) fn file(&self) -> PathBuf {
        self.folder.join(FILE)
    }

    /// When its file was last written, which is quicker to look at than the file.
    pub(super) fn last_change(&self) -> Option<SystemTime> {
        fs::metadata(self.file()).ok()?.modified().ok()
    }

    pub(super) fn entries_folder(&self) -> PathBuf {
        self.folder.join(ENTRIES)
    }

    /// Where the version with this number is kept.
    pub(super) fn entry_folder(&self, number: u32) -> PathBuf {
        self.entries_folder().join(number.to_string())
    }

    pub(super) fn logs_folder(&self) -> PathBuf {
        self.folder.join(LOGS)
    }

    fn check_room(&self) -> Result<(), LeagueError> {
        if self.file().exists() {
            return Err(LeagueError::Exists(self.folder.clone()));
        }
        for path in [self.entries_folder(), self.logs_folder()] {
            if path.exists() {
                return Err(LeagueError::InTheWay(path));
            }
        }
        Ok(())
    }

    fn save(&self) -> Result<(), LeagueError> {
        Ok(files::write(&self.file(), self.roster.to_ron().as_bytes())?)
    }

    /// Waits for the lock, which lasts until the file is closed or this process ends.
    fn lock(&self) -> Result<File, LeagueError> {
        let path = self.folder.join(LOCK);
        let opened = File::options()
            .write(true)
            .create(true)
            .truncate(false)
            .open(&path);
        let file = opened.map_err(|error| Error::io("write", &path, &error))?;
        // Some file systems of clusters have no locks, which is no reason to refuse them.
        let _ = file.lock();
        Ok(file)
    }
}

/// The seats of the game's first preset, which is its default.
fn usual_seats<G: Playable>() -> usize {
    let presets = G::Options::presets();
    presets.first().map_or(*G::SEATS.start(), |it| it.seats)
}

fn first_roster<G: Playable>(
    setup: &GameArgs,
    plan: LeaguePlan,
    loading: &RobotArgs,
) -> Result<Roster, TournamentError> {
    let seats = plan.seats.unwrap_or_else(usual_seats::<G>);
    let seed = setup.seed::<G>()?;
    let roster = Roster {
        grab_league: VERSION,
        game: G::KIND,
        seed,
        seats,
        openings: plan.openings.unwrap_or_else(usual_openings::<G>),
        move_time_ms: loading.move_time,
        max_memory_mib: loading.memory.max_memory.try_into().unwrap_or(u32::MAX),
        sandboxed_only: loading.trust.sandboxed_only,
        random_options: setup.random_options,
        options: fixed_options::<G>(setup, seats, seed)?,
        entries: Vec::new(),
    };
    let settings = roster.trial_settings(Robot::default()).checked()?;
    settings.options_for::<G>(0)?;
    check_openings::<G>(&settings)?;
    Ok(roster)
}
