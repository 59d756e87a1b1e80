//! The three networks that Champion has learned, and what it asks of them.

use std::sync::LazyLock;

use grab_robot_api::prelude::*;

use crate::candidates::{Candidate, FEATURES};
use crate::network::{CONTEXT, Layer, Network};
use crate::outlook::{OUTLOOK, lead};
use crate::survey::Survey;

/// What winning adds to a player's prospect, and being out takes from it: more than the judgement ever foretells.
const STAKE: f32 = 10.0;

/// The weights that the `tune` example wrote.
pub static TRAINED: LazyLock<Brain> = LazyLock::new(|| {
    Brain::parse(include_str!("weights.txt")).expect("weights.txt fits the networks")
});

/// Champion's instinct for moves and its judgement of positions.
#[derive(Clone, Debug, PartialEq)]
pub struct Brain {
    /// How much it likes a gather, and an attack. A pass scores 0.
    pub instinct: [Network<FEATURES>; 2],
    /// How much the [`lead`] of the seat on turn will grow, the nearer rounds counting more.
    pub judgement: Network<OUTLOOK>,
}

impl Brain {
    /// A brain whose weights are all 0.
    pub const ZERO: Brain = Brain {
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
    pub fn parse(text: &str) -> Option<Brain> {
        let mut numbers = text
            .lines()
            .filter(|line| !line.starts_with('#'))
            .flat_map(str::split_whitespace);
        let mut brain = Brain::ZERO;
        for weight in brain.rows().flatten() {
            *weight = numbers.next()?.parse().ok()?;
        }
        numbers.next().is_none().then_some(brain)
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
            let kind = usize::from(candidate.plan.is_attack);
            offer(
                &candidate,
                self.instinct[kind].score(&primed[kind], &candidate.features),
            );
        });
    }

    /// The move that scores best once `whim` has added its bit to each.
    pub fn hunch(
        &self,
        view: &GameView,
        survey: &mut Survey,
        whim: impl Fn(CountryId) -> f32,
    ) -> Move {
        let (mut best, mut top) = (None, 0.0);
        self.consider(view, survey, &survey.context(view), |candidate, score| {
            let score = score + whim(candidate.plan.target);
            if score > top {
                (best, top) = (Some(candidate.plan), score);
            }
        });
        best.map_or(Move::Pass, |plan| plan.to_move(view))
    }

    /// The [`lead`] that a player can expect. They must be on turn, unless the game is over or they are out.
    pub fn prospect(&self, view: &GameView, survey: &Survey, player: PlayerId) -> f32 {
        if view.is_out(player) {
            return lead(view, player) - STAKE;
        } else if view.is_over() {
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
