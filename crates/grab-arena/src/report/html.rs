//! A report as one page that needs no other file. `templates/report.html` lays it out, and escapes every value.

use askama::Template;

use super::chart::{Chart, Charts, NoChart};
use super::data::{Bin, Breakdown, Loss, Report, Standing};
use super::figures::{NONE, counted, grouped, percent};
use super::text::fault_lines;

/// The height of the tallest bar of game lengths, in `rem`.
const TALLEST_BAR: f64 = 9.0;
/// The opacity of the colour in a cell that is as far from par as can be.
const DEEPEST_SHADE: f64 = 0.55;
/// A table with more columns than this has narrow ones.
const ROOMY: usize = 6;

impl Report {
    /// The report as one self-contained web page, without the charts that [`Logs::page`](crate::Logs::page) adds.
    pub fn to_html(&self) -> String {
        self.to_html_with(&Charts::new())
    }

    pub(crate) fn to_html_with(&self, charts: &Charts) -> String {
        Page::new(self, charts).to_string()
    }
}

#[derive(Template)]
#[template(path = "report.html")]
struct Page<'a> {
    report: &'a Report,
    charts: &'a Charts,
    ranking: Vec<&'a Standing>,
    head_to_head: Grid,
    /// Each with the name of its property.
    breakdowns: Vec<(String, Grid)>,
    faults: Vec<String>,
}

/// A table of shares with a row for each robot.
struct Grid {
    columns: Vec<String>,
    rows: Vec<Row>,
    /// The row for all robots together, which stays at the bottom.
    total: Option<Row>,
}

struct Row {
    name: String,
    cells: Vec<Cell>,
}

/// A share that is blue above par and orange below, over the counts behind it.
struct Cell {
    value: Option<f64>,
    par: f64,
    counts: String,
}

/// A win rate with its interval and its par, in per cent of the bar's width.
struct RangeBar {
    low: f64,
    width: f64,
    rate: f64,
    par: f64,
}

impl<'a> Page<'a> {
    fn new(report: &'a Report, charts: &'a Charts) -> Self {
        let ranking: Vec<_> = report.ranking().iter().map(|&(_, robot)| robot).collect();
        let mut breakdowns = Vec::new();
        // The first breakdown is always the one by seat.
        if let Some((seats, others)) = report.breakdowns.split_first() {
            breakdowns.push((seats.by.clone(), wins_by_seat(report, seats)));
            for breakdown in others {
                let grid = wins_by(report, breakdown, |robot| robot.par.unwrap_or(0.0));
                breakdowns.push((breakdown.by.replace('_', " "), grid));
            }
        }
        Self {
            report,
            charts,
            head_to_head: head_to_head(report),
            breakdowns,
            faults: ranking.iter().copied().flat_map(fault_lines).collect(),
            ranking,
        }
    }

    fn chart(&self, loss: &Loss) -> Option<Result<Chart<'a>, &'a NoChart>> {
        let charted = self.charts.get(&loss.game)?.as_ref();
        Some(charted.map(|game| Chart::new(game, loss.seat)))
    }

    fn bar_height(&self, bin: &Bin) -> f64 {
        let counts = self.report.lengths.iter().map(|bin| bin.games);
        let most = counts.fold(1, u64::max);
        TALLEST_BAR * bin.games as f64 / most as f64
    }
}

fn head_to_head(report: &Report) -> Grid {
    let ranking = report.ranking();
    let mut columns = Vec::new();
    let mut rows = Vec::new();
    for (_, robot) in &ranking {
        let cells = ranking.iter().map(|&(other, _)| {
            let duel = robot.against[other];
            let counts = [duel.ahead, duel.level, duel.behind].map(grouped);
            Cell {
                value: duel.share(),
                par: 0.5,
                counts: counts.join(" · "),
            }
        });
        columns.push(robot.name.clone());
        rows.push(Row::of(robot, cells));
    }
    Grid {
        columns,
        rows,
        total: None,
    }
}

fn wins_by(report: &Report, breakdown: &Breakdown, par: impl Fn(&Standing) -> f64) -> Grid {
    let groups = &breakdown.groups;
    let mut rows = Vec::new();
    for (index, robot) in report.ranking() {
        let cells = groups
            .iter()
            .map(|group| Cell::of_wins(group.wins[index], group.games[index], par(robot)));
        rows.push(Row::of(robot, cells));
    }
    let columns = groups.iter().map(|group| group.label.clone()).collect();
    Grid {
        columns,
        rows,
        total: None,
    }
}

fn wins_by_seat(report: &Report, seats: &Breakdown) -> Grid {
    let par = report.decided_share() / report.seats as f64;
    let mut grid = wins_by(report, seats, |_| par);
    for column in &mut grid.columns {
        column.insert_str(0, "Seat ");
    }
    if report.robots.len() > 1 {
        let totals = seats
            .groups
            .iter()
            .map(|seat| Cell::of_wins(seat.wins.iter().sum(), seat.games.iter().sum(), par));
        grid.total = Some(Row {
            name: "All robots".to_owned(),
            cells: totals.collect(),
        });
    }
    grid
}

impl Grid {
    fn is_narrow(&self) -> bool {
        self.columns.len() > ROOMY
    }
}

impl Row {
    fn of(robot: &Standing, cells: impl Iterator<Item = Cell>) -> Self {
        Self {
            name: robot.name.clone(),
            cells: cells.collect(),
        }
    }
}

impl Cell {
    fn of_wins(wins: u64, games: u64, par: f64) -> Self {
        Self {
            value: (games > 0).then(|| wins as f64 / games as f64),
            par,
            counts: format!("{} of {}", grouped(wins), grouped(games)),
        }
    }

    fn lead(&self) -> f64 {
        self.value.map_or(0.0, |value| value - self.par)
    }

    /// The name of its colour in the style sheet.
    fn side(&self) -> &'static str {
        if self.lead() > 0.0 { "above" } else { "below" }
    }

    /// The opacity of that colour.
    fn depth(&self) -> f64 {
        let room = if self.lead() > 0.0 {
            1.0 - self.par
        } else {
            self.par
        };
        DEEPEST_SHADE * self.lead().abs() / room.max(f64::EPSILON)
    }
}

impl RangeBar {
    fn of(robot: &Standing) -> Self {
        let [low, high] = robot.win_rate_interval;
        Self {
            low: 100.0 * low,
            width: 100.0 * (high - low),
            rate: 100.0 * robot.win_rate.unwrap_or(0.0),
            par: 100.0 * robot.par.unwrap_or(0.0),
        }
    }
}
