//! Judging moves, for the coach and for the costliest moves of a game.

use grab_core::{BasicPolicy, GameView, MAX_PLAYERS, Move, Sandbox, View};

/// How many rounds a move is followed for.
pub(super) const HORIZON: u32 = 8;

/// The best of the clicks that are `wanted`.
pub fn best(view: &GameView, wanted: impl Fn(&Move) -> bool) -> Option<Move> {
    let clicks = view
        .map()
        .land()
        .filter_map(|country| view.click(country).ok())
        .filter(wanted);
    clicks
        .map(|chosen| (outlook(view, &chosen), chosen))
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, chosen)| chosen)
}

/// How much worse, in armies, the mover stands some rounds after `played` than after `better`.
pub(super) fn regret(view: &GameView, played: &Move, better: &Move) -> f64 {
    outlook(view, better) - outlook(view, played)
}

/// How the mover stands after a move and some rounds in which everyone plays as Basic Robot.
fn outlook(view: &GameView, chosen: &Move) -> f64 {
    follow(view, chosen).advantage(view.me())
}

/// The position after a move and those rounds.
pub(super) fn follow(view: &GameView, chosen: &Move) -> Sandbox {
    let mut sandbox = Sandbox::new(view);
    let mut policies = [BasicPolicy::default(); MAX_PLAYERS];
    let mut next = *chosen;
    while sandbox.play(&next).is_ok()
        && !sandbox.is_over()
        && sandbox.round() <= view.round() + HORIZON
    {
        next = policies[sandbox.me().index()].plan(&sandbox);
    }
    sandbox
}

#[cfg(test)]
mod tests {
    use grab_core::{CountryId, Scenario};

    use super::*;

    #[test]
    fn a_hopeless_attack_costs_more_than_a_pass() {
        let view = Scenario::new(2)
            .country(10, 0, 20.0)
            .country(10, 1, 30.0)
            .borders([(0, 1)])
            .view()
            .unwrap();
        assert!(regret(&view, &view.click(CountryId(1)).unwrap(), &Move::Pass) > 10.0);
        assert_eq!(regret(&view, &Move::Pass, &Move::Pass), 0.0);
    }
}
