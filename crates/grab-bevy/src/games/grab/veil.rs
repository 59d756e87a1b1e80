//! Where the window has room for more than the whole map, the repeats are veiled, so that each country is bright once.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Rect};

use super::geography::Map;
use crate::board::{BoardCamera, Mode, Placement};

const VEIL: Color32 = Color32::from_black_alpha(84);
/// A strip of repeats that is narrower than this, in points, is left as it is.
const NARROWEST: f32 = 12.0;

pub(super) fn paint(boards: Query<(&Map, &BoardCamera, &Placement, &Mode)>) {
    for (map, camera, placement, mode) in boards {
        if let Some(painter) = placement.painter()
            && *mode != Mode::Picture
        {
            let screen = camera.screen();
            let once = Rect::from_center_size(screen.center(), map.area().size() * camera.scale());
            for strip in strips(screen, once) {
                painter.rect_filled(strip, 0.0, VEIL);
            }
        }
    }
}

/// The parts of the screen beside, above and below one whole map.
fn strips(screen: Rect, once: Rect) -> impl Iterator<Item = Rect> {
    let middle = screen.intersect(once);
    let strips = [
        screen.with_max_x(middle.left()),
        screen.with_min_x(middle.right()),
        middle.with_min_y(screen.top()).with_max_y(middle.top()),
        middle
            .with_min_y(middle.bottom())
            .with_max_y(screen.bottom()),
    ];
    strips
        .into_iter()
        .filter(|strip| strip.size().min_elem() >= NARROWEST)
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::{Pos2, vec2};

    use super::*;

    #[test]
    fn only_what_repeats_is_veiled() {
        let centred = |width, height| Rect::from_center_size(Pos2::ZERO, vec2(width, height));
        let veiled = |map| {
            strips(centred(800.0, 600.0), map)
                .map(|strip| strip.area())
                .sum::<f32>()
        };
        assert_eq!(veiled(centred(800.0, 500.0)), 800.0 * 100.0);
        assert_eq!(veiled(centred(700.0, 900.0)), 100.0 * 600.0);
        assert_eq!(veiled(centred(796.0, 600.0)), 0.0);
        assert_eq!(veiled(centred(2000.0, 1500.0)), 0.0);
    }
}
