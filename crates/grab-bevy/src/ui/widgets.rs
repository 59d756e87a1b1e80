//! The few widgets that every screen is built from.

use std::time::Duration;

use bevy_egui::egui::color_picker::{Alpha, color_picker_color32};
use bevy_egui::egui::{
    Align, Button, Color32, ComboBox, Context, Frame, Grid, Label, Layout, Margin, Popup,
    PopupCloseBehavior, ProgressBar, Response, RichText, Sense, Stroke, StrokeKind, TextEdit,
    TextWrapMode, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};
use grab_match::Colour;
use grab_play::palette;
use grab_play::progress::Progress;
use grab_play::words::sentence;

use super::tip::Tip;
use super::{fit, theme, touch};

/// Bold text of the usual size.
pub(crate) fn strong(text: impl Into<String>) -> RichText {
    RichText::new(text).font(theme::bold(14.0))
}

/// Small, quiet text.
pub(crate) fn faint(text: impl Into<String>) -> RichText {
    RichText::new(text).size(12.5).weak()
}

/// The heading of a part of a panel or a page.
pub(crate) fn section(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.label(
        RichText::new(title)
            .font(theme::bold(15.0))
            .color(theme::colours(ui.ctx()).accent),
    );
}

/// The button for the main action of a screen.
pub(crate) fn primary(text: &str) -> Button<'static> {
    Button::new(strong(text).color(Color32::WHITE))
        .fill(theme::MAIN_BUTTON)
        .min_size(vec2(84.0, 0.0))
}

/// A button with a tooltip that is shown whether or not it is enabled. Returns whether it was clicked.
pub(crate) fn action(ui: &mut Ui, enabled: bool, text: &str, tip: &str) -> bool {
    with_tip(ui, enabled, text, tip).clicked()
}

/// The same button, for a caller that needs to know more of it.
pub(crate) fn with_tip(ui: &mut Ui, enabled: bool, text: &str, tip: &str) -> Response {
    ui.add_enabled(enabled, Button::new(text))
        .tip_in_either_state(tip)
}

/// A button with only a sign on it, which a finger can hit all the same.
pub(crate) fn sign_button(ui: &Ui, sign: &'static str) -> Button<'static> {
    Button::new(sign).min_size(vec2(fit::target(ui.ctx(), 0.0), 0.0))
}

/// A paragraph of ours that may speak of clicks or keys, [`touch::worded`].
pub(crate) fn prose(ui: &mut Ui, text: impl AsRef<str>) -> Response {
    ui.add(Label::new(touch::worded(ui.ctx(), text.as_ref())).wrap())
}

/// Gives a widget without a text of its own a name.
pub(crate) fn named(response: Response, name: &str) -> Response {
    response
        .ctx
        .accesskit_node_builder(response.id, |node| node.set_label(name));
    response
}

/// A button that shows a colour, and opens the palette and a free picker. Returns another colour that is picked.
pub(crate) fn colour_picker(ui: &mut Ui, name: &str, shown: Colour) -> Option<Colour> {
    let mut colour = theme::colour(shown);
    let button = colour_button(ui, name, colour);
    Popup::menu(&button)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .show(|ui| {
            let in_a_row = if fit::is_for_fingers(ui.ctx()) { 6 } else { 8 };
            for (row, colours) in palette::SEATS
                .map(theme::colour)
                .chunks(in_a_row)
                .enumerate()
            {
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = 4.0;
                    for (column, &offered) in colours.iter().enumerate() {
                        if colour_button(
                            ui,
                            &format!("Colour {}", row * in_a_row + column + 1),
                            offered,
                        )
                        .clicked()
                        {
                            colour = offered;
                            ui.close();
                        }
                    }
                });
            }
            if fit::is_small(ui.ctx()) {
                // The free picker has no room here.
                return;
            }
            ui.spacing_mut().slider_width = 220.0;
            ui.spacing_mut().interact_size.y = 18.0;
            color_picker_color32(ui, &mut colour, Alpha::Opaque);
        });
    Some(theme::opaque(colour)).filter(|&picked| picked != shown)
}

fn colour_button(ui: &mut Ui, name: &str, colour: Color32) -> Response {
    let (rect, response) =
        ui.allocate_exact_size(Vec2::splat(fit::target(ui.ctx(), 26.0)), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::ColorButton, ui.is_enabled(), name));
    let colours = theme::colours(ui.ctx());
    let edge = if response.hovered() {
        colours.ink
    } else {
        colours.readable(colour)
    };
    ui.painter().rect(
        rect,
        6.0,
        colour,
        Stroke::new(1.0, edge),
        StrokeKind::Inside,
    );
    response
}

/// A row of choices of which one is selected. Returns whether another was picked.
pub(crate) fn tabs<T: Copy + PartialEq>(
    ui: &mut Ui,
    selected: &mut T,
    choices: &[(T, &str)],
) -> bool {
    let before = *selected;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for &(choice, title) in choices {
            ui.selectable_value(selected, choice, title);
        }
    });
    *selected != before
}

/// A dropdown list, `name`d for those who cannot see it.
pub(crate) fn dropdown(
    ui: &mut Ui,
    name: &str,
    width: f32,
    shown: &str,
    list: impl FnOnce(&mut Ui),
) -> Response {
    let size = vec2(width, ui.spacing().interact_size.y);
    let combo = ComboBox::from_id_salt(name)
        .width(width)
        .truncate()
        .selected_text(shown);
    let combo = |ui: &mut Ui| {
        combo.show_ui(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            list(ui);
        })
    };
    named(ui.allocate_ui(size, combo).inner.response, name)
}

/// A text field as high as a button for a mouse.
pub(crate) fn field(edit: TextEdit<'_>) -> TextEdit<'_> {
    edit.margin(Margin::symmetric(6, 4))
}

/// Adds a text field that is as high as a button, for a mouse or for a finger.
pub(crate) fn add_field(ui: &mut Ui, edit: TextEdit<'_>) -> Response {
    if fit::is_for_fingers(ui.ctx()) {
        ui.add(edit.margin(Margin::symmetric(8, 13)))
    } else {
        ui.add(field(edit))
    }
}

/// A framed piece of lighter paper, as wide as the `ui`.
pub(crate) fn card<T>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> T) -> T {
    let colours = theme::colours(ui.ctx());
    let frame = Frame::new()
        .fill(colours.card)
        .stroke(Stroke::new(1.0, colours.line))
        .corner_radius(8)
        .inner_margin(10);
    let filled = |ui: &mut Ui| {
        ui.set_width(ui.available_width());
        content(ui)
    };
    frame.show(ui, filled).inner
}

/// The frame of something that floats over a board, and has its colours in both themes.
pub(crate) fn floating() -> Frame {
    let frame = Frame::new()
        .fill(theme::CARD)
        .stroke(Stroke::new(1.0, theme::LINE))
        .shadow(theme::SHADOW);
    frame
        .corner_radius(8)
        .inner_margin(Margin::symmetric(12, 8))
}

/// The same in the colours of the theme, for ordinary widgets.
pub(crate) fn floating_card(ctx: &Context) -> Frame {
    let colours = theme::colours(ctx);
    floating()
        .fill(colours.card)
        .stroke(Stroke::new(1.0, colours.line))
}

/// A table of keys and what they do.
pub(crate) fn keys(ui: &mut Ui, id: &str, keys: &[(&str, &str)]) {
    if fit::is_upright(ui.ctx()) {
        for (key, meaning) in keys {
            ui.label(strong(*key));
            ui.add_space(-ui.spacing().item_spacing.y);
            prose(ui, meaning);
        }
        return;
    }
    Grid::new(id)
        .num_columns(2)
        .min_col_width(170.0)
        .min_row_height(20.0)
        .striped(true)
        .show(ui, |ui| {
            for (key, meaning) in keys {
                ui.label(strong(*key));
                prose(ui, meaning);
                ui.end_row();
            }
        });
}

/// Fills the rest of a row from its right end.
pub(crate) fn from_right<T>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> T) -> T {
    ui.with_layout(Layout::right_to_left(Align::Center), content)
        .inner
}

/// A row that is filled from its right end, and goes on below if it must.
pub(crate) fn wrapping_from_right<T>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> T) -> T {
    let row = vec2(ui.available_width(), ui.spacing().interact_size.y);
    let layout = Layout::right_to_left(Align::Center).with_main_wrap(true);
    let unbroken = |ui: &mut Ui| {
        ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
        content(ui)
    };
    ui.allocate_ui_with_layout(row, layout, unbroken).inner
}

/// Fills what a row filled [`from_right`] has left, from its left end.
pub(crate) fn from_left<T>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> T) -> T {
    ui.with_layout(Layout::left_to_right(Align::Center), content)
        .inner
}

/// What has gone wrong, as a sentence in red.
pub(crate) fn problem(ui: &mut Ui, problem: impl ToString) {
    let text = RichText::new(sentence(problem)).color(theme::colours(ui.ctx()).bad);
    ui.add(Label::new(text).wrap());
}

/// A bar that follows some work in the background.
pub(crate) fn progress(ui: &mut Ui, progress: &Progress, text: &str) {
    ui.add(ProgressBar::new(progress.share()).text(text));
    ui.request_repaint_after(Duration::from_millis(200));
}

/// Makes the rows of a `ui` low and close together.
pub(crate) fn compact(ui: &mut Ui) {
    ui.spacing_mut().interact_size.y = 18.0;
    ui.spacing_mut().item_spacing = vec2(6.0, 1.0);
}
