//! The host's lobby: the invitation, and the seats as guests come.

use bevy_egui::egui::{Context, Label, Ui};
use grab_game::{Control, Game, PlayerId};
use grab_match::Seat;
use grab_net::{BackgroundLobby, GuestId, Lobby, Place, Roster};
use grab_play::Playable;

use super::company::{self, WIDTH};
use super::host;
use crate::board::Board;
use crate::shell::robots::Robots;
use crate::shell::services::{Dialog, Services};
use crate::store::Plan;
use crate::ui::sound::Sound;
use crate::ui::{probe, widgets};

/// The dialog. Closing it stops the listening.
pub(super) struct HostLobby<B: Board> {
    /// `None` once the game has been started.
    lobby: Option<BackgroundLobby>,
    plan: Plan<B::Game>,
    name: String,
    /// How many guests the last frame showed.
    guests: usize,
}

/// Who is to have a seat.
enum Choice {
    Here(Option<Seat>),
    Guest(GuestId),
}

impl<B: Board> HostLobby<B> {
    /// The dialog for an open lobby, whose host has this name.
    pub(super) fn new(lobby: Lobby, plan: Plan<B::Game>, name: String) -> Self {
        Self {
            lobby: Some(BackgroundLobby::new(lobby)),
            plan,
            name,
            guests: 0,
        }
    }

    /// Starts the game, unless a guest has left a seat at the last moment.
    fn start(&mut self, services: &mut Services) {
        let Some(lobby) = self.lobby.take().map(BackgroundLobby::stop) else {
            return;
        };
        let Some(seats) = lobby.room().roster().seats() else {
            self.lobby = Some(BackgroundLobby::new(lobby));
            return;
        };
        let (plan, home) = (
            Plan {
                seats: company::distinct::<B>(&seats),
                ..self.plan.clone()
            },
            services.home.clone(),
        );
        services.start(Box::new(move |kit, _| {
            host::start::<B>(lobby, plan, &home, kit)
        }));
    }
}

fn seats<B: Board>(ui: &mut Ui, lobby: &mut Lobby, roster: &Roster, name: &str, robots: &Robots) {
    for ((seat, place), colour) in roster.numbered().zip(company::colours::<B>(roster)) {
        let (title, mut choice) = (company::title::<B>(seat.index()), None);
        company::row(ui, &title, |ui| {
            widgets::swatch(ui, colour);
            widgets::from_right(ui, |ui| {
                if let Place::Guest(id, sitter) = place {
                    remove_button(ui, lobby, *id, sitter);
                }
                let list = |ui: &mut Ui| choice = choices::<B>(ui, roster, seat, name, robots);
                widgets::from_left(ui, |ui| {
                    widgets::dropdown(
                        ui,
                        &title,
                        ui.available_width(),
                        &company::describe(place),
                        list,
                    )
                });
            });
        });
        match choice {
            Some(Choice::Here(sitter)) => lobby.set_seat(seat, sitter),
            Some(Choice::Guest(id)) => lobby.seat_guest(seat, id),
            None => {}
        }
    }
}

/// The list of all who could have a seat.
fn choices<B: Board>(
    ui: &mut Ui,
    roster: &Roster,
    seat: PlayerId,
    name: &str,
    robots: &Robots,
) -> Option<Choice> {
    let place = &roster.places[seat.index()];
    let is_person =
        |place: &Place| matches!(place, Place::Host(sitter) if sitter.control == Control::Human);
    let is_seated = roster
        .places
        .iter()
        .any(|it| is_person(it) && it.sitter().is_some_and(|sitter| sitter.name == name));
    let person = match is_seated {
        true => (
            "Another person at this screen".to_owned(),
            Seat::human(&format!("Player {}", seat.0 + 1)),
        ),
        false => (format!("{name} (host)"), Seat::human(name)),
    };
    let mut offers = vec![(
        company::describe(&Place::Open),
        *place == Place::Open,
        Choice::Here(None),
    )];
    offers.extend((!is_person(place)).then_some((person.0, false, Choice::Here(Some(person.1)))));
    for (id, guest) in guests(roster).filter(|&(id, _)| {
        roster
            .watchers
            .iter()
            .all(|it| it.id != id || it.would_play)
    }) {
        offers.push((
            guest.label(),
            matches!(place, Place::Guest(own, _) if *own == id),
            Choice::Guest(id),
        ));
    }
    for robot in robots.catalog.of(B::Game::KIND) {
        let is_taken = matches!(place, Place::Host(it) if it.control == Control::Robot && it.name == robot.name);
        offers.push((
            robot.name.clone(),
            is_taken,
            Choice::Here(Some(Seat::robot(&robot.name))),
        ));
    }
    let mut chosen = None;
    for (label, is_taken, choice) in offers {
        if ui.selectable_label(is_taken, label).clicked() && !is_taken {
            chosen = Some(choice);
        }
    }
    chosen
}

fn guests(roster: &Roster) -> impl Iterator<Item = (GuestId, &Seat)> {
    let seated = roster.places.iter().filter_map(|place| match place {
        Place::Guest(id, seat) => Some((*id, seat)),
        _ => None,
    });
    seated.chain(
        roster
            .watchers
            .iter()
            .map(|watcher| (watcher.id, &watcher.seat)),
    )
}

fn watchers(ui: &mut Ui, lobby: &mut Lobby, roster: &Roster) {
    if !roster.watchers.is_empty() {
        widgets::section(ui, "Watching");
    }
    for watcher in &roster.watchers {
        ui.horizontal(|ui| {
            widgets::from_right(ui, |ui| {
                remove_button(ui, lobby, watcher.id, &watcher.seat);
                let wish = if watcher.would_play {
                    ", who would like a seat"
                } else {
                    ""
                };
                widgets::from_left(ui, |ui| {
                    ui.add(Label::new(format!("{}{wish}", watcher.seat.name)).truncate())
                });
            });
        });
    }
}

fn remove_button(ui: &mut Ui, lobby: &mut Lobby, id: GuestId, guest: &Seat) {
    if widgets::named(ui.button("×"), &format!("Remove {}", guest.name))
        .on_hover_text("Send away")
        .clicked()
    {
        lobby.dismiss(id);
    }
}

impl<B: Board> Dialog for HostLobby<B> {
    fn show(&mut self, ctx: &Context, services: &mut Services) -> bool {
        let Some(lobby) = &mut self.lobby else {
            return false;
        };
        let notice = lobby.notice();
        let roster = lobby.with(|lobby| lobby.room().roster().clone());
        let count = guests(&roster).count();
        if count > self.guests {
            services.sounds.push(Sound::Chime);
        }
        self.guests = count;
        probe::fact(ctx, "guests", count);
        let (mut started, mut closed) = (false, false);
        // Escape does not close it, since that would send every guest away.
        widgets::dialog(ctx, &format!("Lobby for {}", B::Game::TITLE), WIDTH, |ui| {
            widgets::body(ui, |ui| {
                ui.label("Your guests choose Join a Game in the Game menu, and enter these:");
                lobby.with(|lobby| {
                    company::invitation(ui, lobby.room(), services);
                    widgets::section(ui, "Seats");
                    seats::<B>(ui, lobby, &roster, &self.name, &services.robots);
                    watchers(ui, lobby, &roster);
                });
            });
            widgets::footer(ui, |ui| {
                let start = ui.add_enabled(roster.seats().is_some(), widgets::primary("Start"));
                started = start
                    .on_disabled_hover_text("Every seat needs a guest, a robot or you.")
                    .clicked();
                closed = ui.button("Close the lobby").clicked();
                let notice = notice.as_deref().unwrap_or("Waiting for guests…");
                widgets::from_left(ui, |ui| {
                    ui.add(Label::new(widgets::faint(notice)).truncate())
                });
            });
        });
        if lobby.with(|lobby| *lobby.room().roster() != roster) {
            ctx.request_repaint();
        }
        if started {
            self.start(services);
        }
        self.lobby.is_some() && !closed
    }
}
