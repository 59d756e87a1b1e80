//! A live game that another machine hosts.

use std::collections::VecDeque;
use std::time::Duration;

use bevy_egui::egui::Ui;
use grab_game::{PlayerId, View};
use grab_host::{Entrant, Home};
use grab_match::{Record, Seat};
use grab_net::{Guest, Joining};

use super::company;
use super::join_form::JoinForm;
use super::last_join::LastJoin;
use crate::board::{Board, MoveOf, SetupOf, ViewOf};
use crate::shell::feed::{Feed, News};
use crate::shell::live::Live;
use crate::shell::services::{Opened, Services};
use crate::store::history::Notes;
use crate::ui::widgets;

/// The most moves that wait for their turn to be animated. Beyond that the screen hurries.
const MOVES_BEHIND: usize = 64;

/// Shows a game that has begun.
pub(super) fn enter<B: Board>(joining: Joining, typed: &LastJoin, home: Home) -> Opened {
    let guest = Guest::<B::Game>::enter(joining).map_err(|error| error.to_string())?;
    let mut notes = Notes::new();
    notes.player = guest.seat();
    let kept = guest.seat().map_or(Ok(()), |_| typed.keep(&home));
    let visit = Visit::<B> {
        shown: guest.view().clone(),
        seats: company::distinct::<B>(guest.seats()),
        seat: guest.seat(),
        guest,
        behind: VecDeque::new(),
        address: typed.address.trim().to_owned(),
        home,
        is_lent: false,
        notice: None,
        warning: kept
            .err()
            .map(|error| format!("To come back, you will have to type the code again: {error}.")),
        refusal: None,
        failure: None,
    };
    Ok(Box::new(Live::<B>::new(Box::new(visit), notes)))
}

struct Visit<B: Board> {
    guest: Guest<B::Game>,
    /// The position on screen, and those that have come since. A host does not wait for this window's animations.
    shown: ViewOf<B>,
    behind: VecDeque<(News<B::Game>, ViewOf<B>)>,
    seats: Vec<Seat>,
    seat: Option<PlayerId>,
    /// Whether a robot of the host's plays that seat for now.
    is_lent: bool,
    address: String,
    home: Home,
    notice: Option<String>,
    warning: Option<String>,
    refusal: Option<String>,
    /// Why the connection has been given up.
    failure: Option<String>,
}

impl<B: Board> Visit<B> {
    fn take_in(&mut self) {
        while self.failure.is_none() && self.behind.len() <= MOVES_BEHIND {
            let news = match self.guest.step(Duration::ZERO) {
                Ok(Some(news)) => self.sort(news),
                Ok(None) => return,
                Err(error) => return self.failure = Some(widgets::sentence(error)),
            };
            self.behind
                .extend(news.map(|news| (news, self.guest.view().clone())));
            if self.guest.finished().is_some() && self.seat.is_some() {
                LastJoin::forget(&self.home);
            }
        }
    }

    /// Keeps what is only to be told, and returns what the board must hear.
    fn sort(&mut self, news: grab_net::News<B::Game>) -> Option<News<B::Game>> {
        match news {
            grab_net::News::Moved(played) => return Some(News::Moved(played)),
            grab_net::News::Notice(notice) => self.notice = Some(notice),
            grab_net::News::Warning(warning) => self.warning = Some(warning),
            grab_net::News::Refused(reason) => self.refusal = Some(reason),
            grab_net::News::Company => {
                let now = (
                    company::distinct::<B>(self.guest.seats()),
                    self.guest.seat(),
                );
                let is_lent = self.guest.stand_in().is_some();
                let is_changed =
                    self.seats != now.0 || self.seat != now.1 || self.is_lent != is_lent;
                self.is_lent = is_lent;
                (self.seats, self.seat) = now;
                return is_changed.then_some(News::Changed);
            }
            _ => return Some(News::Changed),
        }
        None
    }

    /// Whether there is trouble, and a line for the bar.
    fn state(&self) -> (bool, String) {
        let (roster, address) = (self.guest.roster(), &self.address);
        let role = if self.seat.is_some() {
            "a guest"
        } else {
            "watching"
        };
        match (&self.failure, company::absentees(roster)) {
            (Some(failure), _) => (true, failure.clone()),
            _ if self.record().is_some() => (
                false,
                "The game is over, and its record is in your History.".to_owned(),
            ),
            _ if self.guest.finished().is_some() => (false, format!("You are {role} at {address}")),
            _ if !self.guest.is_connected() => {
                (true, "The host is out of reach. Trying again…".to_owned())
            }
            _ if self.is_lent => (true, "The host has lent your seat to a robot.".to_owned()),
            (_, Some(absentees)) => (
                true,
                format!("{absentees}. The host may wait, or let a robot stand in."),
            ),
            _ => (
                false,
                format!("You are {role} at {address}{}", company::audience(roster)),
            ),
        }
    }
}

impl<B: Board> Feed<B::Game> for Visit<B> {
    fn view(&self) -> &ViewOf<B> {
        &self.shown
    }

    fn seats(&self) -> &[Seat] {
        &self.seats
    }

    fn setup(&self) -> Option<&SetupOf<B>> {
        self.guest.setup()
    }

    fn record(&self) -> Option<&Record<B::Game>> {
        self.guest
            .finished()
            .filter(|_| self.behind.is_empty())
            .map(|game| game.record())
    }

    fn is_local(&self, seat: PlayerId) -> bool {
        self.seat == Some(seat) && !self.is_lent
    }

    fn step(&mut self, robots: Option<Duration>) -> Option<News<B::Game>> {
        self.take_in();
        let is_due =
            robots.is_some() || self.behind.len() > MOVES_BEHIND || self.shown.turn().is_none();
        let (news, view) = self.behind.pop_front_if(|_| is_due)?;
        self.shown = view;
        Some(news)
    }

    fn play(&mut self, _seat: PlayerId, chosen: MoveOf<B>) -> Result<(), String> {
        if !self.behind.is_empty() {
            return Err("wait for the last move to be shown".to_owned());
        }
        self.guest.play(&chosen).map_err(|error| error.to_string())
    }

    fn resign(&mut self, _seat: PlayerId) -> Result<(), String> {
        self.guest.resign().map_err(|error| error.to_string())
    }

    fn hand_over(&mut self, _seat: PlayerId, _robot: Entrant) -> Result<(), String> {
        Err("only the host can give a seat to a robot".to_owned())
    }

    fn is_shared(&self) -> bool {
        true
    }

    fn banner(&mut self, ui: &mut Ui, services: &mut Services) {
        self.notice
            .take()
            .into_iter()
            .for_each(|notice| services.messages.toast(notice));
        self.refusal
            .take()
            .into_iter()
            .for_each(|reason| services.refuse(reason));
        if let Some(warning) = self.warning.take() {
            services.messages.notice("Warning", warning);
        }
        let (is_trouble, text) = self.state();
        let is_playing = self.failure.is_none() && self.guest.view().turn().is_some();
        company::bar(ui, is_trouble, &text, |ui| {
            if self.failure.is_some() && ui.button("Join again…").clicked() {
                services.open(JoinForm::new(services));
            }
            if self.is_lent && is_playing && ui.button("Take my seat back").clicked() {
                self.guest.take_seat_back();
            }
        });
    }
}
