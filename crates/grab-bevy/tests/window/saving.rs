//! Never losing a game.

use crate::harness::{Client, Home, take_turn};
use crate::playing::{saved_game, wait_for_turn};

#[test]
fn a_game_is_saved_to_a_file_and_put_aside_in_the_history_when_arguments_ask_for_another() {
    let _turn = take_turn();
    let home = Home::new();
    let mut client = Client::start(&home, &["--countries", "30"]);
    client.key("space");
    let left = wait_for_turn(&mut client, 4);
    client.key("m");
    client.quit();
    assert!(
        std::fs::read_to_string(home.path().join("settings.ron"))
            .unwrap()
            .contains("mute: true")
    );

    let mut client = Client::start(&home, &["--countries", "20"]);
    assert_eq!(client.screen().number("countries"), 20);
    client.key("ctrl+y");
    client.click("Resume");
    client.wait_fact("position", left.fact("position"));
    client.key("ctrl+s");
    client.click("📥  Save");
    let toast = client
        .wait("the file", |screen| {
            screen.fact("toast").starts_with("Saved as")
        })
        .fact("toast")
        .to_owned();
    drop(client);

    let file = toast.trim_start_matches("Saved as ").trim_end_matches('.');
    assert_eq!(
        Client::start(&Home::new(), &[file])
            .screen()
            .fact("position"),
        left.fact("position")
    );
}

#[test]
fn a_killed_game_is_resumed_and_a_damaged_autosave_gives_way_to_the_earlier_one() {
    let _turn = take_turn();
    let home = Home::new();
    let mut client = Client::start(&home, &["--countries", "40"]);
    let mut positions = Vec::new();
    for round in 1..=3 {
        let target = saved_game(&mut client, &home)
            .snapshot()
            .my_targets()
            .next()
            .unwrap();
        client.click(&format!("country {target}"));
        positions.push(
            wait_for_turn(&mut client, 4 * round)
                .fact("position")
                .to_owned(),
        );
    }
    saved_game(&mut client, &home);
    drop(client);

    let resumed = Client::start(&home, &["--continue"]).screen();
    assert_eq!(
        (resumed.fact("position"), resumed.number("round")),
        (positions[2].as_str(), 4)
    );

    let autosave = home.path().join("saves/autosave.ron");
    let cut_off = std::fs::read(&autosave).unwrap()[..500].to_vec();
    std::fs::write(&autosave, &cut_off).unwrap();
    let mut client = Client::start(&home, &["--continue"]);
    let earlier = client.wait_text("autosave.set-aside-1.ron");
    client.screenshot("damaged");
    assert!(
        (8..12).contains(&earlier.number("events")),
        "{:?}",
        earlier.facts
    );
    assert_eq!(
        std::fs::read(home.path().join("saves/autosave.set-aside-1.ron")).unwrap(),
        cut_off
    );
}

#[test]
fn a_game_in_progress_travels_to_another_computer_in_a_backup() {
    let _turn = take_turn();
    let home = Home::new();
    let mut client = Client::start(&home, &["--countries", "30"]);
    client.key("space");
    let left = wait_for_turn(&mut client, 4);
    client.click("Settings");
    client.click("Export…");
    client.click("📥  Save");
    client.wait_text("Your settings, your progress and 1 game are in");
    client.screenshot("exported");
    client.click("OK");
    client.quit();

    let mut files = std::fs::read_dir(home.path()).unwrap().flatten();
    let backup = files.find(|file| file.path().extension() == Some("json".as_ref()));
    let other = Home::new();
    std::fs::copy(backup.unwrap().path(), other.path().join("mine.json")).unwrap();
    let mut client = Client::start(&other, &["--countries", "20"]);
    for added in ["added 1 game to History", "games are here already"] {
        client.click("Settings");
        client.click("Import…");
        client.click("🗋 mine.json");
        client.click("🗀  Open");
        client.wait_text(added);
        client.screenshot("imported");
        client.click("OK");
    }
    client.key("ctrl+y");
    client.click("Resume");
    client.wait_fact("position", left.fact("position"));
}
