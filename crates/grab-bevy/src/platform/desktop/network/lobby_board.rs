//! The picture of a lobby's next game. Hosts and guests both draw it from the proposal, and so see the same.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::tasks::Task;
use bevy_egui::egui::{Sense, Ui, vec2};
use grab_net::{Proposal, Roster};
use grab_play::platform::PlatformError;

use crate::board::{ClientGame, Mode, Placement, Position, Seating, spawn_board};
use crate::frame::WindowWaker;
use crate::menus::options::preview::{Replaced, seating_for};
use crate::states::Dialog;
use crate::ui::{theme, widgets};

/// The picture's width over its height.
const ASPECT: f32 = 1.6;

pub(super) fn plugin<G: ClientGame>(app: &mut App) {
    app.init_resource::<Drawn<G>>()
        .add_systems(OnExit(Dialog::Lobby), forget::<G>)
        .add_systems(OnExit(Dialog::Join), forget::<G>);
}

/// The latest picture, and the next one in the making.
#[derive(Resource)]
pub(super) struct Drawn<G: ClientGame> {
    /// What the last task was started for.
    proposal: Option<Proposal>,
    unpacking: Option<Task<Result<Unpacked<G>, PlatformError>>>,
    /// The board, with the rules of its game.
    shown: Option<(Entity, G::Options)>,
    problem: Option<PlatformError>,
}

impl<G: ClientGame> Default for Drawn<G> {
    fn default() -> Self {
        Self {
            proposal: None,
            unpacking: None,
            shown: None,
            problem: None,
        }
    }
}

/// A proposal that is ready for its board.
struct Unpacked<G: ClientGame> {
    options: G::Options,
    view: G::View,
    components: G::Components,
}

fn forget<G: ClientGame>(mut commands: Commands, mut drawn: ResMut<Drawn<G>>) {
    if let Some((board, _)) = std::mem::take(&mut *drawn).shown {
        commands.entity(board).despawn();
    }
}

/// Shows the picture.
#[derive(SystemParam)]
pub(super) struct LobbyBoard<'w, 's, G: ClientGame> {
    commands: Commands<'w, 's>,
    drawn: ResMut<'w, Drawn<G>>,
    boards: Query<'w, 's, (&'static mut Placement, &'static mut Seating)>,
    positions: Query<'w, 's, &'static Position<G>>,
    waker: Res<'w, WindowWaker>,
}

impl<G: ClientGame> LobbyBoard<'_, '_, G> {
    /// The rules of the game in the picture.
    pub(super) fn options(&self) -> Option<&G::Options> {
        self.drawn.shown.as_ref().map(|(_, options)| options)
    }

    /// Shows a proposal's board across a `ui`, or the last one while that is being unpacked.
    pub(super) fn show(&mut self, ui: &mut Ui, proposal: Option<&Proposal>, roster: &Roster) {
        let width = ui.available_width();
        let (rect, _) = ui.allocate_exact_size(vec2(width, width / ASPECT), Sense::hover());
        let table = theme::colours(ui.ctx()).table;
        ui.painter().rect_filled(rect, 0.0, table);
        if proposal.is_some()
            && let Some((board, _)) = self.drawn.shown
            && let Ok((mut placement, mut seating)) = self.boards.get_mut(board)
            && let Ok(position) = self.positions.get(board)
        {
            placement.show_picture(ui, rect);
            seating.set_if_neq(seating_for::<G>(&roster.expected_seats(), &position.view));
        }
        if let Some(problem) = &self.drawn.problem {
            widgets::problem(ui, format!("the board cannot be shown: {problem}"));
        }
        if let Some(unpacked) = self.waker.take_finished(&mut self.drawn.unpacking) {
            self.replace_board(unpacked, roster);
            ui.request_repaint();
        }
        if let Some(proposal) = proposal {
            self.unpack(proposal);
        }
    }

    /// Starts unpacking a proposal if it is new, one at a time.
    fn unpack(&mut self, proposal: &Proposal) {
        if self.drawn.unpacking.is_some() || self.drawn.proposal.as_ref() == Some(proposal) {
            return;
        }
        let proposal = proposal.clone();
        self.drawn.proposal = Some(proposal.clone());
        self.drawn.unpacking = Some(self.waker.spawn(async move {
            let opening = proposal.open::<G>()?;
            Ok(Unpacked {
                components: G::components(opening.setup.as_ref(), &opening.view)?,
                options: opening.options,
                view: opening.view,
            })
        }));
    }

    fn replace_board(&mut self, unpacked: Result<Unpacked<G>, PlatformError>, roster: &Roster) {
        if let Some((old, _)) = self.drawn.shown.take() {
            // Only after this frame, which still shows it.
            self.commands.entity(old).insert(Replaced);
        }
        self.drawn.problem = None;
        match unpacked {
            Ok(Unpacked {
                options,
                view,
                components,
            }) => {
                let seating = seating_for::<G>(&roster.expected_seats(), &view);
                let mut board =
                    spawn_board::<G>(&mut self.commands, Mode::Picture, view, Ok(components));
                self.drawn.shown = Some((board.insert(seating).id(), options));
            }
            Err(problem) => self.drawn.problem = Some(problem),
        }
    }
}
