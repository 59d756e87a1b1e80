//! Watches the robots in a worker, for anything by which one could change another's results.

use std::cell::Cell;
use std::fs::File;
use std::io;
use std::path::Path;

use grab_host::{FloatMode, InProcess, ProcessGroup, ProcessState, check_machine};
use grab_match::{Brain, Fault, FaultKind, Start};
use grab_play::Playable;

use super::messages::Briefing;
use super::status::{Change, Phase, WorkerStatus};
use super::stopwatch::{Stopwatch, Timed};

/// For how many games a worker that seeks a culprit looks at its process after every call. That is slow.
const CAREFUL_GAMES: u32 = 64;

/// Decides whether a worker can vouch for a game. It does so before the first `end` hook, since a game that it cannot
/// vouch for is played again.
pub(super) struct Inspector<'a> {
    briefing: &'a Briefing,
    status: &'a WorkerStatus,
    printed: File,
    /// As they were before any robot was loaded.
    process: ProcessState,
    floats: FloatMode,
    careful_games: Cell<u32>,
    has_checked_game: Cell<bool>,
    /// Whether the game cannot count. From then on every call to a robot fails, so that the game ends at once.
    is_spoilt: Cell<bool>,
}

impl<'a> Inspector<'a> {
    pub(super) fn new(briefing: &'a Briefing, status: &'a WorkerStatus) -> io::Result<Self> {
        let printed = Path::new(&briefing.scratch).join(ProcessGroup::PRINTED);
        Ok(Self {
            briefing,
            status,
            printed: File::options().write(true).open(printed)?,
            process: ProcessState::now(),
            floats: FloatMode::now(),
            careful_games: Cell::new(if briefing.seeks_culprit {
                CAREFUL_GAMES
            } else {
                0
            }),
            has_checked_game: Cell::new(false),
            is_spoilt: Cell::new(false),
        })
    }

    pub(super) fn begin_game(&self) {
        self.has_checked_game.set(false);
    }

    /// Whether the game that has just been played counts.
    pub(super) fn end_game(&self) -> bool {
        // If every robot has failed, no `end` hook has done this.
        self.check_game();
        self.careful_games
            .set(self.careful_games.get().saturating_sub(1));
        !self.is_spoilt.get()
    }

    /// Spoils the game if the process has changed. `suspect` is the only robot that has run since the last look.
    pub(super) fn check_process(&self, suspect: Option<usize>) {
        if self.is_spoilt.get() || ProcessState::now() == self.process {
            return;
        }
        self.status
            .note_change(suspect.map_or(Change::ByUnknown, Change::By));
        self.is_spoilt.set(true);
    }

    fn check_game(&self) {
        if self.has_checked_game.replace(true) {
            return;
        }
        self.check_process(None);
        // The limit is for one move of one robot, so a game that printed less in all is sure to have kept it.
        let printed = self.printed.metadata().map_or(u64::MAX, |file| file.len());
        if printed > self.briefing.output_limit || (printed > 0 && self.printed.set_len(0).is_err())
        {
            self.is_spoilt.set(true);
        }
    }

    #[inline]
    fn after_call(&self, robot: usize, has_failed: bool) {
        if has_failed || self.careful_games.get() > 0 || FloatMode::now() != self.floats {
            self.look_closely(robot, has_failed);
        }
    }

    #[cold]
    fn look_closely(&self, robot: usize, has_failed: bool) {
        let is_only_suspect = self.careful_games.get() > 0 || FloatMode::now() != self.floats;
        self.check_process(is_only_suspect.then_some(robot));
        // `println!` panics on a full disk.
        if has_failed && check_machine(Path::new(&self.briefing.scratch)).is_err() {
            self.is_spoilt.set(true);
        }
    }
}

/// A loaded robot whose every call is shown to the supervisor and the inspector.
pub(super) struct Watched<'a> {
    robot: InProcess,
    /// Its index in the settings.
    index: usize,
    seat: usize,
    inspector: &'a Inspector<'a>,
    stopwatch: Stopwatch,
}

impl<'a> Watched<'a> {
    pub(super) fn new(
        robot: InProcess,
        index: usize,
        seat: usize,
        inspector: &'a Inspector<'a>,
    ) -> Self {
        Self {
            robot,
            index,
            seat,
            inspector,
            stopwatch: Stopwatch::default(),
        }
    }

    #[inline]
    fn call<T>(
        &mut self,
        phase: Phase,
        call: impl FnOnce(&mut Self) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        if self.inspector.is_spoilt.get() {
            return Err(stopped());
        }
        self.inspector.status.enter(phase);
        let result = call(self);
        self.inspector.after_call(self.index, result.is_err());
        result
    }
}

#[cold]
fn stopped() -> Fault {
    Fault::new(FaultKind::Timeout, "was stopped")
}

impl<G: Playable> Brain<G> for Watched<'_> {
    fn start(&mut self, start: &Start, view: &G::View) -> Result<(), Fault> {
        self.call(Phase::Starting, |watched| {
            Brain::<G>::start(&mut watched.robot, start, view)
        })
    }

    #[inline]
    fn plan(&mut self, view: &G::View) -> Result<G::Move, Fault> {
        self.call(Phase::Moving, |watched| {
            let Self {
                robot, stopwatch, ..
            } = watched;
            if stopwatch.is_due() {
                stopwatch.time(|| Brain::<G>::plan(robot, view))
            } else {
                Brain::<G>::plan(robot, view)
            }
        })
    }

    fn refused(&mut self, reason: &str) -> Result<(), Fault> {
        self.call(Phase::Moving, |watched| {
            Brain::<G>::refused(&mut watched.robot, reason)
        })
    }

    fn end(&mut self, view: &G::View) -> Result<(), Fault> {
        self.inspector.check_game();
        self.call(Phase::Ending, |watched| {
            Brain::<G>::end(&mut watched.robot, view)?;
            watched.inspector.status.note_end(watched.seat);
            // The next robot's hook may write its files to the working folder.
            if !watched.inspector.process.has_same_folder() {
                watched.inspector.check_process(Some(watched.index));
            }
            Ok(())
        })
    }
}

impl Timed for Watched<'_> {
    fn spent(&self) -> (u32, u64) {
        self.stopwatch.spent()
    }
}
