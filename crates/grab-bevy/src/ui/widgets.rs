//! The few widgets that every screen is built from.

use bevy_egui::egui::{
    Align, Button, Color32, ComboBox, Context, Frame, Grid, Id, Key, Label, Layout, Margin, Modal,
    Modifiers, Order, Popup, Response, RichText, ScrollArea, Sense, Stroke, StrokeKind, TextEdit,
    Ui, Vec2, WidgetInfo, WidgetType, vec2,
};

use super::{palette, theme};

/// Bold text of the usual size.
pub(crate) fn strong(text: impl Into<String>) -> RichText {
    RichText::new(text).font(theme::bold(14.0))
}

/// Small, quiet text.
pub(crate) fn faint(text: impl Into<String>) -> RichText {
    RichText::new(text).size(12.5).color(theme::FAINT_INK)
}

/// The heading of a part of a panel or a page.
pub(crate) fn section(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.label(
        RichText::new(title)
            .font(theme::bold(15.0))
            .color(theme::ACCENT),
    );
}

/// The button for the main action of a screen.
pub(crate) fn primary(text: &str) -> Button<'static> {
    Button::new(strong(text).color(Color32::WHITE))
        .fill(theme::ACCENT)
        .min_size(vec2(84.0, 0.0))
}

/// A button with a tooltip that is shown whether or not it is enabled. Returns whether it was clicked.
pub(crate) fn action(ui: &mut Ui, enabled: bool, text: &str, tip: &str) -> bool {
    ui.add_enabled(enabled, Button::new(text))
        .on_hover_text(tip)
        .on_disabled_hover_text(tip)
        .clicked()
}

/// Gives a widget without a text of its own a name.
pub(crate) fn named(response: Response, name: &str) -> Response {
    response
        .ctx
        .accesskit_node_builder(response.id, |node| node.set_label(name));
    response
}

/// A dot of a seat's colour.
pub(crate) fn swatch(ui: &mut Ui, colour: Color32) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(14.0), Sense::hover());
    ui.painter().circle(
        rect.center(),
        6.5,
        colour,
        Stroke::new(1.0, palette::on_paper(colour)),
    );
}

/// A button that shows a colour, and opens the palette and a free picker.
pub(crate) fn colour_picker(ui: &mut Ui, name: &str, colour: &mut Color32) {
    let button = colour_button(ui, name, *colour);
    let popup = Popup::menu(&button)
        .close_behavior(bevy_egui::egui::PopupCloseBehavior::CloseOnClickOutside);
    popup.show(|ui| {
        for (row, colours) in palette::SEATS.chunks(8).enumerate() {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                for (column, &offered) in colours.iter().enumerate() {
                    if colour_button(ui, &format!("Colour {}", row * 8 + column + 1), offered)
                        .clicked()
                    {
                        *colour = offered;
                        ui.close();
                    }
                }
            });
        }
        ui.spacing_mut().slider_width = 220.0;
        ui.spacing_mut().interact_size.y = 18.0;
        bevy_egui::egui::color_picker::color_picker_color32(
            ui,
            colour,
            bevy_egui::egui::color_picker::Alpha::Opaque,
        );
    });
}

fn colour_button(ui: &mut Ui, name: &str, colour: Color32) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(26.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::ColorButton, ui.is_enabled(), name));
    let edge = if response.hovered() || response.has_focus() {
        theme::INK
    } else {
        palette::on_paper(colour)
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

/// A text field as high as a button.
pub(crate) fn field(edit: TextEdit<'_>) -> TextEdit<'_> {
    edit.margin(Margin::symmetric(6, 4))
}

/// A framed piece of lighter paper, as wide as the `ui`.
pub(crate) fn card<T>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> T) -> T {
    let frame = Frame::new()
        .fill(theme::CARD)
        .stroke(Stroke::new(1.0, theme::LINE))
        .corner_radius(8)
        .inner_margin(10);
    let filled = |ui: &mut Ui| {
        ui.set_width(ui.available_width());
        content(ui)
    };
    frame.show(ui, filled).inner
}

/// The frame of something that floats over a board.
pub(crate) fn floating() -> Frame {
    let frame = Frame::new()
        .fill(theme::CARD)
        .stroke(Stroke::new(1.0, theme::LINE))
        .shadow(theme::SHADOW);
    frame
        .corner_radius(8)
        .inner_margin(Margin::symmetric(12, 8))
}

/// A table of keys and what they do.
pub(crate) fn keys(ui: &mut Ui, id: &str, keys: &[(&str, &str)]) {
    Grid::new(id)
        .num_columns(2)
        .min_col_width(170.0)
        .min_row_height(20.0)
        .striped(true)
        .show(ui, |ui| {
            for (key, meaning) in keys {
                ui.label(strong(*key));
                ui.add(Label::new(*meaning).wrap());
                ui.end_row();
            }
        });
}

/// A dialog over the screen, usually filled with a [`body`] and a [`footer`]. Returns whether Escape dismissed it.
///
/// It lies in a lower [`Order`] than lists and pickers. Within one order, egui raises both a dialog that is pressed and
/// the list which that opens, and if this falls in one frame it keeps whichever was on top before.
pub(crate) fn dialog(
    ctx: &Context,
    title: &str,
    width: f32,
    content: impl FnOnce(&mut Ui),
) -> bool {
    modal(ctx, Order::Middle, title, width, content)
}

/// A notice or a question, which lies over any [`dialog`]. It must hold nothing that pops up.
pub(crate) fn alert(ctx: &Context, title: &str, width: f32, content: impl FnOnce(&mut Ui)) -> bool {
    modal(ctx, Order::Foreground, title, width, content)
}

fn modal(
    ctx: &Context,
    order: Order,
    title: &str,
    width: f32,
    content: impl FnOnce(&mut Ui),
) -> bool {
    const AROUND: f32 = 64.0;
    let frame = floating()
        .fill(theme::PAPER)
        .corner_radius(12)
        .inner_margin(18);
    let id = Id::new(("dialog", title));
    let modal = Modal::new(id)
        .area(Modal::default_area(id).order(order))
        .frame(frame)
        .backdrop_color(theme::INK.gamma_multiply(0.45));
    let shown = modal.show(ctx, |ui| {
        ui.set_width(width.min(ctx.content_rect().width() - AROUND));
        ui.heading(title);
        ui.add_space(4.0);
        content(ui);
    });
    shown.is_top_modal
        && !shown.any_popup_open
        && ctx.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape))
}

/// The height that the [`body`] of a dialog can have in this window.
pub(crate) fn body_height(ctx: &Context) -> f32 {
    const TITLE_AND_FOOTER: f32 = 156.0;
    (ctx.content_rect().height() - TITLE_AND_FOOTER).clamp(60.0, 720.0)
}

/// The part of a dialog that scrolls when the window is too low for it.
pub(crate) fn body<T>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> T) -> T {
    let height = body_height(ui.ctx());
    let area = ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height)
        .auto_shrink([false, true]);
    area.show(ui, content).inner
}

/// A part of a dialog that has this height whatever it holds, and scrolls.
pub(crate) fn pane<T>(ui: &mut Ui, id: &str, height: f32, content: impl FnOnce(&mut Ui) -> T) -> T {
    let area = ScrollArea::vertical()
        .id_salt(id)
        .max_height(height)
        .min_scrolled_height(height)
        .auto_shrink(false);
    let plain = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 8.0;
        ui.vertical(content).inner
    };
    area.show(ui, plain).inner
}

/// A dialog's row of buttons, filled from the right.
pub(crate) fn footer<T>(ui: &mut Ui, buttons: impl FnOnce(&mut Ui) -> T) -> T {
    ui.add_space(8.0);
    ui.horizontal(|ui| from_right(ui, buttons)).inner
}

/// Fills the rest of a row from its right end.
pub(crate) fn from_right<T>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> T) -> T {
    ui.with_layout(Layout::right_to_left(Align::Center), content)
        .inner
}

/// Fills what a row filled [`from_right`] has left, from its left end.
pub(crate) fn from_left<T>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> T) -> T {
    ui.with_layout(Layout::left_to_right(Align::Center), content)
        .inner
}

/// Whether Enter was pressed with no button in focus, so that it means a dialog's main action.
pub(crate) fn entered(ui: &Ui) -> bool {
    let free = ui.memory(|memory| {
        memory.focused().is_none() && memory.top_modal_layer() == Some(ui.layer_id())
    });
    free && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter))
}

/// `count` with its noun: "1 round", "2 rounds".
pub(crate) fn counted(count: impl TryInto<u64>, one: &str, many: &str) -> String {
    match count.try_into().unwrap_or_default() {
        1 => format!("1 {one}"),
        count => format!("{count} {many}"),
    }
}

/// A phrase, such as an error, as a sentence with a capital and a full stop.
pub(crate) fn sentence(phrase: impl ToString) -> String {
    let phrase = phrase.to_string();
    let mut letters = phrase.chars();
    // A path at the start keeps its case.
    let is_word = phrase
        .split(' ')
        .next()
        .is_some_and(|word| !word.contains(['/', '\\', '.', '_']));
    let mut text = match letters.next() {
        Some(first) if is_word => first.to_uppercase().chain(letters).collect(),
        _ => phrase,
    };
    if !text.is_empty() && !text.ends_with(['.', '?', '!']) {
        text.push('.');
    }
    text
}

/// A name from a file, such as `double_cross`, as a label: "Double cross".
pub(crate) fn caption(name: &str) -> String {
    sentence(name.replace('_', " "))
        .trim_end_matches('.')
        .to_owned()
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::{Event, PointerButton, Pos2, RawInput, Rect};

    use super::*;

    /// Whether what a widget in a dialog opens is on top, after the dialog has been clicked. `widget` returns whether
    /// that is open. Each click is pressed and released within one frame, as on a touchpad or a slow machine.
    fn opens_on_top_again(mut widget: impl FnMut(&mut Ui) -> bool) -> bool {
        let ctx = Context::default();
        theme::install(&ctx);
        let mut frames = |click: Option<Pos2>| {
            let mut events = Vec::new();
            if let Some(pos) = click {
                events.push(Event::PointerMoved(pos));
                events.extend([true, false].map(|pressed| Event::PointerButton {
                    pos,
                    button: PointerButton::Primary,
                    pressed,
                    modifiers: Modifiers::NONE,
                }));
            }
            let mut seen = (Pos2::ZERO, false);
            for _ in 0..4 {
                let input = RawInput {
                    screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(800.0, 600.0))),
                    events: std::mem::take(&mut events),
                    ..RawInput::default()
                };
                let mut output = ctx.run_ui(input, |ui| {
                    dialog(ui.ctx(), "Options", 600.0, |ui| {
                        seen = (ui.next_widget_position() + vec2(8.0, 8.0), widget(ui));
                        ui.add_space(400.0);
                    });
                });
                output.textures_delta.clear();
            }
            seen
        };
        let (button, _) = frames(None);
        let blank = button + vec2(560.0, 380.0);
        assert!(frames(Some(button)).1);
        assert!(!frames(Some(blank)).1);
        assert!(frames(Some(button)).1);
        let layers = ctx.memory(|memory| Vec::from_iter(memory.layer_ids()));
        layers.last().unwrap().id != Id::new(("dialog", "Options"))
    }

    #[test]
    fn lists_pickers_and_alerts_open_in_front_of_their_dialog_every_time() {
        assert!(opens_on_top_again(|ui| {
            dropdown(ui, "Seat", 100.0, "Person", |ui| drop(ui.label("Robot")));
            Popup::is_any_open(ui.ctx())
        }));
        assert!(opens_on_top_again(|ui| {
            colour_picker(ui, "Colour", &mut Color32::from_gray(9));
            Popup::is_any_open(ui.ctx())
        }));
        let mut is_asking = false;
        assert!(opens_on_top_again(|ui| {
            is_asking &= !ui.input(|input| input.pointer.any_click());
            is_asking |= ui.button("Delete").clicked();
            if is_asking {
                alert(ui.ctx(), "Sure?", 100.0, |_| {});
            }
            is_asking
        }));
    }

    #[test]
    fn phrases_become_sentences_and_captions() {
        assert_eq!(sentence("the disk is full"), "The disk is full.");
        assert_eq!(sentence("game.ron is empty"), "game.ron is empty.");
        assert_eq!(sentence("did you mean `dots`?"), "Did you mean `dots`?");
        assert_eq!(caption("armies_in_biggest"), "Armies in biggest");
    }
}
