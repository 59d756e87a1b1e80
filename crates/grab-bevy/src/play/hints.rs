//! Asks the game's adviser what it would play, and lets Enter play that.

use std::sync::Arc;

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use bevy::tasks::Task;
use bevy_egui::egui::Key;
use grab_game::Game;
use grab_play::advice::{AdviceError, Adviser};

use super::hint_card::{self, HintCard};
use super::live::Live;
use super::new_games::AvailableRobots;
use super::requests::{MoveWanted, PlayRequest};
use crate::board::{BoardCamera, BoardPlaces, ClientGame, Cursor};
use crate::feedback::{Feedback, Sound};
use crate::frame::{Advance, Present, ReadInput, WindowWaker};
use crate::states::Screen;
use crate::ui::{Egui, Keys};

pub(super) fn plugin<G: ClientGame>(app: &mut App) {
    let systems = (
        play_on_enter::<G>
            .after(ReadInput::Camera)
            .before(ReadInput::Cursor)
            .run_if(in_state(Screen::Playing(G::KIND))),
        ask_for_hint::<G>.in_set(Advance::Requests),
        (show_hint::<G>, follow_hint::<G>)
            .chain()
            .in_set(Advance::Results),
        hint_card::show.in_set(Present::Overlays),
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

/// On the live board, if Enter came before the hint did. It holds the position in which that was.
#[derive(Component)]
struct EarlyEnter(usize);

/// On the live board with its [`HintCard`]: the position that the hint is for.
#[derive(Component)]
struct HintedPosition(usize);

/// Takes Enter before the cursor does, which would play whatever the pointer happens to be on.
fn play_on_enter<G: ClientGame>(
    mut commands: Commands,
    live: Res<Live<G>>,
    boards: Query<(Option<&HintCard>, Has<PendingHint<G>>)>,
    keys: Keys,
    egui: Res<Egui>,
    mut moves: MessageWriter<MoveWanted<G>>,
) -> Result {
    let (card, is_pending) = boards.get(live.board)?;
    // Both keys can fall into one frame.
    let is_asked = is_pending || egui.input(|input| input.key_pressed(Key::H));
    if let Some(hint) = live.hint()
        && card.is_some_and(|card| card.is_on_enter)
    {
        if keys.pressed(Key::Enter) {
            moves.write(MoveWanted(hint.clone()));
        }
    } else if is_asked && keys.pressed(Key::Enter) {
        commands
            .entity(live.board)
            .insert(EarlyEnter(live.event_count()));
    }
    Ok(())
}

fn ask_for_hint<G: ClientGame>(
    mut commands: Commands,
    mut requests: MessageReader<PlayRequest>,
    live: Res<Live<G>>,
    pending: Query<(), With<PendingHint<G>>>,
    robots: Res<AvailableRobots<G>>,
    waker: Res<WindowWaker>,
    mut feedback: Feedback,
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
    let task = match live.exercise().map(|exercise| exercise.sure_move(&view)) {
        None => waker.spawn(async move { Adviser::new(&*robots, seat)?.advise(&view).await }),
        Some(Some(sure_move)) => waker.spawn(async { Ok(sure_move) }),
        Some(None) => {
            feedback.refuse("The coach sees no sure way from here. Take back, or press Restart.");
            return;
        }
    };
    commands.entity(live.board).insert(PendingHint::<G> {
        task,
        position: live.event_count(),
    });
}

/// The components of a board that waits for a hint.
#[derive(QueryData)]
#[query_data(mutable)]
struct Waiting<G: Game> {
    pending: &'static mut PendingHint<G>,
    early_enter: Option<&'static EarlyEnter>,
    cursor: &'static mut Cursor,
    camera: &'static mut BoardCamera,
    places: &'static BoardPlaces,
}

fn show_hint<G: ClientGame>(
    mut commands: Commands,
    board: Single<Waiting<G>>,
    mut live: ResMut<Live<G>>,
    waker: Res<WindowWaker>,
    egui: Res<Egui>,
    mut feedback: Feedback,
) {
    let mut board = board.into_inner();
    let position = live.event_count();
    if board.pending.position == position {
        match waker.poll(&mut board.pending.task) {
            None => return,
            Some(Ok(hint)) => {
                let card = HintCard {
                    title: format!("Hint: {}", G::order(live.view(), &hint)),
                    reason: G::explain(live.view(), &hint),
                    places: G::places(live.view(), &hint),
                    is_on_enter: true,
                };
                match card.places.first() {
                    Some(&target) => board
                        .cursor
                        .steer_to(target, board.places, &mut board.camera),
                    None => board.cursor.is_steered = false,
                }
                commands
                    .entity(live.board)
                    .insert((card, HintedPosition(position)));
                if board.early_enter.is_some_and(|enter| enter.0 == position) {
                    commands.write_message(MoveWanted::<G>(hint.clone()));
                    egui.request_repaint();
                }
                feedback.end_toast();
                feedback.sound(Sound::Chime);
                live.show_hint(hint);
            }
            Some(Err(reason)) => feedback.refuse(reason),
        }
    }
    commands
        .entity(live.board)
        .remove::<(PendingHint<G>, EarlyEnter)>();
}

/// Takes the card away with the next move, and gives Enter to the cursor while the keys have led that elsewhere.
fn follow_hint<G: ClientGame>(
    mut commands: Commands,
    board: Single<(&mut HintCard, &HintedPosition, &Cursor)>,
    live: Res<Live<G>>,
) {
    let (mut card, hinted, cursor) = board.into_inner();
    if hinted.0 == live.event_count() {
        card.is_on_enter = !cursor.is_steered || cursor.spot.as_ref() == card.places.first();
    } else {
        commands
            .entity(live.board)
            .remove::<(HintCard, HintedPosition)>();
    }
}
