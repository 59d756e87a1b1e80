//! Hosting for a window that gets no frames: nothing here steps a lobby or a host.

use std::fs;

use dots_core::Dots;
use grab_game::{Game, Rng, View};
use grab_match::Match;
use grab_net::{BackgroundHost, BackgroundLobby, Guest, Host, Joining, News, Place, Unfinished};

use crate::support::{Folder, NOW, eventually, open_lobby, options, runner};

/// Two guests at a game of Dots on a square board.
fn start(folder: &Folder, side: &str) -> (BackgroundHost<Dots>, [Guest<Dots>; 2]) {
    let mut lobby = BackgroundLobby::new(open_lobby::<Dots>(vec![None, None]));
    let joinings = ["Ola", "Jan"].map(|name| {
        let invitation = lobby.with(|lobby| folder.invitation(lobby.room(), name));
        let mut joining = Joining::start(invitation, || {}).unwrap();
        eventually("the guest has a seat", || {
            joining.step(NOW).unwrap();
            joining.seat()
        });
        joining
    });
    let lobby = lobby.stop();
    let seats = lobby.room().roster().seats().unwrap();
    let options = options::<Dots>(&[("width", side), ("height", side)]);
    let game = Match::new(options, seats, 3.into()).unwrap();
    let host = Host::start(lobby, game, Vec::new(), &runner(), &folder.home(), "test");
    let host = BackgroundHost::new(host);
    let guests = joinings.map(|mut joining| {
        eventually("the game begins", || {
            joining.step(NOW).unwrap();
            joining.has_begun().then_some(())
        });
        Guest::enter(joining).unwrap()
    });
    (host, guests)
}

/// Lets the guests play to the end, and returns their record.
fn play_out(guests: &mut [Guest<Dots>; 2]) -> String {
    let mut rng = Rng::new(5);
    while guests.iter().any(|guest| guest.finished().is_none()) {
        for guest in guests.iter_mut().filter(|guest| guest.is_asked()) {
            let chosen = Dots::random_move(guest.view(), &mut rng);
            guest.play(&chosen).unwrap();
        }
        eventually("a guest hears something", || {
            guests.iter_mut().find_map(|guest| guest.step(NOW).unwrap())
        });
    }
    guests[0].finished().unwrap().record().to_ron()
}

#[test]
fn guests_play_a_whole_game_and_the_screen_then_shows_it_move_by_move() {
    let folder = Folder::new();
    let (mut host, mut guests) = start(&folder, "7");
    let record = play_out(&mut guests);
    assert!(host.next(|_| false).is_none());

    let mut before = host.shown().view().frame();
    let mut moves = 0;
    while let Some(News::Moved(played)) = host.next(|_| true) {
        assert_eq!(played.before.frame(), before);
        before = host.shown().view().frame();
        moves += 1;
        assert_eq!(host.shown().moves(), moves);
    }
    assert_eq!(host.shown().record().to_ron(), record);
    eventually("all have the record", || {
        host.look(Host::is_delivered).then_some(())
    });
    drop(host);
    assert!(Unfinished::list(&folder.home()).0.is_empty());
}

#[test]
fn a_screen_that_is_far_behind_jumps_ahead() {
    let folder = Folder::new();
    let (mut host, mut guests) = start(&folder, "14");
    let record = play_out(&mut guests);
    assert!(matches!(host.next(|_| true), Some(News::Changed)));
    let rest = std::iter::from_fn(|| host.next(|_| true)).count();
    assert!(rest < 64 && host.shown().moves() > 64, "{rest}");
    assert_eq!(host.shown().record().to_ron(), record);
}

#[test]
fn a_game_whose_end_was_never_shown_is_kept() {
    let folder = Folder::new();
    let (host, mut guests) = start(&folder, "7");
    let record = play_out(&mut guests);
    drop(host);
    let saved = Unfinished::list(&folder.home()).0.remove(0);
    let address = saved.address().with_port(0);
    let no_robot = |_, _: &_| unreachable!("no robot plays");
    let host = Host::<Dots>::resume(&saved, &address, no_robot, &runner(), || {}).unwrap();
    assert_eq!(host.table().game().record().to_ron(), record);
}

#[test]
fn later_news_does_not_displace_the_warning_that_the_game_is_not_saved() {
    let folder = Folder::new();
    // Unlike permissions, a file in the way stops root too.
    fs::write(folder.home().path().join("network"), "").unwrap();
    let (mut host, [ola, mut jan]) = start(&folder, "7");
    drop(ola);
    eventually("the host has seen Ola go", || {
        host.look(|host| matches!(host.room().roster().places[0], Place::Away(_)))
            .then_some(())
    });
    let Some(News::Warning(warning)) = host.next(|_| true) else {
        panic!("the host was not warned")
    };
    assert!(warning.starts_with("The game is not saved"), "{warning}");
    assert!(!host.look(Host::is_saved));
    assert!(matches!(host.next(|_| true), Some(News::Notice(_))));
    // A guest that cannot keep its key is warned as well.
    assert!(matches!(jan.step(NOW), Ok(Some(News::Warning(_)))));
}
