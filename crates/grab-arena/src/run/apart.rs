//! The slow and certain way to play: a process for each robot, each under its own limits.

use std::cell::Cell;
use std::time::Duration;

use grab_game::{PlayerId, Seed};
use grab_host::{Entrant, Error, ProcessRobot, Result, Runner, Trouble, TroubleSlot};
use grab_match::{Brain, Fault, FaultKind, Match, STRIKES, Seated, Start};
use grab_play::Playable;

use super::Arena;
use super::patience::Patience;
use super::referee::{self, Referee};
use super::stopwatch::Timed;
use crate::result::GameResult;

/// A set of seats.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Seats(pub(super) u64);

impl Seats {
    pub(super) fn with(self, seat: usize) -> Self {
        Self(self.0 | 1 << seat)
    }

    /// The robots in these seats of a line-up.
    fn of(self, lineup: &[u8]) -> Vec<u8> {
        let seats = (0..lineup.len()).filter(|&seat| self.contains(seat));
        seats.map(|seat| lineup[seat]).collect()
    }

    fn contains(self, seat: usize) -> bool {
        self.0 >> seat & 1 == 1
    }
}

/// A game that is to be played apart, with what earlier tries have left.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pending {
    pub(super) number: u64,
    /// The seats whose robots have been through their `end` hooks, which they must not be twice.
    pub(super) ended: Seats,
    /// Whether a robot was killed from outside in an earlier try. The second time, that counts as its crash.
    pub(super) had_kill: bool,
}

impl Pending {
    pub(super) fn new(number: u64) -> Self {
        Self {
            number,
            ended: Seats::default(),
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
    Fatal(Error),
}

impl From<Error> for Setback {
    fn from(error: Error) -> Self {
        Self::Fatal(error)
    }
}

/// What the robots of one game share.
#[derive(Default)]
struct Proceedings<'a> {
    /// `None` outside a tournament.
    arena: Option<&'a Arena<'a>>,
    /// The robots whose builds must not change.
    guarded: &'a [u8],
    trouble: TroubleSlot,
    ended: Cell<Seats>,
    doubts_kills: bool,
    has_kill: Cell<bool>,
    has_checked_builds: Cell<bool>,
    has_changed_build: Cell<bool>,
    /// The seats whose robots wrote to some file before their `end` hooks.
    writers: Cell<Seats>,
}

impl Proceedings<'_> {
    /// Once this is so, all robots only fail, so that the game ends at once.
    fn is_spoilt(&self) -> bool {
        self.trouble.is_filled()
            || self.has_kill.get()
            || self.has_changed_build.get()
            || self.arena.is_some_and(Arena::is_stopped)
    }

    /// Done once, when the last move has been made.
    fn check_builds(&self) {
        if let Some(arena) = self.arena
            && !self.has_checked_builds.replace(true)
        {
            self.has_changed_build
                .set(arena.builds.has_changed(self.guarded));
        }
    }
}

/// A robot in a process of its own.
struct ApartRobot<'a> {
    process: ProcessRobot,
    proceedings: &'a Proceedings<'a>,
    seat: usize,
    asked: u32,
    nanoseconds: u64,
}

impl ApartRobot<'_> {
    fn call<T>(
        &mut self,
        call: impl FnOnce(&mut ProcessRobot) -> std::result::Result<T, Fault>,
    ) -> std::result::Result<T, Fault> {
        if self.proceedings.is_spoilt() {
            return Err(Fault::new(FaultKind::Timeout, "was stopped"));
        }
        let result = call(&mut self.process);
        if self.proceedings.doubts_kills && self.process.was_killed() {
            self.proceedings.has_kill.set(true);
        }
        result
    }
}

impl<G: Playable> Brain<G> for ApartRobot<'_> {
    fn start(&mut self, start: &Start, view: &G::View) -> std::result::Result<(), Fault> {
        self.call(|process| Brain::<G>::start(process, start, view))
    }

    fn plan(&mut self, view: &G::View) -> std::result::Result<G::Move, Fault> {
        let chosen = self.call(|process| Brain::<G>::plan(process, view));
        self.asked += 1;
        self.nanoseconds += self.process.take_thoughts().time.as_nanos() as u64;
        chosen
    }

    fn refused(&mut self, reason: &str) -> std::result::Result<(), Fault> {
        self.call(|process| Brain::<G>::refused(process, reason))
    }

    fn end(&mut self, view: &G::View) -> std::result::Result<(), Fault> {
        let proceedings = self.proceedings;
        proceedings.check_builds();
        if self.process.has_written_files() {
            proceedings
                .writers
                .set(proceedings.writers.get().with(self.seat));
        }
        if proceedings.ended.get().contains(self.seat) {
            return Ok(());
        }
        let result = self.call(|process| Brain::<G>::end(process, view));
        if result.is_ok() {
            proceedings
                .ended
                .set(proceedings.ended.get().with(self.seat));
        }
        if let (Some(arena), Some(&robot)) = (proceedings.arena, proceedings.guarded.get(self.seat))
            && result.is_ok()
            && self.process.may_have_written_at_end()
        {
            arena.builds.credit_to(robot);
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
    proceedings: &'a Proceedings<'a>,
) -> Vec<ApartRobot<'a>> {
    let mut robots = Vec::new();
    for (seat, entrant) in entrants.into_iter().enumerate() {
        let mut process = ProcessRobot::new(entrant, runner);
        process.trouble = proceedings.trouble.clone();
        robots.push(ApartRobot {
            process,
            proceedings,
            seat,
            asked: 0,
            nanoseconds: 0,
        });
    }
    robots
}

/// Plays a game outside a tournament, with a robot for each seat, and fills in the rest of its result.
pub(crate) fn play_apart<G: Playable>(
    game: &mut Match<G>,
    entrants: Vec<Entrant>,
    runner: &Runner,
    move_time: Option<Duration>,
    result: &mut GameResult,
) -> Result<()> {
    let proceedings = Proceedings::default();
    referee::play(
        game,
        seat_apart(entrants, runner, &proceedings),
        move_time,
        result,
    );
    Ok(proceedings.trouble.check()?)
}

impl Arena<'_> {
    /// Has one try at a game of the tournament.
    pub(super) fn try_apart<G: Playable>(
        &self,
        referee: &mut Referee<'_, G>,
        pending: &mut Pending,
    ) -> std::result::Result<GameResult, Setback> {
        let (game, mut result) = referee.open(pending.number)?;
        let lineup = result.robots.clone();
        let proceedings = Proceedings {
            arena: Some(self),
            guarded: &lineup,
            ended: pending.ended.into(),
            doubts_kills: !pending.had_kill,
            ..Proceedings::default()
        };
        let robots = seat_apart(self.entrants(&lineup), self.runner, &proceedings);
        referee::play(game, robots, self.settings.move_time(), &mut result);
        // If every robot has failed, no `end` hook has done this.
        proceedings.check_builds();
        pending.ended = proceedings.ended.get();
        pending.had_kill |= proceedings.has_kill.get();

        proceedings.trouble.check().map_err(Setback::Machine)?;
        if proceedings.has_changed_build.get() {
            for robot in proceedings.writers.get().of(&lineup) {
                self.builds.note_writer(robot);
            }
            Err(Setback::BuildChanged {
                number: pending.number,
            })
        } else if proceedings.is_spoilt() {
            Err(Setback::Interrupted)
        } else {
            Ok(result)
        }
    }

    /// Finds out who changed the files of a game's robots, by playing that game for no result.
    pub(super) fn investigate<G: Playable>(
        &self,
        referee: &mut Referee<'_, G>,
        number: u64,
    ) -> Result<()> {
        let lineup = self.settings.lineup(number);
        self.builds.investigate(&lineup, || {
            let (game, mut result) = referee.open(number)?;
            let proceedings = Proceedings {
                arena: Some(self),
                ..Proceedings::default()
            };
            let robots = seat_apart(self.entrants(&lineup), self.runner, &proceedings);
            referee::play(game, robots, self.settings.move_time(), &mut result);
            proceedings.trouble.check()?;
            Ok(proceedings.writers.get().of(&lineup))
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
pub(crate) fn check_starts<G: Playable>(arena: &Arena<'_>) -> Result<()> {
    let mut referee = Referee::<G>::new(arena.settings);
    let (game, _) = referee.open(0)?;
    let mut patience = Patience::new(&arena.crew);
    for (index, entrant) in arena.robots.iter().enumerate() {
        let mut failures = 0;
        loop {
            let seed = Seed::default().derive(failures.into());
            let start = Start::new(PlayerId(0), seed, arena.settings.move_time());
            let mut robot =
                Seated::with_start(ProcessRobot::new(entrant.clone(), arena.runner), start);
            let started = robot.ready::<G>(game.view());
            match (robot.brain.trouble.check(), started) {
                (Err(trouble), _) => patience.wait(&trouble)?,
                (Ok(()), Ok(())) => break,
                (Ok(()), Err(_)) if failures + 1 < STRIKES => failures += 1,
                (Ok(()), Err(fault)) => {
                    let label = &arena.settings.robots[index].label;
                    return Err(Error::new(format!(
                        "{label} {fault}. No game was played; mend that robot or leave it out"
                    )));
                }
            }
        }
        // A program may bring its own files up to date as it starts.
        if entrant.robot().is_program() {
            arena.builds.credit_to(index as u8);
            arena.builds.accept_new_code(index as u8);
        }
    }
    Ok(())
}
