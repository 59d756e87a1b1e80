//! Options as people type them, in files and in flags. Each is read rightly or refused.

use grab_core::{Distribution, GrabOptions};
use grab_match::notation;

use crate::support::{WorkDir, assert_says};

/// The message with which an options file is refused.
#[track_caller]
fn refusal(text: &str) -> String {
    notation::read_options::<GrabOptions>(text)
        .unwrap_err()
        .to_string()
}

#[test]
fn every_layout_of_an_options_file_gives_the_same_options() {
    let mut meant = GrabOptions::default();
    meant.round_limit = 10_000;
    meant.growth = 0.5;
    meant.distribution = Distribution::Compact;
    for text in [
        "(round_limit: 10000, growth: 0.5, distribution: compact)",
        "GrabOptions(RoundLimit:10_000,growth:0,5,distribution:Compact,)",
        "options: (\n round_limit: 10000,\n growth: 1/2,\n distribution: compact,\n),",
        "round limit = 10 000\ngrowth = 50 %\ndistribution = 'compact'",
        "round-limit: 1e4; growth: .5; distribution: “compact”;",
        r#"{"round_limit": 10000, "growth": "0,5", "distribution": "compact"}"#,
        "( round_limit: // long\n 10000\n, growth: /* half */ 0.5\n, distribution: compact\n)",
        "# countries: 60\nround_limit: 10000 # it's \"long\ngrowth: 0.5\ndistribution: compact",
        "/* /* old */ countries: 60 */ round_limit: 10000, growth: 0.5, distribution: compact",
    ] {
        assert_eq!(notation::read_options(text), Ok(meant), "{text}");
    }
}

#[test]
fn a_line_that_was_commented_out_in_another_style_is_refused() {
    for sign in [
        ";", ";;", "--", "-", "%", "!", "'", "*", "::", "REM", "<!--",
    ] {
        for gap in ["", " "] {
            let text = format!("growth: 0.5\n{sign}{gap}countries: 60");
            assert_says(&refusal(&text), &["line 2: "]);
        }
    }
}

#[test]
fn what_has_no_one_reading_is_refused_with_its_line() {
    for (text, problem) in [
        ("countries: 60\n80", "line 2: `80` is not `name: value`"),
        ("countries: 60\n800\ngrowth: 1", "line 2: `800` is not"),
        ("\ncountries: 60 80", "line 2: countries must be"),
        ("countries: 6/* */0", "line 1: countries must be"),
        ("countries: 10.000", "write thousands with no separator"),
        ("countries: 1,000", "write thousands with no separator"),
        ("benefit: 1,000", "write thousands with no separator"),
        ("growth: 0, 5", "line 1: growth must be"),
        ("protection: 1, 5", "line 1: `5` is not"),
        ("countries:\ngrowth: 0.5", "line 1: countries must be"),
        ("distribution: !compact", "line 1: distribution must be"),
        (
            "countries: 60 /* note\ngrowth: 0.5",
            "line 1: this comment never ends",
        ),
        (
            "(countries: 60)\n/* a /* b */",
            "line 2: this comment never ends",
        ),
        (
            "\n(countries: 60,\ngrowth: 0.",
            "line 2: this bracket is not closed",
        ),
        ("(countries: 60)\n(growth: 1)", "line 1: countries must be"),
    ] {
        assert_says(&refusal(text), &[problem]);
    }
    assert_says(&refusal(&"a: 1\n".repeat(200_000)), &["too long"]);
}

#[test]
fn flags_and_parameters_follow_the_same_grammar() {
    let dir = WorkDir::with_misfits();
    for arguments in [
        "--robots basic,basic --countries 10.000",
        "--robots basic,basic --round-limit 3.000",
        "--robots basic,misfit:round=1.000",
    ] {
        let problem = dir.error(&format!("play {arguments}"));
        assert_says(&problem, &[".000`; write thousands with no separator"]);
    }
    assert_says(
        &dir.error(
            "play --game archipelago --robots captain,captain,captain,captain --whirlpools=-1",
        ),
        &["whirlpools must be true or false"],
    );
    dir.run(
        "play --robots basic,misfit:round=1_000 --countries 1e1 --round-limit 1_000 --save g.ron",
    );
    assert_says(
        &dir.read("g.ron"),
        &["countries: 10,", "round_limit: 1000,", r#""round": "1000""#],
    );
}

#[test]
fn a_slip_in_a_file_is_named_with_its_line_and_its_cure() {
    let dir = WorkDir::new();
    for (text, cause) in [
        (
            "countries: 60 growth: 0.5",
            "line 1: `countries: 60 growth: 0.5` is more than one option",
        ),
        ("(countries: 60)\ngrowth: 0.5", "line 2: nothing may follow"),
    ] {
        dir.write("o.ron", text);
        assert_says(
            &dir.error("play --robots basic,simple --options o.ron"),
            &[cause],
        );
    }
    for (fields, cause) in [
        (
            "parameters: [(name: \"d\", kind: whole, default: \"5\", max: 10.000)]",
            "line 2: a bound must be a whole number",
        ),
        ("game: dots", "a manifest looks like"),
    ] {
        dir.write(
            "robot.ron",
            format!("(name: \"S\", command: [\"x\"],\n{fields})"),
        );
        assert_says(&dir.error("play --robots basic,robot.ron"), &[cause]);
    }
}
