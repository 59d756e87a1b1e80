//! The game on screen, whether that is the game in play or a replay.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use grab_match::Record;
use grab_play::attempt::Attempt;

use super::replay::Watching;
use crate::board::ClientGame;
use crate::feedback::Feedback;
use crate::frame::Advance;
use crate::play::{Live, Loader, NewGames, WaitingLobby};
use crate::states::{Dialog, Screen, shows};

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

    /// The game in play if other machines take part in it, and it or its replay is on screen.
    fn shared(&self) -> Option<&Live<G>> {
        let live = self.live.as_deref()?;
        let is_shown = self.attempt()?.id == live.attempt.id;
        (is_shown && live.source().is_shared()).then_some(live)
    }

    /// Whose game it is, and its share code.
    pub(crate) fn attempt(&self) -> Option<&Attempt> {
        match &self.replay {
            Some(replay) => Some(&replay.attempt),
            None => Some(&self.live()?.attempt),
        }
    }
}

/// Starts the game on screen again from its beginning. After a game with other machines, it leads to their lobby.
#[derive(Message)]
pub(crate) struct Restart;

fn restart<G: ClientGame>(
    mut restarts: MessageReader<Restart>,
    shown: ShownGame<G>,
    new_games: NewGames<G>,
    mut loader: Loader,
    lobby: Res<WaitingLobby>,
    mut next_dialog: ResMut<NextState<Dialog>>,
    mut feedback: Feedback,
) {
    if restarts.read().count() == 0 {
        return;
    }
    if let Some(live) = shown.shared() {
        match lobby.0 {
            Some(dialog) => next_dialog.set(dialog),
            None if live.is_over() => {
                feedback.refuse("the lobby is closed, so host or join a game for a rematch")
            }
            None => feedback.refuse("there can be a rematch once this game is over"),
        }
    } else if let Some(record) = shown.record()
        && let Some(attempt) = shown.attempt().cloned()
    {
        let opener = new_games.opener();
        let start = record.truncated(0);
        loader.start(async move { opener.restart(&start, &attempt) });
    }
}
