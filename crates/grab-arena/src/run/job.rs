//! One job: takes batches of games from the queue, and sees that each is played one way or the other.

use std::collections::VecDeque;
use std::sync::atomic::Ordering;
use std::sync::mpsc::SyncSender;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use grab_host::KeptProcesses;
use grab_play::Playable;

use super::apart::{PendingGame, Setback};
use super::backoff::Backoff;
use super::context::RunContext;
use super::error::RunError;
use super::messages::BATCH_TIME;
use super::queue::Queue;
use super::referee::Referee;
use super::status::Change;
use super::supervisor::{Supervisor, WorkerEvent};
use crate::result::GameResult;

/// The numbers of this many games fit into any pipe at once.
const MAX_BATCH: u64 = 512;

pub(super) struct Job<'a, G: Playable> {
    context: &'a RunContext<'a>,
    results: SyncSender<Result<Vec<GameResult>, RunError>>,
    referee: Referee<'a, G>,
    backoff: Backoff<'a>,
    supervisor: Option<Supervisor>,
    kept_processes: KeptProcesses,
    /// The games that this job has taken and not yet delivered, in order.
    batch: VecDeque<u64>,
    /// Set while the first of them is to be played apart.
    pending: Option<PendingGame>,
    /// Whether the next worker must find out which robot changes its process.
    seeks_culprit: bool,
}

impl<'a, G: Playable> Job<'a, G> {
    pub(super) fn new(
        context: &'a RunContext<'a>,
        results: SyncSender<Result<Vec<GameResult>, RunError>>,
    ) -> Self {
        Self {
            context,
            results,
            referee: Referee::new(context.settings),
            backoff: Backoff::new(&context.active_jobs),
            supervisor: None,
            kept_processes: KeptProcesses::default(),
            batch: VecDeque::new(),
            pending: None,
            seeks_culprit: false,
        }
    }

    pub(super) fn work(mut self, queue: &Mutex<Queue<'_, impl Iterator<Item = u64>>>) {
        let mut wanted = 1;
        while !self.context.is_stopped() {
            self.batch = queue
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .take(wanted);
            let size = self.batch.len() as u64;
            if size == 0 {
                return;
            }
            let began = Instant::now();
            if let Err(error) = self.play_batch() {
                let _ = self.results.send(Err(error));
                return;
            }
            let fitting = size as f64 * BATCH_TIME.div_duration_f64(began.elapsed());
            wanted = (fitting as u64).clamp(1, MAX_BATCH.min(4 * size));
        }
    }

    fn play_batch(&mut self) -> Result<(), RunError> {
        while !self.batch.is_empty() && !self.context.is_stopped() {
            match self.play_some() {
                Ok(()) | Err(Setback::Interrupted) => {}
                Err(Setback::Fatal(error)) => return Err(error),
                Err(Setback::Machine(trouble)) => {
                    // That frees their files and memory, which may let another job go on.
                    self.end_processes();
                    self.backoff.wait(trouble)?;
                }
                Err(Setback::BuildChanged { number }) => {
                    // The robots may remember what they read.
                    self.end_processes();
                    self.context.investigate(&mut self.referee, number)?;
                }
            }
        }
        Ok(())
    }

    fn end_processes(&mut self) {
        self.supervisor = None;
        self.kept_processes.clear();
    }

    /// Plays the first game of the batch, and perhaps more.
    fn play_some(&mut self) -> Result<(), Setback> {
        let context = self.context;
        let _builds = context.builds.hold();
        if self.pending.is_none() && !context.suits_worker(self.batch[0]) {
            self.pending = Some(PendingGame::new(self.batch[0]));
        }
        let Some(pending) = &mut self.pending else {
            return self.play_in_worker();
        };
        let result = context.try_apart(&mut self.referee, pending, &self.kept_processes)?;
        self.pending = None;
        self.deliver(vec![result]);
        Ok(())
    }

    fn play_in_worker(&mut self) -> Result<(), Setback> {
        let context = self.context;
        let mut supervisor = match self.supervisor.take() {
            Some(supervisor) => supervisor,
            None => Supervisor::start(context, std::mem::take(&mut self.seeks_culprit))
                .map_err(|error| Setback::Machine(error.into()))?,
        };
        let numbers = self.batch.iter().copied();
        let suitable = numbers.take_while(|&number| context.suits_worker(number));
        supervisor.order(suitable.collect());
        loop {
            match supervisor.next_event(context) {
                WorkerEvent::Games(games) => self.deliver_if_unchanged(games)?,
                WorkerEvent::Idle => {
                    self.supervisor = Some(supervisor);
                    return Ok(());
                }
                WorkerEvent::Lost {
                    games,
                    unfinished,
                    change,
                } => {
                    match change {
                        Change::None => {}
                        Change::ByUnknown => self.seeks_culprit = true,
                        Change::By(robot) => {
                            context.plays_apart[robot].store(true, Ordering::Relaxed)
                        }
                    }
                    self.deliver_if_unchanged(games)?;
                    self.pending = unfinished;
                    return Ok(());
                }
            }
        }
    }

    fn deliver_if_unchanged(&mut self, games: Vec<GameResult>) -> Result<(), Setback> {
        let mut robots = Vec::from_iter(games.iter().flat_map(|game| &game.robots).copied());
        robots.sort_unstable();
        robots.dedup();
        if self.context.builds.has_changed(&robots)
            && let Some(game) = games
                .iter()
                .find(|game| self.context.builds.has_changed(&game.robots))
        {
            return Err(Setback::BuildChanged {
                number: game.number,
            });
        }
        self.deliver(games);
        Ok(())
    }

    /// Hands over the results of the first games of the batch.
    fn deliver(&mut self, games: Vec<GameResult>) {
        if games.is_empty() {
            return;
        }
        self.backoff.reset();
        self.batch.drain(..games.len());
        let _ = self.results.send(Ok(games));
    }
}
