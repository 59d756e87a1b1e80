//! Finds out, by watching, which rivals play as Basic Robot would. Play-outs then foresee those rivals' moves exactly.

use grab_robot_api::prelude::*;

/// A rival counts as predictable once this many of its moves in a row were foreseen.
const PROOF: u32 = 2;

/// What is known of one seat's play.
#[derive(Clone, Copy, Default)]
struct Habit {
    policy: BasicPolicy,
    foreseen_in_a_row: u32,
}

/// What is known of every seat's play.
#[derive(Default)]
pub(crate) struct Habits {
    seats: Vec<Habit>,
    /// The position of my last turn.
    last_seen: Option<GameView>,
}

impl Habits {
    /// Replays the round since my last turn, comparing each rival's move with Basic Robot's.
    pub(crate) fn observe(&mut self, view: &GameView) {
        let last_seen = self.last_seen.replace(view.clone());
        let Some(before) = last_seen
            .filter(|before| before.round() + 1 == view.round() && before.me() == view.me())
        else {
            self.seats = vec![Habit::default(); view.seats()];
            return;
        };
        let mut replay = Sandbox::new(&before);
        for played in view.last_round() {
            // The rules pass for a seat that has resigned.
            if replay.turn() != Some(played.player) {
                continue;
            }
            if played.player != view.me() {
                let habit = &mut self.seats[played.player.index()];
                let foreseen = habit.policy.plan(&replay) == played.chosen;
                if foreseen {
                    habit.foreseen_in_a_row += 1;
                } else {
                    habit.foreseen_in_a_row = 0;
                }
            }
            if replay.play(&played.chosen).is_err() {
                return;
            }
        }
    }

    /// For each seat, the policy that foretells its moves, if one does.
    pub(crate) fn forecasts(&self) -> Vec<Option<BasicPolicy>> {
        self.seats
            .iter()
            .map(|habit| (habit.foreseen_in_a_row >= PROOF).then_some(habit.policy))
            .collect()
    }
}
