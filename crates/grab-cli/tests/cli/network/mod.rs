//! `host` and `join` as separate processes, over loopback.

pub(crate) mod company;
mod siege;

use serde_json::json;

use self::company::{CODE, GAME, Person, Running};
use crate::support::{Desk, assert_says, eventually, finish};

/// Plays with the first two seats on other machines, and compares with the same game on one.
fn is_the_same_everywhere(game: &str, robots: &[&str]) {
    let desk = Desk::with_misfits();
    let seats = [&["remote"; 2], &robots[2..]].concat().join(",");
    let (host, address) = Running::host(&desk, &format!("{game} --robots {seats} --save host.ron"));
    let mut all = vec![host];
    for (seat, robot) in robots[..2].iter().enumerate() {
        all.push(Running::join(
            &desk,
            address,
            &format!("--robot {robot} --save {seat}.ron"),
        ));
        all[seat + 1].wait_for("Joined the game");
    }
    let alone = desk
        .run(&format!(
            "play {game} --robots {} --json --save alone.ron",
            robots.join(",")
        ))
        .json();
    for (running, record) in all.into_iter().zip(["host.ron", "0.ron", "1.ron"]) {
        assert_eq!(running.result(), alone);
        assert!(
            desk.read(record) == desk.read("alone.ron"),
            "{record} differs"
        );
    }
}

#[test]
fn grab_ends_with_the_record_that_one_machine_makes() {
    is_the_same_everywhere(GAME, &["basic", "simple", "basic"]);
}

#[test]
fn dots_ends_with_the_record_that_one_machine_makes() {
    is_the_same_everywhere(
        "--game dots --width 10 --height 10 --seed 4",
        &["pupil", "pupil"],
    );
}

#[test]
fn archipelago_ends_with_the_record_that_one_machine_makes() {
    is_the_same_everywhere("--game archipelago --seed 4", &["deckhand"; 4]);
}

#[test]
fn a_guests_robot_pays_for_its_faults_as_it_would_on_the_hosts_machine() {
    is_the_same_everywhere(GAME, &["misfit:does=illegal", "misfit:does=panic", "basic"]);
}

#[test]
fn a_drawn_code_is_printed_and_works_however_it_is_typed() {
    let desk = Desk::new();
    let mut host = Running::start(desk.command(&format!(
        "host {GAME} --robots remote,basic --listen 127.0.0.1:0 --json"
    )));
    let (line, address) = (host.wait_for("Hosting Grab"), host.address());
    assert_says(
        &desk.error(&format!("join {address} --robot basic")),
        &["code is needed", "--code"],
    );
    assert_says(
        &desk.error(&format!("join {address} --robot basic --code {CODE}")),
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
            desk.command(&format!("join {address} --robot deckhand"))
                .env("GRAB_CODE", &typed),
            false,
        )
        .err,
        &["its game is Grab"],
    );
    let guest = finish(
        desk.command(&format!("join {address} --robot basic --json --code"))
            .arg(typed),
        true,
    );
    assert_eq!(host.result(), guest.json());
}

#[test]
fn bad_commands_fail_before_anything_listens() {
    let error =
        |arguments: &str| Desk::new().error(&format!("host --listen 127.0.0.1:0 {arguments}"));
    assert_says(&error("--robots basic,basic"), &["basic,remote"]);
    assert_says(&error("--robots remote"), &["takes 2 to 16 players"]);
    assert_says(
        &error("--robots remote,basic --wait 5 --stand-in basik"),
        &["did you mean `Basic Robot`"],
    );
}

#[test]
fn a_file_of_another_kind_is_refused_before_hosting_or_joining() {
    let desk = Desk::new();
    std::fs::write(desk.path("letter.txt"), "Dear Ola").unwrap();
    for command in [
        "host --robots remote,basic --listen 127.0.0.1:0",
        "join 127.0.0.1:0 --robot basic --code sesame",
    ] {
        let error = desk.error(&format!("{command} --save letter.txt"));
        assert_says(&error, &["letter.txt", "--force"]);
    }
    assert_eq!(desk.read("letter.txt"), "Dear Ola");
}

#[test]
fn trouble_with_the_hosts_or_a_guests_machine_costs_no_robot_a_move() {
    let desk = Desk::new();
    let temporary = desk.path("temporary");
    std::fs::create_dir(&temporary).unwrap();
    let start = |arguments: &str| {
        let mut command = desk.command(&format!("{arguments} --code {CODE} --json"));
        command.env("TMPDIR", &temporary);
        Running::start(command)
    };
    let mut host = start(&format!(
        "host {GAME} --robots basic,remote,remote --listen 127.0.0.1:0 --save host.ron"
    ));
    let address = host.address();
    let mut guest = start(&format!("join {address} --robot basic"));
    guest.wait_for("Joined the game");
    std::fs::rename(&temporary, desk.path("away")).unwrap();
    let person = Person::join(&desk, address);
    host.wait_for("set TMPDIR");
    guest.wait_for("set TMPDIR");

    drop(guest);
    std::fs::rename(desk.path("away"), &temporary).unwrap();
    let guest = Running::join(&desk, address, "--robot basic");
    assert!(!person.finish().contains("Fault"));
    assert_eq!(host.result(), guest.result());
}

#[test]
fn a_killed_guest_gets_its_seat_back_and_nobody_else_does() {
    let (desk, elsewhere) = (Desk::new(), Desk::new());
    let (mut host, address) = Running::host(&desk, &format!("{GAME} --robots remote,remote,basic"));
    let mut guest = Running::join(&desk, address, "--robot basic");
    guest.wait_for("Joined the game");
    let mut person = Person::join(&desk, address);
    person.play_until_round(4);
    drop(guest);
    host.wait_for("Basic Robot is gone");

    assert_says(
        &elsewhere.error(&format!("join {address} --code {CODE} --robot basic")),
        &["no seat for this robot"],
    );
    assert_says(
        &desk.error(&format!("join {address} --code {CODE} --robot simple")),
        &["no seat for this robot"],
    );
    let mut guest = Running::join(&desk, address, "--robot basic --save guest.ron");
    guest.wait_for("plays seat 0, from round 4");
    let record = person.finish();
    assert_eq!(host.result(), guest.result());
    assert!(desk.read("guest.ron") == record && !record.contains("HandOver"));
}

#[test]
fn a_killed_host_resumes_without_losing_a_move() {
    let (desk, game) = (
        Desk::new(),
        "--countries 40 --robots remote,remote,basic --save host.ron",
    );
    let (host, address) = Running::host(&desk, game);
    let mut guest = Running::join(&desk, address, "--robot basic");
    guest.wait_for("Joined the game");
    let mut person = Person::join(&desk, address);
    person.play_until_round(3);
    drop(host);
    guest.wait_for("Lost the host");

    // Another game leaves the unfinished one alone.
    let other = "--countries 41 --robots remote,remote,basic";
    assert!(!Running::host(&desk, other).0.said().contains("Resuming"));
    // A guest that is killed too finds its seat again, and waits for a host that is not up yet.
    drop(guest);
    let guest = Running::join(&desk, address, "--robot basic --wait 120 --save guest.ron");
    let (host, again) = Running::host(&desk, game);
    assert_eq!(again, address);
    assert_says(
        &host.said(),
        &["Resuming the unfinished game in round 3, after 7 moves"],
    );
    let record = person.finish();
    assert_eq!(host.result(), guest.result());
    assert!(desk.read("host.ron") == record && desk.read("guest.ron") == record);
    assert!(!Running::host(&desk, game).0.said().contains("Resuming"));
}

#[test]
fn the_same_command_finds_the_game_that_release_1_left() {
    let desk = Desk::new();
    let fixture = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../grab-net/tests/fixtures/hosted-1"
    );
    let copy = desk.path("home/network/hosted/old");
    for file in std::fs::read_dir(fixture).unwrap().flatten() {
        // Its own port may be in use on this machine.
        let text = std::fs::read_to_string(file.path())
            .unwrap()
            .replace(":47223", ":0");
        grab_host::files::write(&copy.join(file.file_name()), text.as_bytes()).unwrap();
    }
    let game = "--game dots --width 12 --height 12 --seed 4 --robots remote,remote";
    let (host, _) = Running::invitation(&desk, game);
    assert_says(&host.said(), &["Resuming", "after 8 moves"]);
}

#[test]
fn a_host_killed_in_the_lobby_comes_back_with_the_same_invitation() {
    let desk = Desk::new();
    let game = format!("{GAME} --robots remote,basic");
    let (host, invitation) = Running::invitation(&desk, &game);
    // While it runs, the same command opens a lobby of its own.
    let code = |line: &str| line.rsplit(' ').next().unwrap().to_owned();
    let (twin, twins) = Running::invitation(&desk, &game);
    assert_ne!(code(&twins), code(&invitation));
    drop(host);
    let (host, again) = Running::invitation(&desk, &game);
    assert_eq!(again, invitation);

    drop((host, twin));
    let (host, fresh) = Running::invitation(&desk, &format!("{game} --new"));
    assert!(![code(&invitation), code(&twins)].contains(&code(&fresh)));
    drop(host);
    let (mut host, again) = Running::invitation(&desk, &game);
    assert_eq!(again, fresh);

    // A code that has served a game is not used again.
    let join = format!("join {} --code {}", host.address(), code(&fresh));
    desk.run(&format!("{join} --robot basic"));
    host.result();
    assert_ne!(code(&Running::invitation(&desk, &game).1), code(&fresh));
}

#[test]
fn a_short_code_of_a_killed_lobby_does_not_stand_in_for_a_drawn_one() {
    let desk = Desk::new();
    let game = format!("{GAME} --robots remote,basic");
    drop(Running::host(&desk, &game));
    assert!(!Running::invitation(&desk, &game).1.contains(CODE));
}

#[test]
fn a_game_that_was_abandoned_with_new_is_kept_and_not_resumed() {
    let desk = Desk::new();
    let game = format!("{GAME} --robots remote,basic");
    let (host, address) = Running::host(&desk, &game);
    Person::join(&desk, address).play_until_round(3);
    drop(host);

    let (host, address) = Running::host(&desk, &format!("{game} --new"));
    assert_says(&host.said(), &["The unfinished game is set aside"]);
    Person::join(&desk, address).finish();
    host.result();
    assert!(!Running::host(&desk, &game).0.said().contains("Resuming"));
    let (kept, _) = grab_net::Unfinished::list(&grab_host::Home::at(desk.path("home")));
    assert_eq!(kept.len(), 1);
}

#[test]
fn a_robot_stands_in_for_a_guest_who_keeps_the_game_waiting_and_the_guest_gets_the_record() {
    let desk = Desk::new();
    let (mut host, address) = Running::host(
        &desk,
        &format!("{GAME} --robots remote,basic --wait 1 --stand-in simple --save host.ron"),
    );
    let person = Person::join(&desk, address);
    host.wait_for("Simple Robot stands in for Ola (seat 0)");
    let (record, stand_in) = person.sit_out();
    assert_eq!(
        host.result()["seats"],
        json!(["Simple Robot", "Basic Robot"])
    );
    assert_eq!(stand_in, "Simple Robot");
    assert!(desk.read("host.ron") == record);
}

#[test]
fn a_guest_who_was_away_while_a_stand_in_finished_can_fetch_the_record() {
    let desk = Desk::new();
    let (mut host, address) = Running::host(
        &desk,
        &format!("{GAME} --robots remote,basic --wait 1 --stand-in simple --save host.ron"),
    );
    drop(Person::join(&desk, address));
    host.wait_for("Waiting for the guests to fetch the record");
    let (record, _) = Person::join(&desk, address).sit_out();
    host.result();
    assert!(desk.read("host.ron") == record);
}

#[test]
fn a_host_in_the_background_plays_its_robots_and_hands_a_seat_back_with_nobody_stepping_it() {
    use grab_core::{Grab, GrabOptions, PlayerId};
    use grab_host::{Catalog, Folders, Home};
    use grab_match::{Match, Seat};
    use grab_net::{BackgroundHost, BackgroundLobby, Host, Lobby};
    use grab_play::GameKind;

    let desk = Desk::new();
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
        let person = scope.spawn(|| Person::join(&desk, address));
        let seats = eventually("the guest is in", || {
            lobby.with(|lobby| lobby.room().roster().seats())
        });
        let game = Match::<Grab>::new(GrabOptions::default(), seats, 1.into()).unwrap();
        let robots = vec![None, Some(simple.clone()), None];
        let home = Home::at(desk.path("host"));
        let host = Host::start(lobby.stop(), game, robots, &runner, &home, "");
        (person.join().unwrap(), BackgroundHost::new(host))
    });

    host.act(|host| host.give_to_robot(PlayerId(0), simple))
        .unwrap();
    let guest = person.guest();
    let step = std::time::Duration::from_millis(5);
    eventually("both robots have moved", || {
        guest.step(step).unwrap();
        (grab_core::View::turn(guest.view()) == Some(PlayerId(2))).then_some(())
    });
    assert_eq!(guest.stand_in().unwrap().name, "Simple Robot");
    guest.take_seat_back();
    eventually("the seat is handed back", || {
        guest.step(step).unwrap();
        guest.stand_in().is_none().then_some(())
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
    use grab_play::GameKind;

    let (desk, runner, step) = (
        Desk::new(),
        crate::support::runner(),
        std::time::Duration::from_millis(5),
    );
    let simple = Catalog::scan(&Folders::default(), &runner)
        .entrant(GameKind::Grab, "simple")
        .unwrap();
    let (listen, seats) = (
        "127.0.0.1:0".parse().unwrap(),
        vec![None, Some(Seat::human("Host"))],
    );
    let mut lobby =
        Lobby::open(&listen, CODE.parse().unwrap(), GameKind::Grab, seats, || {}).unwrap();
    let address = lobby.room().socket();
    let guest = Running::join(&desk, address, "--robot basic");
    let seats = eventually("the guest is in", || {
        lobby.step(step).and(lobby.room().roster().seats())
    });
    let game = Match::<Grab>::new(GrabOptions::default(), seats, 1.into()).unwrap();
    let mut host = Host::start(
        lobby,
        game,
        Vec::new(),
        &runner,
        &Home::at(desk.path("host")),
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

    let guest = Running::join(&desk, address, "--robot basic");
    eventually("the seat is handed back", || {
        host.poll().filter(|_| !host.table().has_robot(PlayerId(0)))
    });
    play_a_round(&mut host);
    host.resign(PlayerId(1)).unwrap();
    eventually("the guest has the record", || {
        host.step(step)
            .map_or(host.is_delivered().then_some(()), |_| None)
    });
    assert_eq!(guest.result()["seats"], json!(["Basic Robot", "Host"]));
}
