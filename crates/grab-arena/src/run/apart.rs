//! The slow and certain way to play: a process for each robot, each under its own limits.

use std::cell::Cell;

use grab_game::{PlayerId, Seed};
use grab_host::{Entrant, KeptProcesses, ProcessRobot, Runner, Trouble, TroubleSlot};
use grab_match::{Brain, Fault, FaultKind, STRIKES, Seated, Start, Thoughts};
use grab_play::Playable;

use super::backoff::Backoff;
use super::context::RunContext;
use super::error::RunError;
use super::noted;
use super::referee::{self, Referee};
use super::seat_set::SeatSet;
use super::stopwatch::Timed;
use crate::result::GameResult;

/// A game that is to be played apart, with what earlier tries have left.
#[derive(Clone, Copy, Debug)]
pub(super) struct PendingGame {
    pub(super) number: u64,
    /// The seats whose robots have been through their `end` hooks, which they must not be twice.
    pub(super) ended: SeatSet,
    /// Whether a robot was killed from outside in an earlier try. The second time, that counts as its crash.
    pub(super) had_kill: bool,
}

impl PendingGame {
    pub(super) fn new(number: u64) -> Self {
        Self {
            number,
            ended: SeatSet::default(),
            had_kill: false,
        }
    }
}

/// Why a try gave no result.
pub(super) enum Setback {
    Machine(Trouble),
    /// A file of one of this game's robots has changed.
    BuildChanged {
        number: u64,
    },
    /// It is enough to try again, if the run goes on.
    Interrupted,
    Fatal(RunError),
}

impl From<RunError> for Setback {
    fn from(error: RunError) -> Self {
        Self::Fatal(error)
    }
}

/// What the robots of one game share.
#[derive(Default)]
struct SharedState<'a> {
    /// The run that the game is part of.
    context: Option<&'a RunContext<'a>>,
    /// The robots whose builds must not change.
    guarded: &'a [u8],
    trouble: TroubleSlot,
    /// `None` gives each robot a new process.
    kept_processes: Option<&'a KeptProcesses>,
    ended: Cell<SeatSet>,
    /// Whether a robot that is killed from outside gets the game played again, and is not blamed.
    retries_kills: bool,
    /// Whether that has happened.
    was_killed: Cell<bool>,
    has_checked_builds: Cell<bool>,
    has_changed_build: Cell<bool>,
    /// The seats whose robots wrote to some file before their `end` hooks.
    writers: Cell<SeatSet>,
}

impl SharedState<'_> {
    /// Whether the game cannot count. From then on every call to a robot fails, so that the game ends at once.
    fn is_spoilt(&self) -> bool {
        self.trouble.is_filled()
            || self.was_killed.get()
            || self.has_changed_build.get()
            || self.context.is_some_and(RunContext::is_stopped)
    }

    /// Looks for changes to the robots' files. Only the first call does, which comes after the last move.
    fn check_builds(&self) {
        if let Some(context) = self.context
            && !self.has_checked_builds.replace(true)
        {
            self.has_changed_build
                .set(context.builds.has_changed(self.guarded));
        }
    }
}

/// A robot in a process of its own.
struct ApartRobot<'a> {
    process: ProcessRobot,
    shared: &'a SharedState<'a>,
    seat: usize,
    asked: u32,
    nanoseconds: u64,
    /// What it showed for its latest move.
    thoughts: Option<Thoughts>,
}

impl ApartRobot<'_> {
    /// What it showed for this turn. A robot that has failed before it was asked may still have printed something.
    fn take_thoughts(&mut self) -> Thoughts {
        let asked = self.thoughts.take();
        asked.unwrap_or_else(|| self.process.take_thoughts())
    }

    fn call<T>(
        &mut self,
        call: impl FnOnce(&mut ProcessRobot) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        if self.shared.is_spoilt() {
            return Err(Fault::new(FaultKind::Timeout, "was stopped"));
        }
        let result = call(&mut self.process);
        if self.shared.retries_kills && self.process.was_killed() {
            self.shared.was_killed.set(true);
        }
        result
    }
}

impl<G: Playable> Brain<G> for ApartRobot<'_> {
    fn start(&mut self, start: &Start, view: &G::View) -> Result<(), Fault> {
        self.call(|process| Brain::<G>::start(process, start, view))
    }

    fn plan(&mut self, view: &G::View) -> Result<G::Move, Fault> {
        let chosen = self.call(|process| Brain::<G>::plan(process, view));
        self.asked += 1;
        let thoughts = self.thoughts.insert(self.process.take_thoughts());
        self.nanoseconds += thoughts.time.as_nanos() as u64;
        chosen
    }

    fn refused(&mut self, reason: &str) -> Result<(), Fault> {
        self.call(|process| Brain::<G>::refused(process, reason))
    }

    fn end(&mut self, view: &G::View) -> Result<(), Fault> {
        let shared = self.shared;
        shared.check_builds();
        if self.process.has_written_files() {
            shared.writers.set(shared.writers.get().with(self.seat));
        }
        if shared.ended.get().contains(self.seat) {
            return Ok(());
        }
        let result = self.call(|process| Brain::<G>::end(process, view));
        if result.is_ok() {
            shared.ended.set(shared.ended.get().with(self.seat));
        }
        if let Some(context) = shared.context
            && let Some(&robot) = shared.guarded.get(self.seat)
            && result.is_ok()
            && self.process.may_have_written_at_end()
        {
            context.builds.credit_to(robot);
        }
        result
    }
}

impl Timed for ApartRobot<'_> {
    fn spent(&self) -> (u32, u64) {
        (self.asked, self.nanoseconds)
    }
}

fn seat_apart<'a>(
    entrants: impl IntoIterator<Item = Entrant>,
    runner: &Runner,
    shared: &'a SharedState<'a>,
) -> Vec<ApartRobot<'a>> {
    let mut robots = Vec::new();
    for (seat, entrant) in entrants.into_iter().enumerate() {
        let mut process = ProcessRobot::new(entrant, runner);
        process.trouble = shared.trouble.clone();
        process.kept = shared.kept_processes.cloned();
        robots.push(ApartRobot {
            process,
            shared,
            seat,
            asked: 0,
            nanoseconds: 0,
            thoughts: None,
        });
    }
    robots
}

impl RunContext<'_> {
    /// Tries once to play a game of the tournament.
    pub(super) fn try_apart<G: Playable>(
        &self,
        referee: &mut Referee<'_, G>,
        pending: &mut PendingGame,
        kept_processes: &KeptProcesses,
    ) -> Result<GameResult, Setback> {
        let (game, mut result) = referee.open(pending.number)?;
        let lineup = result.robots.clone();
        let shared = SharedState {
            context: Some(self),
            guarded: &lineup,
            kept_processes: Some(kept_processes),
            ended: pending.ended.into(),
            retries_kills: !pending.had_kill,
            ..SharedState::default()
        };
        let robots = seat_apart(self.entrants(&lineup), self.runner, &shared);
        let mut seated = referee::seat(game, robots, self.settings.move_time());
        let mut notes = String::new();
        if self.keep.is_some() {
            for robot in &mut seated {
                robot.brain.process.watched = true;
            }
            notes = noted::play_moves(game, &mut seated, ApartRobot::take_thoughts, |incident| {
                result.add_fault(incident);
            });
        }
        referee::finish(game, &mut seated, &mut result);
        drop(seated);
        // If every robot has failed, no `end` hook has done this.
        shared.check_builds();
        pending.ended = shared.ended.get();
        if shared.was_killed.get() {
            pending.had_kill = true;
        }

        shared.trouble.check().map_err(Setback::Machine)?;
        if shared.has_changed_build.get() {
            for robot in shared.writers.get().robots_in(&lineup) {
                self.builds.note_writer(robot);
            }
            Err(Setback::BuildChanged {
                number: pending.number,
            })
        } else if shared.is_spoilt() {
            Err(Setback::Interrupted)
        } else {
            if let Some(keep) = self.keep_for(&result) {
                let mut record = game.record().clone();
                record.seats = self.entrants(&lineup).iter().map(Entrant::seat).collect();
                keep.write(result.number, &record, &notes)
                    .map_err(RunError::Keep)?;
            }
            Ok(result)
        }
    }

    /// Finds out who changed the files of a game's robots, by playing that game for no result.
    pub(super) fn investigate<G: Playable>(
        &self,
        referee: &mut Referee<'_, G>,
        number: u64,
    ) -> Result<(), RunError> {
        let lineup = self.settings.lineup(number);
        self.builds.investigate(&lineup, || {
            let (game, mut result) = referee.open(number)?;
            let shared = SharedState {
                context: Some(self),
                ..SharedState::default()
            };
            let robots = seat_apart(self.entrants(&lineup), self.runner, &shared);
            referee::play(game, robots, self.settings.move_time(), &mut result);
            shared.trouble.check().map_err(RunError::Machine)?;
            Ok(shared.writers.get().robots_in(&lineup))
        })
    }

    fn entrants(&self, lineup: &[u8]) -> Vec<Entrant> {
        lineup
            .iter()
            .map(|&robot| self.robots[usize::from(robot)].clone())
            .collect()
    }
}

/// Refuses a tournament with a robot that cannot start at all. One that fails only now and then has faults instead.
pub(crate) fn check_starts<G: Playable>(context: &RunContext<'_>) -> Result<(), RunError> {
    let mut referee = Referee::<G>::new(context.settings);
    let (game, _) = referee.open(0)?;
    let mut backoff = Backoff::new(&context.active_jobs);
    for (index, entrant) in context.robots.iter().enumerate() {
        let mut failures = 0;
        loop {
            let seed = Seed::default().derive(failures.into());
            let start = Start::new(PlayerId(0), seed, context.settings.move_time());
            let mut robot =
                Seated::with_start(ProcessRobot::new(entrant.clone(), context.runner), start);
            let started = robot.ready::<G>(game.view());
            match (robot.brain.trouble.check(), started) {
                (Err(trouble), _) => backoff.wait(trouble)?,
                (Ok(()), Ok(())) => break,
                (Ok(()), Err(_)) if failures + 1 < STRIKES => failures += 1,
                (Ok(()), Err(fault)) => {
                    let robot = context.settings.robots[index].label.clone();
                    return Err(RunError::CannotStart { robot, fault });
                }
            }
        }
        // A program may bring its own files up to date as it starts.
        if entrant.robot().is_program() {
            context.builds.accept_new_files(index as u8);
            context.builds.credit_to(index as u8);
        }
    }
    Ok(())
}
