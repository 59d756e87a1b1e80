//! Zooming a board with the wheel or by pinching.

use bevy_egui::egui::{Event, MouseWheelUnit, Ui};

/// How much a notch of the wheel, or a key, zooms.
pub(crate) const STEP: f32 = 1.25;
/// How far a touchpad scrolls for one such notch, in points.
const POINTS_TO_A_NOTCH: f32 = 50.0;

/// The factor that the wheel and pinching ask for in this frame; 1 if they ask for none.
pub(crate) fn wheel(ui: &Ui) -> f32 {
    let factor = |event: &Event| match *event {
        Event::MouseWheel {
            unit: MouseWheelUnit::Point,
            delta,
            ..
        } => STEP.powf(delta.y / POINTS_TO_A_NOTCH),
        Event::MouseWheel { delta, .. } => STEP.powf(delta.y),
        Event::Zoom(factor) => factor,
        _ => 1.0,
    };
    ui.input(|input| input.events.iter().map(factor).product())
}
