//! Starts the jobs, and collects their results.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::{Mutex, mpsc};
use std::thread;

use grab_play::Playable;

use super::context::RunContext;
use super::error::RunError;
use super::job::Job;
use super::queue::Queue;
use crate::result::GameResult;

/// The jobs that were asked for, or else one for each core.
pub(crate) fn job_count(asked: Option<NonZeroUsize>) -> usize {
    let count = asked.or(thread::available_parallelism().ok());
    count.map_or(1, NonZeroUsize::get)
}

/// Plays `count` games with these numbers, and hands over their results as they come, until told to stop.
pub(crate) fn play_games<G: Playable, E: From<RunError>>(
    context: &RunContext<'_>,
    numbers: impl Iterator<Item = u64> + Send,
    count: u64,
    jobs: usize,
    mut receive: impl FnMut(Vec<GameResult>) -> Result<ControlFlow<()>, E>,
) -> Result<(), E> {
    let jobs = count.min(jobs as u64);
    let queue = Mutex::new(Queue::new(numbers, count, jobs, context.settings));
    let (sender, results) = mpsc::sync_channel(jobs as usize);
    thread::scope(|scope| {
        let run = || {
            for _ in 0..jobs {
                let sender = sender.clone();
                let job = || Job::<G>::new(context, sender).work(&queue);
                thread::Builder::new()
                    .name("arena job".into())
                    .spawn_scoped(scope, job)
                    .map_err(|cause| RunError::TooManyJobs { jobs, cause })?;
            }
            drop(sender);
            for games in results {
                if receive(games?)?.is_break() {
                    break;
                }
            }
            Ok(())
        };
        let outcome = run();
        context.stop();
        outcome
    })
}
