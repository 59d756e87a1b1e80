//! The Share dialog: this game's code, and a field for a friend's.

use bevy_egui::egui::{Context, Label, RichText, TextEdit, Ui};

use crate::shell::opening;
use crate::shell::services::{Command, Dialog, Services};
use crate::store::share::{self, LENGTH_LIMIT};
use crate::ui::{theme, widgets};

/// One more than a code may have, so that a text that is too long is refused as such.
const KEPT: usize = LENGTH_LIMIT + 1;

/// The dialog.
pub(crate) struct Share {
    /// Empty for a guest, who does not know how the game was made.
    code: String,
    typed: String,
    problem: Option<String>,
}

impl Share {
    /// The dialog for the game with this code.
    pub(crate) fn new(code: &str) -> Self {
        Self {
            code: code.to_owned(),
            typed: String::new(),
            problem: None,
        }
    }

    fn own_code(&self, ui: &mut Ui, services: &mut Services) {
        widgets::section(ui, "This game");
        if !share::fits(&self.code) {
            ui.label("Its robots' parameters are too long for a code. Save the game and send the file instead.");
            return;
        }
        ui.label("This code gives a friend the same start, options and opponents.");
        widgets::card(ui, |ui| {
            ui.add(
                Label::new(RichText::new(&self.code).font(theme::bold(16.0)))
                    .wrap()
                    .selectable(true),
            )
        });
        ui.horizontal(|ui| {
            if ui.button("Copy").clicked() {
                ui.copy_text(self.code.clone());
                services.messages.toast("The code has been copied.");
            }
            if let Some(best) = services.history.best(&self.code, None) {
                ui.label(format!(
                    "Your best: {}",
                    widgets::counted(best, "round", "rounds")
                ));
            }
        });
    }

    /// Returns whether Enter was pressed in the field.
    fn other_code(&mut self, ui: &mut Ui, services: &mut Services) -> bool {
        widgets::section(ui, "A friend's game");
        if let Some(pasted) = services.pasted.take() {
            (self.typed, self.problem) = (
                pasted
                    .split_whitespace()
                    .flat_map(str::chars)
                    .take(KEPT)
                    .collect(),
                None,
            );
        }
        let row = ui.horizontal(|ui| {
            if ui.button("Paste").clicked() {
                services.commands.push(Command::Paste);
            }
            let field = TextEdit::singleline(&mut self.typed)
                .hint_text("Share code")
                .char_limit(KEPT);
            ui.add(widgets::field(field).desired_width(f32::INFINITY))
        });
        self.problem.take_if(|_| row.inner.changed());
        ui.colored_label(theme::BAD, self.problem.as_deref().unwrap_or(" "));
        row.inner.lost_focus() && ui.input(|input| input.key_pressed(bevy_egui::egui::Key::Enter))
    }
}

impl Dialog for Share {
    fn show(&mut self, ctx: &Context, services: &mut Services) -> bool {
        let mut closed = false;
        closed |= widgets::dialog(ctx, "Share", 540.0, |ui| {
            if !self.code.is_empty() {
                self.own_code(ui, services);
            }
            let entered = self.other_code(ui, services);
            widgets::footer(ui, |ui| {
                if ui
                    .add_enabled(
                        !self.typed.trim().is_empty(),
                        widgets::primary("Play this code"),
                    )
                    .clicked()
                    || entered
                {
                    self.problem = opening::from_code(&self.typed)
                        .map(|job| services.start(job))
                        .map_err(widgets::sentence)
                        .err();
                    closed = self.problem.is_none();
                }
                closed |= ui.button("Close").clicked();
            });
        });
        !closed
    }
}
