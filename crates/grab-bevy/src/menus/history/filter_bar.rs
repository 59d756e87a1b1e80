//! The controls that narrow the list down.

use bevy_egui::egui::{TextEdit, Ui};
use grab_play::GameKind;
use grab_play::history::{Filter, ResultKind, Tag};

use crate::ui::widgets;

const LIST_WIDTH: f32 = 118.0;
const LONGEST_TEXT: usize = 60;

/// Fills the rest of a row. Returns whether the filter was changed.
pub(super) fn show(ui: &mut Ui, filter: &mut Filter) -> bool {
    let before = filter.clone();
    ui.add_space(8.0);
    choice(
        ui,
        "All games",
        &mut filter.game,
        &GameKind::ALL,
        GameKind::title,
    );
    choice(
        ui,
        "Any result",
        &mut filter.result,
        &ResultKind::ALL,
        ResultKind::title,
    );
    choice(ui, "Any tag", &mut filter.tag, &Tag::ALL, Tag::title);
    let field = TextEdit::singleline(&mut filter.text)
        .hint_text("Search")
        .char_limit(LONGEST_TEXT)
        .desired_width(f32::INFINITY);
    widgets::named(ui.add(widgets::field(field)), "Search")
        .on_hover_text("An opponent, a level, a date or any other words in the list");
    *filter != before
}

/// A list of some values, and of `any` for none of them.
fn choice<T: Copy + PartialEq>(
    ui: &mut Ui,
    any: &str,
    chosen: &mut Option<T>,
    values: &[T],
    title: fn(T) -> &'static str,
) {
    let shown = chosen.map_or(any, |value| title(value));
    widgets::dropdown(ui, any, LIST_WIDTH, shown, |ui| {
        ui.selectable_value(chosen, None, any);
        for &value in values {
            ui.selectable_value(chosen, Some(value), title(value));
        }
    });
}
