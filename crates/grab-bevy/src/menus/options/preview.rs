//! A picture of the game that the form would start.

use bevy_egui::egui::{Ui, vec2};
use grab_game::Game;
use grab_play::plan::Plan;
use grab_play::platform::PlatformError;
use grab_play::players::name_people;

use crate::board::ClientGame;
use crate::board::preview::{Previewer, Start, Subject};

const TALLEST: f32 = 220.0;

/// A plan, which is equal to any other with the same set-up, whatever its seats' names and colours.
pub(crate) struct Planned<G: Game>(Plan<G>);

impl<G: Game> Clone for Planned<G> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<G: Game> PartialEq for Planned<G> {
    fn eq(&self, other: &Self) -> bool {
        let controls = |plan: &Plan<G>| Vec::from_iter(plan.seats.iter().map(|seat| seat.control));
        self.0.options == other.0.options
            && self.0.seed == other.0.seed
            && controls(&self.0) == controls(&other.0)
    }
}

impl<G: ClientGame> Subject<G> for Planned<G> {
    fn start(mut self) -> Result<Start<G>, PlatformError> {
        name_people(&mut self.0.seats, "");
        let game = self.0.set_up()?;
        Ok(Start {
            options: game.record().options.clone(),
            setup: Some(game.record().setup.clone()),
            view: game.view().clone(),
        })
    }
}

/// Shows a plan's game. `aspect` is the live board's width over its height.
pub(super) fn show<G: ClientGame>(
    ui: &mut Ui,
    previewer: &mut Previewer<G, Planned<G>>,
    plan: Plan<G>,
    aspect: f32,
) {
    let is_fitted = !G::FITTED_OPTIONS.is_empty();
    let width = if is_fitted {
        ui.available_width().min(TALLEST * aspect)
    } else {
        ui.available_width()
    };
    let size = vec2(width, (width / aspect).min(TALLEST));
    let planned = Planned(plan);
    previewer.show(ui, size, Some(&planned), &planned.0.seats);
}
