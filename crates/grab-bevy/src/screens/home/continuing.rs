//! What Continue does: it goes on with the game in play, or else with whatever comes next.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use grab_play::challenge::Challenge;
use grab_play::{GameKind, with_game};

use crate::frame::Advance;
use crate::play::{InPlay, StartGame};
use crate::screens::challenges::PlayChallenge;
use crate::states::Screen;
use crate::storage::{PastGames, WonTrophies};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Continue>().add_systems(
        Update,
        go_on
            .in_set(Advance::Requests)
            .run_if(on_message::<Continue>),
    );
}

/// Does what [`NextGame::describe`] says.
#[derive(Message)]
pub(super) struct Continue;

enum Next {
    /// The game in play, which is in this round.
    InPlay(u32),
    /// A level of the campaign.
    Level(Challenge),
    /// A new game like the last.
    NewGame,
}

/// Works out what comes next.
#[derive(SystemParam)]
pub(super) struct NextGame<'w> {
    in_play: Res<'w, InPlay>,
    history: Res<'w, PastGames>,
    trophies: Res<'w, WonTrophies>,
}

impl NextGame<'_> {
    /// The game that it is one of.
    fn game(&self) -> GameKind {
        self.in_play.game
    }

    fn next(&self) -> Next {
        if let Some(round) = self.in_play.round {
            return Next::InPlay(round);
        }
        let last = self.history.entries().first();
        let prefers_own_games = last.is_some_and(|entry| entry.attempt.challenge.is_none());
        let level = with_game!(self.game(), G => {
            self.trophies.next_level::<G>().and_then(Challenge::of_level::<G>)
        });
        match level {
            Some(level) if !prefers_own_games => Next::Level(level),
            _ => Next::NewGame,
        }
    }

    /// Whether there is a game in play to go back to.
    pub(super) fn is_in_play(&self) -> bool {
        self.in_play.round.is_some()
    }

    /// The button's label, and a line on where it leads.
    pub(super) fn describe(&self) -> (&'static str, String) {
        let title = |challenge: &Challenge| with_game!(self.game(), G => challenge.title::<G>());
        let is_newcomer = self.history.entries().is_empty() && self.trophies.ids().next().is_none();
        match self.next() {
            Next::InPlay(round) => {
                let name = match &self.in_play.challenge {
                    Some(challenge) => title(challenge),
                    None => self.game().title().to_owned(),
                };
                ("Continue", format!("{name}, round {round}"))
            }
            Next::Level(_) if is_newcomer => ("Play", "Learn the game in a few minutes".to_owned()),
            Next::Level(level) => ("Continue", title(&level)),
            Next::NewGame => ("Continue", format!("A new game of {}", self.game().title())),
        }
    }
}

fn go_on(mut commands: Commands, next_game: NextGame) {
    let game = next_game.game();
    match next_game.next() {
        Next::InPlay(_) => commands.set_state_if_neq(Screen::Playing(game)),
        Next::Level(level) => {
            commands.write_message(PlayChallenge(game, level));
        }
        Next::NewGame => {
            commands.write_message(StartGame(game));
        }
    }
}
