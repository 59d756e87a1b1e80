//! The three networks that Champion has learned, and what it asks of them.

use std::sync::LazyLock;

use grab_robot_api::prelude::*;

use crate::candidates::{Candidate, FEATURES};
use crate::network::{CONTEXT, Layer, Network, read_weights};
use crate::outlook::{OUTLOOK, lead};
use crate::survey::Survey;

/// What winning adds to a player's prospect, and being out takes from it: more than the judgement ever foretells.
const STAKE: f32 = 10.0;

/// The weights that the `tune` example wrote.
pub static TRAINED: LazyLock<Model> = LazyLock::new(|| {
    Model::parse(include_str!("weights.txt")).expect("weights.txt fits the networks")
});

/// Champion's instinct for moves and its judgement of positions.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    /// How much it likes a gather, and an attack. A pass scores 0.
    pub instinct: [Network<FEATURES>; 2],
    /// How much the [`lead`] of the seat on turn will grow, the nearer rounds counting more.
    pub judgement: Network<OUTLOOK>,
}

impl Model {
    /// A model whose weights are all 0.
    pub const ZERO: Model = Model {
        instinct: [Network::ZERO; 2],
        judgement: Network::ZERO,
    };

    /// All the weights, in the order in which they are stored.
    pub fn rows(&mut self) -> impl Iterator<Item = &mut Layer> {
        self.instinct
            .iter_mut()
            .flat_map(Network::rows)
            .chain(self.judgement.rows())
    }

    /// Reads weights from the lines that do not start with `#`; `None` unless there is a number for each.
    pub fn parse(text: &str) -> Option<Model> {
        let mut model = Model::ZERO;
        read_weights(text, model.rows().flatten())?;
        Some(model)
    }

    /// Offers each candidate move with its score.
    pub fn consider(
        &self,
        view: &GameView,
        survey: &mut Survey,
        context: &[f32; CONTEXT],
        mut offer: impl FnMut(&Candidate, f32),
    ) {
        let primed = self
            .instinct
            .each_ref()
            .map(|network| network.prime(context));
        survey.candidates(view, |candidate| {
            let kind = usize::from(candidate.choice.is_attack);
            offer(
                &candidate,
                self.instinct[kind].score(&primed[kind], &candidate.features),
            );
        });
    }

    /// The move that scores best once each move's score has had the `noise` of its target added.
    pub fn best_move(
        &self,
        view: &GameView,
        survey: &mut Survey,
        noise: impl Fn(CountryId) -> f32,
    ) -> Move {
        let mut best = None;
        let mut top = 0.0;
        self.consider(view, survey, &survey.context(view), |candidate, score| {
            let score = score + noise(candidate.choice.target);
            if score > top {
                best = Some(candidate.choice);
                top = score;
            }
        });
        best.map_or(Move::Pass, |choice| choice.to_move(view))
    }

    /// The [`lead`] that a player can expect. They must be on turn, unless the game is over or they are out.
    pub fn prospect(&self, view: &GameView, survey: &Survey, player: PlayerId) -> f32 {
        if view.is_out(player) {
            return lead(view, player) - STAKE;
        }
        if view.is_over() {
            let has_won = view
                .outcome()
                .is_some_and(|end| !end.adjudicated() && end.winner() == Some(player));
            return lead(view, player) + if has_won { STAKE } else { 0.0 };
        }
        lead(view, player)
            + self.judgement.score(
                &self.judgement.prime(&survey.context(view)),
                &survey.outlook(view),
            )
    }
}
