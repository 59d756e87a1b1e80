//! What a live game shows besides its board: the lesson's coach, whose turn it is, faults and questions.

use std::fmt::Display;

use bevy_egui::egui::{Align2, Area, Context, Grid, Id, Label, Panel, RichText, StrokeKind, Ui, vec2};
use grab_game::{Kind, Options};
use grab_host::Incident;

use super::Live;
use crate::board::{Board, OptionsOf};
use crate::shell::services::Services;
use crate::shell::{layout, messages};
use crate::ui::{probe, theme, widgets};

impl<B: Board> Live<B> {
    /// The coach's words, above the board.
    pub(super) fn lesson_banner(&self, ui: &mut Ui) {
        let (Some(step), Some(lesson), None) = (self.lesson, B::LESSON, &self.ending) else { return };
        let frame = layout::bar_frame(theme::ACCENT_WASH);
        Panel::top("lesson").resizable(false).exact_size(78.0).frame(frame).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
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
            ui.painter().rect_stroke(rect, 0.0, (8.0, theme::CARD), StrokeKind::Inside);
            ui.painter().rect_stroke(rect, 0.0, (6.0, colour), StrokeKind::Inside);
        }
    }

    /// The cards and dialogs over the board.
    pub(super) fn overlays(&mut self, ctx: &Context, services: &mut Services) {
        self.fault_card(ctx, services);
        self.drawn_options(ctx);
        self.end_screen(ctx, services);
        if let Some(yes) = self.asking.as_ref().and_then(|(question, _)| messages::ask(ctx, question))
            && let Some((_, deed)) = self.asking.take().filter(|_| yes)
        {
            self.perform(deed, services);
        }
    }

    /// The latest fault. The game goes on beneath it.
    fn fault_card(&mut self, ctx: &Context, services: &Services) {
        let Some(incident) = self.game.faults.last() else { return };
        let text = details(incident);
        let title = format!("{} has a problem", self.game.players[incident.seat.index()].name);
        let corner = services.board.left_top() + vec2(12.0, 12.0);
        Area::new(Id::new("fault")).pivot(Align2::LEFT_TOP).default_pos(corner).show(ctx, |ui| {
            widgets::floating().stroke((1.5, theme::BAD)).show(ui, |ui| {
                ui.set_width(330.0);
                ui.add(Label::new(widgets::strong(title).color(theme::BAD)).truncate());
                ui.label(RichText::new(text).size(13.0));
                widgets::footer(ui, |ui| {
                    let earlier = self.game.faults.len() - 1;
                    if ui.button("Dismiss").clicked() {
                        self.game.faults.clear();
                    }
                    if ui.button("Copy").on_hover_text("Copy this fault and the earlier ones").clicked() {
                        ctx.copy_text(Vec::from_iter(self.game.faults.iter().map(details)).join("\n"));
                    }
                    if earlier > 0 && ui.button(format!("{earlier} earlier")).clicked() {
                        self.game.faults.pop();
                    }
                });
            });
        });
    }

    /// The values that Random Options drew.
    fn drawn_options(&mut self, ctx: &Context) {
        let Some(record) = self.game.feed.record().filter(|_| self.options_shown) else { return };
        let mut read = false;
        read |= widgets::dialog(ctx, "Random Options", 340.0, |ui| {
            widgets::body(ui, |ui| {
                Grid::new("drawn").num_columns(2).min_col_width(160.0).min_row_height(20.0).striped(true).show(
                    ui,
                    |ui| {
                        for field in
                            OptionsOf::<B>::FIELDS.iter().filter(|field| !B::FITTED_OPTIONS.contains(&field.name))
                        {
                            let unit = if matches!(field.kind, Kind::Percent(..)) { " %" } else { "" };
                            ui.label(widgets::caption(field.name)).on_hover_text(field.help);
                            ui.label(widgets::strong(field.show(&record.options).replace('_', " ") + unit));
                            ui.end_row();
                        }
                        ui.label("Players");
                        ui.label(widgets::strong(record.seats.len().to_string()));
                    },
                );
            });
            read = widgets::footer(ui, |ui| ui.add(widgets::primary("Play")).clicked() || widgets::entered(ui));
        });
        self.options_shown = !read;
    }
}

fn details(incident: &Incident<impl Display>) -> String {
    match &incident.refused {
        Some(chosen) => format!("{incident}\nIts move: {chosen}"),
        None => incident.to_string(),
    }
}
