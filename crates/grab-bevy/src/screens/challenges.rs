//! Takes the player to a level or a daily map: back to it if it has been begun, and otherwise to its start.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use grab_play::challenge::Challenge;
use grab_play::history::{Entry, History, Verdict};
use grab_play::opening::Purpose;
use grab_play::result::daily_text;
use grab_play::trophies::{Trophies, Trophy};
use grab_play::{GameDetails, GameKind, with_game};
use jiff::civil::Date;

use crate::board::ClientGame;
use crate::feedback::Toast;
use crate::frame::Advance;
use crate::menus::history::OpenStored;
use crate::play::{InPlay, Loader, NewGames};
use crate::states::Screen;
use crate::storage::{PastGames, Store};

pub(super) fn plugin<G: ClientGame>(app: &mut App) {
    app.add_systems(Update, play::<G>.in_set(Advance::Requests));
}

/// Asks for a game's level or daily map.
#[derive(Message)]
pub(crate) struct PlayChallenge(pub GameKind, pub Challenge);

/// Where a challenge that has been begun is waiting.
pub(super) enum Waiting<'a> {
    /// It is the game in play, and in this round.
    InPlay(u32),
    /// It has been put aside.
    InHistory(&'a Entry),
}

impl<'a> Waiting<'a> {
    /// Looks for the latest attempt at a challenge, and returns it if it is unfinished.
    pub(super) fn find<G: ClientGame>(
        challenge: &Challenge,
        in_play: &InPlay,
        history: &'a History,
    ) -> Option<Self> {
        if in_play.game == G::KIND && in_play.challenge.as_ref() == Some(challenge) {
            return in_play.round.map(Self::InPlay);
        }
        let is_attempt = |entry: &&Entry| {
            entry.game == G::NAME && entry.attempt.challenge.as_ref() == Some(challenge)
        };
        let attempts = history.entries().iter().filter(is_attempt);
        let latest = attempts.max_by_key(|entry| entry.attempt.id)?;
        (latest.verdict == Verdict::Unfinished).then_some(Self::InHistory(latest))
    }

    /// The round in which it goes on.
    pub(super) fn round(&self) -> u32 {
        match self {
            Self::InPlay(round) => *round,
            Self::InHistory(entry) => entry.rounds,
        }
    }
}

fn play<G: ClientGame>(
    mut commands: Commands,
    mut wishes: MessageReader<PlayChallenge>,
    in_play: Res<InPlay>,
    history: Res<PastGames>,
    store: Res<Store>,
    new_games: NewGames<G>,
    mut loader: Loader,
) {
    for PlayChallenge(game, challenge) in wishes.read() {
        if *game != G::KIND {
            continue;
        }
        match Waiting::find::<G>(challenge, &in_play, &history) {
            Some(Waiting::InPlay(_)) => commands.set_state_if_neq(Screen::Playing(G::KIND)),
            Some(Waiting::InHistory(entry)) => {
                commands.write_message(OpenStored(store.stored_game(entry), Purpose::Resume));
            }
            None => {
                let opener = new_games.opener();
                let challenge = challenge.clone();
                loader.start(async move { opener.challenge(challenge).await });
            }
        }
    }
}

/// The game whose campaign is meant while another is `shown`, which may have none.
pub(crate) fn game_with_campaign(shown: GameKind) -> GameKind {
    if with_game!(shown, G => G::campaign().is_empty()) {
        GameKind::default()
    } else {
        shown
    }
}

/// The same for the daily map.
pub(crate) fn game_with_daily(shown: GameKind) -> GameKind {
    if with_game!(shown, G => G::DAILY.is_none()) {
        GameKind::default()
    } else {
        shown
    }
}

/// Puts the result of a daily map on the clipboard.
pub(super) fn copy_daily_result<G: ClientGame>(
    ui: &Ui,
    commands: &mut Commands,
    trophy: &Trophy,
    trophies: &Trophies,
    today: Date,
) {
    let Challenge::Daily(date) = trophy.challenge else {
        return;
    };
    let streak = if date == today {
        trophies.streak(today)
    } else {
        0
    };
    ui.copy_text(daily_text::<G>(date, trophy, streak));
    let text = "Your result has been copied. It gives nothing of the map away.";
    commands.write_message(Toast::Remark(text.to_owned()));
}
