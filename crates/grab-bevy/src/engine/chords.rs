//! Keeps Ctrl+S from being read as S when both keys go down and up within one slow frame.
//!
//! bevy_egui gives all of a frame's keys the modifiers that are held at its end. While it reads them, a modifier that
//! was let go during the frame is made to count as held.

use bevy::prelude::*;
use bevy_egui::EguiInputSet::{InitReading, ReadBevyMessages, WriteEguiEvents};
use bevy_egui::EguiPreUpdateSet::ProcessInput;
use bevy_egui::input::ModifierKeysState;

/// The modifiers that are really held.
#[derive(Resource, Default)]
struct Held(ModifierKeysState);

pub(super) fn plugin(app: &mut App) {
    let around_reading = (
        extend.after(InitReading).before(ReadBevyMessages),
        restore.after(ReadBevyMessages).before(WriteEguiEvents),
    );
    app.init_resource::<Held>()
        .add_systems(PreUpdate, around_reading.in_set(ProcessInput));
}

fn extend(
    keys: Res<ButtonInput<KeyCode>>,
    mut modifiers: ResMut<ModifierKeysState>,
    mut held: ResMut<Held>,
) {
    held.0 = *modifiers;
    modifiers.ctrl |= keys.any_just_released([KeyCode::ControlLeft, KeyCode::ControlRight]);
    modifiers.shift |= keys.any_just_released([KeyCode::ShiftLeft, KeyCode::ShiftRight]);
    modifiers.win |= keys.any_just_released([KeyCode::SuperLeft, KeyCode::SuperRight]);
}

fn restore(mut modifiers: ResMut<ModifierKeysState>, held: Res<Held>) {
    *modifiers = held.0;
}
