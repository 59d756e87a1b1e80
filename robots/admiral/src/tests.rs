use grab_robot_api::testing::watch;

use super::*;

const SHIP: ShipKind = ShipKind::Catamaran;
const FOREST: Tile = Tile::new(2, 10);

/// North in round 20, owning a forest in the north-west and the other five kinds far away.
fn settled(at: Tile, wind: Direction) -> Scenario {
    let scenario = Scenario::new()
        .round(20)
        .wind(wind)
        .ship(Team::North, SHIP, at);
    let islands = [
        FOREST,
        Tile::new(28, 10),
        Tile::new(28, 20),
        Tile::new(26, 6),
        Tile::new(26, 24),
        Tile::new(24, 4),
    ];
    let owned = Good::ALL.into_iter().zip(islands);
    owned.fold(scenario, |scenario, (good, at)| {
        scenario.resource(at, good, 7).owned_by(Team::North)
    })
}

fn first_action(scenario: Scenario) -> Action {
    Admiral::default().plan_move(&scenario.build().unwrap())
}

#[test]
fn voyages_take_longer_for_slower_ships_and_farther_land() {
    let ticks = |kind, rows| voyage::ticks(kind, Tile::new(rows, 10), FOREST);
    assert_eq!(ticks(SHIP, 3), 0);
    // A single step costs at most 29, so it can be made in any wind.
    assert_eq!(ShipKind::ALL.map(|kind| ticks(kind, 4)), [voyage::TICKS; 3]);
    assert!((3..30).map(|rows| ticks(SHIP, rows)).is_sorted());
    assert!(
        ShipKind::ALL
            .map(|kind| ticks(kind, 20))
            .is_sorted_by(|a, b| a < b)
    );
}

#[test]
fn it_puts_back_cargo_that_nobody_wants() {
    let stuck = settled(Tile::new(3, 10), Direction::S).carrying(Good::Wood, 4);
    assert_eq!(
        first_action(stuck),
        Action::Unload {
            ship: SHIP,
            side: Side::N,
            quantity: 4
        }
    );
}

#[test]
fn it_uses_its_fort_to_clear_the_hold_for_a_contract() {
    let laden = settled(Tile::new(1, 15), Direction::S)
        .carrying(Good::Iron, 4)
        .contract(Port::Narwhal, Good::Wood, 3);
    assert_eq!(
        first_action(laden),
        Action::Unload {
            ship: SHIP,
            side: Side::N,
            quantity: 4
        }
    );
}

#[test]
fn it_leaves_a_contract_to_a_rival_that_is_about_to_fill_it() {
    let choice = settled(Tile::new(3, 10), Direction::S).contract(Port::Narwhal, Good::Wood, 3);
    let choice = choice.contract(Port::Needlefish, Good::Wood, 4);
    let rival_near = |at| {
        choice
            .clone()
            .ship(Team::West, SHIP, at)
            .carrying(Good::Wood, 5)
    };
    let load = |quantity| Action::Load {
        ship: SHIP,
        side: Side::N,
        quantity,
    };
    assert_eq!(first_action(rival_near(Tile::new(9, 23))), load(3));
    assert_eq!(first_action(rival_near(Tile::new(9, 7))), load(4));
}

#[test]
fn it_stays_in_harbour_while_a_pirate_lies_outside() {
    let besieged = settled(Tile::new(15, 1), Direction::E).pirate(Tile::new(15, 3));
    let view = besieged.build().unwrap();
    let stop = match Admiral::default().plan_move(&view) {
        Action::Move { to, .. } => to,
        _ => view.ships()[0].at,
    };
    assert_eq!(view.danger().chance(stop), 0.0, "it stopped at {stop}");
}

#[test]
fn it_shows_its_errands_and_stops_when_watched() {
    let view = Scenario::new()
        .wind(Direction::S)
        .ship(Team::North, SHIP, Tile::new(0, 14))
        .build()
        .unwrap();
    let (Action::Move { to, .. }, thoughts) = watch(|| Admiral::default().plan_move(&view)) else {
        panic!("no move")
    };
    assert!(
        thoughts
            .marks
            .iter()
            .any(|mark| mark.at == to.into() && mark.colour == Colour::GREEN)
    );
    assert!(thoughts.notes[0].starts_with("catamaran 1: visit"));
}

#[test]
fn late_in_the_game_it_holds_a_risky_delivery_back_until_the_end_or_a_rival_comes() {
    let in_harbour = settled(Tile::new(20, 21), Direction::S)
        .carrying(Good::Wood, 5)
        .contract(Port::Seahorse, Good::Wood, 5);
    let deliver = Action::Deliver { ship: SHIP };
    assert_eq!(first_action(in_harbour.clone().round(58)), Action::EndTurn);
    assert_eq!(first_action(in_harbour.clone().round(64)), deliver);
    assert_eq!(
        first_action(
            in_harbour
                .round(58)
                .ship(Team::West, SHIP, Tile::new(23, 25))
                .carrying(Good::Wood, 5)
        ),
        deliver
    );
}

#[test]
fn looking_ahead_shows_when_a_rival_would_draw_the_pirate_off() {
    let strikes = |scenario: Scenario| {
        let view = scenario
            .turn(Team::South)
            .ship(Team::South, SHIP, Tile::new(13, 5))
            .pirate(Tile::new(13, 3))
            .build()
            .unwrap();
        let futures = futures::Futures {
            view: &view,
            danger: &view.danger(),
            seed: Seed::from(1),
        };
        futures.strikes(view.ship(Team::South, SHIP).unwrap(), Tile::new(13, 5), 64)
    };
    assert_eq!(strikes(Scenario::new()), 1.0);
    assert!(strikes(Scenario::new().ship(Team::North, SHIP, Tile::new(12, 2))) < 0.1);
}

fn merchant(at: Tile) -> Scenario {
    settled(at, Direction::S)
        .options(ArchipelagoOptions::merchants())
        .round(36)
}

#[test]
fn it_barters_cargo_that_nobody_wants_for_goods_that_a_port_does() {
    let at_market = merchant(Tile::new(16, 15))
        .carrying(Good::Stone, 4)
        .contract(Port::Seahorse, Good::Wood, 3);
    let barter = Action::Barter {
        ship: SHIP,
        good: Good::Wood,
    };
    assert_eq!(first_action(at_market), barter);
}

#[test]
fn it_gives_what_no_contract_needs() {
    let alongside = merchant(Tile::new(13, 3))
        .carrying(Good::Wood, 5)
        .tax_ship(Tile::new(13, 4), None)
        .points(Team::West, 9);
    let gift = Action::Gift {
        ship: SHIP,
        quantity: 5,
    };
    assert_eq!(first_action(alongside.clone()), gift);
    assert_ne!(
        first_action(alongside.contract(Port::Seahorse, Good::Wood, 5)),
        gift
    );
}

#[test]
fn it_expects_to_wait_for_goods_if_the_tax_ship_gets_there_first() {
    let view = merchant(Tile::new(13, 3))
        .tax_ship(Tile::new(4, 10), Some(FOREST))
        .build()
        .unwrap();
    let forest = view.resource_at(FOREST).unwrap();
    let wait = |arrival: usize| {
        forecast::wait_for(&view, forest, 6, arrival * voyage::TICKS) / voyage::TICKS
    };
    // In a turn the tax ship leaves 4 of 8 goods, and two more turns make them 6.
    assert_eq!(wait(1), 0);
    assert_eq!(wait(2), 3);
}
