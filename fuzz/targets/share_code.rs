//! Share codes, as typed and with a right checksum. The module is included by path so that Bevy is not built.

#![no_main]

use grab_game::{Game, Seed};
use grab_play::{GameKind, with_game};
use grab_match::{Seat};

#[derive(Debug, PartialEq)]
struct Plan<G: Game> {
    options: G::Options,
    seats: Vec<Seat>,
    seed: Seed,
}

#[allow(dead_code, reason = "the client uses more of it")]
#[path = "../../crates/grab-bevy/src/store/share.rs"]
mod share;

fn read<G: Game>(payload: &share::Payload) {
    if let Ok(plan) = payload.plan::<G>() {
        let code = share::encode(&plan);
        if share::fits(&code) {
            let again = share::decode(&code).unwrap().plan::<G>().unwrap();
            assert_eq!((again.options, again.seed), (plan.options, plan.seed));
        }
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The fuzzer would never guess a checksum, so the payload is also read bare.
    let payloads = [
        share::decode(&String::from_utf8_lossy(bytes)).ok(),
        postcard::from_bytes(bytes).ok(),
    ];
    for payload in payloads.iter().flatten() {
        let _ = payload.game();
        for kind in GameKind::ALL {
            with_game!(kind, G => read::<G>(payload));
        }
    }
});
