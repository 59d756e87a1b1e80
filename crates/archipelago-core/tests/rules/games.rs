//! What holds throughout whole games.

use std::collections::HashSet;
use std::mem::discriminant;

use grab_game::{Control, Seed};

use super::*;

/// Checks a random game for each set of options, and returns how many kinds of event they had together.
fn check_random_games(games: impl Iterator<Item = ArchipelagoOptions>) -> usize {
    let mut kinds_of_event = HashSet::new();
    for (seed, options) in (0..).zip(games) {
        let mut replay = Archipelago::new(&options, seed).unwrap();
        let mut scores = [0; 4];
        let mut told = 0;
        let game = random_game_with(&options, seed, |action, game| {
            let view = game.view();
            assert_eq!(game.check(), Ok(()), "seed {seed}, round {}", view.round());
            for event in view.events_since(told) {
                kinds_of_event.insert(discriminant(&event));
                if let Event::Scored { team, points, .. } = event {
                    scores[team as usize] += i32::from(points);
                }
            }
            told = view.event_count();
            assert_eq!(scores, Team::ALL.map(|team| view.points(team)));
            replay.play(&action).unwrap();
        });
        assert_eq!(replay.view(), game.view());
        assert!(game.view().round() <= 8 * u32::from(options.moons));
        assert!(game.view().outcome().unwrap().winner().is_some());
    }
    kinds_of_event.len()
}

#[test]
fn random_games_keep_the_invariants_and_replay_alike() {
    assert_eq!(
        check_random_games(std::iter::repeat_n(ArchipelagoOptions::default(), 30)),
        21,
        "the games should see every kind of event of the original rules but a resignation"
    );
}

#[test]
fn random_games_keep_the_invariants_under_every_mix_of_the_further_rules() {
    let mix = |number: u8| {
        let mut options = ArchipelagoOptions::default();
        options.market = number & 1 == 0;
        options.tax_ship = number & 2 == 0;
        options.elimination = number & 4 == 0;
        if number & 8 == 0 {
            options.chart = ChartKind::Random;
        }
        options.moons = 4 + number % 5;
        options
    };
    assert_eq!(
        check_random_games((0..80).map(mix)),
        29,
        "the games should see every kind of event but a resignation"
    );
}

#[test]
fn the_list_of_legal_actions_agrees_with_the_rules() {
    for options in [
        ArchipelagoOptions::default(),
        ArchipelagoOptions::merchants(),
    ] {
        check_legal_actions(&options);
    }
}

fn check_legal_actions(options: &ArchipelagoOptions) {
    let mut rng = Rng::new(9);
    random_game_with(options, 9, |_, game| {
        let view = game.view();
        let legal = view.legal_actions();
        let ship = ShipKind::ALL[rng.below(3)];
        let centre = view
            .ship(view.me(), ship)
            .map_or(view.me().fort(), |ship| ship.at);
        let near = Vec::from_iter(Tile::all().filter(|tile| tile.distance(centre) <= 4));
        let mut tried = vec![Action::Deliver { ship }, Action::EndTurn];
        tried.extend(Good::ALL.map(|good| Action::Barter { ship, good }));
        tried.extend((0..=20).map(|quantity| Action::Gift { ship, quantity }));
        for side in Side::ALL {
            let quantity = rng.below(7) as u8;
            let to = *rng.pick(&near).unwrap();
            tried.extend([
                Action::Claim { ship, side },
                Action::Load {
                    ship,
                    side,
                    quantity,
                },
            ]);
            tried.extend([
                Action::Unload {
                    ship,
                    side,
                    quantity,
                },
                Action::Move { ship, to },
            ]);
            tried.push(Action::Build {
                kind: ship,
                harbour: view.me().fort().step(side).unwrap_or(to),
            });
        }
        for action in tried {
            assert_eq!(
                view.check(&action).is_ok(),
                legal.contains(&action),
                "{action}"
            );
        }
    });
}

#[test]
fn games_that_differ_only_in_what_is_hidden_give_equal_views() {
    let options = ArchipelagoOptions::default();
    let seats = [Control::Robot; 4];
    let setup = Archipelago::setup(&options, &seats, Seed::from(1)).unwrap();
    let start = |seed: u64| Archipelago::start(&options, &setup, &seats, Seed::from(seed)).unwrap();
    let mut first = start(1);
    let mut twin = (2..)
        .map(start)
        .find(|game| game.view().wind() == first.view().wind())
        .unwrap();
    assert_eq!(first.view(), twin.view());
    let wire = |game: &Archipelago| {
        postcard::to_stdvec(&(game.view().fixed(), game.view().frame())).unwrap()
    };
    assert_eq!(wire(&first), wire(&twin));

    let future = |view: &ArchipelagoView| rounds_later(view, 3);
    assert_eq!(
        future(first.view()),
        future(twin.view()),
        "copies draw from the caller's dice alone"
    );
    for _ in 0..12 {
        first.play(&Action::EndTurn).unwrap();
        twin.play(&Action::EndTurn).unwrap();
    }
    assert_ne!(
        first.view(),
        twin.view(),
        "the two real games did hide different futures"
    );
}

/// Stored games hold a seed and actions, so the order of the draws must never change.
#[test]
fn a_seed_always_means_the_same_game() {
    let hash = |bytes: Vec<u8>| {
        bytes.into_iter().fold(0u64, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        })
    };
    let mut story = Vec::new();
    let game = random_game(1, |action, _| {
        story.extend(postcard::to_stdvec(&action).unwrap())
    });
    let view = game.view();
    assert_eq!(
        (
            view.round(),
            Team::ALL.map(|team| view.points(team)),
            hash(story)
        ),
        (64, [20, 1, 7, 16], 2_760_164_670_436_575_036)
    );
}
