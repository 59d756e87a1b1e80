//! The games that no job has taken yet.

use std::collections::VecDeque;
use std::iter::Peekable;

use crate::settings::Settings;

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
    pub(super) fn take(&mut self, wanted: u64) -> VecDeque<u64> {
        let size = wanted.min(self.left / (2 * self.jobs)).max(1);
        let mut batch = VecDeque::from_iter(self.numbers.by_ref().take(size as usize));
        // Quick games go by whole maps, so that each map is made once.
        if size > 1
            && let Some(&last) = batch.back()
        {
            // A tuning may have only one map for all jobs to share, so it goes by candidates.
            let together = match self.settings.tuning {
                Some(_) => self.settings.seats as u64,
                None => self.settings.games_per_map(),
            };
            while let Some(next) = self
                .numbers
                .next_if(|next| next / together == last / together)
            {
                batch.push_back(next);
            }
        }
        self.left -= batch.len() as u64;
        batch
    }
}
