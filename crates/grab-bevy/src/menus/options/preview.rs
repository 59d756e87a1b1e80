//! A picture of the game that the form would start.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::tasks::Task;
use bevy_egui::egui::{Sense, Ui, vec2};
use grab_game::{Control, Seed, View};
use grab_match::Seat;
use grab_play::plan::Plan;
use grab_play::platform::PlatformError;
use grab_play::players::{name_people, players};

use crate::board::{ClientGame, Mode, Placement, Position, Seating, spawn_board};
use crate::frame::WindowWaker;
use crate::states::Dialog;
use crate::ui::theme;

const TALLEST: f32 = 220.0;

/// The latest picture, and the next one in the making.
#[derive(Resource)]
pub(crate) struct Preview<G: ClientGame> {
    /// What the last task was started for.
    ordered: Option<MapKey<G>>,
    /// The set-up that is being made.
    pub making: Option<Task<Result<Made<G>, PlatformError>>>,
    board: Option<Entity>,
}

/// All that a set-up depends on.
type MapKey<G> = (<G as grab_game::Game>::Options, Vec<Control>, Seed);

/// A set-up that is ready for its board.
pub(crate) struct Made<G: ClientGame> {
    view: G::View,
    components: G::Components,
}

pub(super) fn open<G: ClientGame>(mut commands: Commands) {
    commands.insert_resource(Preview::<G> {
        ordered: None,
        making: None,
        board: None,
    });
}

/// Shows the [`Preview`].
#[derive(SystemParam)]
pub(super) struct Previewer<'w, 's, G: ClientGame> {
    commands: Commands<'w, 's>,
    preview: ResMut<'w, Preview<G>>,
    boards: Query<'w, 's, (&'static mut Placement, &'static mut Seating)>,
    positions: Query<'w, 's, &'static Position<G>>,
    waker: Res<'w, WindowWaker>,
}

impl<G: ClientGame> Previewer<'_, '_, G> {
    /// Shows a plan's game, or the last one while that is being made. `aspect` is the live board's width over height.
    pub(super) fn show(&mut self, ui: &mut Ui, plan: Plan<G>, aspect: f32) {
        let is_fitted = !G::FITTED_OPTIONS.is_empty();
        let width = if is_fitted {
            ui.available_width().min(TALLEST * aspect)
        } else {
            ui.available_width()
        };
        let (rect, _) =
            ui.allocate_exact_size(vec2(width, (width / aspect).min(TALLEST)), Sense::hover());
        ui.painter()
            .rect_filled(rect, 0.0, theme::colours(ui.ctx()).table);
        if let Some(board) = self.preview.board
            && let Ok((mut placement, mut seating)) = self.boards.get_mut(board)
            && let Ok(position) = self.positions.get(board)
        {
            placement.show_picture(ui, rect);
            seating.set_if_neq(seating_for::<G>(&plan.seats, &position.view));
        }
        if let Some(made) = self.waker.take_finished(&mut self.preview.making) {
            self.replace_board(made.ok(), &plan.seats);
            ui.request_repaint();
        }
        self.order(plan);
    }

    /// Starts making a plan's set-up if it differs from the last. Only one is made at a time, so that dragging a slider
    /// does not pile up work.
    fn order(&mut self, mut plan: Plan<G>) {
        let controls = plan.seats.iter().map(|seat| seat.control).collect();
        let key = Some((plan.options.clone(), controls, plan.seed));
        if self.preview.making.is_some() || self.preview.ordered == key {
            return;
        }
        self.preview.ordered = key;
        self.preview.making = Some(self.waker.spawn(async move {
            name_people(&mut plan.seats, "");
            let game = plan.set_up()?;
            let components = G::components(Some(&game.record().setup), game.view())?;
            Ok(Made {
                view: game.view().clone(),
                components,
            })
        }));
    }

    fn replace_board(&mut self, made: Option<Made<G>>, seats: &[Seat]) {
        if let Some(old) = self.preview.board.take() {
            // Only after this frame, which still shows it.
            self.commands.entity(old).insert(Replaced);
        }
        if let Some(Made { view, components }) = made {
            let seating = seating_for::<G>(seats, &view);
            let mut board =
                spawn_board::<G>(&mut self.commands, Mode::Picture, view, Ok(components));
            board.insert((seating, DespawnOnExit(Dialog::Options)));
            self.preview.board = Some(board.id());
        }
    }
}

/// Marks a picture that a newer one has taken the place of.
#[derive(Component)]
pub(crate) struct Replaced;

pub(super) fn despawn_replaced(mut commands: Commands, replaced: Query<Entity, With<Replaced>>) {
    for board in replaced {
        commands.entity(board).despawn();
    }
}

/// The form's seats on a picture, which may still have another number of them.
pub(crate) fn seating_for<G: ClientGame>(seats: &[Seat], view: &G::View) -> Seating {
    let mut seats = seats.to_vec();
    seats.resize(view.seats(), Seat::robot(""));
    Seating {
        players: players::<G>(&seats, |_| false),
        ..default()
    }
}
