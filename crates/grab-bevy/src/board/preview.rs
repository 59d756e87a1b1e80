//! A picture in a dialog of a game that has yet to start. It is made in a task, and follows what is chosen.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::tasks::Task;
use bevy_egui::egui::{Sense, Ui, Vec2};
use grab_game::{Game, View};
use grab_match::Seat;
use grab_play::platform::PlatformError;
use grab_play::players::players;

use super::game::ClientGame;
use super::placement::Placement;
use super::scene::{Mode, Position, Seating};
use super::spawn::{Replaced, spawn_board};
use crate::frame::WindowWaker;
use crate::ui::theme;

/// Whatever a game's start can be worked out from. Equal ones give the same picture.
pub(crate) trait Subject<G: Game>: Clone + PartialEq + Send + Sync + 'static {
    /// Works it out, which can take a while.
    fn start(self) -> Result<Start<G>, PlatformError>;
}

/// A game before its first move.
pub(crate) struct Start<G: Game> {
    /// Its rules.
    pub options: G::Options,
    /// Its set-up, unless that is secret.
    pub setup: Option<G::Setup>,
    /// Its position.
    pub view: G::View,
}

/// A start that is ready for its board.
struct Made<G: ClientGame> {
    options: G::Options,
    view: G::View,
    components: G::Components,
}

/// The latest picture of one kind of subject, and the next one in the making.
#[derive(Resource)]
pub(crate) struct Preview<G: ClientGame, S: Subject<G>> {
    /// What the last task was started for.
    ordered: Option<S>,
    making: Option<Task<Result<Made<G>, PlatformError>>>,
    /// The board, with the rules of its game.
    shown: Option<(Entity, G::Options)>,
    problem: Option<PlatformError>,
}

impl<G: ClientGame, S: Subject<G>> Default for Preview<G, S> {
    fn default() -> Self {
        Self {
            ordered: None,
            making: None,
            shown: None,
            problem: None,
        }
    }
}

impl<G: ClientGame, S: Subject<G>> Preview<G, S> {
    /// Whether the picture that was asked for last has been made. It is `None` until one is asked for.
    #[cfg(feature = "probe")]
    pub(crate) fn is_made(&self) -> Option<bool> {
        self.ordered.as_ref()?;
        Some(self.making.is_none())
    }
}

/// Throws the picture away, when its dialog closes.
pub(crate) fn forget<G: ClientGame, S: Subject<G>>(
    mut commands: Commands,
    mut preview: ResMut<Preview<G, S>>,
) {
    if let Some((board, _)) = std::mem::take(&mut *preview).shown {
        commands.entity(board).despawn();
    }
}

/// Shows a [`Preview`].
#[derive(SystemParam)]
pub(crate) struct Previewer<'w, 's, G: ClientGame, S: Subject<G>> {
    commands: Commands<'w, 's>,
    preview: ResMut<'w, Preview<G, S>>,
    boards: Query<'w, 's, (&'static mut Placement, &'static mut Seating)>,
    positions: Query<'w, 's, &'static Position<G>>,
    waker: Res<'w, WindowWaker>,
}

impl<G: ClientGame, S: Subject<G>> Previewer<'_, '_, G, S> {
    /// The rules of the game in the picture.
    #[allow(dead_code, reason = "only the desktop uses it")]
    pub(crate) fn options(&self) -> Option<&G::Options> {
        self.preview.shown.as_ref().map(|(_, options)| options)
    }

    /// Why the last picture could not be made.
    #[allow(dead_code, reason = "only the desktop uses it")]
    pub(crate) fn problem(&self) -> Option<&PlatformError> {
        self.preview.problem.as_ref()
    }

    /// Shows a subject's game with these seats, or the last one while that is being made.
    pub(crate) fn show(&mut self, ui: &mut Ui, size: Vec2, subject: Option<&S>, seats: &[Seat]) {
        let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
        let table = theme::colours(ui.ctx()).table;
        ui.painter().rect_filled(rect, 0.0, table);
        let Some(subject) = subject else {
            return;
        };
        if let Some((board, _)) = self.preview.shown
            && let Ok((mut placement, mut seating)) = self.boards.get_mut(board)
            && let Ok(position) = self.positions.get(board)
        {
            placement.show_picture(ui, rect);
            seating.set_if_neq(seating_for::<G>(seats, &position.view));
        }
        if let Some(made) = self.waker.take_finished(&mut self.preview.making) {
            self.replace_board(made, seats);
            ui.request_repaint();
        }
        self.order(subject);
    }

    /// Starts making a subject's picture if it differs from the last. Only one is made at a time, so that dragging a
    /// slider does not pile up work.
    fn order(&mut self, subject: &S) {
        if self.preview.making.is_some() || self.preview.ordered.as_ref() == Some(subject) {
            return;
        }
        self.preview.ordered = Some(subject.clone());
        let subject = subject.clone();
        self.preview.making = Some(self.waker.spawn(async move {
            let start = subject.start()?;
            Ok(Made {
                components: G::components(start.setup.as_ref(), &start.view)?,
                options: start.options,
                view: start.view,
            })
        }));
    }

    fn replace_board(&mut self, made: Result<Made<G>, PlatformError>, seats: &[Seat]) {
        if let Some((old, _)) = self.preview.shown.take() {
            self.commands.entity(old).insert(Replaced);
        }
        self.preview.problem = None;
        match made {
            Ok(made) => {
                let seating = seating_for::<G>(seats, &made.view);
                let components = Ok(made.components);
                let mut board =
                    spawn_board::<G>(&mut self.commands, Mode::Picture, made.view, components);
                self.preview.shown = Some((board.insert(seating).id(), made.options));
            }
            Err(problem) => self.preview.problem = Some(problem),
        }
    }
}

/// Some seats on a picture, which may still have another number of them.
fn seating_for<G: ClientGame>(seats: &[Seat], view: &G::View) -> Seating {
    let mut seats = seats.to_vec();
    seats.resize(view.seats(), Seat::robot(""));
    Seating {
        players: players::<G>(&seats, |_| false),
        ..default()
    }
}
