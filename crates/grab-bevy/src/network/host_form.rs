//! The form that comes before anything listens: who the host is, where it listens, and the games that it may resume.

use std::net::{Ipv4Addr, SocketAddr};
use std::time::UNIX_EPOCH;

use bevy_egui::egui::{Context, Label, Ui};
use grab_game::{Control, Game};
use grab_match::Seat;
use grab_net::{Lobby, Unfinished};
use grab_play::Playable;

use super::company::{self, WIDTH};
use super::lobby::HostLobby;
use super::{LABEL, host};
use crate::board::Board;
use crate::games::with_board;
use crate::shell::draft::Draft;
use crate::shell::options::OptionsForm;
use crate::shell::services::{Dialog, Services};
use crate::store::Plan;
use crate::store::settings::NAME_LENGTH;
use crate::ui::widgets;

const PORT_DIGITS: usize = 5;
const REACHES: [(bool, &str); 2] = [(false, "Other computers"), (true, "This computer only")];

/// The form.
pub(crate) struct HostForm<B: Board> {
    plan: Plan<B::Game>,
    name: String,
    port: String,
    unfinished: Vec<Unfinished>,
    /// The unfinished game whose Discard has been pressed once.
    doomed: Option<usize>,
    problem: Option<String>,
}

impl<B: Board> HostForm<B> {
    /// A form for hosting this game.
    pub(crate) fn new(draft: &Draft<B>, services: &Services) -> Self {
        let (plan, (unfinished, unreadable)) = (
            draft.plan(&services.kit()),
            Unfinished::list(&services.home),
        );
        let own = plan
            .seats
            .iter()
            .find(|seat| seat.control == Control::Human)
            .map(|seat| seat.name.trim());
        let name = own
            .filter(|name| !name.is_empty())
            .unwrap_or(&services.settings.player_name)
            .to_owned();
        Self {
            plan,
            name,
            port: services.settings.host_port.to_string(),
            unfinished,
            doomed: None,
            problem: unreadable.first().map(ToString::to_string),
        }
    }

    /// Returns whether a game was resumed.
    fn unfinished_games(&mut self, ui: &mut Ui, services: &mut Services) -> bool {
        widgets::section(ui, "Unfinished");
        let mut pressed = None;
        for (index, saved) in self.unfinished.iter().enumerate() {
            let row = ui.horizontal(|ui| unfinished_row(ui, saved, self.doomed == Some(index)));
            pressed = pressed.or(row.inner.map(|fate| (index, fate)));
        }
        widgets::section(ui, "A new game");
        match pressed {
            Some((index, Fate::Resume)) => {
                let saved = self.unfinished[index].clone();
                services.start(Box::new(
                    move |kit, _| with_board!(saved.game(), A => host::resume::<A>(&saved, kit)),
                ));
                return true;
            }
            Some((index, Fate::Discard)) if self.doomed.take() == Some(index) => {
                self.problem = self
                    .unfinished
                    .remove(index)
                    .discard()
                    .err()
                    .map(|error| error.to_string());
            }
            Some((index, Fate::Discard)) => self.doomed = Some(index),
            None => {}
        }
        false
    }

    /// Returns whether the options were opened.
    fn fields(&mut self, ui: &mut Ui, services: &mut Services) -> bool {
        let changed = company::row(ui, "Game", |ui| {
            ui.label(widgets::strong(format!(
                "{} for {}",
                B::Game::TITLE,
                self.plan.seats.len()
            )));
            widgets::from_right(ui, |ui| {
                widgets::action(
                    ui,
                    true,
                    "Options…",
                    "Change the board, the rules and the seats, and then choose Host… there",
                )
            })
        });
        if changed {
            services.open(OptionsForm::<B>::new(services));
        }
        company::field(ui, "Your name", &mut self.name, "Host", NAME_LENGTH);
        company::row(ui, "Open to", |ui| {
            widgets::tabs(ui, &mut services.settings.host_locally, &REACHES)
        });
        company::field(ui, "Port", &mut self.port, "Any free one", PORT_DIGITS);
        if let Some(port) = self.port() {
            services.settings.host_port = port;
        }
        let advice = "Only guests with the code get in. Your firewall may ask whether to allow Grab. For guests on the \
                      internet, forward this TCP port on your router.";
        ui.add(Label::new(widgets::faint(advice)).wrap());
        changed
    }

    /// The first person is the host, and any others are guests. Without others, a guest takes a robot's seat.
    fn seats(&self) -> Vec<Option<Seat>> {
        let mut seats = self.plan.seats.clone();
        let own = seats.iter().position(|seat| seat.control == Control::Human);
        if let Some(own) = own {
            seats[own].name = self.own_name();
        }
        let is_kept = |(place, seat): (usize, Seat)| {
            (seat.control == Control::Robot || Some(place) == own).then_some(seat)
        };
        let mut seats = Vec::from_iter(seats.into_iter().enumerate().map(is_kept));
        if !seats.contains(&None) {
            seats[usize::from(own == Some(0))] = None;
        }
        seats
    }

    fn own_name(&self) -> String {
        Some(self.name.trim())
            .filter(|name| !name.is_empty())
            .unwrap_or("Host")
            .to_owned()
    }

    /// The port that is typed, if it is one.
    fn port(&self) -> Option<u16> {
        match self.port.trim() {
            "" => Some(0),
            typed => typed.parse().ok(),
        }
    }

    fn open(&self, services: &mut Services) -> Result<(), String> {
        let port = self.port().ok_or("a port is a whole number up to 65535")?;
        let ip = if services.settings.host_locally {
            Ipv4Addr::LOCALHOST
        } else {
            Ipv4Addr::UNSPECIFIED
        };
        let opened = Lobby::open_or_restore(
            &SocketAddr::from((ip, port)).into(),
            None,
            B::Game::KIND,
            self.seats(),
            services.waker.callback(),
            &services.home,
            LABEL,
        );
        let mut lobby = opened.map_err(|error| error.to_string())?;
        if let Err(error) = lobby.save(&services.home, LABEL) {
            let text = format!("if Grab is killed, the next lobby has another code: {error}");
            services.messages.notice("Saving failed", text);
        }
        let lobby = HostLobby::<B>::new(lobby, self.plan.clone(), self.own_name());
        if services.settings.player_name.is_empty() {
            self.name
                .trim()
                .clone_into(&mut services.settings.player_name);
        }
        services.open(lobby);
        Ok(())
    }
}

/// What can be done with an unfinished game.
enum Fate {
    Resume,
    Discard,
}

fn unfinished_row(ui: &mut Ui, saved: &Unfinished, is_doomed: bool) -> Option<Fate> {
    widgets::from_right(ui, |ui| {
        let tip = format!(
            "Listen at {} again, with the same code. The guests' seats are kept.",
            saved.address()
        );
        let resume = ui.add(widgets::primary("Resume")).on_hover_text(tip);
        let discard = ui.button(if is_doomed {
            "Really discard"
        } else {
            "Discard"
        });
        widgets::from_left(ui, |ui| ui.add(Label::new(summary(saved)).truncate()));
        // A double click is no confirmation.
        let discarded = (discard.clicked() && !discard.double_clicked()).then_some(Fate::Discard);
        resume.clicked().then_some(Fate::Resume).or(discarded)
    })
}

fn summary(saved: &Unfinished) -> String {
    let guests = Vec::from_iter(saved.guests().map(|seat| &*seat.name)).join(", ");
    let seconds = saved
        .saved_at()
        .duration_since(UNIX_EPOCH)
        .unwrap_or_default()
        .as_secs();
    let time = jiff::Timestamp::from_second(seconds as i64).unwrap_or_default();
    let time = jiff::tz::TimeZone::system().to_datetime(time);
    let company = if guests.is_empty() {
        guests
    } else {
        format!(" with {guests}")
    };
    format!(
        "{} · {}{company}",
        time.strftime("%-d %b, %H:%M"),
        saved.game().title()
    )
}

impl<B: Board> Dialog for HostForm<B> {
    fn show(&mut self, ctx: &Context, services: &mut Services) -> bool {
        let mut closed = false;
        closed |= widgets::dialog(ctx, "Host a game", WIDTH, |ui| {
            widgets::body(ui, |ui| {
                closed = !self.unfinished.is_empty() && self.unfinished_games(ui, services);
                closed |= self.fields(ui, services);
                company::problem(ui, self.problem.as_deref());
            });
            widgets::footer(ui, |ui| {
                if ui.add(widgets::primary("Open the lobby")).clicked() {
                    self.problem = self.open(services).err();
                    closed = self.problem.is_none();
                }
                closed |= ui.button("Cancel").clicked();
            });
        });
        !closed
    }
}
