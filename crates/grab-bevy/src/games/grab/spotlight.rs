//! Lights up the land of the player who is pointed at, by putting all other land in the shade.
//!
//! The countries are painted darker instead of being covered, which on a large map would take thousands of shapes.

use bevy::prelude::*;
use grab_match::Colour;
use grab_play::games::grab::rules::{Grab, PlayerId};
use grab_play::palette::{mix, rgb};

use super::looks::{Looks, Show};
use crate::board::BoardScene;
use crate::ui::{Egui, theme};

const SHADE: Colour = rgb(0x141a22);
/// How much of its owner's colour land in the shade has lost.
const DEPTH: f32 = 0.76;

/// The player whose land is lit up.
#[derive(Component, Default, PartialEq)]
pub(super) struct Spotlight(pub Option<PlayerId>);

/// Has the map's looks worked out afresh when the spotlight has moved.
pub(super) fn repaint(boards: Query<&mut Show, Changed<Spotlight>>, egui: Res<Egui>) {
    for mut show in boards {
        show.set_changed();
        egui.request_repaint();
    }
}

pub(super) fn shade(boards: Query<(BoardScene<Grab>, &Spotlight, &mut Looks)>) {
    for (scene, spotlight, mut looks) in boards {
        let Some(lit) = spotlight.0 else {
            continue;
        };
        if !looks.is_changed() {
            continue;
        }
        let shaded = |seat| mix(theme::opaque(scene.colour(seat)), SHADE, DEPTH);
        let shades = Vec::from_iter(scene.view().players().map(shaded));
        for paint in &mut looks.paints {
            let [.., owner] = *paint;
            // A mountain has no seat for its owner, and stays as it is.
            if owner != lit.0
                && let Some(&Colour(red, green, blue)) = shades.get(usize::from(owner))
            {
                *paint = [red, green, blue, owner];
            }
        }
    }
}
