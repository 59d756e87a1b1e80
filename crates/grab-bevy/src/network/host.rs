//! A live game that this window hosts.

use std::time::Duration;

use bevy_egui::egui::{Label, Ui};
use grab_game::{Game, PlayerId, View};
use grab_host::{Entrant, Error, Home, Hosted, Match, Record, Seat};
use grab_net::{Host, Lobby, Place, Unfinished};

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
    host: Host<B::Game>,
    seats: Vec<Seat>,
    notice: Option<String>,
    is_listening: bool,
}

impl<B: Board> Hosting<B> {
    fn live(host: Host<B::Game>) -> Box<Live<B>> {
        let game = host.table().game();
        let (mut notes, seats) = (
            Notes::of(game.record()),
            company::distinct::<B>(game.seats()),
        );
        let mut locals = PlayerId::all(seats.len()).filter(|&seat| host.is_local(seat));
        notes.player = locals.next().filter(|_| locals.next().is_none());
        Box::new(Live::new(
            Box::new(Self {
                host,
                seats,
                notice: None,
                is_listening: true,
            }),
            notes,
        ))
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
        company::invitation(ui, self.host.room(), services);
        let roster = self.host.room().roster().clone();
        for (seat, place) in roster
            .numbered()
            .filter(|(_, place)| !matches!(place, Place::Host(_)))
        {
            ui.menu_button(company::describe(place), |ui| {
                ui.label(widgets::faint(
                    "Until the guest joins again, lend the seat to",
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
                            .give_to_guest(seat, watcher.id)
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
        let (room, roster) = (self.host.room(), self.host.room().roster());
        let away = roster
            .numbered()
            .filter(|(_, place)| matches!(place, Place::Away(_)))
            .map(|(seat, _)| seat);
        let away = Vec::from_iter(away);
        let text = match company::absentees(roster) {
            Some(absentees) => format!("{absentees}, and can join again with the same name."),
            None => format!(
                "You are hosting at {}{}",
                room.addresses()[0],
                company::audience(roster)
            ),
        };
        company::bar(ui, !away.is_empty(), &text, |ui| {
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
        self.host.table().view()
    }

    fn seats(&self) -> &[Seat] {
        &self.seats
    }

    fn setup(&self) -> Option<&SetupOf<B>> {
        self.record().map(|record| &record.setup)
    }

    fn record(&self) -> Option<&Record<B::Game>> {
        Some(self.host.table().game().record())
    }

    fn is_local(&self, seat: PlayerId) -> bool {
        self.host.is_local(seat)
    }

    fn step(&mut self, robots: Option<Duration>) -> Option<News<B::Game>> {
        loop {
            let wait = robots.filter(|_| self.host.table().robot_on_turn());
            match if let Some(wait) = wait {
                self.host.step(wait)
            } else {
                self.host.poll()
            }? {
                grab_net::News::Moved(played) => return Some(News::Moved(played)),
                grab_net::News::Notice(notice) => self.notice = Some(notice),
                _ => {
                    self.seats = company::distinct::<B>(self.host.table().game().seats());
                    return Some(News::Changed);
                }
            }
        }
    }

    fn play(&mut self, seat: PlayerId, chosen: MoveOf<B>) -> Result<(), String> {
        self.host
            .play(seat, chosen)
            .map_err(|error| error.to_string())
    }

    fn resign(&mut self, seat: PlayerId) -> Result<(), String> {
        self.host.resign(seat).map_err(|error| error.to_string())
    }

    fn hand_over(&mut self, seat: PlayerId, robot: Entrant) -> Result<(), String> {
        self.host
            .give_to_robot(seat, robot)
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

impl<B: Board> Drop for Hosting<B> {
    fn drop(&mut self) {
        self.close();
    }
}
