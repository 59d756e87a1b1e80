//! Hardware that goes away in the middle of a game.

use crate::harness::{Client, Home, take_turn};

/// Most of the map, and a part of the side panel.
const PART: [u32; 4] = [0, 100, 700, 300];

/// Waits until two frames in a row look the same, and returns their pixels.
fn settled_picture(client: &mut Client) -> Vec<u8> {
    let mut last = Vec::new();
    loop {
        (0..3).for_each(|_| client.key("Shift_R"));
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
    let (_turn, home) = (take_turn(), Home::new());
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
