//! The seats and the watchers in the host's lobby, which the host can change.

use bevy_egui::egui::{Label, Ui};
use grab_game::{Control, PlayerId};
use grab_match::Seat;
use grab_net::{GuestId, Lobby, Place, Roster};
use grab_play::Playable;
use grab_play::platform::Robots;
use grab_play::players::seat_title;

use super::roster::{self, as_host, seated_guests};
use super::widgets::row;
use crate::ui::{emblem, widgets};

/// A row for each seat, with the list of all who could have it.
pub(super) struct SeatRows<'a, G: Playable> {
    pub roster: &'a Roster,
    pub host_name: &'a str,
    pub robots: &'a dyn Robots<G>,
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
    pub(super) fn show(&self, ui: &mut Ui, lobby: &mut Lobby) {
        self.heading(ui, lobby);
        self.seats(ui, lobby);
        watchers(ui, lobby, self.roster);
    }

    /// The title, and the buttons that change the number of seats if the game allows that.
    fn heading(&self, ui: &mut Ui, lobby: &mut Lobby) {
        if G::SEATS.start() == G::SEATS.end() {
            widgets::section(ui, "Seats");
            return;
        }
        let count = self.roster.places.len();
        let changes = [
            ("One more", "Add a seat", count + 1),
            (
                "One fewer",
                "Take a seat away, a robot's if there is one",
                count - 1,
            ),
        ];
        ui.horizontal(|ui| {
            ui.vertical(|ui| widgets::section(ui, "Seats"));
            widgets::from_right(ui, |ui| {
                for (label, tip, seats) in changes {
                    if widgets::action(ui, G::SEATS.contains(&seats), label, tip) {
                        lobby.resize(seats, |index| self.robots.usual(index));
                    }
                }
            });
        });
    }

    fn seats(&self, ui: &mut Ui, lobby: &mut Lobby) {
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
            (as_host(self.host_name), host)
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
