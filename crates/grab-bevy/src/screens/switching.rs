//! Puts a game that has been opened on screen, after asking if that would leave other people waiting.

use std::time::Duration;

use bevy::prelude::*;
use grab_play::opening::{AnyOpened, Opened};
use grab_play::replay::Replay;
use grab_play::session::Session;
use grab_play::with_game;

use super::replay::Watching;
use super::shown::Restart;
use crate::board::{ClientGame, Mode, spawn_board};
use crate::feedback::Feedback;
use crate::frame::{Present, WindowWaker};
use crate::play::{
    Confirm, InPlay, LeaveGame, Live, Loading, MoveWanted, PlayRequest, WaitingLobby,
};
use crate::states::Screen;
use crate::storage::UserSettings;
use crate::ui::dialog::{self, Question};
use crate::ui::{Egui, sheet};

/// Opening a game shows a dialog only if it takes longer than this.
const NOTICEABLE_WAIT: Duration = Duration::from_millis(300);

pub(super) fn plugin(app: &mut App) {
    // Before the states change, so that no frame has the new game on the old screen.
    app.add_systems(
        PreUpdate,
        (finish_loading, take_over.run_if(resource_exists::<Ready>)).chain(),
    )
    .add_systems(Update, (show_wait, show_question).in_set(Present::Overlays));
}

/// A game that has been opened.
#[derive(Resource)]
pub(crate) struct Ready {
    opened: AnyOpened,
    /// What the player has yet to agree to.
    question: Option<Question>,
}

fn finish_loading(
    mut commands: Commands,
    mut loading: If<ResMut<Loading>>,
    in_play: Res<InPlay>,
    lobby: Res<WaitingLobby>,
    waker: Res<WindowWaker>,
    mut feedback: Feedback,
) {
    let Some(result) = waker.poll(&mut loading.task) else {
        return;
    };
    commands.remove_resource::<Loading>();
    match result {
        Ok(opened) => {
            let question = if !opened.is_live {
                None
            } else if in_play.has_company {
                let text = "The other players will be left waiting for you.";
                Some(Question::new("Leave this game?", text, "Leave"))
            } else if lobby.0.is_some() {
                let text = "This starts a game at your own screen, so there will be no rematch.";
                Some(Question::new("Leave the lobby?", text, "Leave"))
            } else {
                None
            };
            commands.insert_resource(Ready { opened, question });
        }
        Err(reason) => feedback.notice("That did not work", reason),
    }
}

fn take_over(world: &mut World) {
    if world.resource::<Ready>().question.is_none()
        && let Some(ready) = world.remove_resource::<Ready>()
    {
        show(world, ready.opened);
    }
}

/// Puts a game on screen at once. Any replay ends, and a live game takes the place of the one in play.
pub(crate) fn show(world: &mut World, opened: AnyOpened) {
    let mut boards = world.query::<(Entity, &Mode)>();
    let replay = boards.iter(world).find(|(_, mode)| **mode == Mode::Replay);
    if let Some((board, _)) = replay {
        world.despawn(board);
    }
    world.resource_mut::<Messages<Restart>>().clear();
    sheet::set_open(world.resource::<Egui>(), false);
    let screen = with_game!(opened.game, G => match opened.downcast::<G>() {
        Some(Opened::Live(session)) => play(world, *session),
        Some(Opened::Replay(replay)) => watch(world, *replay),
        None => unreachable!("it names its own game"),
    });
    world.flush();
    world
        .resource_mut::<NextState<Screen>>()
        .as_mut()
        .set_if_neq(screen);
}

fn play<G: ClientGame>(world: &mut World, session: Session<G>) -> Screen {
    world.trigger(LeaveGame);
    world.flush();
    // These were meant for the old game.
    world.resource_mut::<Messages<PlayRequest>>().clear();
    world.resource_mut::<Messages<MoveWanted<G>>>().clear();
    world.resource_mut::<Messages<Confirm<G>>>().clear();
    let components = G::components(session.source().setup(), session.view());
    let board = spawn_board::<G>(
        &mut world.commands(),
        Mode::Live,
        session.view().clone(),
        components,
    )
    .id();
    world.resource_mut::<UserSettings>().game = G::NAME.to_owned();
    world.insert_resource(InPlay::of(&session));
    world.insert_resource(Live { session, board });
    Screen::Playing(G::KIND)
}

fn watch<G: ClientGame>(world: &mut World, replay: Replay<G>) -> Screen {
    let screen = Screen::Replay(G::KIND);
    let components = G::components(Some(&replay.record().setup), replay.view());
    spawn_board::<G>(
        &mut world.commands(),
        Mode::Replay,
        replay.view().clone(),
        components,
    )
    .insert((Watching(replay), DespawnOnExit(screen)));
    screen
}

fn show_wait(
    mut commands: Commands,
    loading: If<Res<Loading>>,
    time: Res<Time<Real>>,
    egui: Res<Egui>,
) {
    let left = (loading.since + NOTICEABLE_WAIT).saturating_sub(time.elapsed());
    if !left.is_zero() {
        egui.request_repaint_after(left);
        return;
    }
    let shown = dialog::alert(&egui, "One moment", 280.0, |ui| {
        ui.label("The game is being prepared…");
        dialog::footer(ui, |ui| ui.button("Cancel").clicked())
    });
    if shown.is_dismissed || shown.inner {
        commands.remove_resource::<Loading>();
    }
}

fn show_question(mut commands: Commands, mut ready: If<ResMut<Ready>>, egui: Res<Egui>) {
    let Some(question) = &ready.question else {
        return;
    };
    match dialog::ask(&egui, question) {
        Some(true) => ready.question = None,
        Some(false) => commands.remove_resource::<Ready>(),
        None => {}
    }
}
