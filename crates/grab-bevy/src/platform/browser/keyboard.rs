//! Brings up a phone's keyboard when a finger has gone into a text field.

use bevy::input::mouse::MouseButtonInput;
use bevy::prelude::*;
use bevy_egui::egui::Id;
use bevy_egui::{EguiInput, EguiOutput, EguiPostUpdateSet, EguiPreUpdateSet};
use grab_browser::page;

use super::events::Events;
use crate::ui::Egui;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Keyboard>()
        .add_systems(
            PreUpdate,
            (note_device, keep_focus).after(EguiPreUpdateSet::ProcessInput),
        )
        .add_systems(
            PostUpdate,
            follow_focus.after(EguiPostUpdateSet::ProcessOutput),
        );
}

#[derive(Resource, Default)]
struct Keyboard {
    /// Whether the player last used a finger, and not the mouse.
    was_touched: bool,
    /// The field that it is up for.
    field: Option<Id>,
}

fn note_device(
    mut keyboard: ResMut<Keyboard>,
    mut touches: MessageReader<TouchInput>,
    mut clicks: MessageReader<MouseButtonInput>,
) {
    if touches.read().count() > 0 {
        keyboard.was_touched = true;
    }
    if clicks.read().count() > 0 {
        keyboard.was_touched = false;
    }
}

/// While the page's own field has the focus, egui would take the window for unfocused.
fn keep_focus(keyboard: Res<Keyboard>, mut input: Single<&mut EguiInput>) {
    input.focused |= keyboard.field.is_some();
}

fn follow_focus(
    mut keyboard: ResMut<Keyboard>,
    events: Res<Events>,
    output: Single<&EguiOutput>,
    egui: Res<Egui>,
) {
    let mut field = None;
    if keyboard.was_touched && egui.text_edit_focused() {
        field = egui.memory(|memory| memory.focused());
    }
    if field == keyboard.field {
        return;
    }
    if keyboard.field.is_some() {
        page::hide_keyboard();
    }
    keyboard.field = field;
    if field.is_some() {
        // A field tells its text when it gains the focus.
        let mut told = output.platform_output.events.iter();
        let text = told.find_map(|event| event.widget_info().current_text_value.as_deref());
        events.show_keyboard(text.unwrap_or_default());
    }
}
