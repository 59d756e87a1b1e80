use grab_robot_api::testing::watch;

use super::tasks::Purpose;
use super::*;

const SHIP: ShipKind = ShipKind::Catamaran;
const FOREST: Tile = Tile::new(2, 10);

fn sailing(from: Tile, wind: Direction) -> Scenario {
    Scenario::new().wind(wind).ship(Team::North, SHIP, from)
}

fn trading(from: Tile) -> Scenario {
    let scenario = sailing(from, Direction::S)
        .resource(FOREST, Good::Wood, 9)
        .owned_by(Team::North);
    scenario.contract(Port::Narwhal, Good::Wood, 3)
}

/// Captain's actions in one turn, without the last, which ends it.
fn turn(scenario: Scenario) -> Vec<Action> {
    let mut view = scenario.build().unwrap();
    let mut captain = Captain::default();
    let mut dice = Rng::new(1);
    let play = || {
        let action = captain.plan_move(&view);
        view.play(&action, &mut dice).unwrap();
        (action != Action::EndTurn).then_some(action)
    };
    std::iter::from_fn(play).collect()
}

fn choices(scenario: Scenario) -> Vec<(Purpose, Tile, f64)> {
    let view = scenario.build().unwrap();
    Survey::new(&view, &view.ships()[0], Strategy::STANDARD)
        .choices()
        .iter()
        .map(|it| (it.purpose, it.tile, it.score))
        .collect()
}

#[test]
fn it_loads_the_amount_sails_and_delivers_in_one_turn() {
    let load = Action::Load {
        ship: SHIP,
        side: Side::N,
        quantity: 3,
    };
    let sail = Action::Move {
        ship: SHIP,
        to: Tile::new(8, 9),
    };
    assert_eq!(
        turn(trading(Tile::new(3, 10))),
        [load, sail, Action::Deliver { ship: SHIP }]
    );
    assert_eq!(
        turn(trading(Tile::new(8, 9)).carrying(Good::Wood, 3)),
        [Action::Deliver { ship: SHIP }]
    );
}

#[test]
fn its_scores_are_those_of_the_standard_robot() {
    // Four cards each of three kinds worth 5 and three worth 4, among 36 islands: 3 for each island beside a tile.
    let exploring = choices(sailing(Tile::new(0, 14), Direction::S));
    assert_eq!(
        exploring,
        [(2, 11), (3, 10), (5, 14)].map(|(row, col)| (Purpose::Explore, Tile::new(row, col), 3.0))
    );
    // A route of 5 and the bonus, after one turn there and two with the goods. A pirate at 4 is a risk of 0.375.
    let collecting = choices(
        trading(Tile::new(0, 10))
            .island(Tile::new(2, 9))
            .pirate(Tile::new(2, 14)),
    );
    let (_, tile, score) = collecting[collecting.len() - 1];
    assert_eq!(tile, Tile::new(3, 10));
    assert!(
        (score - (10.0 / 3.0 - 2.0 * 0.375 * 10.0 / 3.0)).abs() < 1e-9,
        "{score}"
    );
}

#[test]
fn two_ships_keep_off_each_others_islands() {
    let fleet = sailing(Tile::new(1, 13), Direction::SW).ship(
        Team::North,
        ShipKind::Warship,
        Tile::new(1, 12),
    );
    let stops = turn(fleet.resource(FOREST, Good::Wood, 0))
        .into_iter()
        .filter_map(|action| match action {
            Action::Move { to, .. } => Some(to.side_of(FOREST).is_some()),
            _ => None,
        });
    assert_eq!(Vec::from_iter(stops), [true, false]);
}

#[test]
fn it_limps_to_the_nearest_free_harbour() {
    let limping = sailing(Tile::new(6, 8), Direction::N).condition(Condition::Limping);
    assert_eq!(
        turn(limping),
        [Action::Move {
            ship: SHIP,
            to: Tile::new(8, 9)
        }]
    );
}

#[test]
fn it_builds_one_ship_a_turn_and_prefers_the_one_worth_more() {
    let rich = [
        (FOREST, Good::Wood),
        (Tile::new(2, 20), Good::Iron),
        (Tile::new(4, 6), Good::Cloth),
    ];
    let rich = rich.into_iter().fold(
        sailing(Tile::new(13, 3), Direction::N),
        |scenario, (at, good)| scenario.resource(at, good, 20).owned_by(Team::North),
    );
    let first = |scenario| turn(scenario)[0];
    assert_eq!(
        first(rich.clone()),
        Action::Build {
            kind: ShipKind::Warship,
            harbour: Tile::new(0, 14)
        }
    );
    let second_to_build = rich.ship(Team::West, ShipKind::Warship, Tile::new(0, 14));
    assert_eq!(
        first(second_to_build),
        Action::Build {
            kind: ShipKind::Cargoship,
            harbour: Tile::new(0, 16)
        }
    );
}

#[test]
fn it_marks_its_ranked_destinations_when_watched() {
    let view = sailing(Tile::new(0, 14), Direction::S).build().unwrap();
    let (_, thoughts) = watch(|| Captain::default().plan_move(&view));
    assert_eq!(
        Vec::from_iter(thoughts.marks.iter().map(|mark| mark.text.as_str())),
        ["1", "2", "3"]
    );
    assert_eq!(
        thoughts.notes[0],
        "catamaran 1: explore at (2, 11), 3.00, chosen"
    );
}

/// North in round 30 of Merchants, with a full forest.
fn merchant(from: Tile, wind: Direction) -> Scenario {
    sailing(from, wind)
        .options(ArchipelagoOptions::merchants())
        .round(30)
        .resource(FOREST, Good::Wood, 20)
        .owned_by(Team::North)
}

fn best_task(scenario: Scenario, strategy: &str) -> Option<(Purpose, f64)> {
    let view = scenario.build().unwrap();
    let survey = Survey::new(&view, &view.ships()[0], Strategy::named(strategy));
    let tasks = survey
        .choices()
        .into_iter()
        .filter(|it| it.purpose != Purpose::Explore);
    let best = tasks.max_by(|a, b| a.score.total_cmp(&b.score))?;
    Some((best.purpose, best.score))
}

#[test]
fn it_takes_a_full_hold_to_the_market_and_barters_it_for_a_contract() {
    let wanting_iron = |from| merchant(from, Direction::SE).contract(Port::Seahorse, Good::Iron, 3);
    let at_forest = wanting_iron(Tile::new(3, 10)).build().unwrap();
    let tasks = planner::tasks(&at_forest, &at_forest.ships()[0], Strategy::STANDARD);
    let load = Action::Load {
        ship: SHIP,
        side: Side::N,
        quantity: 5,
    };
    assert_eq!(
        Vec::from_iter(tasks.iter().map(|task| (task.first, task.place))),
        [(Some(load), Market::FORT)]
    );
    let barter = Action::Barter {
        ship: SHIP,
        good: Good::Iron,
    };
    assert_eq!(
        turn(wanting_iron(Tile::new(16, 15)).carrying(Good::Wood, 4))[0],
        barter
    );
}

#[test]
fn it_gives_what_no_contract_needs_unless_it_leads() {
    let laden = merchant(Tile::new(13, 3), Direction::E)
        .carrying(Good::Wood, 5)
        .tax_ship(Tile::new(13, 4), None);
    assert_eq!(
        best_task(laden.clone(), "standard").unwrap().0,
        Purpose::Unload
    );
    let behind = laden.points(Team::West, 9);
    assert_eq!(
        best_task(behind.clone(), "standard"),
        Some((Purpose::Give, 1.0))
    );
    let needed = behind.contract(Port::Seahorse, Good::Wood, 5);
    assert_eq!(best_task(needed, "standard").unwrap().0, Purpose::Deliver);
}

#[test]
fn it_expects_to_wait_for_goods_if_the_tax_ship_gets_there_first() {
    let score = |tax_ship_at| {
        let scenario = sailing(Tile::new(13, 3), Direction::N)
            .resource(FOREST, Good::Wood, 6)
            .owned_by(Team::North)
            .contract(Port::Narwhal, Good::Wood, 5)
            .tax_ship(tax_ship_at, Some(FOREST));
        best_task(scenario, "standard").unwrap().1
    };
    // A prize of 10 for 2 turns there and 2 to the port. The tax leaves 3 of the 5 goods, which costs 2 more.
    assert_eq!(score(Tile::new(14, 15)), 10.0 / 4.0);
    assert_eq!(score(Tile::new(4, 10)), 10.0 / 6.0);
}

#[test]
fn a_builder_keeps_the_materials_for_its_next_ship() {
    let with_wood = |stock| {
        sailing(Tile::new(3, 10), Direction::S)
            .resource(FOREST, Good::Wood, stock)
            .owned_by(Team::North)
            .resource(Tile::new(28, 10), Good::Iron, 0)
            .owned_by(Team::North)
            .resource(Tile::new(28, 20), Good::Cloth, 0)
            .owned_by(Team::North)
            .contract(Port::Narwhal, Good::Wood, 3)
    };
    assert!(best_task(with_wood(10), "standard").is_some());
    assert_eq!(best_task(with_wood(10), "builder"), None);
    assert!(best_task(with_wood(11), "builder").is_some());
}

#[test]
fn with_the_market_open_it_tops_a_cargo_up_or_puts_it_back_to_make_room() {
    let at_forest = merchant(Tile::new(3, 10), Direction::S).carrying(Good::Wood, 2);
    let top_up = Action::Load {
        ship: SHIP,
        side: Side::N,
        quantity: 3,
    };
    assert_eq!(
        turn(at_forest.clone().contract(Port::Seahorse, Good::Wood, 4))[0],
        top_up
    );
    let wanting_iron = at_forest
        .resource(Tile::new(2, 20), Good::Iron, 9)
        .owned_by(Team::North)
        .contract(Port::Swordfish, Good::Iron, 5);
    let put_back = Action::Unload {
        ship: SHIP,
        side: Side::N,
        quantity: 2,
    };
    let view = wanting_iron.build().unwrap();
    let tasks = planner::tasks(&view, &view.ships()[0], Strategy::STANDARD);
    assert!(
        tasks
            .iter()
            .any(|task| task.first == Some(put_back) && task.place == Tile::new(2, 20))
    );
}
