//! Small boards in a page of Help.

use std::marker::PhantomData;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Sense, Ui, vec2};
use grab_game::View;
use grab_match::Seat;
use grab_play::players::players;

use super::game::ClientGame;
use super::placement::Placement;
use super::scene::{Mode, Seating, Signs};
use super::spawn::spawn_board;
use crate::states::Dialog;

/// What a picture shows.
pub(crate) struct Picture<G: ClientGame> {
    /// The game's start.
    pub setup: G::Setup,
    /// The position.
    pub view: G::View,
    /// A move to point out.
    pub hint: Option<G::Move>,
}

/// Tells the pictures of one game's Help apart.
#[derive(Component)]
pub(crate) struct PictureName<G: ClientGame>(&'static str, PhantomData<G>);

/// Shows pictures. Each one's board lasts until Help is closed.
#[derive(SystemParam)]
pub(crate) struct Pictures<'w, 's, G: ClientGame> {
    commands: Commands<'w, 's>,
    boards: Query<'w, 's, (&'static PictureName<G>, &'static mut Placement)>,
}

impl<G: ClientGame> Pictures<'_, '_, G> {
    /// Shows the picture with this name across a `ui`. `make` is called the first time, and its board is then returned.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        name: &'static str,
        height: f32,
        make: impl FnOnce() -> Picture<G>,
    ) -> Option<EntityCommands<'_>> {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        if let Some((_, mut placement)) = self.boards.iter_mut().find(|(shown, _)| shown.0 == name)
        {
            placement.show_picture(ui, rect);
            return None;
        }
        ui.request_repaint();
        let Picture { setup, view, hint } = make();
        let seats = vec![Seat::robot("Player"); view.seats()];
        let components = G::components(Some(&setup), &view);
        let mut board = spawn_board::<G>(&mut self.commands, Mode::Picture, view, components);
        board.insert((
            PictureName::<G>(name, PhantomData),
            Seating {
                players: players::<G>(&seats, |_| false),
                ..default()
            },
            Signs::<G>::hinting(hint),
            DespawnOnExit(Dialog::Help),
        ));
        Some(board)
    }
}
