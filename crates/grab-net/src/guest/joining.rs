//! The guest's side before the game: connecting, and waiting in the lobby.

use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

use grab_game::{Control, PlayerId, Seed};
use grab_host::{Error, Home, Result};
use grab_match::Seat;
use grab_play::GameKind;
use tokio::sync::{Notify, mpsc, oneshot};

use super::dialler::{Dialler, Event, Post};
use crate::wire::{Begin, ToGuest, ToHost};
use crate::{Address, Code, Roster, link, roster};

/// The messages that wait for the game. Beyond them, the connection is not read.
const EVENTS: usize = 8;

/// Where to join, and as whom.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Invitation {
    /// The host.
    pub address: Address,
    /// Its code.
    pub code: Code,
    /// The guest's name and colour, and whether it is a robot.
    pub seat: Seat,
    /// Where the key is kept by which a guest of this name gets its seat back.
    pub home: Home,
    /// The games in which the guest wants a seat: by default all. With none it only watches.
    pub games: Vec<GameKind>,
    /// How long to keep trying a host that is not up yet: 10 seconds by default.
    pub first_patience: Duration,
    /// How long to keep trying a host that has answered before: by default for ever.
    pub patience: Option<Duration>,
}

impl Invitation {
    /// An invitation to play.
    pub fn new(address: Address, code: Code, seat: Seat, home: Home) -> Self {
        let games = GameKind::ALL.to_vec();
        let first_patience = Duration::from_secs(10);
        Self {
            address,
            code,
            seat,
            home,
            games,
            first_patience,
            patience: None,
        }
    }
}

/// A guest on its way to a game of any kind, which becomes a [`Guest`](crate::Guest) once that
/// [has begun](Self::has_begun). See the [crate's front page](crate) for an example.
pub struct Joining {
    game: Option<GameKind>,
    roster: Roster,
    seat: Option<PlayerId>,
    pub(super) robot_seed: Option<Seed>,
    pub(super) is_robot: bool,
    pub(super) begin: Option<Begin>,
    /// The number of the connection, while it is up.
    connection: Option<u64>,
    failure: Option<Error>,
    warning: Option<String>,
    /// Asks for a new connection in place of the present one.
    pub(super) reconnect: Arc<Notify>,
    events: mpsc::Receiver<Event>,
    running: Option<(
        mpsc::UnboundedSender<Post>,
        oneshot::Sender<()>,
        JoinHandle<()>,
    )>,
}

/// What a guest has to deal with.
pub(super) enum Heard {
    /// The roster or the connection has changed.
    Company,
    Notice(String),
    Said(ToGuest),
}

impl Joining {
    /// Starts connecting, to the invitation's address and no other. `wake` is called from another thread whenever
    /// there is something to take in.
    ///
    /// # Errors
    /// If the system allows no networking.
    pub fn start(
        mut invitation: Invitation,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Result<Self> {
        roster::tidy(&mut invitation.seat);
        let runtime = link::runtime()?;
        let is_robot = invitation.seat.control == Control::Robot;
        let (sender, events) = mpsc::channel(EVENTS);
        let (post, posts) = mpsc::unbounded_channel();
        let (stop, stopped) = oneshot::channel();
        let reconnect = Arc::new(Notify::new());
        let dialler = Dialler::new(invitation, sender, Arc::new(wake), Arc::clone(&reconnect));
        let thread = std::thread::spawn(move || {
            runtime.block_on(dialler.run(posts, stopped));
            // Looking a name up cannot be interrupted, and is not waited for.
            runtime.shutdown_background();
        });
        let (game, roster, seat, robot_seed, begin, connection, failure) = Default::default();
        let running = Some((post, stop, thread));
        Ok(Self {
            game,
            roster,
            seat,
            robot_seed,
            is_robot,
            begin,
            connection,
            failure,
            warning: None,
            reconnect,
            events,
            running,
        })
    }

    /// Takes in what has happened, waiting up to `wait`, until the game has begun. Returns a sentence if there is
    /// something to tell.
    ///
    /// # Errors
    /// If the host cannot be reached in time, the code is wrong, the versions differ, or the host sends the guest away.
    pub fn step(&mut self, mut wait: Duration) -> Result<Option<String>> {
        while !self.has_begun() {
            match self.hear(std::mem::take(&mut wait))? {
                Some(Heard::Said(ToGuest::Begin(begin))) if self.game.is_some() => {
                    self.begin = Some(begin)
                }
                Some(Heard::Said(_)) => {
                    return Err(self.fail(super::nonsense("a message came out of order")));
                }
                Some(Heard::Notice(notice)) => return Ok(Some(notice)),
                Some(Heard::Company) => {}
                None => break,
            }
        }
        Ok(None)
    }

    /// A sentence that must not be missed, if one has come. Any that is not taken here comes as the guest's first
    /// [`News`](crate::News).
    pub fn take_warning(&mut self) -> Option<String> {
        self.warning.take()
    }

    /// The host's game, once the guest has been let in.
    pub fn game(&self) -> Option<GameKind> {
        self.game
    }

    /// Who is there.
    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// The guest's own seat.
    pub fn seat(&self) -> Option<PlayerId> {
        self.seat
    }

    /// Whether the connection is up. While it is not, it is being tried.
    pub fn is_connected(&self) -> bool {
        self.connection.is_some()
    }

    /// Whether the game runs, so that it is time for [`Guest::enter`](crate::Guest::enter).
    pub fn has_begun(&self) -> bool {
        self.begin.is_some()
    }

    pub(super) fn hear(&mut self, wait: Duration) -> Result<Option<Heard>> {
        self.failure.clone().map_or(Ok(()), Err)?;
        let Some(event) = link::receive(&mut self.events, wait) else {
            return Ok(None);
        };
        Ok(Some(match event {
            Event::Connected(number) => {
                self.connection = Some(number);
                if number == 0 {
                    Heard::Company
                } else {
                    Heard::Notice("Connected again.".to_owned())
                }
            }
            Event::Lost(reason) => {
                self.connection = None;
                Heard::Notice(format!("Lost the host ({reason}), and trying again."))
            }
            Event::Failed(reason) => return Err(self.fail(reason)),
            Event::Warning(warning) => {
                self.warning = Some(warning);
                Heard::Company
            }
            Event::Said(ToGuest::Roster {
                game,
                roster,
                yours,
                robot_seed,
            }) => {
                let unknown = |_| {
                    format!(
                        "the host plays `{game}`, which this Grab lacks, so update Grab on this machine"
                    )
                };
                self.game = Some(game.parse().map_err(|error| self.fail(unknown(error)))?);
                self.roster = roster;
                self.seat = yours;
                self.robot_seed = robot_seed;
                Heard::Company
            }
            Event::Said(message) => Heard::Said(message),
        }))
    }

    pub(super) fn send(&self, message: ToHost) -> Result<()> {
        let number = self
            .connection
            .ok_or_else(|| Error::new("there is no connection to the host"))?;
        if let Some((post, ..)) = &self.running {
            let _ = post.send((number, message));
        }
        Ok(())
    }

    /// Gives the connection up for good.
    pub(super) fn fail(&mut self, reason: String) -> Error {
        self.hang_up();
        self.connection = None;
        self.failure.insert(Error::new(reason)).clone()
    }

    fn hang_up(&mut self) {
        self.events.close();
        if let Some((post, stop, thread)) = self.running.take() {
            drop((post, stop));
            let _ = thread.join();
        }
    }
}

impl Drop for Joining {
    fn drop(&mut self) {
        self.hang_up();
    }
}
