//! Basic Robot, Tactician, Strategist, Champion.

use grab_builtin::champion::Champion;
use grab_builtin::strategist::Strategist;
use grab_builtin::tactician::Tactician;
use grab_robot_api::prelude::*;
use grab_robot_api::testing::{Contender, check, play, watch, wins};

fn with_countries(countries: u32) -> GrabOptions {
    let mut options = GrabOptions::default();
    options.countries = countries;
    options
}

/// Plays each seed from all four seats against three of a rival, and demands a share of the games by conquest.
#[track_caller]
fn assert_beats_three(
    robot: Contender,
    rival: Contender,
    countries: u32,
    seeds: u64,
    percent: u64,
) {
    let wins = wins(
        &with_countries(countries),
        &[robot, rival.clone(), rival.clone(), rival],
        0..seeds,
    );
    println!("{wins:?} of {}", 4 * seeds);
    assert!(
        100 * u64::from(wins[0]) >= percent * 4 * seeds,
        "{wins:?} of {}",
        4 * seeds
    );
}

fn hasty_champion() -> Contender {
    Contender::with::<Champion>(&[("budget", "200")])
}

#[test]
fn tactician_beats_three_basic_robots() {
    assert_beats_three(
        Contender::of::<Tactician>(),
        Contender::basic(),
        140,
        15,
        65,
    );
}

#[test]
fn strategist_beats_three_basic_robots() {
    assert_beats_three(Contender::of::<Strategist>(), Contender::basic(), 80, 3, 80);
}

#[test]
fn strategist_wins_more_than_its_share_against_three_tacticians() {
    assert_beats_three(
        Contender::of::<Strategist>(),
        Contender::of::<Tactician>(),
        60,
        10,
        35,
    );
}

#[test]
fn strategist_spends_its_armies_once_it_leads() {
    for seed in 5..=8 {
        let mut game = Grab::example(seed);
        let mut strategist = Strategist::default();
        let mut basics = [BasicPolicy::default(); 4];
        let me = PlayerId(0);
        // For each of its moves with over half the land, whether it took a country.
        let mut conquests = Vec::new();
        while let Some(seat) = game.view().turn() {
            let view = game.view();
            let chosen = if seat == me {
                strategist.plan_move(view)
            } else {
                basics[seat.index()].plan(view)
            };
            if seat == me && view.land_share(me) > 0.5 {
                conquests.push(view.wins(&chosen));
            }
            game.play(&chosen).unwrap();
        }
        assert_eq!(game.view().land_share(me), 1.0, "seed {seed}");
        for rounds in conquests.windows(30) {
            let taken = rounds.iter().filter(|&&took| took).count();
            assert!(taken >= 10, "seed {seed}: {taken} conquests in 30 rounds");
        }
    }
}

#[test]
fn champion_beats_three_tacticians_even_in_haste() {
    assert_beats_three(hasty_champion(), Contender::of::<Tactician>(), 140, 3, 50);
}

#[test]
fn champion_beats_three_strategists_even_in_haste() {
    assert_beats_three(hasty_champion(), Contender::of::<Strategist>(), 140, 2, 55);
}

#[test]
fn champion_wins_duels_against_its_own_instinct() {
    let robots = [
        hasty_champion(),
        Contender::with::<Champion>(&[("budget", "0")]),
    ];
    // On 10 countries the deal decides most games, so both sides win many.
    for (countries, seeds, least) in [(10, 20, 24), (33, 4, 5)] {
        let mut options = with_countries(countries);
        options.round_limit = 150;
        let wins = wins(&options, &robots, 0..seeds);
        assert!(wins[0] >= least, "{wins:?} on {countries} countries");
    }
}

#[test]
fn champion_searches_only_the_duels_that_its_networks_know() {
    let is_searched = |options: &GrabOptions, seats: usize| {
        let game = Grab::new(options, &vec![Control::Robot; seats], 1).unwrap();
        let (chosen, thoughts) = watch(|| Champion::default().plan_move(game.view()));
        assert_eq!(game.view().check_move(&chosen), Ok(()));
        thoughts.notes[0].contains("both sides' answers")
    };
    for countries in [10, 20, 21, 200] {
        assert!(is_searched(&with_countries(countries), 2));
    }
    assert!(!is_searched(&with_countries(201), 2));
    assert!(!is_searched(&with_countries(20), 3));
    let mut odd = with_countries(20);
    odd.benefit = 5.0;
    assert!(!is_searched(&odd, 2));
}

#[test]
fn tactician_plays_every_kind_of_game_without_a_fault() {
    check::<Tactician>().assert_ok();
}

#[test]
fn the_robots_that_look_ahead_repeat_their_games_at_the_ends_of_every_range() {
    let robots = [
        hasty_champion(),
        Contender::of::<Strategist>(),
        Contender::of::<Tactician>(),
    ];
    for field in GrabOptions::FIELDS
        .iter()
        .filter(|field| field.name != "countries")
    {
        for value in <[f64; 2]>::from(field.kind.bounds()) {
            let mut options = with_countries(20);
            field.set(&mut options, value);
            options.round_limit = 20;
            if options.validate(robots.len()).is_ok() {
                assert_eq!(
                    play(&options, &robots, 1).record().events,
                    play(&options, &robots, 1).record().events
                );
            }
        }
    }
}

#[test]
fn the_robots_that_look_ahead_play_the_largest_game() {
    let mut options = with_countries(Map::MAX_COUNTRIES as u32);
    options.round_limit = 1;
    let mut robots = vec![Contender::basic(); *Grab::SEATS.end()];
    robots[0] = Contender::of::<Champion>();
    robots[1] = Contender::of::<Strategist>();
    let game = play(&options, &robots, 1);
    assert!(
        game.view()
            .last_round()
            .all(|played| played.chosen != Move::Pass)
    );
}

/// Seat 0 owns a grid of full countries but for one in the middle, where a large army holds out.
fn last_stronghold() -> Grab {
    const SIDE: u16 = 8;
    let holding = |id| if id == 27 { (1, 150.0) } else { (0, 20.0) };
    let scenario = (0..SIDE * SIDE)
        .map(holding)
        .fold(Scenario::new(2), |map, (seat, armies)| {
            map.country(20, seat, armies)
        });
    let right = |id| id / SIDE * SIDE + (id + 1) % SIDE;
    let below = |id| (id + SIDE) % (SIDE * SIDE);
    let borders =
        (0..SIDE * SIDE).flat_map(|id| [(id, right(id)), (id, below(id)), (id, below(right(id)))]);
    scenario.borders(borders).game().unwrap()
}

#[test]
fn every_rung_storms_a_last_stronghold_promptly() {
    let robots: [(&str, Box<dyn Robot>); 3] = [
        ("Tactician", Box::new(Tactician::default())),
        ("Strategist", Box::new(Strategist::default())),
        ("Champion", Box::new(Champion::default())),
    ];
    for (name, mut robot) in robots {
        let mut game = last_stronghold();
        while !game.view().is_over() && game.view().round() <= 40 {
            game.play(&robot.plan_move(game.view())).unwrap();
            game.play(&Move::Pass).unwrap();
        }
        assert_eq!(game.view().land_share(PlayerId(0)), 1.0, "{name}");
    }
}

#[test]
fn tactician_answers_the_rival_who_attacked_it() {
    let between_two = Scenario::new(3)
        .country(20, 0, 60.0)
        .country(10, 1, 12.0)
        .country(10, 2, 12.0);
    // The attacker strikes from a country of its own, elsewhere, so that the two targets stay alike.
    let outposts = between_two
        .country(5, 0, 5.0)
        .country(5, 1, 2.0)
        .country(5, 2, 2.0);
    let scenario = outposts.borders([(0, 1), (0, 2), (3, 4), (3, 5)]).turn(1);
    for attacker in [1, 2] {
        let mut game = scenario.game().unwrap();
        for seat in [1, 2] {
            let jab = Move::attack(CountryId(3), [CountryId(3 + seat)]);
            game.play(&if seat == attacker { jab } else { Move::Pass })
                .unwrap();
        }
        assert_eq!(
            Tactician::default().plan_move(game.view()).target(),
            Some(CountryId(attacker))
        );
    }
}

#[test]
fn tactician_pauses_when_no_move_is_worth_making() {
    let view = Scenario::new(2)
        .country(20, 0, 3.0)
        .country(20, 0, 3.0)
        .country(20, 1, 9.0);
    let view = view.borders([(0, 1), (0, 2), (1, 2)]).view().unwrap();
    let (chosen, thoughts) = watch(|| Tactician::default().plan_move(&view));
    assert_eq!(
        (chosen, &thoughts.notes[0][..]),
        (Move::Pass, "pass: pause to grow")
    );
}
