//! A small neural network: one hidden layer of rectified units, and one output.

use grab_robot_api::prelude::Rng;

/// How many numbers describe the game as a whole. They are every network's first inputs.
pub const CONTEXT: usize = 12;
/// The width of the hidden layer.
pub const HIDDEN: usize = 64;
/// Inputs are squeezed smoothly to stay within this, so that a huge army does not swamp the rest.
const INPUT_LIMIT: f32 = 8.0;

/// A number for each hidden unit.
pub type Layer = [f32; HIDDEN];

/// A network that turns the context and `N` further inputs into a score.
#[derive(Clone, Debug, PartialEq)]
pub struct Network<const N: usize> {
    /// What each hidden unit starts from.
    pub bias: Layer,
    /// The weights of each number of the context.
    pub context: [Layer; CONTEXT],
    /// The weights of each further input.
    pub inputs: [Layer; N],
    /// The weight of each hidden unit in the score.
    pub output: Layer,
}

/// Squeezes measurements into inputs.
#[inline]
pub fn squeeze<const N: usize>(mut values: [f32; N]) -> [f32; N] {
    for value in &mut values {
        *value /= 1.0 + value.abs() / INPUT_LIMIT;
    }
    values
}

/// Fills the weights from the lines that do not start with `#`; `None` unless there is just one number for each.
pub(crate) fn read_weights<'a>(
    text: &str,
    weights: impl Iterator<Item = &'a mut f32>,
) -> Option<()> {
    let mut numbers = text
        .lines()
        .filter(|line| !line.starts_with('#'))
        .flat_map(str::split_whitespace);
    for weight in weights {
        *weight = numbers.next()?.parse().ok()?;
    }
    numbers.next().is_none().then_some(())
}

/// Adds `factor` times `row` to `sum`.
#[inline]
pub fn add_scaled(sum: &mut Layer, row: &Layer, factor: f32) {
    for (sum, weight) in sum.iter_mut().zip(row) {
        *sum += weight * factor;
    }
}

impl<const N: usize> Network<N> {
    /// A network whose weights are all 0.
    pub const ZERO: Self = Network {
        bias: [0.0; HIDDEN],
        context: [[0.0; HIDDEN]; CONTEXT],
        inputs: [[0.0; HIDDEN]; N],
        output: [0.0; HIDDEN],
    };

    /// An untrained network: its hidden units all differ, and its scores are small.
    pub fn untrained(rng: &mut Rng) -> Self {
        let mut network = Self::ZERO;
        let weights = network
            .context
            .iter_mut()
            .chain(&mut network.inputs)
            .flatten();
        for weight in weights {
            *weight = (rng.unit() as f32 - 0.5) * 4.0 / ((CONTEXT + N) as f32).sqrt();
        }
        network.output = std::array::from_fn(|unit| if unit % 2 == 0 { 0.1 } else { -0.1 });
        network
    }

    /// All the weights, in the order in which they are stored.
    pub fn rows(&mut self) -> impl Iterator<Item = &mut Layer> {
        [&mut self.bias]
            .into_iter()
            .chain(&mut self.context)
            .chain(&mut self.inputs)
            .chain([&mut self.output])
    }

    /// The context's part of the hidden layer, which all the moves of one position share.
    pub fn prime(&self, context: &[f32; CONTEXT]) -> Layer {
        let mut primed = self.bias;
        for (row, &input) in self.context.iter().zip(context) {
            add_scaled(&mut primed, row, input);
        }
        primed
    }

    /// The hidden layer.
    #[inline(never)] // Inlined into `score`, it is vectorised only half as wide.
    pub fn hidden(&self, primed: &Layer, inputs: &[f32; N]) -> Layer {
        let mut hidden = *primed;
        for (row, &input) in self.inputs.iter().zip(inputs) {
            add_scaled(&mut hidden, row, input);
        }
        for unit in &mut hidden {
            *unit = if *unit > 0.0 { *unit } else { 0.0 };
        }
        hidden
    }

    /// The score.
    #[inline]
    pub fn score(&self, primed: &Layer, inputs: &[f32; N]) -> f32 {
        // Four running sums rather than one let the compiler use vector instructions.
        let mut sums = [0.0; 4];
        let hidden = self.hidden(primed, inputs);
        let (units, _) = hidden.as_chunks::<4>();
        let (weights, _) = self.output.as_chunks::<4>();
        for (units, weights) in units.iter().zip(weights) {
            for lane in 0..4 {
                sums[lane] += units[lane] * weights[lane];
            }
        }
        (sums[0] + sums[2]) + (sums[1] + sums[3])
    }
}
