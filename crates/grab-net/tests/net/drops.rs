//! Guests and hosts that go away, and come back.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use dots_core::Dots;
use grab_game::{PlayerId, View};
use grab_match::{Event, Seat};
use grab_net::{Host, Lobby, Place, Unfinished};
use grab_play::GameKind;

use crate::support::{Folder, NOW, Party, eventually, refusal, runner};

const OLA: Option<PlayerId> = Some(PlayerId(0));

fn drop_the_guest(party: &mut Party<Dots>) {
    party.guests.clear();
    party.wait_for_words("Ola is gone");
    assert_eq!(
        party.host.room().roster().places[0],
        Place::Away(Seat::human("Ola"))
    );
}

/// Closes the host, lets `meanwhile` have its folder, and resumes it on the same port.
fn restart_the_host(party: &mut Party<Dots>, meanwhile: impl FnOnce(PathBuf)) {
    assert!(
        Unfinished::list(&party.folder.home()).0.is_empty(),
        "a running game is not offered"
    );
    party.host.close().unwrap();
    meanwhile(
        fs::read_dir(party.folder.home().path().join("network/hosted"))
            .unwrap()
            .next()
            .unwrap()
            .unwrap()
            .path(),
    );
    let saved = Unfinished::list(&party.folder.home()).0.remove(0);
    assert_eq!(saved.label(), "test");
    assert_eq!(Vec::from_iter(saved.guests()), [&Seat::human("Ola")]);
    // Another test's connection may have been given the port for a moment.
    let resume = || {
        Host::resume(
            &saved,
            saved.address(),
            |_, _| unreachable!("no robot plays"),
            &runner(),
            || {},
        )
        .ok()
    };
    party.host = eventually("the host resumes", resume);
    party.wait_for_words("Connected again");
    party.until("the guest has the position", |it| {
        it.guests[0].view().frame() == it.host.table().view().frame()
    });
}

#[test]
fn a_guest_gets_its_seat_back_and_a_namesake_does_not() {
    let mut party = Party::of_dots();
    party.play(6);
    drop_the_guest(&mut party);
    let elsewhere = Folder::new();
    assert_eq!(
        party.join(elsewhere.invitation(party.host.room(), "Ola")),
        None
    );
    assert_eq!(party.join(party.invitation("Jan")), None);
    let mut mistaken = party.invitation("Ola");
    mistaken.games = vec![GameKind::Grab];
    assert!(refusal(mistaken, || party.pump()).contains("its game is Dots"));
    assert_eq!(party.join(party.invitation("Ola")), OLA);
    assert_eq!(party.join(party.invitation("Ola")), None);
    party.finish();
    assert!(
        party
            .host
            .table()
            .game()
            .record()
            .events
            .iter()
            .all(|event| matches!(event, Event::Move(_)))
    );
}

#[test]
fn a_guest_that_missed_the_end_is_owed_the_record() {
    let mut party = Party::of_dots();
    drop_the_guest(&mut party);
    party.host.resign(PlayerId(1)).unwrap();
    assert!(!party.host.is_delivered());
    assert_eq!(party.join(party.invitation("Ola")), OLA);
    party.finish();
}

#[test]
fn the_host_can_give_a_seat_to_its_owner_on_another_machine() {
    let mut party = Party::of_dots();
    drop_the_guest(&mut party);
    let laptop = Folder::new();
    party.join(laptop.invitation(party.host.room(), "Ola"));
    party
        .host
        .give_to_guest(PlayerId(0), party.host.room().roster().watchers[0].id)
        .unwrap();
    party.play(2);
    restart_the_host(&mut party, |_| {});
    assert_eq!(party.join(party.invitation("Ola")), None);
    assert_eq!(party.guests[0].seat(), OLA);
    party.finish();
}

#[test]
fn a_resumed_host_has_every_move_and_its_guest_comes_back_by_itself() {
    let mut party = Party::of_dots();
    for _ in 0..2 {
        party.play(7);
        let record = party.host.table().game().record().to_ron();
        restart_the_host(&mut party, |_| {});
        assert_eq!(party.host.table().game().record().to_ron(), record);
    }
    party.finish();
}

#[test]
fn a_game_that_release_1_hosted_is_resumed_whole() {
    let folder = Folder::new();
    let copy = folder.home().path().join("network/hosted/old");
    fs::create_dir_all(&copy).unwrap();
    let fixture = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/hosted-1");
    for file in fs::read_dir(fixture).unwrap().flatten() {
        fs::copy(file.path(), copy.join(file.file_name())).unwrap();
    }
    // The second time it is read as the first has saved it.
    for _ in 0..2 {
        let saved = Unfinished::list(&folder.home()).0.remove(0);
        let address = saved.address().with_port(0);
        let no_robot = |_, _: &_| unreachable!("no robot plays");
        let host = Host::<Dots>::resume(&saved, &address, no_robot, &runner(), || {}).unwrap();
        assert_eq!(host.room().code().to_string(), "0A8N-ADZH-HM5B-WM0Y");
        assert_eq!(host.table().game().moves(), 8);
        assert_eq!(saved.guests().count(), 2);
    }
}

#[test]
fn a_line_of_the_log_that_was_cut_short_is_left_out() {
    let mut party = Party::of_dots();
    party.play(5);
    restart_the_host(&mut party, |folder| {
        fs::File::options()
            .append(true)
            .open(folder.join("events.log"))
            .unwrap()
            .write_all(b"(5, Move(")
            .unwrap();
    });
    assert_eq!(party.moves(), 5);
    party.play(2);
    restart_the_host(&mut party, |_| {});
    assert_eq!(party.moves(), 7);
}

#[test]
fn a_game_that_cannot_be_saved_says_so_once_and_goes_on_and_catches_up() {
    let folder = Folder::new();
    // Unlike permissions, a file in the way stops root too.
    let obstacle = folder.home().path().join("network");
    fs::write(&obstacle, "").unwrap();
    let mut party = Party::<Dots>::start_in(folder, Default::default(), 2);
    party.play(4);
    assert_eq!(
        party
            .told
            .iter()
            .filter(|told| told.starts_with("The game is not saved"))
            .count(),
        1
    );
    fs::remove_file(obstacle).unwrap();
    party.play(1);
    restart_the_host(&mut party, |_| {});
    assert_eq!(party.moves(), 5);
    assert_eq!(party.guests[0].seat(), OLA);
}

#[test]
fn a_damaged_or_newer_autosave_is_named_and_left_alone() {
    let folder = Folder::new();
    for (name, text) in [("a", "(version: 1, id: 7)"), ("b", "(version: 2)")] {
        let path = folder
            .home()
            .path()
            .join("network/hosted")
            .join(name)
            .join("hosting.ron");
        grab_host::files::write(&path, text.as_bytes()).unwrap();
    }
    let (games, errors) = Unfinished::list(&folder.home());
    assert!(games.is_empty());
    let messages = Vec::from_iter(errors.iter().map(ToString::to_string));
    let saying = |words| messages.iter().filter(|it| it.contains(words)).count();
    assert_eq!(messages.len(), 2);
    assert_eq!(saying("hosting.ron"), 2);
    assert_eq!(saying("update Grab"), 1);
}

#[test]
fn a_guest_does_not_stray_into_another_game_at_the_same_address() {
    let mut party = Party::of_dots();
    party.host.close().unwrap();
    let address = party.host.room().socket().into();
    let code = party.host.room().code();
    let open = || Lobby::open(&address, code.clone(), GameKind::Dots, vec![None; 2], || {}).ok();
    let _lobby = eventually("the port is free", open);
    let error = eventually("the guest gives up", || party.guests[0].step(NOW).err());
    assert!(
        error.to_string().contains("hosting another game"),
        "{error}"
    );
}

#[cfg(unix)]
#[test]
fn codes_keys_and_seeds_are_for_their_owner_alone() {
    use std::os::unix::fs::PermissionsExt;

    let party = Party::of_dots();
    let first_in = |name| {
        fs::read_dir(party.folder.home().path().join(name))
            .unwrap()
            .next()
            .unwrap()
            .unwrap()
            .path()
    };
    let key = first_in("network/keys");
    let game = first_in("network/hosted");
    let files = ["hosting.ron", "record.ron", "events.log"].map(|name| game.join(name));
    for path in [key].into_iter().chain(files) {
        assert_eq!(
            path.metadata().unwrap().permissions().mode() & 0o077,
            0,
            "{}",
            path.display()
        );
    }
}
