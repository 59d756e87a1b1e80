//! A slider that suits a mouse and a finger.

use bevy_egui::egui::style::ScrollAnimation;
use bevy_egui::egui::{Response, Sense, Slider, Ui, vec2};

use super::touch;

/// A slider's rail, without its number.
pub(crate) fn rail(ui: &mut Ui, slider: Slider<'_>) -> Response {
    let response = ui.add(slider.show_value(false));
    if touch::is_in_use(ui.ctx()) {
        slide_or_scroll(ui, &response);
        return response;
    }
    // egui's own misses a click that begins and ends within one frame.
    let clickable = response.interact(Sense::click());
    response | clickable
}

/// A finger that lands on a slider may mean to scroll. So a cover takes the touch, and hands it on only if it goes sideways.
fn slide_or_scroll(ui: &Ui, slider: &Response) {
    let cover = ui.interact(
        slider.rect,
        slider.id.with("cover"),
        Sense::CLICK | Sense::DRAG,
    );
    let way = ui.input(|input| Some(input.pointer.latest_pos()? - input.pointer.press_origin()?));
    if cover.drag_started() && way.is_some_and(|way| way.x.abs() > way.y.abs()) {
        ui.ctx().set_dragged_id(slider.id);
        ui.ctx().request_repaint();
    } else if cover.dragged() {
        ui.scroll_with_delta_animation(vec2(0.0, cover.drag_delta().y), ScrollAnimation::none());
    }
}
