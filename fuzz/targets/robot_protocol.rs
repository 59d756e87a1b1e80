//! A robot's JSON answers, and whatever moves they hold, played in each game.

#![no_main]

use std::sync::LazyLock;

use grab_game::Game;
use grab_match::{Match, Seat};
use grab_play::{GameKind, with_game};

fn start<G: Game>() -> Match<G> {
    let seats = vec![Seat::robot("Fuzz"); *G::SEATS.start()];
    Match::new(Default::default(), seats, 1.into()).unwrap()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for kind in GameKind::ALL {
        with_game!(kind, G => {
            static START: LazyLock<Match<G>> = LazyLock::new(start);
            let mut game = START.clone();
            grab_host::play_answers(&mut game, bytes);
            game.game().check().unwrap();
        });
    }
});
