//! `host` and `join` as separate processes, over loopback.

mod bad_peers;
pub(crate) mod participants;

use grab_play::GameKind;
use serde_json::json;

use self::participants::{CODE, GAME, Person, Running};
use crate::support::{WorkDir, assert_says, eventually, finish, wait_until};
use crate::{games, json_robots};

/// Plays with the first two seats on other machines, and compares with the same game on one.
fn is_the_same_everywhere(game: &str, robots: &[&str]) {
    let dir = WorkDir::with_misfits();
    let seats = [&["remote"; 2], &robots[2..]].concat().join(",");
    let (host, address) = Running::host(&dir, &format!("{game} --robots {seats} --save host.ron"));
    let mut all = vec![host];
    for (seat, robot) in robots[..2].iter().enumerate() {
        all.push(Running::join(
            &dir,
            address,
            &format!("--robot {robot} --save {seat}.ron"),
        ));
        all[seat + 1].wait_for("Joined the game");
    }
    let alone = dir
        .run(&format!(
            "play {game} --robots {} --json --save alone.ron",
            robots.join(",")
        ))
        .json();
    for (running, record) in all.into_iter().zip(["host.ron", "0.ron", "1.ron"]) {
        assert_eq!(running.result(), alone);
        assert!(
            dir.read(record) == dir.read("alone.ron"),
            "{record} differs"
        );
    }
}

#[test]
fn two_guests_and_the_hosts_robot_end_with_the_record_that_one_machine_makes() {
    is_the_same_everywhere(GAME, &["basic", "simple", "basic"]);
}

#[test]
fn every_game_ends_with_the_record_that_one_machine_makes() {
    for game in GameKind::ALL {
        let robot = games::robot(game, 0);
        let flags = format!("{} --seed 4", games::flags(game));
        is_the_same_everywhere(&flags, &vec![robot.as_str(); games::seats(game)]);
    }
}

#[test]
fn a_guests_robot_pays_for_its_faults_as_it_would_on_the_hosts_machine() {
    is_the_same_everywhere(GAME, &["misfit:does=illegal", "misfit:does=panic", "basic"]);
}

#[test]
fn a_robot_that_knows_only_the_original_rules_is_refused_by_a_host_and_as_a_guest() {
    const MERCHANTS: &str = "--game archipelago --preset merchants --moons 4";
    const REFUSAL: &str = "Snake does not know edition 2";
    let with_snake = || {
        let dir = WorkDir::new();
        json_robots::install(&dir, "archipelago", "say(type='move', move='end_turn')");
        dir
    };
    let dir = with_snake();
    let hosting = format!("host --listen 127.0.0.1:0 {MERCHANTS}");
    let refused = dir.error(&format!(
        "{hosting} --robots remote,snake,deckhand,deckhand"
    ));
    assert_says(&refused, &[REFUSAL]);

    let seats = "--robots remote,remote,deckhand,deckhand";
    let (host, address) = Running::host(&dir, &format!("{MERCHANTS} {seats}"));
    Running::join(&dir, address, "--robot snake").wait_for(REFUSAL);
    assert!(!host.stderr().contains("The game begins"));
    drop(host);

    // The last guest's coming begins the game at once.
    let dir = with_snake();
    let seats = "--robots remote,deckhand,deckhand,deckhand";
    let (_host, address) = Running::host(&dir, &format!("{MERCHANTS} {seats}"));
    let mut guest = Running::join(&dir, address, "--robot snake");
    guest.wait_for(REFUSAL);
    assert!(!guest.stderr().contains("plays seat"));
}

#[test]
fn the_chat_is_printed_as_marked_plain_text_by_the_host_and_by_a_guest() {
    let dir = WorkDir::new();
    let (mut host, address) = Running::host(&dir, &format!("{GAME} --robots remote,remote"));
    let mut guest = Running::join(&dir, address, "--robot basic");
    guest.wait_for("Joined the game");
    let mut person = Person::join(&dir, address);
    person.guest().say("\u{1b}[2Jhi\nerror: no").unwrap();
    for running in [&mut host, &mut guest] {
        let line = running.wait_for("[chat]");
        assert_eq!(line, "[chat] Ola: \u{fffd}[2Jhi error: no");
    }
    person.finish();
    assert_eq!(host.result(), guest.result());
}

#[test]
fn a_drawn_code_is_printed_and_works_however_it_is_typed() {
    let dir = WorkDir::new();
    let mut host = Running::start(dir.command(&format!(
        "host {GAME} --robots remote,basic --listen 127.0.0.1:0 --json"
    )));
    let line = host.wait_for("Hosting Grab");
    let address = host.address();
    assert_says(
        &dir.error(&format!("join {address} --robot basic")),
        &["code is needed", "--code"],
    );
    assert_says(
        &dir.error(&format!("join {address} --robot basic --code {CODE}")),
        &["the code is wrong"],
    );
    let typed = line
        .rsplit(' ')
        .next()
        .unwrap()
        .to_lowercase()
        .replace('-', "\n ");
    assert_says(
        &finish(
            dir.command(&format!("join {address} --robot deckhand"))
                .env("GRAB_CODE", &typed),
            false,
        )
        .err,
        &["its game is Grab"],
    );
    let guest = finish(
        dir.command(&format!("join {address} --robot basic --json --code"))
            .arg(typed),
        true,
    );
    assert_eq!(host.result(), guest.json());
}

#[test]
fn bad_commands_fail_before_anything_listens() {
    let error =
        |arguments: &str| WorkDir::new().error(&format!("host --listen 127.0.0.1:0 {arguments}"));
    assert_says(&error("--robots basic,basic"), &["basic,remote"]);
    assert_says(&error("--robots remote"), &["takes 2 to 16 players"]);
    assert_says(
        &error("--robots remote,basic --wait 5 --stand-in basik"),
        &["did you mean `Basic Robot`"],
    );
}

#[test]
fn a_file_of_another_kind_is_refused_before_hosting_or_joining() {
    let dir = WorkDir::new();
    std::fs::write(dir.path("letter.txt"), "Dear Ola").unwrap();
    for command in [
        "host --robots remote,basic --listen 127.0.0.1:0",
        "join 127.0.0.1:0 --robot basic --code sesame",
    ] {
        let error = dir.error(&format!("{command} --save letter.txt"));
        assert_says(&error, &["letter.txt", "--force"]);
    }
    assert_eq!(dir.read("letter.txt"), "Dear Ola");
}

#[test]
fn trouble_with_the_hosts_or_a_guests_machine_costs_no_robot_a_move() {
    let dir = WorkDir::new();
    let temporary = dir.path("temporary");
    std::fs::create_dir(&temporary).unwrap();
    let start = |arguments: &str| {
        let mut command = dir.command(&format!("{arguments} --code {CODE} --json"));
        command.env("TMPDIR", &temporary);
        Running::start(command)
    };
    let mut host = start(&format!(
        "host {GAME} --robots basic,remote,remote --listen 127.0.0.1:0 --save host.ron"
    ));
    let address = host.address();
    let mut guest = start(&format!("join {address} --robot basic"));
    guest.wait_for("Joined the game");
    std::fs::rename(&temporary, dir.path("away")).unwrap();
    let person = Person::join(&dir, address);
    host.wait_for("set TMPDIR");
    guest.wait_for("set TMPDIR");

    drop(guest);
    std::fs::rename(dir.path("away"), &temporary).unwrap();
    let guest = Running::join(&dir, address, "--robot basic");
    assert!(!person.finish().contains("Fault"));
    assert_eq!(host.result(), guest.result());
}

#[test]
fn a_killed_guest_gets_its_seat_back_and_nobody_else_does() {
    let dir = WorkDir::new();
    let elsewhere = WorkDir::new();
    let (mut host, address) = Running::host(&dir, &format!("{GAME} --robots remote,remote,basic"));
    let mut guest = Running::join(&dir, address, "--robot basic");
    guest.wait_for("Joined the game");
    let mut person = Person::join(&dir, address);
    person.play_until_round(4);
    drop(guest);
    host.wait_for("Basic Robot is gone");

    assert_says(
        &elsewhere.error(&format!("join {address} --code {CODE} --robot basic")),
        &["no seat for this robot"],
    );
    assert_says(
        &dir.error(&format!("join {address} --code {CODE} --robot simple")),
        &["no seat for this robot"],
    );
    let mut guest = Running::join(&dir, address, "--robot basic --save guest.ron");
    guest.wait_for("plays seat 0, from round 4");
    let record = person.finish();
    assert_eq!(host.result(), guest.result());
    assert!(dir.read("guest.ron") == record && !record.contains("HandOver"));
}

#[test]
fn a_killed_host_resumes_without_losing_a_move() {
    let dir = WorkDir::new();
    let game = "--countries 40 --robots remote,remote,basic --save host.ron";
    let (host, address) = Running::host(&dir, game);
    let mut guest = Running::join(&dir, address, "--robot basic");
    guest.wait_for("Joined the game");
    let mut person = Person::join(&dir, address);
    person.play_until_round(3);
    drop(host);
    guest.wait_for("Lost the host");

    // Another game leaves the unfinished one alone.
    let other = "--countries 41 --robots remote,remote,basic";
    assert!(!Running::host(&dir, other).0.stderr().contains("Resuming"));
    // A guest that is killed too finds its seat again, and waits for a host that is not up yet.
    drop(guest);
    let guest = Running::join(&dir, address, "--robot basic --wait 120 --save guest.ron");
    let (host, again) = Running::host(&dir, game);
    assert_eq!(again, address);
    assert_says(
        &host.stderr(),
        &["Resuming the unfinished game in round 3, after 7 moves"],
    );
    let record = person.finish();
    assert_eq!(host.result(), guest.result());
    assert!(dir.read("host.ron") == record && dir.read("guest.ron") == record);
    assert!(!Running::host(&dir, game).0.stderr().contains("Resuming"));
}

#[test]
fn the_same_command_finds_the_game_that_release_1_left() {
    let dir = WorkDir::new();
    let fixture = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../grab-net/tests/fixtures/hosted-1"
    );
    let copy = dir.path("home/network/hosted/old");
    for file in std::fs::read_dir(fixture).unwrap().flatten() {
        // Its own port may be in use on this machine.
        let text = std::fs::read_to_string(file.path())
            .unwrap()
            .replace(":47223", ":0");
        grab_host::files::write(&copy.join(file.file_name()), text.as_bytes()).unwrap();
    }
    let game = "--game dots --width 12 --height 12 --seed 4 --robots remote,remote";
    let (host, _) = Running::invitation(&dir, game);
    assert_says(&host.stderr(), &["Resuming", "after 8 moves"]);
}

#[test]
fn a_host_killed_in_the_lobby_comes_back_with_the_same_invitation() {
    let dir = WorkDir::new();
    let game = format!("{GAME} --robots remote,basic");
    let (host, invitation) = Running::invitation(&dir, &game);
    // While it runs, the same command opens a lobby of its own.
    let code = |line: &str| line.rsplit(' ').next().unwrap().to_owned();
    let (twin, twins) = Running::invitation(&dir, &game);
    assert_ne!(code(&twins), code(&invitation));
    drop(host);
    let (host, again) = Running::invitation(&dir, &game);
    assert_eq!(again, invitation);

    drop(host);
    drop(twin);
    let (host, fresh) = Running::invitation(&dir, &format!("{game} --new"));
    assert!(![code(&invitation), code(&twins)].contains(&code(&fresh)));
    drop(host);
    let (mut host, again) = Running::invitation(&dir, &game);
    assert_eq!(again, fresh);

    // A code that has served a game is not used again.
    let join = format!("join {} --code {}", host.address(), code(&fresh));
    dir.run(&format!("{join} --robot basic"));
    host.result();
    assert_ne!(code(&Running::invitation(&dir, &game).1), code(&fresh));
}

#[test]
fn a_short_code_of_a_killed_lobby_does_not_stand_in_for_a_drawn_one() {
    let dir = WorkDir::new();
    let game = format!("{GAME} --robots remote,basic");
    drop(Running::host(&dir, &game));
    assert!(!Running::invitation(&dir, &game).1.contains(CODE));
}

#[test]
fn a_game_that_was_abandoned_with_new_is_kept_and_not_resumed() {
    let dir = WorkDir::new();
    let game = format!("{GAME} --robots remote,basic");
    let (host, address) = Running::host(&dir, &game);
    Person::join(&dir, address).play_until_round(3);
    drop(host);

    let (host, address) = Running::host(&dir, &format!("{game} --new"));
    assert_says(&host.stderr(), &["The unfinished game is set aside"]);
    Person::join(&dir, address).finish();
    host.result();
    assert!(!Running::host(&dir, &game).0.stderr().contains("Resuming"));
    let (kept, _) = grab_net::Unfinished::list(&grab_host::Home::at(dir.path("home")));
    assert_eq!(kept.len(), 1);
}

#[test]
fn a_robot_stands_in_for_a_guest_who_keeps_the_game_waiting_and_the_guest_gets_the_record() {
    let dir = WorkDir::new();
    let (mut host, address) = Running::host(
        &dir,
        &format!("{GAME} --robots remote,basic --wait 1 --stand-in simple --save host.ron"),
    );
    let person = Person::join(&dir, address);
    host.wait_for("Simple Robot stands in for Ola (seat 0)");
    let (record, stand_in) = person.sit_out();
    assert_eq!(
        host.result()["seats"],
        json!(["Simple Robot", "Basic Robot"])
    );
    assert_eq!(stand_in, "Simple Robot");
    assert!(dir.read("host.ron") == record);
}

#[test]
fn a_guest_who_was_away_while_a_stand_in_finished_can_fetch_the_record() {
    let dir = WorkDir::new();
    let (mut host, address) = Running::host(
        &dir,
        &format!("{GAME} --robots remote,basic --wait 1 --stand-in simple --save host.ron"),
    );
    drop(Person::join(&dir, address));
    host.wait_for("Waiting for the guests to fetch the record");
    let (record, _) = Person::join(&dir, address).sit_out();
    host.result();
    assert!(dir.read("host.ron") == record);
}

#[test]
fn a_host_in_the_background_plays_its_robots_and_hands_a_seat_back_with_nobody_stepping_it() {
    use grab_core::{Grab, GrabOptions, PlayerId};
    use grab_host::{Catalog, Folders, Home};
    use grab_match::{Match, Seat};
    use grab_net::{BackgroundHost, BackgroundLobby, Host, Lobby};

    let dir = WorkDir::new();
    let runner = crate::support::runner();
    let simple = Catalog::scan(&Folders::default(), &runner)
        .entrant(GameKind::Grab, "simple")
        .unwrap();
    let listen = "127.0.0.1:0".parse().unwrap();
    let seats = vec![None, Some(simple.seat()), Some(Seat::human("Host"))];
    let lobby = Lobby::open(&listen, CODE.parse().unwrap(), GameKind::Grab, seats, || {}).unwrap();
    let address = lobby.room().socket();
    let mut lobby = BackgroundLobby::new(lobby);
    let (mut person, mut host) = std::thread::scope(|scope| {
        let person = scope.spawn(|| Person::join(&dir, address));
        let seats = eventually("the guest is in", || {
            lobby.with(|lobby| lobby.room().roster().seats())
        });
        let game = Match::<Grab>::new(GrabOptions::default(), seats, 1.into()).unwrap();
        let robots = vec![None, Some(simple.clone()), None];
        let home = Home::at(dir.path("host"));
        let host = Host::start(lobby.stop(), game, robots, &runner, &home, "");
        (person.join().unwrap(), BackgroundHost::new(host))
    });

    host.act(|host| host.give_to_robot(PlayerId(0), simple))
        .unwrap();
    let guest = person.guest();
    let step = std::time::Duration::from_millis(5);
    wait_until("both robots have moved", || {
        guest.step(step).unwrap();
        grab_core::View::turn(guest.view()) == Some(PlayerId(2))
    });
    assert_eq!(guest.stand_in().unwrap().name, "Simple Robot");
    guest.take_seat_back();
    wait_until("the seat is handed back", || {
        guest.step(step).unwrap();
        guest.stand_in().is_none()
    });
    host.act(|host| host.resign(PlayerId(2))).unwrap();
    let record = person.finish();

    while host.next(|_| true).is_some() {}
    assert!(host.shown().record().to_ron() == record);
    assert_eq!(host.shown().seats()[0].name, "Ola");
}

#[test]
fn a_guest_takes_its_seat_back_from_a_stand_in() {
    use grab_core::{Grab, GrabOptions, PlayerId};
    use grab_host::{Catalog, Folders, Home};
    use grab_match::{Match, Seat};
    use grab_net::{Host, Lobby};

    let dir = WorkDir::new();
    let runner = crate::support::runner();
    let step = std::time::Duration::from_millis(5);
    let simple = Catalog::scan(&Folders::default(), &runner)
        .entrant(GameKind::Grab, "simple")
        .unwrap();
    let listen = "127.0.0.1:0".parse().unwrap();
    let seats = vec![None, Some(Seat::human("Host"))];
    let mut lobby =
        Lobby::open(&listen, CODE.parse().unwrap(), GameKind::Grab, seats, || {}).unwrap();
    let address = lobby.room().socket();
    let guest = Running::join(&dir, address, "--robot basic");
    let seats = eventually("the guest is in", || {
        lobby.step(step);
        lobby.room().roster().seats()
    });
    let game = Match::<Grab>::new(GrabOptions::default(), seats, 1.into()).unwrap();
    let mut host = Host::start(
        lobby,
        game,
        Vec::new(),
        &runner,
        &Home::at(dir.path("host")),
        "",
    );
    let play_a_round = |host: &mut Host<Grab>| {
        eventually("seat 0 has moved", || {
            host.step(step);
            host.play(PlayerId(1), grab_core::Move::Pass).ok()
        });
    };
    play_a_round(&mut host);
    drop(guest);
    host.give_to_robot(PlayerId(0), simple).unwrap();
    play_a_round(&mut host);
    assert_eq!(host.table().game().seats()[0].name, "Simple Robot");

    let guest = Running::join(&dir, address, "--robot basic");
    wait_until("the seat is handed back", || {
        host.poll();
        !host.table().has_robot(PlayerId(0))
    });
    play_a_round(&mut host);
    host.resign(PlayerId(1)).unwrap();
    wait_until("the guest has the record", || {
        host.step(step).is_none() && host.is_delivered()
    });
    assert_eq!(guest.result()["seats"], json!(["Basic Robot", "Host"]));
}
