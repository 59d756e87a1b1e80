//! Plays a report's worst losses again, so that its page can chart them. A log holds no moves.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::replay::{ReplayError, RobotSources};
use crate::report::{Charts, NoChart};
use crate::{LogError, Logs, Report};

/// How much time the robots may need for all charts together, by what they took in the log.
const BUDGET: Duration = Duration::from_secs(30);
/// About what it costs to ask a robot in another process for a move.
const MOVE_COST: Duration = Duration::from_micros(100);

impl Logs {
    /// The page of a report on these logs, with a chart for each worst loss that can be played again in good time.
    /// `starting` is told the number of each game before it is played.
    ///
    /// # Errors
    /// As [`read`](Self::read) does. A game that cannot be played again gets the reason in place of its chart.
    pub fn page(
        &self,
        report: &Report,
        robots: &RobotSources<'_>,
        mut starting: impl FnMut(u64),
    ) -> Result<String, LogError> {
        // Every robot's worst loss comes before any robot's second worst.
        let mut wanted = Vec::new();
        for robot in &report.robots {
            let numbers = robot.worst_losses.iter().map(|loss| loss.game);
            wanted.extend(numbers.enumerate());
        }
        wanted.sort_by_key(|&(place, _)| place);
        let numbers = Vec::from_iter(wanted.into_iter().map(|(_, number)| number));
        let mut games = self.games(&numbers)?;

        let mut charts: Charts = BTreeMap::new();
        let mut left = BUDGET;
        for number in numbers {
            let Some(game) = games.remove(&number) else {
                continue;
            };
            let cost = game
                .thinking_time()
                .saturating_add(MOVE_COST * game.moves());
            let chart = if game.had_timeout() {
                Err(NoChart::Timeout)
            } else if cost > left {
                Err(NoChart::TooSlow)
            } else {
                starting(number);
                let charted = game.chart(robots);
                if !matches!(charted, Err(ReplayError::NotInstalled { .. })) {
                    left -= cost;
                }
                charted.map_err(|error| NoChart::Failed(error.into()))
            };
            charts.insert(number, chart);
        }
        Ok(report.to_html_with(&charts))
    }
}
