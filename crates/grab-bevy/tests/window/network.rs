//! Two real clients host, join and play over loopback.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use dots_core::Dots;
use grab_core::{Game, Grab, Move, View};
use grab_game::Rng;
use grab_host::files::RecordFile;
use grab_match::Seat;
use grab_net::{Guest, Invitation, Joining};
use grab_play::games::grab::clicks;

use crate::harness::{Client, Home, PATIENCE, Screen, take_turn};
use crate::hosting::{self, choose, open_join_form, open_lobby};
use crate::playing::fingerprint;

/// The files in a folder of a home whose names pass a test.
fn files(home: &Home, folder: &str, is_wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(home.path().join(folder))
        .into_iter()
        .flatten()
        .flatten();
    entries
        .filter(|entry| is_wanted(&entry.file_name().to_string_lossy()))
        .map(|entry| entry.path())
        .collect()
}

/// Has the `mover` click a country, and waits until both windows show what the rules make of that.
fn exchange(game: &mut Grab, mover: &mut Client, other: &mut Client) {
    let view = game.snapshot();
    mover.wait_fact("acting", view.turn().unwrap());
    // Gathering takes no land, so the game outlasts the test whatever the map.
    let mut own = view
        .map()
        .countries()
        .filter(|&country| view.is_mine(country));
    match own.find_map(|country| Some((country, clicks::click(&view, country).ok()?))) {
        Some((country, gather)) => {
            mover.click(&format!("country {country}"));
            game.play(&gather).unwrap();
        }
        None => {
            mover.click("Pass");
            game.play(&Move::Pass).unwrap();
        }
    }
    for client in [mover, other] {
        client.wait_fact("position", fingerprint(game));
    }
}

#[test]
fn two_clients_play_through_the_death_of_each_and_end_with_one_record() {
    let _turn = take_turn();
    let hosts_home = Home::new();
    let guests_home = Home::new();
    let mut host = Client::start(&hosts_home, &["--continue"]);
    host.click("Options");
    host.click("Beginner preset");
    host.click("Host…");
    let lobby = open_lobby(&mut host);
    assert!(lobby.fact("address").starts_with("127.0.0.1:"));
    assert!(lobby.targets("Start the game").is_empty());

    let mut guest = open_join_form(&guests_home);
    guest.fill("Address", lobby.fact("address"));
    guest.fill("Code", "guess");
    guest.click("Choose my colour");
    guest.click("Join");
    guest.wait_text("the code is wrong");
    guest.screenshot("join-form");
    guest.fill("Code", &lobby.fact("join code").to_lowercase());
    guest.click("Join");
    guest.wait_fact("seat", 1);
    guest.screenshot("guest-lobby");
    host.wait_fact("guests", 1);
    host.screenshot("host-lobby");
    host.click("Start the game");

    host.wait_text("You are hosting");
    guest.wait_text("You are a guest");
    let start = files(&hosts_home, "network/hosted", |_| true)[0].join("record.ron");
    let mut game = RecordFile::open(&start)
        .unwrap()
        .resume::<Grab>()
        .unwrap()
        .game()
        .clone();
    exchange(&mut game, &mut host, &mut guest);
    guest.screenshot("guest-playing");
    exchange(&mut game, &mut guest, &mut host);

    host.click("Guests");
    host.click("Ola ⏵");
    host.click("Simple Robot");
    guest.wait_text("lent your seat");
    guest.screenshot("guest-lent");
    guest.click("Take my seat back");
    guest.wait_text("You are a guest");
    host.wait_fact("robots", 0);

    drop(guest);
    host.wait_text("Ola is away");
    host.click("Guests");
    host.click("Ola (away) ⏵");
    host.screenshot("guest-away");
    host.click("Simple Robot");
    host.wait_fact("robots", 1);
    let mut guest = Client::start(&guests_home, &["--continue"]);
    guest.click("Join");
    host.wait_fact("robots", 0);
    guest.wait_text("You are a guest");
    exchange(&mut game, &mut host, &mut guest);

    drop(host);
    guest.wait_text("The host is out of reach");
    let mut host = Client::start(&hosts_home, &["--continue"]);
    host.screenshot("resume");
    host.click("Resume");
    guest.wait_text("You are a guest");

    // Leaving it for another game puts no copy in History.
    host.click("New Game");
    host.click("Leave");
    host.wait_text("To go on with your hosted game");
    guest.wait_text("The host is out of reach");
    choose(&mut host, "Host a Game…");
    host.click("Resume");
    guest.wait_text("You are a guest");
    exchange(&mut game, &mut guest, &mut host);

    choose(&mut guest, "Resign…");
    guest.click("Resign");
    host.wait_fact("result", "You won!");
    host.wait_text("Score: Jan (1), Ola (0)");
    guest.wait_fact("charted", true);
    guest.screenshot("guest-end");
    let record = record_in_history(&mut host, &hosts_home);
    assert_eq!(record_in_history(&mut guest, &guests_home), record);
    assert!(record.contains("Resign(1)"));
    let is_entry = |name: &str| name.ends_with(".entry.ron");
    host.wait("the entry to be in the history", |_| {
        !files(&hosts_home, "history", is_entry).is_empty()
    });
    let entries = files(&hosts_home, "history", is_entry);
    assert_eq!(entries.len(), 1);
    assert!(
        std::fs::read_to_string(&entries[0])
            .unwrap()
            .contains("assisted: false")
    );
}

/// Waits for a client's history to hold a record, and returns its text.
fn record_in_history(client: &mut Client, home: &Home) -> String {
    let is_record = |name: &str| !name.starts_with('.') && !name.contains("entry");
    let records = || files(home, "history", is_record);
    client.wait("the record to be in the history", |_| !records().is_empty());
    std::fs::read_to_string(&records()[0]).unwrap()
}

#[test]
fn the_forms_open_a_second_time_and_a_copied_invitation_is_pasted() {
    let _turn = take_turn();
    let home = Home::new();
    let mut client = Client::start(&home, &["--game", "dots"]);
    choose(&mut client, "Host a Game…");
    client.click("Options…");
    client.click("Host…");
    let lobby = open_lobby(&mut client);
    client.click("Copy");
    client.click("Close the lobby");
    client.wait_fact("guests", "");

    choose(&mut client, "Join a Game…");
    client.click("Join");
    client.wait_text("Enter the host's address.");
    client.click("Paste");
    client.wait("both fields to be filled", |screen| {
        let holds = |fact| {
            screen
                .items
                .iter()
                .any(|item| item.value == lobby.fact(fact))
        };
        holds("address") && holds("join code")
    });
    client.click("Cancel");

    choose(&mut client, "Host a Game…");
    client.fill("Port", "70000");
    client.click("Open the lobby");
    client.wait_text("A port is a whole number up to 65535.");
    open_lobby(&mut client);
}

/// Ends a turn of Archipelago, whether or not the client asks first.
fn end_turn(client: &mut Client) {
    let before = client.screen();
    client.click("End turn");
    let is_asked = |screen: &Screen| !screen.targets("End it").is_empty();
    let answer = client.wait("the end of the turn", |screen| {
        is_asked(screen) || screen.fact("position") != before.fact("position")
    });
    if is_asked(&answer) {
        client.click("End it");
    }
}

/// Tells the ship to stay, kills the client once it `has_saved`, and finds the order again behind the button `back`.
fn stay_and_come_back(
    mut client: Client,
    home: &Home,
    has_saved: impl Fn() -> bool,
    back: &str,
) -> Client {
    const STAYS: &str = "It stays until you give it a move.";
    client.click("Stay");
    client.wait_text(STAYS);
    client.wait("the order to be saved", |_| has_saved());
    drop(client);
    let mut client = Client::start(home, &["--continue"]);
    client.click(back);
    client.wait_text(STAYS);
    client
}

#[test]
fn a_guest_who_is_given_no_set_up_plays_archipelago_against_the_hosts_robots() {
    let _turn = take_turn();
    let hosts_home = Home::new();
    let guests_home = Home::new();
    let (mut host, lobby) = hosting::host(&hosts_home, "archipelago");

    let mut guest = open_join_form(&guests_home);
    guest.fill(
        "Address",
        &format!("{} {}", lobby.fact("address"), lobby.fact("join code")),
    );
    guest.click("Join");
    guest.wait_fact("seat", 1);
    host.tap("North");
    host.key("Escape");
    host.click("Copy");
    host.tap("North");
    host.screenshot("seat-list");
    host.click("Ola");
    guest.wait_fact("seat", 0);
    host.click("West");
    host.click("Deckhand");
    host.click("Start the game");

    guest.wait_fact("game", "archipelago");
    for round in [1, 2] {
        let own = guest.wait("the guest's turn", |screen| {
            screen.fact("acting") == "0" && screen.number("round") == round
        });
        host.wait_fact("position", own.fact("position"));
        guest.screenshot("archipelago-guest");
        end_turn(&mut guest);
    }
    drop(guest);
    host.click("Let a robot stand in");
    host.wait_fact("robots", 4);
    host.screenshot("stand-in");
}

#[test]
fn standing_orders_outlast_the_hosts_window_and_the_guests_and_go_with_the_game() {
    let _turn = take_turn();
    let hosts_home = Home::new();
    let guests_home = Home::new();
    let (mut host, lobby) = hosting::host(&hosts_home, "archipelago");
    let mut guest = hosting::join(&guests_home, &lobby);
    guest.wait_fact("seat", 1);
    host.click("Start the game");
    // The order of the teams is drawn.
    let first = host.wait("a person's turn", |screen| {
        screen.fact("network").starts_with("You are hosting")
            && matches!(screen.fact("turn"), "0" | "1")
    });
    let hosted = files(&hosts_home, "network/hosted", |_| true).remove(0);
    let guests_notes = || files(&guests_home, "network/notes", |name| !name.starts_with('.'));
    let host_has_saved = || hosted.join("notes.ron").exists();
    let guest_has_saved = || !guests_notes().is_empty();

    if first.fact("turn") == "0" {
        host = stay_and_come_back(host, &hosts_home, host_has_saved, "Resume");
        end_turn(&mut host);
        guest = stay_and_come_back(guest, &guests_home, guest_has_saved, "Join");
    } else {
        guest = stay_and_come_back(guest, &guests_home, guest_has_saved, "Join");
        end_turn(&mut guest);
        host = stay_and_come_back(host, &hosts_home, host_has_saved, "Resume");
        guest.wait_text("You are a guest");
    }

    for client in [&mut guest, &mut host] {
        choose(client, "Resign…");
        client.click("Resign");
    }
    record_in_history(&mut guest, &guests_home);
    assert_eq!(guests_notes(), Vec::<PathBuf>::new());
    host.wait("the hosted game's files to go", |_| !hosted.exists());
}

#[test]
fn a_host_is_closed_to_other_computers_next_time_too_and_is_told_that_it_cannot_save() {
    let _turn = take_turn();
    let home = Home::new();
    let (mut host, first) = hosting::host(&home, "dots");
    host.wait("the settings to be saved", |_| {
        let settings = std::fs::read_to_string(home.path().join("settings.ron"));
        settings.unwrap().contains("host_port: 0")
    });

    drop(host);
    let mut host = Client::start(&home, &["--game", "dots"]);
    choose(&mut host, "Host a Game…");
    host.click("Open the lobby");
    let second = host.wait_fact("guests", 0);
    for fact in ["address", "join code"] {
        assert_eq!(second.fact(fact), first.fact(fact));
    }

    // Unlike permissions, a file in the way stops root too.
    std::fs::write(home.path().join("network/hosted"), "").unwrap();
    host.click("Second");
    host.click("Pupil");
    host.click("Start the game");
    host.wait_text("each move tries again");
    host.screenshot("not-saved");
    host.click("OK");
    host.wait_text("The game is not saved. You are hosting");
}

#[test]
fn a_guest_joins_and_plays_while_the_hosts_window_gets_no_frames() {
    const STEP: Duration = Duration::from_millis(20);
    let _turn = take_turn();
    let hosts_home = Home::new();
    let guests_home = Home::new();
    let (mut host, lobby) = hosting::host(&hosts_home, "dots");
    host.click("First");
    host.click("Pupil");
    let invitation = Invitation::new(
        lobby.fact("address").parse().unwrap(),
        lobby.fact("join code").parse().unwrap(),
        Seat::human("Ola"),
        grab_host::Home::at(guests_home.path()),
    );
    let deadline = Instant::now() + PATIENCE;
    let mut joining = host.without_frames(|| {
        let mut joining = Joining::start(invitation, || {}).unwrap();
        while joining.seat().is_none() {
            assert!(Instant::now() < deadline, "the guest got no seat");
            joining.step(STEP).unwrap();
        }
        joining
    });
    host.click("Start the game");
    host.wait("the game to begin", |_| {
        joining.step(STEP).unwrap();
        joining.has_begun()
    });

    let mut guest = Guest::<Dots>::enter(joining).unwrap();
    let mut rng = Rng::new(1);
    host.without_frames(|| {
        while guest.view().round() < 20 || !guest.is_asked() {
            assert!(Instant::now() < deadline, "the game stalled");
            if guest.is_asked() {
                let chosen = Dots::random_move(guest.view(), &mut rng);
                guest.play(&chosen).unwrap();
            }
            guest.step(STEP).unwrap();
        }
    });
    host.wait_fact("round", 20);
}

#[test]
fn a_robot_that_knows_only_the_original_rules_gets_no_seat_in_a_short_voyage() {
    const REFUSAL: &str = "Oldie does not know edition 2";
    let _turn = take_turn();
    let hosts_home = Home::new();
    let guests_home = Home::new();
    let folder = hosts_home.path().join("robots/oldie");
    std::fs::create_dir_all(&folder).unwrap();
    let manifest = r#"(protocol: 1, name: "Oldie", game: "archipelago", command: ["false"])"#;
    std::fs::write(folder.join("robot.ron"), manifest).unwrap();
    let (mut host, lobby) = hosting::host(&hosts_home, "archipelago");
    let mut guest = hosting::join(&guests_home, &lobby);
    guest.wait_fact("seat", 1);

    host.click("East");
    host.click("Oldie");
    host.click("Start the game");
    host.wait_text(REFUSAL);
    host.click("OK");
    host.click("East");
    host.click("Deckhand");
    host.click("Start the game");
    guest.wait_text("You are a guest");

    drop(guest);
    host.wait_text("Ola is away");
    host.click("Guests");
    host.click("Ola (away) ⏵");
    host.click("Oldie");
    assert_eq!(host.wait_text(REFUSAL).number("robots"), 2);
}
