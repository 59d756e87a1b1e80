//! A live game that this window hosts.

use std::time::Duration;

use bevy_egui::egui::{Label, Ui};
use grab_game::{Game, PlayerId, View};
use grab_host::{Entrant, Error, Home};
use grab_match::{Match, Record, Seat};
use grab_net::{BackgroundHost, Host, Lobby, Place, Roster, Unfinished};
use grab_play::Playable;

use super::{LABEL, company};
use crate::board::{Board, MoveOf, SetupOf, ViewOf};
use crate::shell::feed::{Feed, News};
use crate::shell::live::Live;
use crate::shell::services::{Kit, Opened, Services};
use crate::store::Plan;
use crate::store::history::Notes;
use crate::ui::widgets;

const MENU_WIDTH: f32 = 400.0;

/// Starts a lobby's game.
pub(super) fn start<B: Board>(lobby: Lobby, plan: Plan<B::Game>, home: &Home, kit: &Kit) -> Opened {
    let own = lobby
        .room()
        .roster()
        .places
        .iter()
        .map(|place| match place {
            Place::Host(seat) => seat.clone(),
            _ => Seat::human(""),
        });
    let robots = kit.robots.entrants(B::Game::KIND, &Vec::from_iter(own))?;
    let game =
        Match::new(plan.options, plan.seats, plan.seed).map_err(|invalid| invalid.to_string())?;
    Ok(Hosting::<B>::live(Host::start(
        lobby,
        game,
        robots,
        &kit.robots.runner,
        home,
        LABEL,
    )))
}

/// Goes on with an unfinished game, at its old address.
pub(super) fn resume<B: Board>(saved: &Unfinished, kit: &Kit) -> Opened {
    let robot = |_, seat: &Seat| kit.robots.entrant(B::Game::KIND, seat).map_err(Error::new);
    let host = Host::resume(
        saved,
        saved.address(),
        robot,
        &kit.robots.runner,
        kit.waker.callback(),
    );
    Ok(Hosting::<B>::live(host.map_err(|error| error.to_string())?))
}

struct Hosting<B: Board> {
    host: BackgroundHost<B::Game>,
    seats: Vec<Seat>,
    /// The seats of the people at this screen.
    locals: Vec<PlayerId>,
    notice: Option<String>,
    warning: Option<String>,
    is_listening: bool,
}

impl<B: Board> Hosting<B> {
    fn live(host: Host<B::Game>) -> Box<Live<B>> {
        let mut hosting = Self {
            host: BackgroundHost::new(host),
            seats: Vec::new(),
            locals: Vec::new(),
            notice: None,
            warning: None,
            is_listening: true,
        };
        hosting.note_seats();
        let mut notes = Notes::of(hosting.host.shown().record());
        notes.player = match hosting.locals[..] {
            [only] => Some(only),
            _ => None,
        };
        Box::new(Live::new(Box::new(hosting), notes))
    }

    fn note_seats(&mut self) {
        self.seats = company::distinct::<B>(self.host.shown().seats());
        let seats = PlayerId::all(self.seats.len());
        self.locals = self
            .host
            .look(|host| seats.filter(|&seat| host.is_local(seat)).collect());
    }

    fn roster(&self) -> Roster {
        self.host.look(|host| host.room().roster().clone())
    }

    fn is_over(&self) -> bool {
        self.view().turn().is_none()
    }

    fn close(&mut self) {
        self.is_listening = false;
        self.notice = self.host.close().err().map(widgets::sentence);
    }

    fn lend(&mut self, seat: PlayerId, robot: &Seat, services: &mut Services) {
        let lent = services
            .robots
            .entrant(B::Game::KIND, robot)
            .and_then(|robot| self.hand_over(seat, robot));
        lent.unwrap_or_else(|reason| services.refuse(reason));
        services.waker.wake();
    }

    /// The invitation, and what can be done with each guest's seat.
    fn guests_menu(&mut self, ui: &mut Ui, services: &mut Services) {
        ui.set_width(MENU_WIDTH);
        self.host
            .look(|host| company::invitation(ui, host.room(), services));
        let roster = self.roster();
        for (seat, place) in roster
            .numbered()
            .filter(|(_, place)| !matches!(place, Place::Host(_)))
        {
            ui.menu_button(company::describe(place), |ui| {
                ui.label(widgets::faint(
                    "Until the guest takes it back, lend the seat to",
                ));
                let robots = Vec::from_iter(
                    services
                        .robots
                        .catalog
                        .of(B::Game::KIND)
                        .map(|it| Seat::robot(&it.name)),
                );
                for robot in robots
                    .iter()
                    .filter(|robot| ui.button(&robot.name).clicked())
                {
                    self.lend(seat, robot, services);
                }
                for (order, watcher) in roster
                    .watchers
                    .iter()
                    .filter(|watcher| watcher.would_play)
                    .enumerate()
                {
                    if order == 0 {
                        ui.label(widgets::faint("Or give it for good to"));
                    }
                    if ui.button(&watcher.seat.name).clicked() {
                        self.host
                            .act(|host| host.give_to_guest(seat, watcher.id))
                            .unwrap_or_else(|error| services.refuse(error));
                        services.waker.wake();
                    }
                }
            });
        }
        if !roster.watchers.is_empty() {
            let names = Vec::from_iter(roster.watchers.iter().map(|watcher| &*watcher.seat.name))
                .join(", ");
            ui.add(Label::new(widgets::faint(format!("Watching: {names}"))).wrap());
        }
    }

    fn running_bar(&mut self, ui: &mut Ui, services: &mut Services) {
        let roster = &self.roster();
        let is_saved = self.host.look(Host::is_saved);
        let away = roster
            .numbered()
            .filter(|(_, place)| matches!(place, Place::Away(_)))
            .map(|(seat, _)| seat);
        let away = Vec::from_iter(away);
        let mut text = match company::absentees(roster) {
            Some(absentees) => format!("{absentees}, and can join again with the same name."),
            None => format!(
                "You are hosting at {}{}",
                self.host.look(|host| host.room().addresses()[0].clone()),
                company::audience(roster)
            ),
        };
        if !is_saved {
            text.insert_str(0, "The game is not saved. ");
        }
        company::bar(ui, !away.is_empty() || !is_saved, &text, |ui| {
            widgets::named(
                ui.menu_button("Guests ⏷", |ui| self.guests_menu(ui, services))
                    .response,
                "Guests",
            );
            let robot = services.robots.usual::<B>(0);
            let tip = format!("{} plays until the guest is back", robot.name);
            if !away.is_empty() && widgets::action(ui, true, "Let a robot stand in", &tip) {
                away.iter()
                    .for_each(|&seat| self.lend(seat, &robot, services));
            }
        });
    }
}

impl<B: Board> Feed<B::Game> for Hosting<B> {
    fn view(&self) -> &ViewOf<B> {
        self.host.shown().view()
    }

    fn seats(&self) -> &[Seat] {
        &self.seats
    }

    fn setup(&self) -> Option<&SetupOf<B>> {
        self.record().map(|record| &record.setup)
    }

    fn record(&self) -> Option<&Record<B::Game>> {
        Some(self.host.shown().record())
    }

    fn is_local(&self, seat: PlayerId) -> bool {
        self.locals.contains(&seat)
    }

    fn step(&mut self, robots: Option<Duration>) -> Option<News<B::Game>> {
        loop {
            // The game does not wait for this screen, which shows others' moves at its own pace.
            let is_due = |seat| robots.is_some() || self.locals.contains(&seat);
            match self.host.next(is_due)? {
                grab_net::News::Moved(played) => return Some(News::Moved(played)),
                grab_net::News::Notice(notice) => self.notice = Some(notice),
                grab_net::News::Warning(warning) => self.warning = Some(warning),
                _ => {
                    self.note_seats();
                    return Some(News::Changed);
                }
            }
        }
    }

    fn play(&mut self, seat: PlayerId, chosen: MoveOf<B>) -> Result<(), String> {
        self.host
            .act(|host| host.play(seat, chosen))
            .map_err(|error| error.to_string())
    }

    fn resign(&mut self, seat: PlayerId) -> Result<(), String> {
        self.host
            .act(|host| host.resign(seat))
            .map_err(|error| error.to_string())
    }

    fn hand_over(&mut self, seat: PlayerId, robot: Entrant) -> Result<(), String> {
        self.host
            .act(|host| host.give_to_robot(seat, robot))
            .map_err(|error| error.to_string())
    }

    fn is_shared(&self) -> bool {
        true
    }

    fn banner(&mut self, ui: &mut Ui, services: &mut Services) {
        if self.is_listening && self.host.is_delivered() {
            self.close();
        }
        self.notice
            .take()
            .into_iter()
            .for_each(|notice| services.messages.toast(notice));
        if let Some(warning) = self.warning.take() {
            services.messages.notice("Warning", warning);
        }
        if !self.is_over() {
            self.running_bar(ui, services);
        } else if self.is_listening {
            company::bar(
                ui,
                false,
                "Waiting for every guest to fetch the record…",
                |ui| {
                    if ui.button("Stop hosting").clicked() {
                        self.close();
                    }
                },
            );
        } else {
            company::bar(
                ui,
                false,
                &format!(
                    "The game of {} is over, and hosting has stopped.",
                    B::Game::TITLE
                ),
                |_| {},
            );
        }
    }
}
