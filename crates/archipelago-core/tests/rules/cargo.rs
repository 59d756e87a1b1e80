use archipelago_core::Good::{Iron, Wood};

use super::*;

/// The harbour south of North's fort.
const HOME: Tile = at(1, 15);

fn load(quantity: u8) -> Action {
    Action::Load {
        ship: Catamaran,
        side: Side::N,
        quantity,
    }
}

fn unload(quantity: u8) -> Action {
    Action::Unload {
        ship: Catamaran,
        side: Side::N,
        quantity,
    }
}

fn at_forest(stock: u8) -> Scenario {
    catamaran_at(LANDING)
        .resource(ISLAND, Wood, stock)
        .owned_by(North)
}

fn why_not(scenario: Scenario, action: Action) -> String {
    refusal(&scenario.build().unwrap(), action).to_string()
}

#[test]
fn loading_is_bounded_by_the_stock_and_the_hold() {
    let view = after(&at_forest(9).carrying(Wood, 2).build().unwrap(), load(3));
    assert_eq!(
        (view.ships()[0].carries(Wood), view.resources()[0].stock),
        (5, 6)
    );
    assert_eq!(
        why_not(at_forest(9).carrying(Wood, 2), load(4)),
        "the catamaran has room for 3 more"
    );
    assert_eq!(why_not(at_forest(2), load(3)), "the store has only 2 wood");
    assert_eq!(
        why_not(at_forest(0), load(1)),
        "there is nothing in store there"
    );
    assert_eq!(
        why_not(at_forest(2), load(0)),
        "the quantity must be at least 1"
    );
    assert_eq!(ShipKind::ALL.map(ShipKind::hold), [5, 10, 20]);
}

#[test]
fn holds_and_forts_take_one_kind_at_a_time_and_any_once_empty() {
    let mixed = "the catamaran carries iron, and holds one kind of goods at a time";
    assert_eq!(why_not(at_forest(9).carrying(Iron, 1), load(1)), mixed);
    assert_eq!(
        why_not(at_forest(9).carrying(Iron, 1), unload(1)),
        "that store holds wood and takes no iron"
    );
    let full_fort = catamaran_at(HOME).store(North, Wood, 3);
    assert_eq!(
        why_not(full_fort.clone().carrying(Iron, 1), unload(1)),
        "that store holds wood and takes no iron"
    );
    assert_eq!(
        after(&full_fort.build().unwrap(), load(3)).store(North),
        None
    );
    let view = after(
        &catamaran_at(HOME).carrying(Iron, 4).build().unwrap(),
        unload(4),
    );
    assert_eq!(
        (view.store(North), view.ships()[0].cargo),
        (
            Some(Cargo {
                good: Iron,
                quantity: 4
            }),
            None
        )
    );
}

#[test]
fn what_does_not_fit_in_a_store_is_lost() {
    let view = after(&at_forest(18).carrying(Wood, 5).build().unwrap(), unload(5));
    assert_eq!(
        (view.ships()[0].cargo, view.resources()[0].stock),
        (None, 20)
    );
    assert!(matches!(
        view.events().last(),
        Some(Event::Unloaded { lost: 3, .. })
    ));
    assert_eq!(
        why_not(at_forest(0).carrying(Wood, 2), unload(3)),
        "the catamaran carries only 2 wood"
    );
}

#[test]
fn only_a_teams_own_stores_are_open_to_it() {
    let no_store = "neither your fort nor a resource of yours is north of the catamaran";
    assert_eq!(
        why_not(at_forest(9).owned_by(Team::West), load(1)),
        no_store
    );
    assert_eq!(
        why_not(catamaran_at(LANDING).resource(ISLAND, Wood, 2), load(1)),
        no_store
    );
    assert_eq!(
        why_not(catamaran_at(at(16, 0)).carrying(Wood, 1), unload(1)),
        no_store
    );
}

#[test]
fn a_ship_in_the_yard_can_still_load() {
    let view = catamaran_at(HOME)
        .condition(Condition::InYard(2))
        .store(North, Wood, 3)
        .build()
        .unwrap();
    assert_eq!(
        view.legal_actions(),
        [Action::EndTurn, load(1), load(2), load(3)]
    );
}
