//! Peers that have the code and break the protocol. Each is dropped, and the game reaches its end.

use std::io::Write;
use std::time::Duration;

use dots_core::Dots;
use grab_game::PlayerId;
use grab_net::{Place, limits};

use crate::raw::{CodeKey, GREETING, RawGuest, await_close, connect};
use crate::support::{Party, refusal};

fn enter(party: &mut Party<Dots>, code_key: &CodeKey, number: u8) -> RawGuest {
    let raw = code_key.enter(number, "Intruder", "dots");
    party.wait_for_words("Intruder has joined");
    raw
}

#[test]
fn whoever_breaks_the_protocol_is_dropped_with_the_reason() {
    type Violation = fn(&mut RawGuest);
    let violations: [(&str, Violation); 8] = [
        ("a message was garbled", |raw| raw.send(&[0xff; 9])),
        ("a move was garbled", |raw| raw.send(&[1, 0, 1, 0xff])),
        ("a message came out of order", |raw| raw.send(&[4])),
        ("a message was damaged", |raw| {
            raw.write(&[&[0, 20][..], &[7; 20]].concat())
        }),
        ("a message was too large", |raw| raw.write(&[0xff, 0xff])),
        ("a message was too large", |raw| {
            let pieces = [(); 5].map(|()| raw.seal(&[0; 1000], true));
            raw.write(&pieces.concat());
        }),
        ("it sent too many messages", |raw| {
            let heartbeats =
                Vec::from_iter((0..20 * limits::BURST).flat_map(|_| raw.seal(&[], false)));
            raw.write(&heartbeats);
        }),
        ("the connection was closed", |raw| {
            let frame = raw.seal(&[3], false);
            raw.write(&frame[..frame.len() / 2]);
            raw.stream.shutdown(std::net::Shutdown::Write).unwrap();
        }),
    ];
    let mut party = Party::of_dots();
    let code_key = CodeKey::new(party.host.room().socket());
    for (reason, violate) in violations {
        let mut raw = enter(&mut party, &code_key, 1);
        violate(&mut raw);
        party.wait_for_words(&format!("Intruder is gone: {reason}"));
        await_close(&mut raw.stream);
        party.play(1);
    }
    party.finish();
}

#[test]
fn a_key_that_connects_again_replaces_itself_and_a_stale_move_is_refused() {
    let mut party = Party::of_dots();
    let code_key = CodeKey::new(party.host.room().socket());
    let mut first = enter(&mut party, &code_key, 1);
    party
        .host
        .give_to_guest(PlayerId(0), party.host.room().roster().watchers[0].id)
        .unwrap();
    let mut second = enter(&mut party, &code_key, 1);
    await_close(&mut first.stream);
    assert!(matches!(
        party.host.room().roster().places[0],
        Place::Guest(..)
    ));

    let chosen = postcard::to_stdvec(&party.any_move()).unwrap();
    for after in [5, 0] {
        second.send(&[&[1, after, chosen.len() as u8], &chosen[..]].concat());
    }
    party.until("the second move is played", |party| party.moves() == 1);
    assert!(
        std::iter::from_fn(|| second.receive())
            .any(|message| message.ends_with(b"the position has changed"))
    );
}

#[test]
fn a_full_house_turns_watchers_away_but_not_a_player() {
    let mut party = Party::of_dots();
    let code_key = CodeKey::new(party.host.room().socket());
    let crowd = Vec::from_iter(
        (0..limits::WATCHERS).map(|number| enter(&mut party, &code_key, number as u8)),
    );
    party.guests.clear();
    party.wait_for_words("Ola is gone");
    assert!(refusal(party.invitation("Jan"), || party.pump()).contains("32 watchers"));
    assert_eq!(party.join(party.invitation("Ola")), Some(PlayerId(0)));
    party.play(10);
    drop(crowd);
    party.finish();
}

/// This waits out the real limit of silence, at no cost in processor time.
#[test]
fn a_trickle_is_cut_off_while_a_guest_who_only_thinks_stays() {
    let mut party = Party::of_dots();
    let mut stranger = connect(party.host.room().socket());
    stranger
        .write_all(&[&GREETING[..], &[0, 120]].concat())
        .unwrap();
    let code_key = CodeKey::new(party.host.room().socket());
    let mut insider = enter(&mut party, &code_key, 1);
    insider.write(&[4, 0]);
    let tricklers = [(stranger, 100), (insider.stream, 1000)].map(|(mut stream, most)| {
        let drip = move |_: &usize| {
            std::thread::sleep(Duration::from_millis(500));
            stream.write_all(&[0]).is_err()
        };
        std::thread::spawn(move || (0..most).find(drip))
    });
    party.until("the insider is dropped", |party| {
        party.host.room().roster().watchers.is_empty()
    });
    assert_eq!(
        party.told,
        ["Intruder is gone: nothing came for 30 seconds."]
    );
    assert!(
        tricklers
            .into_iter()
            .all(|trickler| trickler.join().unwrap().is_some())
    );
    party.finish();
}
