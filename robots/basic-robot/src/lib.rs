//! Grab's standard opponent. Its policy is in the SDK, where other robots use it to look ahead.

use grab_robot_api::prelude::*;

/// Normal. Attacks where it is clearly stronger, and otherwise marches its inland armies to the front.
#[robot(default = true)]
#[derive(Default)]
pub struct BasicRobot(BasicPolicy);

impl Robot for BasicRobot {
    fn plan_move(&mut self, view: &GameView) -> Move {
        let chosen = self.0.plan(view);
        if is_watched() {
            explain(&chosen);
        }
        chosen
    }
}

#[cold]
fn explain(chosen: &Move) {
    note!("{chosen}");
    for &source in chosen.sources() {
        mark!(source, Colour::BLUE);
    }
    match *chosen {
        Move::Attack { target, .. } => mark!(target, Colour::RED, "attack"),
        Move::Gather { target, .. } => mark!(target, Colour::GREEN, "gather"),
        _ => {}
    }
}
