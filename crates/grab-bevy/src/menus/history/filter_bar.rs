//! The controls that narrow the list down.

use bevy_egui::egui::{TextEdit, Ui};
use grab_play::GameKind;
use grab_play::history::{Filter, ResultKind, Tag};

use crate::ui::{Tip, fit, widgets};

const LIST_WIDTH: f32 = 118.0;
const SMALL_LIST_WIDTH: f32 = 106.0;
const LONGEST_TEXT: usize = 60;

/// The three lists, from the left of a row.
pub(super) fn lists(ui: &mut Ui, filter: &mut Filter) {
    let mut width = LIST_WIDTH;
    if fit::is_small(ui.ctx()) {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding.x = 5.0;
        width = SMALL_LIST_WIDTH;
    }
    choice(
        ui,
        width,
        "All games",
        &mut filter.game,
        &GameKind::ALL,
        GameKind::title,
    );
    choice(
        ui,
        width,
        "Any result",
        &mut filter.result,
        &ResultKind::ALL,
        ResultKind::title,
    );
    choice(ui, width, "Any tag", &mut filter.tag, &Tag::ALL, Tag::title);
}

/// The field for words, which fills the rest of a row.
pub(super) fn search(ui: &mut Ui, filter: &mut Filter) {
    let field = TextEdit::singleline(&mut filter.text)
        .hint_text("Search")
        .char_limit(LONGEST_TEXT)
        .desired_width(f32::INFINITY);
    widgets::named(widgets::add_field(ui, field), "Search")
        .tip("An opponent, a level, a date or any other words in the list");
}

/// A list of some values, and of `any` for none of them.
fn choice<T: Copy + PartialEq>(
    ui: &mut Ui,
    width: f32,
    any: &str,
    chosen: &mut Option<T>,
    values: &[T],
    title: fn(T) -> &'static str,
) {
    let shown = chosen.map_or(any, |value| title(value));
    widgets::dropdown(ui, any, width, shown, |ui| {
        ui.selectable_value(chosen, None, any);
        for &value in values {
            ui.selectable_value(chosen, Some(value), title(value));
        }
    });
}
