//! Starts a worker, feeds it games, and watches it from outside.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufReader, PipeWriter};
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use grab_host::{Limits, Pipes, ProcessGroup, Staged, frame};

use super::apart::PendingGame;
use super::context::RunContext;
use super::messages::{Briefing, WORKER_ARGUMENT};
use super::status::{Call, Change, Phase, SharedStatus};
use crate::result::GameResult;

/// The bounds of the time between two looks at a worker.
const SHORTEST_TICK: Duration = Duration::from_micros(250);
const LONGEST_TICK: Duration = Duration::from_millis(50);
/// How long a killed worker may take to close its output.
const DYING_TIME: Duration = Duration::from_secs(10);

/// What has become of the games that were ordered.
pub(super) enum WorkerEvent {
    /// The next of them are done.
    Games(Vec<GameResult>),
    /// All are done, or the run has stopped.
    Idle,
    /// The worker has ended, after finishing these further games.
    Lost {
        games: Vec<GameResult>,
        /// The game that it was in.
        unfinished: Option<PendingGame>,
        change: Change,
    },
}

pub(super) struct Supervisor {
    // On Windows these must be closed before the worker's scratch folder can go.
    shared_status: SharedStatus,
    printed: File,
    worker: ProcessGroup,
    orders: PipeWriter,
    deliveries: Receiver<Vec<GameResult>>,
    /// The games that were ordered and have not been reported.
    open: VecDeque<u64>,
    is_healthy: bool,
    limits: Limits,
    tick: Duration,
    stall: Option<Stall>,
}

/// The call that the worker was last seen in.
struct Stall {
    call: Call,
    /// Its processor time when it was first seen there.
    since: Duration,
    slept: Duration,
}

impl Supervisor {
    pub(super) fn start(context: &RunContext<'_>, seeks_culprit: bool) -> io::Result<Self> {
        let limits = context.runner.limits;
        let (mut worker, pipes) = ProcessGroup::new(context.runner)?;
        let Pipes {
            input: mut orders,
            output,
            ..
        } = pipes;
        let mut robots = Vec::new();
        for (number, entrant) in context.robots.iter().enumerate() {
            if context.plays_apart[number].load(Ordering::Relaxed) {
                robots.push(None);
            } else {
                robots.push(Staged::new(
                    entrant,
                    number,
                    worker.scratch(),
                    context.runner,
                )?);
            }
        }
        let briefing = Briefing {
            settings: context.settings.clone(),
            lineups: context.settings.lineups.clone(),
            robots,
            scratch: worker.scratch().into(),
            output_limit: limits.output,
            seeks_culprit,
        };
        let shared_status = SharedStatus::create(worker.scratch())?;
        let printed = File::open(worker.printed_file())?;
        worker
            .start(context.runner.command().arg(WORKER_ARGUMENT))
            .map_err(io::Error::other)?;
        frame::write(&mut orders, &briefing)?;

        let (arrived, deliveries) = mpsc::sync_channel(1);
        thread::Builder::new()
            .name("worker output".into())
            .spawn(move || {
                let mut output = BufReader::new(output);
                while let Ok(games) = frame::read(&mut output, frame::PROCESS_LIMIT) {
                    if arrived.send(games).is_err() {
                        break;
                    }
                }
            })?;
        let tick = limits.move_time.map_or(LONGEST_TICK, |limit| {
            (limit / 4).clamp(SHORTEST_TICK, LONGEST_TICK)
        });
        Ok(Self {
            shared_status,
            printed,
            worker,
            orders,
            deliveries,
            open: VecDeque::new(),
            is_healthy: true,
            limits,
            tick,
            stall: None,
        })
    }

    /// Has the worker play these games. It must be idle.
    pub(super) fn order(&mut self, numbers: VecDeque<u64>) {
        self.open = numbers;
        self.stall = None;
        // Quick batches end before the first tick, so the limits are checked here too. Otherwise a slow leak would go unseen.
        self.is_healthy =
            self.keeps_its_limits() && frame::write(&mut self.orders, &self.open).is_ok();
    }

    /// Waits until there is something to report.
    pub(super) fn next_event(&mut self, context: &RunContext<'_>) -> WorkerEvent {
        while !self.open.is_empty() && !context.is_stopped() {
            if !self.is_healthy {
                return self.kill_and_collect(context);
            }
            self.is_healthy = match self.deliveries.recv_timeout(self.tick) {
                Ok(games) => {
                    let expected = self.keep_expected(games, context);
                    if !expected.is_empty() {
                        return WorkerEvent::Games(expected);
                    }
                    false
                }
                Err(RecvTimeoutError::Timeout) => self.keeps_its_limits(),
                Err(RecvTimeoutError::Disconnected) => false,
            };
        }
        WorkerEvent::Idle
    }

    /// Ends the worker, and gathers the games that it finished. To play those again would call their `end` hooks twice.
    fn kill_and_collect(&mut self, context: &RunContext<'_>) -> WorkerEvent {
        self.worker.kill();
        let mut finished = Vec::new();
        while let Ok(games) = self.deliveries.recv_timeout(DYING_TIME) {
            finished.extend(games);
        }
        let status = self.shared_status.status();
        let journal = status.journal();
        let mut unread = journal.as_slice();
        while let Ok(game) = frame::read(&mut unread, frame::PROCESS_LIMIT) {
            finished.push(game);
        }
        let change = status.change(context.robots.len());
        let games = self.keep_expected(finished, context);
        let unfinished = self.open.front().map(|&number| PendingGame {
            ended: self.shared_status.status().ended(number),
            ..PendingGame::new(number)
        });
        WorkerEvent::Lost {
            games,
            unfinished,
            change,
        }
    }

    /// Keeps the results that are sound and come in the order given. A wrecked worker may send anything.
    fn keep_expected(
        &mut self,
        mut games: Vec<GameResult>,
        context: &RunContext<'_>,
    ) -> Vec<GameResult> {
        games.retain(|game| {
            let is_expected =
                self.open.front() == Some(&game.number) && game.check(context.settings).is_ok();
            if is_expected {
                self.open.pop_front();
            }
            is_expected
        });
        games
    }

    /// Whether all the robots together keep the limits that each has alone.
    fn keeps_its_limits(&mut self) -> bool {
        let printed = self.printed.metadata().map_or(0, |file| file.len());
        printed <= self.limits.output
            && !self.worker.exceeds_memory(self.limits.memory)
            && self.worker.status().is_none()
            && self.is_in_time()
    }

    fn is_in_time(&mut self) -> bool {
        let Some(move_time) = self.limits.move_time else {
            return true;
        };
        let cpu = self.worker.cpu_time();
        let call = self.shared_status.status().call();
        let Some(stall) = self.stall.as_mut().filter(|stall| stall.call == call) else {
            self.stall = Some(Stall {
                call,
                since: cpu,
                slept: Duration::ZERO,
            });
            return true;
        };
        if !self.worker.is_runnable() {
            stall.slept += self.tick;
        }
        let limit = match call.phase() {
            Phase::Starting => self.limits.start_time,
            Phase::Moving => move_time,
            Phase::Ending => self.limits.end_time,
        };
        // Up to a tick of the call goes unseen at either end.
        cpu.saturating_sub(stall.since).max(stall.slept) + 2 * self.tick <= limit
    }
}
