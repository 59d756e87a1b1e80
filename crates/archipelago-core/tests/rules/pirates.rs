use archipelago_core::Direction::{E, N, W};

use super::*;

/// The position after a pirates' turn in that wind.
fn hunt(scenario: Scenario, wind: Direction) -> ArchipelagoView {
    let view = scenario.turn(Team::South).build().unwrap();
    let mut futures = (0..).map(|seed| after_with(&view, Action::EndTurn, seed));
    futures
        .find(|next| {
            next.events()
                .any(|event| event == Event::PiratesTurn { wind })
        })
        .unwrap()
}

fn victim(view: &ArchipelagoView) -> Option<Team> {
    view.events().find_map(|event| match event {
        Event::Battle { team, .. } => Some(team),
        _ => None,
    })
}

fn outcome(scenario: Scenario, wind: Direction) -> (Tile, Option<Team>) {
    let view = hunt(scenario, wind);
    (view.pirates()[0].at, victim(&view))
}

#[test]
fn a_pirate_attacks_prey_that_costs_less_than_fifty_from_the_tile_before_it() {
    assert_eq!(
        outcome(catamaran_at(at(13, 9)).pirate(at(13, 3)), E),
        (at(13, 8), Some(North))
    );
    assert_eq!(
        outcome(catamaran_at(at(13, 10)).pirate(at(13, 3)), E).1,
        None
    );
    assert_eq!(
        outcome(catamaran_at(at(12, 4)).pirate(at(13, 3)), W),
        (at(13, 3), Some(North))
    );
}

#[test]
fn it_prefers_fewer_steps_and_then_the_lower_cost() {
    let two_ships = |other| {
        catamaran_at(at(13, 5))
            .ship(Team::West, Catamaran, other)
            .pirate(at(13, 3))
    };
    assert_eq!(outcome(two_ships(at(13, 2)), E).1, Some(Team::West));
    assert_eq!(outcome(two_ships(at(11, 5)), E).1, Some(North));
}

#[test]
fn ships_in_harbour_or_limping_are_not_prey() {
    assert_eq!(
        outcome(catamaran_at(at(15, 1)).pirate(at(14, 2)), W).1,
        None
    );
    assert_eq!(
        outcome(
            catamaran_at(at(13, 4))
                .condition(Condition::Limping)
                .pirate(at(13, 3)),
            E
        )
        .1,
        None
    );
}

#[test]
fn it_chases_prey_within_five_tiles_and_otherwise_roams_downwind() {
    let (chaser, _) = outcome(catamaran_at(at(13, 3)).pirate(at(13, 8)), E);
    assert_eq!(chaser.distance(at(13, 3)), 4);
    assert_eq!(
        outcome(catamaran_at(at(13, 2)).pirate(at(13, 8)), E),
        (at(13, 14), None)
    );
}

#[test]
fn it_returns_once_it_is_beyond_the_middle() {
    assert_eq!(outcome(Scenario::new().pirate(at(13, 15)), E).0, at(13, 21));
    let (returning, _) = outcome(Scenario::new().pirate(at(13, 16)), E);
    assert_eq!(returning.col(), 15);
    assert_eq!(
        outcome(Scenario::new().pirate(at(16, 10)), N).0,
        Pirate::STATIONS[0]
    );
}

#[test]
fn a_boxed_in_pirate_stays_put() {
    let boxed = at(13, 3)
        .around()
        .fold(Scenario::new().pirate(at(13, 3)), Scenario::whirlpool);
    assert_eq!(outcome(boxed, E).0, at(13, 3));
}

#[test]
fn battles_are_won_by_the_ships_odds_and_the_loser_limps() {
    for (kind, odds) in ShipKind::ALL.into_iter().zip([0.2, 0.4, 0.6]) {
        let scenario = Scenario::new()
            .turn(Team::South)
            .ship(North, kind, at(13, 4))
            .carrying(Good::Wood, 5);
        let view = scenario.pirate(at(13, 3)).build().unwrap();
        assert_odds(odds, 1000, |seed| {
            let next = after_with(&view, Action::EndTurn, seed);
            let ship = next.ships()[0];
            let pirate = next.pirates()[0];
            assert_eq!(
                (ship.at, pirate.at, next.points(North)),
                (at(13, 4), at(13, 3), 0)
            );
            match (ship.condition, ship.carries(Good::Wood), pirate.condition) {
                (Condition::Sound, 5, Condition::Limping) => true,
                (Condition::Limping, 0, Condition::Sound) => false,
                other => panic!("a battle cannot end in {other:?}"),
            }
        });
    }
}

#[test]
fn a_limping_pirate_docks_in_its_lair_and_hunts_two_rounds_later() {
    let docked = hunt(
        Scenario::new()
            .pirate(at(7, 5))
            .condition(Condition::Limping),
        E,
    );
    let state = |view: &ArchipelagoView| {
        (
            view.pirates()[0].at == at(5, 5),
            view.pirates()[0].condition,
        )
    };
    assert_eq!(state(&docked), (true, Condition::InYard(2)));
    assert_eq!(state(&next_round(&docked)), (true, Condition::InYard(1)));
    assert_eq!(state(&rounds_later(&docked, 2)), (false, Condition::Sound));
}

#[test]
fn it_takes_the_nearest_free_lair_only_if_its_own_is_taken() {
    let far_from_home =
        |scenario: Scenario| outcome(scenario.pirate(at(23, 5)).condition(Condition::Limping), E).0;
    assert_eq!(far_from_home(Scenario::new()).row(), 21);
    assert_eq!(far_from_home(catamaran_at(at(5, 5))), at(25, 5));
}

#[test]
fn a_pirate_beaten_on_a_lair_enters_the_yard_at_once() {
    let view = catamaran_at(at(5, 6))
        .pirate(at(5, 5))
        .turn(Team::South)
        .build()
        .unwrap();
    let condition = |seed| after_with(&view, Action::EndTurn, seed).pirates()[0].condition;
    assert_odds(0.2, 500, |seed| condition(seed) == Condition::InYard(2));
}

#[test]
fn danger_counts_the_winds_in_which_a_lone_ship_is_attacked() {
    for tile in [
        at(13, 5),
        at(12, 6),
        at(17, 5),
        at(15, 1),
        at(9, 3),
        at(13, 9),
    ] {
        let scenario = catamaran_at(tile)
            .pirate(at(13, 3))
            .condition(Condition::InYard(1));
        let attacks = Direction::ALL
            .into_iter()
            .filter_map(|wind| victim(&hunt(scenario.clone(), wind)))
            .count();
        assert_eq!(
            scenario.build().unwrap().danger().chance(tile),
            attacks as f64 / 8.0,
            "at {tile}"
        );
    }
    let harmless = Scenario::new()
        .pirate(at(13, 3))
        .condition(Condition::Limping)
        .build()
        .unwrap();
    assert_eq!(harmless.danger().chance(at(13, 4)), 0.0);
}
