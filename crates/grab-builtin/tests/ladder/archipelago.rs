use grab_builtin::admiral::Admiral;
use grab_builtin::captain::Captain;
use grab_builtin::deckhand::Deckhand;
use grab_robot_api::Declared;
use grab_robot_api::archipelago::prelude::*;
use grab_robot_api::testing::{Contender, check, wins};

/// The share of games that one robot wins against three of another, from every seat of that many seeds.
fn share<One, Three>(seeds: u32) -> f64
where
    One: Declared<Game = Archipelago>,
    Three: Declared<Game = Archipelago>,
{
    let contenders = [
        Contender::of::<One>(),
        Contender::of::<Three>(),
        Contender::of::<Three>(),
        Contender::of::<Three>(),
    ];
    f64::from(wins(&ArchipelagoOptions::default(), &contenders, 0..seeds.into())[0])
        / f64::from(4 * seeds)
}

#[test]
fn all_three_pass_the_conformance_suite() {
    check::<Deckhand>().assert_ok();
    check::<Captain>().assert_ok();
    check::<Admiral>().assert_ok();
}

#[test]
fn captain_beats_three_deckhands() {
    let share = share::<Captain, Deckhand>(10);
    assert!(share >= 0.8, "{share}");
}

#[test]
fn admiral_beats_three_captains() {
    let share = share::<Admiral, Captain>(40);
    assert!(share >= 0.45, "{share}");
}

#[test]
fn four_captains_trade_build_and_score_as_the_standard_robot_does() {
    const GAMES: u32 = 250;
    let mut deliveries = 0;
    let mut ships = 0;
    let mut winning_points = 0;
    for seed in 0..GAMES {
        let mut game = Archipelago::new(&ArchipelagoOptions::default(), u64::from(seed)).unwrap();
        let mut captains = Team::ALL.map(|_| Captain::default());
        while let Some(seat) = game.view().turn() {
            let action = captains[seat.index()].plan_move(game.view());
            game.play(&action).unwrap();
            match action {
                Action::Deliver { .. } => deliveries += 1,
                Action::Build { .. } => ships += 1,
                _ => {}
            }
        }
        winning_points += game
            .view()
            .teams()
            .map(|team| game.view().points(team))
            .max()
            .unwrap();
    }
    for (total, range) in [
        (deliveries, 10.0..=12.0),
        (ships, 3.7..=4.7),
        (winning_points, 55.0..=64.0),
    ] {
        let mean = f64::from(total) / f64::from(GAMES);
        assert!(range.contains(&mean), "{mean} is outside {range:?}");
    }
}
