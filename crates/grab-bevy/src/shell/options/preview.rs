//! A picture of the game that the form would start.

use bevy_egui::egui::{Sense, Ui, vec2};
use grab_game::{Control, Game, Seed};

use crate::board::{Board, OptionsOf, Scene, ViewOf};
use crate::shell::draft::Draft;
use crate::shell::players::players;
use crate::shell::services::Services;
use crate::shell::{layout, opening};
use crate::task::Task;
use crate::ui::{probe, theme, widgets};

const TALLEST: f32 = 220.0;

/// What a set-up depends on.
type Recipe<B> = (OptionsOf<B>, Vec<Control>, Seed);

/// The latest picture, and the next one in the making.
pub(super) struct Preview<B: Board> {
    ordered: Option<Recipe<B>>,
    making: Option<Task<(B, ViewOf<B>)>>,
    made: Option<(B, ViewOf<B>)>,
}

impl<B: Board> Default for Preview<B> {
    fn default() -> Self {
        Self {
            ordered: None,
            making: None,
            made: None,
        }
    }
}

impl<B: Board> Preview<B> {
    /// Shows the picture. Returns whether the player wants another seed.
    pub(super) fn show(&mut self, ui: &mut Ui, draft: &Draft<B>, services: &Services) -> bool {
        let kit = services.kit();
        let plan = draft.plan(&kit);
        let recipe = Some((
            plan.options.clone(),
            Vec::from_iter(plan.seats.iter().map(|seat| seat.control)),
            plan.seed,
        ));
        if let Some(made) = Task::finished(&mut self.making) {
            self.made = made.ok();
        }
        let mut seats = plan.seats.clone();
        // One at a time, so that dragging a slider does not pile up work.
        if self.making.is_none() && self.ordered != recipe {
            self.ordered = recipe;
            self.making = Some(Task::spawn(&services.waker, move |_| {
                let game = opening::set_up(plan, &kit)?;
                Ok((
                    B::new(Some(&game.record().setup), game.view()),
                    game.view().clone(),
                ))
            }));
        }
        probe::fact(ui.ctx(), "previewed", self.making.is_none());

        let fitted = !B::FITTED_OPTIONS.is_empty();
        let width = if fitted {
            ui.available_width().min(TALLEST * services.aspect)
        } else {
            ui.available_width()
        };
        let size = vec2(width, (width / services.aspect).min(TALLEST));
        match &mut self.made {
            Some((board, view)) => {
                seats.resize(grab_game::View::seats(view), grab_match::Seat::robot(""));
                let players = players::<B>(&seats, |_| false);
                ui.push_id("preview", |ui| {
                    layout::framed(
                        ui,
                        size,
                        board,
                        &Scene::picture(view, &players, &services.settings),
                    )
                });
            }
            None => {
                let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
                ui.painter().rect_filled(rect, 0.0, theme::SAND);
            }
        }
        // Only a game that is shaped or hidden differs much from seed to seed.
        let varies = fitted || B::Game::SECRET_SEED;
        varies
            && widgets::action(
                ui,
                true,
                "Another map",
                "Apply starts the game that is shown here",
            )
    }
}
