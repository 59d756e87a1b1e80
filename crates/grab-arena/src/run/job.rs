//! One job: takes batches of games from the queue, and sees that each is played one way or the other.

use std::collections::VecDeque;
use std::sync::atomic::Ordering;
use std::sync::mpsc::SyncSender;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use grab_host::Result;
use grab_play::Playable;

use super::Arena;
use super::apart::{Pending, Setback};
use super::beacon::Change;
use super::patience::Patience;
use super::queue::Queue;
use super::referee::Referee;
use super::supervisor::{Report, Supervisor};
use crate::result::GameResult;

/// How long a batch should take: so long that passing it costs nothing, and so short that losing it costs nothing.
pub(super) const BATCH_TIME: Duration = Duration::from_millis(100);
/// The numbers of this many games fit into any pipe at once.
const MAX_BATCH: u64 = 512;

pub(super) struct Job<'a, G: Playable> {
    arena: &'a Arena<'a>,
    results: SyncSender<Result<Vec<GameResult>>>,
    referee: Referee<'a, G>,
    patience: Patience<'a>,
    supervisor: Option<Supervisor>,
    /// The games that this job has taken and not yet delivered, in order.
    batch: VecDeque<u64>,
    /// Set while the first of them is to be played apart.
    pending: Option<Pending>,
    /// Whether the next worker must find out which robot changes its process.
    seeks_culprit: bool,
}

impl<'a, G: Playable> Job<'a, G> {
    pub(super) fn new(arena: &'a Arena<'a>, results: SyncSender<Result<Vec<GameResult>>>) -> Self {
        Self {
            arena,
            results,
            referee: Referee::new(arena.settings),
            patience: Patience::new(&arena.crew),
            supervisor: None,
            batch: VecDeque::new(),
            pending: None,
            seeks_culprit: false,
        }
    }

    pub(super) fn work(mut self, queue: &Mutex<Queue<'_, impl Iterator<Item = u64>>>) {
        let mut wanted = 1;
        while !self.arena.is_stopped() {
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

    fn play_batch(&mut self) -> Result<()> {
        while !self.batch.is_empty() && !self.arena.is_stopped() {
            match self.play_some() {
                Ok(()) | Err(Setback::Interrupted) => {}
                Err(Setback::Fatal(error)) => return Err(error),
                Err(Setback::Machine(trouble)) => {
                    // Another job may be able to go on with what the worker holds.
                    self.supervisor = None;
                    self.patience.wait(&trouble)?;
                }
                Err(Setback::BuildChanged { number }) => {
                    // The worker's robots may remember what they read.
                    self.supervisor = None;
                    self.arena.investigate(&mut self.referee, number)?;
                }
            }
        }
        Ok(())
    }

    /// Plays the first game of the batch, and perhaps more.
    fn play_some(&mut self) -> std::result::Result<(), Setback> {
        let arena = self.arena;
        let _builds = arena.builds.hold();
        if self.pending.is_none() && !arena.suits_worker(self.batch[0]) {
            self.pending = Some(Pending::new(self.batch[0]));
        }
        let Some(pending) = &mut self.pending else {
            return self.play_in_worker();
        };
        let result = arena.try_apart(&mut self.referee, pending)?;
        self.pending = None;
        self.deliver(vec![result]);
        Ok(())
    }

    fn play_in_worker(&mut self) -> std::result::Result<(), Setback> {
        let arena = self.arena;
        let mut supervisor = match self.supervisor.take() {
            Some(supervisor) => supervisor,
            None => Supervisor::start(arena, std::mem::take(&mut self.seeks_culprit))
                .map_err(|error| Setback::Machine(error.into()))?,
        };
        supervisor.order(
            self.batch
                .iter()
                .copied()
                .take_while(|&number| arena.suits_worker(number))
                .collect(),
        );
        loop {
            match supervisor.next_report(arena) {
                Report::Games(games) => self.deliver_if_unchanged(games)?,
                Report::Idle => {
                    self.supervisor = Some(supervisor);
                    return Ok(());
                }
                Report::Lost {
                    games,
                    unfinished,
                    change,
                } => {
                    match change {
                        Change::None => {}
                        Change::ByUnknown => self.seeks_culprit = true,
                        Change::By(robot) => {
                            arena.plays_apart[robot].store(true, Ordering::Relaxed)
                        }
                    }
                    self.deliver_if_unchanged(games)?;
                    self.pending = unfinished;
                    return Ok(());
                }
            }
        }
    }

    fn deliver_if_unchanged(&mut self, games: Vec<GameResult>) -> std::result::Result<(), Setback> {
        let mut robots = Vec::from_iter(games.iter().flat_map(|game| &game.robots).copied());
        robots.sort_unstable();
        robots.dedup();
        if self.arena.builds.has_changed(&robots)
            && let Some(game) = games
                .iter()
                .find(|game| self.arena.builds.has_changed(&game.robots))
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
        self.patience.reset();
        self.batch.drain(..games.len());
        let _ = self.results.send(Ok(games));
    }
}
