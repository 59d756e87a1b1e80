//! Starts a worker, feeds it games, and watches it from outside.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufReader};
use std::process::ChildStdin;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use grab_host::{Error, Guarded, Limits, Result, Staged};

use super::Arena;
use super::beacon::{Beacon, Call, Phase};
use super::pipe::{self, Briefing, Delivery};
use super::worker::WORKER_ARGUMENT;
use crate::result::GameResult;

/// The bounds of the time between two looks at a worker.
const SHORTEST_TICK: Duration = Duration::from_micros(250);
const LONGEST_TICK: Duration = Duration::from_millis(50);

/// A game that must be played with a process for each robot.
pub(super) struct Suspect {
    pub(super) number: u64,
    pub(super) is_worker_lost: bool,
}

pub(super) struct Supervisor {
    // On Windows these must be closed before the worker's scratch folder can go.
    beacon: Beacon,
    printed: File,
    worker: Guarded,
    orders: ChildStdin,
    deliveries: Receiver<Delivery>,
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
    pub(super) fn start(arena: &Arena<'_>) -> Result<Self> {
        Self::spawn(arena).map_err(|error| {
            let folder = std::env::temp_dir();
            Error::new(format!(
                "cannot start a worker ({error}); lower --jobs, or make room in {}",
                folder.display()
            ))
        })
    }

    fn spawn(arena: &Arena<'_>) -> io::Result<Self> {
        let (scratch, limits) = (Guarded::scratch()?, arena.runner.limits);
        let briefing = Briefing {
            settings: arena.settings.clone(),
            robots: arena
                .robots
                .iter()
                .map(|robot| Staged::new(robot, scratch.path()))
                .collect::<io::Result<_>>()?,
            scratch: scratch.path().into(),
            output_limit: limits.output,
        };
        let beacon = Beacon::create(scratch.path())?;
        let printed = File::options()
            .append(true)
            .create(true)
            .open(scratch.path().join(pipe::PRINTED))?;
        let mut command = arena.runner.command();
        command.arg(WORKER_ARGUMENT).stderr(printed.try_clone()?);
        let (worker, mut orders, output) = Guarded::spawn(&mut command, scratch)?;
        pipe::send(&mut orders, &briefing)?;

        let (arrived, deliveries) = mpsc::sync_channel(1);
        thread::Builder::new()
            .name("worker output".into())
            .spawn(move || {
                let mut output = BufReader::new(output);
                while pipe::receive(&mut output)
                    .is_ok_and(|delivery| arrived.send(delivery).is_ok())
                {}
            })?;
        let tick = limits.move_time.map_or(LONGEST_TICK, |limit| {
            (limit / 4).clamp(SHORTEST_TICK, LONGEST_TICK)
        });
        Ok(Self {
            beacon,
            printed,
            worker,
            orders,
            deliveries,
            limits,
            tick,
            stall: None,
        })
    }

    /// Has the worker play a batch, taking each game out of it as the result is delivered.
    pub(super) fn play(
        &mut self,
        arena: &Arena<'_>,
        batch: &mut VecDeque<u64>,
        deliver: impl Fn(Vec<GameResult>),
    ) -> std::result::Result<(), Suspect> {
        self.stall = None;
        // Batches may be over within a tick, so a slow leak is looked for here too.
        let mut is_well = self.keeps_its_limits() && pipe::send(&mut self.orders, batch).is_ok();
        while let Some(&next) = batch.front().filter(|_| !arena.is_stopped()) {
            if !is_well {
                self.worker.kill();
                let number = Some(self.beacon.signal().game())
                    .filter(|game| batch.contains(game))
                    .unwrap_or(next);
                return Err(Suspect {
                    number,
                    is_worker_lost: true,
                });
            }
            is_well = match self.deliveries.recv_timeout(self.tick) {
                Ok(delivery) if is_due(&delivery, batch, arena) => {
                    batch.drain(..delivery.games.len());
                    deliver(delivery.games);
                    if let Some(&number) = batch.front().filter(|_| delivery.declined) {
                        return Err(Suspect {
                            number,
                            is_worker_lost: false,
                        });
                    }
                    true
                }
                Err(RecvTimeoutError::Timeout) => self.keeps_its_limits(),
                Ok(_) | Err(RecvTimeoutError::Disconnected) => false,
            };
        }
        Ok(())
    }

    /// Whether all the robots together keep the limits that each has alone.
    fn keeps_its_limits(&mut self) -> bool {
        let usage = self.worker.usage();
        let printed = self.printed.metadata().map_or(0, |file| file.len());
        let is_in_bounds = usage.memory <= self.limits.memory && printed <= self.limits.output;
        is_in_bounds && self.worker.ending().is_none() && self.is_in_time(usage.cpu)
    }

    fn is_in_time(&mut self, cpu: Duration) -> bool {
        let (Some(move_time), call) = (self.limits.move_time, self.beacon.signal().call()) else {
            return true;
        };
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

/// Whether a delivery holds the next games of the batch. A wrecked worker may send anything.
fn is_due(delivery: &Delivery, batch: &VecDeque<u64>, arena: &Arena<'_>) -> bool {
    let numbers = delivery.games.iter().map(|game| &game.number);
    numbers.eq(batch.iter().take(delivery.games.len()))
        && delivery
            .games
            .iter()
            .all(|game| game.check(arena.settings).is_ok())
}
