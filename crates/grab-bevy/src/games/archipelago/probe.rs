//! Archipelago's part of the probe.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use grab_play::games::archipelago::rules::{Archipelago, Terrain, Tile};

use super::briefing::Briefing;
use super::dashboard::Dashboard;
use super::grid::place;
use super::helm::Passages;
use super::reach::ShownReach;
use crate::board::{BoardCamera, BoardScene, Mode, Placement};
use crate::dev_tools::Probe;

#[derive(QueryData)]
pub(super) struct Probed {
    placement: &'static Placement,
    camera: &'static BoardCamera,
    dashboard: &'static Dashboard,
    reach: &'static ShownReach,
    briefing: &'static Briefing,
    passages: &'static Passages,
}

pub(super) fn report(mut probe: ResMut<Probe>, boards: Query<(BoardScene<Archipelago>, Probed)>) {
    for (scene, board) in boards {
        if *scene.mode == Mode::Picture || board.placement.painter().is_none() {
            continue;
        }
        let chart = scene.view().chart();
        for tile in Tile::all().filter(|&tile| chart.terrain(tile) != Terrain::OffBoard) {
            probe.place(tile, board.camera.to_screen(place(tile)));
        }
        probe.fact("dashboard", board.dashboard.team(&scene));
        probe.fact("instruction", &board.briefing.instruction);
        probe.optional_fact("goal", board.briefing.place);
        probe.optional_fact("guide", board.briefing.step.map(|step| step as u8));
        probe.optional_fact(
            "destination",
            board
                .passages
                .0
                .first()
                .map(|(_, passage)| passage.destination),
        );
        let reach = board.reach.0.as_ref();
        probe.fact(
            "reachable",
            reach.map_or(0, |reach| reach.paths.reachable().len()),
        );
    }
}
