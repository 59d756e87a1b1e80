//! An SGF game that opens must replay, and be the same game after being written.

#![no_main]

use grab_game::Game;
use grab_match::{Match, Record};
use grab_play::games::dots::sgf;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(imported) = sgf::read(bytes) else {
        return;
    };
    let game = Match::resume(imported.record).unwrap();
    game.game().check().unwrap();
    let summary = game.summary();
    let record = Record::from_ron(&game.record().to_ron()).unwrap();
    assert_eq!(record.to_ron(), game.record().to_ron());

    let written = sgf::write(&record).unwrap();
    let again = Match::resume(sgf::read(written.as_bytes()).unwrap().record).unwrap();
    assert_eq!(again.summary().score, summary.score);
    assert_eq!(again.summary().ranks, summary.ranks);
});
