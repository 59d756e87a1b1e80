//! Sets a tuning up.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use grab_game::Seed;
use grab_host::args::GameArgs;
use grab_host::{Entrant, Runner};
use grab_play::with_game;

use super::error::TuningError;
use super::search::{Budget, MOST_PAIRS};
use super::space::Space;
use crate::opening::usual_openings;
use crate::settings::{MAX_GAMES, MAX_ROBOTS, Robot, Settings, TUNING_VERSION, TuningSettings};
use crate::{Format, Measure, Tournament, TournamentPlan};

/// The label of the seed of the check's maps. No map of the search has it.
const FRESH_MAPS: u64 = 1 << 36;
const MOST_OPPONENTS: usize = MAX_ROBOTS - 2 * MOST_PAIRS as usize;

/// What the user asks of a tuning.
#[derive(Clone, Debug, Default)]
pub struct TuningPlan {
    /// The most games of the search. The check takes at most as many again.
    pub games: u64,
    /// The parameters to search. With none, all are that have a range or choices.
    pub only: Vec<String>,
    /// The seats in each game. By default one for the robot and one for each of the field, as far as the game allows.
    pub seats: Option<usize>,
    /// How many seeded moves begin each game. By default there are some only in a game without chance.
    pub openings: Option<u32>,
    /// What counts as doing well.
    pub by: Measure,
    /// How many games are played at once. By default, one for each core.
    pub jobs: Option<NonZeroUsize>,
    /// The log to write, or to go on with.
    pub log: Option<PathBuf>,
}

/// A tuning that is ready to be played.
#[derive(Debug)]
pub struct Tuning {
    /// The first line of the log. Its robots are those of `comparison`, and then the further candidates.
    pub(super) settings: Settings,
    /// The starting values against themselves. The first robot's place is a candidate's, and so is the second's.
    pub(super) comparison: Tournament,
    pub(super) space: Space,
    pub(super) budget: Budget,
    pub(super) plan: TuningPlan,
}

impl Tuning {
    /// The search begins from the robot's parameters as they are set. Without a seed, the log's is taken if there is one.
    ///
    /// # Errors
    /// If there is nothing to search, or the plan or the options do not suit the game.
    pub fn new(
        robot: &Entrant,
        field: &[Entrant],
        setup: &GameArgs,
        plan: TuningPlan,
        runner: &Runner,
    ) -> Result<Self, TuningError> {
        let space = Space::new(&robot.robot().parameters, robot.parameters(), &plan.only)?;
        if space.parameters.is_empty() {
            return Err(TuningError::NothingToSearch(robot.seat().name));
        }
        if !(1..=MOST_OPPONENTS).contains(&field.len()) {
            return Err(TuningError::FieldSize(MOST_OPPONENTS));
        }
        let mut check = TournamentPlan::new(1);
        check.format = Format::Comparison;
        check.seats = plan.seats;
        let usual_openings = with_game!(setup.kind(), G => usual_openings::<G>());
        check.openings = plan.openings.unwrap_or(usual_openings);
        check.by = plan.by;
        // The log is only there to give its seed.
        check.log.clone_from(&plan.log);
        let entrants = [&[robot.clone(), robot.clone()], field].concat();
        let mut comparison = Tournament::new(&entrants, setup, check, runner)?;
        comparison.plan.log = None;

        let games = plan.games;
        let fewest = 2 * comparison.settings.seats as u64;
        let most = MAX_GAMES / 2;
        if !(fewest..=most).contains(&games) {
            return Err(TuningError::Games {
                games,
                fewest,
                most,
            });
        }
        let budget = Budget::new(games, comparison.settings.seats);
        let settings = log_settings(&comparison.settings, &space, budget, &plan);
        let check = &mut comparison.settings;
        check.seed = settings.seed.derive(FRESH_MAPS);
        check.games = games - games % fewest;
        check.robots[0].label = format!("{} (tuned)", robot.robot().name);
        check.robots[1].label = format!("{} (start)", robot.robot().name);
        Ok(Self {
            settings,
            comparison,
            space,
            budget,
            plan,
        })
    }

    /// The seed, which plays the same tuning again.
    pub fn seed(&self) -> Seed {
        self.settings.seed
    }

    /// The robot with its starting values.
    pub(super) fn start(&self) -> &Entrant {
        &self.comparison.robots[1]
    }

    /// The robot with a value for each parameter that is searched.
    pub(super) fn with_values(&self, values: &[String]) -> Result<Entrant, TuningError> {
        let mut set = self.start().seat().parameters;
        for (searched, value) in self.space.parameters.iter().zip(values) {
            // A robot's own default need not lie in its range, so it is left unsaid.
            if *value != searched.start {
                set.insert(searched.parameter.name.clone(), value.clone());
            }
        }
        let set = set
            .iter()
            .map(|(name, value)| (name.as_str(), value.as_str()));
        Ok(Entrant::new(Arc::clone(self.start().robot()), set)?)
    }

    pub(super) fn games_per_generation(&self) -> u64 {
        self.budget.maps * self.settings.games_per_map()
    }

    /// The games of the search. Those of the check have the numbers that follow.
    pub(super) fn search_games(&self) -> u64 {
        self.budget.generations * self.games_per_generation()
    }
}

/// The comparison's settings, with a challenger for each candidate.
fn log_settings(check: &Settings, space: &Space, budget: Budget, plan: &TuningPlan) -> Settings {
    let mut robots = check.robots.clone();
    let mut entries = vec![0, 1];
    while entries.len() < budget.candidates() {
        entries.push(robots.len() as u8);
        robots.push(robots[0].clone());
    }
    for &candidate in &entries {
        let Robot { label, name, .. } = &mut robots[usize::from(candidate)];
        label.clone_from(name);
    }
    entries.extend(&check.entries[2..]);
    let parameters = space.parameters.iter();
    Settings {
        grab_log: TUNING_VERSION,
        games: 2 * plan.games,
        robots,
        entries,
        challengers: budget.candidates(),
        tuning: Some(TuningSettings {
            games: plan.games,
            by: plan.by,
            parameters: parameters.map(|it| it.parameter.to_string()).collect(),
        }),
        ..check.clone()
    }
}
