//! Plays a tuning: the search, and then the check.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use grab_host::Entrant;
use grab_play::with_game;

use super::error::TuningError;
use super::fitness::fitness;
use super::outcome::TuningOutcome;
use super::search::Search;
use super::tuning::Tuning;
use crate::game_set::GameSet;
use crate::log::{Skipped, Writer};
use crate::result::GameResult;
use crate::run::{BuildWatch, RunContext, check_starts, job_count, play_games};
use crate::settings::Settings;
use crate::{Comparison, Progress, SequentialTest};

/// The label of the seed that the search's directions are drawn from. No map has it.
const DIRECTIONS: u64 = 1 << 37;

impl Tuning {
    /// Plays the games that the log does not hold yet. The outcome depends only on the seed.
    ///
    /// # Errors
    /// If a robot cannot start or changes, or the log is of something else or cannot be written.
    pub fn run(
        &self,
        test: &SequentialTest,
        watch_search: impl FnMut(Progress),
        watch_check: impl FnMut(Progress),
    ) -> Result<TuningOutcome, TuningError> {
        let mut run = TuningRun::begin(self)?;
        let values = run.search(watch_search)?;
        let tuned = self.with_values(&values)?;
        let comparison = if tuned.parameters() == self.start().parameters() {
            None
        } else {
            Some(run.check(&tuned, test, watch_check)?)
        };
        if let Some(log) = &mut run.player.log {
            log.sync()?;
        }
        let damage = run.skipped.note();
        Ok(TuningOutcome::new(self, &values, tuned, comparison, damage))
    }

    /// A robot for each of the log's, where these are the candidates.
    fn robots_with(&self, candidates: Vec<Entrant>) -> Vec<Entrant> {
        let mut robots = self.comparison.robots.clone();
        robots.resize(self.settings.robots.len(), self.start().clone());
        for (&index, candidate) in self.settings.entries.iter().zip(candidates) {
            robots[usize::from(index)] = candidate;
        }
        robots
    }
}

struct TuningRun<'a> {
    tuning: &'a Tuning,
    player: Player<'a>,
    scores: Scores<'a>,
    /// The games of the check that the log held, by their numbers in the check.
    logged_check: BTreeMap<u64, GameResult>,
    skipped: Skipped,
}

impl<'a> TuningRun<'a> {
    fn begin(tuning: &'a Tuning) -> Result<Self, TuningError> {
        let settings = &tuning.settings;
        let robots = tuning.robots_with(Vec::new());
        let context = RunContext::new(settings, &robots, &tuning.comparison.runner)?;
        with_game!(settings.game, G => check_starts::<G>(&context))?;

        let mut scores = Scores::new(tuning);
        let mut logged_check = BTreeMap::new();
        let found = |mut game: GameResult| match game.number.checked_sub(tuning.search_games()) {
            None => scores.add(&game),
            Some(number) => {
                game.number = number;
                let check = &tuning.comparison.settings;
                if number < check.games && game.robots == check.lineup(number) {
                    logged_check.insert(number, game);
                }
            }
        };
        let (log, skipped) = match &tuning.plan.log {
            Some(path) => {
                let (log, skipped) = Writer::open(path, settings, found)?;
                (Some(log), skipped)
            }
            None => (None, Skipped::default()),
        };
        Ok(Self {
            tuning,
            player: Player {
                tuning,
                log,
                builds: Some(context.into_builds()),
            },
            scores,
            logged_check,
            skipped,
        })
    }

    /// Returns a value for each parameter that is searched.
    fn search(&mut self, mut watch: impl FnMut(Progress)) -> Result<Vec<String>, TuningError> {
        let tuning = self.tuning;
        let resumed = self.scores.done.iter().count() as u64;
        let mut progress = Progress::resuming(resumed, tuning.search_games());
        watch(progress);
        if resumed < tuning.search_games() {
            // The logged check may be of other values than this search comes to.
            self.logged_check.clear();
        }
        let seed = tuning.seed().derive(DIRECTIONS);
        let mut search = Search::new(tuning.space.axes(), tuning.budget, seed);
        let size = tuning.games_per_generation();
        for generation in 0..tuning.budget.generations {
            let mut candidates = Vec::new();
            for point in search.candidates() {
                candidates.push(tuning.with_values(&tuning.space.values(&point))?);
            }
            let mut numbers = Vec::from_iter(generation * size..(generation + 1) * size);
            numbers.retain(|&number| !self.scores.done.contains(number));
            let robots = tuning.robots_with(candidates);
            let receive = |games: Vec<GameResult>| {
                for game in &games {
                    self.scores.add(game);
                }
                progress.add(&games);
                watch(progress);
                ControlFlow::Continue(())
            };
            self.player
                .play(&tuning.settings, &robots, numbers, 0, receive)?;
            search.learn(&self.scores.sums[generation as usize]);
        }
        Ok(tuning.space.values(&search.answer()))
    }

    /// Compares the tuned robot with the starting one, on maps that the search has not seen.
    fn check(
        &mut self,
        tuned: &Entrant,
        test: &SequentialTest,
        mut watch: impl FnMut(Progress),
    ) -> Result<Comparison, TuningError> {
        let comparison = &self.tuning.comparison;
        let settings = &comparison.settings;
        let mut robots = comparison.robots.clone();
        robots[0] = tuned.clone();
        let logged = std::mem::take(&mut self.logged_check);
        let mut numbers = Vec::from_iter(settings.numbers());
        numbers.retain(|number| !logged.contains_key(number));
        let mut progress = Progress::resuming(logged.len() as u64, settings.games);
        comparison.judge(test, |judge| {
            if logged.into_values().try_for_each(&mut *judge).is_continue() {
                watch(progress);
                let receive = |games: Vec<GameResult>| {
                    progress.add(&games);
                    watch(progress);
                    games.into_iter().try_for_each(&mut *judge)
                };
                let first = self.tuning.search_games();
                self.player
                    .play(settings, &robots, numbers, first, receive)?;
            }
            Ok(Skipped::default())
        })
    }
}

/// Plays games and logs them.
struct Player<'a> {
    tuning: &'a Tuning,
    log: Option<Writer>,
    /// What is known of the robots' files, which is handed from one generation to the next.
    builds: Option<BuildWatch>,
}

impl Player<'_> {
    /// `first` is added to each game's number in the log.
    fn play(
        &mut self,
        settings: &Settings,
        robots: &[Entrant],
        numbers: Vec<u64>,
        first: u64,
        mut receive: impl FnMut(Vec<GameResult>) -> ControlFlow<()>,
    ) -> Result<(), TuningError> {
        let mut context = RunContext::new(settings, robots, &self.tuning.comparison.runner)?;
        if let Some(builds) = self.builds.take() {
            context.go_on_watching(builds);
        }
        let played = |games: Vec<GameResult>| -> Result<_, TuningError> {
            if let Some(log) = &mut self.log {
                let mut logged = games.clone();
                for game in &mut logged {
                    game.number += first;
                }
                log.append(&logged)?;
            }
            Ok(receive(games))
        };
        let count = numbers.len() as u64;
        let jobs = job_count(self.tuning.plan.jobs);
        with_game!(settings.game, G => play_games::<G, _>(&context, numbers.into_iter(), count, jobs, played))?;
        self.builds = Some(context.into_builds());
        Ok(())
    }
}

/// The fitness of each candidate of each generation.
struct Scores<'a> {
    tuning: &'a Tuning,
    sums: Vec<Vec<i64>>,
    done: GameSet,
}

impl<'a> Scores<'a> {
    fn new(tuning: &'a Tuning) -> Self {
        let budget = tuning.budget;
        Self {
            tuning,
            sums: vec![vec![0; budget.candidates()]; budget.generations as usize],
            done: GameSet::default(),
        }
    }

    /// Adds a game of the search, unless it is there already or has no candidate.
    fn add(&mut self, game: &GameResult) {
        let settings = &self.tuning.settings;
        let candidate = (game.number % settings.games_per_map()) as usize / settings.seats;
        if let Some(seat) = game.seats_of(settings.entries[candidate].into()).next()
            && self.done.insert(game.number)
        {
            let generation = game.number / self.tuning.games_per_generation();
            self.sums[generation as usize][candidate] += fitness(game, seat, self.tuning.plan.by);
        }
    }
}
