//! What a live game shows besides its board: the lesson's coach, whose turn it is, faults and questions.

use std::fmt::Display;

use bevy_egui::egui::{Color32, Context, Grid, Label, Panel, RichText, ScrollArea, StrokeKind, Ui};
use grab_game::{Kind, Options};
use grab_match::Incident;

use super::Live;
use crate::board::{Board, OptionsOf};
use crate::shell::services::Services;
use crate::shell::{layout, messages};
use crate::ui::{probe, theme, widgets};

impl<B: Board> Live<B> {
    /// The coach's words, above the board.
    pub(super) fn lesson_banner(&self, ui: &mut Ui) {
        let (Some(step), Some(lesson), None) = (self.lesson, B::LESSON, &self.ending) else {
            return;
        };
        banner(ui, "lesson", theme::ACCENT_WASH, |ui| {
            ui.label(widgets::strong(format!(
                "Lesson {} of {}: {}",
                step + 1,
                lesson.steps.len(),
                lesson.steps[step].title
            )));
            let stuck = self.game.acting().is_some() && self.game.hint.is_none();
            ui.label(if stuck {
                "There is no such move just now. Press Next Step to pass."
            } else {
                lesson.steps[step].text
            });
        });
        probe::fact(ui.ctx(), "lesson", step + 1);
    }

    /// When several people share the screen, frames the board in the colour of the one on turn.
    pub(super) fn mark_the_turn(&self, ui: &Ui) {
        if let Some(seat) = self.game.acting().filter(|_| self.game.is_hot_seat()) {
            let (rect, colour) = (ui.max_rect(), self.game.players[seat.index()].colour);
            ui.painter()
                .rect_stroke(rect, 0.0, (8.0, theme::CARD), StrokeKind::Inside);
            ui.painter()
                .rect_stroke(rect, 0.0, (6.0, colour), StrokeKind::Inside);
        }
    }

    /// The dialogs over the board.
    pub(super) fn overlays(&mut self, ctx: &Context, services: &mut Services) {
        self.drawn_options(ctx);
        self.end_screen(ctx, services);
        if let Some(yes) = self
            .asking
            .as_ref()
            .and_then(|(question, _)| messages::ask(ctx, question))
            && let Some((_, deed)) = self.asking.take().filter(|_| yes)
        {
            self.perform(deed, services);
        }
    }

    /// The latest fault, above the board so as not to hide the countries involved. The game goes on.
    pub(super) fn fault_banner(&mut self, ui: &mut Ui) {
        let Some(incident) = self.game.faults.last() else {
            return;
        };
        let (title, text) = (
            format!(
                "{} has a problem",
                self.game.players[incident.seat.index()].name
            ),
            details(incident),
        );
        banner(
            ui,
            "fault",
            theme::PAPER.lerp_to_gamma(theme::BAD, 0.14),
            |ui| {
                ui.horizontal(|ui| {
                    widgets::from_right(ui, |ui| {
                        self.fault_buttons(ui);
                        widgets::from_left(ui, |ui| {
                            ui.add(Label::new(widgets::strong(title).color(theme::BAD)).truncate())
                        });
                    });
                });
                ScrollArea::vertical()
                    .min_scrolled_height(0.0)
                    .show(ui, |ui| ui.label(RichText::new(text).size(13.0)));
            },
        );
    }

    fn fault_buttons(&mut self, ui: &mut Ui) {
        let faults = &mut self.game.faults;
        let earlier = faults.len() - 1;
        if ui.button("Dismiss").clicked() {
            faults.clear();
        }
        if widgets::action(ui, true, "Copy", "Copy this fault and the earlier ones") {
            ui.copy_text(Vec::from_iter(faults.iter().map(details)).join("\n"));
        }
        if earlier > 0 && ui.button(format!("{earlier} earlier")).clicked() {
            faults.pop();
        }
    }

    /// The values that Random Options drew.
    fn drawn_options(&mut self, ctx: &Context) {
        let Some(record) = self.game.feed.record().filter(|_| self.options_shown) else {
            return;
        };
        let mut read = false;
        read |= widgets::dialog(ctx, "Random Options", 340.0, |ui| {
            widgets::body(ui, |ui| {
                Grid::new("drawn")
                    .num_columns(2)
                    .min_col_width(160.0)
                    .min_row_height(20.0)
                    .striped(true)
                    .show(ui, |ui| {
                        for field in OptionsOf::<B>::FIELDS
                            .iter()
                            .filter(|field| !B::FITTED_OPTIONS.contains(&field.name))
                        {
                            let unit = if matches!(field.kind, Kind::Percent(..)) {
                                " %"
                            } else {
                                ""
                            };
                            ui.label(widgets::caption(field.name))
                                .on_hover_text(field.help);
                            ui.label(widgets::strong(
                                field.show(&record.options).replace('_', " ") + unit,
                            ));
                            ui.end_row();
                        }
                        ui.label("Players");
                        ui.label(widgets::strong(record.seats.len().to_string()));
                    });
            });
            read = widgets::footer(ui, |ui| {
                ui.add(widgets::primary("Play")).clicked() || widgets::entered(ui)
            });
        });
        self.options_shown = !read;
    }
}

/// A strip above the board, of one height whatever it says, so that the board stays put.
fn banner(ui: &mut Ui, id: &'static str, fill: Color32, content: impl FnOnce(&mut Ui)) {
    Panel::top(id)
        .resizable(false)
        .exact_size(82.0)
        .frame(layout::bar_frame(fill))
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            content(ui);
        });
}

fn details(incident: &Incident<impl Display>) -> String {
    match &incident.refused {
        Some(chosen) => format!("{incident}\nIts move: {chosen}"),
        None => incident.to_string(),
    }
}
