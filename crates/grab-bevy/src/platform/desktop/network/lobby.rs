//! The host's lobby: the invitation, and the seats as guests come.

use bevy::prelude::*;
use bevy_egui::egui::{Label, Ui};
use grab_game::{Control, PlayerId};
use grab_match::Seat;
use grab_net::{BackgroundLobby, GuestId, Lobby, Place, Roster};
use grab_play::Playable;
use grab_play::plan::Plan;
use grab_play::platform::Robots;
use grab_play::players::{distinct, seat_title};

use super::hosted::HostStarter;
use super::roster;
use super::widgets::{WIDTH, invitation, row};
use crate::feedback::{Feedback, Sound};
use crate::frame::Present;
use crate::play::AvailableRobots;
use crate::states::{Dialog, remove};
use crate::ui::{Egui, dialog, emblem, widgets};

pub(super) fn plugin<G: Playable>(app: &mut App) {
    app.add_systems(OnExit(Dialog::Lobby), remove::<LobbyForm<G>>)
        .add_systems(
            Update,
            show::<G>
                .in_set(Present::Dialogs)
                .run_if(in_state(Dialog::Lobby)),
        );
}

/// What the dialog holds. Removing it stops the listening.
#[derive(Resource)]
pub(super) struct LobbyForm<G: Playable> {
    /// `None` once the game has been started.
    pub lobby: Option<BackgroundLobby>,
    /// How many guests the dialog shows.
    pub guests: usize,
    plan: Plan<G>,
    host_name: String,
}

impl<G: Playable> LobbyForm<G> {
    pub(super) fn new(lobby: Lobby, plan: Plan<G>, host_name: &str) -> Self {
        Self {
            lobby: Some(BackgroundLobby::new(lobby)),
            guests: 0,
            plan,
            host_name: host_name.to_owned(),
        }
    }

    /// Takes the lobby with its game, unless a guest has left a seat at the last moment.
    fn take_if_full(&mut self) -> Option<(Lobby, Plan<G>)> {
        let lobby = self.lobby.take()?.stop();
        let Some(seats) = lobby.room().roster().seats() else {
            self.lobby = Some(BackgroundLobby::new(lobby));
            return None;
        };
        let plan = Plan {
            seats: distinct::<G>(&seats),
            ..self.plan.clone()
        };
        Some((lobby, plan))
    }
}

/// The buttons that end the lobby.
enum Exit {
    Start,
    Close,
}

fn show<G: Playable>(
    mut form: If<ResMut<LobbyForm<G>>>,
    robots: Res<AvailableRobots<G>>,
    mut starter: HostStarter,
    mut next_dialog: ResMut<NextState<Dialog>>,
    mut feedback: Feedback,
    egui: Res<Egui>,
) {
    let form = &mut **form;
    let Some(lobby) = &mut form.lobby else {
        return;
    };
    let notice = lobby.notice();
    let roster = lobby.with(|lobby| lobby.room().roster().clone());
    let guests = seated_guests(&roster).count() + roster.watchers.len();
    if guests > form.guests {
        feedback.sound(Sound::Chime);
    }
    form.guests = guests;

    let seats = SeatRows {
        roster: &roster,
        host_name: &form.host_name,
        robots: &*robots.0,
    };
    // Escape does not close it, since that would send every guest away.
    let shown = dialog::dialog(&egui, &format!("Lobby for {}", G::TITLE), WIDTH, |ui| {
        dialog::body(ui, |ui| {
            ui.label("Your guests choose Join a Game in the Game menu, and enter these:");
            lobby.with(|lobby| {
                invitation(ui, lobby.room(), &mut feedback);
                widgets::section(ui, "Seats");
                seats.show(ui, lobby);
                watchers(ui, lobby, &roster);
            });
        });
        dialog::footer(ui, |ui| buttons(ui, &roster, notice.as_deref()))
    });
    if lobby.with(|lobby| *lobby.room().roster() != roster) {
        egui.request_repaint();
    }
    match shown.inner {
        Some(Exit::Start) => {
            // A start that fails later would hang up on every guest.
            if let Err(error) = starter.check::<G>(&roster) {
                feedback.notice("The game cannot start", error);
            } else if let Some((lobby, plan)) = form.take_if_full() {
                starter.start(lobby, plan);
                next_dialog.set(Dialog::Closed);
            }
        }
        Some(Exit::Close) => next_dialog.set(Dialog::Closed),
        None => {}
    }
}

fn buttons(ui: &mut Ui, roster: &Roster, notice: Option<&str>) -> Option<Exit> {
    let start = ui
        .add_enabled(roster.seats().is_some(), widgets::primary("Start"))
        .on_disabled_hover_text("Every seat needs a guest, a robot or you.");
    let close = ui.button("Close the lobby");
    let notice = widgets::faint(notice.unwrap_or("Waiting for guests…"));
    widgets::from_left(ui, |ui| ui.add(Label::new(notice).truncate()));
    if start.clicked() {
        Some(Exit::Start)
    } else {
        close.clicked().then_some(Exit::Close)
    }
}

/// A row for each seat, with the list of all who could have it.
struct SeatRows<'a, G: Playable> {
    roster: &'a Roster,
    host_name: &'a str,
    robots: &'a dyn Robots<G>,
}

/// Who is to have a seat.
enum Sitter {
    /// Whichever guest comes next.
    Open,
    /// A person or a robot at this machine.
    Here(Seat),
    Guest(GuestId),
}

impl<G: Playable> SeatRows<'_, G> {
    fn show(&self, ui: &mut Ui, lobby: &mut Lobby) {
        let colours = roster::colours::<G>(self.roster);
        for (seat, place) in self.roster.numbered() {
            let title = seat_title::<G>(seat.index());
            let mut chosen = None;
            row(ui, &title, |ui| {
                emblem::show(ui, seat, colours[seat.index()]);
                widgets::from_right(ui, |ui| {
                    if let Place::Guest(id, guest) = place {
                        remove_button(ui, lobby, *id, guest);
                    }
                    widgets::from_left(ui, |ui| {
                        let shown = roster::describe(place);
                        widgets::dropdown(ui, &title, ui.available_width(), &shown, |ui| {
                            chosen = self.list(ui, seat, place);
                        })
                    });
                });
            });
            match chosen {
                Some(Sitter::Open) => lobby.set_seat(seat, None),
                Some(Sitter::Here(sitter)) => lobby.set_seat(seat, Some(sitter)),
                Some(Sitter::Guest(id)) => lobby.seat_guest(seat, id),
                None => {}
            }
        }
    }

    /// Lists all who could have a seat, and returns another than its present sitter if that is picked.
    fn list(&self, ui: &mut Ui, seat: PlayerId, place: &Place) -> Option<Sitter> {
        let mut chosen = None;
        let mut offer = |label: &str, has_it: bool, sitter: Sitter| {
            if ui.selectable_label(has_it, label).clicked() && !has_it {
                chosen = Some(sitter);
            }
        };
        let is_open = *place == Place::Open;
        offer(&roster::describe(&Place::Open), is_open, Sitter::Open);
        if name_here(place, Control::Human).is_none() {
            let (label, person) = self.next_person(seat);
            offer(&label, false, Sitter::Here(person));
        }
        for (id, guest) in seated_guests(self.roster) {
            let has_it = matches!(place, Place::Guest(seated, _) if *seated == id);
            offer(&guest.label(), has_it, Sitter::Guest(id));
        }
        for watcher in &self.roster.watchers {
            if watcher.would_play {
                offer(&watcher.seat.label(), false, Sitter::Guest(watcher.id));
            }
        }
        for robot in self.robots.list() {
            let has_it = name_here(place, Control::Robot) == Some(&robot.name);
            offer(&robot.name, has_it, Sitter::Here(Seat::robot(&robot.name)));
        }
        chosen
    }

    /// The person at this screen who could take a seat, with a label: the host, unless the host has one.
    fn next_person(&self, seat: PlayerId) -> (String, Seat) {
        let is_hosts = |place| name_here(place, Control::Human) == Some(self.host_name);
        if self.roster.places.iter().any(is_hosts) {
            let person = Seat::human(&format!("Player {}", seat.0 + 1));
            ("Another person at this screen".to_owned(), person)
        } else {
            let host = Seat::human(self.host_name);
            (format!("{} (host)", self.host_name), host)
        }
    }
}

/// The name in a place, if a person or a robot at this machine has it, as `control` says.
fn name_here(place: &Place, control: Control) -> Option<&str> {
    match place {
        Place::Host(sitter) if sitter.control == control => Some(&sitter.name),
        _ => None,
    }
}

fn seated_guests(roster: &Roster) -> impl Iterator<Item = (GuestId, &Seat)> {
    roster.places.iter().filter_map(|place| match place {
        Place::Guest(id, seat) => Some((*id, seat)),
        _ => None,
    })
}

fn watchers(ui: &mut Ui, lobby: &mut Lobby, roster: &Roster) {
    if !roster.watchers.is_empty() {
        widgets::section(ui, "Watching");
    }
    for watcher in &roster.watchers {
        let mut text = watcher.seat.name.clone();
        if watcher.would_play {
            text.push_str(", who would like a seat");
        }
        ui.horizontal(|ui| {
            widgets::from_right(ui, |ui| {
                remove_button(ui, lobby, watcher.id, &watcher.seat);
                widgets::from_left(ui, |ui| ui.add(Label::new(text).truncate()));
            });
        });
    }
}

fn remove_button(ui: &mut Ui, lobby: &mut Lobby, id: GuestId, guest: &Seat) {
    let button = widgets::named(ui.button("×"), &format!("Remove {}", guest.name));
    if button.on_hover_text("Send away").clicked() {
        lobby.dismiss(id);
    }
}
