//! The plain look-ahead: try each sensible move, let Basic Robot play on for everyone, and keep the best outcome.

use grab_robot_api::prelude::*;

/// How many rounds are played on after each move that is tried, counting the round of that move.
const ROUNDS: usize = 8;
/// A gather must bring more armies than this to be tried.
const LEAST_GATHER: f64 = 2.0;
/// With more of the land than this, every move looks as good as any other, and looking ahead would dawdle.
const DECISIVE_SHARE: f64 = 0.7;
/// Outcomes closer than this count as equal, and the earlier move is kept.
const TOLERANCE: f64 = 1e-9;
/// On a map with more countries than this, only the strongest clicks are tried.
const LARGE_MAP: usize = 1000;
/// The most work for a move on a large map: moves played ahead, times the number of countries.
const LARGE_MAP_BUDGET: usize = 10_000_000;

/// Very hard. Tries every promising click and plays eight rounds on before it chooses; beats three Basic Robots almost
/// always.
#[robot]
#[derive(Default)]
pub struct Strategist {
    basic: BasicPolicy,
}

impl Robot for Strategist {
    fn plan_move(&mut self, view: &GameView) -> Move {
        let plain = self.basic.plan(view);
        if view.is_out(view.me()) || view.land_share(view.me()) > DECISIVE_SHARE {
            note!("{plain}, as Basic Robot would");
            return plain;
        }
        let mut sandbox = Sandbox::new(view);
        let baseline = self.outcome(view, &plain, &mut sandbox);
        let mut best = plain;
        let mut top = baseline;
        for click in clicks(view) {
            let outcome = self.outcome(view, &click, &mut sandbox);
            if let Some(target) = click.target() {
                let colour = if outcome > baseline {
                    Colour::GREEN
                } else {
                    Colour::ORANGE
                };
                mark!(target, colour, "{:+.0}", outcome - baseline);
            }
            if outcome > top + TOLERANCE {
                best = click;
                top = outcome;
            }
        }
        note!(
            "{best}: {:.1} armies better than Basic Robot's {plain}",
            top - baseline
        );
        best
    }
}

impl Strategist {
    /// My advantage after a move and some rounds of Basic Robot in every seat.
    fn outcome(&self, view: &GameView, first: &Move, sandbox: &mut Sandbox) -> f64 {
        // The rivals' convoys cannot be seen, so they start without one.
        let mut policies = [BasicPolicy::default(); *Grab::SEATS.end()];
        policies[view.me().index()] = self.basic;
        sandbox.reset(view);
        let mut next = *first;
        for _ in 0..ROUNDS * view.seats() {
            if sandbox.play(&next).is_err() {
                break; // The game is over.
            }
            next = policies[sandbox.me().index()].plan(sandbox);
        }
        sandbox.advantage(view.me())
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
