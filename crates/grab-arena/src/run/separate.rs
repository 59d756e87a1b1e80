//! The slow and certain way to play: a process for each robot, each under its own limits.

use std::sync::atomic::{AtomicBool, Ordering};

use grab_game::{PlayerId, Seed};
use grab_host::{
    Brain, Entrant, Error, Fault, FaultKind, Hosted, Result, Runner, STRIKES, Seated, Separate,
    Start,
};

use super::Arena;
use super::referee::Referee;
use super::stopwatch::Timed;

/// A robot in a process of its own. Once `stop` is set it only fails, so that its game ends at once.
pub(crate) struct Apart<'a> {
    robot: Separate,
    stop: &'a AtomicBool,
    asked: u32,
    nanoseconds: u64,
}

impl<'a> Apart<'a> {
    pub(crate) fn new(entrant: Entrant, runner: &Runner, stop: &'a AtomicBool) -> Self {
        Self {
            robot: Separate::new(entrant, runner),
            stop,
            asked: 0,
            nanoseconds: 0,
        }
    }

    fn unless_stopped(&mut self) -> std::result::Result<&mut Separate, Fault> {
        let is_wanted = !self.stop.load(Ordering::Relaxed);
        is_wanted
            .then_some(&mut self.robot)
            .ok_or_else(|| Fault::new(FaultKind::Timeout, "was stopped"))
    }
}

impl<G: Hosted> Brain<G> for Apart<'_> {
    fn start(&mut self, start: &Start, view: &G::View) -> std::result::Result<(), Fault> {
        Brain::<G>::start(self.unless_stopped()?, start, view)
    }

    fn plan(&mut self, view: &G::View) -> std::result::Result<G::Move, Fault> {
        let chosen = Brain::<G>::plan(self.unless_stopped()?, view);
        self.asked += 1;
        self.nanoseconds += self.robot.take_thoughts().time.as_nanos() as u64;
        chosen
    }

    fn refused(&mut self, reason: &str) -> std::result::Result<(), Fault> {
        Brain::<G>::refused(self.unless_stopped()?, reason)
    }

    fn end(&mut self, view: &G::View) -> std::result::Result<(), Fault> {
        Brain::<G>::end(self.unless_stopped()?, view)
    }
}

impl Timed for Apart<'_> {
    fn spent(&self) -> (u32, u64) {
        (self.asked, self.nanoseconds)
    }
}

impl Arena<'_> {
    pub(super) fn apart(&self, robot: usize) -> Apart<'_> {
        Apart::new(self.robots[robot].clone(), self.runner, &self.stop)
    }
}

/// Refuses a tournament with a robot that cannot start at all. One that fails only now and then has faults instead.
pub(crate) fn check_starts<G: Hosted>(arena: &Arena<'_>) -> Result<()> {
    let mut referee = Referee::<G>::new(arena.settings);
    let (game, _) = referee.open(0)?;
    for (index, robot) in arena.settings.robots.iter().enumerate() {
        let attempt = |seed: u32| {
            let start = Start::new(
                PlayerId(0),
                Seed::from(u64::from(seed)),
                arena.settings.move_time(),
            );
            Seated::with_start(arena.apart(index), start).ready::<G>(game.view())
        };
        (1..STRIKES)
            .fold(attempt(0), |outcome, seed| {
                outcome.or_else(|_| attempt(seed))
            })
            .map_err(|fault| {
                Error::new(format!(
                    "{} {fault}. No game was played; mend that robot or leave it out",
                    robot.label
                ))
            })?;
    }
    Ok(())
}
