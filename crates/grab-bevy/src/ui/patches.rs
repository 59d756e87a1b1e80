//! Where bevy_egui 0.42 is corrected. Each patch can go once its reason has.

use bevy::asset::AssetEventSystems;
use bevy::prelude::*;
use bevy_egui::EguiInputSet::{InitReading, ReadBevyMessages, WriteEguiEvents};
use bevy_egui::EguiPostUpdateSet::PostProcessOutput;
use bevy_egui::EguiPreUpdateSet::ProcessInput;
use bevy_egui::input::ModifierKeysState;
use bevy_egui::render::EGUI_SHADER_HANDLE;
use bevy_egui::{EguiInput, egui};

use super::pass::Egui;

pub(super) fn plugin(app: &mut App) {
    // Its shader makes text thin and pale: see `egui.wgsl`.
    bevy::asset::load_internal_asset!(app, EGUI_SHADER_HANDLE, "egui.wgsl", Shader::from_wgsl);
    let patches = (
        hold_released_modifiers
            .after(InitReading)
            .before(ReadBevyMessages),
        restore_modifiers
            .after(ReadBevyMessages)
            .before(WriteEguiEvents),
        drop_unchanged_modifiers.after(WriteEguiEvents),
    );
    app.init_resource::<HeldModifiers>()
        .add_systems(PreUpdate, patches.in_set(ProcessInput));
    // It leaves this order open. New letters may then reach the renderer a frame after the text that needs them.
    app.configure_sets(PostUpdate, PostProcessOutput.before(AssetEventSystems));
}

/// The modifiers that are really held.
#[derive(Resource, Default)]
struct HeldModifiers(ModifierKeysState);

/// bevy_egui gives all of a frame's keys the modifiers that are held at its end, so within one slow frame Ctrl+S would
/// be read as S. While it reads the keys, a modifier that was let go during the frame is made to count as held.
fn hold_released_modifiers(
    keys: Res<ButtonInput<KeyCode>>,
    mut modifiers: ResMut<ModifierKeysState>,
    mut held: ResMut<HeldModifiers>,
) {
    held.0 = *modifiers;
    modifiers.ctrl |= keys.any_just_released([KeyCode::ControlLeft, KeyCode::ControlRight]);
    modifiers.shift |= keys.any_just_released([KeyCode::ShiftLeft, KeyCode::ShiftRight]);
    modifiers.win |= keys.any_just_released([KeyCode::SuperLeft, KeyCode::SuperRight]);
}

fn restore_modifiers(mut modifiers: ResMut<ModifierKeysState>, held: Res<HeldModifiers>) {
    *modifiers = held.0;
}

/// bevy_egui reports the modifiers in every frame, and egui takes any event as a reason for another frame.
fn drop_unchanged_modifiers(mut input: Single<&mut EguiInput>, egui: Res<Egui>) {
    let unchanged = egui::Event::ModifiersChanged(egui.input(|input| input.modifiers));
    input.events.retain(|event| *event != unchanged);
}
