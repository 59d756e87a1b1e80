use grab_builtin::admiral::Admiral;
use grab_builtin::captain::Captain;
use grab_builtin::deckhand::Deckhand;
use grab_robot_api::Declared;
use grab_robot_api::archipelago::prelude::*;
use grab_robot_api::testing::{Contender, check, wins};

/// The share of games that one robot wins against three of another, from every seat of that many seeds.
fn share<One, Three>(options: &ArchipelagoOptions, seeds: u32) -> f64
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
    f64::from(wins(options, &contenders, 0..seeds.into())[0]) / f64::from(4 * seeds)
}

#[test]
fn all_three_pass_the_conformance_suite() {
    check::<Deckhand>().assert_ok();
    check::<Captain>().assert_ok();
    check::<Admiral>().assert_ok();
}

#[test]
fn captain_beats_three_deckhands() {
    for options in [
        ArchipelagoOptions::default(),
        ArchipelagoOptions::merchants(),
    ] {
        let share = share::<Captain, Deckhand>(&options, 10);
        assert!(share >= 0.8, "{share}");
    }
}

#[test]
fn admiral_beats_three_captains() {
    let share = share::<Admiral, Captain>(&ArchipelagoOptions::default(), 40);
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

#[test]
fn admiral_beats_three_captains_at_merchants() {
    let share = share::<Admiral, Captain>(&ArchipelagoOptions::merchants(), 25);
    assert!(share >= 0.4, "{share}");
}

#[test]
fn each_of_captains_strategies_holds_its_own_against_the_others() {
    let contenders = ["standard", "explorer", "trader", "builder"]
        .map(|name| Contender::with::<Captain>(&[("strategy", name)]));
    let wins = wins(&ArchipelagoOptions::merchants(), &contenders, 0..50);
    assert!(wins.iter().all(|&won| won >= 30), "{wins:?} of 200");
}

/// Plays a game and counts the barters and the gifts. Any illegal action fails the test.
fn barters_and_gifts<R: Robot<Archipelago> + Default>(
    options: &ArchipelagoOptions,
    seed: u64,
) -> [u32; 2] {
    let mut game = Archipelago::new(options, seed).unwrap();
    let mut robots = Team::ALL.map(|_| R::default());
    let mut barters = 0;
    let mut gifts = 0;
    while let Some(seat) = game.view().turn() {
        let action = robots[seat.index()].plan_move(game.view());
        game.play(&action).unwrap();
        assert!(
            game.view().actions_taken() < 30,
            "seed {seed}: it goes round in circles"
        );
        match action {
            Action::Barter { .. } => barters += 1,
            Action::Gift { .. } => gifts += 1,
            _ => {}
        }
    }
    [barters, gifts]
}

#[test]
fn captains_and_admirals_barter_in_most_games_of_any_length_and_give_in_some() {
    for play in [barters_and_gifts::<Captain>, barters_and_gifts::<Admiral>] {
        let mut options = ArchipelagoOptions::merchants();
        let games = Vec::from_iter((0..20).map(|seed| {
            options.moons = 4 + seed % 5;
            options.elimination = seed % 2 == 0;
            play(&options, seed.into())
        }));
        assert!(
            games.iter().filter(|[barters, _]| *barters > 0).count() > 10,
            "{games:?}"
        );
        assert!(games.iter().any(|[_, gifts]| *gifts > 0), "{games:?}");
    }
}
