//! What the player is told when a game comes on screen.

use bevy::prelude::*;
use bevy_egui::egui::{Grid, Ui};
use grab_match::Record;
use grab_play::rules_text;
use grab_play::session::{Introduction, StandIn};
use grab_play::words::caption;

use crate::board::ClientGame;
use crate::feedback::Feedback;
use crate::play::Live;
use crate::ui::{Egui, Tip, dialog, widgets};

/// On the live board, until the options that were drawn at random have been read.
#[derive(Component)]
pub(super) struct ListsOptions;

pub(super) fn introduce<G: ClientGame>(
    mut commands: Commands,
    mut live: ResMut<Live<G>>,
    mut feedback: Feedback,
) {
    match live.introduction.take() {
        Some(Introduction::MissingRobots(stand_ins)) => {
            let lines: Vec<_> = stand_ins.iter().map(stand_in_line).collect();
            feedback.notice("A robot is missing", lines.join("\n"));
        }
        Some(Introduction::RandomOptions) => {
            commands.entity(live.board).insert(ListsOptions);
        }
        None => {}
    }
}

fn stand_in_line(
    StandIn {
        seat,
        missing,
        name,
    }: &StandIn,
) -> String {
    format!(
        "{missing} is not installed, so {name} takes seat {}.",
        seat.0 + 1
    )
}

pub(super) fn list_random_options<G: ClientGame>(
    mut commands: Commands,
    board: Single<Entity, With<ListsOptions>>,
    live: Res<Live<G>>,
    egui: Res<Egui>,
) {
    let Some(record) = live.record() else {
        return;
    };
    let shown = dialog::dialog(&egui, "Random Options", 340.0, |ui| {
        dialog::body(ui, |ui| {
            let grid = Grid::new("drawn")
                .num_columns(2)
                .min_col_width(ui.available_width().min(340.0) / 2.0 - 10.0)
                .min_row_height(20.0)
                .striped(true);
            grid.show(ui, |ui| option_rows(ui, record));
        });
        dialog::footer(ui, |ui| {
            ui.add(widgets::primary("Play")).clicked() || dialog::entered(ui)
        })
    });
    if shown.is_dismissed || shown.inner {
        commands.entity(*board).remove::<ListsOptions>();
    }
}

fn option_rows<G: ClientGame>(ui: &mut Ui, record: &Record<G>) {
    for field in G::offered_fields() {
        ui.label(caption(field.name)).tip(field.help);
        ui.label(widgets::strong(rules_text::value(field, &record.options)));
        ui.end_row();
    }
    ui.label("Players");
    ui.label(widgets::strong(record.seats.len().to_string()));
}
