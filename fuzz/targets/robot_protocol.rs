//! A robot's JSON answers, and whatever moves they hold, played in each game.

#![no_main]

#[allow(dead_code, reason = "only the reading half is fuzzed")]
#[path = "../../crates/grab-host/src/process/json.rs"]
mod json;

use std::sync::{LazyLock};

use grab_game::{Game};
use grab_play::{GameKind, with_game};
use grab_match::{Match, Seat, Thoughts};

fn play<G: Game>(start: &Match<G>, answers: &[Vec<u8>]) {
    let mut game = start.clone();
    for answer in answers {
        game.settle(json::read_move(answer, &mut Thoughts::default()));
    }
    game.game().check().unwrap();
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut input = bytes;
    // What is no answer is dropped.
    let printed = std::sync::Weak::new();
    let answers = Vec::from_iter(std::iter::from_fn(|| {
        json::read_answer(&mut input, &printed, &mut 0).ok()
    }));
    for kind in GameKind::ALL {
        with_game!(kind, G => {
            static START: LazyLock<Match<G>> = LazyLock::new(|| {
                Match::new(Default::default(), vec![Seat::robot("Fuzz"); *G::SEATS.start()], 1.into()).unwrap()
            });
            play(&START, &answers);
        });
    }
});
