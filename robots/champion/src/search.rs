//! Checks instinct's favourite moves by playing each a few rounds on, many times.

use grab_robot_api::prelude::*;

use crate::model::Model;
use crate::survey::Survey;

/// How many rounds a play-out lasts, counting the round of the move that it tries.
const ROUNDS: usize = 6;
/// The most moves that are tried.
const WIDTH: usize = 8;
/// A move that instinct scores this much below its favourite is not tried.
const HOPELESS: f32 = 8.0;
/// What a point of instinct's score is worth beside the play-outs, in points of lead.
const TRUST: f32 = 0.03;
/// How far chance moves a score in a play-out, so that play-outs differ and no rival is taken to be predictable.
const NOISE: f32 = 4.0;
/// The budget is stated for a map of this many countries. A move costs more on a larger one.
const USUAL_COUNTRIES: usize = 140;
/// The part of a move's cost that is the same on every map, in countries.
const OVERHEAD: usize = 20;

/// A move under examination.
pub(crate) struct Trial {
    pub(crate) chosen: Move,
    instinct: f32,
    /// What its play-outs promise.
    prospect: f32,
    pub(crate) playouts: usize,
}

impl Trial {
    /// How good the move seems so far, in points of lead.
    pub(crate) fn merit(&self) -> f32 {
        self.prospect + TRUST * self.instinct
    }

    /// Counts a play-out. If only my own choices made it differ from the others, I can repeat the best of them;
    /// otherwise I must expect their mean.
    fn add(&mut self, prospect: f32, is_repeatable: bool) {
        self.playouts += 1;
        if is_repeatable && self.playouts > 1 {
            self.prospect = self.prospect.max(prospect);
        } else {
            self.prospect += (prospect - self.prospect) / self.playouts as f32;
        }
    }
}

/// What one move's search works with.
pub(crate) struct Search<'a> {
    model: &'a Model,
    view: &'a GameView,
    /// For each seat, the policy that foretells its moves, if one does. Instinct plays the others.
    forecasts: Vec<Option<BasicPolicy>>,
    /// How many seats instinct must play, mine included.
    instinct_seats: usize,
    survey: Survey,
    sandbox: Sandbox,
    seed: u64,
}

impl<'a> Search<'a> {
    pub(crate) fn new(
        model: &'a Model,
        view: &'a GameView,
        forecasts: Vec<Option<BasicPolicy>>,
        seed: u64,
    ) -> Self {
        let needs_instinct =
            |&seat: &PlayerId| !view.is_out(seat) && forecasts[seat.index()].is_none();
        let instinct_seats = view.players().filter(needs_instinct).count().max(1);
        Search {
            model,
            view,
            forecasts,
            instinct_seats,
            survey: Survey::new(view.map()),
            sandbox: Sandbox::new(view),
            seed,
        }
    }

    /// The moves tried, the best first. In each stage the better half stay in, and share that stage's play-outs.
    pub(crate) fn run(&mut self, budget: usize) -> Vec<Trial> {
        let cost = ROUNDS * self.instinct_seats * (self.view.map().country_count() + OVERHEAD);
        let playouts = (budget as u64 * (USUAL_COUNTRIES + OVERHEAD) as u64 / cost as u64) as usize;
        let mut trials = self.favourites();
        let mut open = trials.len().min(WIDTH);
        while open > 1 && open * stages(open) > playouts {
            open -= 1;
        }
        trials.truncate(open);
        let stage_playouts = playouts / stages(open).max(1);
        while open > 1 {
            for trial in &mut trials[..open] {
                for _ in 0..stage_playouts / open {
                    let prospect = self.play_out(&trial.chosen, trial.playouts);
                    trial.add(prospect, self.instinct_seats == 1);
                }
            }
            trials[..open].sort_by(|a, b| b.merit().total_cmp(&a.merit()));
            open = open.div_ceil(2);
        }
        trials
    }

    /// The moves that instinct likes, the favourite first. There is at least one.
    fn favourites(&mut self) -> Vec<Trial> {
        let view = self.view;
        let context = self.survey.context(self.view);
        let trial = |chosen, instinct| Trial {
            chosen,
            instinct,
            prospect: 0.0,
            playouts: 0,
        };
        let mut trials = vec![trial(Move::Pass, 0.0)];
        self.model
            .consider(view, &mut self.survey, &context, |candidate, score| {
                trials.push(trial(candidate.choice.to_move(view), score));
            });
        trials.sort_by(|a, b| b.instinct.total_cmp(&a.instinct));
        let least = trials[0].instinct - HOPELESS;
        trials.truncate(1 + trials[1..].partition_point(|trial| trial.instinct > least));
        trials
    }

    /// My prospect some rounds after a move. Play-outs with the same number have the same noise, whatever the move,
    /// which makes them fairer to compare.
    fn play_out(&mut self, first: &Move, number: usize) -> f32 {
        self.sandbox.reset(self.view);
        let me = self.view.me();
        let mut next = *first;
        let mut forecasts = self.forecasts.clone();
        let last_round = self.view.round() + ROUNDS as u32;
        let is_done =
            |now: &GameView| now.is_over() || (now.round() >= last_round && now.me() >= me);
        let mut moves_left = ROUNDS * self.view.seats();
        while self.sandbox.play(&next).is_ok() && !is_done(&self.sandbox) {
            moves_left = moves_left.saturating_sub(1);
            let noise_seed = mix(self.seed ^ ((number as u64) << 32 | moves_left as u64));
            next = if let Some(forced) = Grab::forced_move(&self.sandbox) {
                forced
            } else if let Some(policy) = &mut forecasts[self.sandbox.me().index()] {
                policy.plan(&self.sandbox)
            } else {
                let noise = |country| noise(noise_seed, country);
                self.model.best_move(&self.sandbox, &mut self.survey, noise)
            };
        }
        self.model.prospect(&self.sandbox, &self.survey, me)
    }
}

/// How often this many moves must be halved to leave one.
fn stages(moves: usize) -> usize {
    moves.next_power_of_two().ilog2() as usize
}

/// A number from 0 to [`NOISE`] that seems random.
fn noise(noise_seed: u64, country: CountryId) -> f32 {
    f32::from(mix(noise_seed ^ u64::from(country.0)) as u16) * (NOISE / f32::from(u16::MAX))
}

/// Scrambles the bits of a number.
fn mix(number: u64) -> u64 {
    let product = u128::from(number ^ 0x2545_f491_4f6c_dd1d) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}
