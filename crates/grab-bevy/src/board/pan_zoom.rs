//! The gestures and keys that move a board's camera.

use bevy::prelude::*;
use bevy_egui::egui::{
    Align2, Area, CursorIcon, Event, Id, InputState, Key, Modifiers, MouseWheelUnit, Order, vec2,
};

use super::camera::BoardCamera;
use super::cursor::{ARROWS, BoardPlaces, Cursor, pointer_on};
use super::placement::Placement;
use crate::frame::{Present, ReadInput};
use crate::ui::{Egui, Focus, Keys, touch};

/// How much a notch of the wheel, or a key, zooms.
const ZOOM_STEP: f32 = 1.25;
/// How far a touchpad scrolls for one such notch, in points.
const POINTS_TO_A_NOTCH: f32 = 50.0;
/// How far a key pans, in points.
const PAN_STEP: f32 = 80.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (move_camera_by_pointer, move_camera_by_keys)
            .chain()
            .in_set(ReadInput::Camera),
    )
    .add_systems(Update, offer_whole_board.in_set(Present::Overlays));
}

fn move_camera_by_pointer(boards: Query<(&Placement, &mut BoardCamera)>, egui: Res<Egui>) {
    for (placement, mut camera) in boards {
        let Some(response) = placement.response(&egui) else {
            continue;
        };
        if let Some(pinch) = egui.multi_touch()
            && response.rect.contains(pinch.start_pos)
        {
            camera.pan(pinch.translation_delta);
            camera.zoom(pinch.zoom_delta, pinch.center_pos);
        } else if response.dragged() {
            camera.pan(response.drag_delta());
            egui.set_cursor_icon(CursorIcon::Grabbing);
        }
        let factor = egui.input(wheel_zoom);
        if let Some(pointer) = pointer_on(&response)
            && factor != 1.0
        {
            camera.zoom(factor, pointer);
        }
    }
}

fn move_camera_by_keys(
    boards: Query<(&Placement, &Cursor, &BoardPlaces, &mut BoardCamera)>,
    keys: Keys,
) {
    for (placement, cursor, places, mut camera) in boards {
        if !placement.takes_input() {
            continue;
        }
        for (key, direction) in ARROWS {
            if keys.pressed_with(Modifiers::SHIFT, key) {
                camera.pan(-direction * PAN_STEP);
            }
        }
        // The keys zoom toward the keyboard's cursor, or toward where that would appear.
        let subject = if cursor.is_steered {
            cursor.spot
        } else {
            cursor.home
        };
        let anchor = subject
            .map(|spot| camera.to_screen(places.centre(spot)))
            .filter(|&point| camera.screen().contains(point))
            .unwrap_or(camera.screen().center());
        if keys.pressed(Key::Plus) || keys.pressed(Key::Equals) {
            camera.zoom(ZOOM_STEP, anchor);
        }
        if keys.pressed(Key::Minus) {
            camera.zoom(ZOOM_STEP.recip(), anchor);
        }
        if keys.pressed(Key::Num0) {
            camera.recentre();
        }
    }
}

/// A finger has no key to zoom out with, so a board that is zoomed in has a button for that.
fn offer_whole_board(
    boards: Query<(&Placement, &mut BoardCamera)>,
    focus: Res<Focus>,
    egui: Res<Egui>,
) {
    if !touch::is_in_use(&egui) || focus.is_covered {
        return;
    }
    for (placement, mut camera) in boards {
        if !placement.takes_input() || placement.painter().is_none() || !camera.is_zoomed_in() {
            continue;
        }
        let area = Area::new(Id::new("whole board"))
            .order(Order::Background)
            .pivot(Align2::RIGHT_BOTTOM)
            .fixed_pos(camera.screen().right_bottom() - vec2(6.0, 6.0));
        if area.show(&egui, |ui| ui.button("Zoom out")).inner.clicked() {
            camera.recentre();
        }
    }
}

/// The factor by which the wheel or a touchpad zooms in this frame, or 1.
fn wheel_zoom(input: &InputState) -> f32 {
    let factor = |event: &Event| match *event {
        Event::MouseWheel {
            unit: MouseWheelUnit::Point,
            delta,
            ..
        } => ZOOM_STEP.powf(delta.y / POINTS_TO_A_NOTCH),
        Event::MouseWheel { delta, .. } => ZOOM_STEP.powf(delta.y),
        Event::Zoom(factor) => factor,
        _ => 1.0,
    };
    input.events.iter().map(factor).product()
}
