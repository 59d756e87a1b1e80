//! Judging moves, for the lesson and for the costliest moves of a game.

use grab_core::{BasicPolicy, GameView, Grab, GrabOptions, MAX_PLAYERS, Move, Sandbox, View};

use crate::campaign::LessonStep;
use crate::details::Lesson;

/// How many rounds a move is followed for.
const HORIZON: u32 = 8;

/// Attack, gather, win.
pub(super) const LESSON: Lesson<Grab> = Lesson {
    options: lesson_options,
    seed: 1,
    opponent: "Simple Robot",
    steps: &[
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
    ],
};

/// The coach's steps in the level with this id.
pub(super) fn steps(level: &str) -> &'static [LessonStep<Grab>] {
    match level {
        "attack" | "failed-attack" | "gather" | "counter-attack" | "growth" | "wrapped-edge" => {
            LESSON.steps
        }
        _ => &[],
    }
}

fn lesson_options() -> GrabOptions {
    let mut options = GrabOptions::default();
    options.countries = 10;
    options.mountains = 0;
    options.shape_width = 3;
    options.shape_height = 2;
    options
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

#[cfg(test)]
mod tests {
    use grab_core::{Control, CountryId, Game, PlayerId, Scenario};

    use super::*;

    /// Follows the coach against a rival that takes the first thing it can. Returns the rounds at which steps began.
    fn follow() -> Option<Vec<u32>> {
        let mut game = Grab::new(
            &lesson_options(),
            &[Control::Human, Control::Robot],
            LESSON.seed,
        )
        .unwrap();
        let mut rounds = vec![1];
        while !game.view().is_over() && game.view().round() < 30 {
            let step = &LESSON.steps[rounds.len() - 1];
            let chosen = (step.suggest)(game.view())?;
            let is_learnt = (step.learnt)(game.view(), &chosen);
            game.play(&chosen).unwrap();
            let view = game.snapshot();
            let grab = view
                .my_targets()
                .filter_map(|target| view.click(target).ok())
                .find(|attack| view.wins(attack));
            game.play(&grab.unwrap_or(Move::Pass)).ok()?;
            if is_learnt {
                rounds.push(game.view().round());
            }
        }
        rounds.push(game.view().round());
        (game.view().outcome()?.winner() == Some(PlayerId(0))).then_some(rounds)
    }

    #[test]
    fn following_the_lesson_attacks_gathers_and_soon_wins() {
        let rounds = follow().unwrap();
        assert!(rounds[..3] == [1, 2, 3] && rounds[3] <= 10, "{rounds:?}");
    }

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
