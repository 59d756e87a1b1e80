//! A robot in its seat: started when needed, told of refusals, and started afresh after a strike.

use std::time::Duration;

use grab_game::{Game, PlayerId, Seed, View};

use crate::{Fault, Incident, Match};

/// What a robot is told before its first move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Start {
    /// Its seat.
    pub seat: PlayerId,
    /// Its own seed. A robot that takes all its chance from this plays the same game every time.
    pub seed: Seed,
    /// The processor time that it may take for a move, if there is a limit.
    pub move_time: Option<Duration>,
}

impl Start {
    /// A start, as a test would give it to a robot.
    pub fn new(seat: PlayerId, seed: Seed, move_time: Option<Duration>) -> Self {
        Self {
            seat,
            seed,
            move_time,
        }
    }
}

/// A way of running a robot: in this process, from a library, or in a process of its own.
pub trait Brain<G: Game> {
    /// Makes a fresh robot, forgetting any earlier one.
    ///
    /// # Errors
    /// If the robot failed to start.
    fn start(&mut self, start: &Start, view: &G::View) -> Result<(), Fault>;

    /// Asks the started robot for its move.
    ///
    /// # Errors
    /// If it gave none.
    fn plan(&mut self, view: &G::View) -> Result<G::Move, Fault>;

    /// Tells the started robot why its move was refused.
    ///
    /// # Errors
    /// If it failed while it handled the refusal.
    fn refused(&mut self, reason: &str) -> Result<(), Fault>;

    /// Shows the started robot the finished game, and lets it go.
    ///
    /// # Errors
    /// If it failed meanwhile. That no longer affects the game.
    fn end(&mut self, view: &G::View) -> Result<(), Fault>;
}

/// A robot that plays one seat of one match.
#[derive(Debug)]
pub struct Seated<B> {
    /// How it runs.
    pub brain: B,
    start: Start,
    running: bool,
    /// Why its last move was refused, until it has been told.
    pending_refusal: Option<String>,
    /// The fault from [`start_early`](Self::start_early), which costs the robot its first move.
    failed_start: Option<Fault>,
}

impl<B> Seated<B> {
    /// Seats a robot. It is started when it is first asked.
    pub fn new<G: Game>(
        brain: B,
        game: &Match<G>,
        seat: PlayerId,
        move_time: Option<Duration>,
    ) -> Self {
        Self::with_start(brain, Start::new(seat, game.robot_seed(seat), move_time))
    }

    /// Seats a robot in a match that is held elsewhere.
    pub fn with_start(brain: B, start: Start) -> Self {
        Self {
            brain,
            start,
            running: false,
            pending_refusal: None,
            failed_start: None,
        }
    }

    /// Starts the robot unless it is running.
    ///
    /// # Errors
    /// If it failed to start.
    #[inline]
    pub fn ready<G: Game>(&mut self, view: &G::View) -> Result<(), Fault>
    where
        B: Brain<G>,
    {
        if !self.running {
            self.pending_refusal = None;
            self.brain.start(&self.start, view)?;
            self.running = true;
        }
        Ok(())
    }

    /// Starts the robot ahead of its first move, to spare the others a wait then. If it fails, it loses that move.
    pub fn start_early<G: Game>(&mut self, view: &G::View)
    where
        B: Brain<G>,
    {
        self.failed_start = self.ready(view).err();
    }

    /// Asks the robot for its move, unless that is forced. After a fault, the next call starts it afresh.
    ///
    /// # Errors
    /// If it gave none.
    #[inline]
    pub fn choose<G: Game>(&mut self, view: &G::View) -> Result<G::Move, Fault>
    where
        B: Brain<G>,
    {
        match G::forced_move(view) {
            Some(forced) => Ok(forced),
            None => self.ask(view),
        }
    }

    #[inline]
    fn ask<G: Game>(&mut self, view: &G::View) -> Result<G::Move, Fault>
    where
        B: Brain<G>,
    {
        if !self.running
            && let Some(fault) = self.failed_start.take()
        {
            return Err(fault);
        }
        self.ready(view)?;
        let choice = self
            .send_pending_refusal()
            .and_then(|()| self.brain.plan(view));
        self.running = choice.is_ok();
        choice
    }

    /// Keeps the reason for a refusal, to tell the robot just before it is next asked for a move. If the robot fails
    /// while it handles the reason, that counts against the next move, so a turn never has two faults.
    pub fn refused(&mut self, reason: String) {
        self.pending_refusal = Some(reason);
    }

    /// Has the robot start afresh when it is next asked, whatever has happened to it so far.
    pub fn restart(&mut self) {
        self.running = false;
        self.failed_start = None;
    }

    /// Shows the robot the finished game.
    ///
    /// # Errors
    /// If it failed meanwhile.
    pub fn end<G: Game>(&mut self, view: &G::View) -> Result<(), Fault>
    where
        B: Brain<G>,
    {
        if !self.running {
            return Ok(());
        }
        self.running = false;
        self.send_pending_refusal()?;
        self.brain.end(view)
    }

    /// Plays the robot's move in a match in which it is on turn, and returns any fault.
    #[inline]
    pub fn take_turn<G: Game>(&mut self, game: &mut Match<G>) -> Option<Box<Incident<G::Move>>>
    where
        B: Brain<G>,
    {
        let choice = match game.choice_without_robot() {
            Some(choice) => choice,
            None => self.ask(game.view()),
        };
        let incident = game.settle(choice)?;
        if let Some(reason) = incident.broken_rule() {
            self.refused(reason.to_owned());
        }
        Some(incident)
    }

    #[inline]
    fn send_pending_refusal<G: Game>(&mut self) -> Result<(), Fault>
    where
        B: Brain<G>,
    {
        let Some(reason) = &self.pending_refusal else {
            return Ok(());
        };
        let result = self.brain.refused(reason);
        self.pending_refusal = None;
        result
    }
}

/// Plays a match to its end with a robot in every seat, and reports each fault.
///
/// # Panics
/// If there are fewer robots than seats.
pub fn play_out<G: Game, B: Brain<G>>(
    game: &mut Match<G>,
    robots: &mut [Seated<B>],
    mut report: impl FnMut(Incident<G::Move>),
) {
    while let Some(seat) = game.view().turn() {
        if let Some(incident) = robots[seat.index()].take_turn(game) {
            report(*incident);
        }
    }
    for robot in robots {
        if let Err(fault) = robot.end(game.view()) {
            report(game.incident(robot.start.seat, fault));
        }
    }
}
