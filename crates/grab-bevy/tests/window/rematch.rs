//! Two real clients stay together from one game to the next.

use crate::harness::{Client, Home, take_turn};
use crate::hosting::{self, choose};

fn say(client: &mut Client, text: &str) {
    client.fill("Message", text);
    client.key("Return");
}

/// Waits until both show one position, in which the `first` is to move.
fn begin(first: &mut Client, second: &mut Client) {
    let start = first.wait("the first move", |screen| {
        screen.fact("network").starts_with("You are") && screen.fact("acting") == "0"
    });
    let other = second.wait_fact("position", start.fact("position"));
    assert_eq!(other.fact("acting"), "");
}

fn resign(loser: &mut Client, winner: &mut Client) {
    choose(loser, "Resign…");
    loser.click("Resign");
    loser.wait_fact("result", "You lost");
    winner.wait_fact("result", "You won!");
}

#[test]
fn two_rematches_rotate_the_seats_and_keep_the_code_the_score_and_the_chat() {
    let _turn = take_turn();
    let hosts_home = Home::new();
    let guests_home = Home::with_settings("window: (800, 600), reduced_motion: true, theme: dark");
    let (mut host, lobby) = hosting::host(&hosts_home, "dots");
    let mut guest = hosting::join(&guests_home, &lobby);
    guest.wait_text("Scoring");
    say(&mut guest, "Hello <b>Jan</b>");
    host.wait_text("Ola: Hello <b>Jan</b>");
    host.screenshot("rematch-host-first-lobby");
    guest.screenshot("rematch-guest-first-lobby");
    host.click("Start the game");
    begin(&mut host, &mut guest);

    host.click("Chat");
    say(&mut host, "Good luck");
    guest.wait_text("Chat (1)");
    host.screenshot("rematch-host-chat");
    guest.screenshot("rematch-guest-told");
    host.key("Escape");
    resign(&mut guest, &mut host);
    guest.screenshot("rematch-guest-result");

    // Restart leads to the lobby as well, which waits for the guest.
    host.click("Close");
    host.click("Restart");
    let second = host.wait_text("Ola is still at the last game");
    assert_eq!(second.fact("join code"), lobby.fact("join code"));
    assert!(second.targets("Start the game").is_empty());
    host.screenshot("rematch-host-waits");
    host.key("Escape");
    host.wait_fact("guests", "");
    host.click("Rematch");
    guest.click("Rematch");
    guest.wait_fact("seat", 0);
    guest.wait_text("Jan (1), Ola (0)");
    guest.wait_text("Jan: Good luck");
    host.click("Start the game");
    begin(&mut guest, &mut host);
    guest.wait_text("Game 2: Jan (1), Ola (0)");
    resign(&mut host, &mut guest);

    guest.click("Rematch");
    guest.wait_text("Scoring");
    host.click("Close");
    host.wait_text("Ola wants a rematch");
    host.screenshot("rematch-host-bar");
    host.click("Rematch");
    host.click("Archipelago");
    guest.wait_text("Whirlpools");
    host.screenshot("rematch-host-archipelago");
    guest.screenshot("rematch-guest-archipelago");
    host.click("Grab");
    host.click("Beginner preset");
    guest.wait_text("Beginner");
    host.screenshot("rematch-host-grab");
    guest.screenshot("rematch-guest-grab");
    host.click("Dots");
    guest.wait_text("Scoring");
    host.click("Start the game");
    begin(&mut host, &mut guest);
    resign(&mut host, &mut guest);

    guest.click("Close");
    guest.wait_text("Score: Ola (2), Jan (1)");
    guest.screenshot("rematch-guest-bar");
    guest.click("New Game");
    guest.wait_text("Leave the lobby?");
    guest.click("Cancel");
    host.click("Close");
    host.click("Stop hosting");
    guest.wait_text("its record is in your History");
    guest.click("Restart");
    guest.wait_text("The lobby is closed");
    choose(&mut guest, "Join a Game…");
    let form = guest.wait_text("The host's lobby shows");
    assert_eq!(form.targets("Address")[0].value, lobby.fact("address"));
    assert_eq!(form.targets("Code")[0].value, "");
}
