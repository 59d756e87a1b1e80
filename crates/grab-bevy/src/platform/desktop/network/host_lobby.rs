//! The lobby that this window keeps open: before its first game, and from the end of each game to the next.

use bevy::prelude::*;
use bevy::tasks::Task;
use grab_game::{Control, Options, Seed};
use grab_host::Home;
use grab_match::Seat;
use grab_net::{BackgroundLobby, Lobby, Proposal, Room, Roster};
use grab_play::draft::Draft;
use grab_play::plan::Plan;
use grab_play::platform::PlatformError;
use grab_play::players::distinct;
use grab_play::{GameKind, Playable};

use super::chat_box::ChatBox;
use super::roster;
use crate::feedback::{Feedback, Notice, Sound};
use crate::frame::{Advance, FrameStep, Present, WindowWaker};
use crate::play::{LeaveGame, NewGames};
use crate::states::Dialog;

/// Marks the lobbies and games that a window hosts, among those of `grab-cli`.
pub(super) const AUTOSAVE_LABEL: &str = "window";

pub(super) fn plugin(app: &mut App) {
    app.add_message::<ChooseGame>()
        .add_systems(Update, attend.in_set(Advance::Requests))
        .add_observer(close);
}

/// Closes the lobby when another game comes on screen.
fn close(_: On<LeaveGame>, mut commands: Commands, dialog: Option<Res<State<Dialog>>>) {
    commands.remove_resource::<HostLobby>();
    if dialog.is_some_and(|dialog| *dialog == Dialog::Lobby) {
        commands.set_state(Dialog::Closed);
    }
}

pub(super) fn game_plugin<G: Playable>(app: &mut App) {
    app.add_systems(
        Update,
        (
            choose_game::<G>.in_set(Advance::Requests),
            propose::<G>
                .in_set(FrameStep::Present)
                .after(Present::Dialogs),
        ),
    );
}

/// The lobby, whether or not its dialog is up. Removing it stops the listening.
#[derive(Resource)]
pub(super) struct HostLobby {
    pub lobby: BackgroundLobby,
    pub host_name: String,
    /// How many guests have come to it.
    pub guests: usize,
}

impl HostLobby {
    /// Keeps a lobby open, and its code safe.
    pub(super) fn open<G: Playable>(
        commands: &mut Commands,
        mut lobby: Lobby,
        host_name: &str,
        next: NextGame<G>,
        home: &Home,
    ) {
        if let Err(error) = lobby.save(home, AUTOSAVE_LABEL) {
            let text = format!("if Grab is killed, the next lobby has another code: {error}");
            commands.write_message(Notice::new("Saving failed", text));
        }
        commands.insert_resource(next);
        commands.insert_resource(Self {
            lobby: BackgroundLobby::new(lobby),
            host_name: host_name.to_owned(),
            guests: 0,
        });
    }

    pub(super) fn roster(&self) -> Roster {
        self.lobby.look(|room| room.roster().clone())
    }

    pub(super) fn game(&self) -> GameKind {
        self.lobby.look(Room::game)
    }
}

/// The game that the host is choosing, while it is one of `G`.
#[derive(Resource)]
pub(super) struct NextGame<G: Playable> {
    /// Its seats only follow the lobby's.
    pub draft: Draft<G>,
    /// Why it cannot be set up.
    pub problem: Option<PlatformError>,
    /// What the last task was started for.
    ordered: Option<BoardKey<G>>,
    making: Option<Task<Result<Proposal, PlatformError>>>,
}

/// All that a set-up depends on.
type BoardKey<G> = (<G as grab_game::Game>::Options, Vec<Control>, Seed);

impl<G: Playable> NextGame<G> {
    pub(super) fn new(mut options: G::Options, seed: Seed) -> Self {
        // The board is fitted to the window anew.
        for field in G::Options::FIELDS {
            if G::FITTED_OPTIONS.contains(&field.name) {
                field.set(&mut options, field.get(&G::Options::default()));
            }
        }
        let draft = Draft {
            options,
            is_random: false,
            seats: Vec::new(),
            seed,
        };
        Self {
            draft,
            problem: None,
            ordered: None,
            making: None,
        }
    }

    /// Whether everyone has been sent the game as it now stands.
    pub(super) fn is_proposed(&self) -> bool {
        self.ordered.is_some() && self.making.is_none() && self.problem.is_none()
    }

    /// The game that everyone has been sent, with these seats.
    pub(super) fn plan(&self, seats: &[Seat]) -> Option<Plan<G>> {
        let (options, _, seed) = self.ordered.clone()?;
        Some(Plan {
            options,
            seats: distinct::<G>(seats),
            seed,
        })
    }
}

/// Makes the lobby's next game one of this kind, as the player chose it last.
#[derive(Message)]
pub(super) struct ChooseGame(pub GameKind);

/// Passes the chat on, and chimes for each guest who comes.
fn attend(mut host: If<ResMut<HostLobby>>, mut chat: ResMut<ChatBox>, mut feedback: Feedback) {
    let host = &mut **host;
    let guests = host.lobby.with(|lobby| {
        chat.send(&mut feedback, |text| {
            lobby.say(&host.host_name, text);
            Ok(())
        });
        chat.hear(lobby.room().chat(), &mut feedback);
        let roster = lobby.room().roster();
        roster::seated_guests(roster).count() + roster.watchers.len() - roster.lingering.len()
    });
    if guests > host.guests {
        feedback.sound(Sound::Chime);
    }
    host.guests = guests;
}

fn choose_game<G: Playable>(
    mut commands: Commands,
    mut choices: MessageReader<ChooseGame>,
    mut host: If<ResMut<HostLobby>>,
    new_games: NewGames<G>,
) {
    if choices.read().last().is_none_or(|it| it.0 != G::KIND) {
        return;
    }
    let plan = new_games.plan(&new_games.remembered());
    let is_robot = |seat: &&Seat| seat.control == Control::Robot;
    let robots: Vec<_> = plan.seats.iter().filter(is_robot).collect();
    let robot = |index: usize| match robots.get(index) {
        Some(&seat) => seat.clone(),
        None => new_games.robots().usual(index),
    };
    let people = roster::people(&host.roster());
    let seats = plan.seats.len().max(people).min(*G::SEATS.end());
    host.lobby
        .with(|lobby| lobby.set_game(G::KIND, seats, robot));
    commands.insert_resource(NextGame::<G>::new(plan.options, plan.seed));
}

/// Sets the chosen game up whenever it has changed, and shows it to everyone. Only one is made at a time, so that
/// dragging a slider does not pile up work.
fn propose<G: Playable>(
    mut commands: Commands,
    mut next: If<ResMut<NextGame<G>>>,
    host: Option<ResMut<HostLobby>>,
    new_games: NewGames<G>,
    waker: Res<WindowWaker>,
) {
    let Some(mut host) = host.filter(|host| host.game() == G::KIND) else {
        commands.remove_resource::<NextGame<G>>();
        return;
    };
    if let Some(made) = waker.take_finished(&mut next.making) {
        next.problem = None;
        match made {
            Ok(proposal) => host.lobby.with(|lobby| lobby.propose(proposal)),
            Err(problem) => next.problem = Some(problem),
        }
        waker.wake_by_ref();
    }
    next.draft.seats = host.roster().expected_seats();
    let plan = new_games.plan(&next.draft);
    let controls = plan.seats.iter().map(|seat| seat.control).collect();
    let key = Some((plan.options.clone(), controls, plan.seed));
    if next.making.is_none() && next.ordered != key {
        next.ordered = key;
        next.making = Some(waker.spawn(async move { Ok(Proposal::of(&plan.set_up()?)) }));
    }
}
