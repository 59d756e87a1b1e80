//! A record that opens must be a sound game, draw, play on, and save again.

#![no_main]

use grab_game::{Game, Rng, View};
use grab_match::{Match, Record, game_of_record, notation};
use grab_play::{GameKind, with_game};

fn open<G: Game>(text: &str) {
    let Ok(mut game) = Record::<G>::from_ron(text).and_then(Match::resume) else {
        return;
    };
    let mut rng = Rng::new(0);
    for _ in 0..8 {
        if game.view().turn().is_some() {
            assert!(
                game.settle(Ok(G::random_move(game.view(), &mut rng)))
                    .is_none()
            );
        }
    }
    game.game().check().unwrap();
    <G::View as View>::assemble(&game.view().fixed(), game.view().frame()).unwrap();
    let again = Record::<G>::from_ron(&game.record().to_ron())
        .and_then(Match::resume)
        .unwrap();
    assert_eq!(again.summary(), game.summary());
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = notation::decode(bytes.to_vec()) else {
        return;
    };
    if let Ok(Ok(kind)) = game_of_record(&text).map(|name| name.parse::<GameKind>()) {
        with_game!(kind, G => open::<G>(&text));
    }
    if let Ok(record) = Record::<grab_core::Grab>::from_ron(&text) {
        let _ = record.setup.outlines();
    }
});
