//! What each point is worth in the long run, from many simulated games.
//!
//! Chance gives each point now to one side and now to the other. The difference that this makes to the captures round
//! it is the point's worth, so one game tells something about many points at once.

use grab_robot_api::dots::prelude::*;

use crate::ranking::best_first;
use crate::simulation::Simulation;

/// Only points within so many steps of a live dot are played.
const REACH: i8 = 3;
/// For each round of games, how many of the most interesting points are drawn before all others.
const FRONTS: [usize; 4] = [60, 42, 29, 20];
/// How many of a game's first drawn dots are credited with its result, each less than the one before.
const CREDITED: usize = 30;
/// A capture this many steps from a dot counts half towards that dot's result.
const HALF_CREDIT_DISTANCE: f64 = 5.0;
/// Results beyond this are damped, so that one freak game does not outweigh the rest.
const LARGE_RESULT: f64 = 20.0;
/// The weight of games at which a point's measured worth is half believed.
const HALF_BELIEF: f64 = 15.0;
/// The share of what is known about a point that is kept from one move to the next, if no dot fell near it.
const KEPT: f64 = 0.7;
/// Within this many steps of a new dot, less is kept.
const DISTURBED: u8 = 4;

/// A weighted sum of results.
#[derive(Clone, Copy, Default)]
struct Tally {
    weight: f64,
    sum: f64,
}

/// For each point, how the games went for the first side when each side drew it.
#[derive(Default)]
pub(crate) struct Survey {
    width: usize,
    tallies: Vec<[Tally; 2]>,
    dots_seen: u32,
}

impl Survey {
    /// Brings the survey up to date with a position, by simulating about so many games.
    pub(crate) fn update(&mut self, view: &DotsView, games: usize, rng: &mut Rng) {
        self.fade(view);
        let board = view.board();
        let mut order = near_dots(board);
        let mut simulation = Simulation::new(view);
        let mut changes = Vec::new();
        for front in FRONTS {
            // Shuffling first keeps ties from favouring the top of the board.
            rng.shuffle(&mut order);
            order = best_first(order.into_iter(), |point| self.interest(view, point));
            let front = front.min(order.len());
            for _ in 0..games.div_ceil(FRONTS.len()) {
                rng.shuffle(&mut order[..front]);
                rng.shuffle(&mut order[front..]);
                simulation.run(&order, rng);
                changes.clear();
                let end = simulation.board();
                changes.extend(
                    end.captured_since(board)
                        .map(|point| (point, value(end, point) - value(board, point))),
                );
                changes.retain(|&(_, change)| change != 0.0);
                self.credit(simulation.drawn(), &changes);
            }
        }
    }

    /// How much a side's lead grows if it takes the point instead of leaving it to the other side.
    pub(crate) fn worth(&self, point: Point) -> f64 {
        // The difference of the two means, shrunk towards 0 while either rests on few games.
        let [first, second] = self.tallies[self.index(point)];
        let evidence = first.weight * second.weight + HALF_BELIEF * (first.weight + second.weight);
        if evidence > 0.0 {
            (first.sum * second.weight - second.sum * first.weight) / evidence
        } else {
            0.0
        }
    }

    /// How much a point deserves more games: for being good, for looking good, or for being little known.
    fn interest(&self, view: &DotsView, point: Point) -> f64 {
        const PER_URGENCY: f64 = 0.03;
        const CURIOSITY: f64 = 5.0;
        let [first, second] = self.tallies[self.index(point)];
        let doubt = CURIOSITY / (first.weight + second.weight + HALF_BELIEF).sqrt();
        self.worth(point)
            + PER_URGENCY * f64::from(view.board().urgency(view.side(), point))
            + doubt
    }

    /// Credits a game's drawn dots with what it changed in the first side's lead, point by point.
    fn credit(&mut self, drawn: &[(Side, Point)], changes: &[(Point, f64)]) {
        for (when, &(side, point)) in drawn.iter().enumerate().take(CREDITED) {
            let remoteness = |at: Point| f64::from(at.distance(point)) / HALF_CREDIT_DISTANCE;
            let result: f64 = changes
                .iter()
                .map(|&(at, change)| change / (1.0 + remoteness(at) * remoteness(at)))
                .sum();
            let weight = 1.0 - when as f64 / CREDITED as f64;
            let index = self.index(point);
            let tally = &mut self.tallies[index][side.index()];
            tally.weight += weight;
            tally.sum += weight * result / (1.0 + result.abs() / LARGE_RESULT).sqrt();
        }
    }

    /// Forgets some of what is known, and most of it near the latest dots.
    fn fade(&mut self, view: &DotsView) {
        let board = view.board();
        self.width = board.width().into();
        self.tallies
            .resize(board.points().count(), Default::default());
        let unseen = view.dots_placed().saturating_sub(self.dots_seen) as usize;
        self.dots_seen = view.dots_placed();
        for (point, tallies) in board.points().zip(&mut self.tallies) {
            let nearest = view
                .recent()
                .iter()
                .rev()
                .take(unseen)
                .map(|played| played.point.distance(point))
                .min();
            let kept = KEPT * f64::from(nearest.unwrap_or(0).min(DISTURBED)) / f64::from(DISTURBED);
            *tallies = tallies.map(|Tally { weight, sum }| Tally {
                weight: weight * kept,
                sum: sum * kept,
            });
        }
    }

    fn index(&self, point: Point) -> usize {
        usize::from(point.y) * self.width + usize::from(point.x)
    }
}

/// The free points within reach of a live dot.
fn near_dots(board: &Board) -> Vec<Point> {
    let steps =
        || (-REACH..=REACH).flat_map(|down| (-REACH..=REACH).map(move |right| (right, down)));
    let is_near = |point: &Point| {
        steps().any(|(right, down)| board.live_dot(point.offset(right, down)).is_some())
    };
    board.free_points().filter(is_near).collect()
}

/// What a point adds to the first side's lead.
fn value(board: &Board, point: Point) -> f64 {
    let counts = |owner: &Side| {
        board.scoring() == Scoring::Area || board.dot(point) == Some(owner.opponent())
    };
    match board.base_owner(point).filter(counts) {
        Some(Side::First) => 1.0,
        Some(Side::Second) => -1.0,
        None => 0.0,
    }
}
