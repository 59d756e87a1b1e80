//! What a small window shows of the panel while the sheet is closed: the scores, and the selected ship's orders.

use bevy::prelude::*;

use super::dashboard;
use super::order_card::{self, Choices};
use super::panel::{Panelled, deadline, gives_orders};
use super::requests::Requests;
use crate::board::BoardScene;
use crate::play::Live;
use crate::ui::{RootUi, fit, layout, sheet, theme};
use grab_play::games::archipelago::rules::Archipelago;

/// Room for the scores, the ship and one row of orders.
const LOWEST: f32 = 120.0;
const HIGHEST: f32 = 260.0;

pub(super) fn show(
    mut root: ResMut<RootUi>,
    live: Res<Live<Archipelago>>,
    mut boards: Query<(BoardScene<Archipelago>, Panelled)>,
    mut requests: Requests,
) {
    if !fit::is_small(root.ctx()) || sheet::is_open(root.ctx()) {
        return;
    }
    let Ok((scene, mut board)) = boards.get_mut(live.board) else {
        return;
    };
    // It takes what the square chart does not need.
    let height = (root.available_height() - root.available_width()).clamp(LOWEST, HIGHEST);
    let paper = theme::colours(root.ctx()).paper;
    // The widgets work on copies, so that the chart is redrawn only after a real change.
    let mut selection = board.selection.clone();
    let mut helm = board.helm.clone();
    layout::below_board(&mut root, "brief", height, paper, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.scope(|ui| dashboard::score_line(ui, &scene));
        layout::scrolling(ui, "orders", |ui| {
            if gives_orders(&scene) {
                let choices = Choices {
                    selection: &mut selection,
                    helm: &mut helm,
                    passages: board.passages,
                };
                ui.scope(|ui| order_card::show(ui, &scene, choices, &mut requests));
            }
            deadline(ui, &scene);
            if let Some(team) = dashboard::own_team(&scene) {
                dashboard::stocks(ui, &scene, team);
            }
        });
    });
    board.selection.set_if_neq(selection);
    board.helm.set_if_neq(helm);
}
