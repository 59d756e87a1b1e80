//! Lights up the land of the player who is pointed at, by putting all other land in the shade.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use bevy_egui::egui::Color32;
use grab_play::games::grab::rules::{Grab, PlayerId};

use super::geography::Map;
use super::pen::Pen;
use crate::board::{BoardCamera, BoardScene, Layer};

const SHADE: Color32 = Color32::from_rgba_premultiplied(10, 14, 20, 165);
const SHADE_Z: f32 = 1.8;

/// The player whose land is lit up.
#[derive(Component, Default, PartialEq)]
pub(super) struct Spotlight(pub Option<PlayerId>);

#[derive(Component, Default)]
pub(super) struct Shade;

/// The components of a board that its shade depends on, besides the position.
#[derive(QueryData)]
pub(super) struct Lit {
    map: &'static Map,
    camera: Ref<'static, BoardCamera>,
    spotlight: Ref<'static, Spotlight>,
}

pub(super) fn draw(boards: Query<(BoardScene<Grab>, Lit)>, mut layer: Layer<Shade>) {
    for (
        scene,
        LitItem {
            map,
            camera,
            spotlight,
        },
    ) in boards
    {
        let is_outdated = spotlight.0.is_some() && (scene.needs_redrawing() || camera.is_changed());
        if !spotlight.is_changed() && !is_outdated {
            continue;
        }
        let mut pen = Pen::new(map, &scene.scale);
        if let Some(player) = spotlight.0 {
            for country in scene.view().map().countries() {
                let is_in_view = camera.shifts(map.bounds(country)).next().is_some();
                if is_in_view && scene.view().owner(country) != Some(player) {
                    pen.fill(country, SHADE);
                }
            }
        }
        layer.draw(scene.board, SHADE_Z, pen.shapes);
    }
}
