//! Opens a game in the background. `screens::switching` puts it on screen when it is ready.

use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::tasks::Task;
use grab_play::Playable;
use grab_play::opening::{AnyOpened, OpenError, Opened};

use crate::frame::WindowWaker;

/// While a game is being opened. Removing it cancels that.
#[derive(Resource)]
pub(crate) struct Loading {
    /// The work.
    pub task: Task<Result<AnyOpened, OpenError>>,
    /// When it began.
    pub since: Duration,
}

/// Starts [`Loading`].
#[derive(SystemParam)]
pub(crate) struct Loader<'w, 's> {
    commands: Commands<'w, 's>,
    waker: Res<'w, WindowWaker>,
    time: Res<'w, Time<Real>>,
}

impl Loader<'_, '_> {
    /// Opens a game whose kind is known.
    pub(crate) fn start<G: Playable, T: Into<Opened<G>>>(
        &mut self,
        work: impl Future<Output = Result<T, OpenError>> + Send + 'static,
    ) {
        self.start_any(async move { Ok(AnyOpened::new(work.await?)) });
    }

    /// Opens a game of any kind, in place of one that is being opened.
    pub(crate) fn start_any(
        &mut self,
        work: impl Future<Output = Result<AnyOpened, OpenError>> + Send + 'static,
    ) {
        self.commands.insert_resource(Loading {
            task: self.waker.spawn(work),
            since: self.time.elapsed(),
        });
    }
}
