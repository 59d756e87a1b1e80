//! The boundary with packed robots: a file as a scan reads it, an answer, and calls to the sandbox's imports.

#![no_main]

use std::sync::LazyLock;

use grab_game::Game;
use grab_match::{Match, Seat};
use grab_play::{GameKind, with_game};
use grab_sandbox::{Compiled, Limits, Package, Sandbox};

/// A module that calls whichever imports its message tells it to.
static PUPPET: LazyLock<Compiled> = LazyLock::new(|| {
    let text = include_str!("../../crates/grab-sandbox/tests/sandbox/puppet.wat");
    let data = [("books/a.txt".to_owned(), b"hello".to_vec())];
    let file = grab_sandbox::pack(&wat::parse_str(text).unwrap(), b"", &data).unwrap();
    Compiled::new(Package::read(file).unwrap(), None).unwrap()
});

fn call_imports(orders: &[u8]) {
    let limits = Limits {
        memory: 1 << 20,
        output: 1 << 20,
    };
    let mut sandbox = Sandbox::new(&PUPPET, limits, 1.into(), Box::new(std::io::sink())).unwrap();
    sandbox.message().extend(orders);
    let _ = sandbox.call();
    sandbox.last_printed();
}

fn start<G: Game>() -> Match<G> {
    let seats = vec![Seat::robot("Fuzz"); *G::SEATS.start()];
    Match::new(Default::default(), seats, 1.into()).unwrap()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    grab_host::read_packed_file(bytes);
    call_imports(bytes);
    for kind in GameKind::ALL {
        with_game!(kind, G => {
            static START: LazyLock<Match<G>> = LazyLock::new(start);
            let mut game = START.clone();
            grab_host::play_packed_answer(&mut game, bytes);
            game.game().check().unwrap();
        });
    }
});
