//! Judging moves, for the lesson and for the costliest moves of a game.

use grab_core::{BasicPolicy, GameView, Grab, MAX_PLAYERS, Move, Sandbox, View};

use crate::campaign::LessonStep;

/// How many rounds a move is followed for.
const HORIZON: u32 = 8;

const STEPS: &[LessonStep<Grab>] = &[
    LessonStep {
        title: "Attack",
        text: "You are red, and the numbers are armies. Point at the country with the golden border to see what \
                   would happen, then click it. All your countries next to it attack together.",
        suggest: |view| best(view, |chosen| view.wins(chosen)),
        learnt: |_, chosen| matches!(chosen, Move::Attack { .. }),
    },
    LessonStep {
        title: "Gather",
        text: "An attacker is worth only half a defender, so strength has to be massed. Click your own country \
                   with the golden border: its neighbours send it the armies that they can spare.",
        suggest: |view| best(view, |chosen| matches!(chosen, Move::Gather { .. })),
        learnt: |_, chosen| matches!(chosen, Move::Gather { .. }),
    },
    LessonStep {
        title: "Win",
        text: "Now take every country. Armies grow back each round, and the map wraps round at its edges. Follow \
                   the golden border, or find your own way.",
        suggest: |view| best(view, |chosen| view.wins(chosen)).or_else(|| best(view, |_| true)),
        learnt: |_, _| false,
    },
];

/// The coach's steps in the level with this id.
pub(super) fn steps(level: &str) -> &'static [LessonStep<Grab>] {
    match level {
        "attack" | "failed-attack" | "gather" | "counter-attack" | "growth" | "wrapped-edge" => {
            STEPS
        }
        _ => &[],
    }
}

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
    let mut sandbox = Sandbox::new(view);
    let mut policies = [BasicPolicy::default(); MAX_PLAYERS];
    let mut next = *chosen;
    while sandbox.play(&next).is_ok()
        && !sandbox.is_over()
        && sandbox.round() <= view.round() + HORIZON
    {
        next = policies[sandbox.me().index()].plan(&sandbox);
    }
    sandbox.advantage(view.me())
}
