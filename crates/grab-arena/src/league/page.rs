//! A league as a web page. `templates/league.html` lays it out, and escapes every value.

use std::path::Path;

use askama::Template;
use grab_host::args::RobotArgs;
use grab_host::files::{FileKind, Outputs};

use super::builds::Loader;
use super::error::LeagueError;
use super::folder::League;
use super::history::{Chart, History};
use super::showcase::ShownGame;
use super::standings::{EntryStanding, Standings};
use crate::Measure;
use crate::report::figures::{counted, grouped, percent};

impl League {
    /// Writes the standings, the ratings' history and some games as a page. The games are those that are `asked` for
    /// and some of the leaders'. They are played again, and their records go into a folder beside the page.
    ///
    /// # Errors
    /// If a file cannot be written or is in the way, or a game that was asked for is in no log.
    pub fn write_page(
        &mut self,
        path: &Path,
        by: Measure,
        asked: &[u64],
        force: bool,
        loading: &RobotArgs,
    ) -> Result<Standings, LeagueError> {
        let logs = self.logs()?.into_iter().map(|log| log.path);
        let mut outputs = Outputs::new(logs.chain([self.file()]), force);
        let output = outputs.add(path, FileKind::Html)?;
        let (standings, history) = self.standings_with_history(by)?;
        let loader = Loader::new(self, loading)?;
        let games = self.save_games(&standings, asked, path, &mut outputs, &loader)?;
        let page = Page::new(self, &standings, &history, games);
        output.write(page.to_string().as_bytes())?;
        Ok(standings)
    }

    pub(super) fn standings_with_history(
        &mut self,
        by: Measure,
    ) -> Result<(Standings, History), LeagueError> {
        let mut history = History::default();
        let results = self.read_results(by, |results, part| history.observe(results, part))?;
        Ok((self.standings_of(results, by), history))
    }
}

#[derive(Template)]
#[template(path = "league.html")]
pub(super) struct Page<'a> {
    name: String,
    standings: &'a Standings,
    playing: Vec<&'a EntryStanding>,
    others: Vec<&'a EntryStanding>,
    chart: Option<Chart>,
    games: Vec<ShownGame>,
    /// The lowest and the highest end of the intervals of those that are playing.
    span: [f64; 2],
}

/// A rating with its interval and the average, in per cent of the bar's width.
struct RatingBar {
    low: f64,
    width: f64,
    rating: f64,
    average: f64,
}

impl<'a> Page<'a> {
    pub(super) fn new(
        league: &League,
        standings: &'a Standings,
        history: &History,
        games: Vec<ShownGame>,
    ) -> Self {
        let ranking = |playing| {
            let ranking = standings.ranking(playing).into_iter();
            Vec::from_iter(ranking.map(|(_, robot)| robot))
        };
        let playing = ranking(true);
        let mut span = [-1.0, 1.0];
        for [low, high] in playing.iter().copied().filter_map(interval_of) {
            span = [low.min(span[0]), high.max(span[1])];
        }
        Self {
            name: league.name(),
            standings,
            playing,
            others: ranking(false),
            chart: history.chart(standings),
            games,
            span,
        }
    }

    fn bar(&self, robot: &EntryStanding) -> Option<RatingBar> {
        let [low, high] = interval_of(robot)?;
        let place = |rating: f64| 100.0 * (rating - self.span[0]) / (self.span[1] - self.span[0]);
        Some(RatingBar {
            low: place(low),
            width: place(high) - place(low),
            rating: place(low.midpoint(high)),
            average: place(0.0),
        })
    }
}

fn interval_of(robot: &EntryStanding) -> Option<[f64; 2]> {
    let rating = robot.standing.rating?;
    let margin = robot.standing.rating_margin?;
    Some([rating - margin, rating + margin])
}
