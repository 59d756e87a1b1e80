//! A live game that this window hosts.

use std::sync::Arc;
use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use grab_game::{PlayerId, View};
use grab_host::desktop::InstalledRobots;
use grab_match::{Record, Seat};
use grab_net::{BackgroundHost, GuestId, Host, Lobby, News, Place, Roster, Unfinished};
use grab_play::attempt::{Attempt, only};
use grab_play::opening::OpenError;
use grab_play::plan::Plan;
use grab_play::platform::PlatformError;
use grab_play::players::distinct;
use grab_play::session::Session;
use grab_play::source::{Change, GameSource};
use grab_play::words::sentence;
use grab_play::{Playable, with_game};
use jiff::Timestamp;

use super::pending::PendingMessages;
use crate::feedback::Feedback;
use crate::frame::{Advance, FrameStep, GameClock, WindowWaker};
use crate::platform::desktop::resources::{HomeFolder, Installed};
use crate::play::{Live, Loader};

/// Marks the games that a window hosts, among those of `grab-cli`.
pub(super) const AUTOSAVE_LABEL: &str = "window";

pub(super) fn plugin<G: Playable>(app: &mut App) {
    // Closing deletes the hosted game's autosave, so it comes after the game has gone into the history.
    app.add_systems(
        Update,
        attend::<G>
            .in_set(FrameStep::Advance)
            .after(Advance::Results),
    );
}

/// Stops hosting once every guest has the record, and passes the host's messages on, whatever is on screen.
fn attend<G: Playable>(mut live: If<ResMut<Live<G>>>, mut feedback: Feedback) {
    let Some(game) = live.source_as::<HostedGame<G>>() else {
        return;
    };
    if game.is_listening && game.host.is_delivered() {
        game.close();
    }
    game.pending.tell(&mut feedback);
}

/// Puts hosted games on screen.
#[derive(SystemParam)]
pub(super) struct HostStarter<'w, 's> {
    pub home: Res<'w, HomeFolder>,
    pub waker: Res<'w, WindowWaker>,
    installed: Res<'w, Installed>,
    clock: Res<'w, GameClock>,
    loader: Loader<'w, 's>,
}

impl HostStarter<'_, '_> {
    /// Checks that the robots of a lobby's own seats can be launched.
    pub(super) fn check<G: Playable>(&self, roster: &Roster) -> grab_host::Result<()> {
        self.installed.entrants(G::KIND, &sitters_here(roster))?;
        Ok(())
    }

    /// Starts a lobby's game.
    pub(super) fn start<G: Playable>(&mut self, lobby: Lobby, plan: Plan<G>) {
        let installed = Arc::clone(&self.installed);
        let home = self.home.0.clone();
        let now = self.clock.timestamp();
        self.loader.start(async move {
            let sitters = sitters_here(lobby.room().roster());
            let robots = installed
                .entrants(G::KIND, &sitters)
                .map_err(PlatformError::from)?;
            let game = plan.set_up()?;
            let host = Host::start(
                lobby,
                game,
                robots,
                &installed.runner,
                &home,
                AUTOSAVE_LABEL,
            );
            Ok(session(host, now))
        });
    }

    /// Goes on with an unfinished game, at its old address.
    pub(super) fn resume(&mut self, saved: Unfinished) {
        let installed = Arc::clone(&self.installed);
        let wake = self.waker.callback();
        let now = self.clock.timestamp();
        with_game!(saved.game(), G => self.loader.start(async move {
            resumed::<G>(&saved, &installed, wake, now)
        }));
    }
}

/// Who sits in each seat, with a person standing for every guest. A guest's robot runs on the guest's machine.
fn sitters_here(roster: &Roster) -> Vec<Seat> {
    let sitter = |place: &Place| match place {
        Place::Host(seat) => seat.clone(),
        _ => Seat::human(""),
    };
    roster.places.iter().map(sitter).collect()
}

fn resumed<G: Playable>(
    saved: &Unfinished,
    installed: &InstalledRobots,
    wake: impl Fn() + Send + Sync + 'static,
    now: Timestamp,
) -> Result<Session<G>, OpenError> {
    let robot = |_, seat: &Seat| Ok(installed.entrant(G::KIND, seat)?);
    let host = Host::resume(saved, saved.address(), robot, &installed.runner, wake)
        .map_err(PlatformError::from)?;
    Ok(session(host, now))
}

fn session<G: Playable>(host: Host<G>, now: Timestamp) -> Session<G> {
    let mut game = HostedGame {
        host: BackgroundHost::new(host),
        seats: Vec::new(),
        local_seats: Vec::new(),
        pending: PendingMessages::default(),
        is_listening: true,
    };
    game.update_seats();
    let mut attempt = Attempt::of(game.host.shown().record(), now);
    attempt.player = only(&game.local_seats);
    Session::new(game, attempt)
}

/// The source of a hosted game.
pub(super) struct HostedGame<G: Playable> {
    host: BackgroundHost<G>,
    seats: Vec<Seat>,
    /// The seats of the people at this screen.
    local_seats: Vec<PlayerId>,
    pending: PendingMessages,
    is_listening: bool,
}

impl<G: Playable> HostedGame<G> {
    /// Locks the host for a moment, during which it serves no guest. Its game may be ahead of the screen's.
    pub(super) fn with_host<T>(&self, look: impl FnOnce(&Host<G>) -> T) -> T {
        self.host.look(look)
    }

    pub(super) fn roster(&self) -> Roster {
        self.with_host(|host| host.room().roster().clone())
    }

    pub(super) fn is_over(&self) -> bool {
        self.view().turn().is_none()
    }

    pub(super) fn is_listening(&self) -> bool {
        self.is_listening
    }

    /// Stops listening.
    pub(super) fn close(&mut self) {
        self.is_listening = false;
        if let Err(error) = self.host.close() {
            self.pending.remark = Some(sentence(error));
        }
    }

    /// Has a robot play a guest's seat until the guest takes it back.
    pub(super) fn lend(
        &mut self,
        seat: PlayerId,
        robot: &Seat,
        installed: &InstalledRobots,
    ) -> Result<(), PlatformError> {
        let robot = installed.entrant(G::KIND, robot)?;
        Ok(self.host.act(|host| host.give_to_robot(seat, robot))?)
    }

    /// Gives a seat for good to a guest who has been watching.
    pub(super) fn give(&mut self, seat: PlayerId, guest: GuestId) -> Result<(), PlatformError> {
        Ok(self.host.act(|host| host.give_to_guest(seat, guest))?)
    }

    fn update_seats(&mut self) {
        self.seats = distinct::<G>(self.host.shown().seats());
        let seats = PlayerId::all(self.seats.len());
        self.local_seats =
            self.with_host(|host| seats.filter(|&seat| host.is_local(seat)).collect());
    }
}

impl<G: Playable> GameSource<G> for HostedGame<G> {
    fn view(&self) -> &G::View {
        self.host.shown().view()
    }

    fn seats(&self) -> &[Seat] {
        &self.seats
    }

    fn setup(&self) -> Option<&G::Setup> {
        Some(&self.host.shown().record().setup)
    }

    fn record(&self) -> Option<&Record<G>> {
        Some(self.host.shown().record())
    }

    fn is_local(&self, seat: PlayerId) -> bool {
        self.local_seats.contains(&seat)
    }

    fn is_shared(&self) -> bool {
        true
    }

    fn next_change(&mut self, wait: Option<Duration>) -> Option<Change<G>> {
        loop {
            // The game does not wait for this screen, which shows others' moves at its own pace.
            let is_due = |seat| wait.is_some() || self.local_seats.contains(&seat);
            match self.host.next(is_due)? {
                News::Moved(played) => return Some(Change::Move(played)),
                News::Notice(remark) => self.pending.remark = Some(remark),
                News::Warning(warning) => self.pending.warnings.push(warning),
                _ => {
                    self.update_seats();
                    return Some(Change::Jump);
                }
            }
        }
    }

    fn play(&mut self, seat: PlayerId, chosen: G::Move) -> Result<(), PlatformError> {
        Ok(self.host.act(|host| host.play(seat, chosen))?)
    }

    fn resign(&mut self, seat: PlayerId) -> Result<(), PlatformError> {
        Ok(self.host.act(|host| host.resign(seat))?)
    }
}
