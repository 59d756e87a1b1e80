//! Share codes, as typed and with a right checksum.

#![no_main]

use grab_game::Game;
use grab_play::{GameKind, share, with_game};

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
