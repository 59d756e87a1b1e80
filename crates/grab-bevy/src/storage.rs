//! What is kept from one start to the next: the settings and the history.

use bevy::prelude::*;
use bevy::window::ExitSystems;
use grab_play::history::History;
use grab_play::platform::Storage;
use grab_play::settings::Settings;

use crate::feedback::Feedback;
use crate::frame::FrameStep;
use crate::ui::Egui;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, report_failures.in_set(FrameStep::Advance))
        .add_systems(Last, save_settings.after(ExitSystems));
}

/// The platform's storage.
#[derive(Resource, Deref, DerefMut)]
pub(crate) struct Store(pub Box<dyn Storage>);

/// The player's settings. Changes to them are saved by themselves.
#[derive(Resource, Deref, DerefMut)]
pub(crate) struct UserSettings(pub Settings);

/// The games that have ended or have been put aside.
#[derive(Resource, Default, Deref, DerefMut)]
pub(crate) struct PastGames(pub History);

fn save_settings(
    settings: Res<UserSettings>,
    mut store: ResMut<Store>,
    exits: MessageReader<AppExit>,
    egui: Res<Egui>,
) {
    // The store writes them only if they have changed, which a slider that is being dragged does in every frame.
    let is_dragging = egui.input(|input| input.pointer.any_down());
    if !is_dragging || !exits.is_empty() {
        store.save_settings(&settings);
    }
}

fn report_failures(mut store: ResMut<Store>, mut feedback: Feedback) {
    for failure in store.take_failures() {
        feedback.notice("Saving failed", failure);
    }
}
