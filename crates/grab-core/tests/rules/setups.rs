//! Set-ups and views that come from edited files or other machines.

use grab_core::*;
use serde_json::{Value, json};

use crate::common::{ROBOTS, options, play_basic};

fn small() -> (GrabOptions, Setup) {
    let options = options(&[("countries", "12"), ("mountains", "10")]);
    (options, Grab::setup(&options, &ROBOTS, 1.into()).unwrap())
}

/// The refusal of a set-up with some changes, given as JSON pointers and values.
fn refusal(changes: &[(&str, Value)]) -> String {
    let (options, setup) = small();
    let mut data = json!(setup);
    for (pointer, value) in changes {
        *data.pointer_mut(pointer).unwrap() = value.clone();
    }
    Grab::start(
        &options,
        &serde_json::from_value(data).unwrap(),
        &ROBOTS,
        1.into(),
    )
    .unwrap_err()
    .to_string()
}

#[test]
fn each_flaw_of_an_edited_setup_is_refused_with_its_place() {
    let country = &json!(small().1)["countries"][0];
    let first = &country["neighbours"][0];
    let nudged = country["corners"][1][0].as_i64().unwrap() + 1;
    let fewer = json!(country["neighbours"].as_array().unwrap()[1..]);
    for (pointer, value, expected) in [
        (
            "/neighbours",
            fewer,
            format!("country {first} has neighbour 0, but is not among the neighbours of 0"),
        ),
        (
            "/neighbours",
            json!([1, 900]),
            "country 0 has neighbour 900, but the last country is 11".into(),
        ),
        (
            "/neighbours",
            json!([0]),
            "country 0 is its own neighbour".into(),
        ),
        (
            "/neighbours",
            json!([2, 1]),
            "country 0 must list each neighbour once, by ascending id".into(),
        ),
        (
            "/neighbours",
            json!(vec![1; 99]),
            "country 0 has more than 15 neighbours".into(),
        ),
        (
            "/owner",
            json!(4),
            "country 0 belongs to seat 4, but the last seat is 3".into(),
        ),
        (
            "/owner",
            json!(null),
            "country 0 has no owner, so it is a mountain and cannot have neighbours".into(),
        ),
        ("/armies", json!(-1), "country 0 has -1.0 armies".into()),
        ("/armies", json!(1e300), "country 0 has 1e300 armies".into()),
        ("/size", json!(0), "country 0 has size 0".into()),
        (
            "/centre",
            json!([-5, 3]),
            "country 0 has its centre at (-5, 3), outside".into(),
        ),
        ("/corners", json!([]), "country 0 has 0 corners".into()),
        (
            "/corners/0",
            json!([i32::MIN, 0]),
            "country 0 has a corner at (-2147483648, 0)".into(),
        ),
        (
            "/corners/0",
            json!([0, 0]),
            "country 0 has corners that do not go once clockwise".into(),
        ),
        (
            "/corners/1/0",
            json!(nudged),
            format!("country 0 has a side, ending at its corner ({nudged}, "),
        ),
    ] {
        let refusal = refusal(&[(&format!("/countries/0{pointer}"), value)]);
        assert!(refusal.contains(&expected), "{pointer}: {refusal}");
    }
    assert!(refusal(&[("/width", json!(u32::MAX))]).starts_with("the map is 4294967295 by"));
    assert_eq!(
        refusal(&[("/countries", json!([]))]),
        "the set-up has 0 countries, but the options say 12"
    );
}

#[test]
fn only_a_scenario_may_have_split_land_or_landless_seats() {
    let start = |scenario: Scenario| {
        scenario.game().unwrap();
        let (options, setup) = scenario.setup().unwrap();
        Grab::start(&options, &setup, &ROBOTS[..2], 1.into()).err()
    };
    let row = |owners: u8, borders: u16| {
        let scenario = (0..10).fold(Scenario::new(2), |scenario, id| {
            scenario.country(5, id % owners, 1.0)
        });
        scenario.borders((0..borders).map(|id| (id, id + 1)))
    };
    assert_eq!(start(row(2, 9)), None);
    assert_eq!(
        start(row(2, 8)),
        Some(Invalid::new(
            "country 9 cannot be reached over land from country 0"
        ))
    );
    assert_eq!(
        start(row(1, 9)),
        Some(Invalid::new("seat 1 starts without a country"))
    );
}

#[test]
fn a_scenario_says_what_is_wrong_with_it() {
    let refusal = |scenario: Scenario| scenario.view().unwrap_err().to_string();
    let one = || Scenario::new(2).country(5, 0, 1.0);
    assert!(refusal(one().country(5, 1, f64::NAN)).starts_with("country 1 has NaN armies"));
    assert_eq!(
        refusal(one().borders([(0, 3)])),
        "a border joins 3 and 0, but there is no country 3"
    );
    assert_eq!(refusal(one().turn(2)), "there is no seat 2 among 2 seats");
    assert_eq!(
        refusal(Scenario::new(2)),
        "a map has 1 to 10000 countries, not 0"
    );
    assert_eq!(
        refusal(Scenario::new(300).country(5, 0, 1.0)),
        "Grab takes 2 to 16 seats, not 300"
    );
}

/// Calls `probe` with each copy of `data` in which one value is replaced by an awkward one.
fn for_each_damage(data: &Value, mut probe: impl FnMut(Value)) {
    fn places(value: &Value, here: String, found: &mut Vec<String>) {
        match value {
            Value::Array(items) => {
                for (index, item) in items.iter().enumerate() {
                    places(item, format!("{here}/{index}"), found);
                }
            }
            Value::Object(fields) => {
                for (name, field) in fields {
                    places(field, format!("{here}/{name}"), found);
                }
            }
            _ => {}
        }
        found.push(here);
    }
    let mut found = Vec::new();
    places(data, String::new(), &mut found);
    let numbers = [
        -1,
        0,
        1,
        4,
        17,
        255,
        65_535,
        i32::MAX.into(),
        u32::MAX.into(),
    ]
    .map(|number: i64| json!(number));
    for place in found {
        for awkward in numbers
            .iter()
            .chain(&[json!(null), json!([]), json!(true), json!("played")])
        {
            let mut damaged = data.clone();
            *damaged.pointer_mut(&place).unwrap() = awkward.clone();
            probe(damaged);
        }
    }
}

/// Uses a view as a screen and a robot would, and requires its armies to stay numbers.
fn exercise(view: &GameView) {
    assert_eq!(view.ranking().len(), view.seats());
    assert!(view.last_round().all(|played| {
        played
            .chosen
            .sources()
            .iter()
            .all(|&source| view.armies(source) >= 0.0)
    }));
    assert!(
        view.easy_targets()
            .iter()
            .all(|&country| view.need(country).is_finite())
    );
    let mut sandbox = Sandbox::new(view);
    for _ in 0..12 {
        let chosen = BasicPolicy::default().plan(&sandbox);
        assert!(sandbox.is_over() || sandbox.play(&chosen).is_ok());
    }
    assert!(
        sandbox
            .players()
            .all(|player| sandbox.advantage(player).is_finite())
    );
}

#[test]
fn a_damaged_setup_is_refused_or_fit_to_play_and_draw() {
    let (options, setup) = small();
    let mut accepted = 0;
    for_each_damage(&json!(setup), |damaged| {
        let Ok(setup) = serde_json::from_value::<Setup>(damaged) else {
            return;
        };
        if let Ok(game) = Grab::start(&options, &setup, &ROBOTS, 1.into()) {
            exercise(game.view());
            setup.outlines().unwrap();
            accepted += 1;
        }
    });
    assert!(accepted > 0);
}

#[test]
fn a_damaged_view_is_refused_or_fit_to_use() {
    let mut game = Grab::new(
        &small().0,
        &[
            Control::Human,
            Control::Robot,
            Control::Robot,
            Control::Robot,
        ],
        1,
    )
    .unwrap();
    play_basic(&mut game, 6);
    let mut accepted = 0;
    let mut refused = 0;
    for_each_damage(
        &json!([game.view().fixed(), game.view().frame()]),
        |damaged| {
            let Ok((fixed, frame)) = serde_json::from_value(damaged) else {
                return;
            };
            match GameView::assemble(&fixed, frame) {
                Ok(view) => {
                    exercise(&view);
                    accepted += 1;
                }
                Err(_) => refused += 1,
            }
        },
    );
    assert!(accepted > 0 && refused > 0);
}
