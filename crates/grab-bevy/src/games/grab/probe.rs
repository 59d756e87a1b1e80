//! Grab's part of the probe.

use bevy::prelude::*;
use grab_play::games::grab::rules::Grab;

use super::forecast::{Effect, Forecasts};
use super::lettering::Lettered;
use super::looks::Looks;
use crate::board::{BoardScene, Mode};
use crate::dev_tools::Probe;

/// Only a map this small says where each country is.
const MOST_COUNTRIES: usize = 300;

pub(super) fn report(
    mut probe: ResMut<Probe>,
    boards: Query<(BoardScene<Grab>, Lettered, &Forecasts, &Looks)>,
) {
    for (scene, lettered, forecasts, looks) in boards {
        let Some(lettering) = lettered.lettering() else {
            continue;
        };
        if *scene.mode == Mode::Picture {
            continue;
        }
        let map = scene.view().map();
        probe.fact("countries", map.country_count());
        probe.fact("scale", scene.scale.points_per_unit);
        probe.optional_fact("hinted", scene.signs.hint.and_then(|hint| hint.target()));
        probe.optional_fact("preview", forecasts.preview.as_ref().map(Effect::outlook));
        probe.optional_fact("last click", forecasts.result(scene.view()));
        if map.country_count() > MOST_COUNTRIES {
            continue;
        }
        let inside = lettering.camera.screen().shrink(4.0);
        for country in map.countries() {
            probe.fact(&format!("colour {country}"), looks.colour(country).to_hex());
            for place in lettering
                .places(country)
                .filter(|&place| inside.contains(place))
            {
                probe.place(format!("country {country}"), place);
            }
        }
    }
}
