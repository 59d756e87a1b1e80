//! Asks the game's adviser what it would play.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::tasks::Task;
use grab_game::Game;
use grab_play::advice::{AdviceError, Adviser};
use grab_play::words::sentence;

use super::live::Live;
use super::new_games::AvailableRobots;
use super::requests::PlayRequest;
use crate::board::ClientGame;
use crate::feedback::{Feedback, Sound};
use crate::frame::{Advance, WindowWaker};

pub(super) fn plugin<G: ClientGame>(app: &mut App) {
    let systems = (
        ask_for_hint::<G>.in_set(Advance::Requests),
        show_hint::<G>.in_set(Advance::Results),
    );
    app.add_systems(Update, systems.run_if(resource_exists::<Live<G>>));
}

/// On the live board, while the adviser thinks.
#[derive(Component)]
pub(crate) struct PendingHint<G: Game> {
    task: Task<Result<G::Move, AdviceError>>,
    /// The position that it was asked about.
    position: usize,
}

fn ask_for_hint<G: ClientGame>(
    mut commands: Commands,
    mut requests: MessageReader<PlayRequest>,
    live: Res<Live<G>>,
    pending: Query<(), With<PendingHint<G>>>,
    robots: Res<AvailableRobots<G>>,
    waker: Res<WindowWaker>,
) {
    let wishes = requests
        .read()
        .filter(|request| **request == PlayRequest::Hint)
        .count();
    if wishes == 0 || !pending.is_empty() || !live.may_be_helped() {
        return;
    }
    let Some(seat) = live.acting() else {
        return;
    };
    let robots = Arc::clone(&robots);
    let view = live.view().clone();
    let task = waker.spawn(async move { Adviser::new(&*robots, seat)?.advise(&view).await });
    commands.entity(live.board).insert(PendingHint::<G> {
        task,
        position: live.event_count(),
    });
}

fn show_hint<G: ClientGame>(
    mut commands: Commands,
    mut pending: Single<&mut PendingHint<G>>,
    mut live: ResMut<Live<G>>,
    waker: Res<WindowWaker>,
    mut feedback: Feedback,
) {
    if pending.position == live.event_count() {
        match waker.poll(&mut pending.task) {
            None => return,
            Some(Ok(hint)) => {
                let advice = G::describe(live.view(), &hint);
                feedback.toast(sentence(format!("{}'s move: {advice}", G::ADVISER)));
                feedback.sound(Sound::Chime);
                live.show_hint(hint);
            }
            Some(Err(reason)) => feedback.refuse(reason),
        }
    }
    commands.entity(live.board).remove::<PendingHint<G>>();
}
