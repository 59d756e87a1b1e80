//! The way in for the fuzz target of robots' JSON answers.

use std::sync::Weak;

use grab_game::Game;
use grab_match::{Match, Thoughts};

use super::json;

/// Reads bytes as a robot's output, and plays whatever moves they hold.
pub fn play_answers<G: Game>(game: &mut Match<G>, mut output: &[u8]) {
    while let Ok(Some(answer)) = json::read_answer(&mut output, &Weak::new(), &mut 0) {
        game.settle(json::read_move(&answer.text, &mut Thoughts::default()));
    }
}
