//! The numbers on the countries.

use std::collections::HashMap;

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Stroke};
use grab_play::games::grab::rules::Grab;

use super::forecast::{ArmyChange, Forecasts};
use super::lettering::{Lettered, Lettering, ROOM_FOR_TAGS};
use super::looks::{Badge, Figure, Looks};
use crate::board::{BoardScene, BoardSceneItem};
use crate::ui::theme;

/// The few font sizes in use, so that the font's atlas stays small whatever the zoom.
const SIZES: [u8; 7] = [10, 11, 13, 15, 17, 21, 28];
/// With countries narrower than this on screen, numbers would only be a clutter.
const LEGIBLE_SPACING: f32 = 24.0;

pub(super) fn paint(boards: Query<(BoardScene<Grab>, Lettered, &Looks, &Forecasts)>) {
    for (scene, lettered, looks, forecasts) in boards {
        let Some(lettering) = lettered.lettering() else {
            continue;
        };
        let tagged = match &forecasts.preview {
            Some(preview) if lettering.spacing() >= ROOM_FOR_TAGS => &preview.changes[..],
            _ => &[],
        };
        paint_numbers(&lettering, looks, &scene, tagged);
    }
}

/// Writes each country's number, except where a tag takes its place or there is no room for it.
fn paint_numbers(
    lettering: &Lettering,
    looks: &Looks,
    scene: &BoardSceneItem<Grab>,
    tagged: &[ArmyChange],
) {
    let spacing = lettering.spacing();
    if spacing < LEGIBLE_SPACING {
        return;
    }
    let mut galleys = HashMap::new();
    for (country, figure) in scene.view().map().countries().zip(&looks.figures) {
        let Some(figure) = *figure else {
            continue;
        };
        if tagged.iter().any(|change| change.country == country) {
            continue;
        }
        let Some(size) = font_size(figure, lettering.room(country), spacing) else {
            continue;
        };
        for place in lettering.places(country) {
            let bold = figure.bold || matches!(figure.badge, Badge::Battle(_));
            let galley = galleys
                .entry((figure.value, size, bold))
                .or_insert_with(|| {
                    let font = if bold {
                        theme::bold(size.into())
                    } else {
                        theme::regular(size.into())
                    };
                    lettering.painter.layout_no_wrap(
                        figure.value.to_string(),
                        font,
                        Color32::PLACEHOLDER,
                    )
                });
            let radius = (galley.size().x / 2.0 + 2.0).max(f32::from(size) * 0.66);
            let mut ground = looks.colour(country);
            match figure.badge {
                Badge::None => {}
                Badge::Easy => {
                    ground = theme::CARD;
                    lettering
                        .painter
                        .circle(place, radius, ground, Stroke::new(1.0, theme::INK));
                }
                Badge::Battle(defender) => {
                    ground = scene.colour(defender);
                    let radius = radius + f32::from(size) * 0.2;
                    lettering
                        .painter
                        .circle_filled(place, radius + 3.0, theme::INK);
                    lettering
                        .painter
                        .circle(place, radius, ground, Stroke::new(2.0, theme::CARD));
                }
            }
            lettering.painter.galley(
                place - galley.size() / 2.0,
                galley.clone(),
                theme::text_on(ground),
            );
        }
    }
}

/// The size for a number in a circle of radius `room`, on a map whose countries are `spacing` wide; `None` if the
/// number would stick out at any size that can be read.
fn font_size(figure: Figure, room: f32, spacing: f32) -> Option<u8> {
    const DIGIT_WIDTH: f32 = 0.58;
    const DIGIT_HEIGHT: f32 = 0.72;
    let digits = figure.value.checked_ilog10().unwrap_or(0) + 1;
    let fitting = 2.0 * room / (digits as f32 * DIGIT_WIDTH).hypot(DIGIT_HEIGHT);
    let wanted = 7.5 + spacing * 0.14;
    let largest = if matches!(figure.badge, Badge::Battle(_)) {
        wanted * 1.15
    } else {
        fitting.min(wanted)
    };
    SIZES.into_iter().rfind(|&size| f32::from(size) <= largest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_shrinks_to_fit_and_is_left_out_rather_than_unreadable() {
        let size = |value, room| {
            font_size(
                Figure {
                    value,
                    bold: false,
                    badge: Badge::None,
                },
                room,
                70.0,
            )
        };
        assert_eq!(
            [size(7, 30.0), size(7, 6.0), size(7, 3.0)],
            [Some(17), Some(11), None]
        );
        assert_eq!(
            [size(9999, 30.0), size(9999, 13.0), size(9999, 6.0)],
            [Some(17), Some(10), None]
        );
    }
}
