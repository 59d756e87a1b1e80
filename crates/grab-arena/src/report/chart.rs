//! The chart of a lost game: each seat's score by round. `templates/chart.html` draws it.

use std::collections::BTreeMap;
use std::error::Error;

use askama::Template;
use grab_match::Colour;
use grab_play::progression::{Change, Progression, tenths};

/// The size of the area that the lines are drawn in.
const WIDTH: f64 = 420.0;
const HEIGHT: f64 = 130.0;
/// About the most points that a line is drawn through.
const MAX_POINTS: usize = 200;

/// What has come of charting some games, by their numbers.
pub(crate) type Charts = BTreeMap<u64, Result<ChartedGame, NoChart>>;

/// Why a game has no chart.
#[derive(Debug, thiserror::Error)]
pub(crate) enum NoChart {
    #[error("a robot ran out of time, so the game cannot be repeated")]
    Timeout,
    #[error("playing it again would take too long")]
    TooSlow,
    #[error("{0}")]
    Failed(Box<dyn Error>),
}

/// A game that has been played again, as a chart needs it.
#[derive(Clone, Debug)]
pub(crate) struct ChartedGame {
    /// What the score measures.
    pub(crate) title: &'static str,
    /// Each seat's robot.
    pub(crate) names: Vec<String>,
    pub(crate) colours: Vec<Colour>,
    pub(crate) progression: Progression,
}

#[derive(Template)]
#[template(path = "chart.html")]
pub(super) struct Chart<'a> {
    title: &'static str,
    last_round: usize,
    lowest: f64,
    highest: f64,
    lines: Vec<Line<'a>>,
    moments: Vec<Moment>,
}

/// One seat's scores.
struct Line<'a> {
    name: &'a str,
    colour: String,
    is_loser: bool,
    points: String,
}

/// A turning point.
struct Moment {
    x: f64,
    text: String,
}

impl<'a> Chart<'a> {
    /// The chart of a game, with the line and the turning points of the seat that lost it brought out.
    pub(super) fn new(game: &'a ChartedGame, loser: usize) -> Self {
        let rounds = &game.progression.rounds;
        let last_round = rounds.len() - 1;
        let scores = || rounds.iter().flatten().map(|seat| seat.score);
        let lowest = scores().fold(0.0, f64::min).floor();
        let highest = scores().fold(1.0, f64::max).ceil();
        let x = |round: usize| tenths(WIDTH * round as f64 / last_round.max(1) as f64);
        let y = |score: f64| tenths(HEIGHT * (highest - score) / (highest - lowest));

        let step = rounds.len().div_ceil(MAX_POINTS);
        let mut lines = Vec::new();
        for (seat, name) in game.names.iter().enumerate() {
            let drawn = (0..last_round).step_by(step).chain([last_round]);
            let points =
                drawn.map(|round| format!("{},{} ", x(round), y(rounds[round][seat].score)));
            let Colour(red, green, blue) = game.colours[seat];
            lines.push(Line {
                name,
                colour: format!("rgb({red} {green} {blue})"),
                is_loser: seat == loser,
                points: points.collect(),
            });
        }

        let mut moments = Vec::new();
        for point in &game.progression.turning_points {
            let seat = point.seat.index();
            let who = if seat == loser {
                "it".to_owned()
            } else if point.change == Change::TookLead {
                format!("seat {seat}")
            } else {
                continue;
            };
            moments.push(Moment {
                x: x(point.round),
                text: format!("Round {}: {who} {}.", point.round, point.change),
            });
        }
        Self {
            title: game.title,
            last_round,
            lowest,
            highest,
            lines,
            moments,
        }
    }
}
