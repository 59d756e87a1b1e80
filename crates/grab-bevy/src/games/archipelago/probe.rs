//! Archipelago's part of the probe.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use grab_play::games::archipelago::rules::Archipelago;

use super::dashboard::Dashboard;
use super::grid::place;
use super::reach::ShownReach;
use crate::board::{BoardCamera, BoardScene, Mode, Placement};
use crate::dev_tools::Probe;

#[derive(QueryData)]
pub(super) struct Probed {
    placement: &'static Placement,
    camera: &'static BoardCamera,
    dashboard: &'static Dashboard,
    reach: &'static ShownReach,
}

pub(super) fn report(mut probe: ResMut<Probe>, boards: Query<(BoardScene<Archipelago>, Probed)>) {
    for (scene, board) in boards {
        if *scene.mode == Mode::Picture || board.placement.painter().is_none() {
            continue;
        }
        let chart = scene.view().chart();
        for tile in chart.sea().iter().chain(chart.islands().iter()) {
            probe.place(tile, board.camera.to_screen(place(tile)));
        }
        probe.fact("dashboard", board.dashboard.team(&scene));
        let reach = board.reach.0.as_ref();
        probe.fact(
            "reachable",
            reach.map_or(0, |reach| reach.paths.reachable().len()),
        );
    }
}
