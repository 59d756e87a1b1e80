//! At the start, offers to go back to a game that was cut short. Nothing listens or connects until the player says so.

use std::time::{Duration, SystemTime};

use bevy::prelude::*;
use grab_net::Unfinished;

use super::host_lobby::AUTOSAVE_LABEL;
use super::last_join::LastJoin;
use crate::platform::desktop::resources::HomeFolder;
use crate::states::Dialog;

/// An unfinished game is brought up only while it is this fresh.
const FRESH: Duration = Duration::from_secs(12 * 60 * 60);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, greet);
}

fn greet(home: Res<HomeFolder>, mut next_dialog: ResMut<NextState<Dialog>>) {
    let (hosted, _unreadable) = Unfinished::list(&home);
    let is_offered =
        |saved: &Unfinished| saved.label() == AUTOSAVE_LABEL && is_fresh(saved.saved_at());
    if hosted.iter().any(is_offered) {
        next_dialog.set(Dialog::Host);
    } else if LastJoin::saved_at(&home).is_some_and(is_fresh) {
        next_dialog.set(Dialog::Join);
    }
}

fn is_fresh(time: SystemTime) -> bool {
    time.elapsed().is_ok_and(|age| age < FRESH)
}
