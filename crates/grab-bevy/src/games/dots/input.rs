//! Turns clicks into dots, and says what the cursor is on.

use bevy::prelude::*;
use bevy_egui::egui::{CursorIcon, Key};
use grab_play::games::dots::rules::{Dots, IllegalMove, Point};

use super::grid::{Grid, point_at};
use crate::board::{BoardCamera, BoardScene, BoardSceneItem, Clicked, Cursor, Placement, Position};
use crate::feedback::Feedback;
use crate::play::MoveWanted;
use crate::ui::{Egui, Keys};

/// The point under the cursor.
pub(super) fn pointed_at(scene: &BoardSceneItem<Dots>, cursor: &Cursor) -> Option<Point> {
    point_at(scene.view().board(), cursor.spot?)
}

/// Where a click or Enter would place a dot now.
pub(super) fn ghost(scene: &BoardSceneItem<Dots>, cursor: &Cursor) -> Option<Point> {
    scene.seating.acting?;
    pointed_at(scene, cursor).filter(|&point| scene.view().allows(point.into()).is_ok())
}

pub(super) fn play_clicks(
    mut clicks: MessageReader<Clicked>,
    scenes: Query<BoardScene<Dots>>,
    mut moves: MessageWriter<MoveWanted<Dots>>,
    mut feedback: Feedback,
) {
    for click in clicks.read() {
        if let Ok(scene) = scenes.get(click.board)
            && scene.seating.acting.is_some()
            && let Some(point) = point_at(scene.view().board(), click.spot)
        {
            match scene.view().allows(point.into()) {
                Ok(()) => {
                    moves.write(MoveWanted(point.into()));
                }
                Err(IllegalMove::Taken(_)) => feedback.refuse("That point has a dot already."),
                Err(IllegalMove::Dead(_)) => feedback.refuse("No dot can go into a captured area."),
                Err(illegal) => feedback.refuse(illegal),
            }
        }
    }
}

pub(super) fn read_keys(boards: Query<(&Placement, &mut BoardCamera), With<Grid>>, keys: Keys) {
    for (placement, mut camera) in boards {
        if placement.takes_input() && keys.pressed(Key::C) {
            camera.recentre();
        }
    }
}

/// Has the first arrow key lead to the last dot, or on an empty page to its middle.
pub(super) fn start_cursor_at_last_dot(
    boards: Query<(&Position<Dots>, &mut Cursor), Changed<Position<Dots>>>,
) {
    for (position, mut cursor) in boards {
        let board = position.view.board();
        let middle = Point::new(board.width() / 2, board.height() / 2);
        cursor.home = Some(position.view.last_dot().unwrap_or(middle).into());
    }
}

/// Makes the pointer a hand where a click would place a dot.
pub(super) fn show_hand(boards: Query<(BoardScene<Dots>, &Cursor, &Placement)>, egui: Res<Egui>) {
    for (scene, cursor, placement) in boards {
        if placement.painter().is_some() && !cursor.is_steered && ghost(&scene, cursor).is_some() {
            egui.set_cursor_icon(CursorIcon::PointingHand);
        }
    }
}
