//! Keeps the game in play safe: in the autosave while it runs, and in the history when it ends or gives way.

use bevy::prelude::*;
use bevy::window::ExitSystems;
use grab_play::session::Session;

use super::live::Live;
use crate::board::ClientGame;
use crate::feedback::Toast;
use crate::frame::{Advance, GameClock};
use crate::states::Screen;
use crate::storage::{PastGames, Store};
use crate::ui::Egui;

pub(super) fn plugin<G: ClientGame>(app: &mut App) {
    let is_live = resource_exists::<Live<G>>;
    app.add_systems(
        Update,
        (autosave::<G>, keep_finished_game::<G>)
            .in_set(Advance::Results)
            .run_if(is_live),
    )
    .add_systems(
        Last,
        save_on_exit::<G>
            .after(ExitSystems)
            .run_if(is_live)
            .run_if(on_message::<AppExit>),
    )
    .add_systems(
        Update,
        adopt_spare_game::<G>
            .in_set(Advance::Requests)
            .run_if(in_state(Screen::Playing(G::KIND))),
    )
    .add_observer(leave_game::<G>);
}

/// Ends the game in play, whichever game it is, because another takes its place. It is put aside if it is in progress.
#[derive(Event)]
pub(crate) struct LeaveGame;

/// On the live board, once its finished game is in the history.
#[derive(Component)]
struct InHistory;

/// Once the player has gone to a spare game, it is saved like any other.
fn adopt_spare_game<G: ClientGame>(mut live: If<ResMut<Live<G>>>) {
    live.is_spare = false;
}

fn autosave<G: ClientGame>(
    mut live: ResMut<Live<G>>,
    mut store: ResMut<Store>,
    time: Res<Time<Real>>,
    egui: Res<Egui>,
) {
    if let Some(wait) = live.autosave(&mut *store.0, time.elapsed()) {
        egui.request_repaint_after(wait);
    }
}

fn save_on_exit<G: ClientGame>(mut live: ResMut<Live<G>>, mut store: ResMut<Store>) {
    live.save_now(&mut *store.0);
}

fn keep_finished_game<G: ClientGame>(
    mut commands: Commands,
    live: Res<Live<G>>,
    kept: Query<(), With<InHistory>>,
    mut history: ResMut<PastGames>,
    mut store: ResMut<Store>,
    clock: Res<GameClock>,
) {
    let is_kept = kept.contains(live.board);
    if !live.is_over() && is_kept {
        // The robots play on after the last person, and the game will end a second time.
        commands.entity(live.board).remove::<InHistory>();
    } else if live.is_over()
        && !is_kept
        && live.add_to_history(&mut history, &mut *store.0, clock.timestamp())
    {
        commands.entity(live.board).insert(InHistory);
    }
}

fn leave_game<G: ClientGame>(_: On<LeaveGame>, mut commands: Commands) {
    commands.queue(move |world: &mut World| {
        let Some(live) = world.remove_resource::<Live<G>>() else {
            return;
        };
        world.despawn(live.board);
        put_aside(world, &live.session);
    });
}

/// Keeps a game in the history if it is in progress, and says so.
pub(crate) fn put_aside<G: ClientGame>(world: &mut World, session: &Session<G>) {
    if !session.is_in_progress() {
        return;
    }
    // A copy in the history would go on at this screen alone. The host has the real game, and a guest no record.
    if session.source().is_shared() {
        if session.record().is_some() {
            let text = "To go on with your hosted game, choose Host a Game and then Resume.";
            world.write_message(Toast::Remark(text.to_owned()));
        }
        return;
    }
    let now = world.resource::<GameClock>().timestamp();
    let is_kept = world.resource_scope(|world, mut history: Mut<PastGames>| {
        session.add_to_history(&mut history, &mut *world.resource_mut::<Store>().0, now)
    });
    if is_kept {
        world.write_message(Toast::Remark(
            "Your unfinished game is kept in History.".to_owned(),
        ));
    }
}
