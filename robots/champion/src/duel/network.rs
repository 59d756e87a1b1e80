//! The network that values a duel. Two layers look at each country, and a third at what they found on each side.

use std::sync::LazyLock;

use grab_robot_api::prelude::*;

use super::features::{FEATURES, SETTING, larger, positive};

/// The width of every layer.
pub const WIDTH: usize = 32;
/// The last layer's inputs: each side's sums and peaks.
pub const POOLED: usize = 4 * WIDTH;
/// What the network's output counts for beside the lead in land.
const OUTPUT_SCALE: f32 = 0.25;

/// A number for each unit of a layer.
pub type Units = [f32; WIDTH];

/// The weights for small maps, which the `tune_duel` example wrote.
pub static SMALL: LazyLock<DuelNetwork> = LazyLock::new(|| {
    DuelNetwork::parse(include_str!("small.txt")).expect("small.txt fits the network")
});
/// The same for all other maps.
pub static LARGE: LazyLock<DuelNetwork> = LazyLock::new(|| {
    DuelNetwork::parse(include_str!("large.txt")).expect("large.txt fits the network")
});

/// The layers that look at the countries of one side.
#[derive(Clone, Debug)]
pub struct CountryLayers {
    /// What the first layer's units start from.
    pub first_bias: Units,
    /// The first layer's weights for the rules and the map.
    pub setting: [Units; SETTING],
    /// The first layer's weights for the country.
    pub first: [Units; FEATURES],
    /// What the second layer's units start from.
    pub second_bias: Units,
    /// The second layer's weights.
    pub second: [Units; WIDTH],
}

impl CountryLayers {
    const ZERO: CountryLayers = CountryLayers {
        first_bias: [0.0; WIDTH],
        setting: [[0.0; WIDTH]; SETTING],
        first: [[0.0; WIDTH]; FEATURES],
        second_bias: [0.0; WIDTH],
        second: [[0.0; WIDTH]; WIDTH],
    };

    /// The part of the first layer that is the same all through a game.
    pub fn prime(&self, setting: &[f32; SETTING]) -> Units {
        weighted_sum(&self.first_bias, &self.setting, setting)
    }

    /// The first layer and the second, for one country.
    #[inline]
    pub fn look_at(&self, primed: &Units, features: &[f32; FEATURES]) -> [Units; 2] {
        let first = layer(primed, &self.first, features);
        [first, layer(&self.second_bias, &self.second, &first)]
    }

    fn rows(&mut self) -> impl Iterator<Item = &mut Units> {
        [&mut self.first_bias]
            .into_iter()
            .chain(&mut self.setting)
            .chain(&mut self.first)
            .chain([&mut self.second_bias])
            .chain(&mut self.second)
    }
}

/// The second layers of all countries, summed up for each side. The sums say who has more, and the peaks what the
/// next moves can win or lose.
#[derive(Default)]
pub struct Pool {
    /// Each unit's sum, times the weight of a country.
    pub sums: [Units; 2],
    /// Each unit's largest value.
    pub peaks: [Units; 2],
}

impl Pool {
    /// What one of so many countries counts for in a sum.
    pub fn weight(countries: usize) -> f32 {
        4.0 / countries as f32
    }

    /// Adds a country's second layer.
    #[inline]
    pub fn add(&mut self, side: usize, units: &Units, weight: f32) {
        let sums = self.sums[side];
        let peaks = self.peaks[side];
        self.sums[side] = std::array::from_fn(|unit| sums[unit] + units[unit] * weight);
        self.peaks[side] = std::array::from_fn(|unit| larger(peaks[unit], units[unit]));
    }

    /// The last layer's inputs: the sums, then the peaks.
    pub fn inputs(&self) -> [f32; POOLED] {
        let mut inputs = [0.0; POOLED];
        inputs.copy_from_slice([self.sums, self.peaks].as_flattened().as_flattened());
        inputs
    }
}

/// All the weights.
#[derive(Clone, Debug)]
pub struct DuelNetwork {
    /// For the countries of the seat on turn, and for its rival's.
    pub sides: [CountryLayers; 2],
    /// What the last layer's units start from.
    pub last_bias: Units,
    /// The last layer's weights.
    pub last: [Units; POOLED],
    /// The weight of each of its units in the output.
    pub output: Units,
}

impl DuelNetwork {
    /// A network whose weights are all 0.
    pub const ZERO: DuelNetwork = DuelNetwork {
        sides: [CountryLayers::ZERO; 2],
        last_bias: [0.0; WIDTH],
        last: [[0.0; WIDTH]; POOLED],
        output: [0.0; WIDTH],
    };

    /// All the weights, in the order in which they are stored.
    pub fn rows(&mut self) -> impl Iterator<Item = &mut Units> {
        self.sides
            .iter_mut()
            .flat_map(CountryLayers::rows)
            .chain([&mut self.last_bias])
            .chain(&mut self.last)
            .chain([&mut self.output])
    }

    /// Reads weights from the lines that do not start with `#`; `None` unless there is a number for each.
    pub fn parse(text: &str) -> Option<DuelNetwork> {
        let mut network = DuelNetwork::ZERO;
        crate::network::read_weights(text, network.rows().flatten())?;
        Some(network)
    }

    /// The last layer.
    pub fn last_layer(&self, pool: &Pool) -> Units {
        layer(&self.last_bias, &self.last, &pool.inputs())
    }

    /// The [`lead`] that the seat on turn can expect in the rounds to come, between -1 and 1.
    pub fn value(&self, view: &GameView, last_layer: &Units) -> f32 {
        let terms = last_layer.iter().zip(&self.output);
        let output: f32 = terms.map(|(unit, weight)| unit * weight).sum();
        let unbounded = lead(view, view.me()) + OUTPUT_SCALE * output;
        unbounded / (1.0 + unbounded * unbounded).sqrt()
    }
}

/// A player's share of the land, less the rival's.
pub fn lead(view: &GameView, player: PlayerId) -> f32 {
    (2.0 * view.land_share(player) - 1.0) as f32
}

/// `start` plus each row times its input.
#[inline(never)] // Inlined, it is vectorised badly.
pub fn weighted_sum<const N: usize>(start: &Units, rows: &[Units; N], inputs: &[f32; N]) -> Units {
    let mut sum = *start;
    for (row, &input) in rows.iter().zip(inputs) {
        for (sum, weight) in sum.iter_mut().zip(row) {
            *sum += weight * input;
        }
    }
    sum
}

#[inline]
fn layer<const N: usize>(bias: &Units, rows: &[Units; N], inputs: &[f32; N]) -> Units {
    let mut units = weighted_sum(bias, rows, inputs);
    for unit in &mut units {
        *unit = positive(*unit);
    }
    units
}
