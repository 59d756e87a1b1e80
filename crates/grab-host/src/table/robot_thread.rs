//! The thread that waits for one robot, so that the table never has to.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use grab_game::Game;
use grab_match::{Fault, Seated, Start, Thoughts};

use crate::{Entrant, Hosted, ProcessRobot, Runner, Trouble};

/// After trouble with the machine, a robot is not started again before this time has passed.
const PAUSE_AFTER_TROUBLE: Duration = Duration::from_secs(1);

/// Called from the robot's thread when an answer has come.
pub(super) type Wake = Arc<dyn Fn() + Send + Sync>;

/// A robot's move or fault, and what it showed meanwhile.
pub(super) type Answer<G> = (Result<<G as Game>::Move, Fault>, Thoughts);

enum Request<G: Hosted> {
    Start(G::View),
    Choose { view: G::View, watched: bool },
    Refused(String),
    End(G::View),
}

/// One seat's robot. Its thread is started when it is first needed, and again if it dies.
pub(super) struct RobotThread<G: Hosted> {
    entrant: Entrant,
    start: Start,
    runner: Runner,
    wake: Wake,
    running: Option<Running<G>>,
}

struct Running<G: Hosted> {
    /// `None` once the thread has been told to end.
    requests: Option<Sender<Request<G>>>,
    // The lock only makes the table `Sync`, as a Bevy resource must be.
    answers: Mutex<Receiver<Result<Answer<G>, Trouble>>>,
    /// It returns any fault in the robot's end hook.
    thread: Option<JoinHandle<Option<Fault>>>,
    cancelled: Arc<AtomicBool>,
    is_asked: bool,
    is_in_end_hook: bool,
    /// Answers still to come for questions that no longer matter.
    stale: usize,
}

impl<G: Hosted> RobotThread<G> {
    pub(super) fn new(entrant: Entrant, start: Start, runner: &Runner, wake: Wake) -> Self {
        Self {
            entrant,
            start,
            runner: runner.clone(),
            wake,
            running: None,
        }
    }

    /// Starts the robot ahead of its first move, to spare the player a wait. If the robot fails, that move is lost.
    pub(super) fn start_early(&mut self, view: &G::View) {
        if let Ok(running) = self.running() {
            running.send(Request::Start(view.clone()));
        }
    }

    /// Asks for a move unless that has been done, and waits up to `wait` for it.
    pub(super) fn answer(
        &mut self,
        view: &G::View,
        watched: bool,
        wait: Duration,
    ) -> Result<Option<Answer<G>>, Trouble> {
        let running = self.running()?;
        if !running.is_asked {
            running.is_asked = true;
            running.send(Request::Choose {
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
                Ok(_) if running.stale > 0 => running.stale -= 1,
                Ok(answer) => {
                    running.is_asked = false;
                    return answer.map(Some);
                }
                Err(RecvTimeoutError::Timeout) => return Ok(None),
                Err(RecvTimeoutError::Disconnected) => {
                    self.running = None;
                    return Err(Trouble::DeadThread {
                        robot: self.entrant.seat().name,
                    });
                }
            }
        }
    }

    /// Drops the answer to the question that the robot is thinking about, if there is one.
    pub(super) fn withdraw_question(&mut self) {
        if let Some(running) = &mut self.running
            && running.is_asked
        {
            running.is_asked = false;
            running.stale += 1;
        }
    }

    pub(super) fn tell_refusal(&mut self, rule: &str) {
        if let Some(running) = &mut self.running {
            running.send(Request::Refused(rule.to_owned()));
        }
    }

    pub(super) fn tell_end(&mut self, view: &G::View) {
        if let Some(running) = &mut self.running {
            running.send(Request::End(view.clone()));
        }
    }

    /// Lets the robot go, waiting for its end hook if it is in that. Returns any fault there.
    pub(super) fn finish(self) -> Option<Fault> {
        let mut running = self.running?;
        running.stop();
        running.thread.take()?.join().ok().flatten()
    }

    fn running(&mut self) -> Result<&mut Running<G>, Trouble> {
        let running = match self.running.take() {
            Some(running) => running,
            None => self.spawn()?,
        };
        Ok(self.running.insert(running))
    }

    fn spawn(&self) -> Result<Running<G>, Trouble> {
        let (requests, inbox) = mpsc::channel();
        let (outbox, answers) = mpsc::channel();
        let robot = ProcessRobot::new(self.entrant.clone(), &self.runner);
        let cancelled = robot.canceller();
        let seated = Seated::with_start(robot, self.start);
        let wake = Arc::clone(&self.wake);
        let thread = thread::Builder::new().name("robot seat".into());
        let thread = thread.spawn(move || serve::<G>(seated, &inbox, &outbox, &*wake))?;
        Ok(Running {
            requests: Some(requests),
            answers: answers.into(),
            thread: Some(thread),
            cancelled,
            is_asked: false,
            is_in_end_hook: false,
            stale: 0,
        })
    }
}

impl<G: Hosted> Running<G> {
    fn send(&mut self, request: Request<G>) {
        self.is_in_end_hook = matches!(request, Request::End(_)) && self.stale == 0;
        if let Some(requests) = &self.requests {
            let _ = requests.send(request);
        }
    }

    /// Ends the wait for the robot, unless that is in its end hook.
    fn stop(&mut self) {
        self.requests = None;
        self.cancelled
            .store(!self.is_in_end_hook, Ordering::Relaxed);
    }
}

impl<G: Hosted> Drop for Running<G> {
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

/// Serves requests until there are no more. Returns any fault in the robot's end hook.
fn serve<G: Hosted>(
    mut robot: Seated<ProcessRobot>,
    inbox: &Receiver<Request<G>>,
    outbox: &Sender<Result<Answer<G>, Trouble>>,
    wake: &dyn Fn(),
) -> Option<Fault> {
    let cancelled = robot.brain.canceller();

    let mut paused_until = Instant::now();
    let mut fault_at_end = None;
    for request in inbox {
        match request {
            Request::Start(view) => {
                robot.brain.watched = true;
                robot.start_early::<G>(&view);
                // After trouble, the first move is a second chance.
                if robot.brain.trouble.check().is_err() {
                    robot.restart();
                }
            }
            Request::Choose { view, watched } => {
                while Instant::now() < paused_until && !cancelled.load(Ordering::Relaxed) {
                    thread::sleep(Duration::from_millis(5));
                }
                robot.brain.watched = watched;
                let choice = robot.choose::<G>(&view);
                let answer = robot
                    .brain
                    .trouble
                    .check()
                    .map(|()| (choice, robot.brain.take_thoughts()));
                if answer.is_err() {
                    paused_until = Instant::now() + PAUSE_AFTER_TROUBLE;
                }
                let _ = outbox.send(answer);
                wake();
            }
            Request::Refused(rule) => robot.refused(rule),
            Request::End(view) => fault_at_end = robot.end::<G>(&view).err(),
        }
    }
    fault_at_end
}
