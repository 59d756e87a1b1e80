//! Simultaneous perturbation stochastic approximation (SPSA, by Spall).
//!
//! The two candidates of a pair lie on opposite sides of the present point, in a random direction that changes all
//! coordinates at once. The point then moves toward those that did better. No candidate is ever kept for its own
//! results, which are mostly luck: the answer is the average of the last points.

use grab_game::{Rng, Seed};

use super::space::Axis;

/// The most pairs in a generation. More games go into more maps for each.
pub(super) const MOST_PAIRS: u64 = 16;
const MOST_GENERATIONS: u64 = 100;
/// How far a candidate lies from the point on each axis, on average, in the first generation and in the last.
const REACH: [f64; 2] = [0.25, 0.1];
/// The same for a step by chance alone, times the root of the number of generations.
const STEP: [f64; 2] = [0.3, 0.09];
/// The answer is the average over this part of the generations.
const AVERAGED: f64 = 1.0 / 3.0;

/// How a number of games is spent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Budget {
    pub(super) generations: u64,
    pub(super) pairs: u64,
    /// The maps of a generation. Each candidate plays each of them from every seat.
    pub(super) maps: u64,
}

impl Budget {
    /// Spends nearly all of `games`, which must be enough for one pair on one map.
    pub(super) fn new(games: u64, seats: usize) -> Self {
        let trials = games / (2 * seats as u64);
        let generations = (trials * 6).isqrt().min(MOST_GENERATIONS).min(trials);
        let per_generation = trials / generations;
        let maps = per_generation.div_ceil(MOST_PAIRS);
        let pairs = per_generation / maps;
        Self {
            generations: trials / (pairs * maps),
            pairs,
            maps,
        }
    }

    pub(super) fn candidates(self) -> usize {
        2 * self.pairs as usize
    }
}

pub(super) struct Search {
    axes: Vec<Axis>,
    budget: Budget,
    seed: Seed,
    generation: u64,
    point: Vec<f64>,
    /// The points that the answer is the average of.
    last_points: Vec<Vec<f64>>,
}

impl Search {
    pub(super) fn new(axes: Vec<Axis>, budget: Budget, seed: Seed) -> Self {
        Self {
            point: axes.iter().map(|axis| axis.start).collect(),
            axes,
            budget,
            seed,
            generation: 0,
            last_points: Vec::new(),
        }
    }

    /// This generation's candidates. Those of a pair follow each other.
    pub(super) fn candidates(&self) -> Vec<Vec<f64>> {
        let reach = self.by_now(REACH);
        let mut candidates = Vec::new();
        for direction in self.directions() {
            for side in [1.0, -1.0] {
                let mut candidate = self.point.clone();
                for ((at, part), axis) in candidate.iter_mut().zip(&direction).zip(&self.axes) {
                    *at += side * part * reach.max(axis.least_reach);
                }
                candidates.push(candidate);
            }
        }
        candidates
    }

    /// Takes the fitness of each candidate, in any unit, and begins the next generation.
    pub(super) fn learn(&mut self, fitness: &[i64]) {
        let mut pull = vec![0.0; self.axes.len()];
        let mut squares = 0.0;
        for (direction, &[first, second]) in self.directions().iter().zip(fitness.as_chunks().0) {
            let lead = (first - second) as f64;
            squares += lead * lead;
            for (pull, part) in pull.iter_mut().zip(direction) {
                *pull += lead * part;
            }
        }
        // Dividing by the size of the leads makes the step independent of how much the game's results vary.
        if squares > 0.0 {
            let step = self.by_now(STEP) / (self.budget.generations as f64 * squares).sqrt();
            for (at, pull) in self.point.iter_mut().zip(pull) {
                *at = (*at + step * pull).clamp(0.0, 1.0);
            }
        }
        self.generation += 1;
        if self.part_done() > 1.0 - AVERAGED {
            self.last_points.push(self.point.clone());
        }
    }

    /// The answer, after the last generation.
    pub(super) fn answer(&self) -> Vec<f64> {
        let average = |axis: usize| {
            let sum: f64 = self.last_points.iter().map(|point| point[axis]).sum();
            sum / self.last_points.len() as f64
        };
        (0..self.axes.len()).map(average).collect()
    }

    /// One for each pair. Each part is 0.5 to 1.5 with either sign, so that no two coordinates tie.
    fn directions(&self) -> Vec<Vec<f64>> {
        let mut rng = Rng::new(self.seed.derive(self.generation));
        let mut part = || {
            let size = 0.5 + rng.unit();
            if rng.chance(0.5) { size } else { -size }
        };
        let direction = |_| self.axes.iter().map(|_| part()).collect();
        (0..self.budget.pairs).map(direction).collect()
    }

    /// A figure that shrinks by the same factor in each generation.
    fn by_now(&self, [first, last]: [f64; 2]) -> f64 {
        first * (last / first).powf(self.part_done())
    }

    fn part_done(&self) -> f64 {
        self.generation as f64 / self.budget.generations as f64
    }
}
