//! A live game that this window hosts.

use std::sync::Arc;
use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use grab_game::{Control, PlayerId, View};
use grab_host::desktop::InstalledRobots;
use grab_match::{Match, Record, Seat};
use grab_net::{BackgroundHost, GuestId, Host, HostError, Lobby, News, Place, Roster, Unfinished};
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

use super::chat_box::ChatBox;
use super::host_lobby::{AUTOSAVE_LABEL, HostLobby, NextGame};
use super::notes;
use super::pending::PendingMessages;
use crate::feedback::Feedback;
use crate::frame::{Advance, FrameStep, GameClock, WindowWaker};
use crate::platform::desktop::resources::{HomeFolder, Installed};
use crate::play::{FreshSeeds, Live, Loader};

/// The name of a host who gives none.
pub(super) const HOST: &str = "Host";

pub(super) fn plugin<G: Playable>(app: &mut App) {
    // Opening the lobby again deletes the hosted game's autosave, so it comes after the game has gone into the history.
    app.add_systems(
        Update,
        attend::<G>
            .in_set(FrameStep::Advance)
            .after(Advance::Results),
    );
}

/// Passes messages and the chat on, whatever is on screen, and opens the lobby again once the end has been shown.
fn attend<G: Playable>(
    mut commands: Commands,
    mut live: If<ResMut<Live<G>>>,
    mut chat: ResMut<ChatBox>,
    seeds: Res<FreshSeeds>,
    home: Res<HomeFolder>,
    mut feedback: Feedback,
) {
    let Some(game) = live.source_as::<HostedGame<G>>() else {
        return;
    };
    if let Stage::Running(host) = &mut game.stage {
        chat.send(&mut feedback, |text| {
            host.act(|host| host.say(&game.host_name, text));
            Ok(())
        });
        host.look(|host| chat.hear(host.room().chat(), &mut feedback));
    }
    if let Some(lobby) = game.reopen_if_over() {
        let options = game.shown().record().options.clone();
        let next = NextGame::<G>::new(options, (seeds.0)(G::KIND));
        HostLobby::open(&mut commands, lobby, &game.host_name, next, &home);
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
    /// Starts a lobby's game.
    pub(super) fn start<G: Playable>(&mut self, lobby: Lobby, plan: Plan<G>, host_name: String) {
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
            Ok(session(host, host_name, now))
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
pub(super) fn sitters_here(roster: &Roster) -> Vec<Seat> {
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
    let own_name = host
        .room()
        .roster()
        .places
        .iter()
        .find_map(|place| match place {
            Place::Host(seat) if seat.control == Control::Human => Some(seat.name.clone()),
            _ => None,
        });
    Ok(session(host, own_name.unwrap_or(HOST.to_owned()), now))
}

fn session<G: Playable>(host: Host<G>, host_name: String, now: Timestamp) -> Session<G> {
    let orders = host.notes_file().and_then(|file| notes::read_orders(&file));
    let mut game = HostedGame {
        stage: Stage::Running(BackgroundHost::new(host)),
        host_name,
        seats: Vec::new(),
        local_seats: Vec::new(),
        pending: PendingMessages::default(),
    };
    game.update_seats();
    let mut attempt = Attempt::of(game.shown().record(), now);
    attempt.player = only(&game.local_seats);
    // Even if it is resumed, it has had no hints and no second tries.
    attempt.assisted = false;
    attempt.orders = orders.unwrap_or_default();
    Session::new(game, attempt)
}

/// The source of a hosted game.
pub(super) struct HostedGame<G: Playable> {
    stage: Stage<G>,
    /// The name under which the host speaks.
    host_name: String,
    seats: Vec<Seat>,
    /// The seats of the people at this screen.
    local_seats: Vec<PlayerId>,
    pending: PendingMessages,
}

enum Stage<G: Playable> {
    Running(BackgroundHost<G>),
    /// The connections have gone back to the lobby.
    Over(Match<G>),
}

/// Something that is asked of a game after its end.
#[derive(Debug, thiserror::Error)]
#[error("the game is over")]
struct GameIsOver;

impl<G: Playable> HostedGame<G> {
    /// The host, until the game is over. Its game may be ahead of the screen's.
    pub(super) fn host(&self) -> Option<&BackgroundHost<G>> {
        match &self.stage {
            Stage::Running(host) => Some(host),
            Stage::Over(_) => None,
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
        robot.check_edition(self.view().edition())?;
        self.act(|host| host.give_to_robot(seat, robot))
    }

    /// Gives a seat for good to a guest who has been watching.
    pub(super) fn give(&mut self, seat: PlayerId, guest: GuestId) -> Result<(), PlatformError> {
        self.act(|host| host.give_to_guest(seat, guest))
    }

    fn act(
        &mut self,
        act: impl FnOnce(&mut Host<G>) -> Result<(), HostError>,
    ) -> Result<(), PlatformError> {
        match &mut self.stage {
            Stage::Running(host) => Ok(host.act(act)?),
            Stage::Over(_) => Err(GameIsOver.into()),
        }
    }

    /// The game as far as the screen has shown it.
    fn shown(&self) -> &Match<G> {
        match &self.stage {
            Stage::Running(host) => host.shown(),
            Stage::Over(game) => game,
        }
    }

    /// The lobby for a rematch, at the first call after the end has been shown.
    fn reopen_if_over(&mut self) -> Option<Lobby> {
        let shown = self.host()?.shown();
        if shown.view().turn().is_some() {
            return None;
        }
        let over = Stage::Over(shown.clone());
        let Stage::Running(host) = std::mem::replace(&mut self.stage, over) else {
            return None;
        };
        let (lobby, deleted) = host.reopen();
        if let Err(error) = deleted {
            self.pending.remark = Some(sentence(error));
        }
        Some(lobby)
    }

    fn update_seats(&mut self) {
        self.seats = distinct::<G>(self.shown().seats());
        let seats = PlayerId::all(self.seats.len());
        if let Some(host) = self.host() {
            self.local_seats =
                host.look(|host| seats.filter(|&seat| host.is_local(seat)).collect());
        }
    }
}

impl<G: Playable> GameSource<G> for HostedGame<G> {
    fn view(&self) -> &G::View {
        self.shown().view()
    }

    fn seats(&self) -> &[Seat] {
        &self.seats
    }

    fn setup(&self) -> Option<&G::Setup> {
        Some(&self.shown().record().setup)
    }

    fn record(&self) -> Option<&Record<G>> {
        Some(self.shown().record())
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
            let Stage::Running(host) = &mut self.stage else {
                return None;
            };
            match host.next(is_due)? {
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
        self.act(|host| host.play(seat, chosen))
    }

    fn resign(&mut self, seat: PlayerId) -> Result<(), PlatformError> {
        self.act(|host| host.resign(seat))
    }

    fn keep_notes(&mut self, attempt: &Attempt) {
        if let Some(file) = self.host().and_then(|host| host.look(Host::notes_file)) {
            notes::write(&file, attempt, &mut self.pending);
        }
    }
}
