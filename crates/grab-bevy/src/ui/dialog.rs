//! Dialogs, notices and questions, and the parts that they are made of.

use std::fmt::Debug;
use std::hash::Hash;

use bevy_egui::egui::{Context, Id, Key, Label, Modal, Modifiers, Order, RichText, ScrollArea, Ui};

use super::widgets::{floating_card, from_right, primary, wrapping_from_right};
use super::{fit, focus, theme};

/// What came of showing a dialog in one frame.
pub(crate) struct Shown<T> {
    /// What its content returned.
    pub inner: T,
    /// Whether Escape was pressed to close it.
    pub is_dismissed: bool,
}

/// Something to confirm.
#[derive(Clone, Debug)]
pub(crate) struct Question {
    title: &'static str,
    text: String,
    yes: &'static str,
    no: &'static str,
    is_routine: bool,
}

impl Question {
    /// `text` says what would follow, and `yes` is the label of the button that goes ahead. The other one is "Cancel",
    /// and has the focus, so that a stray Enter does no harm.
    pub(crate) fn new(title: &'static str, text: impl Into<String>, yes: &'static str) -> Self {
        Self {
            title,
            text: text.into(),
            yes,
            no: "Cancel",
            is_routine: false,
        }
    }

    /// Gives the other button another label.
    pub(crate) fn declined_by(mut self, no: &'static str) -> Self {
        self.no = no;
        self
    }

    /// Gives the focus to the button that goes ahead, where little is lost by that.
    pub(crate) fn routine(mut self) -> Self {
        self.is_routine = true;
        self
    }
}

/// Shows a question, and returns the answer once there is one.
pub(crate) fn ask(ctx: &Context, question: &Question) -> Option<bool> {
    let focused = || ctx.memory(|memory| memory.focused());
    // While Tab goes round from the last button to the first, nothing has the focus until the next frame.
    let was_unfocused = focused().is_none();
    let shown = alert(ctx, question.title, 400.0, |ui| {
        ui.label(&question.text);
        footer(ui, |ui| {
            let yes = ui.add(primary(question.yes));
            let no = ui.button(question.no);
            if was_unfocused && focused().is_none() && is_on_top(ui) {
                let first = if question.is_routine { &yes } else { &no };
                first.request_focus();
                ui.request_repaint();
            }
            (yes.clicked() || no.clicked()).then_some(yes.clicked())
        })
    });
    let answer = if shown.is_dismissed {
        Some(false)
    } else {
        shown.inner
    };
    if answer.is_some()
        && let Some(button) = focused()
    {
        // The next key belongs to the screen again.
        ctx.memory_mut(|memory| memory.surrender_focus(button));
    }
    answer
}

/// A dialog over the screen, usually filled with a [`body`] and a [`footer`].
///
/// It lies in a lower [`Order`] than lists and pickers. Within one order, egui raises both a dialog that is pressed and
/// the list which that opens, and if this falls in one frame it keeps whichever was on top before.
pub(crate) fn dialog<T>(
    ctx: &Context,
    title: &str,
    width: f32,
    content: impl FnOnce(&mut Ui) -> T,
) -> Shown<T> {
    modal(ctx, Order::Middle, title, width, content)
}

/// A notice or a question, which lies over any [`dialog`]. It must hold nothing that pops up.
pub(crate) fn alert<T>(
    ctx: &Context,
    title: &str,
    width: f32,
    content: impl FnOnce(&mut Ui) -> T,
) -> Shown<T> {
    modal(ctx, Order::Foreground, title, width, content)
}

fn modal<T>(
    ctx: &Context,
    order: Order,
    title: &str,
    width: f32,
    content: impl FnOnce(&mut Ui) -> T,
) -> Shown<T> {
    let is_small = fit::is_small(ctx);
    let (margin, around) = if is_small { (10, 30.0) } else { (18, 64.0) };
    let colours = theme::colours(ctx);
    let frame = floating_card(ctx)
        .fill(colours.paper)
        .corner_radius(12)
        .inner_margin(margin);
    let id = Id::new(("dialog", title));
    let modal = Modal::new(id)
        .area(Modal::default_area(id).order(order))
        .frame(frame)
        .backdrop_color(colours.backdrop);
    let shown = modal.show(ctx, |ui| {
        ui.set_width(width.min(ctx.content_rect().width() - around));
        if is_small {
            ui.add(Label::new(RichText::new(title).font(theme::bold(18.0))).truncate());
        } else {
            ui.heading(title);
            ui.add_space(4.0);
        }
        content(ui)
    });
    let is_dismissed = shown.is_top_modal
        && !shown.any_popup_open
        && ctx.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
    Shown {
        inner: shown.inner,
        is_dismissed,
    }
}

/// The height that the [`body`] of a dialog can have in this window.
pub(crate) fn body_height(ctx: &Context) -> f32 {
    let title_and_footer = if fit::is_small(ctx) {
        120.0
    } else if fit::is_for_fingers(ctx) {
        172.0
    } else {
        156.0
    };
    (ctx.content_rect().height() - title_and_footer).clamp(60.0, 720.0)
}

/// The height that is left of that below a `header` of tabs or filters, which this shows with a rule under it.
pub(crate) fn height_below(ui: &mut Ui, header: impl FnOnce(&mut Ui)) -> f32 {
    const RULE: f32 = 20.0;
    let header = ui.scope(header).response.rect.height();
    ui.separator();
    body_height(ui.ctx()) - header - RULE
}

/// The part of a dialog that scrolls when the window is too low for it.
pub(crate) fn body<T>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> T) -> T {
    body_within(ui, body_height(ui.ctx()), content)
}

/// The same, no higher than this.
pub(crate) fn body_within<T>(ui: &mut Ui, height: f32, content: impl FnOnce(&mut Ui) -> T) -> T {
    let area = ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height)
        .auto_shrink([false, true]);
    area.show(ui, |ui| focus::keep_in_view(ui, content)).inner
}

/// A part of a dialog that has this height whatever it holds, and scrolls.
pub(crate) fn pane<T>(
    ui: &mut Ui,
    id: impl Hash + Debug,
    height: f32,
    content: impl FnOnce(&mut Ui) -> T,
) -> T {
    let area = ScrollArea::vertical()
        .id_salt(id)
        .max_height(height)
        .min_scrolled_height(height)
        .auto_shrink(false);
    let plain = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 8.0;
        ui.vertical(|ui| focus::keep_in_view(ui, content)).inner
    };
    area.show(ui, plain).inner
}

/// A dialog's row of buttons, filled from the right. In a small window it goes on in a second row if it must.
pub(crate) fn footer<T>(ui: &mut Ui, buttons: impl FnOnce(&mut Ui) -> T) -> T {
    if fit::is_small(ui.ctx()) {
        return wrapping_from_right(ui, buttons);
    }
    ui.add_space(8.0);
    ui.horizontal(|ui| from_right(ui, buttons)).inner
}

/// Whether Enter was pressed with no button in focus, so that it means a dialog's main action.
pub(crate) fn entered(ui: &Ui) -> bool {
    let free = is_on_top(ui) && ui.memory(|memory| memory.focused().is_none());
    free && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter))
}

fn is_on_top(ui: &Ui) -> bool {
    ui.memory(|memory| memory.top_modal_layer()) == Some(ui.layer_id())
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::{Event, PointerButton, Popup, Pos2, RawInput, Rect, vec2};

    use super::*;
    use crate::ui::widgets::{colour_picker, dropdown};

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
            dropdown(ui, "Seat", 100.0, "Person", |ui| {
                ui.label("Robot");
            });
            Popup::is_any_open(ui.ctx())
        }));
        assert!(opens_on_top_again(|ui| {
            colour_picker(ui, "Colour", grab_match::Colour::BLUE);
            Popup::is_any_open(ui.ctx())
        }));
        let mut is_asking = false;
        assert!(opens_on_top_again(|ui| {
            if ui.input(|input| input.pointer.any_click()) {
                is_asking = false;
            }
            if ui.button("Delete").clicked() {
                is_asking = true;
            }
            if is_asking {
                alert(ui.ctx(), "Sure?", 100.0, |_| {});
            }
            is_asking
        }));
    }
}
