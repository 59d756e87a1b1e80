//! Autoplay, the history and the replay viewer.

use crate::harness::{Client, Home, take_turn};

#[test]
fn robots_autoplay_to_the_end_and_the_game_is_watched_and_played_on() {
    let _turn = take_turn();
    let home = Home::with_settings("window: (800, 600), reduced_motion: true, pace: 0");
    let mut client = Client::start(
        &home,
        &[
            "--spectate",
            "--robots",
            "simple,basic",
            "--countries",
            "30",
            "--seed",
            "2",
        ],
    );
    let end = client.wait_fact("charted", true);
    assert_eq!(end.fact("result"), "Basic Robot wins");
    client.screenshot("winner");
    client.click("Close");

    client.key("ctrl+y");
    client.wait_text("Basic Robot won after");
    client.screenshot("history");
    client.click("Watch");
    let start = client.wait_fact("screen", "viewer");
    assert_eq!(start.number("events"), 0);
    client.click("A round on");
    client.wait_fact("events", 2);
    client.key("Left");
    client.wait_fact("events", 1);
    client.click("A move back");
    client.wait_fact("position", start.fact("position"));
    client.click("To the end");
    client.wait_fact("position", end.fact("position"));

    client.click("Timeline");
    let middle = client.wait("the middle", |screen| {
        screen.number("events").abs_diff(end.number("events") / 2) <= 1
    });
    client.click("See it think");
    client.wait_text("Took ");
    client.screenshot("viewer");
    client.click("Play from here");
    client.click("Basic Robot");
    let live = client.wait_fact("acting", 1);
    assert_eq!(live.number("round"), middle.number("round"));
}
