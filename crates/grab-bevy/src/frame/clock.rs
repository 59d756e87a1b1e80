//! The one clock of the client. `Time<Real>` follows it, and so do egui and the animations.

use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::{TimeSystems, TimeUpdateStrategy};
use grab_play::platform::Clock;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(First, follow_clock.before(TimeSystems));
}

/// The platform's clock, or one that a test sets by hand.
#[derive(Resource, Clone, Deref)]
pub(crate) struct GameClock(pub Arc<dyn Clock>);

/// Left to itself, Bevy dates a frame by the end of the one before, which in an idle window may be a minute ago.
fn follow_clock(
    clock: Res<GameClock>,
    mut strategy: ResMut<TimeUpdateStrategy>,
    mut last: Local<Duration>,
) {
    let now = clock.elapsed();
    *strategy = TimeUpdateStrategy::ManualDuration(now - *last);
    *last = now;
}
