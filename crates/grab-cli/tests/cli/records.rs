//! Records that were damaged, edited, or saved by an earlier release.

use crate::support::{WorkDir, assert_says, checkout};

fn sample(dir: &WorkDir) -> String {
    dir.run("play --robots basic,simple --countries 12 --seed 1 --save g.ron");
    dir.read("g.ron")
}

/// The text with what follows the first `before`, up to the next of `until`, replaced.
fn edited(text: &str, before: &str, until: char, new: &str) -> String {
    let (head, rest) = text.split_once(before).unwrap();
    format!("{head}{before}{new}{}", &rest[rest.find(until).unwrap()..])
}

#[test]
fn a_damaged_record_is_refused_with_the_place() {
    let dir = WorkDir::new();
    let good = sample(&dir);
    for (text, parts) in [
        (String::new(), &["it is empty"][..]),
        ("(countries: 60)".to_owned(), &["not a game record"]),
        (good[..good.len() / 2].to_owned(), &["line ", "cut short"]),
        (
            good.replace("version: 1", "version: 99, novelty: 1"),
            &["newer Grab", "update"],
        ),
        (good.replace("\"grab\"", "\"chess\""), &["no game `chess`"]),
        (
            good.replace("seats:", "saets:"),
            &["line ", "did you mean `seats`?"],
        ),
        (
            good.replace("mountains:", "montains:"),
            &["line 6", "did you mean `mountains`?"],
        ),
        (
            edited(&good, " armies: ", ',', "NaN"),
            &["country 0", "NaN"],
        ),
        (
            edited(&good, "neighbours: [", ']', "1"),
            &["country", "neighbour"],
        ),
        (
            edited(&good, "neighbours: [", ']', "1, 500"),
            &["country 0", "500"],
        ),
        (
            edited(&good, "(target: ", ',', "77"),
            &["event ", "no country 77"],
        ),
        (
            good.replace("events: [", "events: [Resign(9),"),
            &["event 1", "no seat 9"],
        ),
        (
            format!(
                "(version: 1, game: \"grab\", events: {}",
                "[".repeat(200_000)
            ),
            &["line 1: "],
        ),
    ] {
        dir.write("bad.ron", text);
        assert_says(&dir.error("show bad.ron"), &[&["bad.ron"], parts].concat());
    }
}

#[test]
fn an_unknown_field_is_refused_in_every_game() {
    let dir = WorkDir::new();
    for name in [
        "archipelago-finished",
        "dots-classic-finished",
        "grab-finished",
    ] {
        let path = checkout(&format!("crates/grab-cli/tests/records/v1-{name}.ron"));
        dir.copy(&path, "g.ron");
        dir.write(
            "g.ron",
            dir.read("g.ron").replace("setup: (", "setup: (tide: 2,"),
        );
        assert_says(&dir.error("show g.ron"), &["line ", "no field `tide`"]);
    }
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let dir = WorkDir::new();
    std::fs::File::create(dir.path("huge.ron"))
        .unwrap()
        .set_len(8 << 30)
        .unwrap();
    assert_says(&dir.error("show huge.ron"), &["over the limit of 32 MiB"]);
}

#[test]
fn a_record_opens_as_editors_and_people_leave_it() {
    let dir = WorkDir::new();
    let good = sample(&dir);
    let outcome = dir.run("show g.ron --json").json();
    let utf16 = format!("\u{feff}{good}")
        .encode_utf16()
        .flat_map(u16::to_be_bytes)
        .collect();
    let shouted = good
        .replace("Move(", "MOVE(")
        .replace("events:", "/* moves */ Events:")
        .replace("target", "Target");
    let variants = [
        format!("\u{feff}// kept\n\n{}", good.replace('\n', "\r\n")),
        shouted,
        good.replace("mountains: 5", "Mountains: 5 %")
            .replace("growth: 0.1", "growth: 0,1"),
        good.replace(", parameters: {}, colour: None", "")
            .replace("    benefit: 1.0,\n", ""),
    ];
    for variant in variants.into_iter().map(String::into_bytes).chain([utf16]) {
        assert_ne!(variant, good.as_bytes());
        dir.write("variant.ron", variant);
        assert_eq!(dir.run("show variant.ron --json").json(), outcome);
    }
}

#[test]
fn the_case_of_names_matters_in_no_record() {
    let dir = WorkDir::new();
    for name in [
        "archipelago-finished",
        "dots-classic-finished",
        "grab-every-event",
    ] {
        let path = checkout(&format!("crates/grab-cli/tests/records/v1-{name}.ron"));
        dir.copy(&path, "good.ron");
        let outcome = dir.run("show good.ron --json").json();
        let good = dir.read("good.ron");
        let shouted = good
            .split('"')
            .enumerate()
            .map(|(index, part)| match index % 2 {
                0 => part.to_uppercase().replace('_', "").replace("NONE", "None"),
                _ => part.to_owned(),
            });
        let shouted = Vec::from_iter(shouted).join("\"");
        for variant in [good.replacen("Move(", "move(", 1), shouted] {
            assert_ne!(variant, good);
            dir.write("variant.ron", variant);
            assert_eq!(dir.run("show variant.ron --json").json(), outcome);
        }
    }
}

#[test]
fn a_name_in_a_record_cannot_steer_the_terminal() {
    let dir = WorkDir::new();
    dir.write(
        "g.ron",
        sample(&dir).replace("Simple Robot", "\\u{1b}[2JEvil"),
    );
    assert_says(&dir.run("show g.ron").out, &["\u{fffd}[2JEvil"]);
}

/// These files never change. Each format version adds its own.
#[test]
fn the_records_of_every_release_open() {
    let dir = WorkDir::new();
    let folder = checkout("crates/grab-cli/tests/records");
    let expected = std::fs::read_to_string(folder.join("expected.json")).unwrap();
    let expected: serde_json::Map<_, _> = serde_json::from_str(&expected).unwrap();
    assert_eq!(
        expected.len(),
        std::fs::read_dir(&folder).unwrap().count() - 1
    );
    for (name, expected) in expected {
        dir.copy(&folder.join(&name), &name);
        let shown = dir.run(&format!("show {name} --json")).json();
        for (field, value) in expected.as_object().unwrap() {
            assert_eq!(&shown[field], value, "{field} of {name}");
        }
    }
}
