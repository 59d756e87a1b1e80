//! The campaign and the daily map, with the real robots.

use crate::harness::{Client, Home, Screen, take_turn};

/// Clicks the country that the coach points out, and waits for the next turn or the end.
fn follow_the_coach(client: &mut Client, screen: &Screen) -> Screen {
    match screen.fact("hinted") {
        _ if screen.fact("surrender") == "true" => client.click("Accept"),
        "" => client.click("Pass"),
        country => client.click(&format!("country {country}")),
    }
    client.wait("the next turn", |next| {
        next.number("events") > screen.number("events") && next.fact("acting") == next.fact("turn")
    })
}

#[test]
fn a_newcomer_wins_the_first_level_with_three_stars_and_goes_on_from_there_at_the_next_start() {
    let _turn = take_turn();
    let home = Home::new();
    // `cargo xtask play` starts it so.
    let mut client = Client::start(&home, &["--robots-dir", "."]);
    client.wait_fact("screen", "home");
    client.screenshot("home");
    client.key("Return");
    let mut screen = client.wait_fact("lesson", 1);
    while !screen.fact("turn").is_empty() {
        assert!(screen.number("round") <= 20, "the level goes on too long");
        screen = follow_the_coach(&mut client, &screen);
    }
    client.wait_fact("result", "You won!");
    client.wait_text("3 stars");
    client.screenshot("stars");
    client.click("All levels");
    client.wait_text("3 of 180 stars");
    client.quit();

    std::fs::remove_dir_all(home.path().join("history")).unwrap();
    let mut client = Client::start(&home, &[]);
    client.key("Return");
    client.wait_text("Level 2: ");
}

fn play_daily(home: &Home) -> (Client, Screen) {
    let mut client = Client::start(home, &[]);
    client.key("ctrl+d");
    let screen = client.wait_fact("screen", "live");
    (client, screen)
}

#[test]
fn the_daily_map_is_resumed_and_ignores_the_players_own_robots() {
    let _turn = take_turn();
    let home = Home::new();
    for name in ["Basic Robot", "Strategist"] {
        let folder = home.path().join("robots").join(name);
        std::fs::create_dir_all(&folder).unwrap();
        let manifest =
            format!(r#"(protocol: 1, name: "{name}", game: "grab", command: ["false"])"#);
        std::fs::write(folder.join("robot.ron"), manifest).unwrap();
    }
    let (mut client, start) = play_daily(&home);
    client.key("space");
    let left = client.wait_fact("events", 3);
    assert!(!left.shows("has a problem"));

    client.key("ctrl+n");
    client.wait("another game", |screen| {
        screen.fact("code") != start.fact("code")
    });
    client.click("Home");
    client.click("Daily");
    client.screenshot("calendar");
    client.click("Resume");
    client.wait_fact("position", left.fact("position"));
    client.key("space");
    assert!(!client.wait_fact("events", 6).shows("has a problem"));
}
