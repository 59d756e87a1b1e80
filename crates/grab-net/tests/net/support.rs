//! A host and its guests, all moved on by the test's own thread.

use std::time::{Duration, Instant};

use dots_core::Dots;
use grab_game::{Options, PlayerId, Rng, View};
use grab_host::{Home, Runner};
use grab_match::{Match, Seat};
use grab_net::{Code, Guest, Host, Invitation, Joining, Lobby, News, Room};
use grab_play::Playable;
use tempfile::TempDir;

pub(crate) const CODE: &str = "open sesame";
pub(crate) const NOW: Duration = Duration::ZERO;
const NAMES: [&str; 4] = ["Ola", "Jan", "Ewa", "Piotr"];

/// Waits for something that must come to pass, however slow the machine.
#[track_caller]
pub(crate) fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        let waited = began.elapsed();
        assert!(
            waited < Duration::from_secs(120),
            "gave up waiting until {what}"
        );
        std::thread::sleep(
            (waited / 8).clamp(Duration::from_micros(50), Duration::from_millis(20)),
        );
    }
}

pub(crate) fn code() -> Code {
    CODE.parse().unwrap()
}

/// No test here seats a robot.
pub(crate) fn runner() -> Runner {
    Runner::with_program("unused")
}

/// A home that goes away with the test.
pub(crate) struct Folder(TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn home(&self) -> Home {
        Home::at(self.0.path())
    }

    pub(crate) fn invitation(&self, room: &Room, name: &str) -> Invitation {
        Invitation::new(room.socket().into(), code(), Seat::human(name), self.home())
    }
}

pub(crate) fn open_lobby<G: Playable>(seats: Vec<Option<Seat>>) -> Lobby {
    Lobby::open(
        &"127.0.0.1:0".parse().unwrap(),
        code(),
        G::KIND,
        seats,
        || {},
    )
    .unwrap()
}

/// Joins a lobby, and waits until the guest is in.
pub(crate) fn join_lobby(lobby: &mut Lobby, invitation: Invitation) -> Joining {
    let mut joining = Joining::start(invitation, || {}).unwrap();
    eventually("the guest is in", || {
        lobby.step(NOW);
        joining.step(NOW).unwrap();
        joining.game()
    });
    joining
}

/// The error that joining ends with, while `host` keeps the other side going.
pub(crate) fn refusal(invitation: Invitation, mut host: impl FnMut()) -> String {
    let mut joining = Joining::start(invitation, || {}).unwrap();
    eventually("joining fails", || {
        host();
        joining.step(NOW).err().map(|error| error.to_string())
    })
}

pub(crate) fn options<G: Playable>(typed: &[(&str, &str)]) -> G::Options {
    let mut options = G::Options::default();
    options.apply(typed).unwrap();
    options
}

/// A running game. Guests sit in the first seats, and the host's own player in the last.
pub(crate) struct Party<G: Playable> {
    pub(crate) guests: Vec<Guest<G>>,
    pub(crate) host: Host<G>,
    pub(crate) folder: Folder,
    /// All that the host and the guests have been told in words.
    pub(crate) told: Vec<String>,
    rng: Rng,
}

impl Party<Dots> {
    /// One guest on turn, on a small board.
    pub(crate) fn of_dots() -> Self {
        Self::start(options::<Dots>(&[("width", "8"), ("height", "8")]), 2)
    }
}

impl<G: Playable> Party<G> {
    pub(crate) fn start(options: G::Options, seats: usize) -> Self {
        Self::start_in(Folder::new(), options, seats)
    }

    pub(crate) fn start_in(folder: Folder, options: G::Options, seats: usize) -> Self {
        let mut places = vec![None; seats - 1];
        places.push(Some(Seat::human("Host")));
        let mut lobby = open_lobby::<G>(places);
        let invitations = Vec::from_iter(
            NAMES[..seats - 1]
                .iter()
                .map(|name| folder.invitation(lobby.room(), name)),
        );
        let joinings = Vec::from_iter(
            invitations
                .into_iter()
                .map(|invitation| join_lobby(&mut lobby, invitation)),
        );
        Self::begin(folder, lobby, joinings, options)
    }

    /// Starts a full lobby's game.
    pub(crate) fn begin(
        folder: Folder,
        lobby: Lobby,
        joinings: Vec<Joining>,
        options: G::Options,
    ) -> Self {
        let game = Match::new(
            options,
            lobby.room().roster().seats().unwrap(),
            Self::seed(),
        )
        .unwrap();
        let host = Host::start(lobby, game, Vec::new(), &runner(), &folder.home(), "test");
        let mut party = Self {
            host,
            guests: Vec::new(),
            folder,
            told: Vec::new(),
            rng: Rng::new(5),
        };
        for joining in joinings {
            party.enter(joining);
        }
        party
    }

    pub(crate) fn seed() -> grab_game::Seed {
        grab_game::Seed::from(3).derive(1)
    }

    pub(crate) fn invitation(&self, name: &str) -> Invitation {
        self.folder.invitation(self.host.room(), name)
    }

    /// Adds a guest, and returns its seat.
    pub(crate) fn join(&mut self, invitation: Invitation) -> Option<PlayerId> {
        self.enter(Joining::start(invitation, || {}).unwrap());
        self.guests.last().unwrap().seat()
    }

    pub(crate) fn enter(&mut self, mut joining: Joining) {
        self.until("the guest has the game", |_| {
            joining.step(NOW).unwrap();
            joining.has_begun()
        });
        self.guests.push(Guest::enter(joining).unwrap());
    }

    /// Lets everyone take in what has come.
    pub(crate) fn pump(&mut self) {
        let mut all = Vec::from_iter(std::iter::from_fn(|| self.host.poll()));
        for guest in &mut self.guests {
            all.extend(std::iter::from_fn(|| guest.step(NOW).unwrap()));
        }
        for news in all {
            if let News::Notice(words) | News::Warning(words) | News::Refused(words) = news {
                self.told.push(words);
            }
        }
    }

    #[track_caller]
    pub(crate) fn until(&mut self, what: &str, mut holds: impl FnMut(&mut Self) -> bool) {
        eventually(what, || {
            self.pump();
            holds(self).then_some(())
        });
    }

    /// Waits until somebody is told this, and forgets all that was told.
    #[track_caller]
    pub(crate) fn wait_for_words(&mut self, words: &str) {
        self.until(&format!("`{words}` is said"), |party| {
            party.told.iter().any(|told| told.contains(words))
        });
        self.told.clear();
    }

    pub(crate) fn moves(&self) -> usize {
        self.host.table().game().moves()
    }

    /// Some legal move in the host's position.
    pub(crate) fn any_move(&mut self) -> G::Move {
        G::random_move(self.host.table().view(), &mut self.rng)
    }

    /// Plays this many moves, or up to the end. Each guest chooses from its own view.
    pub(crate) fn play(&mut self, moves: usize) {
        for _ in 0..moves {
            let Some(turn) = self.host.table().view().turn() else {
                return;
            };
            let before = self.moves();
            if self.host.is_local(turn) {
                let chosen = self.any_move();
                self.host.play(turn, chosen).unwrap();
            }
            self.until("a move is played", |party| {
                if party.moves() > before {
                    return true;
                }
                for guest in party.guests.iter_mut().filter(|guest| guest.is_asked()) {
                    assert_eq!(guest.view().frame(), party.host.table().view().frame());
                    guest
                        .play(&G::random_move(guest.view(), &mut party.rng))
                        .unwrap();
                }
                false
            });
        }
    }

    /// Plays to the end, and checks that everyone has the same record.
    pub(crate) fn finish(&mut self) {
        self.play(usize::MAX);
        self.until("all have the record", |party| party.host.is_delivered());
        let record = self.host.table().game().record().to_ron();
        assert!(!self.guests.is_empty());
        for guest in &self.guests {
            assert_eq!(guest.finished().unwrap().record().to_ron(), record);
        }
    }
}
