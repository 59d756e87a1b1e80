//! Gathers, attacks and growth, on positions small enough to work out by hand.

use grab_core::*;

use crate::common::{armies, attack, gather};

/// Countries of capacity 1, which do not grow while they have an army, and a mountain that sets the scale.
fn small_countries(seats: usize, holdings: &[(u8, f64)], borders: &[(u16, u16)]) -> Scenario {
    let mut rules = Rules::default();
    rules.protection = 0.5;
    let scenario = holdings
        .iter()
        .fold(Scenario::new(seats), |map, &(owner, armies)| {
            map.country(1, owner, armies)
        });
    scenario
        .mountain(20)
        .borders(borders.iter().copied())
        .rules(rules)
}

/// The armies after a move, the mountain's left out.
fn after(scenario: &Scenario, chosen: Move) -> Vec<f64> {
    let mut armies = armies(&scenario.view().unwrap().try_move(&chosen).unwrap());
    armies.pop();
    armies
}

#[test]
fn need_counts_the_strongest_rival_alone() {
    let view = small_countries(
        3,
        &[(0, 9.0), (1, 4.0), (1, 6.0), (2, 7.0), (0, 50.0)],
        &[(0, 1), (0, 2), (0, 3), (0, 4)],
    );
    let view = view.view().unwrap();
    assert_eq!(
        (
            view.threat(CountryId(0)),
            view.need(CountryId(0)),
            view.spare(CountryId(0))
        ),
        (10.0, 5.0, 4.0)
    );
    assert_eq!(
        (view.need(CountryId(4)), view.spare(CountryId(4))),
        (0.0, 50.0)
    );
    assert_eq!(view.spare(CountryId(1)), 0.0);
}

#[test]
fn a_gather_moves_only_spare_armies() {
    let scenario = small_countries(
        2,
        &[(0, 3.0), (0, 10.0), (0, 2.0), (1, 8.0)],
        &[(0, 1), (0, 2), (1, 3), (2, 3)],
    );
    assert_eq!(after(&scenario, gather(0, &[1, 2])), [9.0, 4.0, 2.0, 8.0]);
}

#[test]
fn the_losses_of_a_failed_attack_stand() {
    let scenario = small_countries(2, &[(0, 5.0), (0, 7.0), (1, 9.0)], &[(0, 2), (1, 2)]);
    assert_eq!(after(&scenario, attack(2, &[0, 1])), [1.0, 1.0, 4.0]);
    let view = scenario.view().unwrap();
    assert!(!view.wins(&attack(2, &[0, 1])));
    let result = Sandbox::new(&view).play(&attack(2, &[0, 1]));
    assert_eq!(
        result,
        Ok(MoveResult::Repelled {
            defender: PlayerId(1),
            losses: 5.0
        })
    );
}

#[test]
fn a_blow_equal_to_the_defenders_wins() {
    let view = small_countries(2, &[(0, 9.0), (1, 4.0)], &[(0, 1)])
        .view()
        .unwrap();
    assert!(view.wins(&attack(1, &[0])));
    assert_eq!(
        view.try_move(&attack(1, &[0])).unwrap().owner(CountryId(1)),
        Some(PlayerId(0))
    );
}

#[test]
fn the_surplus_of_a_conquest_goes_to_a_target_that_has_enemies() {
    // The source keeps 21 - 8 = 13, and the reward is 1. It needs 3 against country 3.
    let scenario = small_countries(
        2,
        &[(0, 21.0), (1, 4.0), (1, 2.0), (1, 6.0)],
        &[(0, 1), (1, 2), (0, 3)],
    );
    assert_eq!(after(&scenario, attack(1, &[0])), [3.0, 11.0, 2.0, 6.0]);
}

#[test]
fn a_pool_that_is_too_small_is_shared_by_need() {
    // The pool is 15 - 8 + 1 = 8, and the needs are 4 and 12.
    let scenario = small_countries(
        2,
        &[(0, 15.0), (1, 4.0), (1, 24.0), (1, 8.0)],
        &[(0, 1), (1, 2), (0, 3)],
    );
    assert_eq!(after(&scenario, attack(1, &[0])), [2.0, 6.0, 24.0, 8.0]);
}

#[test]
fn without_any_need_the_sources_share_alike_even_those_that_did_not_strike() {
    let scenario = small_countries(2, &[(0, 20.0), (0, 3.0), (1, 4.0)], &[(0, 2), (1, 2)]);
    assert_eq!(after(&scenario, attack(2, &[0, 1])), [8.0, 8.0, 0.05]);
}

#[test]
fn a_need_too_small_to_divide_by_counts_as_none() {
    let scenario = small_countries(2, &[(0, 21.0), (1, 4.0), (1, 1e-320)], &[(0, 1), (0, 2)]);
    assert_eq!(after(&scenario, attack(1, &[0]))[..2], [14.0, 0.05]);
}

#[test]
fn growth_stops_at_capacity_and_never_takes_armies_away() {
    let scenario = Scenario::new(2)
        .country(20, 0, 3.0)
        .country(10, 0, 9.75)
        .country(10, 1, 50.0)
        .mountain(5);
    assert_eq!(
        armies(&scenario.view().unwrap().try_move(&Move::Pass).unwrap()),
        [4.0, 10.0, 50.0, 0.0]
    );
}

#[test]
fn each_illegal_move_names_its_country_and_changes_nothing() {
    let holdings = [(0, 9.0), (0, 9.0), (1, 2.0), (1, 2.0), (0, 9.0)];
    let mut game = small_countries(2, &holdings, &[(0, 1), (0, 2), (2, 3), (3, 4)])
        .game()
        .unwrap();
    let before = game.clone();
    let id = CountryId;
    for (chosen, refusal) in [
        (attack(9, &[0]), IllegalMove::NoSuchCountry(id(9))),
        (
            attack(2, &[0, 65_535]),
            IllegalMove::NoSuchCountry(id(65_535)),
        ),
        (attack(5, &[0]), IllegalMove::Mountain(id(5))),
        (gather(2, &[0]), IllegalMove::GatherAbroad(id(2))),
        (attack(1, &[0]), IllegalMove::AttackOwn(id(1))),
        (attack(2, &[]), IllegalMove::NoSources(id(2))),
        (attack(2, &[0, 3]), IllegalMove::ForeignSource(id(3))),
        (
            attack(2, &[0, 4]),
            IllegalMove::NotNeighbour {
                country: id(4),
                target: id(2),
            },
        ),
        (
            gather(1, &[0, 1]),
            IllegalMove::NotNeighbour {
                country: id(1),
                target: id(1),
            },
        ),
        (attack(2, &[0; 200]), IllegalMove::RepeatedSource(id(0))),
    ] {
        assert_eq!(game.play(&chosen), Err(refusal), "{chosen}");
        assert_eq!(game, before);
    }
}

#[test]
fn too_many_sources_stay_illegal_after_being_cut_short_and_sent() {
    let holdings = Vec::from_iter((0..=15).map(|country| (u8::from(country == 0), 9.0)));
    let view = small_countries(
        2,
        &holdings,
        &Vec::from_iter((1..=15).map(|country| (0, country))),
    )
    .view()
    .unwrap();
    let all = Vec::from_iter(1..=15);
    assert_eq!(view.click(CountryId(0)), Ok(attack(0, &all)));
    assert_eq!(view.need(CountryId(0)), 15.0 * 9.0 * 0.5);

    let greedy = format!(
        r#"{{"attack": {{"target": 0, "sources": {:?}}}}}"#,
        all.repeat(20)
    );
    let greedy: Move = serde_json::from_str(&greedy).unwrap();
    let sent: Move = postcard::from_bytes(&postcard::to_stdvec(&greedy).unwrap()).unwrap();
    assert_eq!(
        view.check_move(&sent),
        Err(IllegalMove::RepeatedSource(CountryId(1)))
    );
}
