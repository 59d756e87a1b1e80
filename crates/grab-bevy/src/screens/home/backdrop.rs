//! The picture on the front page: the game in play, or else a position of the game that is chosen.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::tasks::Task;
use grab_match::Match;
use grab_play::platform::PlatformError;
use grab_play::showcase::showcase;

use super::picture::spawn_picture;
use crate::board::{ClientGame, Cursor, Placement};
use crate::frame::WindowWaker;
use crate::play::{AvailableRobots, InPlay, Live};
use crate::states::{Page, Screen};
use crate::ui::layout::BoardArea;
use crate::ui::{RootUi, theme};

/// Where the picture comes from.
#[derive(Resource)]
pub(super) enum Backdrop<G: ClientGame> {
    /// Robots are playing up to its position.
    Making(Task<Result<Match<G>, PlatformError>>),
    /// This board.
    Board(Entity),
    /// Nowhere, since the robots could not be run.
    Missing,
}

pub(super) fn prepare<G: ClientGame>(
    mut commands: Commands,
    live: Option<Res<Live<G>>>,
    in_play: Res<InPlay>,
    robots: Res<AvailableRobots<G>>,
    waker: Res<WindowWaker>,
) {
    let backdrop = match live {
        Some(live) if in_play.round.is_some() => {
            commands.entity(live.board).insert(Cursor::default());
            Backdrop::Board(live.board)
        }
        _ => {
            let robots = Arc::clone(&robots);
            Backdrop::<G>::Making(waker.spawn(async move { showcase(&*robots.shipped()).await }))
        }
    };
    commands.insert_resource(backdrop);
}

pub(super) fn show<G: ClientGame>(
    mut commands: Commands,
    mut backdrop: ResMut<Backdrop<G>>,
    mut placements: Query<&mut Placement>,
    root: Res<RootUi>,
    mut area: ResMut<BoardArea>,
    waker: Res<WindowWaker>,
) {
    area.0 = root.available_rect_before_wrap();
    root.painter()
        .rect_filled(area.0, 0.0, theme::colours(root.ctx()).sand);
    match &mut *backdrop {
        Backdrop::Making(task) => {
            let screen = Screen::Home(G::KIND, Page::Front);
            *backdrop = match waker.poll(task) {
                None => return,
                Some(Ok(game)) => Backdrop::Board(spawn_picture(&mut commands, &game, screen)),
                Some(Err(_)) => Backdrop::Missing,
            };
            root.request_repaint();
        }
        Backdrop::Board(board) => {
            if let Ok(mut placement) = placements.get_mut(*board) {
                placement.show_picture(&root, area.0);
            }
        }
        Backdrop::Missing => {}
    }
}
