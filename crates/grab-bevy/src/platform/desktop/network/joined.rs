//! A live game that another machine hosts.

use std::collections::VecDeque;
use std::time::Duration;

use bevy::platform::cell::SyncCell;
use bevy::prelude::*;
use grab_game::{PlayerId, View};
use grab_host::Home;
use grab_match::{Record, Seat};
use grab_net::{Guest, GuestError, Joining, News};
use grab_play::Playable;
use grab_play::attempt::Attempt;
use grab_play::opening::OpenError;
use grab_play::plan::Plan;
use grab_play::platform::PlatformError;
use grab_play::players::distinct;
use grab_play::session::Session;
use grab_play::share;
use grab_play::source::{Change, GameSource};
use jiff::Timestamp;

use super::chat_box::ChatBox;
use super::guest_lobby::GuestLobby;
use super::last_join::LastJoin;
use super::notes;
use super::pending::PendingMessages;
use crate::feedback::Feedback;
use crate::frame::{Advance, FrameStep};
use crate::play::Live;

/// The most moves that wait for their turn to be animated. Beyond that the screen hurries.
const MOST_BEHIND: usize = 64;

pub(super) fn plugin<G: Playable>(app: &mut App) {
    // The game goes into the history with its share code.
    app.add_systems(
        Update,
        attend::<G>
            .in_set(FrameStep::Advance)
            .after(Advance::Turns)
            .before(Advance::Results),
    );
}

/// Passes messages and the chat on, whatever is on screen, and goes back to the lobby once the end has been shown.
fn attend<G: Playable>(
    mut commands: Commands,
    mut live: If<ResMut<Live<G>>>,
    mut chat: ResMut<ChatBox>,
    mut feedback: Feedback,
) {
    let Some(game) = live.source_as::<JoinedGame<G>>() else {
        return;
    };
    game.pending.tell(&mut feedback);
    if game.failure.is_none()
        && let Some(guest) = game.guest.get()
    {
        chat.send(&mut feedback, |text| guest.say(text));
        chat.hear(guest.chat(), &mut feedback);
    }
    if game.record().is_some()
        && let Some(guest) = game.guest.get().take()
    {
        commands.insert_resource(GuestLobby {
            joining: SyncCell::new(guest.back_to_lobby()),
            typed: game.typed.clone(),
            follows_game: true,
        });
        let code = game.record().map(|record| share::encode(&Plan::of(record)));
        live.attempt.code = code.unwrap_or_default();
    }
}

/// Enters a game that has begun. `typed` is what the player joined with.
pub(super) fn session<G: Playable>(
    joining: Joining,
    typed: LastJoin,
    home: Home,
    now: Timestamp,
) -> Result<Session<G>, OpenError> {
    let guest = Guest::<G>::enter(joining).map_err(PlatformError::from)?;
    let mut pending = PendingMessages::default();
    if guest.seat().is_some()
        && let Err(error) = typed.keep(&home)
    {
        pending.warnings.push(format!(
            "To come back, you will have to type the code again: {error}."
        ));
    }
    let mut attempt = Attempt::new(now);
    attempt.player = guest.seat();
    let orders = guest
        .notes_file(&home)
        .and_then(|file| notes::read_orders(&file));
    attempt.orders = orders.unwrap_or_default();
    let game = JoinedGame {
        typed,
        failure: None,
        setup: guest.setup().cloned(),
        record: None,
        shown: guest.view().clone(),
        behind: VecDeque::new(),
        seats: Seats::of(&guest),
        home,
        pending,
        guest: SyncCell::new(Some(guest)),
    };
    Ok(Session::new(game, attempt))
}

/// The source of a joined game.
pub(super) struct JoinedGame<G: Playable> {
    /// What the player joined with.
    pub typed: LastJoin,
    /// Why the connection has been given up.
    pub failure: Option<PlatformError>,
    /// A guest is not `Sync`, so what a shared reference must show is copied into the fields below. After the
    /// game it goes back to the lobby.
    guest: SyncCell<Option<Guest<G>>>,
    setup: Option<G::Setup>,
    /// The record, once the host has sent it.
    record: Option<Record<G>>,
    /// The position on screen.
    shown: G::View,
    /// The changes that have come since, each with its position. A host does not wait for this window's animations.
    behind: VecDeque<(Change<G>, G::View)>,
    seats: Seats,
    home: Home,
    pending: PendingMessages,
}

/// Who sits where, as a guest sees it.
#[derive(PartialEq)]
struct Seats {
    all: Vec<Seat>,
    /// One who only watches has none.
    own: Option<PlayerId>,
    /// Whether a robot of the host's plays that seat for now.
    is_lent: bool,
}

impl Seats {
    fn of<G: Playable>(guest: &Guest<G>) -> Self {
        Self {
            all: distinct::<G>(guest.seats()),
            own: guest.seat(),
            is_lent: guest.stand_in().is_some(),
        }
    }
}

/// A move that is made while the screen still shows an earlier position.
#[derive(Debug, thiserror::Error)]
#[error("wait for the last move to be shown")]
struct ScreenIsBehind;

impl<G: Playable> JoinedGame<G> {
    /// The connection, until the end has been shown. Its game may be ahead of the screen's.
    pub(super) fn guest(&mut self) -> Option<&mut Guest<G>> {
        self.guest.get().as_mut()
    }

    /// Queues all that the host has sent.
    fn take_in(&mut self) {
        let Some(mut guest) = self.guest.get().take() else {
            return;
        };
        while self.failure.is_none() && self.behind.len() <= MOST_BEHIND {
            match guest.step(Duration::ZERO) {
                Ok(Some(news)) => self.take_in_news(news, &guest),
                Ok(None) => break,
                Err(error) => self.failure = Some(error.into()),
            }
        }
        *self.guest.get() = Some(guest);
    }

    fn take_in_news(&mut self, news: News<G>, guest: &Guest<G>) {
        match news {
            News::Moved(played) => self.queue(Change::Move(played), guest),
            News::Notice(remark) => self.pending.remark = Some(remark),
            News::Warning(warning) => self.pending.warnings.push(warning),
            News::Refused(reason) => self.pending.refusal = Some(reason),
            News::Company => {
                let seats = Seats::of(guest);
                if seats != self.seats {
                    self.seats = seats;
                    self.queue(Change::Jump, guest);
                }
            }
            _ => self.queue(Change::Jump, guest),
        }
        if self.record.is_none()
            && let Some(game) = guest.finished()
        {
            self.record = Some(game.record().clone());
            if self.seats.own.is_some() {
                self.typed.keep_without_code(&self.home);
            }
            if let Some(file) = guest.notes_file(&self.home) {
                // Most games have none.
                let _ = std::fs::remove_file(file);
            }
        }
    }

    fn queue(&mut self, change: Change<G>, guest: &Guest<G>) {
        self.behind.push_back((change, guest.view().clone()));
    }
}

impl<G: Playable> GameSource<G> for JoinedGame<G> {
    fn view(&self) -> &G::View {
        &self.shown
    }

    fn seats(&self) -> &[Seat] {
        &self.seats.all
    }

    fn setup(&self) -> Option<&G::Setup> {
        self.setup.as_ref()
    }

    fn record(&self) -> Option<&Record<G>> {
        if self.behind.is_empty() {
            self.record.as_ref()
        } else {
            None
        }
    }

    fn is_local(&self, seat: PlayerId) -> bool {
        self.seats.own == Some(seat) && !self.seats.is_lent
    }

    fn is_shared(&self) -> bool {
        true
    }

    fn next_change(&mut self, wait: Option<Duration>) -> Option<Change<G>> {
        self.take_in();
        // The player's own move never waits for an animation.
        let is_own_turn = self.shown.turn().is_none_or(|seat| self.is_local(seat));
        let is_due = wait.is_some() || is_own_turn || self.behind.len() > MOST_BEHIND;
        if !is_due {
            return None;
        }
        let (change, view) = self.behind.pop_front()?;
        self.shown = view;
        Some(change)
    }

    fn play(&mut self, _seat: PlayerId, chosen: G::Move) -> Result<(), PlatformError> {
        if !self.behind.is_empty() {
            return Err(ScreenIsBehind.into());
        }
        Ok(self
            .guest()
            .ok_or(GuestError::NotConnected)?
            .play(&chosen)?)
    }

    fn resign(&mut self, _seat: PlayerId) -> Result<(), PlatformError> {
        Ok(self.guest().ok_or(GuestError::NotConnected)?.resign()?)
    }

    fn keep_notes(&mut self, attempt: &Attempt) {
        if self.record.is_none()
            && let Some(guest) = self.guest.get()
            && let Some(file) = guest.notes_file(&self.home)
        {
            notes::write(&file, attempt, &mut self.pending);
        }
    }
}
