//! Draws on the map with egui's painter: outlines, arrows and tags, on every copy of a country that is in view.

use bevy_egui::egui::{
    Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2,
};
use grab_core::{CountryId, Move};

use super::camera::Camera;
use super::geography::Geography;
use crate::ui::{palette, theme};

/// With countries narrower than this on screen, a ring of this radius stands in for arrows.
const FINDABLE: f32 = 15.0;

/// The sorts of arrow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Arrow {
    /// Broad, with a point: an attack that wins.
    Strike,
    /// Broken, and stopped by a bar: an attack that fails.
    Blocked,
    /// Thin, with an open head: a gather.
    March,
}

/// A painter that knows where the countries are.
pub(super) struct Pen<'a> {
    /// Clipped to the map.
    pub painter: &'a Painter,
    /// What is in view.
    pub camera: Camera,
    /// The shapes.
    pub geography: &'a Geography,
}

impl Pen<'_> {
    /// The width of an average country on screen.
    pub(super) fn spacing(&self) -> f32 {
        self.geography.spacing() * self.camera.scale()
    }

    /// The radius of the room round a country's label on screen.
    pub(super) fn room(&self, country: CountryId) -> f32 {
        self.geography.outline(country).label_radius * self.camera.scale()
    }

    /// Where a country's label is on screen, once for each copy. Near an edge it moves inward as far as it has room.
    pub(super) fn spots(&self, country: CountryId) -> impl Iterator<Item = Pos2> {
        const EDGE: f32 = 12.0;
        let (label, radius) = (
            self.geography.label(country),
            self.geography.outline(country).label_radius,
        );
        let (inside, leeway) = (
            self.camera.screen.shrink(EDGE),
            (self.room(country) - EDGE / 2.0).max(0.0),
        );
        self.camera
            .shifts(Rect::from_center_size(label, Vec2::splat(2.0 * radius)))
            .filter_map(move |shift| {
                let spot = self.camera.to_screen(label + shift);
                let moved = inside.clamp(spot);
                if moved.distance(spot) <= leeway {
                    Some(moved)
                } else {
                    self.camera.screen.contains(spot).then_some(spot)
                }
            })
    }

    /// Traces a country's border.
    pub(super) fn outline(&self, country: CountryId, width: f32, colour: Color32) {
        let width = width * (self.spacing() / 50.0).clamp(0.5, 1.2);
        for shift in self.camera.shifts(self.geography.bounds(country)) {
            let polygon = self.geography.outline(country).polygon.iter();
            let mut points = Vec::from_iter(
                polygon.map(|point| self.camera.to_screen(Pos2::from(point) + shift)),
            );
            // Pieces much shorter than the line is wide would fray it.
            points.dedup_by(|point, kept| point.distance(*kept) < 0.6 * width);
            self.painter
                .add(Shape::closed_line(points, Stroke::new(width, colour)));
        }
    }

    /// Traces a country's border so that it shows on any land.
    pub(super) fn highlight(&self, country: CountryId, colour: Color32) {
        self.outline(country, 6.0, theme::INK);
        self.outline(country, 3.5, colour);
        self.beacon(country, colour);
    }

    /// Rings a country that is too small on screen to be found otherwise.
    pub(super) fn beacon(&self, country: CountryId, colour: Color32) {
        for spot in self.spots(country).filter(|_| self.spacing() < FINDABLE) {
            self.painter
                .circle_stroke(spot, FINDABLE, (5.0, theme::CARD));
            self.painter.circle_stroke(spot, FINDABLE, (2.5, colour));
        }
    }

    /// Draws an arrow from each of a move's sources, `grown` from 0 to 1. Countries that the map lacks are left out.
    pub(super) fn arrows(&self, chosen: &Move, arrow: Arrow, colour: Color32, grown: f32) {
        let exists =
            |country: &CountryId| country.index() < self.geography.outlines.countries().len();
        let Some(target) = chosen
            .target()
            .filter(exists)
            .filter(|_| self.spacing() >= FINDABLE)
        else {
            return;
        };
        let unit = (self.spacing() / 60.0).clamp(0.7, 1.25);
        for source in chosen
            .sources()
            .iter()
            .copied()
            .filter(exists)
            .filter(|&source| source != target)
        {
            let (from, way) = (
                self.geography.label(source),
                self.geography.way(source, target),
            );
            let (direction, length) = (way.normalized(), way.length() * self.camera.scale());
            let (start, stop) = (
                (12.0 * unit).min(length * 0.22),
                (17.0 * unit).min(length * 0.3),
            );
            for shift in self.camera.shifts(Rect::from_two_pos(from, from + way)) {
                let tail = self.camera.to_screen(from + shift) + direction * start;
                let tip = tail + direction * (length - start - stop) * grown.max(0.05);
                self.arrow(
                    arrow,
                    [tail, tip],
                    direction * unit,
                    Stroke::new(2.6 * unit, theme::CARD),
                );
                self.arrow(
                    arrow,
                    [tail, tip],
                    direction * unit,
                    Stroke::new(0.0, colour),
                );
            }
        }
    }

    /// One layer of an arrow: its shape, swollen by the width of `layer`.
    fn arrow(&self, arrow: Arrow, [tail, tip]: [Pos2; 2], ahead: Vec2, layer: Stroke) {
        let (aside, unit) = (ahead.rot90(), ahead.length());
        let line = |width: f32| Stroke::new(width * unit + layer.width, layer.color);
        match arrow {
            Arrow::Strike => {
                let neck = tip - ahead * 13.0_f32.min(tail.distance(tip) / unit * 0.7);
                let shaft = vec![
                    tail + aside,
                    neck + ahead + aside * 3.4,
                    neck + ahead - aside * 3.4,
                    tail - aside,
                ];
                for part in [shaft, vec![neck + aside * 8.0, tip, neck - aside * 8.0]] {
                    self.painter
                        .add(Shape::convex_polygon(part, layer.color, layer));
                }
            }
            Arrow::Blocked => {
                self.painter.extend(Shape::dashed_line(
                    &[tail, tip],
                    line(3.6),
                    6.0 * unit,
                    3.5 * unit,
                ));
                let half = aside * (8.0 + layer.width / unit / 2.0);
                self.painter
                    .line_segment([tip + half, tip - half], line(4.0));
            }
            Arrow::March => {
                self.painter.line_segment([tail, tip], line(2.2));
                self.painter.line(
                    vec![
                        tip - (ahead - aside) * 5.0,
                        tip,
                        tip - (ahead + aside) * 5.0,
                    ],
                    line(2.2),
                );
            }
        }
    }

    /// A few words on a pill, kept on screen.
    pub(super) fn tag(&self, at: Pos2, align: Align2, text: String, size: f32, fill: Color32) {
        let galley = self
            .painter
            .layout_no_wrap(text, theme::bold(size), palette::text_on(fill));
        let rect = align.anchor_size(at, galley.size() + vec2(size * 0.7, 2.0));
        let screen = self.camera.screen.shrink(2.0);
        let rect = rect.translate(
            (screen.min - rect.min).max(Vec2::ZERO) + (screen.max - rect.max).min(Vec2::ZERO),
        );
        let edge = if fill == theme::CARD {
            theme::INK
        } else {
            theme::CARD
        };
        self.painter
            .rect(rect, size * 0.5, fill, (1.0, edge), StrokeKind::Outside);
        self.painter
            .galley(rect.center() - galley.size() / 2.0, galley, fill);
    }
}
