//! The listening socket and its connections, on a thread of their own. Nothing here knows any game.

use std::collections::BTreeMap;
use std::io;
use std::net::{IpAddr, SocketAddr};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use grab_host::Error;
use grab_match::Seat;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{mpsc, oneshot};
use tokio::task::{AbortHandle, JoinSet};
use tokio::time::{sleep, sleep_until, timeout};

use super::outbox::Outbox;
use super::pace::{Allowance, Gate};
use crate::code::{GameId, Key};
use crate::link::{self, Break, Inbound, Knocked, Outbound, Wake};
use crate::wire::ToHost;
use crate::{Address, Code, GuestId, limits};

/// The events that wait for the game. Beyond them, connections are not read.
const EVENTS: usize = 256;
/// The most connections of any kind: strangers, players, watchers, and some that are closing.
const CONNECTIONS: usize = 160;
/// How long last words have to arrive when a connection or the server closes.
const LAST_WORDS: Duration = Duration::from_secs(1);
/// The pause after the system refused to accept, as it does when it is out of file handles.
const ACCEPT_PAUSE: Duration = Duration::from_millis(50);
/// How often the host hears of strangers who were turned away.
const REPORT_PAUSE: Duration = Duration::from_secs(10);

/// Someone who has proved the code.
pub(super) struct Visitor {
    pub key: Key,
    pub seat: Seat,
    pub games: Vec<String>,
    pub outbox: Outbox,
}

impl Visitor {
    pub(super) fn would_play(&self) -> bool {
        !self.games.is_empty()
    }
}

/// What the connections tell the game.
pub(super) enum Event {
    Came(GuestId, Visitor),
    Said(GuestId, ToHost),
    Went(GuestId, Break),
    /// A stranger was turned away for a reason that the host should know.
    TurnedAway(IpAddr, Break),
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
    ) -> Result<Self, Error> {
        let runtime = link::runtime()?;
        let listen = || {
            let listener = std::net::TcpListener::bind(address.parts())?;
            let _context = runtime.enter();
            listener.set_nonblocking(true)?;
            Ok((listener.local_addr()?, TcpListener::from_std(listener)?))
        };
        let (socket, listener) = listen().map_err(|error| cannot_listen(address, &error))?;
        let (sender, events) = mpsc::channel(EVENTS);
        let (stop, stopped) = oneshot::channel();
        let door = Door {
            game,
            code: code.key(&game),
            events: sender,
            wake,
            state: Mutex::default(),
        };
        let thread =
            std::thread::spawn(move || runtime.block_on(Arc::new(door).run(listener, stopped)));
        Ok(Self {
            socket,
            events,
            running: Some((stop, thread)),
        })
    }

    pub(super) fn next(&mut self, wait: Duration) -> Option<Event> {
        link::receive(&mut self.events, wait)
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

fn cannot_listen(address: &Address, error: &io::Error) -> Error {
    let cause = match error.kind() {
        io::ErrorKind::AddrInUse => {
            "another program uses that port; end it, or choose another port".to_owned()
        }
        io::ErrorKind::AddrNotAvailable => {
            "this machine has no such address; 0.0.0.0 means all that it has".to_owned()
        }
        io::ErrorKind::PermissionDenied => {
            "permission is denied; choose a port from 1024 up".to_owned()
        }
        _ => error.to_string(),
    };
    Error::new(format!("cannot listen on {address}: {cause}"))
}

/// What all connections share.
struct Door {
    game: GameId,
    code: Key,
    events: mpsc::Sender<Event>,
    wake: Wake,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// The connections that have not said hello, the oldest first.
    strangers: BTreeMap<GuestId, (IpAddr, AbortHandle)>,
    gate: Gate,
    reported_at: Option<Instant>,
}

impl State {
    /// Drops the oldest stranger from the address with the most, so that a flood mostly displaces itself.
    fn displace_a_stranger(&mut self) {
        let crowd = |address| {
            self.strangers
                .values()
                .filter(|(other, _)| other == address)
                .count()
        };
        let oldest = self
            .strangers
            .iter()
            .rev()
            .max_by_key(|(_, (address, _))| crowd(address))
            .map(|(&id, _)| id);
        if let Some((_, task)) = oldest.and_then(|id| self.strangers.remove(&id)) {
            task.abort();
        }
    }
}

impl Door {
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
                    let task = tasks.spawn(Arc::clone(&self).attend(id, stream, peer.ip()));
                    state.strangers.insert(id, (peer.ip(), task));
                }
                Ok(_) => {}
                Err(_) => sleep(ACCEPT_PAUSE).await,
            }
            // Under a flood of connections, those that are open still get their turns.
            tokio::task::yield_now().await;
        }
        drop(listener);
        self.state()
            .strangers
            .values()
            .for_each(|(_, task)| task.abort());
        let _ = timeout(LAST_WORDS, async {
            while tasks.join_next().await.is_some() {}
        })
        .await;
    }

    async fn attend(self: Arc<Self>, id: GuestId, stream: TcpStream, address: IpAddr) {
        let admitted = timeout(limits::HANDSHAKE, self.admit(stream, address)).await;
        self.state().strangers.remove(&id);
        match admitted {
            Ok(Ok((visitor, inbound, outbound))) => {
                let outbox = visitor.outbox.clone();
                if self.tell(Event::Came(id, visitor)).await.is_ok() {
                    self.converse(id, inbound, outbound, &outbox).await;
                }
            }
            Ok(Err(reason @ Break::Final(_))) => self.report(address, reason),
            Ok(Err(Break::Lost(_))) | Err(_) => {}
        }
    }

    async fn admit(
        &self,
        stream: TcpStream,
        address: IpAddr,
    ) -> Result<(Visitor, Inbound, Outbound), Break> {
        let mut knocked = Knocked::answer(stream, &self.game, &self.code).await?;
        let shut_until = || self.state().gate.shut_until(address, Instant::now());
        while let Some(until) = shut_until() {
            sleep_until(until.into()).await;
        }
        // All connections share one thread, so no other code is checked between the gate and the note.
        let Some(key) = knocked.check() else {
            self.state().gate.note_wrong_code(address, Instant::now());
            knocked.refuse().await?;
            return Err(Break::Final("the code was wrong".to_owned()));
        };
        let (mut inbound, outbound) = knocked.admit().await?;
        match inbound.receive().await?.as_deref().map(ToHost::decode) {
            Some(Ok(ToHost::Hello { seat, games })) => Ok((
                Visitor {
                    key,
                    seat,
                    games,
                    outbox: Outbox::default(),
                },
                inbound,
                outbound,
            )),
            _ => Err(Break::lost("it did not say hello")),
        }
    }

    async fn converse(
        &self,
        id: GuestId,
        mut inbound: Inbound,
        outbound: Outbound,
        outbox: &Outbox,
    ) {
        let earned = AtomicU32::new(0);
        let speak = async {
            if let Err(reason) = speak(outbound, outbox, &earned).await {
                return reason;
            }
            // A socket that is closed with unread bytes may destroy what it has just sent.
            sleep(LAST_WORDS).await;
            Break::lost("it fell too far behind")
        };
        let reason = tokio::select! {
            Err(reason) = self.listen(id, &mut inbound, &earned) => reason,
            reason = speak => reason,
        };
        let _ = self.tell(Event::Went(id, reason)).await;
    }

    async fn listen(
        &self,
        id: GuestId,
        inbound: &mut Inbound,
        earned: &AtomicU32,
    ) -> Result<(), Break> {
        let mut allowance = Allowance::new(Instant::now());
        loop {
            let message = inbound.receive().await?;
            if !allowance.take(earned.swap(0, Ordering::Relaxed), Instant::now()) {
                return Err(Break::lost("it sent too many messages"));
            }
            if let Some(bytes) = message {
                // Once the game has gone, the connection stays open only for its last words.
                let _ = self
                    .tell(Event::Said(
                        id,
                        ToHost::decode(&bytes).map_err(Break::lost)?,
                    ))
                    .await;
            }
        }
    }

    async fn tell(&self, event: Event) -> Result<(), Break> {
        self.events.send(event).await.map_err(Break::lost)?;
        (self.wake)();
        Ok(())
    }

    fn report(&self, address: IpAddr, reason: Break) {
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
async fn speak(mut outbound: Outbound, outbox: &Outbox, earned: &AtomicU32) -> Result<(), Break> {
    loop {
        match timeout(limits::HEARTBEAT, outbox.next()).await {
            Ok(Some(letter)) => {
                earned.fetch_add(letter.is_position.into(), Ordering::Relaxed);
                outbound.send(&letter.bytes).await?;
            }
            Ok(None) => return Ok(()),
            Err(_) => outbound.send(&[]).await?,
        }
    }
}
