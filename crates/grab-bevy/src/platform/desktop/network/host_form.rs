//! The form that comes before anything listens: who the host is, where it listens, and the games that it may resume.

use std::net::{Ipv4Addr, SocketAddr};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Label, Ui};
use grab_game::Control;
use grab_host::Home;
use grab_match::Seat;
use grab_net::{Lobby, Unfinished};
use grab_play::plan::Plan;
use grab_play::platform::PlatformError;
use grab_play::settings::{NAME_LENGTH, Settings};

use super::chat_box::ChatBox;
use super::guest_lobby::GuestLobby;
use super::host_lobby::{AUTOSAVE_LABEL, ChooseGame, HostLobby, NextGame};
use super::hosted::{HOST, HostStarter};
use super::unfinished::{Decision, UnfinishedGames};
use super::widgets::{WIDTH, field_row, row};
use crate::board::ClientGame;
use crate::frame::{FrameStep, Present};
use crate::menus::options::form::HostWanted;
use crate::platform::desktop::resources::HomeFolder;
use crate::play::NewGames;
use crate::states::{Dialog, remove, shows};
use crate::storage::UserSettings;
use crate::ui::{Egui, dialog, widgets};

const PORT_DIGITS: usize = 5;
const REACHES: [(bool, &str); 2] = [(false, "Other computers"), (true, "This computer only")];

pub(super) fn plugin<G: ClientGame>(app: &mut App) {
    let has_form = resource_exists::<HostForm<G>>;
    app.add_systems(
        OnEnter(Dialog::Host),
        open_remembered::<G>
            .run_if(shows(G::KIND))
            .run_if(not(has_form)),
    )
    .add_systems(OnExit(Dialog::Host), remove::<HostForm<G>>)
    .add_systems(
        Update,
        (
            show::<G>.in_set(Present::Dialogs).run_if(has_form),
            open_wanted::<G>
                .in_set(FrameStep::Present)
                .after(Present::Dialogs),
        ),
    );
}

#[derive(Resource)]
struct HostForm<G: ClientGame> {
    plan: Plan<G>,
    name: String,
    port: String,
    unfinished: UnfinishedGames,
    problem: Option<PlatformError>,
}

#[derive(Debug, thiserror::Error)]
#[error("a port is a whole number up to 65535")]
struct BadPort;

/// Makes the form for the game on screen, as it was chosen last. A window that is hosting already goes to its lobby.
fn open_remembered<G: ClientGame>(
    mut commands: Commands,
    new_games: NewGames<G>,
    home: Res<HomeFolder>,
    lobby: Option<Res<HostLobby>>,
) {
    if lobby.is_some() {
        commands.set_state(Dialog::Lobby);
        return;
    }
    let plan = new_games.plan(&new_games.remembered());
    commands.insert_resource(HostForm::new(plan, &new_games.settings, &home));
}

/// Opens the form for the game that Options shows, or takes that game to the lobby that is open.
fn open_wanted<G: ClientGame>(
    mut commands: Commands,
    mut wanted: MessageReader<HostWanted<G>>,
    settings: Res<UserSettings>,
    home: Res<HomeFolder>,
    lobby: Option<Res<HostLobby>>,
    mut next_dialog: ResMut<NextState<Dialog>>,
) {
    let Some(HostWanted(plan)) = wanted.read().last() else {
        return;
    };
    if lobby.is_some() {
        commands.write_message(ChooseGame(G::KIND));
        next_dialog.set(Dialog::Lobby);
    } else {
        commands.insert_resource(HostForm::new(plan.clone(), &settings, &home));
        next_dialog.set(Dialog::Host);
    }
}

fn show<G: ClientGame>(
    mut form: ResMut<HostForm<G>>,
    mut form_buttons: FormButtons<G>,
    egui: Res<Egui>,
) {
    let shown = dialog::dialog(&egui, "Host a game", WIDTH, |ui| {
        dialog::body(ui, |ui| {
            match form.unfinished.show(ui) {
                Some(Decision::Resume(saved)) => form_buttons.resume(saved),
                Some(Decision::Discard(saved)) => {
                    form.problem = saved.discard().err().map(PlatformError::from);
                    if form.problem.is_some() {
                        form.unfinished.put_back(saved);
                    }
                }
                None => {}
            }
            if form.game_row(ui) {
                form_buttons.next_dialog.set(Dialog::Options);
            }
            form.fields(ui, &mut form_buttons.new_games.settings);
        });
        dialog::footer(ui, |ui| {
            if ui.add(widgets::primary("Open the lobby")).clicked() {
                form.problem = form_buttons.open_lobby(&form).err();
            }
            ui.button("Cancel").clicked()
        })
    });
    if shown.is_dismissed || shown.inner {
        form_buttons.next_dialog.set(Dialog::Closed);
    }
}

impl<G: ClientGame> HostForm<G> {
    fn new(plan: Plan<G>, settings: &Settings, home: &Home) -> Self {
        let (unfinished, unreadable) = Unfinished::list(home);
        let name = match first_person(&plan.seats).map(|own| plan.seats[own].name.trim()) {
            None | Some("") => settings.player_name.clone(),
            Some(name) => name.to_owned(),
        };
        Self {
            plan,
            name,
            port: settings.host_port.to_string(),
            unfinished: UnfinishedGames::new(unfinished),
            problem: unreadable.into_iter().next().map(PlatformError::from),
        }
    }

    /// Returns whether Options was pressed.
    fn game_row(&self, ui: &mut Ui) -> bool {
        let game = format!("{} for {}", G::TITLE, self.plan.seats.len());
        let tip = "Change the board, the rules and the seats, and then choose Host… there";
        row(ui, "Game", |ui| {
            ui.label(widgets::strong(game));
            widgets::from_right(ui, |ui| widgets::action(ui, true, "Options…", tip))
        })
    }

    fn fields(&mut self, ui: &mut Ui, settings: &mut Settings) {
        field_row(ui, "Your name", &mut self.name, HOST, NAME_LENGTH);
        row(ui, "Open to", |ui| {
            widgets::tabs(ui, &mut settings.host_locally, &REACHES)
        });
        field_row(ui, "Port", &mut self.port, "Any free one", PORT_DIGITS);

        let advice = "Only guests with the code get in. Your firewall may ask whether to allow Grab. For guests on the \
                      internet, forward this TCP port on your router.";
        ui.add(Label::new(widgets::faint(advice)).wrap());
        if let Some(problem) = &self.problem {
            widgets::problem(ui, problem);
        }
    }

    fn own_name(&self) -> &str {
        match self.name.trim() {
            "" => HOST,
            name => name,
        }
    }

    /// The port that is typed. 0 stands for any free one.
    fn port(&self) -> Result<u16, BadPort> {
        match self.port.trim() {
            "" => Ok(0),
            typed => typed.parse().map_err(|_| BadPort),
        }
    }
}

/// The ways out of the form.
#[derive(SystemParam)]
struct FormButtons<'w, 's, G: ClientGame> {
    commands: Commands<'w, 's>,
    starter: HostStarter<'w, 's>,
    new_games: NewGames<'w, G>,
    next_dialog: ResMut<'w, NextState<Dialog>>,
}

impl<G: ClientGame> FormButtons<'_, '_, G> {
    fn resume(&mut self, saved: Unfinished) {
        self.commands.insert_resource(ChatBox::default());
        self.commands.remove_resource::<GuestLobby>();
        self.starter.resume(saved);
        self.next_dialog.set(Dialog::Closed);
    }

    fn open_lobby(&mut self, form: &HostForm<G>) -> Result<(), PlatformError> {
        let settings = &mut self.new_games.settings;
        let ip = if settings.host_locally {
            Ipv4Addr::LOCALHOST
        } else {
            Ipv4Addr::UNSPECIFIED
        };
        settings.host_port = form.port()?;
        let home = &self.starter.home;
        let lobby = Lobby::open_or_restore(
            &SocketAddr::from((ip, settings.host_port)).into(),
            None,
            G::KIND,
            lobby_seats(&form.plan.seats, form.own_name()),
            self.starter.waker.callback(),
            home,
            AUTOSAVE_LABEL,
        )?;
        if settings.player_name.is_empty() {
            settings.player_name = form.name.trim().to_owned();
        }
        self.commands.insert_resource(ChatBox::default());
        self.commands.remove_resource::<GuestLobby>();
        let next = NextGame::<G>::new(form.plan.options.clone(), form.plan.seed);
        HostLobby::open(&mut self.commands, lobby, form.own_name(), next, home);
        self.next_dialog.set(Dialog::Lobby);
        Ok(())
    }
}

fn first_person(seats: &[Seat]) -> Option<usize> {
    seats.iter().position(|seat| seat.control == Control::Human)
}

/// The seats that a lobby starts with, where `None` is open for a guest.
///
/// The first person is the host, and any others are guests. Without others, a guest takes a robot's seat.
fn lobby_seats(planned: &[Seat], own_name: &str) -> Vec<Option<Seat>> {
    let own = first_person(planned);
    let mut seats = Vec::new();
    for (index, mut seat) in planned.iter().cloned().enumerate() {
        if Some(index) == own {
            seat.name = own_name.to_owned();
            seats.push(Some(seat));
        } else if seat.control == Control::Robot {
            seats.push(Some(seat));
        } else {
            seats.push(None);
        }
    }
    if !seats.contains(&None) {
        let first_robot = if own == Some(0) { 1 } else { 0 };
        seats[first_robot] = None;
    }
    seats
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lobby_always_has_a_seat_for_a_guest() {
        let person = || Seat::human("");
        let robot = || Seat::robot("Ace");
        let host = || Some(Seat::human("Jan"));
        assert_eq!(
            lobby_seats(&[person(), robot(), robot()], "Jan"),
            [host(), None, Some(robot())]
        );
        assert_eq!(
            lobby_seats(&[robot(), person(), person()], "Jan"),
            [Some(robot()), host(), None]
        );
        assert_eq!(
            lobby_seats(&[robot(), robot()], "Jan"),
            [None, Some(robot())]
        );
    }
}
