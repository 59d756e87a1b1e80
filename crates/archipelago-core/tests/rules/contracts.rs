use std::collections::BTreeSet;

use archipelago_core::Good::{Iron, Wood};
use archipelago_core::Port::Narwhal;

use super::*;

const DELIVER: Action = Action::Deliver { ship: Catamaran };

fn in_narwhal(aboard: u8) -> Scenario {
    let scenario = catamaran_at(at(10, 9))
        .carrying(Wood, aboard)
        .options(calm());
    scenario
        .resource(ISLAND, Wood, 3)
        .owned_by(North)
        .contract(Narwhal, Wood, 3)
}

fn offers(scenario: Scenario) -> impl Fn(u64) -> Option<(Port, Cargo)> {
    let view = scenario.build().unwrap();
    move |seed| {
        after_with(&view, Action::EndTurn, seed)
            .events()
            .find_map(|event| match event {
                Event::Offered { port, cargo } => Some((port, cargo)),
                _ => None,
            })
    }
}

#[test]
fn contracts_open_in_one_turn_of_four_from_round_nine() {
    assert_eq!((0..200).find_map(offers(Scenario::new().round(8))), None);
    let offer = offers(Scenario::new().round(9));
    assert_odds(0.25, 2000, |seed| offer(seed).is_some());
}

#[test]
fn amounts_grow_with_the_rounds() {
    for (round, range) in [
        (9, 2..=5),
        (24, 2..=5),
        (25, 3..=10),
        (40, 3..=10),
        (41, 5..=16),
        (64, 5..=16),
    ] {
        let amounts = (0..800)
            .filter_map(offers(Scenario::new().round(round)))
            .map(|(_, cargo)| cargo.quantity);
        assert_eq!(BTreeSet::from_iter(amounts), BTreeSet::from_iter(range));
    }
}

#[test]
fn a_port_has_two_open_contracts_at_most_and_never_reopens_a_completed_one() {
    let scenario = Scenario::new()
        .round(9)
        .contract(Narwhal, Wood, 2)
        .contract(Narwhal, Iron, 2);
    let scenario = scenario
        .contract(Port::Seahorse, Wood, 2)
        .stage(Stage::Completed { team: North });
    let slots = BTreeSet::from_iter(
        (0..2000)
            .filter_map(offers(scenario))
            .map(|(port, cargo)| (port, cargo.good)),
    );
    assert_eq!(slots.len(), 6 + 6 + 5);
    assert!(
        slots
            .iter()
            .all(|&slot| slot.0 != Narwhal && slot != (Port::Seahorse, Wood))
    );
}

#[test]
fn a_delivery_takes_the_amount_and_scores_the_route() {
    let view = after(&in_narwhal(5).build().unwrap(), DELIVER);
    assert_eq!(view.ships()[0].carries(Wood), 2);
    assert_eq!(
        (view.points_for(North, Cause::Routes), view.points(North)),
        (5, 10)
    );
    let route = vec![at(3, 10), at(4, 9), at(5, 9), at(6, 9), at(7, 9), at(8, 9)];
    assert_eq!(
        view.contracts()[0].stage,
        Stage::Active {
            team: North,
            upkeeps: 8,
            route
        }
    );
}

#[test]
fn a_delivery_needs_the_whole_amount_an_open_contract_and_a_new_port() {
    let refused = |scenario: Scenario| refusal(&scenario.build().unwrap(), DELIVER);
    assert_eq!(
        refused(in_narwhal(2)).to_string(),
        "Narwhal wants 3 wood in one delivery, and the ship carries 2"
    );
    assert_eq!(
        refused(in_narwhal(5).carrying(Iron, 5)),
        IllegalAction::NoContract {
            port: Narwhal,
            good: Iron
        }
    );
    let taken = in_narwhal(5).stage(Stage::Completed { team: Team::West });
    assert_eq!(
        refused(taken),
        IllegalAction::NoContract {
            port: Narwhal,
            good: Wood
        }
    );
    let served = in_narwhal(5)
        .contract(Narwhal, Iron, 2)
        .stage(Stage::Completed { team: North });
    assert_eq!(refused(served), IllegalAction::PortServed(Narwhal));
    assert_eq!(
        refused(catamaran_at(at(14, 15)).carrying(Wood, 5)),
        IllegalAction::NotInPort(Catamaran)
    );
}

#[test]
fn routes_from_the_north_western_island_have_the_lengths_of_the_rule_book() {
    let view = Scenario::new().build().unwrap();
    assert_eq!(
        Port::ALL.map(|port| view.route_length(ISLAND, port)),
        [5, 9, 17, 17]
    );
    for (island, port) in view
        .unexplored()
        .iter()
        .flat_map(|&island| Port::ALL.map(|port| (island, port)))
    {
        assert_eq!(
            view.route(island, port).len(),
            view.route_length(island, port) + 1
        );
    }
}

#[test]
fn a_route_starts_on_the_first_sea_of_main_side_and_their_opposites() {
    let ends = |scenario: Scenario, source, port| {
        let route = scenario.build().unwrap().route(source, port);
        (route[0], route[route.len() - 1])
    };
    assert_eq!(
        ends(Scenario::new(), at(12, 12), Narwhal),
        (at(12, 11), at(9, 10))
    );
    assert_eq!(
        ends(Scenario::new(), at(6, 15), Port::Needlefish),
        (at(7, 15), at(9, 20))
    );
    assert_eq!(
        ends(Scenario::new().island(LANDING), ISLAND, Narwhal).0,
        at(2, 9)
    );
    assert_eq!(
        ends(
            Scenario::new().island(LANDING).island(at(2, 9)),
            ISLAND,
            Narwhal
        )
        .0,
        at(2, 11)
    );
    assert_eq!(
        ends(
            Scenario::new().island(at(4, 9)).island(at(5, 9)),
            at(4, 9),
            Narwhal
        )
        .0,
        at(4, 10)
    );
}

#[test]
fn a_route_goes_round_whirlpools_unless_they_bar_every_way() {
    let route = |scenario: Scenario| scenario.build().unwrap().route(ISLAND, Narwhal);
    assert_eq!(route(Scenario::new().whirlpool(at(5, 9)))[2], at(5, 8));
    assert_eq!(
        route(
            LANDING
                .around()
                .filter(|&it| it != ISLAND)
                .fold(Scenario::new(), Scenario::whirlpool)
        )
        .len(),
        6
    );
}

#[test]
fn eight_upkeeps_of_one_good_complete_a_contract() {
    let view = after(&in_narwhal(3).build().unwrap(), DELIVER);
    let eve = rounds_later(&view, 7);
    assert!(matches!(
        eve.contracts()[0].stage,
        Stage::Active { upkeeps: 1, .. }
    ));
    let done = next_round(&eve);
    assert_eq!(
        done.contracts_of(North).next().unwrap().stage,
        Stage::Completed { team: North }
    );
    assert_eq!(
        (
            done.resources()[0].stock,
            next_round(&done).resources()[0].stock
        ),
        (3, 4)
    );
}

#[test]
fn an_empty_resource_gives_nothing_and_the_count_still_falls() {
    let active = Stage::Active {
        team: North,
        upkeeps: 2,
        route: vec![LANDING],
    };
    let drained = Scenario::new()
        .resource(ISLAND, Wood, 0)
        .owned_by(North)
        .contract(Narwhal, Wood, 2);
    let drained = drained
        .stage(active.clone())
        .contract(Port::Seahorse, Wood, 2)
        .stage(active);
    let view = next_round(&drained.build().unwrap());
    assert_eq!(view.resources()[0].stock, 0);
    assert!(
        view.contracts()
            .iter()
            .all(|contract| matches!(contract.stage, Stage::Active { upkeeps: 1, .. }))
    );
}

#[test]
fn a_whirlpool_on_the_route_takes_its_points_back_and_frees_the_slot() {
    let route = Scenario::new().build().unwrap().route(ISLAND, Narwhal);
    let active = in_narwhal(0)
        .stage(Stage::Active {
            team: North,
            upkeeps: 1,
            route,
        })
        .points(North, 10);
    let view = next_round(&active.clone().whirlpool(at(5, 9)).build().unwrap());
    assert_eq!(
        (
            view.points(North),
            view.points_for(North, Cause::BrokenRoutes)
        ),
        (5, -5)
    );
    assert!(view.contracts().is_empty() && !view.serves(North, Narwhal));
    assert_eq!(view.first_delivery_bonus(Narwhal), 0);
    assert_eq!(
        next_round(
            &active
                .ship(Team::West, Catamaran, at(5, 9))
                .build()
                .unwrap()
        )
        .points(North),
        10
    );
}
