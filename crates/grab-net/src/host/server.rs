//! The listening socket and its connections, on a thread of their own. Nothing here knows any game.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::net::{IpAddr, SocketAddr};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use grab_match::Seat;
use grab_play::GameKind;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{mpsc, oneshot};
use tokio::task::{AbortHandle, JoinSet};
use tokio::time::{sleep, sleep_until, timeout};

use super::error::HostError;
use super::outbox::Outbox;
use super::reasons::Disconnection;
use crate::code::{GameId, Key};
use crate::link::{HostHandshake, Inbound, LinkError, Outbound};
use crate::pace::{Allowance, GuessLimiter};
use crate::system::{self, Wake};
use crate::wire::ToHost;
use crate::{Address, Code, GuestId, limits};

/// The events that wait for the game. Beyond them, connections are not read.
const EVENTS: usize = 256;
/// The most connections of any kind: strangers, players, watchers, and some that are closing.
const CONNECTIONS: usize = 160;
/// How long the last messages have to arrive when a connection or the server closes.
const CLOSING_TIME: Duration = Duration::from_secs(1);
/// The pause after the system refused to accept, as it does when it is out of file handles.
const ACCEPT_PAUSE: Duration = Duration::from_millis(50);
/// How often the host hears of strangers who were turned away.
const REPORT_PAUSE: Duration = Duration::from_secs(10);

/// The connection of a guest who has proved the code.
pub(super) struct Connection {
    pub key: Key,
    pub seat: Seat,
    pub games: Vec<String>,
    pub outbox: Outbox,
    /// The records that it has been sent, and has not confirmed yet.
    pub unconfirmed: u32,
    /// Whether it has been shown a game, and has not come to the lobby since.
    pub is_at_game: bool,
    pub chat: Allowance,
}

impl Connection {
    pub(super) fn would_play(&self) -> bool {
        !self.games.is_empty()
    }

    /// Whether it has come to play, but only other games than this.
    pub(super) fn wants_other_game(&self, game: GameKind) -> bool {
        self.would_play() && !self.games.iter().any(|name| name == game.name())
    }

    /// A sentence that tells the host why this guest is gone.
    pub(super) fn describe_leaving(&self, reason: impl Display) -> String {
        format!("{} is gone: {reason}.", self.seat.name)
    }
}

/// What the connections tell the game.
pub(super) enum Event {
    Came(GuestId, Connection),
    Said(GuestId, ToHost),
    Went(GuestId, Disconnection),
    /// A stranger was turned away for a reason that the host should know.
    TurnedAway(IpAddr, Disconnection),
}

/// Listens until it is dropped.
pub(super) struct Server {
    pub socket: SocketAddr,
    events: mpsc::Receiver<Event>,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Server {
    pub(super) fn open(
        address: &Address,
        game: GameId,
        code: &Code,
        wake: Wake,
    ) -> Result<Self, HostError> {
        let runtime = system::runtime()?;
        let listen = || {
            let listener = std::net::TcpListener::bind(address.parts())?;
            let _context = runtime.enter();
            listener.set_nonblocking(true)?;
            Ok((listener.local_addr()?, TcpListener::from_std(listener)?))
        };
        let (socket, listener) = listen().map_err(|cause| HostError::Listen {
            address: address.clone(),
            cause,
        })?;
        let (sender, events) = mpsc::channel(EVENTS);
        let (stop, stopped) = oneshot::channel();
        let acceptor = Acceptor {
            game,
            code: code.key(&game),
            events: sender,
            wake,
            state: Mutex::default(),
        };
        let thread =
            std::thread::spawn(move || runtime.block_on(Arc::new(acceptor).run(listener, stopped)));
        Ok(Self {
            socket,
            events,
            running: Some((stop, thread)),
        })
    }

    pub(super) fn next(&mut self, wait: Duration) -> Option<Event> {
        system::receive(&mut self.events, wait)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.events.close();
        while self.events.try_recv().is_ok() {}
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}

/// What all connections share.
struct Acceptor {
    game: GameId,
    code: Key,
    events: mpsc::Sender<Event>,
    wake: Wake,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// The connections that have not said hello, the oldest first.
    strangers: BTreeMap<GuestId, Stranger>,
    guesses: GuessLimiter,
    reported_at: Option<Instant>,
}

struct Stranger {
    address: IpAddr,
    task: AbortHandle,
}

impl State {
    /// Drops the oldest stranger from the address with the most, so that a flood mostly displaces itself.
    fn displace_a_stranger(&mut self) {
        let crowd = |address| {
            self.strangers
                .values()
                .filter(|other| other.address == address)
                .count()
        };
        let oldest = self
            .strangers
            .iter()
            .rev()
            .max_by_key(|(_, stranger)| crowd(stranger.address))
            .map(|(&id, _)| id);
        if let Some(stranger) = oldest.and_then(|id| self.strangers.remove(&id)) {
            stranger.task.abort();
        }
    }
}

impl Acceptor {
    async fn run(self: Arc<Self>, listener: TcpListener, mut stopped: oneshot::Receiver<()>) {
        let mut tasks = JoinSet::new();
        for id in (0..).map(GuestId) {
            let accepted = tokio::select! {
                biased;
                _ = &mut stopped => break,
                Some(_) = tasks.join_next() => continue,
                accepted = listener.accept() => accepted,
            };
            match accepted {
                Ok((stream, peer)) if tasks.len() < CONNECTIONS => {
                    let mut state = self.state();
                    if state.strangers.len() >= limits::STRANGERS {
                        state.displace_a_stranger();
                    }
                    let task = tasks.spawn(Arc::clone(&self).serve(id, stream, peer.ip()));
                    state.strangers.insert(
                        id,
                        Stranger {
                            address: peer.ip(),
                            task,
                        },
                    );
                }
                Ok(_) => {}
                Err(_) => sleep(ACCEPT_PAUSE).await,
            }
            // Under a flood of connections, those that are open still get their turns.
            tokio::task::yield_now().await;
        }
        drop(listener);
        for stranger in self.state().strangers.values() {
            stranger.task.abort();
        }
        let _ = timeout(CLOSING_TIME, async {
            while tasks.join_next().await.is_some() {}
        })
        .await;
    }

    /// Serves one connection, from its handshake to its end.
    async fn serve(self: Arc<Self>, id: GuestId, stream: TcpStream, address: IpAddr) {
        let admitted = timeout(limits::HANDSHAKE, self.admit(stream, address)).await;
        self.state().strangers.remove(&id);
        match admitted {
            Ok(Ok((connection, inbound, outbound))) => {
                let outbox = connection.outbox.clone();
                if self.tell(Event::Came(id, connection)).await {
                    self.exchange_messages(id, inbound, outbound, &outbox).await;
                }
            }
            Ok(Err(reason)) if reason.is_worth_reporting() => self.report(address, reason),
            Ok(Err(_)) | Err(_) => {}
        }
    }

    async fn admit(
        &self,
        stream: TcpStream,
        address: IpAddr,
    ) -> Result<(Connection, Inbound, Outbound), Disconnection> {
        let mut handshake = HostHandshake::answer(stream, &self.game, &self.code).await?;
        let blocked_until = || self.state().guesses.blocked_until(address, Instant::now());
        while let Some(until) = blocked_until() {
            sleep_until(until.into()).await;
        }
        // All connections share one thread, so no other code is checked before a wrong one here has been noted.
        let Some(key) = handshake.check() else {
            self.state()
                .guesses
                .note_wrong_code(address, Instant::now());
            handshake.refuse().await?;
            return Err(Disconnection::WrongCode);
        };
        let (mut inbound, outbound) = handshake.admit().await?;
        let first = inbound.receive().await?;
        let Some(Ok(ToHost::Hello { seat, games })) = first.as_deref().map(ToHost::decode) else {
            return Err(Disconnection::NoHello);
        };
        let connection = Connection {
            key,
            seat,
            games,
            outbox: Outbox::default(),
            unconfirmed: 0,
            is_at_game: false,
            chat: Allowance::new(2 * limits::CHAT_BURST, limits::CHAT_RATE, Instant::now()),
        };
        Ok((connection, inbound, outbound))
    }

    async fn exchange_messages(
        &self,
        id: GuestId,
        mut inbound: Inbound,
        outbound: Outbound,
        outbox: &Outbox,
    ) {
        let earned = AtomicU32::new(0);
        let send_all = async {
            if let Err(reason) = send_all(outbound, outbox, &earned).await {
                return reason.into();
            }
            // A socket that is closed with unread bytes may destroy what it has just sent.
            sleep(CLOSING_TIME).await;
            Disconnection::FellBehind
        };
        let reason = tokio::select! {
            Err(reason) = self.receive_all(id, &mut inbound, &earned) => reason,
            reason = send_all => reason,
        };
        self.tell(Event::Went(id, reason)).await;
    }

    async fn receive_all(
        &self,
        id: GuestId,
        inbound: &mut Inbound,
        earned: &AtomicU32,
    ) -> Result<(), Disconnection> {
        let mut allowance = Allowance::new(limits::BURST, limits::RATE, Instant::now());
        loop {
            let message = inbound.receive().await?;
            if !allowance.take(earned.swap(0, Ordering::Relaxed), Instant::now()) {
                return Err(Disconnection::TooManyMessages);
            }
            if let Some(bytes) = message {
                let message = ToHost::decode(&bytes)?;
                // Even if the game has gone, the connection stays open until its last messages are sent.
                self.tell(Event::Said(id, message)).await;
            }
        }
    }

    /// Passes an event on to the game, and returns whether the game is still there.
    async fn tell(&self, event: Event) -> bool {
        let is_sent = self.events.send(event).await.is_ok();
        if is_sent {
            (self.wake)();
        }
        is_sent
    }

    fn report(&self, address: IpAddr, reason: Disconnection) {
        let reported_at = &mut self.state().reported_at;
        if reported_at.is_none_or(|at| at.elapsed() >= REPORT_PAUSE) {
            *reported_at = Some(Instant::now());
            let _ = self.events.try_send(Event::TurnedAway(address, reason));
            (self.wake)();
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Sends what is posted, and heartbeats between, until the outbox is closed.
async fn send_all(
    mut outbound: Outbound,
    outbox: &Outbox,
    earned: &AtomicU32,
) -> Result<(), LinkError> {
    loop {
        match timeout(limits::HEARTBEAT, outbox.next()).await {
            Ok(Some(encoded)) => {
                if encoded.is_position {
                    earned.fetch_add(1, Ordering::Relaxed);
                }
                outbound.send(&encoded.bytes).await?;
            }
            Ok(None) => return Ok(()),
            Err(_) => outbound.send(&[]).await?,
        }
    }
}
