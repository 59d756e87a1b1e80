//! What a view tells, and that it stays the same however it travels.

use grab_core::*;
use proptest::proptest;

use crate::common::{any_game, attack, gather, options, play_basic, seeded};

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_copy_of_a_view_equals_it((options, seats) in any_game(10..150_u32), seed: u64) {
        let mut game = Grab::new(&options, &seats, seed).unwrap();
        let mut rng = Rng::new(seed);
        let fixed = game.view().fixed();
        let mut lent = vec![GameView::assemble(&fixed, game.view().frame()).unwrap(); seats.len()];
        for _ in 0..300 {
            let Some(seat) = game.view().turn() else { break };
            lent[seat.index()].refresh(game.view().flat()).unwrap();
            assert_eq!(&lent[seat.index()], game.view());

            let chosen = Grab::random_move(game.view(), &mut rng);
            let (kind, target, count, mut slots) = chosen.to_parts();
            slots[usize::from(count)..].fill(7);
            assert_eq!(Move::from_parts(kind, target, count, &slots), Some(chosen));
            let tried = game.view().try_move(&chosen).unwrap();
            game.play(&chosen).unwrap();
            assert_eq!(&tried, game.view());

            let anyone = PlayerId(rng.below(seats.len()) as u8);
            match rng.below(100) {
                0 => game.resign(anyone),
                1 => game.hand_over(anyone, Control::Robot),
                2 => game.hand_over(anyone, Control::Human),
                _ => {}
            }
            game.check().unwrap();
            assert_eq!(&GameView::assemble(&fixed, game.view().frame()).unwrap(), game.view());
        }
    }
}

#[test]
fn a_snapshot_stays_as_it_was_and_a_sandbox_returns_to_it() {
    let mut game = Grab::example(1);
    let opening = game.snapshot();
    play_basic(&mut game, 50);
    assert_eq!(&opening, Grab::example(1).view());

    let other_map = Grab::new(&options(&[("countries", "30")]), &[Control::Robot; 2], 2).unwrap();
    let mut sandbox = Sandbox::new(other_map.view());
    for view in [game.view(), &opening] {
        sandbox.reset(view);
        assert_eq!(&*sandbox, view);
        sandbox.play(&Move::Pass).unwrap();
    }
    assert_eq!(&opening, Grab::example(1).view());
}

#[test]
fn a_position_of_another_size_is_not_adopted() {
    let other_map = Grab::new(&options(&[("countries", "30")]), &[Control::Robot; 4], 2).unwrap();
    assert!(
        Grab::example(1)
            .snapshot()
            .refresh(other_map.view().flat())
            .is_err()
    );
}

fn front() -> Scenario {
    let scenario = Scenario::new(2)
        .country(20, 0, 10.0)
        .country(10, 0, 20.0)
        .country(10, 1, 3.0)
        .country(5, 1, 1.0);
    scenario.mountain(1).borders([(0, 1), (1, 2), (2, 3)])
}

#[test]
fn compiled_robots_are_lent_the_borders_in_this_form() {
    let view = front().view().unwrap();
    let flat = view.flat();
    assert_eq!(
        (flat.owners, flat.enemy_counts),
        (&[0, 0, 1, 1, 255][..], &[0, 1, 1, 0, 0][..])
    );
    assert_eq!(
        (flat.border, flat.held, flat.sizes),
        (&[0b110][..], &[0b11, 0b1100][..], &[30, 15][..])
    );

    let view = Grab::example(1).snapshot();
    let flat = view.flat();
    let has = |set: &[u64], n: usize| set[n / 64] >> (n % 64) & 1 == 1;
    for (n, country) in view.map().countries().enumerate() {
        assert_eq!(has(flat.border, n), !view.is_inland(country));
        assert_eq!(
            flat.held.chunks(3).position(|set| has(set, n)),
            view.owner(country).map(PlayerId::index)
        );
    }
}

#[test]
fn the_helpers_describe_the_front() {
    let view = front().view().unwrap();
    let ids = |countries: &mut dyn Iterator<Item = CountryId>| {
        Vec::from_iter(countries.map(|country| country.0))
    };
    assert_eq!(ids(&mut view.my_countries()), [0, 1]);
    assert_eq!(ids(&mut view.my_border()), [1]);
    assert_eq!(ids(&mut view.my_targets()), [2]);
    assert_eq!(ids(&mut view.enemies(CountryId(2))), [1]);
    assert_eq!(ids(&mut view.friends(CountryId(2))), [3]);
    assert_eq!(view.easy_targets(), [CountryId(2)]);
    assert_eq!(Grab::example(1).view().easy_targets().len(), 140 / 15);
    assert_eq!(view.worth(PlayerId(0)), 40.0 + 7.0 + 20.0 + 20.0);
    assert_eq!(
        view.advantage(PlayerId(0)),
        87.0 - (20.0 + 3.0 + 10.0 + 0.7) / 2.0
    );
}

#[test]
fn a_click_attacks_or_gathers_or_says_why_not() {
    let view = front().view().unwrap();
    assert_eq!(view.click(CountryId(1)), Ok(gather(1, &[0])));
    assert_eq!(view.click(CountryId(2)), Ok(attack(2, &[1])));
    assert_eq!(
        view.click(CountryId(3)),
        Err(IllegalMove::NoSources(CountryId(3)))
    );
    assert_eq!(
        view.click(CountryId(4)),
        Err(IllegalMove::Mountain(CountryId(4)))
    );
    assert_eq!(
        view.click(CountryId(5)),
        Err(IllegalMove::NoSuchCountry(CountryId(5)))
    );
}

#[test]
fn the_last_round_lists_each_seats_latest_move_oldest_first() {
    let mut game = front().game().unwrap();
    assert_eq!(game.view().last_round().count(), 0);
    for chosen in [gather(1, &[0]), Move::Pass, attack(2, &[1])] {
        game.play(&chosen).unwrap();
    }
    let told = Vec::from_iter(
        game.view()
            .last_round()
            .map(|played| (played.player.0, played.chosen, played.result)),
    );
    let conquest = MoveResult::Conquered {
        defender: PlayerId(1),
        losses: 4.0,
    };
    assert_eq!(
        told,
        [
            (1, Move::Pass, MoveResult::Passed),
            (0, attack(2, &[1]), conquest)
        ]
    );
}

#[test]
fn moves_have_one_plain_form_in_json() {
    let json = serde_json::to_string(&[Move::Pass, attack(4, &[9, 2])]).unwrap();
    assert_eq!(json, r#"["pass",{"attack":{"target":4,"sources":[9,2]}}]"#);
}
