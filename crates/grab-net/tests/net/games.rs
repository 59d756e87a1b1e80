//! Whole games, and what guests may do and see in them.

use std::sync::Arc;

use archipelago_core::Archipelago;
use dots_core::{Dots, Property};
use grab_core::{CountryId, Grab, Move};
use grab_game::{PlayerId, View};
use grab_match::{Event, Match, Seat};
use grab_net::{Guest, GuestError, Host, HostError, News, Unfinished, limits};
use grab_play::Playable;
use grab_play::games::dots::sgf;

use crate::raw::CodeKey;
use crate::support::{Folder, NOW, Party, eventually, join_lobby, open_lobby, options, runner};

fn is_played_to_the_end<G: Playable>(typed: &[(&str, &str)], seats: usize) {
    let mut party = Party::<G>::start(options::<G>(typed), seats);
    party.play(3);
    let mut watcher = party.invitation("Watcher");
    watcher.games.clear();
    assert_eq!(party.join(watcher), None);
    let setup = &party.host.table().game().record().setup;
    let expected = if G::SECRET_SEED { None } else { Some(setup) };
    assert_eq!(party.guests[0].setup(), expected);
    assert_eq!(
        party.guests[0].robot_seed(),
        Some(party.host.table().game().robot_seed(PlayerId(0)))
    );
    party.finish();

    party.host.close().unwrap();
    party.guests.clear();
    assert!(Unfinished::list(&party.folder.home()).0.is_empty());
    assert_eq!(
        std::fs::read_dir(party.folder.home().path().join("network/keys"))
            .unwrap()
            .count(),
        0
    );
}

#[test]
fn grab() {
    is_played_to_the_end::<Grab>(&[("countries", "20")], 3);
}

#[test]
fn dots() {
    is_played_to_the_end::<Dots>(&[("width", "8"), ("height", "8")], 2);
}

#[test]
fn archipelago() {
    is_played_to_the_end::<Archipelago>(&[], 4);
}

#[test]
fn the_largest_map_fits_the_limits() {
    let mut party = Party::<Grab>::start(options::<Grab>(&[("countries", "10000")]), 2);
    party.play(2);
    party.guests[0].resign().unwrap();
    party.wait_for_words("Ola has resigned");
    party.finish();
}

#[test]
fn a_secret_seed_and_set_up_are_sent_only_after_the_end() {
    let mut party = Party::<Archipelago>::start(Default::default(), 4);
    let mut spy = CodeKey::new(party.host.room().socket()).enter(1, "Spy", "archipelago");
    party.wait_for_words("Spy has joined");
    party.play(20);
    for guest in &mut party.guests {
        guest.resign().unwrap();
    }
    party.until("the game is over", |party| {
        party.host.table().view().turn().is_none()
    });

    let seed = Party::<Archipelago>::seed();
    let holds =
        |message: &[u8], part: &[u8]| message.windows(part.len()).any(|window| window == part);
    let leaks = |message: &[u8]| {
        holds(message, &seed.to_bytes()) || holds(message, seed.to_string().as_bytes())
    };
    let position_tag = 2;
    let mut positions = 0;
    let first_leak = loop {
        let message = spy.receive().unwrap();
        if leaks(&message) {
            break message;
        }
        if message.first() == Some(&position_tag) {
            positions += 1;
        }
    };
    let record = party.host.table().game().record().to_ron();
    assert!(first_leak.ends_with(record.as_bytes()));
    assert_eq!(positions, 20 + 3);
}

#[test]
fn a_guest_sees_each_move_with_its_seat() {
    let mut party = Party::<Grab>::start(options::<Grab>(&[("countries", "20")]), 2);
    party.guests[0].play(&Move::Pass).unwrap();
    let second_move = party.guests[0].play(&Move::Pass);
    assert!(matches!(second_move, Err(GuestError::NotAnswered)));
    let played = eventually("the move comes back", || {
        party.host.poll();
        match party.guests[0].step(NOW).unwrap()? {
            News::Moved(played) => Some(played),
            _ => None,
        }
    });
    assert_eq!(played.seat, PlayerId(0));
    assert_eq!(played.chosen, Move::Pass);
    assert_eq!(played.before.turn(), Some(PlayerId(0)));
}

#[test]
fn moves_out_of_turn_illegal_moves_and_watchers_moves_change_nothing() {
    let mut party = Party::<Grab>::start(options::<Grab>(&[("countries", "20")]), 3);
    party.guests[1].play(&Move::Pass).unwrap();
    party.wait_for_words("it is not your turn");
    party.guests[0]
        .play(&Move::attack(CountryId(999), [CountryId(0)]))
        .unwrap();
    party.wait_for_words("999");
    assert_eq!(party.join(party.invitation("Latecomer")), None);
    party.guests[2].resign().unwrap();
    party.guests[2].play(&Move::Pass).unwrap();
    party.wait_for_words("you have no seat");
    let for_a_guest = party.host.play(PlayerId(0), Move::Pass);
    assert!(matches!(for_a_guest, Err(HostError::NotLocal)));
    assert_eq!(party.host.table().game().record().events, []);
    party.finish();
}

#[test]
fn only_the_first_resignation_is_recorded() {
    let mut party = Party::<Grab>::start(options::<Grab>(&[("countries", "20")]), 3);
    for _ in 0..5 {
        party.guests[1].resign().unwrap();
    }
    party.guests[1].play(&Move::Pass).unwrap();
    party.wait_for_words("it is not your turn");
    assert_eq!(
        party.host.table().game().record().events,
        [Event::Resign(PlayerId(1))]
    );
}

#[test]
fn a_guest_is_told_the_winner_and_let_go_if_the_record_is_too_large_to_send() {
    let folder = Folder::new();
    let mut lobby = open_lobby::<Dots>(vec![None, Some(Seat::human("Host"))]);
    let invitation = folder.invitation(lobby.room(), "Ola");
    let mut joining = join_lobby(&mut lobby, invitation);
    let mut record = sgf::read(b"(;GM[40]SZ[9]EV[Cup])").unwrap().record;
    record.seats = lobby.room().roster().seats().unwrap();
    let comment = Property::new("C", "x".repeat(limits::HOST_MESSAGE));
    let transcript = Arc::make_mut(record.setup.transcript.as_mut().unwrap());
    transcript.properties.push(comment);
    let game = Match::resume(record).unwrap();
    let mut host = Host::start(lobby, game, Vec::new(), &runner(), &folder.home(), "test");
    eventually("the guest has the game", || {
        host.poll();
        joining.step(NOW).unwrap();
        joining.has_begun().then_some(())
    });
    let mut guest = Guest::<Dots>::enter(joining).unwrap();
    guest.resign().unwrap();

    let told = eventually("the guest is told", || {
        host.poll();
        guest.step(NOW).err().map(|error| error.to_string())
    });
    assert!(
        told.contains("Host won, but the record is over 33 MiB"),
        "{told}"
    );
    assert!(guest.view().outcome().is_some());
    assert!(host.is_delivered());
}
