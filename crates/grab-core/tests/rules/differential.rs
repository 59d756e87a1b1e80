//! The engine against the plain oracle, to the last bit.

use grab_core::oracle::Oracle;
use grab_core::*;
use proptest::{prop_oneof, proptest};

use crate::common::{ROBOTS, any_game, options, seeded};

const MOVES: usize = 400;
/// The last sizes of map that count as small, and the first that do not.
const AROUND_LARGE: std::ops::Range<u32> = 254..258;

/// A move that is often nearly legal.
fn wild_move(view: &GameView, rng: &mut Rng) -> Move {
    let countries = view.map().country_count();
    let target = CountryId(rng.below(countries) as u16);
    let mut sources = Vec::from_iter(view.my_neighbours(target));
    match rng.below(4) {
        0 => sources.push(CountryId(rng.below(countries + 1) as u16)),
        1 => sources.extend(rng.pick(view.neighbours(target))),
        2 => sources.push(target),
        _ => {}
    }
    if rng.chance(0.5) {
        sources.sort();
    }
    if rng.chance(0.5) {
        Move::attack(target, sources)
    } else {
        Move::gather(target, sources)
    }
}

fn assert_same(view: &GameView, oracle: &Oracle) {
    for country in view.map().countries() {
        assert_eq!(
            view.owner(country).map(PlayerId::index),
            oracle.owners[country]
        );
        assert_eq!(
            view.armies(country).to_bits(),
            oracle.armies[country].to_bits(),
            "armies of {country}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn both_engines_play_the_same_game((options, seats) in any_game(10..200_u32), seed: u64) {
        let mut game = Grab::new(&options, &vec![Control::Robot; seats.len()], seed).unwrap();
        let mut oracle = Oracle::new(game.view());
        let mut rng = Rng::new(seed);
        let mut policies = [BasicPolicy::default(); MAX_PLAYERS];
        for _ in 0..MOVES {
            let Some(seat) = game.view().turn() else { break };
            let view = game.snapshot();
            let basic = policies[seat.index()].plan(&view);
            assert_eq!(basic, oracle.basic_move());
            let chosen = match rng.below(8) {
                0 => oracle.simple_move(),
                1 => Grab::random_move(&view, &mut rng),
                2 | 3 => wild_move(&view, &mut rng),
                _ => basic,
            };
            let legal = game.play(&chosen).is_ok();
            assert_eq!(legal, oracle.play(&chosen), "{chosen}");
            assert!(legal || *game.view() == view, "the illegal `{chosen}` changed the game");
            let conquered = chosen.target().is_some_and(|target| view.owner(target) != game.view().owner(target));
            assert_eq!(view.wins(&chosen), conquered);
            assert_same(game.view(), &oracle);
        }
        game.check().unwrap();
        for country in game.view().map().countries() {
            assert_eq!(game.view().need(country).to_bits(), oracle.need(country.index()).to_bits());
        }
    }
}

/// Both engines choose the same move for the seat on turn, if neither remembers a convoy.
fn assert_same_choice(view: &GameView) -> Move {
    let chosen = BasicPolicy::default().plan(view);
    assert_eq!(chosen, Oracle::new(view).basic_move());
    chosen
}

// On these maps the engine keeps a list of growing countries, and Basic Robot remembers the last position.
proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn both_engines_play_the_same_game_on_a_large_map((options, seats) in any_game(prop_oneof![AROUND_LARGE, 258..400_u32]), seed: u64) {
        let mut game = Grab::new(&options, &vec![Control::Robot; seats.len()], seed).unwrap();
        let mut oracle = Oracle::new(game.view());
        let mut rng = Rng::new(seed);
        let mut policies = [BasicPolicy::default(); MAX_PLAYERS];
        while game.view().round() < 70 {
            let Some(seat) = game.view().turn() else { break };
            let mut chosen = policies[seat.index()].plan(game.view());
            assert_eq!(chosen, oracle.basic_move());
            if rng.chance(0.2) {
                chosen = wild_move(game.view(), &mut rng);
            }
            assert_eq!(game.play(&chosen).is_ok(), oracle.play(&chosen), "{chosen}");
            assert_same(game.view(), &oracle);
        }
    }

    #[test]
    fn a_choice_does_not_depend_on_the_positions_seen_before((options, seats) in any_game(257..400_u32), seed: u64) {
        let mut game = Grab::new(&options, &vec![Control::Robot; seats.len()], seed).unwrap();
        let mut rng = Rng::new(seed);
        let mut views = Vec::new();
        while views.len() < MOVES && !game.view().is_over() {
            views.push(game.snapshot());
            game.play(&Grab::random_move(game.view(), &mut rng)).unwrap();
        }
        rng.shuffle(&mut views);
        for view in views.iter().take(100) {
            assert_same_choice(view);
        }
    }
}

#[test]
fn a_large_board_that_is_overwritten_grows_from_its_new_armies() {
    let options = options(&[("countries", "400")]);
    let opening = Grab::new(&options, &ROBOTS, 5).unwrap().snapshot();
    let mut sandbox = Sandbox::new(&opening);
    for _ in 0..2 {
        sandbox.reset(&opening);
        let mut oracle = Oracle::new(&opening);
        while sandbox.round() < 40 {
            let chosen = assert_same_choice(&sandbox);
            sandbox.play(&chosen).unwrap();
            assert!(oracle.play(&chosen));
            assert_same(&sandbox, &oracle);
        }
    }
}

#[test]
fn a_huge_army_on_a_large_map_is_judged_exactly() {
    let options = options(&[("countries", "300")]);
    let opening = Grab::new(&options, &ROBOTS, 5).unwrap().snapshot();
    let mut view = opening.clone();
    let mut rng = Rng::new(5);
    for scale in [1.0, 1e18, 1e8, 1e-3, 1e12, 1.0] {
        let armies = Vec::from_iter(opening.map().countries().map(|country| {
            let is_land = !opening.map().is_mountain(country);
            if is_land { scale * rng.unit() } else { 0.0 }
        }));
        let mut flat = opening.flat();
        flat.armies = &armies;
        view.refresh(flat).unwrap();
        assert_same_choice(&view);
    }
}

#[test]
fn both_engines_agree_on_the_winner_of_a_whole_game() {
    let mut game = Grab::example(3);
    let mut oracle = Oracle::new(game.view());
    let mut policies = [BasicPolicy::default(); 4];
    while oracle.winner().is_none() {
        let chosen = oracle.basic_move();
        assert!(oracle.play(&chosen));
        game.play(&policies[game.view().me().index()].plan(game.view()))
            .unwrap();
    }
    assert_same(game.view(), &oracle);
    assert_eq!(
        game.view()
            .outcome()
            .and_then(Outcome::winner)
            .map(PlayerId::index),
        oracle.winner()
    );
}
