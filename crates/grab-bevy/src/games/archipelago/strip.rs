//! The strip above the chart, with the goal in its first row and every message below that.
//!
//! It has one height whatever it says, so no message covers the chart or moves a button.

use bevy::prelude::*;
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{Color32, FontId, Label, Margin, Panel, RichText, TextFormat, Ui, vec2};
use grab_game::PlayerId;
use grab_play::games::archipelago::news::Tone;
use grab_play::games::archipelago::rules::Archipelago;

use super::briefing::Briefing;
use super::overlay::goal_marker;
use super::pen::sketch;
use super::selection::Selection;
use crate::feedback::Toast;
use crate::play::{HintCard, Live};
use crate::ui::layout::{self, MessageRow};
use crate::ui::{RootUi, theme, widgets};

/// Room for the goal and two lines.
const HEIGHT: f32 = 64.0;
const TITLE_HEIGHT: f32 = 20.0;
const TEXT_SIZE: f32 = 13.0;

pub(super) fn show(
    mut root: ResMut<RootUi>,
    live: Res<Live<Archipelago>>,
    boards: Query<(&Briefing, &Selection, Option<&HintCard>)>,
    mut message_row: ResMut<MessageRow>,
) {
    let Ok((briefing, selection, hint)) = boards.get(live.board) else {
        return;
    };
    let colours = theme::colours(root.ctx());
    let fill = if hint.is_some() {
        colours.warning_wash
    } else {
        colours.accent_wash
    };
    let panel = Panel::top("goal")
        .resizable(false)
        .exact_size(HEIGHT)
        .frame(layout::bar_frame(fill).inner_margin(Margin::symmetric(10, 3)));
    panel.show(&mut root, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = TITLE_HEIGHT;
        let instruction = match selection.building {
            Some(kind) => format!("Click a ringed harbour for the {kind}, or press Escape."),
            None if hint.is_some() => String::new(),
            None => briefing.instruction.clone(),
        };
        ui.horizontal(|ui| goal_row(ui, briefing, &instruction));
        message_row.0 = Some(ui.available_rect_before_wrap());
        let mut text = match hint {
            Some(hint) => hint.in_one_paragraph(ui, TEXT_SIZE),
            None => briefing_text(ui, briefing),
        };
        text.wrap.max_rows = 2;
        ui.add(Label::new(text).wrap());
    });
}

fn goal_row(ui: &mut Ui, briefing: &Briefing, instruction: &str) {
    if briefing.place.is_some() {
        let (_, rect) = ui.allocate_space(vec2(12.0, TITLE_HEIGHT));
        sketch(16.0, goal_marker).paint(ui.painter(), rect.center_bottom() - vec2(0.0, 2.0));
    }
    ui.label(widgets::strong(&briefing.title));
    widgets::from_right(ui, |ui| {
        if let Some(step) = briefing.step {
            ui.label(RichText::new(step.progress()).size(TEXT_SIZE));
        }
        let accent = theme::colours(ui.ctx()).accent;
        let instruction = RichText::new(instruction)
            .font(theme::bold(TEXT_SIZE))
            .color(accent);
        widgets::from_left(ui, |ui| ui.add(Label::new(instruction).truncate()));
    });
}

fn append(text: &mut LayoutJob, words: &str, font: FontId, colour: Color32) {
    text.append(&format!("{words} "), 0.0, TextFormat::simple(font, colour));
}

/// The news has a line of its own below the goal's reason. The guide may need both lines, and follows the news.
fn briefing_text(ui: &Ui, briefing: &Briefing) -> LayoutJob {
    let colours = theme::colours(ui.ctx());
    let mut text = LayoutJob::default();
    let add_reason = |text: &mut LayoutJob| {
        append(
            text,
            &briefing.reason,
            theme::regular(TEXT_SIZE),
            colours.ink,
        );
    };
    let Some(news) = &briefing.news else {
        add_reason(&mut text);
        return text;
    };
    let colour = match news.tone {
        Tone::Good => colours.good,
        Tone::Bad => colours.bad,
        Tone::Neutral => colours.ink,
    };
    if briefing.step.is_some() {
        append(&mut text, &news.text, theme::bold(TEXT_SIZE), colour);
        add_reason(&mut text);
    } else {
        add_reason(&mut text);
        append(
            &mut text,
            &format!("\n{}", news.text),
            theme::bold(TEXT_SIZE),
            colour,
        );
    }
    text
}

/// A refusal is about the turn in which it was given, so it goes when a person's turn begins or ends.
pub(super) fn end_refusals(
    live: Res<Live<Archipelago>>,
    mut toasts: MessageWriter<Toast>,
    mut was_acting: Local<Option<PlayerId>>,
) {
    if std::mem::replace(&mut *was_acting, live.acting()) != live.acting() {
        toasts.write(Toast::EndRefusal);
    }
}
