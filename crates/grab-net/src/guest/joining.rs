//! The guest's side before a game and between games: connecting, and waiting in the lobby.

use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use grab_game::{Control, PlayerId, Seed};
use grab_play::GameKind;
use tokio::sync::{Notify, mpsc, oneshot};

use super::dialler::{Dialler, Event, Outgoing};
use super::error::GuestError;
use super::invitation::Invitation;
use crate::chat::{self, Chat};
use crate::code::GameId;
use crate::limits::{CHAT_BURST, CHAT_RATE};
use crate::pace::Allowance;
use crate::proposal::Proposal;
use crate::roster::{self, Roster};
use crate::system;
use crate::wire::{Begin, MessageError, ToGuest, ToHost};

/// The messages that wait for the game. Beyond them, the connection is not read.
const EVENTS: usize = 8;

/// A guest on its way to a game of any kind, which becomes a [`Guest`](crate::Guest) once that
/// [has begun](Self::has_begun). See the [crate's front page](crate) for an example.
pub struct Joining {
    game: Option<GameKind>,
    roster: Roster,
    seat: Option<PlayerId>,
    pub(super) robot_seed: Option<Seed>,
    pub(super) is_robot: bool,
    pub(super) begin: Option<Begin>,
    proposal: Option<Proposal>,
    chat: Chat,
    chat_allowance: Allowance,
    pub(super) room: Option<GameId>,
    /// How many games the room had played before the last one whose record this guest has.
    finished: Option<u32>,
    /// The connection on which the host has been told that the guest is back in the lobby.
    ready_on: Option<u64>,
    /// The number of the connection, while it is up.
    connection: Option<u64>,
    failure: Option<GuestError>,
    warning: Option<String>,
    /// Asks for a new connection in place of the present one.
    pub(super) reconnect: Arc<Notify>,
    events: mpsc::Receiver<Event>,
    thread: Option<DiallerThread>,
}

/// The thread that keeps the guest connected. It ends once both senders are dropped.
struct DiallerThread {
    outgoing: mpsc::UnboundedSender<Outgoing>,
    stop: oneshot::Sender<()>,
    handle: JoinHandle<()>,
}

/// What a guest has to deal with.
pub(super) enum Update {
    /// The roster, the chat, the proposal or the connection has changed.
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
    ) -> Result<Self, GuestError> {
        roster::tidy(&mut invitation.seat);
        let runtime = system::runtime()?;
        let is_robot = invitation.seat.control == Control::Robot;
        let (sender, events) = mpsc::channel(EVENTS);
        let (outgoing, to_send) = mpsc::unbounded_channel();
        let (stop, stopped) = oneshot::channel();
        let reconnect = Arc::new(Notify::new());
        let dialler = Dialler::new(invitation, sender, Arc::new(wake), Arc::clone(&reconnect));
        let handle = std::thread::spawn(move || {
            runtime.block_on(dialler.run(to_send, stopped));
            // Looking a name up cannot be interrupted, and is not waited for.
            runtime.shutdown_background();
        });
        Ok(Self {
            game: None,
            roster: Roster::default(),
            seat: None,
            robot_seed: None,
            is_robot,
            begin: None,
            proposal: None,
            chat: Chat::default(),
            chat_allowance: Allowance::new(CHAT_BURST, CHAT_RATE, Instant::now()),
            room: None,
            finished: None,
            ready_on: None,
            connection: None,
            failure: None,
            warning: None,
            reconnect,
            events,
            thread: Some(DiallerThread {
                outgoing,
                stop,
                handle,
            }),
        })
    }

    /// Takes in what has happened, waiting up to `wait`, until the game has begun. Returns a sentence if there is
    /// something to tell.
    ///
    /// # Errors
    /// If the host cannot be reached in time, the code is wrong, the versions differ, or the host sends the guest away.
    pub fn step(&mut self, mut wait: Duration) -> Result<Option<String>, GuestError> {
        while !self.has_begun() {
            match self.next_update(std::mem::take(&mut wait))? {
                // After a lost connection, the host may show the end of the last game once more.
                Some(Update::Said(message)) if self.is_after_game() => {
                    if matches!(message, ToGuest::Record(_)) {
                        let _ = self.send(ToHost::Done);
                    }
                }
                Some(Update::Said(ToGuest::Begin(begin))) if self.game.is_some() => {
                    self.begin = Some(begin)
                }
                Some(Update::Said(_)) => {
                    return Err(self.fail(MessageError::OutOfOrder.into()));
                }
                Some(Update::Notice(notice)) => return Ok(Some(notice)),
                Some(Update::Company) => {}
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

    /// The rules and the board of the next game, if the host has shown them.
    pub fn proposal(&self) -> Option<&Proposal> {
        self.proposal.as_ref()
    }

    /// What has been said since the guest joined.
    pub fn chat(&self) -> &Chat {
        &self.chat
    }

    /// Says a line in the chat. It comes back from the host.
    ///
    /// # Errors
    /// If there is no connection, or the guest has said too much in too short a time.
    pub fn say(&mut self, text: &str) -> Result<(), GuestError> {
        if self.is_connected() && !self.chat_allowance.take(0, Instant::now()) {
            return Err(GuestError::TooTalkative);
        }
        self.send(ToHost::Chat(chat::tidy(text)))
    }

    /// Whether the guest has finished a game, and the host has not opened the lobby again yet.
    pub fn is_after_game(&self) -> bool {
        self.finished == Some(self.roster.score.games)
    }

    /// Tells the host that the guest has seen enough of the last game. Call it for as long as that holds: it is sent
    /// once on each connection.
    pub fn get_ready(&mut self) {
        if self.ready_on != self.connection && self.send(ToHost::Ready).is_ok() {
            self.ready_on = self.connection;
        }
    }

    /// Confirms the record of the game that the roster is of.
    pub(super) fn finish_game(&mut self) {
        // Should this be lost, the host only waits a little longer.
        let _ = self.send(ToHost::Done);
        self.finished = Some(self.roster.score.games);
        self.ready_on = None;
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

    pub(super) fn next_update(&mut self, wait: Duration) -> Result<Option<Update>, GuestError> {
        if let Some(failure) = &self.failure {
            return Err(failure.clone());
        }
        let Some(event) = system::receive(&mut self.events, wait) else {
            return Ok(None);
        };
        Ok(Some(match event {
            Event::Connected(number, room) => {
                if self.room.replace(room) != Some(room) {
                    // A host that was killed in its lobby counts its games afresh.
                    self.finished = None;
                    self.proposal = None;
                }
                self.connection = Some(number);
                if number == 0 {
                    Update::Company
                } else {
                    Update::Notice("Connected again.".to_owned())
                }
            }
            Event::Lost(reason) => {
                self.connection = None;
                Update::Notice(format!("Lost the host ({reason}), and trying again."))
            }
            Event::Failed(reason) => return Err(self.fail(reason)),
            Event::KeyNotSaved(error) => {
                self.warning = Some(format!(
                    "If this program ends, it cannot get its seat back: {error}."
                ));
                Update::Company
            }
            Event::Said(ToGuest::Roster {
                game,
                roster,
                yours,
                robot_seed,
            }) => {
                let Ok(kind) = game.parse() else {
                    return Err(self.fail(GuestError::UnknownGame(game)));
                };
                if self.game != Some(kind) || self.roster.score.games != roster.score.games {
                    self.proposal = None;
                }
                self.game = Some(kind);
                self.roster = roster;
                self.seat = yours;
                self.robot_seed = robot_seed;
                Update::Company
            }
            Event::Said(ToGuest::Proposal(proposed)) => {
                self.proposal = Some(Proposal(Arc::new(proposed)));
                Update::Company
            }
            Event::Said(ToGuest::Chat(line)) => {
                self.chat.push(line);
                Update::Company
            }
            Event::Said(message) => Update::Said(message),
        }))
    }

    pub(super) fn send(&self, message: ToHost) -> Result<(), GuestError> {
        let connection = self.connection.ok_or(GuestError::NotConnected)?;
        if let Some(thread) = &self.thread {
            let _ = thread.outgoing.send(Outgoing {
                connection,
                message,
            });
        }
        Ok(())
    }

    /// Gives the connection up for good.
    pub(super) fn fail(&mut self, reason: GuestError) -> GuestError {
        self.hang_up();
        self.connection = None;
        self.failure.insert(reason).clone()
    }

    fn hang_up(&mut self) {
        self.events.close();
        if let Some(thread) = self.thread.take() {
            drop(thread.outgoing);
            drop(thread.stop);
            let _ = thread.handle.join();
        }
    }
}

impl Drop for Joining {
    fn drop(&mut self) {
        self.hang_up();
    }
}
