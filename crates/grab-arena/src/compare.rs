//! Is the new robot better than the old one?

use std::collections::BTreeMap;
use std::fmt;
use std::ops::ControlFlow;

use grab_host::{Error, Result};
use serde::Serialize;

use crate::report::Tally;
use crate::result::GameResult;
use crate::{Progress, Report, Sprt, Tournament, Verdict};

/// The places of the two robots in the settings.
const NEW: usize = 0;
const OLD: usize = 1;

/// The answer to a comparison. It prints as the report with the verdict under it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// What the test decided.
    pub verdict: Verdict,
    /// The test as it stood then.
    pub test: Sprt,
    /// The games up to then. The new robot is its first, and the old one its second.
    #[serde(flatten)]
    pub report: Report,
}

impl Tournament {
    /// Plays until the test decides or the games run out. The maps are judged in their order, whenever they finish, so
    /// the answer depends only on the seed.
    ///
    /// # Errors
    /// As [`play`](Self::play) does, and if the plan is not a whole [`Format::Comparison`](crate::Format::Comparison).
    pub fn compare(&self, mut test: Sprt, watch: impl FnMut(Progress)) -> Result<Comparison> {
        let settings = &self.settings;
        if !settings.sequential || !settings.shard.is_whole() {
            return Err(Error::new(
                "a comparison needs a plan of that format, in one piece",
            ));
        }
        let (mut tally, mut waiting, mut next) = (
            Tally::new(settings),
            BTreeMap::<u64, Vec<GameResult>>::new(),
            0,
        );
        let is_whole = |games: &Vec<GameResult>| games.len() as u64 == settings.games_per_map();
        let skipped = self.run(watch, |game| {
            waiting
                .entry(settings.map_of(game.number))
                .or_default()
                .push(game);
            while test.verdict() == Verdict::Undecided {
                let due = waiting
                    .first_entry()
                    .filter(|map| *map.key() == next && is_whole(map.get()));
                let Some(games) = due.map(|map| map.remove()) else {
                    return ControlFlow::Continue(());
                };
                games.iter().for_each(|game| tally.add(game, 0));
                test.add(advantage(&games, settings.challengers > 0));
                next += 1;
            }
            ControlFlow::Break(())
        })?;
        Ok(Comparison {
            verdict: test.verdict(),
            test,
            report: self.report(tally, &skipped),
        })
    }
}

/// By how much the new robot did better on one map: than an even score, or than the old one against the field.
fn advantage(games: &[GameResult], has_field: bool) -> f64 {
    share(games, NEW) - if has_field { share(games, OLD) } else { 0.5 }
}

/// The share of its opponents that a robot finished ahead of, a tie counting half.
fn share(games: &[GameResult], robot: usize) -> f64 {
    let (mut halves, mut duels) = (0, 0);
    for game in games {
        for own in game.seats_of(robot) {
            for other in
                (0..game.robots.len()).filter(|&seat| game.robots[seat] != game.robots[own])
            {
                halves += 1 + game.ranks[other].cmp(&game.ranks[own]) as i32;
                duels += 1;
            }
        }
    }
    f64::from(halves) / f64::from(2 * duels.max(1))
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            verdict,
            test,
            report,
        } = self;
        let (new, old) = (&report.robots[NEW].name, &report.robots[OLD].name);
        let (margin, risk) = (test.margin(), test.error_rate() * 100.0);
        writeln!(f, "{report}\n")?;
        match verdict {
            Verdict::Better => write!(
                f,
                "Better: {new} is stronger than {old}.\nA robot that is no stronger gets this verdict at most \
                 {risk:.1} % of the time."
            ),
            Verdict::NotBetter => write!(
                f,
                "Not better: {new} is not {margin} rating points stronger than {old}.\nA robot that is gets this \
                 verdict at most {risk:.1} % of the time."
            ),
            Verdict::Undecided => write!(
                f,
                "Undecided: {} games cannot tell whether {new} is stronger than {old}.\nRaise --games, or look only \
                 for a larger gain with --margin.",
                report.games
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::settings::Settings;

    #[test]
    fn the_advantage_is_over_an_even_score_or_over_the_old_robot() {
        let map = |settings: &Settings, merits: [f64; 5]| {
            let game =
                |number| GameResult::example(settings, number, |robot| merits[usize::from(robot)]);
            Vec::from_iter((0..settings.games_per_map()).map(game))
        };
        let duel = Settings::example(2, 4, 8);
        assert_eq!(
            advantage(&map(&duel, [2.0, 1.0, 0.0, 0.0, 0.0]), false),
            0.5
        );
        assert_eq!(advantage(&map(&duel, [1.0; 5]), false), 0.0);
        let field = Settings {
            challengers: 2,
            ..Settings::example(4, 3, 8)
        };
        assert_eq!(
            advantage(&map(&field, [1.0, 3.0, 1.0, 2.0, 0.0]), true),
            0.25 - 1.0
        );
    }
}
