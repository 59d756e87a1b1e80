//! Getting in, and getting a seat.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::time::{Duration, Instant};

use dots_core::Dots;
use grab_game::PlayerId;
use grab_match::Seat;
use grab_net::{Invitation, Lobby, Place, limits};
use grab_play::GameKind;

use crate::raw::{GREETING, connect};
use crate::support::{Folder, NOW, code, eventually, join_lobby, open_lobby, refusal};

fn names(lobby: &Lobby) -> (Vec<&str>, Vec<&str>) {
    let roster = lobby.room().roster();
    let seated = roster
        .places
        .iter()
        .map(|place| place.sitter().map_or("-", |seat| &seat.name));
    (
        seated.collect(),
        roster
            .watchers
            .iter()
            .map(|watcher| &*watcher.seat.name)
            .collect(),
    )
}

#[test]
fn the_host_arranges_the_seats_and_guests_see_it() {
    let folder = Folder::new();
    let mut lobby = open_lobby::<Dots>(vec![Some(Seat::human("Host")), None]);
    let ola = folder.invitation(lobby.room(), "Ola");
    let jan = folder.invitation(lobby.room(), "Jan");
    let mut ola = join_lobby(&mut lobby, ola);
    let mut jan = join_lobby(&mut lobby, jan);
    assert_eq!(names(&lobby), (vec!["Host", "Ola"], vec!["Jan"]));

    let Place::Guest(id, _) = lobby.room().roster().places[1] else {
        panic!("Ola has no seat")
    };
    lobby.seat_guest(PlayerId(0), id);
    assert_eq!(names(&lobby), (vec!["Ola", "Host"], vec!["Jan"]));
    lobby.set_seat(PlayerId(0), None);
    assert_eq!(names(&lobby), (vec!["Jan", "Host"], vec!["Ola"]));
    eventually("Jan knows", || {
        jan.step(NOW).unwrap();
        (jan.seat() == Some(PlayerId(0))).then_some(())
    });
    assert_eq!(jan.roster(), lobby.room().roster());

    drop(jan);
    eventually("Jan is gone", || {
        lobby
            .step(NOW)
            .filter(|notice| notice.starts_with("Jan is gone"))
    });
    assert_eq!(names(&lobby), (vec!["Ola", "Host"], vec![]));
    drop(lobby);
    assert!(
        eventually("Ola is told", || ola.step(NOW).err())
            .to_string()
            .contains("closed the lobby")
    );
}

#[test]
fn a_name_is_plain_text_of_a_bounded_length() {
    let folder = Folder::new();
    let mut lobby = open_lobby::<Dots>(vec![None, None]);
    let name = format!("\u{1b}[2J\n{}", "x".repeat(100));
    let _guest = crate::raw::CodeKey::new(lobby.room().socket()).enter(1, &name, "dots");
    let notice = eventually("the guest is in", || lobby.step(NOW));
    assert_eq!(
        notice,
        format!("\u{fffd}[2J {}… has joined to play.", "x".repeat(54))
    );
    let nameless = folder.invitation(lobby.room(), "  ");
    let _nameless = join_lobby(&mut lobby, nameless);
    assert_eq!(names(&lobby).0[1], "Guest");
}

#[test]
fn a_wrong_code_gets_nothing_and_holds_up_the_next_try() {
    let folder = Folder::new();
    let mut lobby = open_lobby::<Dots>(vec![None, None]);
    let mut invitation = folder.invitation(lobby.room(), "Ola");
    invitation.code = "open barley".parse().unwrap();
    let before_the_guess = Instant::now();
    assert!(refusal(invitation.clone(), || {}).contains("the code is wrong"));
    let notice = eventually("the host is told", || lobby.step(NOW));
    assert_eq!(
        notice,
        "Turned away a guest from 127.0.0.1: the code was wrong."
    );
    assert_eq!(names(&lobby), (vec!["-", "-"], vec![]));

    invitation.code = " OPEN-\r\nSesame ".parse().unwrap();
    assert_eq!(join_lobby(&mut lobby, invitation).seat(), Some(PlayerId(0)));
    assert!(before_the_guess.elapsed() >= limits::GUESS_PAUSE);
}

#[test]
fn a_robot_for_another_game_gets_no_seat() {
    let folder = Folder::new();
    let mut lobby = open_lobby::<Dots>(vec![None, None]);
    let mut invitation = folder.invitation(lobby.room(), "Basic");
    invitation.games = vec![GameKind::Grab];
    let reason = refusal(invitation, || {
        lobby.step(NOW);
    });
    assert!(reason.contains("its game is Dots"), "{reason}");
    assert_eq!(names(&lobby), (vec!["-", "-"], vec![]));
}

/// What a guest makes of a host that answers with these bytes.
fn answered_with(answer: &'static [u8]) -> String {
    let folder = Folder::new();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let invitation = Invitation::new(
        listener.local_addr().unwrap().into(),
        code(),
        Seat::human("Ola"),
        folder.home(),
    );
    let host = std::thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        stream.read_exact(&mut [0; GREETING.len()]).unwrap();
        stream.write_all(answer).unwrap();
        stream
    });
    let reason = refusal(invitation, || {});
    host.join().unwrap();
    reason
}

#[test]
fn a_guest_is_told_who_must_update() {
    assert!(
        answered_with(b"GRABNET\n\0\x03\0\x03")
            .ends_with("speaks 2, so update Grab on this machine")
    );
    assert!(answered_with(b"GRABNET\n\0\x01\0\x01").ends_with(
        "the host speaks network protocol 1 and this Grab speaks 2, so the host must update Grab"
    ));
    assert!(answered_with(b"HTTP/1.1 400 Bad Request\r\n").contains("is not Grab"));
}

#[test]
fn a_host_names_its_version_to_any_guest_and_is_told_who_must_update() {
    for (greeting, cure) in [
        (b"GRABNET\n\0\x03\0\x03", "so update Grab on this machine."),
        (b"GRABNET\n\0\x01\0\x01", "so the guest must update Grab."),
    ] {
        let mut lobby = open_lobby::<Dots>(vec![None, None]);
        let mut stream = connect(lobby.room().socket());
        stream.write_all(greeting).unwrap();
        let mut answer = Vec::new();
        stream.read_to_end(&mut answer).unwrap();
        assert!(answer.starts_with(GREETING));
        let notice = eventually("the host is told", || lobby.step(NOW));
        assert!(notice.ends_with(cure), "{notice}");
    }
}

#[test]
fn a_port_in_use_and_a_host_that_never_answers_are_explained() {
    let folder = Folder::new();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().into();
    let error = Lobby::open(&address, code(), GameKind::Dots, Vec::new(), || {})
        .err()
        .unwrap();
    assert!(error.to_string().contains("choose another port"), "{error}");

    let mut invitation = Invitation::new(address, code(), Seat::human("Ola"), folder.home());
    invitation.first_patience = Duration::from_millis(300);
    listener.set_nonblocking(true).unwrap();
    let close_each_connection = || {
        let _ = listener.accept();
    };
    assert!(refusal(invitation, close_each_connection).contains("the host's firewall"));
}
