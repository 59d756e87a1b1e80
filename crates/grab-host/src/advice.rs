//! Asks a robot about positions outside a live seat: for hints, for analysis, and to see it think in a replay.
//!
//! These calls block while the robot thinks, so a window makes them on a thread.

use std::ops::ControlFlow;

use grab_game::{Invalid, PlayerId, Seed};
use grab_match::{Fault, Record, Retrace, Seated, Start, Thoughts};

use crate::{Entrant, Hosted, ProcessRobot, Runner};

/// A robot that says what it would play for one seat in any positions of one game.
pub struct Adviser(Seated<ProcessRobot>);

impl Adviser {
    /// Prepares a robot. It is started by the first question. Its seed is fixed, so that it learns nothing of the game's.
    pub fn new(entrant: Entrant, seat: PlayerId, runner: &Runner) -> Self {
        let start = Start::new(seat, Seed::default(), runner.limits.move_time);
        Self(Seated::with_start(
            ProcessRobot::new(entrant, runner),
            start,
        ))
    }

    /// The robot's move in a position in which the seat is on turn. The rules have not judged it.
    ///
    /// # Errors
    /// If the robot fails.
    pub fn advise<G: Hosted>(&mut self, view: &G::View) -> Result<G::Move, Fault> {
        self.0.choose::<G>(view)
    }
}

/// Takes a robot through a record with the seed and the positions that a seat had, and reports each of its turns: the
/// index of the event, what it chooses now, and its thoughts. The game follows the record whatever the robot chooses,
/// and the robot starts afresh wherever it did then.
///
/// # Errors
/// If the record breaks the rules.
pub fn rethink<G: Hosted>(
    record: &Record<G>,
    seat: PlayerId,
    entrant: Entrant,
    runner: &Runner,
    mut report: impl FnMut(usize, Result<G::Move, Fault>, Thoughts) -> ControlFlow<()>,
) -> Result<(), Invalid> {
    let mut retrace = Retrace::new(record.clone(), seat)?;
    let process = ProcessRobot::new(entrant, runner);
    let mut robot = Seated::new(process, retrace.game(), seat, runner.limits.move_time);
    robot.brain.watched = true;
    while retrace.reach_turn().is_some() {
        if retrace.take_restart() {
            robot.restart();
        }
        let choice = robot.choose::<G>(retrace.game().view());
        if let Ok(chosen) = &choice
            && let Some(rule) = retrace.refusal(chosen)
        {
            robot.refused(rule);
        }
        let index = retrace.game().record().events.len();
        if report(index, choice, robot.brain.take_thoughts()).is_break() {
            break;
        }
        retrace.follow();
    }
    Ok(())
}
