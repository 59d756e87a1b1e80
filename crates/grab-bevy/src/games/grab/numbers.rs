//! The numbers on the countries.

use std::collections::HashMap;
use std::f32::consts::PI;

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Stroke, Vec2};
use grab_play::games::grab::rules::{Grab, MoveResult};

use super::forecast::{ArmyChange, Forecasts};
use super::lettering::{Lettered, Lettering, ROOM_FOR_TAGS};
use super::looks::{Badge, Figure, Looks};
use super::sequence::{Sequence, Step};
use crate::board::{BoardScene, BoardSceneItem};
use crate::ui::theme;

/// The few font sizes in use, so that the font's atlas stays small whatever the zoom.
///
/// All sizes here are in points at a UI scale of 100 %. The map is no larger at a greater scale, so a number then
/// grows as far as its country has room, and none is lost.
const SIZES: [u8; 14] = [10, 11, 13, 15, 17, 19, 21, 24, 28, 34, 42, 52, 66, 84];
/// The largest size at a UI scale of 100 %.
const LARGEST: f32 = 28.0;
/// With countries narrower than this on screen, numbers would only be a clutter.
const LEGIBLE_SPACING: f32 = 24.0;

pub(super) fn paint(boards: Query<(BoardScene<Grab>, Lettered, &Looks, &Forecasts, &Sequence)>) {
    for (scene, lettered, looks, forecasts, sequence) in boards {
        let Some(lettering) = lettered.lettering() else {
            continue;
        };
        let tagged = match &forecasts.preview {
            Some(preview) if lettering.spacing() >= ROOM_FOR_TAGS => &preview.changes[..],
            _ => &[],
        };
        paint_numbers(&lettering, looks, &scene, sequence, tagged);
    }
}

/// Writes each country's number, except where a tag takes its place or there is no room for it.
fn paint_numbers(
    lettering: &Lettering,
    looks: &Looks,
    scene: &BoardSceneItem<Grab>,
    sequence: &Sequence,
    tagged: &[ArmyChange],
) {
    let ui_scale = lettering.painter.ctx().zoom_factor();
    let spacing = lettering.spacing() * ui_scale;
    if spacing < LEGIBLE_SPACING {
        return;
    }
    let mut galleys = HashMap::new();
    for (country, figure) in scene.view().map().countries().zip(&looks.figures) {
        let Some(mut figure) = *figure else {
            continue;
        };
        let arrival = sequence.arrival_at(country);
        // A circle would hide the battle that it tells of.
        if arrival.is_some() {
            figure.badge = Badge::None;
        }
        if tagged.iter().any(|change| change.country == country) {
            continue;
        }
        let room = lettering.room(country) * ui_scale;
        let Some(size) = font_size(figure, room, spacing, ui_scale) else {
            continue;
        };
        let points = f32::from(size) / ui_scale;
        for place in lettering.places(country) {
            let place = place + arrival.map_or(Vec2::ZERO, jolt) * points;
            let bold = figure.bold || matches!(figure.badge, Badge::Battle(_));
            let galley = galleys
                .entry((figure.value, size, bold))
                .or_insert_with(|| {
                    let font = if bold {
                        theme::bold(points)
                    } else {
                        theme::regular(points)
                    };
                    lettering.painter.layout_no_wrap(
                        figure.value.to_string(),
                        font,
                        Color32::PLACEHOLDER,
                    )
                });
            let radius = (galley.size().x / 2.0 + 2.0).max(points * 0.66);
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
                    let radius = radius + points * 0.2;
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

/// How far a move's arrival throws a number from its place, in the number's height: up for a gain, and from side to side
/// for an attack that fails.
fn jolt(step: &Step) -> Vec2 {
    let progress = step.aftermath();
    match step.result {
        MoveResult::Repelled { .. } => {
            Vec2::X * 0.3 * (1.0 - progress) * (5.0 * PI * progress).sin()
        }
        _ => Vec2::UP * 0.45 * (PI * (1.6 * progress).min(1.0)).sin(),
    }
}

/// The size for a number in a circle of radius `room`, on a map whose countries are `spacing` wide; `None` if the
/// number would stick out at any size that can be read.
fn font_size(figure: Figure, room: f32, spacing: f32, ui_scale: f32) -> Option<u8> {
    const DIGIT_WIDTH: f32 = 0.58;
    const DIGIT_HEIGHT: f32 = 0.72;
    const CIRCLE_WIDTH: f32 = 1.5;
    let digits = figure.value.checked_ilog10().unwrap_or(0) + 1;
    let fitting = 2.0 * room / (digits as f32 * DIGIT_WIDTH).hypot(DIGIT_HEIGHT);
    let wanted = ((7.5 + spacing * 0.14).min(LARGEST) * ui_scale).max(SIZES[0].into());
    // A circle may stick out of a small country, but by no more at a greater scale.
    let circled = wanted.min((fitting / CIRCLE_WIDTH).max(wanted / ui_scale));
    let largest = match figure.badge {
        Badge::None => wanted.min(fitting),
        Badge::Easy => circled.min(fitting),
        Badge::Battle(_) => 1.15 * circled,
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
                1.0,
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

    #[test]
    fn a_number_grows_with_the_ui_scale_as_far_as_it_has_room() {
        let figure = Figure {
            value: 12,
            bold: false,
            badge: Badge::None,
        };
        let sizes = |room| [0.75, 1.0, 1.5, 2.0].map(|scale| font_size(figure, room, 70.0, scale));
        assert_eq!(sizes(30.0), [11, 17, 24, 34].map(Some));
        assert_eq!(sizes(8.0), [Some(11); 4]);
    }
}
