//! A guest's connection, on a thread of its own, which connects again whenever it is lost.

use std::cell::Cell;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Notify, mpsc, oneshot};
use tokio::time::{Instant, sleep, timeout};

use super::ticket::Ticket;
use super::{Invitation, connect};
use crate::code::{GameId, Key};
use crate::limits;
use crate::link::{Break, Inbound, Knocking, Outbound, Wake};
use crate::wire::{ToGuest, ToHost, encode};

/// The pauses between tries grow from the first to the second.
const PAUSES: (Duration, Duration) = (Duration::from_millis(100), Duration::from_secs(1));
/// How long a guest that leaves waits for its last message to arrive.
const LAST_WORDS: Duration = Duration::from_secs(1);

/// What the connection tells the game.
pub(super) enum Event {
    /// The connection with this number is up.
    Connected(u64),
    Said(ToGuest),
    /// It is down, and is being tried again.
    Lost(String),
    /// It has been given up.
    Failed(String),
    Warning(String),
}

/// A message, and the number of the connection that it is meant for. On a later one it would be out of date.
pub(super) type Post = (u64, ToHost);

type Halves = (Inbound, Outbound);

/// What lasts from one connection to a game to the next.
struct Visit {
    game: GameId,
    code: Key,
    ticket: Ticket,
    is_admitted: bool,
    has_begun: bool,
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

    /// Runs until the guest has the record, is dropped, or gives up.
    pub(super) async fn run(
        self,
        mut posts: mpsc::UnboundedReceiver<Post>,
        stopped: oneshot::Receiver<()>,
    ) {
        let mut visit = None;
        let is_connected = Cell::new(false);
        let leaving = async {
            let _ = stopped.await;
            if is_connected.get() {
                sleep(LAST_WORDS).await;
            }
        };
        let failure = tokio::select! {
            ended = self.keep_connected(&mut visit, &mut posts, &is_connected) => ended.err(),
            () = leaving => None,
        };
        // Whoever hears of the failure may join again at once, and needs the key.
        drop(visit);
        if let Some(failure) = failure {
            self.tell(Event::Failed(failure)).await;
        }
    }

    async fn keep_connected(
        &self,
        visit: &mut Option<Visit>,
        posts: &mut mpsc::UnboundedReceiver<Post>,
        is_connected: &Cell<bool>,
    ) -> Result<(), String> {
        for number in 0.. {
            let (inbound, outbound) = self.connect(visit).await?;
            let visit = visit.as_mut().expect("a connection has its visit");
            is_connected.set(true);
            self.tell(Event::Connected(number)).await;
            let ended = tokio::select! {
                ended = self.converse(number, inbound, outbound, visit, posts) => ended,
                () = self.reconnect.notified() => continue,
            };
            is_connected.set(false);
            match ended {
                Ok(()) => break,
                Err(Break::Final(reason)) => return Err(reason),
                Err(Break::Lost(reason)) => self.tell(Event::Lost(reason)).await,
            }
            sleep(PAUSES.0).await;
        }
        Ok(())
    }

    async fn connect(&self, visit: &mut Option<Visit>) -> Result<Halves, String> {
        let started = Instant::now();
        let mut pause = PAUSES.0;
        let address = &self.invitation.address;
        loop {
            let attempt = timeout(limits::HANDSHAKE, self.attempt(visit)).await;
            // A host that has answered once is there, though others' wrong codes may hold the guest up.
            let patience = if visit.is_some() {
                self.invitation.patience
            } else {
                Some(self.invitation.first_patience)
            };
            match attempt.unwrap_or_else(|_| Err(Break::lost("no answer came"))) {
                Ok(halves) => return Ok(halves),
                Err(Break::Final(reason)) => {
                    return Err(format!("cannot join {address}: {reason}"));
                }
                Err(Break::Lost(reason))
                    if patience.is_some_and(|patience| started.elapsed() >= patience) =>
                {
                    let cure = match visit.as_ref().is_some_and(|visit| visit.has_begun) {
                        true => "once it is hosting again, join in the same way to go on",
                        false => {
                            "check the address, that the game is being hosted, and the host's firewall"
                        }
                    };
                    return Err(format!(
                        "cannot reach the host at {address} ({reason}); {cure}"
                    ));
                }
                Err(Break::Lost(_)) => sleep(pause).await,
            }
            pause = (pause * 2).min(PAUSES.1);
        }
    }

    async fn attempt(&self, visit: &mut Option<Visit>) -> Result<Halves, Break> {
        let Invitation {
            address,
            seat,
            games,
            ..
        } = &self.invitation;
        let found = tokio::net::lookup_host(address.parts())
            .await
            .map_err(|_| Break::lost("no machine has that name"))?;
        let stream = connect::to_any(found.collect()).await?;
        // A try at a free port of this machine can be given that very port, and would then keep the host off it.
        if stream.local_addr()? == stream.peer_addr()? {
            return Err(Break::lost("connection refused"));
        }
        let knocking = Knocking::greet(stream).await?;
        let visit = match visit {
            Some(visit) if visit.game == knocking.game => visit,
            Some(visit) if visit.has_begun => {
                return Err(Break::Final("it is hosting another game now".to_owned()));
            }
            _ => visit.insert(self.visit(knocking.game).await?),
        };
        let (inbound, mut outbound) = knocking.enter(&visit.code, &visit.ticket.key).await?;
        let games = games.iter().map(|game| game.name().to_owned()).collect();
        outbound
            .send(&encode(&ToHost::Hello {
                seat: seat.clone(),
                games,
            }))
            .await?;
        Ok((inbound, outbound))
    }

    async fn visit(&self, game: GameId) -> Result<Visit, Break> {
        let Invitation {
            code,
            home,
            seat,
            games,
            ..
        } = &self.invitation;
        let ticket = match (!games.is_empty()).then(|| Ticket::take(home, &game, &seat.label())) {
            Some(Ok(ticket)) => Ok(ticket),
            Some(Err(error)) => {
                let warning =
                    format!("If this program ends, it cannot get its seat back: {error}.");
                self.tell(Event::Warning(warning)).await;
                Ticket::unsaved()
            }
            None => Ticket::unsaved(),
        };
        let ticket = ticket.map_err(|error| Break::Final(error.to_string()))?;
        Ok(Visit {
            game,
            code: code.key(&game),
            ticket,
            is_admitted: false,
            has_begun: false,
        })
    }

    /// Returns `Ok` once the guest has nothing more to say, and the host has closed its side in answer.
    async fn converse(
        &self,
        number: u64,
        mut inbound: Inbound,
        mut outbound: Outbound,
        visit: &mut Visit,
        posts: &mut mpsc::UnboundedReceiver<Post>,
    ) -> Result<(), Break> {
        let has_left = Cell::new(false);
        let has_record = Cell::new(false);
        let speak = async {
            while !has_record.get() {
                let message = match timeout(limits::HEARTBEAT, posts.recv()).await {
                    Ok(Some((meant_for, message))) if meant_for == number => Some(message),
                    Ok(Some(_)) => continue,
                    Ok(None) => break,
                    Err(_) => None,
                };
                has_record.set(message == Some(ToHost::Done));
                // What the host said before it closed is still worth reading, so listening reports the failure.
                if outbound
                    .send(&message.as_ref().map(encode).unwrap_or_default())
                    .await
                    .is_err()
                {
                    return;
                }
            }
            has_left.set(true);
            drop(outbound);
        };
        let ended = {
            let mut listen = pin!(self.listen(&mut inbound, visit));
            tokio::select! {
                ended = &mut listen => ended,
                () = speak => listen.await,
            }
        };
        visit.ticket.is_kept &= !has_record.get();
        if has_left.get() || has_record.get() {
            Ok(())
        } else {
            ended
        }
    }

    async fn listen(&self, inbound: &mut Inbound, visit: &mut Visit) -> Result<(), Break> {
        loop {
            let Some(bytes) = inbound.receive().await? else {
                continue;
            };
            let message = ToGuest::decode(&bytes)
                .map_err(|problem| Break::Final(super::nonsense(problem)))?;
            match &message {
                ToGuest::Roster { yours, .. } => {
                    (visit.is_admitted, visit.ticket.is_kept) = (true, yours.is_some())
                }
                ToGuest::Begin(_) => visit.has_begun = true,
                ToGuest::Dismissed(reason) => {
                    let is_in_lobby = visit.is_admitted && !visit.has_begun;
                    visit.ticket.is_kept &= !is_in_lobby;
                    return Err(Break::Final(format!(
                        "the host closed the connection: {reason}"
                    )));
                }
                ToGuest::Position(_) | ToGuest::Refused(_) | ToGuest::Record(_) => {}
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
