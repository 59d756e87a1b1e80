//! What the generator promises.

use std::collections::BTreeSet;

use grab_core::*;
use proptest::prelude::*;

use crate::common::{ROBOTS, any_game, golden_hash, options, play_basic, seeded};
use crate::outlines::assert_tiling;

fn assert_sound(options: &GrabOptions, seats: &[Control], seed: u64) {
    let setup = Grab::setup(options, seats, seed.into()).unwrap();
    let mut game = Grab::start(options, &setup, seats, seed.into()).unwrap();
    let view = game.snapshot();
    let map = view.map();
    assert_eq!(map.country_count(), options.countries as usize);
    assert_eq!(
        map.country_count() - map.land().count(),
        (options.countries * options.mountains / 100) as usize
    );
    assert!(
        view.players()
            .all(|player| view.countries_of(player).next().is_some())
    );

    let mut reached = BTreeSet::new();
    let mut open = Vec::from_iter(map.land().next());
    while let Some(country) = open.pop() {
        assert!(
            map.neighbours(country)
                .iter()
                .all(|&other| map.neighbours(other).contains(&country))
        );
        assert!(
            (map.capacity(country) / 2.0..=map.capacity(country)).contains(&view.armies(country))
        );
        open.extend(
            map.neighbours(country)
                .iter()
                .filter(|&&other| reached.insert(other)),
        );
    }
    assert!(reached.into_iter().eq(map.land()), "all land is connected");

    let target = view.my_targets().next().unwrap();
    let twice = Move::attack(
        target,
        view.my_neighbours(target).chain(view.my_neighbours(target)),
    );
    assert!(game.play(&twice).is_err() && *game.view() == view);
    assert_tiling(&setup.outlines().unwrap(), map);
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn small_and_middling_maps_are_sound(
        (options, seats) in any_game(prop_oneof![2 => 10..16_u32, 5 => 16..80_u32, 2 => 80..400_u32]),
        seed: u64,
    ) {
        assert_sound(&options, &seats, seed);
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn huge_maps_are_sound((options, seats) in any_game(prop_oneof![400..10_000_u32, Just(10_000)]), seed: u64) {
        assert_sound(&options, &seats, seed);
    }
}

#[test]
fn default_maps_feel_like_the_originals() {
    let mut capacities = Vec::new();
    let mut neighbours = Vec::new();
    for seed in 0..200 {
        let view = Grab::example(seed).snapshot();
        let map = view.map();
        let biggest = map
            .countries()
            .map(|country| map.size(country))
            .max()
            .unwrap();
        capacities.extend(
            map.countries()
                .map(|country| map.size(country) * 20 / biggest),
        );
        neighbours.extend(map.land().map(|country| map.neighbours(country).len()));
    }
    capacities.sort_unstable();
    assert_eq!(
        [5, 25, 50, 75, 95].map(|percentile| capacities[capacities.len() * percentile / 100]),
        [2, 4, 6, 9, 14]
    );
    let mean = neighbours.iter().sum::<usize>() as f64 / neighbours.len() as f64;
    assert!((mean - 5.9).abs() < 0.1, "{mean} neighbours");
}

#[test]
fn four_basic_robots_take_as_long_as_in_the_original() {
    let mut rounds = Vec::from_iter((0..400).map(|seed| {
        let mut game = Grab::example(seed);
        play_basic(&mut game, usize::MAX);
        game.view().round()
    }));
    rounds.sort_unstable();
    assert!(
        (250..=500).contains(&rounds[200]),
        "the median is {} rounds",
        rounds[200]
    );
}

#[test]
fn the_smallest_countries_become_the_mountains() {
    let view = Grab::example(1).snapshot();
    let mut countries = Vec::from_iter(view.map().countries());
    countries.sort_by_key(|&country| view.size(country));
    assert!(
        countries[..7]
            .iter()
            .all(|&country| view.map().is_mountain(country))
    );
}

#[test]
fn a_random_deal_is_even_but_favours_a_lone_human() {
    let fair = Grab::example(5).snapshot();
    assert!(
        fair.players()
            .all(|player| (fair.land_share(player) - 0.25).abs() < 0.005)
    );

    let deal = |seats: [Control; 4]| {
        Grab::new(&GrabOptions::default(), &seats, 5)
            .unwrap()
            .snapshot()
    };
    let changed = |view: &GameView| {
        BTreeSet::from_iter(
            fair.map()
                .land()
                .filter(|&c| view.owner(c) != fair.owner(c)),
        )
    };
    let smallest = fair
        .my_countries()
        .min_by_key(|&country| fair.size(country))
        .unwrap();
    let largest = fair
        .map()
        .land()
        .filter(|&c| !fair.is_mine(c))
        .max_by_key(|&c| fair.size(c))
        .unwrap();
    let lone = deal([
        Control::Human,
        Control::Robot,
        Control::Robot,
        Control::Robot,
    ]);
    assert_eq!(changed(&lone), BTreeSet::from([smallest, largest]));
    assert_eq!(
        (lone.owner(smallest), lone.owner(largest)),
        (fair.owner(largest), Some(PlayerId(0)))
    );
    assert!(
        changed(&deal([
            Control::Human,
            Control::Human,
            Control::Robot,
            Control::Robot
        ]))
        .is_empty()
    );
}

#[test]
fn home_areas_lie_round_their_centres() {
    for (distribution, homes) in [
        (
            "vertical",
            [[0.5, 0.1], [0.75, 0.9], [0.0, 0.5], [0.25, 0.2]],
        ),
        (
            "horizontal",
            [[0.1, 0.5], [0.9, 0.75], [0.5, 0.0], [0.2, 0.25]],
        ),
        (
            "diagonal",
            [[0.5, 0.5], [0.75, 0.75], [0.0, 0.0], [0.25, 0.25]],
        ),
        (
            "compact",
            [[0.5, 0.5], [0.0, 0.5], [0.75, 0.0], [0.25, 0.0]],
        ),
    ] {
        let options = options(&[
            ("distribution", distribution),
            ("mountains", "0"),
            ("countries", "600"),
        ]);
        let outlines = Grab::setup(&options, &ROBOTS, 1.into())
            .unwrap()
            .outlines()
            .unwrap();
        let view = Grab::new(&options, &ROBOTS, 1).unwrap().snapshot();
        let owner = |[x, y]: [f32; 2]| {
            view.owner(outlines.country_at([x * outlines.width(), y * outlines.height()])?)
        };
        let mut owners = homes.map(|home| owner(home).unwrap().0);
        assert_eq!(owners[0], 0, "{distribution}");
        owners.sort_unstable();
        assert_eq!(owners, [0, 1, 2, 3], "{distribution}");
        assert!(
            view.players()
                .all(|player| (view.land_share(player) - 0.25).abs() < 0.03),
            "{distribution}"
        );
    }
}

/// If this fails, seeds and share codes have changed their meaning. Restore the generator; add a new one beside it.
#[test]
fn a_seed_gives_the_same_setup_for_ever() {
    let hash = |typed: &[(&str, &str)], seats: &[Control], seed: u64| {
        golden_hash(
            &postcard::to_stdvec(&Grab::setup(&options(typed), seats, seed.into()).unwrap())
                .unwrap(),
        )
    };
    let hashes = [
        hash(&[], &ROBOTS, 7),
        hash(&[("countries", "10")], &[Control::Human, Control::Robot], 1),
        hash(
            &[
                ("countries", "330"),
                ("mountains", "33"),
                ("distribution", "compact"),
            ],
            &[Control::Robot; 10],
            2,
        ),
        hash(
            &[
                ("distribution", "diagonal"),
                ("shape_width", "1"),
                ("shape_height", "3"),
            ],
            &ROBOTS,
            3,
        ),
        hash(
            &[("distribution", "vertical"), ("countries", "20")],
            &[Control::Robot; 16],
            4,
        ),
        hash(
            &[
                ("distribution", "horizontal"),
                ("countries", "10000"),
                ("mountains", "50"),
            ],
            &ROBOTS,
            u64::MAX,
        ),
    ];
    let golden = [
        0xc2cb_2dfc_cd19_6e89,
        0x4601_df3b_38eb_ab5f,
        0xe22c_bca8_56a7_34fa,
        0x947e_2810_6a9b_f0c1,
        0x77ce_a8ba_0632_eeb5,
        0xe79e_ef35_9ae9_51f8,
    ];
    assert_eq!((Grab::GENERATOR, hashes), (1, golden));
}

#[test]
fn a_seed_gives_the_same_game_for_ever() {
    let mut game = Grab::example(7);
    play_basic(&mut game, usize::MAX);
    let hash = golden_hash(&postcard::to_stdvec(&game.view().frame()).unwrap());
    assert_eq!((game.view().round(), hash), (155, 0x0f7d_1755_c060_52df));
}
