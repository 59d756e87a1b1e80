//! The game in play: a resource, the messages that act on it, and the ways to start another.
//!
//! How a game goes on is decided by `grab_play::session`. The systems here feed it and pass its news on.

mod confirm;
mod hint_card;
mod hints;
mod live;
mod loading;
mod new_games;
mod rematch;
mod requests;
pub(crate) mod saving;
mod starting;
mod turns;

use bevy::prelude::*;

pub(crate) use self::confirm::{Confirm, take_back, take_hint, toggle_autoplay};
pub(crate) use self::hint_card::HintCard;
pub(crate) use self::hints::PendingHint;
pub(crate) use self::live::{InPlay, Live};
pub(crate) use self::loading::{Loader, Loading};
pub(crate) use self::new_games::{AvailableRobots, FreshSeeds, GivenChoices, NewGames};
pub(crate) use self::rematch::{REMATCH, REMATCH_TIP, WaitingLobby};
pub(crate) use self::requests::{MoveWanted, PlayRequest};
pub(crate) use self::saving::LeaveGame;
pub(crate) use self::starting::{StartGame, StartPlan};
use crate::board::ClientGame;

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<PlayRequest>()
        .add_message::<StartGame>()
        .init_resource::<WaitingLobby>()
        .init_resource::<GivenChoices>();
}

pub(crate) fn game_plugin<G: ClientGame>(app: &mut App) {
    app.add_message::<MoveWanted<G>>().add_plugins((
        confirm::plugin::<G>,
        hints::plugin::<G>,
        live::plugin::<G>,
        saving::plugin::<G>,
        starting::plugin::<G>,
        turns::plugin::<G>,
    ));
}
