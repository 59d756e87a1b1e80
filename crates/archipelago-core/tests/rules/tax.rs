//! The tax ship, and gifts to it.

use archipelago_core::Good::{Iron, Stone, Wood};
use archipelago_core::ShipKind::Cargoship;
use archipelago_core::Team::{East, South, West};

use super::*;

const FIRST_HARBOUR: Tile = at(14, 15);
const EASTERN_ISLAND: Tile = at(2, 20);

/// A round with the tax ship's option on, no whirlpools and no elimination.
fn taxed_in(round: u32) -> Scenario {
    let mut options = calm();
    options.tax_ship = true;
    options.elimination = false;
    Scenario::new().options(options).round(round)
}

fn tax_ship(view: &ArchipelagoView) -> TaxShip {
    *view.tax_ship().unwrap()
}

/// The position after the pirates' and the tax ship's turn, if those have this wind. South must be on turn.
fn after_pirates(scenario: &Scenario, wind: Direction) -> ArchipelagoView {
    let view = scenario.clone().turn(South).build().unwrap();
    (0..)
        .map(|seed| after_with(&view, Action::EndTurn, seed))
        .find(|next| {
            next.events()
                .any(|event| event == Event::PiratesTurn { wind })
        })
        .unwrap()
}

#[test]
fn it_appears_in_round_17_in_the_first_free_harbour_of_the_central_fort() {
    let appears = |scenario: Scenario| {
        next_round(&scenario.build().unwrap())
            .tax_ship()
            .map(|it| it.at)
    };
    assert_eq!(appears(taxed_in(15)), None);
    assert_eq!(appears(taxed_in(16).options(calm())), None);
    assert_eq!(appears(taxed_in(16)), Some(FIRST_HARBOUR));
    assert_eq!(
        appears(taxed_in(16).ship(West, Catamaran, FIRST_HARBOUR)),
        Some(at(15, 14))
    );
    let mut full = taxed_in(16);
    for (team, (_, harbour)) in Team::ALL.into_iter().zip(Tile::CENTRE.beside()) {
        full = full.ship(team, Catamaran, harbour);
    }
    assert_eq!(appears(full), None);
    assert_eq!(appears(taxed_in(17)), Some(FIRST_HARBOUR));
}

#[test]
fn it_picks_the_fullest_store_of_the_leader() {
    let target = |scenario: Scenario| tax_ship(&after_pirates(&scenario, Direction::N)).target;
    let stores = |wood, iron| {
        taxed_in(16)
            .resource(EASTERN_ISLAND, Iron, iron)
            .owned_by(West)
            .resource(ISLAND, Wood, wood)
            .owned_by(West)
            .resource(at(28, 10), Stone, 20)
            .owned_by(East)
            .points(West, 7)
    };
    assert_eq!(target(stores(4, 5)), Some(EASTERN_ISLAND));
    assert_eq!(
        target(stores(5, 5)),
        Some(ISLAND),
        "a tie goes by reading order"
    );
    assert_eq!(target(stores(5, 5).store(West, Wood, 6)), Some(West.fort()));
    assert_eq!(target(stores(0, 0)), None);
    assert_eq!(target(stores(4, 5).points(East, 8)), Some(at(28, 10)));
    assert_eq!(
        target(stores(4, 5).points(East, 7)),
        Some(EASTERN_ISLAND),
        "West plays before East"
    );
}

fn bound_for_the_forest(from: Tile, stock: u8) -> Scenario {
    taxed_in(20)
        .resource(ISLAND, Wood, stock)
        .owned_by(South)
        .tax_ship(from, Some(ISLAND))
}

#[test]
fn it_sails_as_a_cargo_ship_in_the_pirates_wind() {
    let stop = |wind| tax_ship(&after_pirates(&bound_for_the_forest(at(7, 10), 9), wind));
    // Four steps of 8 with the wind; against it, one step of 29.
    assert_eq!(stop(Direction::N).at, LANDING);
    assert_eq!(stop(Direction::S).at.row(), 6);
    assert_eq!(stop(Direction::S).moves_left, 7);
}

#[test]
fn it_takes_half_rounded_up_and_goes_home_to_pick_again() {
    for (stock, taken) in [(1, 1), (8, 4), (9, 5), (20, 10)] {
        let scenario = bound_for_the_forest(at(4, 10), stock);
        let cargo = Cargo {
            good: Wood,
            quantity: taken,
        };
        assert_eq!(
            scenario.clone().build().unwrap().tax_due(),
            Some((South, cargo))
        );
        let view = after_pirates(&scenario, Direction::N);
        assert_eq!(view.resources()[0].stock, stock - taken);
        assert_eq!(tax_ship(&view).target, None);
        let taxed = Event::Taxed {
            team: South,
            at: ISLAND,
            cargo,
        };
        assert!(view.events().any(|event| event == taxed));
    }

    let mut view = after_pirates(
        &bound_for_the_forest(at(4, 10), 9).points(South, 1),
        Direction::N,
    );
    while tax_ship(&view).target.is_none() {
        assert!(!Market::has_harbour(tax_ship(&view).at) && view.round() < 40);
        view = next_round(&view);
    }
    assert!(Market::has_harbour(tax_ship(&view).at));
    assert_eq!(tax_ship(&view).moves_left, 8);
}

#[test]
fn it_taxes_a_fort_from_its_harbour() {
    let scenario = taxed_in(20)
        .store(West, Iron, 7)
        .tax_ship(at(15, 2), Some(West.fort()));
    let view = after_pirates(&scenario, Direction::W);
    assert_eq!(tax_ship(&view).at, at(15, 1));
    assert_eq!(view.store(West).map(|left| left.quantity), Some(3));
}

#[test]
fn it_turns_back_from_an_empty_store() {
    let view = after_pirates(&bound_for_the_forest(at(4, 12), 0), Direction::S);
    assert!(view.events().any(|event| event == Event::TaxShipTurnedBack));
    assert_eq!(tax_ship(&view).target, None);
    assert_eq!(tax_ship(&view).at.row(), 8);
}

#[test]
fn it_turns_back_from_a_deserted_store() {
    let mut game = (0..)
        .find_map(|seed| {
            let mut hunted = None;
            random_game_with(&ArchipelagoOptions::merchants(), seed, |_, game| {
                if hunted.is_none() && game.view().tax_due().is_some() {
                    hunted = Some(game.clone());
                }
            });
            hunted
        })
        .unwrap();
    let (owner, _) = game.view().tax_due().unwrap();
    let told = game.view().event_count();
    game.resign(owner.seat());
    let later = next_round(game.view());
    assert!(
        later
            .events_since(told)
            .any(|event| event == Event::TaxShipTurnedBack)
    );
    assert!(
        !later
            .events()
            .any(|event| matches!(event, Event::Taxed { .. }))
    );
}

#[test]
fn it_gives_up_after_eight_rounds_if_ships_guard_every_landing() {
    let mut guarded = bound_for_the_forest(at(5, 12), 9);
    for (team, (_, landing)) in Team::ALL.into_iter().zip(ISLAND.beside()) {
        guarded = guarded.ship(team, Catamaran, landing);
    }
    let patient = rounds_later(&guarded.build().unwrap(), 8);
    assert_eq!(tax_ship(&patient).target, Some(ISLAND));
    assert_eq!(tax_ship(&patient).at, at(5, 12));
    let gone = next_round(&patient);
    assert_eq!(tax_ship(&gone).target, None);
    assert_eq!(gone.resources()[0].stock, 18);
}

#[test]
fn it_blocks_its_tile_and_pirates_leave_it_alone() {
    let blocked = taxed_in(20)
        .ship(North, Catamaran, at(13, 2))
        .tax_ship(at(13, 3), None);
    let sail = Action::Move {
        ship: Catamaran,
        to: at(13, 3),
    };
    assert_eq!(
        refusal(&blocked.build().unwrap(), sail),
        IllegalAction::Occupied(at(13, 3))
    );

    let hunted = taxed_in(20).pirate(at(13, 2)).tax_ship(at(13, 3), None);
    let view = after_pirates(&hunted, Direction::E);
    assert!(
        !view
            .events()
            .any(|event| matches!(event, Event::Battle { .. }))
    );
}

/// North's cargo ship lies beside the tax ship, which waits in harbour since the leader has nothing.
fn alongside(round: u32, wood: u8) -> Scenario {
    taxed_in(round)
        .ship(North, Cargoship, at(13, 15))
        .carrying(Wood, wood)
        .tax_ship(FIRST_HARBOUR, None)
        .points(West, 10)
}

fn give(quantity: u8) -> Action {
    Action::Gift {
        ship: Cargoship,
        quantity,
    }
}

#[test]
fn a_gift_earns_a_point_for_five_goods() {
    for (quantity, points) in [(5, 1), (10, 2), (15, 3)] {
        let view = after(&alongside(20, 17).build().unwrap(), give(quantity));
        assert_eq!(view.points_for(North, Cause::Gifts), points);
        assert_eq!(view.points(North), points);
        assert_eq!(view.ships()[0].carries(Wood), 17 - quantity);
    }
}

#[test]
fn a_gift_is_made_in_fives_from_beside_the_tax_ship_and_never_by_the_leader() {
    let why = |scenario: Scenario, quantity| refusal(&scenario.build().unwrap(), give(quantity));
    assert_eq!(why(alongside(20, 9), 0), IllegalAction::UnevenGift);
    assert_eq!(why(alongside(20, 9), 7), IllegalAction::UnevenGift);
    assert!(matches!(
        why(alongside(20, 9), 10),
        IllegalAction::ShortHold { .. }
    ));
    assert_eq!(
        why(alongside(20, 0), 5),
        IllegalAction::EmptyHold(Cargoship)
    );
    assert_eq!(
        why(alongside(20, 9).points(North, 10), 5),
        IllegalAction::LeaderCannotGive
    );
    let at_its_corner = alongside(20, 9).tax_ship(at(12, 14), None);
    assert_eq!(
        why(at_its_corner, 5),
        IllegalAction::NotBesideTaxShip(Cargoship)
    );
    let too_early = taxed_in(16)
        .ship(North, Cargoship, at(13, 15))
        .carrying(Wood, 5);
    assert_eq!(why(too_early, 5), IllegalAction::NoTaxShip);
}

#[test]
fn gifts_earn_three_points_a_moon_at_most() {
    let view = alongside(23, 20).build().unwrap();
    assert_eq!(
        refusal(&view, give(20)),
        IllegalAction::TooManyGifts { left: 3 }
    );
    let view = next_round(&after(&view, give(10)));
    assert_eq!(
        refusal(&view, give(10)),
        IllegalAction::TooManyGifts { left: 1 }
    );
    let view = after(&view, give(5));
    assert_eq!(
        refusal(&view, give(5)),
        IllegalAction::TooManyGifts { left: 0 }
    );
    let new_moon = after(&next_round(&view), give(5));
    assert_eq!(new_moon.round(), 25);
    assert_eq!(new_moon.points_for(North, Cause::Gifts), 4);
}
