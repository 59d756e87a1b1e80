//! `show` with games of Dots in SGF.

use serde_json::json;

use crate::support::{WorkDir, assert_says, finish};

/// The first side's third move captures a dot on (3, 3).
const GAME: &str = "(;GM[40]SZ[9]PB[Ola]RE[W+T]AB[dc][ed]AW[dd];W[aa];B[de];B[cd]";

#[test]
fn an_sgf_file_is_shown_whatever_its_name() {
    let dir = WorkDir::new();
    for name in ["game.sgf", "GAME.SGF", "game.txt"] {
        dir.write(name, format!("{GAME})"));
        let printed = dir.run(&format!("show {name} --json"));
        let shown = printed.json();
        assert_eq!(shown["score"], json!([1, 0]));
        assert_eq!(shown["moves"], 3);
        assert_eq!(shown["winner"], 1);
        assert_eq!(shown["seats"], json!(["Ola", "Second"]));
        assert_says(&printed.err, &["W+T"]);
    }
}

#[test]
fn a_refused_move_is_a_failure_that_still_shows_the_game_before_it() {
    let dir = WorkDir::new();
    dir.write("game.sgf", format!("{GAME};W[dd];B[ii])"));
    let printed = finish(&mut dir.command("show game.sgf --json"), false);
    assert_eq!(printed.json()["score"], json!([1, 0]));
    assert_eq!(printed.json()["finished"], false);
    assert_says(
        &printed.err,
        &["game.sgf", "move 4 of 5, W[dd]", "captured area"],
    );
}

#[test]
fn a_file_of_another_game_or_cut_short_is_told_why() {
    let dir = WorkDir::new();
    dir.write("go.sgf", "(;GM[1]SZ[19];B[dd])");
    dir.write("cut.sgf", GAME);
    assert_says(&dir.error("show go.sgf"), &["go.sgf", "GM[40]"]);
    assert_says(&dir.error("show cut.sgf"), &["cut.sgf", "cut short"]);
}

#[test]
fn an_imported_game_keeps_all_its_file_says_as_a_record_and_as_sgf() {
    let dir = WorkDir::new();
    let said = "RU[MustSurr=0,Pass=0]EV[Puchar Śląska]DT[2013-05-19]RE[W+4]BR[1237]WR[1339]C[\u{1b}[2J \"hi\"]";
    let moves = ";B[cd];W[aa]C[too slow];B[ii.cddceddecd]";
    dir.write(
        "in.sgf",
        format!("(;GM[40]SZ[9]AB[dc][de][ed]AW[dd]{said}{moves})"),
    );
    let shown = dir.run("show in.sgf --save g.ron --json").json();
    assert_eq!(shown["score"], json!([1, 0]));
    assert_eq!(shown["winner"], 1);
    assert_eq!(shown["details"]["event"], "Puchar Śląska");
    assert_says(&dir.read("g.ron"), &["version: 2,"]);

    assert_eq!(dir.run("show g.ron --save g.sgf --json").json(), shown);
    assert_says(&dir.read("g.sgf"), &[said, moves]);
    assert_eq!(dir.run("show g.sgf --json").json(), shown);
    assert_says(
        &dir.run("show g.ron").out,
        &["(seat 1) wins", "W+4", "2013-05-19", "\u{fffd}[2J"],
    );
}

#[test]
fn a_game_that_is_cut_off_is_not_saved() {
    let dir = WorkDir::new();
    dir.write("game.sgf", format!("{GAME};W[dd];B[ii])"));
    assert_says(&dir.error("show game.sgf --save g.ron"), &["move 4 of 5"]);
    assert!(!dir.path("g.ron").exists());
}

#[test]
fn further_games_and_variations_are_mentioned() {
    let dir = WorkDir::new();
    dir.write("game.sgf", format!("{GAME}(;W[ab])(;W[ac]))\n{GAME})"));
    assert_says(
        &dir.run("show game.sgf").err,
        &["variations", "further games"],
    );
}

#[test]
fn a_grounding_that_moves_follow_ends_nothing() {
    let dir = WorkDir::new();
    dir.write("g.sgf", "(;GM[40]SZ[9]RE[B+R];B[aa];W[];B[cc])");
    let printed = crate::support::finish(&mut dir.command("show g.sgf --json"), false);
    assert_eq!(printed.json()["finished"], false);
    assert_says(&printed.err, &["move 2 of 3", "later moves"]);
}

#[test]
fn the_record_of_a_polish_game_still_explains_its_score() {
    let dir = WorkDir::new();
    dir.write("g.sgf", "(;GM[40]SZ[9]RU[MustSurr=0]RE[W+7];B[aa];W[cc])");
    dir.run("show g.sgf --save g.ron");
    assert_says(&dir.run("show g.ron").err, &["Polish rules"]);
}
