//! The Options dialog, and share codes.

use crate::harness::{Client, Home, take_turn};

#[test]
fn fifteen_robots_can_be_seated_and_are_remembered() {
    let _turn = take_turn();
    let home = Home::new();
    let mut client = Client::start(&home, &["--continue"]);
    client.click("Options");
    client.click("Nine robots preset");
    client.hover("Add robot");
    for seat in 11..=16 {
        client.press(1);
        client.wait(&format!("seat {seat}"), |screen| {
            screen.shows(&format!("Remove Seat {seat}"))
        });
    }
    let full = client.wait("Add robot to be disabled", |screen| {
        screen.targets("Add robot").is_empty()
    });
    assert!(!full.shows("Seat 17"));

    std::fs::write(home.path().join("robots/broken.so"), "not a library").unwrap();
    client.wait_text("1 file was refused");
    client.wait_fact("previewed", true);
    client.screenshot("options");
    client.click("Apply");
    client.wait_fact("robots", 15);
    client.key("space");
    client.wait("a round of sixteen moves", |screen| {
        screen.number("events") == 16
    });
    client.screenshot("sixteen");

    client.click("New Game");
    let again = client.wait_fact("events", 0);
    assert_eq!(
        (again.number("robots"), again.number("countries")),
        (15, 220)
    );
}

#[test]
fn a_share_code_gives_the_same_map_and_a_mistyped_one_is_refused() {
    let _turn = take_turn();
    let home = Home::new();
    let mut client = Client::start(
        &home,
        &[
            "--countries",
            "40",
            "--growth",
            "0.2",
            "--robots",
            "simple,basic",
        ],
    );
    let shared = client.screen();
    client.key("ctrl+k");
    client.click("Copy");
    client.wait_fact("toast", "The code has been copied.");
    client.key("Escape");
    client.click("New Game");
    let other = client.wait("another map", |screen| {
        screen.fact("position") != shared.fact("position")
    });
    assert_eq!((other.number("countries"), other.number("robots")), (40, 2));

    client.key("ctrl+k");
    let code = shared.fact("code");
    client.fill(
        "Share code",
        &format!(
            "{}{}",
            if code.starts_with('7') { '8' } else { '7' },
            &code[1..]
        ),
    );
    client.click("Play this code");
    client.wait_text("mistyped");
    client.screenshot("share");
    let paste = |client: &mut Client| {
        client.click("Paste");
        client.wait("the pasted code", |screen| {
            screen
                .targets("Share code")
                .iter()
                .any(|field| field.value == code)
        });
    };
    paste(&mut client);
    client.click("Play this code");
    let same = client.wait_fact("position", shared.fact("position"));
    assert_eq!((same.fact("code"), same.number("robots")), (code, 2));

    // The field needs no click.
    client.click("New Game");
    client.wait("another map", |screen| screen.fact("code") != code);
    client.key("ctrl+k");
    client.wait_text("A friend's game");
    client.key("ctrl+v");
    client.key("Return");
    client.wait_fact("code", code);

    // The Paste button hands the focus back to it.
    client.click("New Game");
    client.wait("another map", |screen| screen.fact("code") != code);
    client.key("ctrl+k");
    paste(&mut client);
    client.key("Return");
    client.wait_fact("code", code);
}
