//! What hosts and guests say to each other.

use std::time::Instant;

use dots_core::Dots;
use grab_match::Seat;
use grab_net::{Chat, GuestError, limits};

use crate::raw::CodeKey;
use crate::support::{Folder, NOW, Party, eventually, join_lobby, open_lobby};

fn lines(chat: &Chat) -> Vec<String> {
    chat.lines().map(ToString::to_string).collect()
}

#[test]
fn the_chat_goes_on_from_the_lobby_into_the_game_as_plain_lines() {
    let folder = Folder::new();
    let mut lobby = open_lobby::<Dots>(vec![None, Some(Seat::human("Jan"))]);
    lobby.say("Jan", "Nobody is here yet");
    let invitation = folder.invitation(lobby.room(), "Jan");
    let mut guest = join_lobby(&mut lobby, invitation);
    lobby.say("Jan", " Cześć!\n");
    lobby.say("Jan", " ");
    guest.say(&"ż".repeat(5000)).unwrap();
    eventually("the guest's line is back", || {
        lobby.step(NOW);
        guest.step(NOW).unwrap();
        (guest.chat().count() == 2).then_some(())
    });

    let mut party = Party::<Dots>::begin(folder, lobby, vec![guest], Default::default());
    party.guests[0].say("a\u{1b}[2J\u{202e}\nb").unwrap();
    party.until("it is back", |party| party.guests[0].chat().count() == 3);
    let heard = party.guests[0].chat();
    let cut = format!("Jan: {}…", "ż".repeat(limits::CHAT_LENGTH - 1));
    let expected = ["Jan: Cześć!", &cut, "Jan: a\u{fffd}[2J\u{fffd} b"];
    assert_eq!(lines(heard), expected);
    assert_eq!(lines(party.host.room().chat())[1..], expected);
    let marks = Vec::from_iter(heard.lines().map(|line| line.is_hosts));
    assert_eq!(marks, [true, false, false]);
}

#[test]
fn a_guest_who_writes_too_fast_is_asked_to_wait_and_stays() {
    let mut party = Party::of_dots();
    let mut sent = 0;
    let refusal = loop {
        match party.guests[0].say("hi") {
            Ok(()) => sent += 1,
            Err(refusal) => break refusal,
        }
    };
    assert!(matches!(refusal, GuestError::TooTalkative));
    assert!(sent >= limits::CHAT_BURST as usize);
    party.until("each line is back", |party| {
        party.guests[0].chat().count() == sent
    });
    party.finish();
}

#[test]
fn a_host_passes_on_no_flood_and_no_escapes() {
    let mut party = Party::of_dots();
    let began = Instant::now();
    let mut raw = CodeKey::new(party.host.room().socket()).enter(1, "Loud", "dots");
    let chat_tag = 6;
    for _ in 0..limits::BURST - 10 {
        raw.send(&[chat_tag, 1, 0x1b]);
    }
    raw.send(&[0xff; 9]);
    party.wait_for_words("Loud is gone");
    let heard = lines(party.host.room().chat());
    let burst = 2 * limits::CHAT_BURST as usize;
    let earned = began.elapsed().as_secs() as usize * limits::CHAT_RATE as usize;
    assert!((burst..=burst + earned).contains(&heard.len()), "{heard:?}");
    assert_eq!(heard[0], "Loud: \u{fffd}");
}
