//! The plain look-ahead: try each sensible move, play a few rounds on for everyone, and keep the best outcome.
//!
//! This file chooses the move. `style.rs` plays the rounds that follow it, and `judge.rs` scores them.

mod judge;
mod style;

use grab_robot_api::prelude::*;

use crate::judge::Judge;
use crate::style::{BoldAttacks, Style};

/// How many rounds are played on after each move that is tried, counting the round of that move.
const ROUNDS: usize = 5;
/// What a round's score counts for beside that of the round before. A gain counts more the sooner it comes, or any
/// attack could always be put off until the next round.
const DISCOUNT: f64 = 0.75;
/// My style and my rivals' in each play-out of a move. Nobody knows how the rivals will play, so a move must do well
/// against both styles.
const PLAY_OUTS: [(Style, Style); 3] = [
    (Style::Bold, Style::Bold),
    (Style::Bold, Style::Careful),
    (Style::Careful, Style::Bold),
];
/// How many moves stay in after the first play-out.
const FINALISTS: usize = 8;
/// A gather must bring more armies than this to be tried.
const LEAST_GATHER: f64 = 2.0;
/// With more of the land than this, only the last strongholds are left. They need convoys from far inland, which take
/// longer than the play-outs last.
const DECISIVE_SHARE: f64 = 0.8;
/// On a map with more countries than this, only the strongest clicks are tried.
const LARGE_MAP: usize = 1000;
/// The most work for the first play-outs on a large map: moves played ahead, times the number of countries.
const LARGE_MAP_BUDGET: usize = 5_000_000;

/// Very hard. Tries every promising click and plays five rounds on, against both bold and careful rivals.
#[robot]
#[derive(Default)]
pub struct Strategist {
    basic: BasicPolicy,
    bold: BoldAttacks,
}

/// A move, and the mean score of its play-outs.
struct Trial {
    chosen: Move,
    score: f64,
}

impl Robot for Strategist {
    fn plan_move(&mut self, view: &GameView) -> Move {
        let plain = self.basic.plan(view);
        if view.is_out(view.me()) || view.land_share(view.me()) > DECISIVE_SHARE {
            note!("{plain}, as Basic Robot would");
            return plain;
        }
        let mut moves = clicks(view);
        moves.retain(|&click| click != plain);
        moves.insert(0, plain);
        let mut trials =
            Vec::from_iter(moves.into_iter().map(|chosen| Trial { chosen, score: 0.0 }));
        let judge = Judge::new(view);
        let mut sandbox = Sandbox::new(view);
        for styles in PLAY_OUTS {
            for trial in &mut trials {
                let score = self.play_out(view, &trial.chosen, styles, &judge, &mut sandbox);
                trial.score += score / PLAY_OUTS.len() as f64;
            }
            trials.sort_by(|a, b| b.score.total_cmp(&a.score));
            trials.truncate(FINALISTS);
        }
        explain(&trials);
        trials[0].chosen
    }
}

impl Strategist {
    /// My mean score in the rounds that follow a move.
    fn play_out(
        &mut self,
        view: &GameView,
        first: &Move,
        (my_style, rivals_style): (Style, Style),
        judge: &Judge,
        sandbox: &mut Sandbox,
    ) -> f64 {
        // The rivals' convoys cannot be seen, so they start without one.
        let mut policies = [BasicPolicy::default(); *Grab::SEATS.end()];
        policies[view.me().index()] = self.basic;
        sandbox.reset(view);
        let mut next = *first;
        let mut sum = 0.0;
        let mut weights = 0.0;
        let mut weight = 1.0;
        for _ in 0..ROUNDS {
            for _ in 0..view.seats() {
                if sandbox.play(&next).is_err() {
                    break; // The game is over.
                }
                let seat = sandbox.me();
                let style = if seat == view.me() {
                    my_style
                } else {
                    rivals_style
                };
                next = style.plan(sandbox, &mut policies[seat.index()], &mut self.bold);
            }
            sum += weight * judge.score(sandbox);
            weights += weight;
            weight *= DISCOUNT;
        }
        sum / weights
    }
}

/// Marks each finalist with how much worse than the best it seemed, in armies.
fn explain(trials: &[Trial]) {
    let [best, others @ ..] = trials else { return };
    note!("{}: the best of {} finalists", best.chosen, trials.len());
    if let Some(target) = best.chosen.target() {
        mark!(target, Colour::GREEN, "best");
    }
    for trial in others {
        if let Some(target) = trial.chosen.target() {
            mark!(target, Colour::ORANGE, "{:+.0}", trial.score - best.score);
        }
    }
}

/// Each click that wins an attack or gathers enough.
fn clicks(view: &GameView) -> Vec<Move> {
    let brings = |click: &Move| {
        click
            .sources()
            .iter()
            .map(|&source| view.spare(source))
            .sum::<f64>()
    };
    let all = view
        .map()
        .land()
        .filter_map(|target| view.click(target).ok());
    let mut clicks = Vec::from_iter(all.filter(|click| match click {
        Move::Gather { .. } => brings(click) > LEAST_GATHER,
        _ => view.wins(click),
    }));
    let countries = view.map().country_count();
    if countries > LARGE_MAP {
        let is_attack = |click: &Move| matches!(click, Move::Attack { .. });
        clicks.sort_by_cached_key(|click| {
            std::cmp::Reverse((is_attack(click), brings(click) as u64))
        });
        clicks.truncate(LARGE_MAP_BUDGET / (countries * ROUNDS * view.seats()));
    }
    clicks
}
