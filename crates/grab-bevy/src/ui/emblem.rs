//! Each seat's emblem, which tells it from the others wherever its colour does.

use bevy_egui::egui::emath::GuiRounding;
use bevy_egui::egui::{Color32, Pos2, Rgba, Sense, Shape, Stroke, Ui, Vec2};
use grab_game::PlayerId;

use super::heraldry::{FIGURES, Piece};
use super::theme;

/// The width of an emblem in a line of text.
const SIZE: f32 = 18.0;
/// On a colour that gives more light than this, the figure is dark instead of white.
const LIGHT_COLOUR: f32 = 0.29;
/// From this radius on, an emblem has room for a ring inside its rim.
const RINGED_RADIUS: f32 = 16.0;

/// Adds a seat's emblem to a row.
pub(crate) fn show(ui: &mut Ui, seat: PlayerId, colour: Color32) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(SIZE), Sense::hover());
    let centre = rect.center().round_to_pixels(ui.pixels_per_point());
    let radius = SIZE / 2.0;
    let rim = theme::colours(ui.ctx()).readable(colour);
    ui.painter().extend(shapes(seat, colour, centre, radius));
    ui.painter().circle_stroke(centre, radius - 0.5, (1.0, rim));
}

/// A seat's emblem on a disc of its colour.
pub(crate) fn shapes(seat: PlayerId, colour: Color32, centre: Pos2, radius: f32) -> Vec<Shape> {
    let ink = if Rgba::from(colour).intensity() > LIGHT_COLOUR {
        colour.lerp_to_gamma(Color32::BLACK, 0.78)
    } else {
        Color32::WHITE
    };
    let rim_width = (radius / 14.0).max(1.0);
    let rim = Stroke::new(rim_width, colour.lerp_to_gamma(Color32::BLACK, 0.35));
    let mut shapes = vec![
        Shape::circle_filled(centre, radius, colour),
        Shape::circle_stroke(centre, radius - rim_width / 2.0, rim),
    ];
    let mut unit = radius / 100.0;
    if radius >= RINGED_RADIUS {
        let ring = Stroke::new(rim_width / 2.0, colour.lerp_to_gamma(ink, 0.45));
        shapes.push(Shape::circle_stroke(centre, 0.82 * radius, ring));
        unit *= 0.88;
    }
    let place = |[x, y]: [i8; 2]| centre + unit * Vec2::new(x.into(), y.into());
    let places = |points: &[[i8; 2]]| points.iter().copied().map(place).collect();
    let length = |hundredths: u8| unit * f32::from(hundredths);
    for piece in FIGURES[seat.index() % FIGURES.len()] {
        shapes.push(match *piece {
            Piece::Plate(corners) => Shape::convex_polygon(places(corners), ink, Stroke::NONE),
            Piece::Line(points, width) => Shape::line(places(points), (length(width), ink)),
            Piece::Disc(middle, size) => Shape::circle_filled(place(middle), length(size), ink),
            Piece::Hole(middle, size) => Shape::circle_filled(place(middle), length(size), colour),
        });
    }
    shapes
}

#[cfg(test)]
mod tests {
    use grab_game::MAX_PLAYERS;

    use super::*;

    #[test]
    fn seats_of_one_colour_still_differ() {
        let emblem = |seat| shapes(seat, Color32::RED, Pos2::ZERO, 9.0);
        let emblems = Vec::from_iter(PlayerId::all(MAX_PLAYERS).map(emblem));
        for (seat, emblem) in emblems.iter().enumerate() {
            assert!(!emblems[..seat].contains(emblem), "seat {seat}");
        }
    }
}
