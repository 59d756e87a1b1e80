//! Dots' part of the probe.

use bevy::prelude::*;
use grab_play::games::dots::rules::Dots;

use super::bases::Bases;
use super::better_line::LineDots;
use super::grid::place_of;
use super::heading::turn_badge;
use super::input::ghost;
use crate::board::{BoardCamera, BoardScene, Cursor, Mode, Placement};
use crate::dev_tools::Probe;

pub(super) fn report(
    mut probe: ResMut<Probe>,
    boards: Query<(BoardScene<Dots>, &Placement, &BoardCamera, &Cursor, &Bases)>,
    lines: Query<&LineDots>,
) {
    for dots in lines {
        probe.fact("line", dots.0.len());
    }
    for (scene, placement, camera, cursor, bases) in boards {
        if placement.painter().is_none() || *scene.mode == Mode::Picture {
            continue;
        }
        let view = scene.view();
        probe.fact("score", format!("{:?}", view.scores()));
        probe.fact("bases", bases.old.len() + bases.new.len());
        probe.fact("scale", scene.scale.points_per_unit);
        probe.optional_fact("badge", turn_badge(view));
        probe.optional_fact("ghost", ghost(&scene, cursor));
        for point in view.board().points() {
            probe.place(point, camera.to_screen(place_of(point)));
        }
    }
}
