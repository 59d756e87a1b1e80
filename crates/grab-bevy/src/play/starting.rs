//! The messages that start a game.

use bevy::prelude::*;
use grab_game::Game;
use grab_play::GameKind;
use grab_play::plan::Plan;

use super::loading::Loader;
use super::new_games::NewGames;
use crate::board::ClientGame;
use crate::frame::Advance;

pub(super) fn plugin<G: ClientGame>(app: &mut App) {
    app.add_message::<StartPlan<G>>().add_systems(
        Update,
        (start_game::<G>, start_plan::<G>).in_set(Advance::Requests),
    );
}

/// A game with the options that were chosen last.
#[derive(Message, Clone, Copy)]
pub(crate) struct StartGame(pub GameKind);

/// Exactly this game, as a share code gives it.
#[derive(Message)]
pub(crate) struct StartPlan<G: Game>(pub Plan<G>);

fn start_game<G: ClientGame>(
    mut starts: MessageReader<StartGame>,
    new_games: NewGames<G>,
    mut loader: Loader,
) {
    for StartGame(game) in starts.read() {
        if *game == G::KIND {
            let opener = new_games.opener();
            let draft = new_games.remembered();
            let aspect = new_games.aspect();
            loader.start(async move { opener.draft(&draft, aspect) });
        }
    }
}

fn start_plan<G: ClientGame>(
    mut starts: MessageReader<StartPlan<G>>,
    new_games: NewGames<G>,
    mut loader: Loader,
) {
    for StartPlan(plan) in starts.read() {
        let opener = new_games.opener();
        let plan = plan.clone();
        loader.start(async move { opener.plan(plan) });
    }
}
