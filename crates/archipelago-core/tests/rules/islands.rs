use super::*;

const SAIL_TO_LANDING: Action = Action::Move {
    ship: Catamaran,
    to: LANDING,
};
const CLAIM: Action = Action::Claim {
    ship: Catamaran,
    side: Side::N,
};

#[test]
fn only_a_sound_ship_that_stops_beside_an_island_discovers_it() {
    let approach = catamaran_at(at(3, 9)).wind(Direction::E);
    let hidden = |scenario: Scenario, action| {
        after(&scenario.build().unwrap(), action)
            .unexplored()
            .contains(&ISLAND)
    };
    assert!(!hidden(approach.clone(), SAIL_TO_LANDING));
    assert!(hidden(
        approach.clone(),
        Action::Move {
            ship: Catamaran,
            to: at(3, 11)
        }
    ));
    assert!(hidden(
        approach.condition(Condition::Limping),
        SAIL_TO_LANDING
    ));
}

#[test]
fn a_discovery_is_a_fair_draw_from_what_is_left() {
    let view = catamaran_at(at(3, 9))
        .wind(Direction::E)
        .resource(at(2, 20), Good::Iron, 0)
        .rich()
        .build()
        .unwrap();
    let found = |seed| {
        after_with(&view, SAIL_TO_LANDING, seed)
            .resource_at(ISLAND)
            .copied()
    };
    assert_odds(12.0 / 35.0, 3000, |seed| found(seed).is_none());
    assert_odds(3.0 / 35.0, 3000, |seed| {
        found(seed).is_some_and(|it| it.good == Good::Iron)
    });
    assert_odds(5.0 / 35.0, 3000, |seed| {
        found(seed).is_some_and(|it| it.production == 2)
    });
    for stock in 0..=2 {
        assert_odds(23.0 / 35.0 / 3.0, 3000, |seed| {
            found(seed).is_some_and(|it| it.stock == stock)
        });
    }
    assert_eq!(after(&view, SAIL_TO_LANDING).points(North), 0);
}

#[test]
fn each_extra_island_adds_a_desert_to_the_deck() {
    assert_eq!(
        Scenario::new()
            .island(at(3, 12))
            .build()
            .unwrap()
            .deck()
            .deserts(),
        13
    );
}

#[test]
fn a_team_claims_one_free_resource_of_each_kind_from_beside_it() {
    let found = catamaran_at(LANDING).resource(ISLAND, Good::Coffee, 2);
    let refused = |scenario: Scenario| refusal(&scenario.build().unwrap(), CLAIM);
    let view = found.clone().build().unwrap();
    assert_eq!(view.any_claim(), Some(CLAIM));
    assert_eq!(after(&view, CLAIM).goods_on_land(North, Good::Coffee), 2);
    assert_eq!(
        refused(found.clone().owned_by(Team::West)),
        IllegalAction::AlreadyClaimed(Good::Coffee)
    );
    assert_eq!(
        refused(found.resource(at(2, 20), Good::Coffee, 0).owned_by(North)),
        IllegalAction::KindOwned(Good::Coffee)
    );
    assert_eq!(
        refused(catamaran_at(LANDING)),
        IllegalAction::NoResource {
            ship: Catamaran,
            side: Side::N
        }
    );
    assert_eq!(
        catamaran_at(at(3, 11))
            .resource(ISLAND, Good::Coffee, 2)
            .build()
            .unwrap()
            .any_claim(),
        None
    );
}

#[test]
fn claimed_resources_produce_in_their_owners_turn_up_to_twenty() {
    let scenario = Scenario::new()
        .resource(ISLAND, Good::Wood, 17)
        .rich()
        .owned_by(Team::West);
    let view = scenario
        .resource(at(2, 20), Good::Wood, 1)
        .owned_by(Team::East)
        .resource(at(4, 6), Good::Wood, 1);
    let stocks = |view: &ArchipelagoView| {
        Vec::from_iter(view.resources().iter().map(|resource| resource.stock))
    };
    let view = after(&view.build().unwrap(), Action::EndTurn);
    assert_eq!(stocks(&view), [19, 1, 1]);
    assert_eq!(stocks(&next_round(&view)), [20, 2, 1]);
}
