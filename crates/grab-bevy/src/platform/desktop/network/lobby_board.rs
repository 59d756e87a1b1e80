//! The picture of a lobby's next game. Hosts and guests both draw it from the proposal, and so see the same.

use bevy::prelude::*;
use bevy_egui::egui::{Ui, vec2};
use grab_net::{Proposal, Roster};
use grab_play::platform::PlatformError;

use crate::board::ClientGame;
use crate::board::preview::{Preview, Previewer, Start, Subject, forget};
use crate::states::Dialog;
use crate::ui::widgets;

/// The picture's width over its height.
const ASPECT: f32 = 1.6;

pub(super) fn plugin<G: ClientGame>(app: &mut App) {
    app.init_resource::<Preview<G, Proposal>>()
        .add_systems(OnExit(Dialog::Lobby), forget::<G, Proposal>)
        .add_systems(OnExit(Dialog::Join), forget::<G, Proposal>);
}

impl<G: ClientGame> Subject<G> for Proposal {
    fn start(self) -> Result<Start<G>, PlatformError> {
        let opening = self.open::<G>()?;
        Ok(Start {
            options: opening.options,
            setup: opening.setup,
            view: opening.view,
        })
    }
}

/// Shows a proposal's board across a `ui`.
pub(super) fn show<G: ClientGame>(
    ui: &mut Ui,
    previewer: &mut Previewer<G, Proposal>,
    proposal: Option<&Proposal>,
    roster: &Roster,
) {
    let width = ui.available_width();
    let size = vec2(width, width / ASPECT);
    previewer.show(ui, size, proposal, &roster.expected_seats());
    if let Some(problem) = previewer.problem() {
        widgets::problem(ui, format!("the board cannot be shown: {problem}"));
    }
}
