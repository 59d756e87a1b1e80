//! The game on screen, whether that is the game in play or a replay.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use grab_match::Record;
use grab_play::attempt::Attempt;

use super::replay::Watching;
use crate::board::ClientGame;
use crate::feedback::Feedback;
use crate::frame::Advance;
use crate::play::{Live, Loader, NewGames};
use crate::states::{Screen, shows};

pub(super) fn plugin<G: ClientGame>(app: &mut App) {
    app.add_systems(
        Update,
        restart::<G>
            .in_set(Advance::Requests)
            .run_if(shows(G::KIND)),
    );
}

/// The game on screen, for a system that runs while the screen [`shows`] it.
#[derive(SystemParam)]
pub(crate) struct ShownGame<'w, 's, G: ClientGame> {
    screen: Res<'w, State<Screen>>,
    live: Option<Res<'w, Live<G>>>,
    replay: Option<Single<'w, 's, &'static Watching<G>>>,
}

impl<G: ClientGame> ShownGame<'_, '_, G> {
    /// The game in play, unless another screen lies over it.
    pub(crate) fn live(&self) -> Option<&Live<G>> {
        if self.screen.is_playing() {
            self.live.as_deref()
        } else {
            None
        }
    }

    /// Its record. A guest has none until the game is over.
    pub(crate) fn record(&self) -> Option<&Record<G>> {
        match &self.replay {
            Some(replay) => Some(replay.record()),
            None => self.live()?.record(),
        }
    }

    /// Whose game it is, and its share code.
    pub(crate) fn attempt(&self) -> Option<&Attempt> {
        match &self.replay {
            Some(replay) => Some(&replay.attempt),
            None => Some(&self.live()?.attempt),
        }
    }
}

/// Starts the game on screen again from its beginning.
#[derive(Message)]
pub(crate) struct Restart;

fn restart<G: ClientGame>(
    mut restarts: MessageReader<Restart>,
    shown: ShownGame<G>,
    new_games: NewGames<G>,
    mut loader: Loader,
    mut feedback: Feedback,
) {
    if restarts.read().count() == 0 {
        return;
    }
    let opener = new_games.opener();
    let has_company = shown
        .live()
        .is_some_and(|live| live.source().is_shared() && !live.is_over());
    match (shown.record(), shown.attempt().cloned()) {
        (Some(record), Some(attempt)) if !has_company => {
            let start = record.truncated(0);
            loader.start(async move { opener.restart(&start, &attempt) });
        }
        _ => feedback.refuse("a game with other machines can be restarted once it is over"),
    }
}
