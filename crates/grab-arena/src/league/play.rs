//! Plays a league's games, batch by batch.

use std::collections::{HashMap, HashSet};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::time::SystemTime;

use grab_game::Rng;
use grab_host::args::RobotArgs;
use grab_host::{Entrant, Submission};
use grab_play::with_game;

use super::applicant::Applicant;
use super::builds::{Breakage, Kept, Loader};
use super::entering::{Admission, Outcome};
use super::error::LeagueError;
use super::folder::League;
use super::pairing::{self, Batch, Contender};
use super::results::{Results, breakdowns};
use crate::log::Writer;
use crate::result::GameResult;
use crate::run::{RunContext, job_count, play_games};
use crate::settings::Settings;
use crate::text::line;
use crate::{Measure, Progress, RunError};

/// The label of the seed that line-ups are drawn from. No batch has this number.
const PAIRING: u64 = 1 << 35;
/// An entry is set aside once it has broken down in this many games, if they are nine in ten of all its games.
const FAILED_GAMES: u64 = 8;

/// What happens while a league is played.
#[derive(Clone, Debug)]
pub enum LeagueEvent {
    /// More games are done.
    Progress(Progress),
    /// An entry was set aside, or got a new version because Grab itself has changed.
    Entry(Admission),
}

impl League {
    /// Plays `games` more games. Entries that are added or retired meanwhile join or leave at once.
    ///
    /// # Errors
    /// If fewer than two entries can play, or the machine or its disk fails. The games so far are kept.
    pub fn run(
        &mut self,
        games: u64,
        by: Measure,
        jobs: Option<NonZeroUsize>,
        loading: &RobotArgs,
        watch: impl FnMut(LeagueEvent),
    ) -> Result<(), LeagueError> {
        let loader = Loader::new(self, loading)?;
        let results = self.read_results(by, |_, _| {})?;
        let mut run = LeagueRun {
            numbers: self.entry_numbers(),
            league: self,
            loader,
            results,
            by,
            entrants: HashMap::new(),
            renewed: HashSet::new(),
            last_change: None,
            jobs: job_count(jobs),
            progress: Progress::resuming(0, games),
            watch,
        };
        (run.watch)(LeagueEvent::Progress(run.progress));
        while run.progress.done < games {
            run.play_next_batch()?;
        }
        Ok(())
    }

    /// Adds up all its logs. `after_log` gets the results so far, and the part of all logs that they are from.
    pub(super) fn read_results(
        &mut self,
        by: Measure,
        mut after_log: impl FnMut(&Results, f64),
    ) -> Result<Results, LeagueError> {
        let logs = self.logs()?;
        // A log that is there now names only entries that are listed by now.
        self.reload()?;
        let mut results = Results::new(self.roster.entries.len(), by);
        let all_bytes: u64 = logs.iter().map(|log| log.bytes).sum();
        let mut bytes = 0;
        self.read_logs(&logs, |log, batch| {
            results.add(batch);
            bytes += log.bytes;
            after_log(&results, bytes as f64 / all_bytes.max(1) as f64);
        });
        Ok(results)
    }

    /// Chooses at most `games` games for the entries that are playing.
    pub(super) fn plan_batch(&self, results: &Results, games: u64) -> Result<Batch, LeagueError> {
        let playing = self.roster.playing();
        if playing.len() < 2 {
            return Err(LeagueError::TooFewEntries(playing.len()));
        }
        let estimates = results.duels.estimates_around(&playing);
        let contender = |&row: &usize| Contender {
            row,
            games: results.rows[row].games,
            estimate: estimates[row],
        };
        let contenders = Vec::from_iter(playing.iter().map(contender));
        let mut rng = Rng::new(self.roster.seed.derive(PAIRING).derive(results.games));
        Ok(pairing::plan(&contenders, self.seats(), games, &mut rng))
    }

    /// Starts a batch's log, and returns its number. `entrants` are only there to have their parameters logged.
    pub(super) fn open_batch(
        &self,
        batch: &Batch,
        entrants: &[Entrant],
    ) -> Result<(u32, Settings, Writer), LeagueError> {
        let versions = self.roster.versions();
        let logged = |&row: &usize| self.logged_robot(row, versions[row].number);
        let mut robots = Vec::from_iter(batch.rows.iter().map(logged));
        for (robot, entrant) in robots.iter_mut().zip(entrants) {
            robot.parameters.clone_from(entrant.parameters());
        }
        let number = self.claim_batch()?;
        let mut settings = self.roster.settings(number, robots, batch.games);
        settings.lineups.clone_from(&batch.lineups);
        let (log, _) = Writer::open(&self.log_path(number), &settings, drop)?;
        Ok((number, settings, log))
    }

    fn entry_numbers(&self) -> Vec<u32> {
        Vec::from_iter(self.roster.entries.iter().map(|entry| entry.number))
    }
}

struct LeagueRun<'a, W> {
    league: &'a mut League,
    loader: Loader,
    results: Results,
    /// The entry's number for each row of the results.
    numbers: Vec<u32>,
    by: Measure,
    /// The robots that have been loaded and started, by their entries' numbers.
    entrants: HashMap<u32, Entrant>,
    /// The built-in entries that this run has given a new version.
    renewed: HashSet<String>,
    /// When the league's file was written, as of the start of this batch.
    last_change: Option<SystemTime>,
    jobs: usize,
    progress: Progress,
    watch: W,
}

impl<W: FnMut(LeagueEvent)> LeagueRun<'_, W> {
    /// Plays nothing if it finds that the list of entries must change first.
    fn play_next_batch(&mut self) -> Result<(), LeagueError> {
        self.last_change = self.league.last_change();
        self.league.reload()?;
        if !self.league.entry_numbers().starts_with(&self.numbers) {
            // The file has been edited by hand.
            self.results = self.league.read_results(self.by, |_, _| {})?;
        }
        self.numbers = self.league.entry_numbers();
        self.results.grow_to(self.numbers.len());

        let left = self.progress.total - self.progress.done;
        let batch = self.league.plan_batch(&self.results, left)?;
        let mut entrants = Vec::new();
        for &row in &batch.rows {
            match self.entrant(row)? {
                Some(entrant) => entrants.push(entrant),
                None => return Ok(()),
            }
        }
        if let Some((row, breakage)) = self.play(&batch, &entrants)? {
            self.set_aside(row, &breakage)?;
        }
        Ok(())
    }

    /// A row's robot, or `None` after setting it aside or giving it a new version.
    fn entrant(&mut self, row: usize) -> Result<Option<Entrant>, LeagueError> {
        let entry = self.league.roster.entries[row].clone();
        // A program may write in its folder, so its build is read again for each batch.
        if let Some(known) = self.entrants.get(&entry.number)
            && !known.robot().is_program()
        {
            return Ok(Some(known.clone()));
        }
        let breakage = match self.loader.load(self.league, &entry)? {
            Kept::Same(entrant) => match self.loader.try_out(self.league, &entrant)? {
                None => return self.keep(row, entrant),
                Some(breakage) => breakage,
            },
            Kept::Broken(breakage) => breakage,
            Kept::OtherRelease(entrant) => {
                if !self.renewed.insert(entry.name.clone()) {
                    return Err(LeagueError::TwoReleases(entry.name));
                }
                let applicant = Applicant {
                    name: entry.name,
                    source: entry.source,
                    submission: Submission::Sound(entrant),
                };
                let Loader { catalog, runner } = &self.loader;
                for admission in self.league.admit(&[applicant], catalog, runner)? {
                    (self.watch)(LeagueEvent::Entry(admission));
                }
                return Ok(None);
            }
        };
        self.set_aside(row, &breakage)?;
        Ok(None)
    }

    /// Remembers a robot that has started. A program is loaded once more, since starting may have added to its files.
    fn keep(&mut self, row: usize, mut entrant: Entrant) -> Result<Option<Entrant>, LeagueError> {
        let entry = &self.league.roster.entries[row];
        if entrant.robot().is_program() {
            match self.loader.load(self.league, entry)? {
                Kept::Same(started) => entrant = started,
                Kept::OtherRelease(_) | Kept::Broken(_) => return Ok(None),
            }
        }
        self.entrants.insert(entry.number, entrant.clone());
        Ok(Some(entrant))
    }

    /// Plays a batch until it ends, the list of entries changes, or an entry proves to be broken. Returns that one's row.
    fn play(
        &mut self,
        batch: &Batch,
        entrants: &[Entrant],
    ) -> Result<Option<(usize, Breakage)>, LeagueError> {
        let (number, settings, mut log) = self.league.open_batch(batch, entrants)?;
        let context = RunContext::new(&settings, entrants, &self.loader.runner)?;
        let record = |&row: &usize| FailureRecord {
            games: self.results.rows[row].games,
            failed: self.results.rows[row].failed,
        };
        let mut records = Vec::from_iter(batch.rows.iter().map(record));
        let mut broken = None;
        let receive = |games: Vec<GameResult>| -> Result<_, LeagueError> {
            log.append(&games)?;
            self.progress.add(&games);
            (self.watch)(LeagueEvent::Progress(self.progress));
            broken = games
                .iter()
                .find_map(|game| find_broken(game, &mut records));
            if broken.is_some() || self.league.last_change() != self.last_change {
                return Ok(ControlFlow::Break(()));
            }
            Ok(ControlFlow::Continue(()))
        };
        let numbers = settings.numbers();
        let played = with_game!(settings.game, G => play_games::<G, _>(&context, numbers, batch.games, self.jobs, receive));
        log.sync()?;
        self.results.add(self.league.read_log(number));
        match played {
            Ok(()) => Ok(broken.map(|(robot, breakage)| (batch.rows[robot], breakage))),
            Err(LeagueError::Run(RunError::BuildChanged { path, robot })) => {
                let folder_of = |row: usize| self.league.entry_folder(self.numbers[row]);
                let holds_it = |&row: &usize| {
                    std::path::absolute(folder_of(row)).is_ok_and(|folder| path.starts_with(folder))
                };
                match batch.rows.iter().copied().find(holds_it) {
                    Some(row) => Ok(Some((row, Breakage::Changed(folder_of(row))))),
                    None => Err(RunError::BuildChanged { path, robot }.into()),
                }
            }
            Err(error) => Err(error),
        }
    }

    fn set_aside(&mut self, row: usize, breakage: &Breakage) -> Result<(), LeagueError> {
        let reason = line(breakage);
        let admission = Admission {
            name: self.league.roster.entries[row].name.clone(),
            version: self.league.roster.versions()[row].number,
            outcome: Outcome::SetAside(reason.clone()),
        };
        self.entrants.remove(&self.numbers[row]);
        self.league.set_aside(self.numbers[row], reason)?;
        (self.watch)(LeagueEvent::Entry(admission));
        Ok(())
    }
}

/// In how many of its games an entry has broken down.
struct FailureRecord {
    games: u64,
    failed: u64,
}

/// Adds a game to the records of the batch's robots, and returns one that it shows to be broken.
fn find_broken(game: &GameResult, records: &mut [FailureRecord]) -> Option<(usize, Breakage)> {
    for (robot, record) in (0..).zip(records.iter_mut()) {
        if game.robots.contains(&robot) {
            record.games += 1;
        }
    }
    for (robot, faults) in breakdowns(game) {
        let record = &mut records[usize::from(robot)];
        record.failed += 1;
        if record.failed >= FAILED_GAMES && 10 * record.failed >= 9 * record.games {
            let breakage = Breakage::KeepsFailing {
                failed: record.failed,
                games: record.games,
                cause: faults.cause.clone(),
            };
            return Some((robot.into(), breakage));
        }
    }
    None
}
