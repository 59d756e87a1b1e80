//! The Options dialog: a form made from a game's [`Options::FIELDS`], its seats, and a preview.

mod fields;
mod preview;
mod seats;

use bevy_egui::egui::{Button, CollapsingHeader, Context, Label, RichText, Ui};
use grab_game::{Game, Options};
use grab_play::Playable;

use self::preview::Preview;
use super::draft::Draft;
use super::opening;
use super::services::{Dialog, Services};
use crate::board::{Board, OptionsOf};
use crate::ui::{theme, widgets};

/// The form. Nothing changes until it is applied.
pub(crate) struct OptionsForm<B: Board> {
    draft: Draft<B>,
    preview: Preview<B>,
}

impl<B: Board> OptionsForm<B> {
    /// A form that holds what was chosen last.
    pub(crate) fn new(services: &Services) -> Self {
        Self {
            draft: Draft::remembered(&services.kit()),
            preview: Preview::default(),
        }
    }

    fn game_column(&mut self, ui: &mut Ui, services: &Services) {
        widgets::section(ui, "Game");
        self.presets(ui, services);
        ui.add_enabled_ui(!self.draft.random, |ui| self.fields(ui, true));
        if self.preview.show(ui, &self.draft, services) {
            self.draft.reseed();
        }
        CollapsingHeader::new("Advanced").default_open(self.draft.random).show_unindented(ui, |ui| {
            let tip = "Draw the options, and the number of robots, anew for each game. They are shown when it starts.";
            ui.checkbox(&mut self.draft.random, "Random Options").on_hover_text(tip);
            ui.add_enabled_ui(!self.draft.random, |ui| self.fields(ui, false));
        });
    }

    fn presets(&mut self, ui: &mut Ui, services: &Services) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = [4.0, 4.0].into();
            for preset in OptionsOf::<B>::presets() {
                let taken = !self.draft.random
                    && preset.options == self.draft.options
                    && preset.seats == self.draft.seats.len();
                let button = ui.add(Button::new(preset.name).selected(taken));
                if widgets::named(button, &format!("{} preset", preset.name))
                    .on_hover_text(preset.help)
                    .clicked()
                {
                    self.draft.take_preset(&preset, &services.robots);
                }
            }
        });
    }

    fn fields(&mut self, ui: &mut Ui, main: bool) {
        let offered = OptionsOf::<B>::FIELDS
            .iter()
            .filter(|field| !B::FITTED_OPTIONS.contains(&field.name));
        for field in offered.filter(|field| B::MAIN_OPTIONS.contains(&field.name) == main) {
            fields::row(ui, field, &mut self.draft.options);
        }
    }

    /// Why the draft is no game.
    fn problem(&self, services: &Services) -> Option<String> {
        let options = (!self.draft.random)
            .then(|| self.draft.options.validate(self.draft.seats.len()).err())
            .flatten();
        options.map(|invalid| invalid.to_string()).or_else(|| {
            services
                .robots
                .entrants(B::Game::KIND, &self.draft.seats)
                .err()
        })
    }

    /// Returns whether the dialog stays.
    fn buttons(&mut self, ui: &mut Ui, services: &mut Services) -> bool {
        let problem = self.problem(services);
        let apply = ui
            .add_enabled(problem.is_none(), widgets::primary("Apply"))
            .on_hover_text("Start a new game");
        if widgets::action(
            ui,
            problem.is_none(),
            "Host…",
            "Play this game with guests on other machines",
        ) {
            services
                .settings
                .games
                .insert(B::Game::NAME.to_owned(), self.draft.choices());
            services.open(crate::network::HostForm::new(&self.draft, services));
        }
        let cancelled = ui.button("Cancel").clicked();
        widgets::from_left(ui, |ui| {
            if widgets::action(ui, true, "Default", "Put every option and seat back") {
                self.draft = Draft::usual(&services.kit());
            }
            if let Some(problem) = problem {
                ui.add(
                    Label::new(RichText::new(widgets::sentence(problem)).color(theme::BAD))
                        .truncate(),
                );
            }
        });
        if apply.clicked() {
            services.given.remove(B::Game::NAME);
            services
                .settings
                .games
                .insert(B::Game::NAME.to_owned(), self.draft.choices());
            let draft = std::mem::replace(&mut self.draft, Draft::usual(&services.kit()));
            services.start(Box::new(move |kit, _| opening::drafted(&draft, kit)));
        }
        !apply.clicked() && !cancelled
    }
}

impl<B: Board> Dialog for OptionsForm<B> {
    fn show(&mut self, ctx: &Context, services: &mut Services) -> bool {
        /// The form keeps one height, so that its buttons stay put while it is filled in.
        const HEIGHT: f32 = 600.0;
        let mut stays = true;
        let dismissed = widgets::dialog(
            ctx,
            &format!("Options for {}", B::Game::TITLE),
            840.0,
            |ui| {
                let height = widgets::body_height(ctx).min(HEIGHT);
                ui.spacing_mut().item_spacing.x = 20.0;
                ui.columns(2, |columns| {
                    widgets::pane(&mut columns[0], "game", height, |ui| {
                        self.game_column(ui, services)
                    });
                    widgets::pane(&mut columns[1], "seats", height, |ui| {
                        seats::column(ui, &mut self.draft, services)
                    });
                });
                ui.spacing_mut().item_spacing.x = 8.0;
                stays = widgets::footer(ui, |ui| self.buttons(ui, services));
            },
        );
        stays && !dismissed
    }
}
