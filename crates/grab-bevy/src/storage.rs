//! What is kept from one start to the next: the settings, the history and the progress.

use bevy::prelude::*;
use bevy::window::ExitSystems;
use grab_play::history::History;
use grab_play::platform::Storage;
use grab_play::settings::Settings;
use grab_play::trophies::{Trophies, Trophy};
use grab_play::words::sentence;

use crate::feedback::Feedback;
use crate::frame::{Advance, FrameStep};
use crate::ui::Egui;

pub(crate) fn plugin(app: &mut App) {
    let award = award_trophies
        .in_set(FrameStep::Advance)
        .after(Advance::Results)
        .run_if(resource_changed::<PastGames>);
    app.init_resource::<WonTrophies>()
        .add_systems(Startup, read_trophies)
        .add_systems(Update, (report_failures.in_set(FrameStep::Advance), award))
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

/// The player's progress in the campaign and at the daily maps.
#[derive(Resource, Default, Deref, DerefMut)]
pub(crate) struct WonTrophies(pub Trophies);

/// Reads the trophies that are not known yet, such as those that other windows have won.
pub(crate) fn read_trophies(
    mut trophies: ResMut<WonTrophies>,
    store: Res<Store>,
    mut feedback: Feedback,
) {
    let problems = store.read_trophies(&mut trophies);
    if let Some(first) = problems.first() {
        let text = format!(
            "{}\n\nEach win that is still in History gets its stars back.",
            sentence(first)
        );
        feedback.notice("Some of your progress could not be read", text);
    }
}

/// Gives each win in the history its trophy. That also makes good a trophy whose file has been lost.
fn award_trophies(
    history: Res<PastGames>,
    mut trophies: ResMut<WonTrophies>,
    mut store: ResMut<Store>,
) {
    for trophy in history.entries().iter().filter_map(Trophy::of) {
        if trophies.add(trophy.clone()) {
            store.add_trophy(&trophy);
        }
    }
}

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
