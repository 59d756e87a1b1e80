//! A guest's connection, on a thread of its own, which connects again whenever it is lost.

use std::cell::Cell;
use std::io::ErrorKind;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Notify, mpsc, oneshot};
use tokio::time::{Instant, sleep, timeout};

use super::connect;
use super::error::{ConnectError, GuestError};
use super::invitation::Invitation;
use super::key::{GuestKey, KeyError};
use crate::code::{GameId, Key};
use crate::limits;
use crate::link::{GuestHandshake, Inbound, LinkError, Outbound};
use crate::system::{SystemError, Wake};
use crate::wire::{ToGuest, ToHost, encode};

/// The pause before the next try. It doubles after each try that fails.
const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(1);
/// How long a guest that leaves waits for its last message to arrive.
const CLOSING_TIME: Duration = Duration::from_secs(1);

/// What the connection tells the game.
pub(super) enum Event {
    /// The connection with this number is up, to the room with this id.
    Connected(u64, GameId),
    Said(ToGuest),
    /// It is down, and is being tried again.
    Lost(LinkError),
    /// It has been given up.
    Failed(GuestError),
    /// The guest plays on with a key that is lost when this process ends.
    KeyNotSaved(KeyError),
}

/// A message for the host.
pub(super) struct Outgoing {
    /// The number of the connection that it is meant for. On a later one it would be out of date.
    pub connection: u64,
    pub message: ToHost,
}

/// How a connection that was up has ended.
enum Ending {
    /// The guest has nothing more to say, and the host has closed its side in answer.
    Done,
    /// Connecting again may help.
    Lost(LinkError),
    Failed(GuestError),
}

type Halves = (Inbound, Outbound);

/// What lasts from one connection to a room to the next.
struct Session {
    game: GameId,
    code: Key,
    own_key: GuestKey,
    is_admitted: bool,
    has_seat: bool,
    /// Whether a game has begun, and its record has not come yet.
    has_begun: bool,
    /// Whether a record has come, and no game has begun since.
    has_finished: bool,
}

pub(super) struct Dialler {
    invitation: Invitation,
    events: mpsc::Sender<Event>,
    wake: Wake,
    reconnect: Arc<Notify>,
}

impl Dialler {
    pub(super) fn new(
        invitation: Invitation,
        events: mpsc::Sender<Event>,
        wake: Wake,
        reconnect: Arc<Notify>,
    ) -> Self {
        Self {
            invitation,
            events,
            wake,
            reconnect,
        }
    }

    /// Runs until the guest is dropped or gives up.
    pub(super) async fn run(
        self,
        mut outgoing: mpsc::UnboundedReceiver<Outgoing>,
        stopped: oneshot::Receiver<()>,
    ) {
        let mut session = None;
        let is_connected = Cell::new(false);
        let leaving = async {
            let _ = stopped.await;
            if is_connected.get() {
                sleep(CLOSING_TIME).await;
            }
        };
        let failure = tokio::select! {
            ended = self.keep_connected(&mut session, &mut outgoing, &is_connected) => ended.err(),
            () = leaving => None,
        };
        // Whoever hears of the failure may join again at once, and needs the key.
        drop(session);
        if let Some(failure) = failure {
            self.tell(Event::Failed(failure)).await;
        }
    }

    async fn keep_connected(
        &self,
        session: &mut Option<Session>,
        outgoing: &mut mpsc::UnboundedReceiver<Outgoing>,
        is_connected: &Cell<bool>,
    ) -> Result<(), GuestError> {
        for number in 0.. {
            let (inbound, outbound) = self.connect(session).await?;
            let session = session.as_mut().expect("a connection has its session");
            is_connected.set(true);
            self.tell(Event::Connected(number, session.game)).await;
            let ended = tokio::select! {
                ended = self.exchange_messages(number, inbound, outbound, session, outgoing) => ended,
                () = self.reconnect.notified() => continue,
            };
            is_connected.set(false);
            match ended {
                Ending::Done => break,
                Ending::Failed(reason) => return Err(reason),
                Ending::Lost(reason) => self.tell(Event::Lost(reason)).await,
            }
            sleep(FIRST_PAUSE).await;
        }
        Ok(())
    }

    async fn connect(&self, session: &mut Option<Session>) -> Result<Halves, GuestError> {
        let started = Instant::now();
        let mut pause = FIRST_PAUSE;

        loop {
            let attempt = timeout(limits::HANDSHAKE, self.attempt(session)).await;
            let cause = match attempt {
                Ok(Ok(halves)) => return Ok(halves),
                Ok(Err(cause)) => cause,
                Err(_) => ConnectError::NoAnswer,
            };
            let address = self.invitation.address.clone();
            if cause.is_final() {
                return Err(GuestError::CannotJoin { address, cause });
            }
            // A host that has answered once exists, so it gets more time. It may be slow because others guess codes.
            let patience = if session.is_some() {
                self.invitation.patience
            } else {
                Some(self.invitation.first_patience)
            };
            if patience.is_some_and(|patience| started.elapsed() >= patience) {
                let has_begun = session.as_ref().is_some_and(|session| session.has_begun);
                return Err(GuestError::Unreachable {
                    address,
                    cause,
                    has_begun,
                });
            }
            sleep(pause).await;
            pause = (pause * 2).min(LONGEST_PAUSE);
        }
    }

    async fn attempt(&self, session: &mut Option<Session>) -> Result<Halves, ConnectError> {
        let Invitation {
            address,
            seat,
            games,
            ..
        } = &self.invitation;
        let found = tokio::net::lookup_host(address.parts())
            .await
            .map_err(|_| ConnectError::UnknownMachine)?;
        let stream = connect::to_any(found.collect()).await?;
        // While no host listens on this machine, the system may give the guest the host's port as its own. The socket
        // is then connected to itself, and would keep the host from listening.
        if stream.local_addr()? == stream.peer_addr()? {
            return Err(LinkError::Socket(ErrorKind::ConnectionRefused).into());
        }
        let handshake = GuestHandshake::greet(stream).await?;
        let session = match session {
            Some(session) if session.game == handshake.game => session,
            Some(session) if session.has_begun => {
                return Err(ConnectError::AnotherGame);
            }
            _ => session.insert(self.start_session(handshake.game).await?),
        };
        let (inbound, mut outbound) = handshake.enter(&session.code, &session.own_key.key).await?;
        let games = games.iter().map(|game| game.name().to_owned()).collect();
        let hello = ToHost::Hello {
            seat: seat.clone(),
            games,
        };
        outbound.send(&encode(&hello)).await?;
        Ok((inbound, outbound))
    }

    /// The key that may hold a seat for this guest. A watcher needs none that lasts.
    async fn own_key(&self, game: &GameId) -> Result<GuestKey, SystemError> {
        let Invitation {
            home, seat, games, ..
        } = &self.invitation;
        if games.is_empty() {
            return GuestKey::unsaved();
        }
        match GuestKey::take(home, game, &seat.label()) {
            Ok(key) => Ok(key),
            Err(error) => {
                self.tell(Event::KeyNotSaved(error)).await;
                GuestKey::unsaved()
            }
        }
    }

    async fn start_session(&self, game: GameId) -> Result<Session, SystemError> {
        let own_key = self.own_key(&game).await?;
        Ok(Session {
            game,
            code: self.invitation.code.key(&game),
            own_key,
            is_admitted: false,
            has_seat: false,
            has_begun: false,
            has_finished: false,
        })
    }

    /// Sends and receives on one connection until it ends.
    async fn exchange_messages(
        &self,
        number: u64,
        mut inbound: Inbound,
        mut outbound: Outbound,
        session: &mut Session,
        outgoing: &mut mpsc::UnboundedReceiver<Outgoing>,
    ) -> Ending {
        let has_left = Cell::new(false);
        let send_all = async {
            loop {
                let message = match timeout(limits::HEARTBEAT, outgoing.recv()).await {
                    Ok(Some(next)) if next.connection == number => Some(next.message),
                    Ok(Some(_)) => continue,
                    Ok(None) => break,
                    Err(_) => None,
                };
                // With no message, the empty bytes are a heartbeat.
                let bytes = message.as_ref().map(encode).unwrap_or_default();
                // What the host said before it closed is still worth reading, so `receive_all` reports the failure.
                if outbound.send(&bytes).await.is_err() {
                    return;
                }
            }
            has_left.set(true);
            drop(outbound);
        };
        let ended = {
            let mut listen = pin!(self.receive_all(&mut inbound, session));
            tokio::select! {
                ended = &mut listen => ended,
                () = send_all => listen.await,
            }
        };
        if has_left.get() { Ending::Done } else { ended }
    }

    async fn receive_all(&self, inbound: &mut Inbound, session: &mut Session) -> Ending {
        loop {
            let bytes = match inbound.receive().await {
                Ok(Some(bytes)) => bytes,
                Ok(None) => continue,
                Err(error) => return Ending::Lost(error),
            };
            let message = match ToGuest::decode(&bytes) {
                Ok(message) => message,
                Err(problem) => return Ending::Failed(problem.into()),
            };
            match &message {
                ToGuest::Roster { yours, .. } => {
                    session.is_admitted = true;
                    session.own_key.is_kept = yours.is_some() && !session.has_finished;
                    session.has_seat = yours.is_some();
                }
                ToGuest::Begin(_) => {
                    session.has_begun = true;
                    session.has_finished = false;
                    session.own_key.is_kept = session.has_seat;
                }
                ToGuest::Record(_) => {
                    session.has_begun = false;
                    session.has_finished = true;
                    session.own_key.is_kept = false;
                }
                ToGuest::Dismissed(reason) => {
                    // A lobby frees the seat of a guest that it sends away, so the key is of no more use.
                    if session.is_admitted && !session.has_begun {
                        session.own_key.is_kept = false;
                    }
                    return Ending::Failed(GuestError::Dismissed(reason.clone()));
                }
                ToGuest::Position(_)
                | ToGuest::Refused(_)
                | ToGuest::Proposal(_)
                | ToGuest::Chat(_) => {}
            }
            self.tell(Event::Said(message)).await;
        }
    }

    async fn tell(&self, event: Event) {
        if self.events.send(event).await.is_ok() {
            (self.wake)();
        }
    }
}
