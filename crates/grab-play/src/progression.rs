//! How a recorded game went: each seat's figures after each round, and the rounds in which it turned.

use std::fmt;

use grab_game::{PlayerId, View};
use grab_match::{Event, FaultKind};

use crate::details::GameDetails;
use crate::timeline::Timeline;

/// A setback is the worst stretch of at most this part of the game's rounds.
const STRETCHES: usize = 20;

/// Where one seat stands.
#[derive(Clone, Debug, PartialEq)]
pub struct SeatFigures {
    /// Its [`View::score`].
    pub score: f64,
    /// The game's further [`figures`](GameDetails::figures).
    pub others: Vec<(&'static str, f64)>,
    /// Whether it still takes part.
    pub is_playing: bool,
}

impl SeatFigures {
    /// Every seat's figures in a position.
    pub fn all<G: GameDetails>(view: &G::View) -> Vec<Self> {
        let of_seat = |seat| Self {
            score: view.score(seat),
            others: G::figures(view, seat),
            is_playing: G::is_playing(view, seat),
        };
        PlayerId::all(view.seats()).map(of_seat).collect()
    }
}

/// A round that mattered to a seat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TurningPoint {
    /// The round in which it happened, or began.
    pub round: usize,
    /// Whom it happened to.
    pub seat: PlayerId,
    /// What happened.
    pub change: Change,
}

/// What happens at a [`TurningPoint`]. It prints as a phrase that follows the seat's name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    /// Its robot has its first fault.
    Fault(FaultKind),
    /// It has a higher score than ever again, and ends with less.
    Peak(f64),
    /// It has been alone in the lead, and never is again.
    LostLead,
    /// It is alone in the lead from now to the end.
    TookLead,
    /// Its worst stretch begins.
    Setback {
        /// The stretch's last round.
        until: usize,
        /// How much it loses, in the unit of the score.
        loss: f64,
        /// Whether that is counted against its best rival's score.
        is_relative: bool,
    },
    /// It gives up.
    Resigned,
    /// It is out of the game.
    Out,
}

impl Change {
    /// A name for programs, which stays the same in later releases.
    pub fn kind(self) -> &'static str {
        match self {
            Self::Fault(_) => "fault",
            Self::Peak(_) => "peak",
            Self::LostLead => "lost_lead",
            Self::TookLead => "took_lead",
            Self::Setback { .. } => "setback",
            Self::Resigned => "resigned",
            Self::Out => "out",
        }
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Fault(_) => write!(f, "has its first fault"),
            Self::Peak(score) => write!(f, "is at its peak, with a score of {}", tenths(score)),
            Self::LostLead => write!(f, "loses the lead, and does not regain it"),
            Self::TookLead => write!(f, "takes the lead, and keeps it"),
            Self::Setback {
                until,
                loss,
                is_relative,
            } => {
                let loss = tenths(loss);
                let what = if is_relative {
                    format!("its best rival gains {loss} on it")
                } else {
                    format!("its score falls by {loss}")
                };
                write!(f, "has its worst setback: {what}, up to round {until}")
            }
            Self::Resigned => write!(f, "resigns"),
            Self::Out => write!(f, "is out"),
        }
    }
}

/// A figure as people are shown it: rounded to one decimal.
pub fn tenths(figure: f64) -> f64 {
    // Adding 0 turns -0 into 0.
    (figure * 10.0).round() / 10.0 + 0.0
}

/// A game, round by round.
#[derive(Clone, Debug, PartialEq)]
pub struct Progression {
    /// Each seat's figures after each round. Round 0 is the start.
    pub rounds: Vec<Vec<SeatFigures>>,
    /// In the order of their rounds. Peaks, lost leads and setbacks are named only for seats that do not end in front.
    pub turning_points: Vec<TurningPoint>,
}

impl Progression {
    /// Goes through a game.
    pub fn of<G: GameDetails>(timeline: &Timeline<G>) -> Self {
        let mut game = timeline.at(0);
        let mut progression = Self {
            rounds: Vec::new(),
            turning_points: Vec::new(),
        };
        let mut position = 0;
        for (round, end) in timeline.round_ends().enumerate() {
            while position < end {
                let event = &timeline.record().events[position];
                progression.note_event(round, game.view().turn(), event);
                timeline.advance(&mut game, position);
                position += 1;
            }
            progression.rounds.push(SeatFigures::all::<G>(game.view()));
        }
        // A seat's share falls only when the seat loses something. Other scores mostly rise, the loser's too.
        progression.find_turning_points(!G::SCORES_ARE_SHARES);
        progression
    }

    fn note_event<M>(&mut self, round: usize, turn: Option<PlayerId>, event: &Event<M>) {
        match (event, turn) {
            (Event::Resign(seat), _) => self.add(round, *seat, Change::Resigned),
            (Event::Fault(kind), Some(seat)) => {
                let is_earlier_fault = |point: &TurningPoint| {
                    point.seat == seat && matches!(point.change, Change::Fault(_))
                };
                if !self.turning_points.iter().any(is_earlier_fault) {
                    self.add(round, seat, Change::Fault(*kind));
                }
            }
            _ => {}
        }
    }

    fn add(&mut self, round: usize, seat: PlayerId, change: Change) {
        self.turning_points.push(TurningPoint {
            round,
            seat,
            change,
        });
    }

    fn find_turning_points(&mut self, is_relative: bool) {
        for seat in PlayerId::all(self.rounds[0].len()) {
            let own = || self.rounds.iter().map(|seats| &seats[seat.index()]);
            let scores: Vec<f64> = own().map(|figures| figures.score).collect();
            let out = own().position(|figures| !figures.is_playing);
            let leads: Vec<f64> = self.rounds.iter().map(|seats| lead(seats, seat)).collect();

            if leads[leads.len() - 1] > 0.0 {
                let last_behind = leads.iter().rposition(|&lead| lead <= 0.0);
                let round = last_behind.map_or(0, |round| round + 1);
                self.add(round, seat, Change::TookLead);
            } else {
                if let Some(round) = peak(&scores) {
                    self.add(round, seat, Change::Peak(scores[round]));
                }
                if let Some(round) = leads.iter().rposition(|&lead| lead > 0.0)
                    && round > 0
                {
                    self.add(round + 1, seat, Change::LostLead);
                }
                let values = if is_relative { &leads } else { &scores };
                let while_playing = &values[..=out.unwrap_or(values.len() - 1)];
                if let Some([from, until]) = steepest_fall(while_playing) {
                    let loss = values[from] - values[until];
                    let setback = Change::Setback {
                        until,
                        loss,
                        is_relative,
                    };
                    self.add(from + 1, seat, setback);
                }
            }
            if let Some(round) = out {
                self.add(round, seat, Change::Out);
            }
        }
        self.turning_points.sort_by_key(|point| point.round);
    }
}

/// How far a seat is ahead of its best rival. It is negative for a seat that is behind.
fn lead(seats: &[SeatFigures], seat: PlayerId) -> f64 {
    let mut best_rival = f64::NEG_INFINITY;
    for (index, rival) in seats.iter().enumerate() {
        if index != seat.index() {
            best_rival = best_rival.max(rival.score);
        }
    }
    seats[seat.index()].score - best_rival
}

/// The last round with the highest score, unless that is the start or the end.
fn peak(scores: &[f64]) -> Option<usize> {
    let round = (0..scores.len()).max_by(|&a, &b| scores[a].total_cmp(&scores[b]))?;
    (scores[round] > scores[0] && round + 1 < scores.len()).then_some(round)
}

/// The two rounds, at most a stretch apart, between which a value falls most. Of equal falls it is the first and
/// shortest.
fn steepest_fall(values: &[f64]) -> Option<[usize; 2]> {
    let stretch = (values.len() / STRETCHES).clamp(1, 100);
    let mut steepest = None;
    let mut deepest = 0.0;
    for until in 1..values.len() {
        for from in (until.saturating_sub(stretch)..until).rev() {
            let fall = values[from] - values[until];
            if fall > deepest {
                deepest = fall;
                steepest = Some([from, until]);
            }
        }
    }
    steepest
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The turning points of two seats with these scores, as round, seat and kind.
    fn turns(scores: &[[f64; 2]], is_relative: bool) -> Vec<(usize, u8, &'static str)> {
        let figures = |score| SeatFigures {
            score,
            others: Vec::new(),
            is_playing: is_relative || score > 0.0,
        };
        let mut progression = Progression {
            rounds: scores.iter().map(|pair| pair.map(figures).into()).collect(),
            turning_points: Vec::new(),
        };
        progression.find_turning_points(is_relative);
        let points = progression.turning_points.iter();
        points
            .map(|point| (point.round, point.seat.0, point.change.kind()))
            .collect()
    }

    #[test]
    fn a_loser_peaks_loses_the_lead_collapses_and_is_out() {
        let shares = [50.0, 45.0, 70.0, 60.0, 48.0, 10.0, 0.0].map(|own| [own, 100.0 - own]);
        assert_eq!(
            turns(&shares, false),
            [
                (2, 0, "peak"),
                (4, 0, "lost_lead"),
                (4, 1, "took_lead"),
                (5, 0, "setback"),
                (6, 0, "out"),
            ]
        );
    }

    #[test]
    fn where_scores_only_rise_a_setback_is_the_rivals_gain() {
        let points = [[0.0, 0.0], [0.0, 1.0], [1.0, 9.0], [2.0, 9.0]];
        assert_eq!(
            turns(&points, true),
            [(1, 1, "took_lead"), (2, 0, "setback")]
        );
        assert_eq!(turns(&[[0.0, 0.0]; 3], true), []);
        assert_eq!(turns(&[[0.0, 0.0]], true), []);
        let setback = Change::Setback {
            until: 2,
            loss: 7.0,
            is_relative: true,
        };
        assert_eq!(
            setback.to_string(),
            "has its worst setback: its best rival gains 7 on it, up to round 2"
        );
    }

    #[test]
    fn a_lead_that_a_seat_has_only_at_the_start_is_no_turning_point() {
        assert_eq!(
            turns(&[[51.0, 49.0], [40.0, 60.0]], false),
            [(1, 0, "setback"), (1, 1, "took_lead")]
        );
    }

    #[test]
    fn a_setback_in_a_long_game_takes_several_rounds() {
        let mut values = [9.0; 60];
        values[10] = 6.0;
        values[30..].fill(5.0);
        values[29] = 7.0;
        assert_eq!(steepest_fall(&values), Some([28, 30]));
    }
}
