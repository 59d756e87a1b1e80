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
use crate::board::Cursor;
use crate::feedback::Toast;
use crate::play::{HintCard, Live};
use crate::ui::layout::{self, MessageRow};
use crate::ui::{RootUi, fit, sheet, theme, touch, widgets};

/// Room for the goal and two lines.
const HEIGHT: f32 = 64.0;
/// In a small window the instruction has a row of its own, and the rest more and shorter lines.
const SMALL_HEIGHT: f32 = 116.0;
const TITLE_HEIGHT: f32 = 20.0;
const TEXT_SIZE: f32 = 13.0;

pub(super) fn show(
    mut root: ResMut<RootUi>,
    live: Res<Live<Archipelago>>,
    boards: Query<(&Briefing, &Selection, &Cursor, Option<&HintCard>)>,
    mut message_row: ResMut<MessageRow>,
) {
    let Ok((briefing, selection, cursor, hint)) = boards.get(live.board) else {
        return;
    };
    if sheet::is_open(root.ctx()) {
        return;
    }
    let is_small = fit::is_small(root.ctx());
    let colours = theme::colours(root.ctx());
    let fill = if hint.is_some() {
        colours.warning_wash
    } else {
        colours.accent_wash
    };
    let panel = Panel::top("goal")
        .resizable(false)
        .exact_size(if is_small { SMALL_HEIGHT } else { HEIGHT })
        .frame(layout::bar_frame(root.ctx(), fill).inner_margin(Margin::symmetric(10, 3)));
    panel.show(&mut root, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = TITLE_HEIGHT;
        let instruction = match selection.building {
            _ if cursor.is_tapped && live.acting().is_some() => {
                "Tap it again to give the order.".to_owned()
            }
            Some(kind) if touch::is_in_use(ui.ctx()) => {
                format!("Tap a ringed harbour for the {kind}.")
            }
            Some(kind) => format!("Click a ringed harbour for the {kind}, or press Escape."),
            None if hint.is_some() => String::new(),
            None => touch::worded(ui.ctx(), &briefing.instruction),
        };
        let mut text = match hint {
            Some(hint) => hint.in_one_paragraph(ui, TEXT_SIZE),
            None => briefing_text(ui, briefing),
        };
        if is_small {
            ui.horizontal(|ui| {
                marker(ui, briefing);
                ui.add(Label::new(widgets::strong(&briefing.title)).truncate());
            });
            if !instruction.is_empty() {
                ui.add(Label::new(instruction_text(ui, &instruction)).wrap());
            }
            message_row.0 = Some(ui.available_rect_before_wrap());
            layout::scrolling(ui, &briefing.reason, |ui| {
                ui.label(text);
                progress(ui, briefing);
            });
            return;
        }
        ui.horizontal(|ui| goal_row(ui, briefing, &instruction));
        message_row.0 = Some(ui.available_rect_before_wrap());
        text.wrap.max_rows = 2;
        ui.add(Label::new(text).wrap());
    });
}

fn goal_row(ui: &mut Ui, briefing: &Briefing, instruction: &str) {
    marker(ui, briefing);
    ui.label(widgets::strong(&briefing.title));
    widgets::from_right(ui, |ui| {
        progress(ui, briefing);
        let instruction = instruction_text(ui, instruction);
        widgets::from_left(ui, |ui| ui.add(Label::new(instruction).truncate()));
    });
}

fn marker(ui: &mut Ui, briefing: &Briefing) {
    if briefing.place.is_some() {
        let (_, rect) = ui.allocate_space(vec2(12.0, TITLE_HEIGHT));
        sketch(16.0, goal_marker).paint(ui.painter(), rect.center_bottom() - vec2(0.0, 2.0));
    }
}

fn progress(ui: &mut Ui, briefing: &Briefing) {
    if let Some(step) = briefing.step {
        ui.label(RichText::new(step.progress()).size(TEXT_SIZE));
    }
}

fn instruction_text(ui: &Ui, instruction: &str) -> RichText {
    RichText::new(instruction)
        .font(theme::bold(TEXT_SIZE))
        .color(theme::colours(ui.ctx()).accent)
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
            &touch::worded(ui.ctx(), &briefing.reason),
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
