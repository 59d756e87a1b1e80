//! Joining: the form, and then the wait in the host's lobby.

use std::time::Duration;

use bevy_egui::egui::{Color32, Context, Event, Key, Label, RichText, Ui};
use grab_net::{Code, DEFAULT_PORT, Joining};

use super::company::{self, WIDTH};
use super::guest;
use super::last_join::LastJoin;
use crate::board::Board;
use crate::games::with_board;
use crate::shell::services::{Command, Dialog, Services};
use crate::store::settings::NAME_LENGTH;
use crate::ui::{palette, probe, theme, widgets};

/// The most that is taken into the field for an address or a code.
const TYPED_LENGTH: usize = 300;

/// The dialog.
pub(super) struct JoinForm {
    typed: LastJoin,
    /// Whether the fields are those of a game that was left unfinished.
    is_return: bool,
    joining: Option<Joining>,
    problem: Option<String>,
}

impl JoinForm {
    /// The form, filled in for the last game if that is unfinished.
    pub(super) fn new(services: &Services) -> Self {
        let kept = LastJoin::read(&services.home);
        let mut form = Self {
            is_return: kept.is_some(),
            typed: kept.unwrap_or_default(),
            joining: None,
            problem: None,
        };
        if !form.is_return {
            form.typed.name.clone_from(&services.settings.player_name);
        }
        form
    }

    /// Returns whether Enter was pressed in a field.
    fn fields(&mut self, ui: &mut Ui, services: &mut Services) -> bool {
        ui.label(match self.is_return {
            true => "You left this game unfinished. Join with the same name to get your seat back.",
            false => "The host's lobby shows the address and the code.",
        });
        let pasted = services
            .pasted
            .take()
            .map(|text| text.trim().chars().take(TYPED_LENGTH).collect::<String>());
        pasted.into_iter().for_each(|text| self.paste(text));
        let typed = &mut self.typed;
        let address = company::field(
            ui,
            "Address",
            &mut typed.address,
            &format!("192.168.1.20:{DEFAULT_PORT}"),
            TYPED_LENGTH,
        );
        if address.lost_focus()
            || ui.input(|input| {
                input
                    .events
                    .iter()
                    .any(|event| matches!(event, Event::Paste(_)))
            })
        {
            typed.split_address();
        }
        let code = company::field(
            ui,
            "Code",
            &mut typed.code,
            "XXXX-XXXX-XXXX-XXXX",
            TYPED_LENGTH,
        );
        let name = company::field(ui, "Your name", &mut typed.name, "", NAME_LENGTH);
        company::row(ui, "", |ui| {
            ui.checkbox(&mut typed.only_watches, "Only watch");
            ui.add_enabled_ui(!typed.only_watches, |ui| {
                colour_choice(ui, &mut typed.colour)
            });
        });
        let fields = address | code | name;
        self.problem.take_if(|_| fields.changed());
        company::problem(ui, self.problem.as_deref());
        fields.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
    }

    /// Puts an address, a code or both where they belong.
    fn paste(&mut self, text: String) {
        if !text.contains(['.', ':']) && text.parse().is_ok_and(|code: Code| code.is_strong()) {
            self.typed.code = Vec::from_iter(text.split_whitespace()).join(" ");
        } else {
            self.typed.address = text;
            self.typed.split_address();
        }
    }

    fn join(&mut self, services: &mut Services) -> Result<(), String> {
        let joining = Joining::start(
            self.typed.invitation(&services.home)?,
            services.waker.callback(),
        );
        self.joining = Some(joining.map_err(|error| error.to_string())?);
        if services.settings.player_name.is_empty() {
            self.typed
                .name
                .trim()
                .clone_into(&mut services.settings.player_name);
        }
        Ok(())
    }

    /// Returns whether it stays open.
    fn form(&mut self, ctx: &Context, services: &mut Services) -> bool {
        let mut closed = false;
        closed |= widgets::dialog(ctx, "Join a game", WIDTH, |ui| {
            let entered = widgets::body(ui, |ui| self.fields(ui, services));
            widgets::footer(ui, |ui| {
                if ui.add(widgets::primary("Join")).clicked() || entered {
                    self.problem = self.join(services).err();
                    ctx.request_repaint();
                }
                closed = ui.button("Cancel").clicked();
                widgets::from_left(ui, |ui| {
                    if widgets::action(
                        ui,
                        true,
                        "Paste",
                        "Fill in what the host has copied for you",
                    ) {
                        services.commands.push(Command::Paste);
                    }
                    if self.is_return
                        && widgets::action(
                            ui,
                            true,
                            "Forget it",
                            "Empty the form, and do not offer this game again",
                        )
                    {
                        LastJoin::forget(&services.home);
                        *self = Self::new(services);
                    }
                });
            });
        });
        !closed
    }

    fn take_in(&mut self, services: &mut Services) {
        while let Some(heard) = self
            .joining
            .as_mut()
            .and_then(|joining| joining.step(Duration::ZERO).transpose())
        {
            match heard {
                Ok(notice) => services.messages.toast(notice),
                Err(error) => (self.joining, self.problem) = (None, Some(error.to_string())),
            }
        }
    }
}

fn colour_choice(ui: &mut Ui, colour: &mut Option<[u8; 3]>) {
    let mut is_chosen = colour.is_some();
    ui.checkbox(&mut is_chosen, "Choose my colour")
        .on_hover_text("Otherwise you get your seat's usual colour");
    let mut chosen = colour.map_or(palette::SEATS[4], |[red, green, blue]| {
        Color32::from_rgb(red, green, blue)
    });
    if is_chosen {
        widgets::colour_picker(ui, "My colour", &mut chosen);
    }
    *colour = is_chosen.then_some([chosen.r(), chosen.g(), chosen.b()]);
}

/// The lobby as a guest sees it.
fn company<B: Board>(ui: &mut Ui, joining: &Joining) {
    let roster = joining.roster();
    for ((seat, place), colour) in roster.numbered().zip(company::colours::<B>(roster)) {
        company::row(ui, &company::title::<B>(seat.index()), |ui| {
            widgets::swatch(ui, colour);
            let text = match company::describe(place) {
                name if joining.seat() == Some(seat) => widgets::strong(format!("{name} (you)")),
                name if place.sitter().is_none() => RichText::new(name).color(theme::FAINT_INK),
                name => RichText::new(name),
            };
            ui.add(Label::new(text).truncate());
        });
    }
    if !roster.watchers.is_empty() {
        let names =
            Vec::from_iter(roster.watchers.iter().map(|watcher| &*watcher.seat.name)).join(", ");
        company::row(ui, "Watching", |ui| ui.add(Label::new(names).truncate()));
    }
}

/// Shows the wait, and returns whether the player has had enough of it.
fn wait(ctx: &Context, joining: &Joining, address: &str) -> bool {
    probe::fact(
        ctx,
        "seat",
        joining
            .seat()
            .map(|seat| seat.to_string())
            .unwrap_or_default(),
    );
    let game = joining.game().filter(|_| joining.is_connected());
    let title = game.map_or_else(
        || "Joining".to_owned(),
        |game| format!("Lobby for {}", game.title()),
    );
    let mut left = false;
    widgets::dialog(ctx, &title, WIDTH, |ui| {
        widgets::body(ui, |ui| match game {
            Some(game) => with_board!(game, B => company::<B>(ui, joining)),
            None => drop(ui.label(format!("Calling {}…", address.trim()))),
        });
        widgets::footer(ui, |ui| {
            left = ui
                .button(if game.is_some() { "Leave" } else { "Cancel" })
                .clicked();
            if game.is_some() {
                widgets::from_left(ui, |ui| {
                    ui.label(widgets::faint("Waiting for the host to start the game…"))
                });
            }
        });
    });
    left
}

impl Dialog for JoinForm {
    fn show(&mut self, ctx: &Context, services: &mut Services) -> bool {
        self.take_in(services);
        if let Some((joining, game)) = self
            .joining
            .take_if(|it| it.has_begun())
            .and_then(|it| it.game().map(|game| (it, game)))
        {
            let (typed, home) = (self.typed.clone(), services.home.clone());
            services.start(Box::new(
                move |_, _| with_board!(game, B => guest::enter::<B>(joining, &typed, home)),
            ));
            return false;
        }
        match &self.joining {
            None => return self.form(ctx, services),
            Some(joining) if wait(ctx, joining, &self.typed.address) => self.joining = None,
            Some(_) => return true,
        }
        ctx.request_repaint();
        true
    }
}
