//! A match with its robots on threads, for a window or a server that must never wait for one.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::time::Duration;

use grab_game::{PlayerId, View};
use grab_match::{Event, Fault, Incident, Match, Refusal, Seat, Seated, Thoughts};

use crate::{Entrant, Hosted, Runner, Separate};

/// A move that was just played.
#[derive(Clone, Debug)]
pub struct Played<G: Hosted> {
    /// Whose it was.
    pub seat: PlayerId,
    /// The position before it.
    pub before: G::View,
    /// The move, which after a fault is the game's fallback.
    pub chosen: G::Move,
    /// The robot's fault, if it had one.
    pub incident: Option<Incident<G::Move>>,
    /// The robot's time, and its notes, marks and prints if it is watched. Empty for anyone else.
    pub thoughts: Thoughts,
}

/// A match and the robots that play in it. Seats without a robot are played from outside, through [`play`](Self::play):
/// by people, or by anyone on another machine.
///
/// Nothing happens by itself: a robot is asked, and its move is played, only in [`step`](Self::step). Dropping the table
/// ends its robots' processes, after their end hooks if the game is over.
pub struct Table<G: Hosted> {
    game: Match<G>,
    robots: Vec<Option<Robot<G>>>,
    watched: Vec<bool>,
    runner: Runner,
    wake: Arc<dyn Fn() + Send + Sync>,
}

impl<G: Hosted> Table<G> {
    /// Seats the robots, one entry for each seat, and starts them. `wake` is called from another thread whenever
    /// [`step`](Self::step) has a move to play.
    pub fn new(
        game: Match<G>,
        robots: Vec<Option<Entrant>>,
        runner: &Runner,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Self {
        let seats = game.seats().len();
        let empty = std::iter::repeat_with(|| None).take(seats).collect();
        let mut table = Self {
            game,
            robots: empty,
            watched: vec![false; seats],
            runner: runner.clone(),
            wake: Arc::new(wake),
        };
        for (seat, entrant) in PlayerId::all(seats).zip(robots) {
            table.seat(seat, entrant);
        }
        table
    }

    /// The match.
    pub fn game(&self) -> &Match<G> {
        &self.game
    }

    /// The present position.
    pub fn view(&self) -> &G::View {
        self.game.view()
    }

    /// Whether one of this table's robots plays a seat.
    pub fn has_robot(&self, seat: PlayerId) -> bool {
        matches!(self.robots.get(seat.index()), Some(Some(_)))
    }

    /// Whether the game runs and one of this table's robots is to move.
    pub fn robot_on_turn(&self) -> bool {
        self.view().turn().is_some_and(|seat| self.has_robot(seat))
    }

    /// Chooses whether a seat's notes, marks and prints are collected.
    pub fn watch(&mut self, seat: PlayerId, watched: bool) {
        if let Some(flag) = self.watched.get_mut(seat.index()) {
            *flag = watched;
        }
    }

    /// If a robot is on turn, asks it unless it is thinking already, waits up to `wait`, and plays its move if that has
    /// come. A quick robot answers in well under a millisecond.
    pub fn step(&mut self, wait: Duration) -> Option<Played<G>> {
        let seat = self.view().turn()?;
        let robot = self.robots[seat.index()].as_mut()?;
        let (choice, thoughts) = if self.game.is_benched(seat) {
            (Err(Fault::benched()), Thoughts::default())
        } else if let Some(forced) = G::forced_move(self.game.view()) {
            (Ok(forced), Thoughts::default())
        } else {
            robot.answer(self.game.view(), self.watched[seat.index()], wait)?
        };
        let (before, fallback) = (self.game.view().clone(), self.game.game().fallback());
        let incident = self.game.settle(choice).map(|incident| *incident);
        if let Some(rule) = incident.as_ref().and_then(Incident::broken_rule) {
            robot.send(Job::Refused(rule.to_owned()));
        }
        let chosen = match self.game.record().events.last() {
            Some(Event::Move(chosen)) => chosen.clone(),
            _ => fallback,
        };
        self.after_event();
        Some(Played {
            seat,
            before,
            chosen,
            incident,
            thoughts,
        })
    }

    /// Plays a move for a seat that has no robot at this table.
    ///
    /// # Errors
    /// If it is illegal or out of turn. Nothing changes then.
    pub fn play(
        &mut self,
        seat: PlayerId,
        chosen: G::Move,
    ) -> Result<Played<G>, Refusal<G::Illegal>> {
        self.apply_outside(seat, chosen.clone(), Event::Move(chosen))
    }

    /// Plays the fallback move for a robot that runs elsewhere and had a fault there.
    ///
    /// # Errors
    /// If it is not that seat's turn.
    pub fn forfeit(
        &mut self,
        seat: PlayerId,
        kind: grab_match::FaultKind,
    ) -> Result<Played<G>, Refusal<G::Illegal>> {
        self.view().turn().ok_or(Refusal::Over)?;
        self.apply_outside(seat, self.game.game().fallback(), Event::Fault(kind))
    }

    /// Gives up for a seat, on turn or not.
    ///
    /// # Errors
    /// If there is no such seat or the game is over.
    pub fn resign(&mut self, seat: PlayerId) -> Result<(), Refusal<G::Illegal>> {
        self.game.apply(Event::Resign(seat))?;
        self.robots
            .iter_mut()
            .flatten()
            .for_each(Robot::withdraw_question);
        self.after_event();
        Ok(())
    }

    /// Gives a seat to someone else, with the robot that is to play it here if any.
    ///
    /// # Errors
    /// If there is no such seat.
    pub fn hand_over(
        &mut self,
        seat: PlayerId,
        to: Seat,
        robot: Option<Entrant>,
    ) -> Result<(), Refusal<G::Illegal>> {
        self.game.apply(Event::HandOver(seat, Box::new(to)))?;
        self.seat(seat, robot);
        Ok(())
    }

    /// Lets the robots go, waiting for their end hooks if the game is over. Returns the match and any fault in a hook.
    pub fn finish(self) -> (Match<G>, Vec<Incident<G::Move>>) {
        let seats = PlayerId::all(self.robots.len()).zip(self.robots);
        let faults = seats
            .filter_map(|(seat, robot)| Some(self.game.incident(seat, robot?.join()?)))
            .collect();
        (self.game, faults)
    }

    fn apply_outside(
        &mut self,
        seat: PlayerId,
        chosen: G::Move,
        event: Event<G::Move>,
    ) -> Result<Played<G>, Refusal<G::Illegal>> {
        if self
            .view()
            .turn()
            .is_some_and(|turn| turn != seat || self.has_robot(seat))
        {
            return Err(Refusal::OutOfTurn);
        }
        let before = self.view().clone();
        self.game.apply(event)?;
        self.after_event();
        Ok(Played {
            seat,
            before,
            chosen,
            incident: None,
            thoughts: Thoughts::default(),
        })
    }

    fn seat(&mut self, seat: PlayerId, entrant: Option<Entrant>) {
        self.robots[seat.index()] = entrant.map(|entrant| {
            let seated = Seated::new(
                Separate::new(entrant, &self.runner),
                &self.game,
                seat,
                self.runner.limits.move_time,
            );
            let position = (self.view().turn().is_some() && !self.game.is_benched(seat))
                .then(|| self.view().clone());
            Robot::spawn(seated, position, Arc::clone(&self.wake))
        });
    }

    fn after_event(&mut self) {
        if self.view().outcome().is_some() {
            for robot in self.robots.iter_mut().flatten() {
                robot.send(Job::End(self.game.view().clone()));
            }
        }
    }
}

enum Job<G: Hosted> {
    Choose { view: G::View, watched: bool },
    Refused(String),
    End(G::View),
}

type Answer<G> = (Result<<G as grab_game::Game>::Move, Fault>, Thoughts);

/// The thread that waits for one robot.
struct Robot<G: Hosted> {
    jobs: Sender<Job<G>>,
    // The lock only makes the table `Sync`, as a Bevy resource must be.
    answers: std::sync::Mutex<Receiver<Answer<G>>>,
    thread: JoinHandle<Option<Fault>>,
    is_asked: bool,
    /// Answers still to come for questions that no longer matter.
    stale: usize,
    stop: Stop,
}

/// Ends the wait for a robot when dropped, unless the robot is in its end hook.
struct Stop {
    flag: Arc<AtomicBool>,
    is_ending: bool,
}

impl Drop for Stop {
    fn drop(&mut self) {
        self.flag.store(!self.is_ending, Ordering::Relaxed);
    }
}

impl<G: Hosted> Robot<G> {
    fn spawn(
        mut seated: Seated<Separate>,
        position: Option<G::View>,
        wake: Arc<dyn Fn() + Send + Sync>,
    ) -> Self {
        let ((jobs, queue), (answer, answers)) = (mpsc::channel(), mpsc::channel());
        let stop = Stop {
            flag: seated.brain.canceller(),
            is_ending: false,
        };
        let thread = std::thread::spawn(move || {
            // Starting now spares the player a wait at the robot's first move. If it fails, that move is lost.
            seated.brain.watched = true;
            let mut failed_start = position.and_then(|view| seated.ready::<G>(&view).err());
            let mut late = None;
            for job in queue {
                match job {
                    Job::<G>::Choose { view, watched } => {
                        seated.brain.watched = watched;
                        let choice = failed_start
                            .take()
                            .map_or_else(|| seated.choose::<G>(&view), Err);
                        let _ = answer.send((choice, seated.brain.take_thoughts()));
                        wake();
                    }
                    Job::Refused(rule) => seated.refused(rule),
                    Job::End(view) => late = seated.end::<G>(&view).err(),
                }
            }
            late
        });
        Self {
            jobs,
            answers: answers.into(),
            thread,
            is_asked: false,
            stale: 0,
            stop,
        }
    }

    fn send(&mut self, job: Job<G>) {
        self.stop.is_ending = matches!(job, Job::End(_)) && self.stale == 0;
        let _ = self.jobs.send(job);
    }

    fn answer(&mut self, view: &G::View, watched: bool, wait: Duration) -> Option<Answer<G>> {
        if !std::mem::replace(&mut self.is_asked, true) {
            self.send(Job::Choose {
                view: view.clone(),
                watched,
            });
        }
        loop {
            let answer = self.answers.get_mut().ok()?.recv_timeout(wait).ok()?;
            if self.stale == 0 {
                self.is_asked = false;
                return Some(answer);
            }
            self.stale -= 1;
        }
    }

    fn withdraw_question(&mut self) {
        self.stale += usize::from(std::mem::take(&mut self.is_asked));
    }

    fn join(self) -> Option<Fault> {
        drop((self.jobs, self.stop));
        self.thread.join().ok().flatten()
    }
}
