//! The ways in for the fuzz targets of robots' answers and packed files.

use std::sync::Weak;

use grab_game::Game;
use grab_match::{Match, Thoughts};
use grab_protocol::encoding::decode_move;
use grab_protocol::json;
use grab_protocol::packed::read_answer;

use super::lines;
use crate::catalog::LibraryImage;

/// Reads bytes as a robot's output, and plays whatever moves they hold.
pub fn play_answers<G: Game>(game: &mut Match<G>, mut output: &[u8]) {
    while let Ok(Some(answer)) = lines::read_answer(&mut output, &Weak::new(), &mut 0) {
        game.settle(json::read_move(&answer.text, &mut Thoughts::default()));
    }
}

/// Reads bytes as the answer of a robot that was packed with the SDK, and plays its move.
pub fn play_packed_answer<G: Game>(game: &mut Match<G>, answer: &[u8]) {
    game.settle(read_answer(answer, &mut Thoughts::default()).and_then(decode_move));
}

/// Reads bytes as a scan reads a packed file, and returns whether it would list any robot.
pub fn read_packed_file(bytes: &[u8]) -> bool {
    LibraryImage::packed(bytes.to_vec()).is_ok()
}
