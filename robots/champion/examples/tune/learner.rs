//! Turns played games into better weights.

use champion::model::Model;
use champion::network::{CONTEXT, HIDDEN, Layer, Network, add_scaled};
use grab_robot_api::prelude::*;

use crate::play::Decision;

/// How much less a gain counts for each round that it lies ahead.
const DISCOUNT: f32 = 0.985;
/// How much of the credit for a surprise goes one move further back, when moves and when positions are judged.
const MOVE_TRACE: f32 = 0.88;
const POSITION_TRACE: f32 = 0.93;
/// The reward for keeping several moves likely, in points of lead.
const CURIOSITY: f32 = 0.006;
/// How long Adam remembers the gradient and its square.
const MOMENTUM: f32 = 0.9;
const SCALE_MEMORY: f32 = 0.995;

/// A model with the running sums of the Adam optimiser, each shaped like it.
pub(crate) struct Learner {
    pub(crate) model: Model,
    gradient: Model,
    mean: Model,
    mean_square: Model,
}

impl Learner {
    pub(crate) fn new(rng: &mut Rng) -> Learner {
        let instinct = [Network::untrained(rng), Network::untrained(rng)];
        let model = Model {
            instinct,
            judgement: Network::untrained(rng),
        };
        Learner {
            model,
            gradient: Model::ZERO,
            mean: Model::ZERO,
            mean_square: Model::ZERO,
        }
    }

    /// Adds the lessons of one seat's game to the gradient, from its last move back to its first.
    pub(crate) fn study(&mut self, decisions: &[Decision]) {
        let mut later = None;
        let mut move_credit = 0.0;
        let mut position_credit = 0.0;
        for decision in decisions.iter().rev() {
            let judgement = &self.model.judgement;
            let outlook = decision.outlook;
            let foretold = if decision.is_final {
                0.0
            } else {
                judgement.score(&judgement.prime(&decision.context), &outlook)
            };
            if let Some((later_lead, later_foretold)) = later {
                let surprise = later_lead - decision.lead + DISCOUNT * later_foretold - foretold;
                move_credit = surprise + DISCOUNT * MOVE_TRACE * move_credit;
                position_credit = surprise + DISCOUNT * POSITION_TRACE * position_credit;
                let lesson = [(&outlook, position_credit)].into_iter();
                add_gradient(
                    judgement,
                    &mut self.gradient.judgement,
                    &decision.context,
                    lesson,
                );
                self.reinforce(decision, move_credit);
            }
            later = Some((decision.lead, foretold));
        }
    }

    /// Makes the move played more likely in proportion to its credit, and the others less so.
    fn reinforce(&mut self, decision: &Decision, credit: f32) {
        let entropy: f32 = decision
            .moves
            .iter()
            .map(|&(_, probability)| -probability * probability.ln())
            .sum();
        for (kind, network) in self.model.instinct.iter().enumerate() {
            let moves = decision
                .moves
                .iter()
                .filter(|(candidate, _)| usize::from(candidate.choice.is_attack) == kind);
            let lessons = moves.map(|(candidate, probability)| {
                let played = f32::from(u8::from(decision.played == Some(candidate.choice)));
                let curiosity = -CURIOSITY * probability * (probability.ln() + entropy);
                (
                    &candidate.features,
                    credit * (played - probability) + curiosity,
                )
            });
            add_gradient(
                network,
                &mut self.gradient.instinct[kind],
                &decision.context,
                lessons,
            );
        }
    }

    /// Moves each weight up its gradient by about `size`, and clears the gradient.
    pub(crate) fn step(&mut self, size: f32) {
        let weights = self
            .model
            .rows()
            .flatten()
            .zip(self.gradient.rows().flatten());
        let memories = self
            .mean
            .rows()
            .flatten()
            .zip(self.mean_square.rows().flatten());
        for ((weight, gradient), (mean, mean_square)) in weights.zip(memories) {
            let gradient = std::mem::take(gradient);
            *mean = MOMENTUM * *mean + (1.0 - MOMENTUM) * gradient;
            *mean_square = SCALE_MEMORY * *mean_square + (1.0 - SCALE_MEMORY) * gradient * gradient;
            *weight += size * *mean / (mean_square.sqrt() + f32::EPSILON);
        }
    }
}

/// Adds to `gradient` the way to raise the score of each lesson's inputs, times that lesson's strength.
fn add_gradient<'a, const N: usize>(
    network: &Network<N>,
    gradient: &mut Network<N>,
    context: &[f32; CONTEXT],
    lessons: impl Iterator<Item = (&'a [f32; N], f32)>,
) {
    let primed = network.prime(context);
    let mut all_pulls = [0.0; HIDDEN];
    for (inputs, strength) in lessons {
        let hidden = network.hidden(&primed, inputs);
        add_scaled(&mut gradient.output, &hidden, strength);
        let pull: Layer = std::array::from_fn(|unit| {
            network.output[unit] * if hidden[unit] > 0.0 { strength } else { 0.0 }
        });
        for (row, &input) in gradient.inputs.iter_mut().zip(inputs) {
            add_scaled(row, &pull, input);
        }
        add_scaled(&mut all_pulls, &pull, 1.0);
    }
    for (row, &input) in gradient.context.iter_mut().zip(context) {
        add_scaled(row, &all_pulls, input);
    }
    add_scaled(&mut gradient.bias, &all_pulls, 1.0);
}
