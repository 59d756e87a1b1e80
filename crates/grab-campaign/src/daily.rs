//! Checks that each day of a long time has a daily map, by the client's own search.

use std::sync::{Arc, Mutex, PoisonError};
use std::task::Waker;
use std::time::Duration;

use grab_core::{GameView, Grab, PlayerId, Seed};
use grab_match::{Fault, Seat, Thoughts};
use grab_play::GameDetails;
use grab_play::daily;
use grab_play::platform::{Answer, PlatformError, Robot, RobotListing, Robots};
use jiff::ToSpan;
use jiff::civil::Date;

use crate::error::Result;
use crate::parallel;
use crate::trial::start_named;

/// Finds the maps of so many days, and prints their pars and the seeds that were tried.
pub(crate) fn run(first: Date, days: usize) -> Result {
    let rule = Grab::DAILY.expect("Grab has a daily map");
    let dates = Vec::from_iter(first.series(1.day()).take(days));
    let found = parallel::map(&dates, |&date| {
        futures_lite::future::block_on(daily::search(&rule, date, &Linked))
    });
    let mut pars = Vec::new();
    let mut tries = Vec::new();
    for (date, found) in dates.into_iter().zip(found) {
        let (plan, par) = found?;
        pars.push(par as usize);
        tries.push(
            1 + daily::seeds(date)
                .take_while(|&seed| seed != plan.seed)
                .count(),
        );
    }
    println!(
        "Each of {days} days has a map. Par: {}. Seeds tried: {}.",
        spread(pars),
        spread(tries)
    );
    Ok(())
}

fn spread(mut values: Vec<usize>) -> String {
    values.sort_unstable();
    let last = values.len() - 1;
    format!(
        "{} to {}, median {}",
        values[0],
        values[last],
        values[last / 2]
    )
}

/// The robots that are linked into this program.
struct Linked;

impl Robots<Grab> for Linked {
    fn list(&self) -> Vec<RobotListing> {
        Vec::new()
    }

    fn find(&self, _: &Seat) -> Option<RobotListing> {
        None
    }

    fn shipped(&self) -> Arc<dyn Robots<Grab>> {
        Arc::new(Self)
    }

    fn default_seat(&self) -> Seat {
        Seat::robot("Basic Robot")
    }

    fn check(&self, _: &Seat) -> std::result::Result<(), PlatformError> {
        Ok(())
    }

    fn launch(
        &self,
        sitter: &Seat,
        seat: PlayerId,
        seed: Seed,
    ) -> std::result::Result<Box<dyn Robot<Grab>>, PlatformError> {
        let robot = start_named(&sitter.name, seat, seed)?;
        Ok(Box::new(LinkedRobot(Mutex::new(robot))))
    }
}

/// A robot that answers at once, on this thread.
struct LinkedRobot(Mutex<Box<dyn grab_robot_api::Robot + Send>>);

impl Robot<Grab> for LinkedRobot {
    fn ask(
        &mut self,
        view: &GameView,
        _: bool,
        _: Duration,
        _: &Waker,
    ) -> std::result::Result<Option<Answer<Grab>>, PlatformError> {
        let robot = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        Ok(Some(Answer {
            choice: Ok(robot.plan_move(view)),
            thoughts: Thoughts::default(),
        }))
    }

    fn start_early(&mut self, _: &GameView) {}

    fn withdraw_question(&mut self) {}

    fn tell_refusal(&mut self, _: &str) {}

    fn restart(&mut self) {}

    fn tell_end(&mut self, _: &GameView) {}

    fn finish(self: Box<Self>) -> Option<Fault> {
        None
    }
}
