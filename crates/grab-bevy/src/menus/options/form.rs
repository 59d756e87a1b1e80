//! The form. Nothing changes until it is applied.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Button, CollapsingHeader, Label, RichText, Ui, vec2};
use grab_game::Options;
use grab_play::draft::Draft;
use grab_play::plan::Plan;
use grab_play::platform::Robots;
use grab_play::words::sentence;

use super::preview::{self, Planned};
use super::robots_folder::FolderSection;
use super::{fields, seats};
use crate::board::ClientGame;
use crate::board::preview::Previewer;
use crate::platform::abilities::HAS_NETWORK;
use crate::play::{Loader, NewGames};
use crate::states::Dialog;
use crate::ui::{Egui, Tip, dialog, fit, theme, widgets};

/// The form keeps one height, so that its buttons stay put while it is filled in.
const HEIGHT: f32 = 600.0;
const PROBLEM_HEIGHT: f32 = 64.0;

/// What the form holds.
#[derive(Resource, Deref, DerefMut)]
pub(super) struct OptionsForm<G: ClientGame>(Draft<G>);

/// Asks the platform to host this game.
#[derive(Message)]
pub(crate) struct HostWanted<G: ClientGame>(pub Plan<G>);

pub(super) fn open<G: ClientGame>(mut commands: Commands, new_games: NewGames<G>) {
    commands.insert_resource(OptionsForm(new_games.remembered()));
}

pub(super) fn show<G: ClientGame>(
    mut form: ResMut<OptionsForm<G>>,
    mut new_games: NewGames<G>,
    mut previewer: Previewer<G, Planned<G>>,
    mut folder: FolderSection,
    mut form_buttons: FormButtons<G>,
    egui: Res<Egui>,
) {
    let draft = &mut form.0;
    let mut height = dialog::body_height(&egui);
    // An upright window has no room for a problem between the buttons, and tells of it above them.
    let problem = draft.check(new_games.robots()).err();
    if !fit::is_upright(&egui) {
        height = height.min(HEIGHT);
    } else if problem.is_some() {
        height -= PROBLEM_HEIGHT;
    }
    let shown = dialog::dialog(&egui, &format!("Options for {}", G::TITLE), 840.0, |ui| {
        if fit::is_upright(&egui) {
            dialog::pane(ui, "game and seats", height, |ui| {
                game_column(ui, draft, &new_games, &mut previewer);
                seats::column(ui, draft, new_games.robots());
                folder.show(ui);
            });
        } else {
            ui.spacing_mut().item_spacing.x = if fit::is_small(&egui) { 8.0 } else { 20.0 };
            ui.columns_const(|[left, right]| {
                dialog::pane(left, "game", height, |ui| {
                    game_column(ui, draft, &new_games, &mut previewer)
                });
                dialog::pane(right, "seats", height, |ui| {
                    seats::column(ui, draft, new_games.robots());
                    folder.show(ui);
                });
            });
        }
        ui.spacing_mut().item_spacing.x = 8.0;
        if fit::is_upright(&egui) {
            ui.spacing_mut().item_spacing.x = 4.0;
            if let Some(problem) = problem {
                widgets::problem(ui, problem);
            }
        }
        dialog::footer(ui, |ui| form_buttons.buttons(ui, draft, &mut new_games));
    });
    if shown.is_dismissed {
        form_buttons.next_dialog.set(Dialog::Closed);
    }
}

fn game_column<G: ClientGame>(
    ui: &mut Ui,
    draft: &mut Draft<G>,
    new_games: &NewGames<G>,
    previewer: &mut Previewer<G, Planned<G>>,
) {
    widgets::section(ui, "Game");
    presets(ui, draft, new_games.robots());
    option_rows(ui, draft, |name| G::MAIN_OPTIONS.contains(&name));
    preview::show(ui, previewer, new_games.plan(draft), new_games.aspect());
    // Only a game that is shaped or hidden differs much from seed to seed.
    let varies = !G::FITTED_OPTIONS.is_empty() || G::SECRET_SEED;
    if varies
        && widgets::action(
            ui,
            true,
            "Another map",
            "Apply starts the game that is shown here",
        )
    {
        draft.seed = new_games.seed();
    }
    CollapsingHeader::new("Advanced").default_open(draft.is_random).show_unindented(ui, |ui| {
        let tip = "Draw the options, and the number of robots, anew for each game. They are shown when it starts.";
        ui.checkbox(&mut draft.is_random, "Random Options").tip(tip);
        option_rows(ui, draft, |name| !G::MAIN_OPTIONS.contains(&name));
    });
}

/// A button for each preset.
pub(crate) fn presets<G: ClientGame>(ui: &mut Ui, draft: &mut Draft<G>, robots: &dyn Robots<G>) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        let mut presets = G::Options::presets();
        presets.sort_by_key(|preset| Some(preset.name) != G::FIRST_PRESET);
        for preset in presets {
            let is_taken = !draft.is_random
                && preset.options == draft.options
                && preset.seats == draft.seats.len();
            let button = ui.add(Button::new(preset.name).selected(is_taken));
            let button = widgets::named(button, &format!("{} preset", preset.name));
            if button.tip(preset.help).clicked() {
                draft.take_preset(&preset, robots);
            }
        }
    });
}

/// A row for each option whose name `is_wanted`.
pub(crate) fn option_rows<G: ClientGame>(
    ui: &mut Ui,
    draft: &mut Draft<G>,
    is_wanted: impl Fn(&str) -> bool,
) {
    ui.add_enabled_ui(!draft.is_random, |ui| {
        for field in G::offered_fields().filter(|field| is_wanted(field.name)) {
            fields::row(ui, field, &mut draft.options);
        }
    });
}

/// The ways out of the form.
#[derive(SystemParam)]
pub(super) struct FormButtons<'w, 's, G: ClientGame> {
    loader: Loader<'w, 's>,
    hosts: MessageWriter<'w, HostWanted<G>>,
    next_dialog: ResMut<'w, NextState<Dialog>>,
}

impl<G: ClientGame> FormButtons<'_, '_, G> {
    fn buttons(&mut self, ui: &mut Ui, draft: &mut Draft<G>, new_games: &mut NewGames<G>) {
        let problem = draft.check(new_games.robots()).err();
        let apply = ui.add_enabled(problem.is_none(), widgets::primary("Apply"));
        if apply.tip("Start a new game").clicked() {
            new_games.remember(draft);
            let opener = new_games.opener();
            let aspect = new_games.aspect();
            let draft = draft.clone();
            self.loader
                .start(async move { opener.draft(&draft, aspect) });
            self.next_dialog.set(Dialog::Closed);
        }
        let tip = "Play this game with guests on other machines";
        if HAS_NETWORK && widgets::action(ui, problem.is_none(), "Host…", tip) {
            new_games.remember(draft);
            self.hosts.write(HostWanted(new_games.plan(draft)));
        }
        if ui.button("Cancel").clicked() {
            self.next_dialog.set(Dialog::Closed);
        }
        widgets::from_left(ui, |ui| {
            if widgets::action(ui, true, "Default", "Put every option and seat back") {
                *draft = new_games.usual();
            }
            if let Some(problem) = problem
                && !fit::is_upright(ui.ctx())
            {
                let text = RichText::new(sentence(problem)).color(theme::colours(ui.ctx()).bad);
                ui.add(Label::new(text).truncate());
            }
        });
    }
}
