//! Dots: encircling, grounding, robots and SGF.

use std::collections::BTreeSet;
use std::time::Instant;

use grab_match::Colour;
use grab_play::games::dots::palette::GRID;
use grab_play::palette::CARD;

use crate::harness::{Client, Home, PATIENCE, take_turn};
use crate::hosting;

/// Clicks some points in turn, waiting for each dot.
fn place(client: &mut Client, points: &[(u8, u8)]) {
    for (x, y) in points {
        let events = client.screen().number("events");
        client.click(&format!("({x}, {y})"));
        client.wait(&format!("the dot at {x}, {y}"), |screen| {
            screen.number("events") > events
        });
    }
}

/// Starts a preset's game with a person in each seat.
fn start_for_two(home: &Home, preset: &str) -> Client {
    let mut client = Client::start(home, &["--game", "dots"]);
    client.click("Options");
    client.click(&format!("{preset} preset"));
    client.click("Second");
    client.click("Person");
    client.fill("Name of Second", "Ola");
    client.screenshot("dots-options");
    client.click("Apply");
    client.wait_fact("robots", 0);
    client
}

#[test]
fn an_encirclement_earns_an_extra_dot() {
    let _turn = take_turn();
    let home = Home::new();
    let mut client = start_for_two(&home, "Quick Mania");
    place(
        &mut client,
        &[
            (5, 4),
            (5, 5),
            (4, 5),
            (6, 5),
            (6, 4),
            (9, 8),
            (5, 6),
            (10, 7),
            (6, 6),
            (8, 5),
        ],
    );
    client.hover("(7, 5)");
    let before = client.wait_fact("ghost", "(7, 5)");
    assert_eq!(before.fact("score"), "[0, 0]");
    assert_eq!(before.fact("badge"), "To move");
    assert_eq!(before.fact("turn"), "0");

    place(&mut client, &[(7, 5)]);
    let closed = client.wait_fact("badge", "Extra dot!");
    assert_eq!(closed.fact("score"), "[2, 0]");
    assert_eq!(closed.fact("bases"), "1");
    assert_eq!(closed.fact("turn"), "0");
    client.click("(5, 5)");
    client.wait_fact("toast", "No dot can go into a captured area.");
    client.hover("(8, 6)");
    client.screenshot("dots-extra-dot");

    // The extra dot goes by the keyboard, and then the turn passes.
    client.key("Right");
    client.wait_fact("ghost", "(9, 6)");
    client.key("Return");
    assert_eq!(client.wait_fact("turn", 1).fact("badge"), "To move");

    client.key("F1");
    client.wait_text("Take it back");
    client.screenshot("dots-help");
    client.click("Mania and Classic");
    client.wait_text("Other programs");
    client.screenshot("dots-help-rules");
    client.click("Strategy");
    client.wait_text("Threaten twice");
    client.screenshot("dots-help-strategy");
}

#[test]
fn the_page_zooms_recentres_and_keeps_its_lines_on_whole_pixels() {
    let _turn = take_turn();
    let home = Home::new();
    let mut client = start_for_two(&home, "Quick Mania");
    let whole = client.screen().fact("scale").to_owned();
    for recentre in ["c", "0"] {
        client.key("plus");
        client.wait("a closer view", |screen| screen.fact("scale") != whole);
        assert_lines_are_sharp(&mut client);
        client.key(recentre);
        client.wait_fact("scale", &whole);
    }
    assert_lines_are_sharp(&mut client);
}

/// Waits until a row of pixels across some empty squares has the paper's colour, the grid's, and none in between.
fn assert_lines_are_sharp(client: &mut Client) {
    let [x, y] = client.screen().targets("(4, 4)")[0].centre();
    let row = [x as u32 - 50, y as u32 + 5, 100, 1];
    let expected =
        BTreeSet::from([CARD, GRID].map(|Colour(red, green, blue)| vec![red, green, blue]));
    let deadline = Instant::now() + PATIENCE;
    loop {
        let colours: BTreeSet<_> = client.pixels(row).chunks(3).map(<[u8]>::to_vec).collect();
        if colours == expected {
            return;
        }
        assert!(Instant::now() < deadline, "{colours:?}");
    }
}

#[test]
fn an_animated_replay_goes_on_after_a_base_has_closed() {
    let _turn = take_turn();
    let home = Home::with_settings("window: (800, 600), patterns: true");
    let file = home.path().join("game.sgf");
    std::fs::write(&file, "(;GM[40]SZ[9]AB[dc][ed][de]AW[dd];B[cd];W[gg])").unwrap();
    let mut client = Client::start(&home, &["game.sgf"]);
    client.wait_fact("bases", 1);
    client.key("Home");
    client.wait_fact("bases", 0);
    client.key("space");
    assert_eq!(client.wait_fact("events", 2).fact("bases"), "1");
    client.screenshot("dots-replay");
}

#[test]
fn grounding_asks_first_and_ends_the_game() {
    let _turn = take_turn();
    let home = Home::new();
    let mut client = Client::start(
        &home,
        &["--game", "dots", "--rules", "classic", "--robots", "pupil"],
    );
    place(&mut client, &[(21, 16)]);
    client.wait_fact("events", 2);
    client.click("Hint");
    client.wait_text("Hint: take the golden point");
    client.click("Ground");
    client.wait_text("You would lose, 0\u{a0}:\u{a0}3.");
    client.screenshot("dots-ground");
    client.click("Cancel");
    client.click("Ground");
    assert_eq!(
        client
            .wait_text("Ground and end the game?")
            .number("events"),
        2
    );
    client.click("Ground now");
    assert_eq!(client.wait_fact("charted", true).fact("score"), "[0, 3]");
}

#[test]
fn pupil_runs_down_the_whole_ladder_in_its_lesson() {
    let _turn = take_turn();
    let home = Home::new();
    let mut client = Client::start(&home, &["--game", "dots"]);
    for button in ["Home", "Lessons", "A ladder", "Play"] {
        client.click(button);
    }
    client.wait_text("Lesson 5: A ladder");
    for (round, dot) in (1..).zip([(4, 2), (3, 4), (5, 3), (4, 5), (5, 4)]) {
        client.wait_fact("round", round);
        place(&mut client, &[dot]);
    }
    assert_eq!(client.wait_text("Solved!").fact("score"), "[4, 0]");
    client.screenshot("dots-lesson");
}

#[test]
fn over_the_network_one_offer_to_end_is_declined_and_the_next_is_agreed() {
    let _turn = take_turn();
    let hosts_home = Home::new();
    let guests_home = Home::new();
    let (mut host, lobby) = hosting::host(&hosts_home, "dots");
    let mut guest = hosting::join(&guests_home, &lobby);
    host.wait_fact("guests", 1);
    host.click("Start the game");
    host.wait_text("You are hosting");
    assert!(!guest.wait_text("You are a guest").shows("Take back"));

    host.click("End game");
    host.click("Offer");
    guest.wait_text("Jan offered to end the game. Ola, if you agree you draw, 0\u{a0}:\u{a0}0.");
    guest.screenshot("dots-offer");
    guest.click("Play on");
    host.wait_fact("toast", "Ola would rather play on.");
    place(&mut host, &[(5, 5)]);

    guest.wait_fact("acting", 1);
    guest.click("End game");
    guest.click("Offer");
    host.click("Agree");
    for client in [&mut host, &mut guest] {
        client.wait_fact("charted", true);
        client.wait_text("Both agreed to end with the score as it stood. It is a draw, 0 : 0.");
    }
}

#[test]
fn master_finishes_a_game_of_mania() {
    let _turn = take_turn();
    let home = Home::new();
    let mut client = Client::start(
        &home,
        &[
            "--game", "dots", "--width", "8", "--height", "7", "--robots", "pupil",
        ],
    );
    client.key("f");
    client.click("Hand over");
    client.wait_fact("charted", true);
    client.screenshot("dots-end");
    client.click("Close");
    client.wait_text("No point is free.");
}

#[test]
fn an_sgf_file_opens_up_to_its_refused_move_and_is_saved_again() {
    let _turn = take_turn();
    let home = Home::new();
    let file = home.path().join("game.sgf");
    std::fs::write(
        &file,
        "(;GM[40]SZ[12:9]PB[Оля]AB[dc][ed]AW[dd];W[ff];B[de];B[cd];W[dd];B[aa])",
    )
    .unwrap();
    let mut client = Client::start(&home, &[file.to_str().unwrap()]);
    let shown = client.wait_text("Move 4 of 5, W[dd], is refused");
    assert_eq!(shown.fact("screen"), "viewer");
    assert_eq!(shown.fact("events"), "3");
    assert_eq!(shown.fact("score"), "[1, 0]");
    client.screenshot("dots-sgf");

    client.click("OK");
    client.key("ctrl+s");
    client.click("Game record (.ron)");
    client.click("SGF (.sgf)");
    client.click("📥  Save");
    let saved = client.wait("the file", |screen| {
        screen.fact("toast").starts_with("Saved as")
    });
    let path = saved.fact("toast").trim_start_matches("Saved as ");
    let text = std::fs::read_to_string(path.trim_end_matches('.')).unwrap();
    assert!(
        text.contains("PB[Оля]") && text.ends_with(";W[ff];B[de];B[cd])\n"),
        "{text}"
    );
}

#[test]
fn a_polish_game_shows_what_its_file_says_and_keeps_its_variations() {
    let _turn = take_turn();
    let home = Home::new();
    let text = "(;GM[40]SZ[9]RU[MustSurr=0]PB[Ola]PW[Jan]EV[Cup]WR[1339]RE[W+T]AB[dc][ed][de]AW[dd]
        ;B[cd];W[ab](;B[ii.cddceddecd]C[at last])(;B[hh]))";
    let file = home.path().join("game.sgf");
    std::fs::write(&file, text).unwrap();
    let mut client = Client::start(&home, &["game.sgf"]);
    client.wait_text("has variations");
    client.click("OK");
    let shown = client.wait_text("Jan won on time.");
    for words in [
        "at last",
        "Players choose when",
        "Event: Cup",
        "Rank of Jan: 1339",
    ] {
        assert!(shown.shows(words), "{words}");
    }
    assert!(!shown.shows("grounded") && !shown.shows("tie your dots"));
    assert_eq!(shown.fact("score"), "[1, 0]");

    client.key("ctrl+s");
    client.click("Game record (.ron)");
    client.click("SGF (.sgf)");
    client.click("🗋 game.sgf");
    client.click("📥  Save");
    client.click("Overwrite");
    client.wait_text("its variations would be lost");
    assert_eq!(std::fs::read_to_string(&file).unwrap(), text);
}

#[test]
fn a_record_with_the_name_of_an_sgf_file_opens() {
    let _turn = take_turn();
    let home = Home::new();
    let imported = grab_play::games::dots::sgf::read(b"(;GM[40]SZ[9];B[aa];W[bb];B[cc])").unwrap();
    std::fs::write(home.path().join("old.sgf"), imported.record.to_ron()).unwrap();
    Client::start(&home, &["old.sgf"]).wait_fact("events", 3);
}
