//! The numbers on the countries.

use std::collections::HashMap;

use bevy_egui::egui::{Color32, Stroke};
use grab_core::{CountryId, Grab};

use super::looks::{Badge, Figure, Looks};
use super::pen::Pen;
use crate::board::Scene;
use crate::ui::{palette, theme};

/// The few font sizes in use, so that the font's atlas stays small whatever the zoom.
const SIZES: [u8; 7] = [10, 11, 13, 15, 17, 21, 28];
/// With countries narrower than this on screen, numbers would only be a clutter.
const LEGIBLE_SPACING: f32 = 24.0;

/// Writes each country's number, except for the `covered` ones and those with no room for it.
pub(super) fn draw(
    pen: &Pen,
    looks: &Looks,
    scene: &Scene<Grab>,
    covered: impl Fn(CountryId) -> bool,
) {
    let spacing = pen.spacing();
    if spacing < LEGIBLE_SPACING {
        return;
    }
    let mut galleys = HashMap::new();
    for (country, figure) in scene.view.map().countries().zip(&looks.figures) {
        let Some(figure) = figure.filter(|_| !covered(country)) else {
            continue;
        };
        let Some(size) = font_size(figure, pen.room(country), spacing) else {
            continue;
        };
        for spot in pen.spots(country) {
            let bold = figure.bold || matches!(figure.badge, Badge::Battle(_));
            let galley = galleys
                .entry((figure.value, size, bold))
                .or_insert_with(|| {
                    let font = if bold {
                        theme::bold(size.into())
                    } else {
                        theme::regular(size.into())
                    };
                    pen.painter
                        .layout_no_wrap(figure.value.to_string(), font, Color32::PLACEHOLDER)
                });
            let radius = (galley.size().x / 2.0 + 2.0).max(f32::from(size) * 0.66);
            let mut ground = looks.colour(country);
            match figure.badge {
                Badge::None => {}
                Badge::Easy => {
                    ground = theme::CARD;
                    pen.painter
                        .circle(spot, radius, ground, Stroke::new(1.0, theme::INK));
                }
                Badge::Battle(defender) => {
                    ground = scene.colour(defender);
                    let radius = radius + f32::from(size) * 0.2;
                    pen.painter.circle_filled(spot, radius + 3.0, theme::INK);
                    pen.painter
                        .circle(spot, radius, ground, Stroke::new(2.0, theme::CARD));
                }
            }
            pen.painter.galley(
                spot - galley.size() / 2.0,
                galley.clone(),
                palette::text_on(ground),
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
