//! An SGF game that opens must replay, and be the same game after being written.

#![no_main]

use grab_game::Game;
use grab_host::{Match, sgf};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(imported) = sgf::read(bytes) else {
        return;
    };
    let game = Match::resume(imported.record).unwrap();
    game.game().check().unwrap();
    let written = sgf::write(game.record()).unwrap();
    let again = Match::resume(sgf::read(written.as_bytes()).unwrap().record).unwrap();
    assert_eq!(again.summary().score, game.summary().score);
});
