//! Bartering, and routes from the market.

use archipelago_core::Good::{Coffee, Iron, Wood};
use archipelago_core::ShipKind::{Cargoship, Warship};

use super::*;

const MARKET_HARBOUR: Tile = at(15, 14);
const NARWHAL_HARBOUR: Tile = at(8, 9);
const DELIVER: Action = Action::Deliver { ship: Catamaran };

/// The round in which the market opens, with no whirlpools and no elimination.
fn market_day() -> Scenario {
    let mut options = calm();
    options.market = true;
    options.elimination = false;
    Scenario::new().options(options).round(25)
}

fn at_market(kind: ShipKind, wood: u8) -> Scenario {
    market_day()
        .ship(North, kind, MARKET_HARBOUR)
        .carrying(Wood, wood)
}

fn barter(ship: ShipKind, good: Good) -> Action {
    Action::Barter { ship, good }
}

fn cargo(good: Good, quantity: u8) -> Cargo {
    Cargo { good, quantity }
}

#[test]
fn all_the_cargo_goes_for_three_quarters_as_much_rounded_down() {
    for (given, received) in [(2, 1), (3, 2), (4, 3), (5, 3), (10, 7), (19, 14), (20, 15)] {
        let view = at_market(Cargoship, given).build().unwrap();
        let next = after(&view, barter(Cargoship, Iron));
        assert_eq!(next.ships()[0].cargo, Some(cargo(Iron, received)));
        assert_eq!(
            Vec::from_iter(next.events()),
            [Event::Bartered {
                team: North,
                ship: Cargoship,
                given: cargo(Wood, given),
                received: cargo(Iron, received),
            }]
        );
    }
    assert_eq!(
        [1, 2, 3, 4, 7, 15].map(Market::price_of),
        [2, 3, 4, 6, 10, 20]
    );
}

#[test]
fn a_barter_needs_an_open_market_its_harbour_enough_cargo_and_another_good() {
    let why = |scenario: Scenario| refusal(&scenario.build().unwrap(), barter(Catamaran, Iron));
    let ready = || at_market(Catamaran, 4);
    assert_eq!(why(ready().options(calm())), IllegalAction::NoMarket);
    assert_eq!(
        why(ready().round(24)),
        IllegalAction::MarketClosed { round: 25 }
    );
    assert_eq!(
        why(at_market(Catamaran, 0)),
        IllegalAction::EmptyHold(Catamaran)
    );
    assert_eq!(
        why(at_market(Catamaran, 1)),
        IllegalAction::TooLittleToBarter(cargo(Wood, 1))
    );
    assert_eq!(
        why(ready().carrying(Iron, 4)),
        IllegalAction::SameGood(Iron)
    );
    assert_eq!(
        why(at_market(Warship, 4)),
        IllegalAction::NoSuchShip(Catamaran)
    );
    for elsewhere in [at(15, 13), NARWHAL_HARBOUR] {
        let away = market_day()
            .ship(North, Catamaran, elsewhere)
            .carrying(Wood, 4);
        assert_eq!(why(away), IllegalAction::NotAtMarket(Catamaran));
    }
}

#[test]
fn each_ship_barters_once_a_turn_in_any_condition_and_may_still_sail() {
    let view = at_market(Catamaran, 5)
        .ship(North, Warship, at(14, 15))
        .carrying(Wood, 8)
        .condition(Condition::InYard(2));
    let once = after(&view.build().unwrap(), barter(Catamaran, Iron));
    assert_eq!(
        refusal(&once, barter(Catamaran, Coffee)),
        IllegalAction::AlreadyBartered(Catamaran)
    );
    assert!(once.ships()[0].can_move());
    let both = after(&once, barter(Warship, Coffee));
    assert_eq!(both.ships()[1].cargo, Some(cargo(Coffee, 6)));
    let again = after(&next_round(&both), barter(Catamaran, Coffee));
    assert_eq!(again.ships()[0].cargo, Some(cargo(Coffee, 2)));
}

fn with_wood_for_narwhal() -> Scenario {
    market_day()
        .ship(North, Catamaran, NARWHAL_HARBOUR)
        .carrying(Wood, 3)
        .contract(Port::Narwhal, Wood, 3)
}

fn route_of(view: &ArchipelagoView) -> Vec<Tile> {
    match &view.contracts_of(North).next().unwrap().stage {
        Stage::Active { route, .. } => route.clone(),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_good_that_the_team_does_not_make_is_delivered_by_a_route_from_the_market() {
    let closed = with_wood_for_narwhal().round(24).build().unwrap();
    assert_eq!(refusal(&closed, DELIVER), IllegalAction::NoSource(Wood));

    // Narwhal is as many rows as columns away, so the route leaves to the west and ends in its eastern harbour.
    let view = after(&with_wood_for_narwhal().build().unwrap(), DELIVER);
    assert_eq!(
        route_of(&view),
        [
            at(15, 14),
            at(14, 13),
            at(13, 12),
            at(12, 11),
            at(11, 10),
            at(10, 9),
            at(9, 10)
        ]
    );
    assert_eq!(view.points_for(North, Cause::Routes), 6);
    assert_eq!(view.points(North), 11);
}

#[test]
fn a_team_that_makes_the_good_keeps_its_own_route_and_pays_its_upkeep() {
    let owner = with_wood_for_narwhal()
        .resource(ISLAND, Wood, 9)
        .owned_by(North);
    let view = after(&owner.build().unwrap(), DELIVER);
    assert_eq!(route_of(&view)[0], LANDING);
    assert_eq!(rounds_later(&view, 3).resources()[0].stock, 9);
}

#[test]
fn a_route_from_the_market_takes_no_goods_even_from_a_resource_claimed_later() {
    let scenario = with_wood_for_narwhal()
        .resource(ISLAND, Wood, 9)
        .ship(North, Warship, LANDING);
    let claim = Action::Claim {
        ship: Warship,
        side: Side::N,
    };
    let view = after(&after(&scenario.build().unwrap(), DELIVER), claim);
    let later = rounds_later(&view, 8);
    assert_eq!(later.resources()[0].stock, 17);
    assert_eq!(
        later.contracts_of(North).next().unwrap().stage,
        Stage::Completed { team: North }
    );
}

#[test]
fn a_whirlpool_breaks_a_route_from_the_market_like_any_other() {
    let route = route_of(&after(&with_wood_for_narwhal().build().unwrap(), DELIVER));
    let view = with_wood_for_narwhal()
        .whirlpool(route[2])
        .stage(Stage::Active {
            team: North,
            upkeeps: 8,
            route,
        });
    let later = next_round(&view.build().unwrap());
    assert_eq!(later.points_for(North, Cause::BrokenRoutes), -6);
}
