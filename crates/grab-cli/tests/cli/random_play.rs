//! One suite, written against the `Game` trait, that every game must pass.

use grab_game::{Data, Game, Options, PlayerId, Preset, Rng, Seed, View};
use grab_match::{Event, Fault, FaultKind, Match, Record, Seat, notation};
use grab_play::{GameKind, with_game};

/// Random Grab on a large map goes on for thousands of rounds.
const MOST_MOVES: usize = 2500;

#[track_caller]
fn survives_every_format<T: Data>(value: &T) {
    assert_eq!(
        &postcard::from_bytes::<T>(&postcard::to_stdvec(value).unwrap()).unwrap(),
        value
    );
    assert_eq!(
        &serde_json::from_str::<T>(&serde_json::to_string(value).unwrap()).unwrap(),
        value
    );
}

fn same<V: View>(a: &V, b: &V) -> bool {
    a.fixed() == b.fixed()
        && a.frame() == b.frame()
        && a.turn() == b.turn()
        && a.round() == b.round()
        && a.outcome() == b.outcome()
}

/// Plays one game with a preset's options or random ones, and returns whether it came to an end.
fn random_game<G: Game>(seed: u64, preset: Option<&Preset<G::Options>>) -> bool {
    let mut rng = Rng::new(seed);
    let mut seats = rng.between(*G::SEATS.start() as u32, (*G::SEATS.end()).min(5) as u32) as usize;
    let mut options = G::Options::default();
    options.randomize(seats, &mut rng);
    if let Some(preset) = preset {
        options = preset.options.clone();
        seats = preset.seats;
    }
    let mut game = Match::<G>::new(
        options,
        vec![Seat::robot("Random"); seats],
        Seed::from(seed),
    )
    .unwrap();
    survives_every_format(&game.view().fixed());
    survives_every_format(&game.record().setup);

    let mut earlier = G::random_move(game.view(), &mut rng);
    while let Some(seat) = game.view().turn()
        && game.moves() < MOST_MOVES
    {
        let chosen = G::random_move(game.view(), &mut rng);
        if rng.chance(0.05) {
            let view = game.view().clone();
            survives_every_format(&chosen);
            survives_every_format(&view.frame());
            assert!(same(
                &view,
                &View::assemble(&view.fixed(), view.frame()).unwrap()
            ));
            // A move from another position is often illegal, and must then change nothing.
            let mut copy = game.game().clone();
            if copy.play(&earlier).is_err() {
                assert!(same(copy.view(), &view));
            }
            earlier = chosen.clone();
            game.game().check().unwrap();
        }
        match rng.below(3000) {
            0 => game
                .apply(Event::Resign(PlayerId(rng.below(seats) as u8)))
                .unwrap(),
            1..5 => game
                .apply(Event::HandOver(seat, Box::new(Seat::robot("Another"))))
                .unwrap(),
            5..20 => {
                let _ = game.settle(Err(Fault::new(FaultKind::Panic, "")));
            }
            _ => game.play(seat, chosen).unwrap(),
        }
    }

    game.game().check().unwrap();
    let text = game.record().to_ron();
    let reopened = Match::resume(Record::<G>::from_ron(&text).unwrap()).unwrap();
    assert!(same(reopened.view(), game.view()));
    assert_eq!(reopened.summary(), game.summary());
    assert_eq!(reopened.record().to_ron(), text);
    let Some(outcome) = game.view().outcome() else {
        return false;
    };
    assert_eq!(outcome.ranks().len(), seats);
    assert!(same(
        game.view(),
        &View::assemble(&game.view().fixed(), game.view().frame()).unwrap()
    ));
    assert!(
        game.game().clone().play(&earlier).is_err(),
        "no move is legal after the end"
    );
    true
}

fn passes<G: Game>() {
    let finished = (0..12).filter(|&seed| random_game::<G>(seed, None)).count();
    assert!(finished > 0, "{}", G::NAME);
    for preset in G::Options::presets() {
        preset.options.validate(preset.seats).unwrap();
        // Random options keep to the first edition of the rules.
        if preset.options.edition() > 1 {
            assert!((0..4).all(|seed| random_game::<G>(seed, Some(&preset))));
        }
        // The options of a record can be pasted into an options file.
        assert_eq!(
            notation::read_options(&notation::write(&preset.options, 1)),
            Ok(preset.options)
        );
    }
}

#[test]
fn every_game_survives_random_play() {
    for game in GameKind::ALL {
        with_game!(game, G => passes::<G>());
    }
}
