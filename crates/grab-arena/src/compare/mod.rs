//! Is the new robot better than the old one?

mod judge;
mod scores;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::fmt;
use std::ops::ControlFlow;

use serde::Serialize;

use self::judge::Judge;
pub use self::judge::Reason;
use self::scores::{NEW, OLD};
use crate::log::Skipped;
use crate::report::Tally;
use crate::result::GameResult;
use crate::{Progress, Report, SequentialTest, Tournament, TournamentError, Verdict};

/// The answer to a comparison. It prints as the report with the verdict under it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// What the test decided.
    pub verdict: Verdict,
    /// Why it is undecided, if it is.
    pub reason: Option<Reason>,
    /// The test as it stood then.
    pub test: SequentialTest,
    /// The games up to then. The new robot is its first, and the old one its second.
    #[serde(flatten)]
    pub report: Report,
}

impl Tournament {
    /// Plays until the test decides, the games run out, or more of them would not help. The maps are judged in their
    /// order, whenever they finish, so the answer depends only on the seed.
    ///
    /// # Errors
    /// As [`play`](Self::play) does, and if the plan is not a whole [`Format::Comparison`](crate::Format::Comparison).
    pub fn compare(
        &self,
        test: &SequentialTest,
        watch: impl FnMut(Progress),
    ) -> Result<Comparison, TournamentError> {
        let settings = &self.settings;
        if !settings.sequential || !settings.shard.is_whole() {
            return Err(TournamentError::NotComparison);
        }
        self.judge(test, |receive| self.run(watch, receive))
    }

    /// Judges the games that `play` hands over, each once and in any order, until it is told to stop.
    pub(crate) fn judge<E>(
        &self,
        test: &SequentialTest,
        play: impl FnOnce(&mut dyn FnMut(GameResult) -> ControlFlow<()>) -> Result<Skipped, E>,
    ) -> Result<Comparison, E> {
        let settings = &self.settings;
        let mut judge = Judge::new(settings, self.measure(), test);
        let mut tally = Tally::new(settings);
        let mut waiting = BTreeMap::<u64, Vec<GameResult>>::new();
        let skipped = play(&mut |game| {
            let map = settings.map_of(game.number);
            waiting.entry(map).or_default().push(game);
            while !judge.is_done() {
                let map = judge.next_map();
                let arrived = waiting.get(&map).map_or(0, Vec::len);
                if (arrived as u64) < settings.games_per_map() {
                    return ControlFlow::Continue(());
                }
                let games = waiting.remove(&map).unwrap_or_default();
                for game in &games {
                    tally.add(game, 0);
                }
                judge.add_map(&games);
            }
            ControlFlow::Break(())
        })?;
        Ok(Comparison::new(&judge, self.report(tally, &skipped)))
    }
}

impl Comparison {
    fn new(judge: &Judge, mut report: Report) -> Self {
        if let Some(other_verdict) = judge.other_verdict() {
            let other = report.by.other();
            let verdict = if other_verdict == Verdict::Better {
                "Better"
            } else {
                "Not better"
            };
            report.notes.push(format!(
                "With --by {other}, the verdict would be \"{verdict}\"."
            ));
        }
        Self {
            verdict: judge.test().verdict(),
            reason: judge.reason(),
            test: judge.test().clone(),
            report,
        }
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let report = &self.report;
        let new = &report.robots[NEW].name;
        let old = &report.robots[OLD].name;
        let by = report.by;
        let margin = self.test.margin();
        // To four places, which is enough for the lowest rate and hides the noise of multiplying.
        let risk = (self.test.error_rate() * 1e6).round() / 1e4;
        writeln!(f, "{report}\n")?;
        match (self.verdict, self.reason) {
            (Verdict::Better, _) => write!(
                f,
                "Better: {new} is stronger than {old}, by {by}.\n\
                 A robot that is no stronger gets this verdict at most {risk} % of the time."
            ),
            (Verdict::NotBetter, _) => write!(
                f,
                "Not better: {new} is not {margin} rating points stronger than {old}, by {by}.\n\
                 A robot that is so much stronger gets this verdict at most {risk} % of the time."
            ),
            (Verdict::Undecided, Some(Reason::RepeatedGames)) => write!(
                f,
                "Undecided: the robots repeat the same games, which cannot tell whether {new} is stronger than {old}.\n\
                 Give each map its own first moves with --openings {}.",
                report.suggested_openings()
            ),
            (Verdict::Undecided, Some(Reason::OneSidedField)) => write!(
                f,
                "Undecided: this field cannot tell {new} from {old}, since both always beat it or neither ever does.\n\
                 Choose a field nearer to their strength, or leave out --field."
            ),
            (Verdict::Undecided, Some(Reason::TooFewGames) | None) => write!(
                f,
                "Undecided: {} games cannot tell whether {new} is stronger than {old}.\n\
                 Raise --games, or look only for a larger gain with --margin.",
                report.games
            ),
        }
    }
}
