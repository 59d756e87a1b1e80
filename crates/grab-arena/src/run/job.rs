//! One job: takes batches of games from the queue, and sees that each is played one way or the other.

use std::collections::VecDeque;
use std::iter::Peekable;
use std::sync::mpsc::SyncSender;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use grab_host::{Hosted, Result};

use super::Arena;
use super::referee::Referee;
use super::supervisor::{Supervisor, Suspect};
use crate::result::GameResult;
use crate::settings::Settings;

/// How long a batch should take: so long that passing it costs nothing, and so short that losing it costs nothing.
pub(super) const BATCH_TIME: Duration = Duration::from_millis(100);
/// The numbers of this many games fit into any pipe at once.
const MAX_BATCH: u64 = 512;

/// The games that no job has taken.
pub(super) struct Queue<'a, I: Iterator> {
    numbers: Peekable<I>,
    left: u64,
    jobs: u64,
    settings: &'a Settings,
}

impl<'a, I: Iterator<Item = u64>> Queue<'a, I> {
    pub(super) fn new(numbers: I, count: u64, jobs: u64, settings: &'a Settings) -> Self {
        Self {
            numbers: numbers.peekable(),
            left: count,
            jobs,
            settings,
        }
    }

    /// About `wanted` games, and fewer toward the end so that the jobs finish together.
    fn take(&mut self, wanted: u64) -> VecDeque<u64> {
        let size = wanted.min(self.left / (2 * self.jobs)).max(1);
        let mut batch = VecDeque::from_iter(self.numbers.by_ref().take(size as usize));
        // Quick games go by whole maps, so that each map is made once.
        if let Some(map) = batch
            .back()
            .filter(|_| size > 1)
            .map(|&last| self.settings.map_of(last))
        {
            batch.extend(std::iter::from_fn(|| {
                self.numbers
                    .next_if(|&next| self.settings.map_of(next) == map)
            }));
        }
        self.left -= batch.len() as u64;
        batch
    }
}

pub(super) struct Job<'a, G: Hosted> {
    arena: &'a Arena<'a>,
    results: SyncSender<Result<Vec<GameResult>>>,
    referee: Referee<'a, G>,
    supervisor: Option<Supervisor>,
}

impl<'a, G: Hosted> Job<'a, G> {
    pub(super) fn new(arena: &'a Arena<'a>, results: SyncSender<Result<Vec<GameResult>>>) -> Self {
        Self {
            arena,
            results,
            referee: Referee::new(arena.settings),
            supervisor: None,
        }
    }

    pub(super) fn work(mut self, queue: &Mutex<Queue<'_, impl Iterator<Item = u64>>>) {
        let mut wanted = 1;
        while !self.arena.is_stopped() {
            let batch = queue
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .take(wanted);
            let (size, began) = (batch.len() as u64, Instant::now());
            if size == 0 {
                return;
            }
            if let Err(error) = self.play(batch) {
                let _ = self.results.send(Err(error));
                return;
            }
            let fitting = size as f64 * BATCH_TIME.div_duration_f64(began.elapsed());
            wanted = (fitting as u64).clamp(1, MAX_BATCH.min(4 * size));
        }
    }

    fn play(&mut self, mut batch: VecDeque<u64>) -> Result<()> {
        while !batch.is_empty() && !self.arena.is_stopped() {
            let supervisor = match &mut self.supervisor {
                Some(supervisor) => supervisor,
                vacant => vacant.insert(Supervisor::start(self.arena)?),
            };
            let deliver = |games| drop(self.results.send(Ok(games)));
            let Err(Suspect {
                number,
                is_worker_lost,
            }) = supervisor.play(self.arena, &mut batch, deliver)
            else {
                break;
            };
            if is_worker_lost {
                self.supervisor = None;
            }
            batch.retain(|&other| other != number);
            let (game, mut result) = self.referee.open(number)?;
            let robots = result
                .robots
                .iter()
                .map(|&robot| self.arena.apart(usize::from(robot)))
                .collect();
            super::play(game, robots, self.arena.settings.move_time(), &mut result);
            // A game that was cut short is no result.
            if !self.arena.is_stopped() {
                deliver(vec![result]);
            }
        }
        Ok(())
    }
}
