//! The forms in which positions and actions reach robots.

use grab_game::Options;
use serde_json::json;

use super::*;

fn middle_game() -> ArchipelagoView {
    let mut kept = None;
    random_game_with(&ArchipelagoOptions::merchants(), 4, |_, game| {
        let trading = game
            .view()
            .contracts()
            .iter()
            .any(|contract| matches!(contract.stage, Stage::Active { .. }));
        if trading && game.view().is_market_open() && kept.is_none() {
            kept = Some(game.view().clone());
        }
    });
    kept.unwrap()
}

#[test]
fn actions_read_well_as_json_and_keep_their_numbers() {
    let sail = Action::Move {
        ship: Catamaran,
        to: at(3, 12),
    };
    assert_eq!(
        json!([Action::EndTurn, sail]),
        json!(["end_turn", {"move": {"ship": "catamaran", "to": [3, 12]}}])
    );
    let build = Action::Build {
        kind: ShipKind::Cargoship,
        harbour: at(1, 15),
    };
    assert_eq!(
        postcard::to_stdvec(&(Action::EndTurn, sail, build)).unwrap(),
        [0, 1, 0, 3, 12, 6, 2, 1, 15]
    );
    let barter = Action::Barter {
        ship: Catamaran,
        good: Good::Iron,
    };
    let gift = Action::Gift {
        ship: ShipKind::Warship,
        quantity: 10,
    };
    assert_eq!(
        json!([barter, gift]),
        json!([{"barter": {"ship": "catamaran", "good": "iron"}}, {"gift": {"ship": "warship", "quantity": 10}}])
    );
    assert_eq!(
        postcard::to_stdvec(&(barter, gift)).unwrap(),
        [7, 0, 1, 8, 1, 10]
    );
    let off_grid = serde_json::from_value::<Tile>(json!([3, 31])).unwrap_err();
    assert_eq!(
        off_grid.to_string(),
        "there is no tile (3, 31): rows and columns run from 0 to 30"
    );
}

#[test]
fn a_view_survives_json_and_postcard_with_later_fields_appended() {
    let view = middle_game();
    let fixed = serde_json::from_value(json!(view.fixed())).unwrap();
    let frame = serde_json::from_value(json!(view.frame())).unwrap();
    assert_eq!(ArchipelagoView::assemble(&fixed, frame).as_ref(), Ok(&view));

    let fixed = postcard::from_bytes(&postcard::to_stdvec(&(view.fixed(), true)).unwrap()).unwrap();
    let frame = postcard::from_bytes(&postcard::to_stdvec(&(view.frame(), Some(LANDING))).unwrap())
        .unwrap();
    assert_eq!(ArchipelagoView::assemble(&fixed, frame), Ok(view));
}

#[test]
fn ships_sail_round_pieces_that_only_a_later_version_knows() {
    let view = catamaran_at(LANDING).build().unwrap();
    let mut frame = json!(view.frame());
    frame["obstacles"] = json!([[3, 11]]);
    let view =
        ArchipelagoView::assemble(&view.fixed(), serde_json::from_value(frame).unwrap()).unwrap();
    assert!(!view.reach(&view.ships()[0]).reachable().contains(at(3, 11)));
}

#[test]
fn an_edited_map_may_only_add_islands() {
    let edited = |row: usize, text: &str| {
        let mut rows = Vec::<String>::from(Chart::with_islands([]).unwrap());
        rows[row].replace_range(15..16, text);
        Chart::try_from(rows).map(|chart| chart.islands().len())
    };
    assert_eq!(edited(3, "o"), Ok(37));
    assert_eq!(
        edited(3, "K").unwrap_err().to_string(),
        "the map must have `.` at (3, 15): only islands may be added"
    );
    assert_eq!(
        edited(3, "").unwrap_err().to_string(),
        "a map has 31 rows of 31 letters"
    );
}

#[test]
fn a_damaged_frame_is_refused_or_plays_on_without_a_panic() {
    let view = middle_game();
    let bytes = postcard::to_stdvec(&view.frame()).unwrap();
    let mut rng = Rng::new(1);
    let mut refused = 0;
    let mut played = 0;
    for (place, byte) in
        (0..bytes.len()).flat_map(|place| [0, 1, 3, 21, 127, 255].map(|byte| (place, byte)))
    {
        let mut damaged = bytes.clone();
        damaged[place] = byte;
        let Ok(frame) = postcard::from_bytes(&damaged) else {
            continue;
        };
        let Ok(mut view) = ArchipelagoView::assemble(&view.fixed(), frame) else {
            refused += 1;
            continue;
        };
        assert!(view.events().count() <= view.event_count());
        for _ in 0..12 {
            let action = Archipelago::random_move(&view, &mut rng);
            if view.play(&action, &mut rng).is_ok() {
                played += 1;
            }
        }
    }
    assert!(
        refused > 100 && played > 1000,
        "{refused} refused, {played} played"
    );
}

#[test]
fn a_record_names_the_further_options_only_if_it_needs_them_but_a_robot_is_sent_all() {
    let original = ArchipelagoOptions::default();
    assert_eq!(json!(original), json!({"pirates": 4, "whirlpools": true}));
    assert_eq!(
        json!(new_game(1).view().fixed())["options"],
        json!({
            "pirates": 4, "whirlpools": true, "market": false, "tax_ship": false, "chart": "classic", "moons": 8,
            "elimination": true,
        })
    );
    let merchants = ArchipelagoOptions::merchants();
    assert_eq!(
        serde_json::from_value::<ArchipelagoOptions>(json!(merchants)).unwrap(),
        merchants
    );
}

#[test]
fn each_further_option_needs_the_second_edition() {
    for field in ArchipelagoOptions::FIELDS {
        let (low, high) = field.kind.bounds();
        let editions = [low, high].map(|value| {
            let mut options = ArchipelagoOptions::default();
            field.set(&mut options, value);
            options.edition()
        });
        let expected = match field.name {
            "pirates" | "whirlpools" => [1, 1],
            "moons" | "elimination" => [2, 1],
            _ => [1, 2],
        };
        assert_eq!(editions, expected, "{}", field.name);
    }
}

#[test]
fn the_tax_ship_is_sent_as_itself_and_as_an_obstacle() {
    let view = Scenario::new()
        .tax_ship(at(13, 3), Some(ISLAND))
        .build()
        .unwrap();
    let frame = json!(view.frame());
    assert_eq!(
        frame["tax_ship"],
        json!({"at": [13, 3], "target": [2, 10], "moves_left": 8})
    );
    assert_eq!(frame["obstacles"], json!([[13, 3]]));
    assert_eq!(frame["gifts"][0], json!({"points": 0, "this_moon": 0}));
}
