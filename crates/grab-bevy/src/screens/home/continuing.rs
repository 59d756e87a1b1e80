//! What the main button does for the game whose card is chosen: it goes on with one that was left, or else with whatever
//! comes next.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use grab_play::challenge::Challenge;
use grab_play::history::{Company, Entry, Verdict};
use grab_play::opening::Purpose;
use grab_play::{GameKind, with_game};

use crate::frame::Advance;
use crate::menus::history::OpenStored;
use crate::play::{InPlay, StartGame};
use crate::screens::challenges::{PlayChallenge, Waiting};
use crate::states::Screen;
use crate::storage::{PastGames, Store, WonTrophies};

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

enum Next<'a> {
    /// The game in play, which is in this round.
    InPlay(u32),
    /// The last one of its kind, which was put aside for another game.
    PutAside(&'a Entry),
    /// A level of the campaign.
    Level(Challenge),
    /// A new game like the last.
    NewGame,
}

/// Works out what comes next.
#[derive(SystemParam)]
pub(super) struct NextGame<'w> {
    /// What the player has won.
    pub trophies: Res<'w, WonTrophies>,
    screen: Res<'w, State<Screen>>,
    in_play: Res<'w, InPlay>,
    history: Res<'w, PastGames>,
}

impl NextGame<'_> {
    /// The game whose card is chosen.
    pub(super) fn game(&self) -> GameKind {
        self.screen.game()
    }

    /// The latest entry of that game.
    fn last(&self) -> Option<&Entry> {
        let mut entries = self.history.entries().iter();
        entries.find(|entry| entry.game == self.game().name())
    }

    fn next(&self) -> Next<'_> {
        if let Some(round) = self.in_play.round
            && self.in_play.game == self.game()
        {
            return Next::InPlay(round);
        }
        let last = self.last();
        if let Some(entry) = last
            && can_be_resumed(entry)
        {
            return Next::PutAside(entry);
        }
        let prefers_own_games = last.is_some_and(|entry| entry.attempt.challenge.is_none());
        let level = with_game!(self.game(), G => {
            self.trophies.next_level::<G>().and_then(Challenge::of_level::<G>)
        });
        match level {
            Some(level) if !prefers_own_games => Next::Level(level),
            _ => Next::NewGame,
        }
    }

    /// The game in play, of whichever kind, if there is one to go back to.
    pub(super) fn game_in_play(&self) -> Option<GameKind> {
        self.in_play.round?;
        Some(self.in_play.game)
    }

    /// The round in which a game's level goes on, if it has been begun and left.
    pub(super) fn round_of(&self, game: GameKind, level: &Challenge) -> Option<u32> {
        let waiting =
            with_game!(game, G => Waiting::find::<G>(level, &self.in_play, &self.history));
        Some(waiting?.round())
    }

    /// The button's label, and a line on where it leads.
    pub(super) fn describe(&self) -> (&'static str, String) {
        let game = self.game();
        let title = |challenge: Option<&Challenge>| match challenge {
            Some(challenge) => with_game!(game, G => challenge.title::<G>()),
            None => game.title().to_owned(),
        };
        let stars = with_game!(game, G => self.trophies.campaign_stars::<G>());
        match self.next() {
            Next::InPlay(round) => {
                let name = title(self.in_play.challenge.as_ref());
                ("Continue", format!("{name}, round {round}"))
            }
            Next::PutAside(entry) => {
                let name = title(entry.attempt.challenge.as_ref());
                ("Continue", format!("{name}, round {}", entry.rounds))
            }
            Next::Level(_) if self.last().is_none() && stars == 0 => {
                ("Play", format!("Learn {} in a few minutes", game.title()))
            }
            Next::Level(level) => ("Continue", title(Some(&level))),
            Next::NewGame => ("Play", format!("A new game of {}", game.title())),
        }
    }
}

/// A game with people at other machines cannot go on without them.
fn can_be_resumed(entry: &Entry) -> bool {
    let was_shared = entry.company == Company::Friends && entry.attempt.player.is_some();
    entry.verdict == Verdict::Unfinished && !was_shared
}

fn go_on(mut commands: Commands, next_game: NextGame, store: Res<Store>) {
    let game = next_game.game();
    match next_game.next() {
        Next::InPlay(_) => commands.set_state_if_neq(Screen::Playing(game)),
        Next::PutAside(entry) => {
            commands.write_message(OpenStored(store.stored_game(entry), Purpose::Resume));
        }
        Next::Level(level) => {
            commands.write_message(PlayChallenge(game, level));
        }
        Next::NewGame => {
            commands.write_message(StartGame(game));
        }
    }
}
