//! Tooltips that a finger can read too, by resting on a widget.

use std::time::Duration;

use bevy_egui::egui::{Context, Id, InputState, RectAlign, Response, Tooltip, Ui};

use super::touch;

/// How long a finger rests on a widget until its tip is shown, in seconds.
const HOLD: f64 = 0.5;
/// The room between a widget and its tip, which the finger would hide.
const GAP: f32 = 16.0;
/// How far a mouse may move within a click, in points, and how far a finger.
const MOUSE_SLIP: f32 = 6.0;
const FINGER_SLIP: f32 = 10.0;

/// Gives a widget a tip.
pub(crate) trait Tip: Sized {
    /// A tip of any widgets, while this one is enabled. A finger gets it in either state.
    fn tip_ui(self, content: impl FnOnce(&mut Ui)) -> Self;

    /// A tip of plain text, [`touch::worded`].
    fn tip(self, text: impl AsRef<str>) -> Self {
        self.tip_ui(|ui| paragraph(ui, text.as_ref()))
    }

    /// A tip that is shown only while the widget is disabled.
    fn disabled_tip(self, text: &str) -> Self;

    /// A tip that is shown whether or not the widget is enabled.
    fn tip_in_either_state(self, text: &str) -> Self;

    /// A tip that only names the widget's key, which is nothing to a finger.
    fn key_tip(self, key: &str) -> Self;
}

impl Tip for Response {
    fn tip_ui(self, content: impl FnOnce(&mut Ui)) -> Self {
        if !self.ctx.input(InputState::any_touches) {
            return self.on_hover_ui(content);
        }
        if is_held(&self) {
            let mut tooltip = Tooltip::for_widget(&self).gap(GAP);
            tooltip.popup = tooltip.popup.align(RectAlign::TOP);
            tooltip.show(content);
            self.ctx.data_mut(|data| data.insert_temp(held(), true));
        }
        self
    }

    fn disabled_tip(self, text: &str) -> Self {
        if self.enabled() {
            self
        } else if self.ctx.input(InputState::any_touches) {
            self.tip(text)
        } else {
            self.on_disabled_hover_ui(|ui| paragraph(ui, text))
        }
    }

    fn tip_in_either_state(self, text: &str) -> Self {
        if self.enabled() {
            self.tip(text)
        } else {
            self.disabled_tip(text)
        }
    }

    fn key_tip(self, key: &str) -> Self {
        if touch::is_in_use(&self.ctx) {
            self
        } else {
            self.tip(key)
        }
    }
}

fn paragraph(ui: &mut Ui, text: &str) {
    let room = ui.content_rect().width() - 2.0 * GAP;
    ui.set_max_width(ui.spacing().tooltip_width.min(room));
    ui.label(touch::worded(ui.ctx(), text));
}

/// Whether a finger has rested on a widget for long enough. egui's own hovering will not do: in a list that scrolls,
/// the list has the finger.
fn is_held(widget: &Response) -> bool {
    let ctx = &widget.ctx;
    if !ctx.rect_contains_pointer(widget.layer_id, widget.interact_rect) {
        return false;
    }
    let rested = ctx.input(|input| {
        let slip = input
            .pointer
            .press_origin()?
            .distance(input.pointer.latest_pos()?);
        let since = input.pointer.press_start_time()?;
        (slip <= FINGER_SLIP).then_some(input.time - since)
    });
    match rested {
        Some(rested) if rested < HOLD => {
            ctx.request_repaint_after(Duration::from_secs_f64(HOLD - rested));
            false
        }
        Some(_) => true,
        None => false,
    }
}

/// Under this id egui keeps whether the last frame showed a tip to a finger.
fn held() -> Id {
    Id::new("tip is held")
}

/// Tells egui, before a pass, what counts as a click in it.
pub(super) fn define_clicks(ctx: &Context) {
    let was_held = ctx.data_mut(|data| data.remove_temp::<bool>(held()).is_some());
    let is_touched = touch::is_in_use(ctx);
    ctx.options_mut(|options| {
        let input = &mut options.input_options;
        // A finger that has read a tip presses nothing. Otherwise a slow hand, or a slow frame between press and
        // release, still makes a click.
        input.max_click_duration = if was_held { 0.0 } else { f64::INFINITY };
        input.max_click_dist = if is_touched { FINGER_SLIP } else { MOUSE_SLIP };
    });
}
