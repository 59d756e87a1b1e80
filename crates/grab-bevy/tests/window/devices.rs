//! Hardware that goes away in the middle of a game.

use std::fs;
use std::process::Command;

use crate::harness::{Client, Home, take_turn};

/// Most of the map, and a part of the side panel.
const PART: [u32; 4] = [0, 100, 700, 300];

/// Waits until two frames in a row look the same, and returns their pixels.
fn settled_picture(client: &mut Client) -> Vec<u8> {
    let mut last = Vec::new();
    loop {
        for _ in 0..3 {
            client.key("Shift_R");
        }
        let picture = client.pixels(PART);
        assert!(!picture.is_empty());
        if picture == last {
            return picture;
        }
        last = picture;
    }
}

#[test]
fn after_the_graphics_device_is_lost_the_game_is_drawn_again_and_goes_on() {
    let _turn = take_turn();
    let home = Home::new();
    let mut client = Client::start(&home, &["--countries", "30", "--robots", "basic"]);
    for losses in 1..=2 {
        let before = settled_picture(&mut client);
        client.key("F12");
        client.wait("a new device", |screen| {
            screen.number("devices lost") == losses && screen.fact("compiling") == "false"
        });
        client.screenshot("new-device");
        assert!(settled_picture(&mut client) == before);

        client.key("space");
        client.wait_fact("events", 2 * losses);
        assert!(settled_picture(&mut client) != before);
    }
    client.quit();
}

#[test]
fn while_the_graphics_driver_is_away_the_game_goes_on() {
    let _turn = take_turn();
    let mut home = Home::new();
    let drivers = home.path().join("drivers");
    let plug_in = || std::os::unix::fs::symlink("/usr/share/vulkan/icd.d", &drivers).unwrap();
    home.variables.push(("VK_DRIVER_FILES", drivers.clone()));
    plug_in();
    let mut client = Client::start(&home, &["--countries", "30", "--robots", "basic"]);
    let before = settled_picture(&mut client);

    fs::remove_file(&drivers).unwrap();
    client.key("F12");
    client.wait_fact("compiling", true);
    client.key("space");
    assert_eq!(client.wait_fact("events", 2).number("devices lost"), 0);

    plug_in();
    client.wait("a new device", |screen| {
        screen.number("devices lost") == 1 && screen.fact("compiling") == "false"
    });
    client.screenshot("driver-back");
    assert!(settled_picture(&mut client) != before);
    client.quit();
    assert!(!home.path().join("crash.log").exists());
}

#[test]
fn an_audio_device_that_is_unplugged_is_let_go_and_used_again_when_it_is_back() {
    let _turn = take_turn();
    let mut home = Home::new();
    let library = home.path().join("speaker.so");
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/window/speaker.c");
    let compiled = Command::new("cc")
        .args(["-shared", "-fPIC", source, "-lasound", "-o"])
        .arg(&library)
        .status();
    assert!(compiled.unwrap().success());
    let config = home.path().join("alsa.conf");
    let text = format!("pcm_type.speaker {{ lib {library:?} }} pcm.default {{ type speaker }}");
    fs::write(&config, text).unwrap();
    home.variables.push(("ALSA_CONFIG_PATH", config));

    let mut client = Client::start(&home, &["--countries", "30", "--robots", "basic"]);
    let log = || fs::read_to_string(home.path().join("speaker.log")).unwrap_or_default();
    // A hint comes with a chime.
    client.key("h");
    client.wait("a sound", |_| log() == "sound\n");
    let unplugged = home.path().join("unplugged");
    fs::write(&unplugged, "").unwrap();
    client.wait("the device to be closed", |_| log() == "sound\nclosed\n");
    fs::remove_file(unplugged).unwrap();
    client.key("h");
    client.wait("another sound", |_| log() == "sound\nclosed\nsound\n");
}

#[test]
fn a_robot_that_this_machine_cannot_run_is_waited_for_and_not_blamed() {
    let _turn = take_turn();
    let mut home = Home::new();
    let temporary = home.path().join("temporary");
    fs::create_dir(&temporary).unwrap();
    home.variables.push(("TMPDIR", temporary.clone()));
    let mut client = Client::start(&home, &["--countries", "30", "--robots", "basic"]);
    let away = home.path().join("away");
    fs::rename(&temporary, &away).unwrap();
    let code = client.screen().fact("code").to_owned();
    client.click("New Game");
    client.wait("a new game", |screen| screen.fact("code") != code);
    client.key("space");
    assert_eq!(client.wait_text("set TMPDIR").number("events"), 1);
    client.screenshot("trouble");

    fs::rename(away, temporary).unwrap();
    let played = client.wait_fact("events", 2);
    assert!(!played.shows("Dismiss") && !played.shows("set TMPDIR"));
}
