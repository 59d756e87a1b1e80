//! The thread that waits for one robot's process, so that nobody else has to.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::task::Waker;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use atomic_waker::AtomicWaker;
use grab_game::{PlayerId, Seed};
use grab_match::{Fault, Match, Seated, Start};
use grab_play::platform::{Answer, PlatformError, Robot};
use grab_play::{Playable, Table};

use crate::{Entrant, ProcessRobot, Runner, Trouble};

/// After trouble with the machine, a robot is not started again before this time has passed.
const PAUSE_AFTER_TROUBLE: Duration = Duration::from_secs(1);

/// Gives a seat to a robot. `seed` is the robot's own. Its process starts when it is first needed.
pub fn launch<G: Playable>(
    entrant: Entrant,
    seat: PlayerId,
    seed: Seed,
    runner: &Runner,
) -> Box<dyn Robot<G>> {
    Box::new(RobotThread {
        entrant,
        start: Start::new(seat, seed, runner.limits.move_time),
        runner: runner.clone(),
        waker: Arc::default(),
        running: None,
    })
}

/// A table with these robots, one entry for each seat. `wake` is called from another thread whenever the table has a
/// move to play.
pub fn set_table<G: Playable>(
    game: Match<G>,
    entrants: Vec<Option<Entrant>>,
    runner: &Runner,
    wake: impl Fn() + Send + Sync + 'static,
) -> Table<G> {
    let mut robots = Vec::new();
    for (seat, entrant) in PlayerId::all(game.seats().len()).zip(entrants) {
        let seed = game.robot_seed(seat);
        robots.push(entrant.map(|entrant| launch(entrant, seat, seed, runner)));
    }
    Table::new(game, robots, waker_fn::waker_fn(wake))
}

enum Instruction<G: Playable> {
    Start(G::View),
    Choose { view: G::View, watched: bool },
    Refused(String),
    Restart,
    End(G::View),
}

/// One seat's robot. Its thread is started when it is first needed, and again if it dies.
struct RobotThread<G: Playable> {
    entrant: Entrant,
    start: Start,
    runner: Runner,
    /// Woken when an answer has come.
    waker: Arc<AtomicWaker>,
    running: Option<Running<G>>,
}

struct Running<G: Playable> {
    /// `None` once the thread has been told to end.
    instructions: Option<Sender<Instruction<G>>>,
    // The lock only makes the table `Sync`, as a Bevy resource must be.
    answers: Mutex<Receiver<Result<Answer<G>, Trouble>>>,
    /// It returns any fault in the robot's end hook.
    thread: Option<JoinHandle<Option<Fault>>>,
    cancelled: Arc<AtomicBool>,
    is_asked: bool,
    is_in_end_hook: bool,
    /// How many answers are still to come for questions that were withdrawn.
    withdrawn_answers: usize,
}

impl<G: Playable> Robot<G> for RobotThread<G> {
    fn start_early(&mut self, view: &G::View) {
        if let Ok(running) = self.running() {
            running.send(Instruction::Start(view.clone()));
        }
    }

    fn ask(
        &mut self,
        view: &G::View,
        watched: bool,
        wait: Duration,
        waker: &Waker,
    ) -> Result<Option<Answer<G>>, PlatformError> {
        self.waker.register(waker);
        let running = self.running()?;
        if !running.is_asked {
            running.is_asked = true;
            running.send(Instruction::Choose {
                view: view.clone(),
                watched,
            });
        }
        loop {
            let answers = running
                .answers
                .get_mut()
                .unwrap_or_else(PoisonError::into_inner);
            match answers.recv_timeout(wait) {
                Ok(_) if running.withdrawn_answers > 0 => running.withdrawn_answers -= 1,
                Ok(answer) => {
                    running.is_asked = false;
                    return Ok(Some(answer?));
                }
                Err(RecvTimeoutError::Timeout) => return Ok(None),
                Err(RecvTimeoutError::Disconnected) => {
                    self.running = None;
                    let robot = self.entrant.seat().name;
                    return Err(Trouble::DeadThread { robot }.into());
                }
            }
        }
    }

    fn withdraw_question(&mut self) {
        if let Some(running) = &mut self.running
            && running.is_asked
        {
            running.is_asked = false;
            running.withdrawn_answers += 1;
        }
    }

    fn tell_refusal(&mut self, rule: &str) {
        if let Some(running) = &mut self.running {
            running.send(Instruction::Refused(rule.to_owned()));
        }
    }

    fn restart(&mut self) {
        if let Some(running) = &mut self.running {
            running.send(Instruction::Restart);
        }
    }

    fn tell_end(&mut self, view: &G::View) {
        if let Some(running) = &mut self.running {
            running.send(Instruction::End(view.clone()));
        }
    }

    fn finish(self: Box<Self>) -> Option<Fault> {
        let mut running = self.running?;
        running.stop();
        running.thread.take()?.join().ok().flatten()
    }
}

impl<G: Playable> RobotThread<G> {
    fn running(&mut self) -> Result<&mut Running<G>, Trouble> {
        let running = match self.running.take() {
            Some(running) => running,
            None => self.spawn()?,
        };
        Ok(self.running.insert(running))
    }

    fn spawn(&self) -> Result<Running<G>, Trouble> {
        let (instructions, inbox) = mpsc::channel();
        let (outbox, answers) = mpsc::channel();
        let robot = ProcessRobot::new(self.entrant.clone(), &self.runner);
        let cancelled = robot.canceller();
        let seated = Seated::with_start(robot, self.start);
        let waker = Arc::clone(&self.waker);
        let thread = thread::Builder::new().name("robot seat".into());
        let thread = thread.spawn(move || serve::<G>(seated, &inbox, &outbox, &waker))?;
        Ok(Running {
            instructions: Some(instructions),
            answers: answers.into(),
            thread: Some(thread),
            cancelled,
            is_asked: false,
            is_in_end_hook: false,
            withdrawn_answers: 0,
        })
    }
}

impl<G: Playable> Running<G> {
    fn send(&mut self, instruction: Instruction<G>) {
        self.is_in_end_hook =
            matches!(instruction, Instruction::End(_)) && self.withdrawn_answers == 0;
        if let Some(instructions) = &self.instructions {
            let _ = instructions.send(instruction);
        }
    }

    /// Ends the wait for the robot, unless that is in its end hook.
    fn stop(&mut self) {
        self.instructions = None;
        self.cancelled
            .store(!self.is_in_end_hook, Ordering::Relaxed);
    }
}

impl<G: Playable> Drop for Running<G> {
    /// A cancelled thread ends within milliseconds. Waiting for it leaves no process or folder behind.
    fn drop(&mut self) {
        self.stop();
        if let Some(thread) = self.thread.take()
            && !self.is_in_end_hook
        {
            let _ = thread.join();
        }
    }
}

/// Serves instructions until there are no more. Returns any fault in the robot's end hook.
fn serve<G: Playable>(
    mut robot: Seated<ProcessRobot>,
    inbox: &Receiver<Instruction<G>>,
    outbox: &Sender<Result<Answer<G>, Trouble>>,
    waker: &AtomicWaker,
) -> Option<Fault> {
    let cancelled = robot.brain.canceller();

    let mut paused_until = Instant::now();
    let mut fault_at_end = None;
    for instruction in inbox {
        match instruction {
            Instruction::Start(view) => {
                robot.brain.watched = true;
                robot.start_early::<G>(&view);
                // Trouble with the machine must not cost the robot its first move, so it is started again then.
                if robot.brain.trouble.check().is_err() {
                    robot.restart();
                }
            }
            Instruction::Choose { view, watched } => {
                while Instant::now() < paused_until && !cancelled.load(Ordering::Relaxed) {
                    thread::sleep(Duration::from_millis(5));
                }
                robot.brain.watched = watched;
                let choice = robot.choose::<G>(&view);
                let answer = robot.brain.trouble.check().map(|()| Answer {
                    choice,
                    thoughts: robot.brain.take_thoughts(),
                });
                if answer.is_err() {
                    paused_until = Instant::now() + PAUSE_AFTER_TROUBLE;
                }
                let _ = outbox.send(answer);
                waker.wake();
            }
            Instruction::Refused(rule) => robot.refused(rule),
            Instruction::Restart => robot.restart(),
            Instruction::End(view) => fault_at_end = robot.end::<G>(&view).err(),
        }
    }
    fault_at_end
}
