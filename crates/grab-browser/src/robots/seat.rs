//! A robot in its seat, and the task that waits for its worker.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::Waker;
use std::time::Duration;

use async_channel::{Receiver, Sender};
use futures_lite::FutureExt;
use grab_game::{Game, View};
use grab_match::Fault;
use grab_play::platform::{Answer, PlatformError, Robot};
use grab_protocol::encoding::{decode_move, encode, encode_frame};

use super::file::PackedFile;
use super::wire::{Order, Reply, Request, Seating};
use super::worker::{Failure, Worker};
use crate::page;

/// The seconds for starting, and for a move. They are real time, and a phone may be several times slower than the
/// computer that a robot was written on.
const START_TIME: u32 = 10;
const MOVE_TIME: u32 = 5;
/// After the browser has failed to run a robot, it is not tried again before this time has passed.
const PAUSE_AFTER_TROUBLE: Duration = Duration::from_secs(1);

/// Dropping it ends its task.
pub(super) struct SeatedRobot {
    /// `None` once the task has been started, which is when the position is first known.
    unstarted: Option<(PackedFile, Seating, Receiver<Order>, Receiver<()>)>,
    orders: Sender<Order>,
    /// Nothing is sent on this. The task ends when it is closed.
    _alive: Sender<()>,
    mailbox: Mailbox,
    is_asked: bool,
    /// How many replies are still to come for questions that were withdrawn.
    withdrawn_replies: usize,
}

/// Where the task leaves its replies.
#[derive(Clone, Default)]
struct Mailbox(Arc<Mutex<Mail>>);

#[derive(Default)]
struct Mail {
    replies: Vec<Result<Reply, PlatformError>>,
    waker: Option<Waker>,
}

impl Mailbox {
    fn open(&self) -> MutexGuard<'_, Mail> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn post(&self, reply: Result<Reply, PlatformError>) {
        self.open().replies.push(reply);
        // Waking may run a frame at once, which opens the mailbox again.
        let waker = self.open().waker.take();
        if let Some(waker) = waker {
            waker.wake();
        }
    }
}

impl SeatedRobot {
    /// The seating's `fixed` is filled in later.
    pub(super) fn new(file: PackedFile, seating: Seating) -> Self {
        let (orders, inbox) = async_channel::unbounded();
        let (alive, dropped) = async_channel::bounded(1);
        Self {
            unstarted: Some((file, seating, inbox, dropped)),
            orders,
            _alive: alive,
            mailbox: Mailbox::default(),
            is_asked: false,
            withdrawn_replies: 0,
        }
    }

    fn start_task(&mut self, view: &impl View) {
        let Some((file, mut seating, inbox, dropped)) = self.unstarted.take() else {
            return;
        };
        seating.fixed = encode(&view.fixed());
        let task = Task {
            file,
            seating,
            worker: None,
            failed_start: None,
        };
        let until_dropped = async move {
            let _ = dropped.recv().await;
        };
        wasm_bindgen_futures::spawn_local(
            until_dropped.or(task.serve(inbox, self.mailbox.clone())),
        );
    }

    fn send(&self, order: Order) {
        // The channel has no bound, and stays open as long as this robot lives.
        let _ = self.orders.try_send(order);
    }
}

impl<G: Game> Robot<G> for SeatedRobot {
    fn start_early(&mut self, view: &G::View) {
        self.start_task(view);
        let frame = encode_frame(view);
        self.send(Order::Start { frame });
    }

    fn ask(
        &mut self,
        view: &G::View,
        is_watched: bool,
        _wait: Duration,
        waker: &Waker,
    ) -> Result<Option<Answer<G>>, PlatformError> {
        self.start_task(view);
        if !self.is_asked {
            self.is_asked = true;
            let frame = encode_frame(view);
            self.send(Order::Choose { frame, is_watched });
        }
        let mut mail = self.mailbox.open();
        mail.waker = Some(waker.clone());
        let withdrawn = self.withdrawn_replies.min(mail.replies.len());
        mail.replies.drain(..withdrawn);
        self.withdrawn_replies -= withdrawn;
        let Some(reply) = mail.replies.pop() else {
            return Ok(None);
        };
        self.is_asked = false;
        let Reply { choice, thoughts } = reply?;
        let choice = choice.and_then(|chosen| decode_move(&chosen));
        Ok(Some(Answer { choice, thoughts }))
    }

    fn withdraw_question(&mut self) {
        if self.is_asked {
            self.is_asked = false;
            self.withdrawn_replies += 1;
        }
    }

    fn tell_refusal(&mut self, rule: &str) {
        self.send(Order::Refused(rule.to_owned()));
    }

    fn restart(&mut self) {
        self.send(Order::Restart);
    }

    /// A packed robot keeps nothing, and nobody here would see what it printed at the end.
    fn tell_end(&mut self, _view: &G::View) {}

    fn finish(self: Box<Self>) -> Option<Fault> {
        None
    }
}

/// Passes orders on to a worker, and replaces one that had to be ended.
struct Task {
    file: PackedFile,
    seating: Seating,
    worker: Option<Worker>,
    /// The fault from starting early, which costs the robot its first move.
    failed_start: Option<Fault>,
}

impl Task {
    async fn serve(mut self, inbox: Receiver<Order>, mailbox: Mailbox) {
        while let Ok(order) = inbox.recv().await {
            match order {
                Order::Choose { .. } => {
                    let reply = self.choose(order).await;
                    let had_trouble = reply.is_err();
                    mailbox.post(reply);
                    if had_trouble {
                        page::sleep(PAUSE_AFTER_TROUBLE).await;
                    }
                }
                Order::Start { .. } => {
                    if let Err(Failure::Robot(fault)) = self.pass_on(order, START_TIME).await {
                        self.failed_start = Some(fault);
                    }
                }
                Order::Refused(_) | Order::Restart => {
                    self.failed_start = None;
                    // A new worker starts afresh anyway.
                    if self.worker.is_some() {
                        let _ = self.pass_on(order, MOVE_TIME).await;
                    }
                }
            }
        }
    }

    async fn choose(&mut self, order: Order) -> Result<Reply, PlatformError> {
        if let Some(fault) = self.failed_start.take() {
            return Ok(Err(fault).into());
        }
        match self.pass_on(order, MOVE_TIME).await {
            Ok(reply) => Ok(reply),
            Err(Failure::Robot(fault)) => Ok(Err(fault).into()),
            Err(Failure::Browser(trouble)) => Err(trouble),
        }
    }

    async fn pass_on(&mut self, order: Order, seconds: u32) -> Result<Reply, Failure> {
        let mut worker = match self.worker.take() {
            Some(worker) => worker,
            None => self.seat().await?,
        };
        let reply = worker.ask(&Request::Order(order), seconds).await?;
        self.worker = Some(worker);
        Ok(reply)
    }

    async fn seat(&self) -> Result<Worker, Failure> {
        let mut worker = Worker::with(&self.file).await?;
        let request = Request::Seat(self.seating.clone());
        let reply = worker.ask(&request, START_TIME).await?;
        reply.choice.map_err(Failure::Robot)?;
        Ok(worker)
    }
}
