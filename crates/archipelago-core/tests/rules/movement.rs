use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::*;

fn reach(scenario: Scenario) -> Paths {
    let view = scenario.build().unwrap();
    view.reach(&view.ships()[0])
}

#[test]
fn a_step_costs_by_its_angle_to_the_wind() {
    assert_eq!(
        Direction::ALL.map(|step| step.cost_in(Direction::E)),
        [20, 12, 8, 12, 20, 29, 29, 29]
    );
    let paths = reach(catamaran_at(at(13, 3)).wind(Direction::N));
    assert_eq!(
        Vec::from_iter(at(13, 3).around().filter_map(|tile| paths.cost(tile))),
        [12, 8, 12, 20, 20, 29, 29, 29]
    );
}

#[test]
fn a_move_must_cost_less_than_the_budget() {
    for (kind, steps) in ShipKind::ALL.into_iter().zip([7, 6, 4]) {
        let paths = reach(
            Scenario::new()
                .wind(Direction::E)
                .ship(North, kind, at(13, 2)),
        );
        assert_eq!(paths.farthest(), Some(at(13, 2 + steps)));
        assert!(!paths.reachable().contains(at(13, 2)));
    }
    let cargoship = reach(Scenario::new().wind(Direction::E).ship(
        North,
        ShipKind::Cargoship,
        at(13, 2),
    ));
    assert_eq!(
        (
            cargoship.cost(at(13, 7)),
            cargoship.reachable().contains(at(13, 7))
        ),
        (Some(40), false)
    );
}

#[test]
fn a_limping_ship_makes_two_steps_in_any_wind() {
    for wind in Direction::ALL {
        let paths = reach(
            catamaran_at(at(11, 5))
                .condition(Condition::Limping)
                .wind(wind),
        );
        assert_eq!(
            *paths.reachable(),
            Tile::all()
                .filter(|tile| (1..=2).contains(&tile.distance(at(11, 5))))
                .collect()
        );
    }
}

#[test]
fn pieces_block_the_way_but_ships_slip_between_them() {
    let scenario = catamaran_at(at(13, 2))
        .wind(Direction::E)
        .pirate(at(13, 3))
        .whirlpool(at(12, 2));
    let paths = reach(scenario.ship(Team::West, Catamaran, at(14, 3)));
    assert_eq!(paths.path(at(13, 4)), [at(13, 2), at(12, 3), at(13, 4)]);
    assert!(
        [at(13, 3), at(12, 2), at(14, 3)]
            .iter()
            .all(|&tile| !paths.reachable().contains(tile))
    );
}

#[test]
fn a_path_ends_in_the_first_harbour_that_it_enters() {
    let paths = reach(catamaran_at(at(1, 13)).wind(Direction::E));
    assert_eq!(paths.cost(at(1, 15)), Some(16));
    assert_eq!(paths.cost(at(1, 16)), Some(8 + 12 + 12));
    assert_eq!(
        reach(catamaran_at(at(1, 15)).wind(Direction::E)).cost(at(1, 16)),
        Some(8)
    );
}

#[test]
fn a_ship_moves_once_a_turn_and_is_told_why_it_cannot() {
    let view = catamaran_at(LANDING)
        .wind(Direction::E)
        .pirate(at(3, 12))
        .build()
        .unwrap();
    let sail = |to| Action::Move {
        ship: Catamaran,
        to,
    };
    assert_eq!(refusal(&view, sail(ISLAND)), IllegalAction::NotSea(ISLAND));
    assert_eq!(
        refusal(&view, sail(at(3, 12))),
        IllegalAction::Occupied(at(3, 12))
    );
    assert_eq!(
        refusal(&view, sail(at(3, 7))),
        IllegalAction::OutOfReach {
            ship: Catamaran,
            to: at(3, 7)
        }
    );
    assert_eq!(
        refusal(&after(&view, sail(at(3, 11))), sail(LANDING)),
        IllegalAction::AlreadyMoved(Catamaran)
    );
    let missing = ShipKind::Warship;
    assert_eq!(
        refusal(
            &view,
            Action::Move {
                ship: missing,
                to: at(3, 11)
            }
        ),
        IllegalAction::NoSuchShip(missing)
    );
}

#[test]
fn steps_cost_ten_once_the_budget_is_exceeded() {
    let view = Scenario::new()
        .wind(Direction::E)
        .ship(North, ShipKind::Cargoship, at(13, 2))
        .build()
        .unwrap();
    let paths = view.paths(&view.ships()[0]);
    assert_eq!(
        [7, 8, 9, 10].map(|col| paths.cost(at(13, col)).unwrap()),
        [40, 48, 58, 68]
    );
    assert_eq!(
        (paths.steps(at(13, 10)), paths.head_for(at(13, 10))),
        (Some(8), Some(at(13, 6)))
    );
    assert_eq!(view.reach(&view.ships()[0]).cost(at(13, 10)), None);
}

/// The search just as the rule book words it: each tile's cost and path.
fn plain_search(view: &ArchipelagoView, ship: &Ship) -> BTreeMap<Tile, (u16, Vec<Tile>)> {
    let limping = ship.condition == Condition::Limping;
    let stops = view.occupied() | *view.chart().harbours();
    let mut found = BTreeMap::from([(ship.at, (0, vec![ship.at]))]);
    let mut unsettled = BTreeSet::from([(0, ship.at)]);
    while let Some((cost, tile)) = unsettled.pop_first() {
        if cost > found[&tile].0 || (tile != ship.at && stops.contains(tile)) {
            continue;
        }
        for step in Direction::ALL {
            let Some(next) = tile
                .step(step)
                .filter(|&next| view.chart().sea().contains(next))
            else {
                continue;
            };
            let total = cost
                + if limping || cost > ship.kind.budget() {
                    10
                } else {
                    step.cost_in(view.wind())
                };
            if found.get(&next).is_none_or(|(known, _)| total < *known) {
                found.insert(next, (total, [&found[&tile].1[..], &[next]].concat()));
                unsettled.insert((total, next));
            }
        }
    }
    found
}

#[test]
fn the_fast_search_finds_the_very_paths_of_the_plain_one() {
    let mut rng = Rng::new(5);
    let mut compared = 0;
    random_game(5, |action, game| {
        let view = game.view();
        let Some(ship) = rng.pick(view.ships()) else {
            return;
        };
        if action != Action::EndTurn {
            return;
        }
        let expected = plain_search(view, ship);
        let paths = view.paths(ship);
        for tile in Tile::all() {
            assert_eq!(
                paths
                    .cost(tile)
                    .map(|cost| (cost, paths.path(tile)))
                    .as_ref(),
                expected.get(&tile)
            );
        }
        let mut piecemeal = view.reach(ship);
        for _ in 0..5 {
            let (&goal, (cost, path)) = expected.iter().nth(rng.below(expected.len())).unwrap();
            assert!(piecemeal.least_cost(goal) <= *cost);
            piecemeal.extend([goal]);
            assert_eq!(&piecemeal.path(goal), path);
        }
        let farthest = paths
            .reachable()
            .iter()
            .min_by_key(|tile| (Reverse(expected[tile].1.len()), expected[tile].0));
        assert_eq!(paths.farthest(), farthest);
        compared += 1;
    });
    assert!(compared > 100);
}
