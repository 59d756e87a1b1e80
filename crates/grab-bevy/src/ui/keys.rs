//! Whether plain keys are shortcuts, and reading them.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Key, Modifiers, Popup};

use super::pass::Egui;
use crate::frame::ReadInput;
use crate::states::Dialog;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Focus>()
        .add_systems(Update, update_focus.in_set(ReadInput::Focus));
}

/// What has the player's attention in this frame.
#[derive(Resource, Default)]
pub(crate) struct Focus {
    /// Whether a dialog, a question or a notice covers the screen.
    pub is_covered: bool,
    /// Whether plain keys are shortcuts: nothing covers the screen, no menu is open and no widget has the focus.
    are_keys_free: bool,
}

/// The keyboard, while it belongs to the screen.
#[derive(SystemParam)]
pub(crate) struct Keys<'w> {
    egui: Res<'w, Egui>,
    focus: Res<'w, Focus>,
}

impl Keys<'_> {
    /// Whether a key was pressed, with Shift or without. That uses the press up.
    pub(crate) fn pressed(&self, key: Key) -> bool {
        self.pressed_with(Modifiers::NONE, key)
    }

    /// The same for a key with modifiers.
    pub(crate) fn pressed_with(&self, modifiers: Modifiers, key: Key) -> bool {
        self.focus.are_keys_free
            && self
                .egui
                .input_mut(|input| input.consume_key(modifiers, key))
    }
}

fn update_focus(mut focus: ResMut<Focus>, egui: Res<Egui>, dialog: Res<State<Dialog>>) {
    let were_keys_free = focus.are_keys_free;
    focus.is_covered =
        *dialog != Dialog::Closed || egui.memory(|memory| memory.top_modal_layer().is_some());
    let is_widget_focused = egui.memory(|memory| memory.focused().is_some());
    focus.are_keys_free = !focus.is_covered && !Popup::is_any_open(&egui) && !is_widget_focused;
    // egui has used this Escape already, to take the focus away or to close a menu.
    if !were_keys_free && egui.input(|input| input.key_pressed(Key::Escape)) {
        focus.are_keys_free = false;
    }
}
