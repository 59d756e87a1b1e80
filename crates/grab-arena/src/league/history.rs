//! How the ratings have moved, and the chart of it.

use std::fmt::Write as _;

use super::results::Results;
use super::roster::Status;
use super::standings::Standings;
use crate::report::figures::grouped;

/// The ratings are worked out at about this many moments.
const MOMENTS: f64 = 40.0;
/// The first entries get a colour and a label, and the others a grey line.
const COLOURED: usize = 8;
/// The size of the chart's plot, in the units of its picture.
const WIDTH: f64 = 760.0;
const HEIGHT: f64 = 340.0;
/// The least distance between two labels.
const LABEL_HEIGHT: f64 = 15.0;

#[derive(Default)]
pub(super) struct History {
    moments: Vec<Moment>,
    /// The part of all logs from which on the next moment is due.
    next_part: f64,
}

/// The ratings from all games up to some time. Its lists have an entry for each row.
struct Moment {
    all_games: u64,
    games: Vec<u64>,
    points: Vec<f64>,
}

pub(super) struct Chart {
    pub(super) width: f64,
    pub(super) height: f64,
    /// The grey ones first, so that they lie under the others.
    pub(super) lines: Vec<Line>,
    pub(super) labels: Vec<Label>,
    pub(super) rating_ticks: Vec<Tick>,
    pub(super) game_ticks: Vec<Tick>,
}

/// One version of an entry.
pub(super) struct Line {
    pub(super) name: String,
    /// As an SVG `polyline` takes them.
    pub(super) points: String,
    /// Its entry's place in the table, if that has a colour.
    pub(super) colour: Option<usize>,
    pub(super) is_playing: bool,
}

pub(super) struct Label {
    pub(super) name: String,
    pub(super) colour: usize,
    pub(super) y: f64,
}

pub(super) struct Tick {
    pub(super) text: String,
    pub(super) at: f64,
}

impl History {
    /// Is told of the results after each log, with the part of all logs that they are from.
    pub(super) fn observe(&mut self, results: &Results, part: f64) {
        let has_news = results.games > self.moments.last().map_or(0, |last| last.all_games);
        if has_news && (part >= self.next_part || part >= 1.0) {
            self.next_part = part + 1.0 / MOMENTS;
            self.moments.push(Moment {
                all_games: results.games,
                games: results.rows.iter().map(|row| row.games).collect(),
                points: results.duels.points(),
            });
        }
    }

    /// `None` until there is more than one moment to show.
    pub(super) fn chart(&self, standings: &Standings) -> Option<Chart> {
        if self.moments.len() < 2 {
            return None;
        }
        let scale = Scale::of(standings)?;
        let mut leaders = standings.ranking(true);
        leaders.retain(|(_, robot)| robot.standing.rating.is_some());
        leaders.truncate(COLOURED);
        let shifts = Vec::from_iter(self.moments.iter().map(|moment| moment.shift_to(standings)));

        let mut lines = Vec::new();
        for (row, robot) in standings.robots.iter().enumerate() {
            let is_playing = robot.status == Status::Playing;
            let mut points = String::new();
            for (moment, shift) in self.moments.iter().zip(&shifts) {
                if moment.games[row] == 0 {
                    continue;
                }
                let x = scale.x(moment.all_games);
                let y = scale.y(moment.points[row] + shift);
                // The first point comes twice, so that a line of one point shows as a dot.
                if points.is_empty() {
                    let _ = write!(points, "{x:.1},{y:.1}");
                }
                let _ = write!(points, " {x:.1},{y:.1}");
                if !is_playing && moment.games[row] == robot.standing.games {
                    break;
                }
            }
            if !points.is_empty() {
                lines.push(Line {
                    name: robot.standing.name.clone(),
                    points,
                    colour: leaders.iter().position(|(_, it)| it.entry == robot.entry),
                    is_playing,
                });
            }
        }
        lines.sort_by_key(|line| line.colour.is_some());

        let mut labels = Vec::<Label>::new();
        for (colour, (_, robot)) in leaders.iter().enumerate() {
            let highest = labels.last().map_or(0.0, |above| above.y + LABEL_HEIGHT);
            let lowest = HEIGHT - LABEL_HEIGHT * (leaders.len() - 1 - colour) as f64;
            let wanted = scale.y(robot.standing.rating.unwrap_or_default());
            labels.push(Label {
                name: grab_game::text::plain(&robot.entry, 28),
                colour,
                y: wanted.max(highest).min(lowest),
            });
        }
        Some(Chart {
            width: WIDTH,
            height: HEIGHT,
            lines,
            labels,
            rating_ticks: scale.rating_ticks(),
            game_ticks: scale.game_ticks(),
        })
    }
}

impl Moment {
    /// What puts its ratings on today's scale: those that had played then keep their average. Otherwise all lines
    /// would fall whenever a strong entry joins.
    fn shift_to(&self, standings: &Standings) -> f64 {
        let mut sum = 0.0;
        let mut weight = 0.0;
        for (row, robot) in standings.robots.iter().enumerate() {
            if let Some(rating) = robot.standing.rating {
                sum += self.games[row] as f64 * (rating - self.points[row]);
                weight += self.games[row] as f64;
            }
        }
        sum / weight.max(1.0)
    }
}

/// From games and ratings to places in the chart.
struct Scale {
    games: f64,
    low: f64,
    high: f64,
}

impl Scale {
    /// Holds today's ratings with some room. The wild ones from an entry's first few games may lie outside.
    fn of(standings: &Standings) -> Option<Self> {
        let robots = standings.robots.iter();
        let sound = robots.filter(|robot| robot.status != Status::SetAside);
        let ratings = sound.filter_map(|robot| robot.standing.rating);
        let low = ratings.clone().reduce(f64::min)?;
        let high = ratings.reduce(f64::max)?;
        let room = 40.0 + 0.1 * (high - low);
        Some(Self {
            games: standings.games as f64,
            low: low - room,
            high: high + room,
        })
    }

    fn x(&self, games: u64) -> f64 {
        WIDTH * games as f64 / self.games
    }

    fn y(&self, rating: f64) -> f64 {
        HEIGHT * (self.high - rating) / (self.high - self.low)
    }

    fn rating_ticks(&self) -> Vec<Tick> {
        let tick = |rating: i64| Tick {
            text: rating.to_string(),
            at: self.y(rating as f64),
        };
        round_numbers(self.low, self.high).map(tick).collect()
    }

    fn game_ticks(&self) -> Vec<Tick> {
        let tick = |games: i64| Tick {
            text: grouped(games.unsigned_abs()),
            at: self.x(games.unsigned_abs()),
        };
        round_numbers(0.0, self.games).map(tick).collect()
    }
}

/// At most nine evenly spaced numbers in a range, at a step of 1, 2 or 5 times a power of ten.
fn round_numbers(low: f64, high: f64) -> impl Iterator<Item = i64> {
    let mut steps = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
    let step = steps.find(|&step| 8.0 * step as f64 >= high - low);
    let step = step.unwrap_or(i64::MAX);
    let first = (low / step as f64).ceil() as i64;
    let last = (high / step as f64).floor() as i64;
    (first..=last).map(move |index| index * step)
}
