//! Loads the copies that a league keeps, and finds out which are broken.

use std::path::PathBuf;

use grab_game::Options;
use grab_host::args::RobotArgs;
use grab_host::install::SingleRobot;
use grab_host::{Catalog, Entrant, Runner, Submission};
use grab_match::Fault;
use grab_play::{Playable, with_game};

use super::error::LeagueError;
use super::folder::League;
use super::roster::Entry;
use crate::RunError;
use crate::run::{RunContext, check_starts};
use crate::settings::Robot;

/// Why an entry is set aside. This is stored as text.
#[derive(Debug, thiserror::Error)]
pub(super) enum Breakage {
    #[error("{0}")]
    Refused(String),
    #[error(transparent)]
    Unfit(grab_host::Error),
    #[error("its copy in {0} is no longer the build that was entered")]
    Changed(PathBuf),
    #[error("it {0}")]
    CannotStart(Fault),
    #[error("it broke down in {failed} of its {games} games; in the last, it {cause}")]
    KeepsFailing {
        failed: u64,
        games: u64,
        cause: String,
    },
}

/// What an entry's folder holds now.
pub(super) enum Kept {
    /// The build that was entered.
    Same(Entrant),
    /// A robot that is built into Grab, which has changed since.
    OtherRelease(Entrant),
    Broken(Breakage),
}

/// The one way by which a league's robots are loaded.
pub(super) struct Loader {
    pub(super) catalog: Catalog,
    pub(super) runner: Runner,
}

impl Loader {
    pub(super) fn new(league: &League, loading: &RobotArgs) -> Result<Self, LeagueError> {
        let (catalog, runner) = league.robot_args(loading)?.scan()?;
        Ok(Self { catalog, runner })
    }

    pub(super) fn load(&self, league: &League, entry: &Entry) -> Result<Kept, LeagueError> {
        let folder = league.entry_folder(entry.number);
        let entrant = match self.catalog.submission_at(league.game(), &folder)? {
            Submission::Sound(entrant) => entrant,
            Submission::Broken(refused) => {
                return Ok(Kept::Broken(Breakage::Refused(refused.reason)));
            }
        };
        let build = match entrant.robot().build(&self.runner) {
            Ok(build) => build,
            Err(error) => return Ok(Kept::Broken(Breakage::Unfit(error))),
        };
        if entry.build == Some(build) {
            return Ok(Kept::Same(entrant));
        }
        // A program may have written further files of its own, which change the hash.
        if !SingleRobot::is_kept_unchanged(&league.entries_folder(), &entry.number.to_string()) {
            return Ok(Kept::Broken(Breakage::Changed(folder)));
        }
        if entrant.robot().is_built_in() {
            return Ok(Kept::OtherRelease(entrant));
        }
        Ok(Kept::Same(entrant))
    }

    /// Starts a robot for one of the league's games, and returns why it cannot play if it cannot.
    pub(super) fn try_out(
        &self,
        league: &League,
        entrant: &Entrant,
    ) -> Result<Option<Breakage>, LeagueError> {
        with_game!(league.game(), G => self.try_out_in::<G>(league, entrant))
    }

    fn try_out_in<G: Playable>(
        &self,
        league: &League,
        entrant: &Entrant,
    ) -> Result<Option<Breakage>, LeagueError> {
        let settings = league.roster.trial_settings(Robot::default());
        if let Err(error) = entrant.check_edition(settings.options_for::<G>(0)?.edition()) {
            return Ok(Some(Breakage::Unfit(error)));
        }
        let context = RunContext::new(&settings, std::slice::from_ref(entrant), &self.runner)?;
        match check_starts::<G>(&context) {
            Ok(()) => Ok(None),
            Err(RunError::CannotStart { fault, .. }) => Ok(Some(Breakage::CannotStart(fault))),
            Err(error) => Err(error.into()),
        }
    }
}
