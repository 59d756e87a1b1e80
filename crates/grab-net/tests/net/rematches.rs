//! A lobby that shows its game, and that is open again when the game is over.

use archipelago_core::Archipelago;
use dots_core::Dots;
use grab_core::Grab;
use grab_game::{PlayerId, View};
use grab_match::{Match, Seat};
use grab_net::{Guest, GuestError, Host, Joining, Lobby, Place, Proposal, Unfinished};
use grab_play::{GameKind, Playable};

use crate::raw::CodeKey;
use crate::support::{Folder, NOW, Party, eventually, join_lobby, open_lobby, options, runner};

/// A host and its guests between two games.
struct Interval {
    lobby: Lobby,
    guests: Vec<Joining>,
    folder: Folder,
}

impl Interval {
    /// Has one seat give up, and takes everyone back to the lobby.
    fn after_loss_of<G: Playable>(mut party: Party<G>, loser: &str) -> Self {
        let seats = party.host.table().game().seats();
        let seat = seats.iter().position(|seat| seat.name == loser).unwrap();
        let seat = PlayerId(seat as u8);
        match party.guests.iter_mut().find(|it| it.seat() == Some(seat)) {
            Some(guest) => guest.resign().unwrap(),
            None => party.host.resign(seat).unwrap(),
        }
        party.until("all have the record", |party| party.host.is_delivered());
        let (lobby, deleted) = party.host.reopen();
        deleted.unwrap();
        let mut interval = Self {
            lobby,
            guests: party.guests.into_iter().map(Guest::back_to_lobby).collect(),
            folder: party.folder,
        };
        interval.until("all are in the lobby", |it| {
            it.guests.iter().all(|guest| !guest.is_after_game())
        });
        interval
    }

    #[track_caller]
    fn until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) {
        eventually(what, || {
            self.lobby.step(NOW);
            for guest in &mut self.guests {
                guest.step(NOW).unwrap();
            }
            holds(self).then_some(())
        });
    }

    fn names(&self) -> Vec<&str> {
        let places = self.lobby.room().roster().places.iter();
        places
            .map(|place| place.sitter().map_or("-", |seat| &seat.name))
            .collect()
    }

    fn start<G: Playable>(self, typed: &[(&str, &str)]) -> Party<G> {
        Party::begin(self.folder, self.lobby, self.guests, options::<G>(typed))
    }
}

fn robot(index: usize) -> Seat {
    Seat::robot(&format!("Robot {index}"))
}

#[test]
fn two_rematches_rotate_the_seats_and_keep_the_code_and_the_score() {
    let party = Party::of_dots();
    let socket = party.host.room().socket();
    let mut interval = Interval::after_loss_of(party, "Ola");
    assert_eq!(interval.names(), ["Host", "Ola"]);
    assert!(Unfinished::list(&interval.folder.home()).0.is_empty());
    assert_eq!(interval.lobby.room().roster().lingering.len(), 1);
    interval.guests[0].get_ready();
    interval.until("Ola is ready", |it| {
        it.lobby.room().roster().lingering.is_empty()
    });

    let mut party = interval.start::<Dots>(&[("width", "9"), ("height", "9")]);
    assert_eq!(party.guests[0].seat(), Some(PlayerId(1)));
    party.play(4);
    let mut interval = Interval::after_loss_of(party, "Host");
    assert_eq!(interval.names(), ["Ola", "Host"]);
    let score = &interval.guests[0].roster().score;
    assert_eq!(score.to_string(), "Host (1), Ola (1)");

    interval.lobby.set_game(GameKind::Grab, 2, robot);
    let mut party = interval.start::<Grab>(&[("countries", "20")]);
    party.play(2);
    let mut interval = Interval::after_loss_of(party, "Host");
    let score = &interval.guests[0].roster().score;
    assert_eq!(score.to_string(), "Ola (2), Host (1)");

    assert_eq!(interval.lobby.room().socket(), socket);
    let invitation = interval.folder.invitation(interval.lobby.room(), "Jan");
    let newcomer = join_lobby(&mut interval.lobby, invitation);
    assert_eq!(newcomer.roster().score.games, 3);
}

#[test]
fn a_host_who_resumes_a_rematch_has_the_score_and_its_guest_the_seat() {
    let interval = Interval::after_loss_of(Party::of_dots(), "Host");
    let mut party = interval.start::<Dots>(&[]);
    party.guests.clear();
    party.host.close().unwrap();
    let saved = Unfinished::list(&party.folder.home()).0.remove(0);
    let address = saved.address().with_port(0);
    let no_robot = |_, _: &_| unreachable!("no robot plays");
    party.host = Host::resume(&saved, &address, no_robot, &runner(), || {}).unwrap();
    assert_eq!(party.join(party.invitation("Ola")), Some(PlayerId(1)));
    let interval = Interval::after_loss_of(party, "Host");
    let score = &interval.lobby.room().roster().score;
    assert_eq!(score.to_string(), "Ola (2), Host (0)");
}

#[test]
fn a_player_who_missed_the_end_gets_the_record_from_the_lobby_and_then_a_seat() {
    let mut party = Party::of_dots();
    party.guests.clear();
    party.wait_for_words("Ola is gone");
    party.host.resign(PlayerId(1)).unwrap();
    let record = party.host.table().game().record().to_ron();
    let invitation = party.invitation("Ola");
    let (mut lobby, _) = party.host.reopen();
    assert_eq!(lobby.room().roster().places[1], Place::Open);

    let mut joining = Joining::start(invitation, || {}).unwrap();
    eventually("the last game comes", || {
        lobby.step(NOW);
        joining.step(NOW).unwrap();
        joining.has_begun().then_some(())
    });
    let mut guest = Guest::<Dots>::enter(joining).unwrap();
    let fetched = eventually("its record comes", || {
        guest.step(NOW).unwrap();
        guest.finished().map(|game| game.record().to_ron())
    });
    assert_eq!(fetched, record);

    let mut interval = Interval {
        lobby,
        guests: vec![guest.back_to_lobby()],
        folder: party.folder,
    };
    interval.until("Ola is in the lobby", |it| !it.guests[0].is_after_game());
    assert_eq!(interval.names(), ["Host", "Ola"]);
    interval.start::<Dots>(&[]).play(2);
}

#[test]
fn a_watcher_who_missed_the_end_is_told_so_and_not_shown_the_next_game_as_the_old() {
    let mut party = Party::of_dots();
    let mut invitation = party.invitation("Watcher");
    invitation.games.clear();
    party.join(invitation);
    let mut watcher = party.guests.pop().unwrap();
    // The host is gone for the end of the game, as far as the watcher can tell.
    party.host.close().unwrap();
    let saved = Unfinished::list(&party.folder.home()).0.remove(0);
    let no_robot = |_, _: &_| unreachable!("no robot plays");
    let resume = || Host::<Dots>::resume(&saved, saved.address(), no_robot, &runner(), || {}).ok();
    let mut host = eventually("the host resumes", resume);
    host.resign(PlayerId(1)).unwrap();
    let (mut lobby, _) = host.reopen();
    let error = eventually("the watcher is told", || {
        lobby.step(NOW);
        watcher.step(NOW).err()
    });
    assert!(matches!(error, GuestError::MissedTheEnd), "{error}");
}

#[test]
fn a_guest_who_waits_for_a_rematch_is_told_when_the_host_stops() {
    let mut party = Party::of_dots();
    party.finish();
    party.host.close().unwrap();
    let mut joining = party.guests.remove(0).back_to_lobby();
    let error = eventually("the guest is told", || joining.step(NOW).err());
    assert!(error.to_string().contains("closed the lobby"), "{error}");
}

#[test]
fn another_game_keeps_the_people_and_changes_the_robots() {
    let seats = vec![
        Some(Seat::robot("Old")),
        None,
        None,
        Some(Seat::human("Host")),
        None,
    ];
    let mut it = Interval {
        lobby: open_lobby::<Grab>(seats),
        guests: Vec::new(),
        folder: Folder::new(),
    };
    for name in ["Ola", "Jan"] {
        let invitation = it.folder.invitation(it.lobby.room(), name);
        it.guests.push(join_lobby(&mut it.lobby, invitation));
    }
    let mut invitation = it.folder.invitation(it.lobby.room(), "Basic");
    invitation.games = vec![GameKind::Grab];
    let mut specialist = join_lobby(&mut it.lobby, invitation);

    it.lobby.set_game(GameKind::Dots, 2, robot);
    assert_eq!(it.names(), ["Ola", "Host"]);
    let error = eventually("the robot is told", || specialist.step(NOW).err());
    assert!(error.to_string().contains("its game is Dots"), "{error}");
    it.lobby.set_game(GameKind::Grab, 5, robot);
    assert_eq!(it.names(), ["Ola", "Host", "Jan", "Robot 0", "Robot 1"]);
    it.lobby.resize(4, robot);
    assert_eq!(it.names(), ["Ola", "Host", "Jan", "Robot 0"]);
}

fn match_of<G: Playable>(typed: &[(&str, &str)]) -> Match<G> {
    let seats = vec![Seat::human("Ola"); *G::SEATS.start()];
    Match::new(options::<G>(typed), seats, Party::<G>::seed()).unwrap()
}

#[test]
fn guests_see_the_rules_and_the_board_whenever_they_come_and_until_the_game_is_changed() {
    let mut it = Interval {
        lobby: open_lobby::<Grab>(vec![None, None]),
        guests: Vec::new(),
        folder: Folder::new(),
    };
    it.lobby.propose(Proposal::of(&match_of::<Grab>(&[])));
    let invitation = it.folder.invitation(it.lobby.room(), "Ola");
    it.guests.push(join_lobby(&mut it.lobby, invitation));
    let is_up_to_date = |it: &Interval| it.guests[0].proposal() == it.lobby.room().proposal();
    it.until("Ola has the first proposal", is_up_to_date);

    let game = match_of::<Grab>(&[("countries", "30")]);
    it.lobby.propose(Proposal::of(&game));
    it.until("Ola has the second", is_up_to_date);
    let opening = it.guests[0].proposal().unwrap().open::<Grab>().unwrap();
    assert_eq!(opening.options, game.record().options);
    assert_eq!(opening.setup.as_ref(), Some(&game.record().setup));
    assert_eq!(opening.view.frame(), game.view().frame());

    it.lobby.set_game(GameKind::Dots, 2, robot);
    it.until("Ola has none", |it| it.guests[0].proposal().is_none());
}

#[test]
fn a_lobby_gives_no_secret_seed_and_no_secret_set_up_away() {
    let game = match_of::<Archipelago>(&[]);
    let proposal = Proposal::of(&game);
    assert!(proposal.open::<Archipelago>().unwrap().setup.is_none());
    let mut lobby = open_lobby::<Archipelago>(vec![None; 4]);
    lobby.propose(proposal);
    let mut raw = CodeKey::new(lobby.room().socket()).enter(1, "Ola", "archipelago");
    eventually("the guest is in", || lobby.step(NOW));
    drop(lobby);

    let messages = Vec::from_iter(std::iter::from_fn(|| raw.receive()));
    let all = messages.concat();
    let holds = |part: &[u8]| all.windows(part.len()).any(|window| window == part);
    let seed = game.record().seed;
    assert!(holds(&postcard::to_stdvec(&game.view().frame()).unwrap()));
    assert!(!holds(&seed.to_bytes()) && !holds(seed.to_string().as_bytes()));
}
