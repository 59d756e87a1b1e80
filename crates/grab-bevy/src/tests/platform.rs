//! A platform that lives in memory.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use std::task::Waker;
use std::time::Duration;

use grab_game::{Game, PlayerId, Rng, Seed};
use grab_match::{Fault, Seat, Thoughts};
use grab_play::GameDetails;
use grab_play::attempt::Attempt;
use grab_play::history::{Entry, History};
use grab_play::platform::{
    Answer, Clock, PlatformError, RecordReader, RecordText, Robot, RobotListing, Robots, Storage,
    StoredGame,
};
use grab_play::settings::Settings;
use grab_play::trophies::{Trophies, Trophy};
use jiff::Timestamp;
use jiff::tz::TimeZone;

/// A clock that stands still until it is moved on.
#[derive(Default)]
pub(super) struct ManualClock(Mutex<Duration>);

impl ManualClock {
    pub(super) fn advance(&self, by: Duration) {
        *self.0.lock().unwrap() += by;
    }
}

impl Clock for ManualClock {
    fn elapsed(&self) -> Duration {
        *self.0.lock().unwrap()
    }

    fn time_zone(&self) -> TimeZone {
        TimeZone::UTC
    }

    fn timestamp(&self) -> Timestamp {
        Timestamp::UNIX_EPOCH + self.elapsed()
    }
}

/// Robots of any name, which play at random. They answer at once, unless they are held.
#[derive(Clone, Default)]
pub(super) struct RandomRobots {
    are_held: Arc<AtomicBool>,
}

impl RandomRobots {
    pub(super) fn hold(&self, are_held: bool) {
        self.are_held.store(are_held, Ordering::Relaxed);
    }
}

impl<G: GameDetails> Robots<G> for RandomRobots {
    fn list(&self) -> Vec<RobotListing> {
        Vec::new()
    }

    fn find(&self, sitter: &Seat) -> Option<RobotListing> {
        Some(RobotListing {
            name: sitter.name.clone(),
            ..RobotListing::default()
        })
    }

    fn shipped(&self) -> Arc<dyn Robots<G>> {
        Arc::new(self.clone())
    }

    fn default_seat(&self) -> Seat {
        Seat::robot("Random")
    }

    fn check(&self, _: &Seat) -> Result<(), PlatformError> {
        Ok(())
    }

    fn launch(
        &self,
        _: &Seat,
        _: PlayerId,
        seed: Seed,
    ) -> Result<Box<dyn Robot<G>>, PlatformError> {
        Ok(Box::new(RandomRobot {
            rng: Rng::new(seed),
            is_held: Arc::clone(&self.are_held),
        }))
    }
}

struct RandomRobot {
    rng: Rng,
    is_held: Arc<AtomicBool>,
}

impl<G: Game> Robot<G> for RandomRobot {
    fn ask(
        &mut self,
        view: &G::View,
        _: bool,
        _: Duration,
        waker: &Waker,
    ) -> Result<Option<Answer<G>>, PlatformError> {
        if self.is_held.load(Ordering::Relaxed) {
            // Nothing tells a task when the robot is let go, so the task keeps asking.
            waker.wake_by_ref();
            return Ok(None);
        }
        Ok(Some(Answer {
            choice: Ok(G::random_move(view, &mut self.rng)),
            thoughts: Thoughts::default(),
        }))
    }

    fn start_early(&mut self, _: &G::View) {}

    fn withdraw_question(&mut self) {}

    fn tell_refusal(&mut self, _: &str) {}

    fn restart(&mut self) {}

    fn tell_end(&mut self, _: &G::View) {}

    fn finish(self: Box<Self>) -> Option<Fault> {
        None
    }
}

/// All that has been stored.
#[derive(Default)]
pub(super) struct Stored {
    pub settings: Option<Settings>,
    /// Every record that was autosaved, the latest last.
    pub autosaves: Vec<String>,
    /// What was autosaved beside the latest.
    pub attempt: Attempt,
    pub history: Vec<Entry>,
    pub trophies: Vec<Trophy>,
    /// The records of the history, by their attempts' ids.
    pub records: HashMap<u64, String>,
    /// How often one of them has been read.
    pub reads: usize,
    pub failures: Vec<PlatformError>,
}

/// Storage that a test can look into. A clone is the same storage.
#[derive(Clone, Default)]
pub(super) struct MemoryStorage(Arc<Mutex<Stored>>);

impl MemoryStorage {
    pub(super) fn stored(&self) -> MutexGuard<'_, Stored> {
        self.0.lock().unwrap()
    }
}

impl Storage for MemoryStorage {
    fn place(&self) -> String {
        "in memory".to_owned()
    }

    fn save_settings(&mut self, settings: &Settings) {
        self.stored().settings = Some(settings.clone());
    }

    fn autosave(&mut self, record: RecordText, attempt: &Attempt) {
        self.stored().attempt = attempt.clone();
        self.stored().autosaves.push(record());
    }

    fn left_over(&self) -> &[StoredGame] {
        &[]
    }

    fn add_to_history(&mut self, entry: &Entry, record: RecordText) {
        self.stored().history.push(entry.clone());
        self.stored().records.insert(entry.attempt.id, record());
    }

    fn remove_from_history(&mut self, entry: &Entry) {
        let id = entry.attempt.id;
        self.stored().history.retain(|old| old.attempt.id != id);
        self.stored().records.remove(&id);
    }

    fn record_reader(&self, entry: &Entry, _: u64) -> RecordReader {
        self.stored().reads += 1;
        let record = self.stored().records.get(&entry.attempt.id).cloned();
        Box::pin(async { Ok(record.ok_or("there is no such record")?) })
    }

    fn read_history(&self, _: &mut History) {}

    fn stored_game(&self, entry: &Entry) -> StoredGame {
        StoredGame {
            file: entry.attempt.id.to_string().into(),
            attempt: Some(entry.attempt.clone()),
        }
    }

    fn add_trophy(&mut self, trophy: &Trophy) {
        self.stored().trophies.push(trophy.clone());
    }

    fn read_trophies(&self, trophies: &mut Trophies) -> Vec<PlatformError> {
        for trophy in &self.stored().trophies {
            trophies.add(trophy.clone());
        }
        Vec::new()
    }

    fn take_failures(&mut self) -> Vec<PlatformError> {
        std::mem::take(&mut self.stored().failures)
    }
}
