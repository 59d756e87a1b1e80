//! Turns lessons into better weights.

use champion::duel::features::Describer;
use champion::duel::network::{DuelNetwork, POOLED, Pool, Units, WIDTH, weighted_sum};
use grab_robot_api::prelude::*;

use crate::play::Lesson;

/// How long Adam remembers the gradient and its square.
const MOMENTUM: f32 = 0.9;
const SCALE_MEMORY: f32 = 0.998;
/// Keeps Adam's sums from becoming so small that arithmetic on them is slow.
const TINY: f32 = 1e-12;

/// A network with the running sums of the Adam optimiser, each shaped like it.
pub(crate) struct Learner {
    pub(crate) network: DuelNetwork,
    gradient: DuelNetwork,
    mean: DuelNetwork,
    mean_square: DuelNetwork,
}

impl Learner {
    pub(crate) fn new(network: DuelNetwork) -> Learner {
        Learner {
            network,
            gradient: DuelNetwork::ZERO,
            mean: DuelNetwork::ZERO,
            mean_square: DuelNetwork::ZERO,
        }
    }

    /// Moves each weight by about `size`, so that the network's values come nearer to the lessons'.
    pub(crate) fn learn<'a>(&mut self, lessons: impl Iterator<Item = &'a Lesson>, size: f32) {
        let backwards = self.network.sides.each_ref().map(|side| {
            std::array::from_fn(|to| std::array::from_fn(|from| side.second[from][to]))
        });
        for lesson in lessons {
            self.study(lesson, &backwards);
        }
        let weights = self.network.rows().zip(self.gradient.rows());
        let memories = self.mean.rows().zip(self.mean_square.rows());
        for ((weights, gradients), (means, squares)) in weights.zip(memories) {
            adam_step(weights, &std::mem::take(gradients), means, squares, size);
        }
    }

    /// Adds one lesson to the gradient. `backwards` has each side's second layer, transposed.
    fn study(&mut self, lesson: &Lesson, backwards: &[[Units; WIDTH]; 2]) {
        let network = &self.network;
        let gradient = &mut self.gradient;
        let mut describer = Describer::new(lesson.view.map());
        let setting = describer.setting(&lesson.view);
        let primed = network.sides.each_ref().map(|side| side.prime(&setting));
        let countries = describer.describe(&lesson.view);
        let weight = Pool::weight(countries.len());
        let mut pool = Pool::default();
        let mut layers = Vec::with_capacity(countries.len());
        for country in countries {
            let side = country.side;
            let found = network.sides[side].look_at(&primed[side], &country.features);
            pool.add(side, &found[1], weight);
            layers.push(found);
        }
        let last = network.last_layer(&pool);

        // One country matters less on a larger map, so errors are smaller there and must count for more.
        let error = (lesson.value - network.value(&lesson.view, &last)) / weight;
        add_scaled(&mut gradient.output, &last, error);
        let last_pull = where_active(&last, network.output.map(|weight| weight * error));
        add_scaled(&mut gradient.last_bias, &last_pull, 1.0);
        add_products(&mut gradient.last, &pool.inputs(), &last_pull);
        let pool_pull: [f32; POOLED] =
            std::array::from_fn(|input| dot(&network.last[input], &last_pull));
        let (pool_pull, _) = pool_pull.as_chunks::<WIDTH>();

        let mut first_pulls = [[0.0; WIDTH]; 2];
        for (country, [first, second]) in countries.iter().zip(&layers) {
            let side = country.side;
            let gradient = &mut gradient.sides[side];
            let sum_pull = &pool_pull[side];
            let peak_pull = &pool_pull[2 + side];
            let peaks = &pool.peaks[side];
            let pull = std::array::from_fn(|unit| {
                let is_peak = f32::from(u8::from(second[unit] == peaks[unit]));
                sum_pull[unit] * weight + peak_pull[unit] * is_peak
            });
            let pull = where_active(second, pull);
            add_scaled(&mut gradient.second_bias, &pull, 1.0);
            add_products(&mut gradient.second, first, &pull);
            let pull = where_active(first, weighted_sum(&[0.0; WIDTH], &backwards[side], &pull));
            add_scaled(&mut first_pulls[side], &pull, 1.0);
            add_products(&mut gradient.first, &country.features, &pull);
        }
        for (gradient, pull) in gradient.sides.iter_mut().zip(&first_pulls) {
            add_scaled(&mut gradient.first_bias, pull, 1.0);
            add_products(&mut gradient.setting, &setting, pull);
        }
    }
}

#[inline(never)] // Inlined, it is vectorised badly.
fn adam_step(
    weights: &mut Units,
    gradients: &Units,
    means: &mut Units,
    squares: &mut Units,
    size: f32,
) {
    for unit in 0..WIDTH {
        let gradient = gradients[unit] + TINY;
        means[unit] += (1.0 - MOMENTUM) * (gradient - means[unit]);
        squares[unit] += (1.0 - SCALE_MEMORY) * (gradient * gradient - squares[unit]);
        weights[unit] += size * means[unit] / (squares[unit].sqrt() + 1e-6);
    }
}

/// A network whose units all differ, and whose output is small.
pub(crate) fn untrained(rng: &mut Rng) -> DuelNetwork {
    let mut network = DuelNetwork::ZERO;
    let mut scatter = |rows: &mut [Units]| {
        let spread = 3.0 / (rows.len() as f32).sqrt();
        for weight in rows.as_flattened_mut() {
            *weight = (rng.unit() as f32 - 0.5) * spread;
        }
    };
    for side in &mut network.sides {
        scatter(&mut side.first);
        scatter(&mut side.second);
    }
    scatter(&mut network.last);
    network.last_bias = [0.5; WIDTH];
    network.output = std::array::from_fn(|unit| if unit % 2 == 0 { 0.05 } else { -0.05 });
    network
}

/// A pull passes only through units that are above 0.
fn where_active(units: &Units, pull: Units) -> Units {
    std::array::from_fn(|unit| if units[unit] > 0.0 { pull[unit] } else { 0.0 })
}

fn dot(a: &Units, b: &Units) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn add_scaled(sum: &mut Units, row: &Units, factor: f32) {
    *sum = std::array::from_fn(|unit| sum[unit] + row[unit] * factor);
}

/// Adds to each row the pull times that row's input.
fn add_products(rows: &mut [Units], inputs: &[f32], pull: &Units) {
    let pull = *pull;
    for (row, &input) in rows.iter_mut().zip(inputs) {
        // Without `black_box` the compiler vectorises across the rows, which is many times slower.
        add_scaled(std::hint::black_box(row), &pull, input);
    }
}
