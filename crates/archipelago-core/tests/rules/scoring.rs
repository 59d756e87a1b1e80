use archipelago_core::Team::{East, South, West};
use grab_game::{Ending, PlayerId};

use super::*;

const CLAIM: Action = Action::Claim {
    ship: Catamaran,
    side: Side::N,
};

/// Gives a team that many kinds of resource, never wood.
fn owning(scenario: Scenario, team: Team, kinds: usize) -> Scenario {
    let islands = (0..).map(|place| at(17, 2 + 2 * place + 14 * u8::from(team != North)));
    let owned = Good::ALL.into_iter().skip(1).zip(islands).take(kinds);
    owned.fold(scenario, |scenario, (good, island)| {
        scenario.resource(island, good, 20).owned_by(team)
    })
}

fn with_points(points: [i16; 4]) -> Scenario {
    let scores = Team::ALL.into_iter().zip(points);
    scores.fold(
        Scenario::new().options(calm()),
        |scenario, (team, points)| scenario.points(team, points),
    )
}

#[test]
fn claims_score_more_for_the_first_of_a_kind_and_the_first_to_three_and_six() {
    let forest = || catamaran_at(LANDING).resource(ISLAND, Good::Wood, 0);
    let points = |scenario: Scenario| after(&scenario.build().unwrap(), CLAIM).points(North);
    assert_eq!(
        points(forest().resource(at(2, 20), Good::Wood, 0).owned_by(West)),
        1
    );
    assert_eq!(
        [0, 1, 2, 3, 4, 5].map(|kinds| points(owning(forest(), North, kinds))),
        [3, 3, 8, 3, 3, 8]
    );
    assert_eq!(points(owning(owning(forest(), North, 2), West, 3)), 3);
}

#[test]
fn ships_score_five_then_three_then_one() {
    let mut scenario = owning(catamaran_at(LANDING), North, 5).store(North, Good::Wood, 8);
    for (rival, points) in [(West, 5), (East, 3), (South, 1)] {
        let view = scenario.clone().build().unwrap();
        assert_eq!(
            after(&view, view.build_action(ShipKind::Warship).unwrap()).points(North),
            points
        );
        assert_eq!(view.build_points(ShipKind::Cargoship), 5);
        scenario = scenario.ship(rival, ShipKind::Warship, at(13, rival as u8));
    }
}

#[test]
fn the_last_team_goes_out_after_rounds_32_and_48_and_ranks_below_the_rest() {
    let view = with_points([7, 9, 3, 8]).round(31).build().unwrap();
    let left = |rounds| Vec::from_iter(rounds_later(&view, rounds).teams());
    assert_eq!(left(1), Team::ALL);
    assert_eq!(
        (left(2), left(17)),
        (vec![North, West, South], vec![North, West, South])
    );
    assert_eq!(left(18), [West, South]);
    let end = rounds_later(&view, 40);
    assert_eq!(
        (end.round(), end.outcome().unwrap().ranks()),
        (64, &[3, 1, 4, 2][..])
    );
    assert_eq!(
        (refusal(&end, Action::EndTurn), end.legal_actions()),
        (IllegalAction::GameOver, Vec::new())
    );
}

#[test]
fn ties_are_drawn_by_lot() {
    let ending = |round| {
        with_points([1, 1, 5, 5])
            .round(round)
            .turn(South)
            .build()
            .unwrap()
    };
    let halfway = ending(32);
    let last = ending(64);
    assert_odds(0.5, 400, |seed| {
        after_with(&halfway, Action::EndTurn, seed).is_out(North)
    });
    assert_odds(0.5, 400, |seed| {
        after_with(&last, Action::EndTurn, seed)
            .outcome()
            .unwrap()
            .winner()
            .unwrap()
            == East.seat()
    });
}

#[test]
fn a_team_that_is_out_leaves_deserted_resources_and_broken_routes() {
    let route = Scenario::new()
        .build()
        .unwrap()
        .route(ISLAND, Port::Narwhal);
    let scenario = with_points([9, 6, 9, 9])
        .round(32)
        .turn(South)
        .ship(North, Catamaran, LANDING);
    let scenario = scenario
        .ship(West, ShipKind::Warship, at(13, 3))
        .resource(ISLAND, Good::Wood, 4)
        .owned_by(West);
    let scenario = scenario
        .contract(Port::Narwhal, Good::Wood, 2)
        .stage(Stage::Active {
            team: West,
            upkeeps: 3,
            route,
        });
    let scenario = scenario
        .contract(Port::Seahorse, Good::Wood, 2)
        .stage(Stage::Completed { team: West });
    let view = after(&scenario.build().unwrap(), Action::EndTurn);
    assert_eq!((view.points(West), view.fleet(West).count()), (1, 0));
    assert_eq!(
        Vec::from_iter(view.contracts_of(West).map(|contract| contract.port)),
        [Port::Seahorse]
    );
    assert_eq!(
        refusal(&view, CLAIM),
        IllegalAction::AlreadyClaimed(Good::Wood)
    );
    assert_eq!(
        (
            view.claim_points(Good::Wood),
            view.build_points(ShipKind::Warship)
        ),
        (1, 3)
    );
    assert_eq!(next_round(&view).resources()[0].stock, 4);
    assert_eq!(after(&view, Action::EndTurn).me(), East);
}

#[test]
fn four_completed_contracts_end_the_game_and_the_highest_score_wins() {
    let stage = |port| match port {
        Port::Seahorse => Stage::Active {
            team: West,
            upkeeps: 1,
            route: vec![LANDING],
        },
        _ => Stage::Completed { team: West },
    };
    let scenario = Port::ALL
        .into_iter()
        .fold(with_points([1, 20, 30, 2]).round(20), |scenario, port| {
            scenario.contract(port, Good::Wood, 2).stage(stage(port))
        });
    let view = after(&scenario.build().unwrap(), Action::EndTurn);
    assert_eq!(
        (view.round(), view.turn(), view.outcome().unwrap().ranks()),
        (20, None, &[4, 2, 1, 3][..])
    );
}

#[test]
fn resigning_passes_the_turn_on_and_the_last_team_left_wins() {
    let mut game = new_game(2);
    let [first, second, third, fourth] = game.view().order();
    for seat in [first.seat(), first.seat(), PlayerId(9), fourth.seat()] {
        game.resign(seat);
        assert_eq!((game.view().me(), game.check()), (second, Ok(())));
    }
    game.resign(second.seat());
    let outcome = game.view().outcome().unwrap();
    assert_eq!(outcome.ending(), Ending::Resignation);
    assert_eq!(
        [third, second, fourth, first].map(|team| outcome.ranks()[team as usize]),
        [1, 2, 3, 4]
    );
}

#[test]
fn an_elimination_that_leaves_one_team_ends_the_game() {
    let mut game = new_game(2);
    game.resign(North.seat());
    game.resign(West.seat());
    while game.play(&Action::EndTurn).is_ok() {}
    assert_eq!((game.view().round(), game.view().teams().count()), (32, 1));
}
