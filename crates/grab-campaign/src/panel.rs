//! Has stand-ins play a level, and sums up how they did.

use grab_core::{Grab, Seed, View};
use grab_play::plan::Plan;

use crate::error::Result;
use crate::line::Line;
use crate::parallel;
use crate::stand_in::{Skill, StandIn};
use crate::trial::Trial;

/// A game that is not won by this round counts as lost.
const LAST_ROUND: u32 = 400;

/// Who plays, and how often.
pub(crate) struct Panel<'a> {
    pub(crate) skills: &'a [Skill],
    /// The games for each skill.
    pub(crate) games: u64,
    /// Decides the slips.
    pub(crate) seed: Seed,
    /// Whether rival Champions play by instinct alone.
    pub(crate) is_hurried: bool,
}

pub(crate) struct Win {
    pub(crate) skill: Skill,
    pub(crate) rounds: u32,
    pub(crate) line: Line,
}

pub(crate) struct Results {
    pub(crate) games: usize,
    /// The quickest first.
    pub(crate) wins: Vec<Win>,
}

impl Panel<'_> {
    pub(crate) fn play(&self, plan: &Plan<Grab>) -> Result<Results> {
        let mut games = Vec::new();
        for &skill in self.skills {
            let seed = self.seed.derive(skill as u64);
            games.extend((0..self.games).map(|game| (skill, seed.derive(game))));
        }
        let mut wins = Vec::new();
        for win in parallel::map(&games, |&(skill, seed)| self.play_one(plan, skill, seed)) {
            wins.extend(win?);
        }
        wins.sort_by_key(|win| win.rounds);
        Ok(Results {
            games: games.len(),
            wins,
        })
    }

    fn play_one(&self, plan: &Plan<Grab>, skill: Skill, seed: Seed) -> Result<Option<Win>> {
        let mut trial = Trial::new(plan)?;
        if self.is_hurried {
            trial.hurry_champions();
        }
        let mut stand_in = StandIn::new(skill, seed);
        let mut line = Line::default();
        while !trial.is_won() {
            if trial.is_hopeless() || trial.view().round() > LAST_ROUND {
                return Ok(None);
            }
            let chosen = stand_in.choose(trial.view());
            line.push(&chosen);
            trial.play(chosen)?;
        }
        let rounds = trial.view().round();
        Ok(Some(Win {
            skill,
            rounds,
            line,
        }))
    }
}

impl Results {
    pub(crate) fn percent_won(&self) -> f64 {
        100.0 * self.wins.len() as f64 / self.games as f64
    }

    /// The median rounds of the wins. Basic Robot's are left out, since a good player is better than that.
    pub(crate) fn typical_rounds(&self) -> Option<u32> {
        let good = Vec::from_iter(self.wins.iter().filter(|win| win.skill != Skill::Basic));
        good.get(good.len() / 2).map(|win| win.rounds)
    }
}
