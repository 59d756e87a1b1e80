//! The dialog, its list of games, and deleting one.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{ScrollArea, Ui};
use grab_play::history::{Entry, Filter};
use grab_play::opening::Purpose;
use grab_play::platform::StoredGame;
use grab_play::words::counted;

use super::row::{self, Pressed};
use super::thumbnails::Thumbnails;
use super::{filter_bar, win_rates};
use crate::frame::GameClock;
use crate::states::Dialog;
use crate::storage::{PastGames, Store};
use crate::ui::dialog::{self, Question};
use crate::ui::{Egui, fit, focus, widgets};

/// Asks the platform to open a stored game.
#[derive(Message, Clone)]
pub(crate) struct OpenStored(pub StoredGame, pub Purpose);

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Games,
    WinRates,
}

/// What the dialog holds while it is open.
#[derive(Resource, Default)]
pub(super) struct HistoryForm {
    tab: Tab,
    filter: Filter,
    /// The indices of the entries that the filter admits.
    listed: Vec<usize>,
    rates: Vec<win_rates::Rate>,
    /// The game that the player is being asked about.
    to_delete: Option<Entry>,
}

pub(super) fn open(mut commands: Commands, mut history: ResMut<PastGames>, store: Res<Store>) {
    // Other windows may have ended games too.
    store.read_history(&mut history);
    commands.init_resource::<HistoryForm>();
}

pub(super) fn show(
    mut content: Content,
    mut opens: MessageWriter<OpenStored>,
    mut next_dialog: ResMut<NextState<Dialog>>,
    egui: Res<Egui>,
) {
    if content.history.is_changed() {
        content.apply_filter();
        content.form.rates = win_rates::of(&content.history);
    }
    let mut chosen = None;
    let shown = dialog::dialog(&egui, "History", 780.0, |ui| {
        let height = dialog::height_below(ui, |ui| content.header(ui));
        match content.form.tab {
            Tab::Games => chosen = content.games(ui, height),
            Tab::WinRates => {
                dialog::pane(ui, "rates", height, |ui| {
                    win_rates::show(ui, &content.form.rates)
                });
            }
        }
        dialog::footer(ui, |ui| {
            let close = ui.add(widgets::primary("Close"));
            if content.form.tab == Tab::Games {
                widgets::from_left(ui, |ui| content.count(ui));
            }
            close.clicked()
        })
    });
    if shown.is_dismissed || shown.inner || chosen.is_some() {
        next_dialog.set(Dialog::Closed);
    }
    if let Some(chosen) = chosen {
        opens.write(chosen);
    }
}

/// What the dialog is filled from.
#[derive(SystemParam)]
pub(super) struct Content<'w> {
    form: ResMut<'w, HistoryForm>,
    thumbnails: ResMut<'w, Thumbnails>,
    history: Res<'w, PastGames>,
    store: Res<'w, Store>,
    clock: Res<'w, GameClock>,
}

impl Content<'_> {
    /// The tabs and the filter. An upright window has a second row for the filter's lists.
    fn header(&mut self, ui: &mut Ui) {
        let HistoryForm { tab, filter, .. } = &mut *self.form;
        let before = filter.clone();
        let is_upright = fit::is_upright(ui.ctx());
        ui.horizontal(|ui| {
            widgets::tabs(
                ui,
                tab,
                &[(Tab::Games, "Games"), (Tab::WinRates, "Win rates")],
            );
            if *tab == Tab::Games {
                if !is_upright {
                    ui.add_space(8.0);
                    filter_bar::lists(ui, filter);
                }
                filter_bar::search(ui, filter);
            }
        });
        if is_upright && *tab == Tab::Games {
            ui.horizontal(|ui| filter_bar::lists(ui, filter));
        }
        if *filter != before {
            self.apply_filter();
        }
    }

    fn apply_filter(&mut self) {
        let zone = self.clock.time_zone();
        let entries = self.history.entries();
        self.form.listed = (0..entries.len())
            .filter(|&index| self.form.filter.admits(&entries[index], &zone))
            .collect();
    }

    fn is_filtered(&self) -> bool {
        self.form.filter != Filter::default()
    }

    /// The list, of which only the rows in view are laid out. Returns a game to open.
    fn games(&mut self, ui: &mut Ui, height: f32) -> Option<OpenStored> {
        let left_over = if self.is_filtered() {
            &[]
        } else {
            self.store.left_over()
        };
        let count = left_over.len() + self.form.listed.len();
        if count == 0 {
            let text = if self.history.entries().is_empty() {
                "Every game that you finish will be listed here."
            } else {
                "No game matches."
            };
            dialog::pane(ui, "none", height, |ui| ui.label(text));
            return None;
        }
        let zone = self.clock.time_zone();
        let mut chosen = None;
        let mut show_row = |ui: &mut Ui, index: usize| {
            if let Some(stored) = left_over.get(index) {
                if row::other_window(ui, stored) {
                    chosen = Some(OpenStored(stored.clone(), Purpose::Open));
                }
                return;
            }
            let entry = &self.history.entries()[self.form.listed[index - left_over.len()]];
            match row::game(ui, entry, self.thumbnails.get(entry), &zone) {
                Some(Pressed::Open(purpose)) => {
                    chosen = Some(OpenStored(self.store.stored_game(entry), purpose));
                }
                Some(Pressed::Delete) => self.form.to_delete = Some(entry.clone()),
                None => {}
            }
        };
        let area = ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink(false);
        let row_height = row::height(ui.ctx());
        area.show_rows(ui, row_height, count, |ui, rows| {
            focus::keep_in_view(ui, |ui| {
                for index in rows {
                    show_row(ui, index);
                }
            });
        });
        chosen
    }

    fn count(&mut self, ui: &mut Ui) {
        let all = counted(self.history.entries().len(), "game", "games");
        if !self.is_filtered() {
            ui.label(widgets::faint(all));
            return;
        }
        ui.label(widgets::faint(format!(
            "{} of {all}",
            self.form.listed.len()
        )));
        if ui.button("Show all").clicked() {
            self.form.filter = Filter::default();
            self.apply_filter();
        }
    }
}

pub(super) fn confirm_deletion(
    mut form: ResMut<HistoryForm>,
    mut history: ResMut<PastGames>,
    mut store: ResMut<Store>,
    clock: Res<GameClock>,
    egui: Res<Egui>,
) {
    let Some(entry) = &form.to_delete else {
        return;
    };
    let text = format!(
        "{}\n{}\n\nIts replay goes for good, and it no longer counts toward win rates or personal bests. Campaign \
         stars and the daily streak stay.",
        entry.headline(),
        entry.details(&clock.time_zone())
    );
    let Some(is_yes) = dialog::ask(&egui, &Question::new("Delete this game?", text, "Delete"))
    else {
        return;
    };
    if is_yes {
        store.remove_from_history(entry);
        history.remove(entry);
    }
    form.to_delete = None;
}
