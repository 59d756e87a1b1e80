//! The steps that bring two clients into one lobby.

use crate::harness::{Client, Home, Screen};

/// Picks an entry of the game's menu.
pub fn choose(client: &mut Client, entry: &str) {
    client.click("Game menu");
    client.click(entry);
}

/// Fills in the host's form for loopback and a free port, and returns the lobby.
pub fn open_lobby(host: &mut Client) -> Screen {
    host.click("This computer only");
    host.fill("Your name", "Jan");
    host.fill("Port", "0");
    host.screenshot("host-form");
    host.click("Open the lobby");
    host.wait_fact("guests", 0)
}

/// Starts a client in which Jan hosts a game, and returns it with its lobby.
pub fn host(home: &Home, game: &str) -> (Client, Screen) {
    let mut host = Client::start(home, &["--game", game]);
    choose(&mut host, "Host a Game…");
    let lobby = open_lobby(&mut host);
    (host, lobby)
}

/// Starts a client, and opens its form for joining with Ola's name in it.
pub fn open_join_form(home: &Home) -> Client {
    let mut guest = Client::start(home, &["--continue"]);
    choose(&mut guest, "Join a Game…");
    guest.fill("Your name", "Ola");
    guest
}

/// Starts a client in which Ola joins a lobby.
pub fn join(home: &Home, lobby: &Screen) -> Client {
    let mut guest = open_join_form(home);
    guest.fill("Address", lobby.fact("address"));
    guest.fill("Code", lobby.fact("join code"));
    guest.key("Return");
    guest
}
