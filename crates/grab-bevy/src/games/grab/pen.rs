//! The shapes that lie on the map: outlines, rings and arrows.

use bevy_egui::egui::{Color32, Pos2, Shape, Stroke, Vec2};
use grab_play::games::grab::rules::{CountryId, Move, MoveResult};

use super::geography::Geography;
use crate::board::Scale;
use crate::ui::theme;

/// With countries narrower than this on screen, a ring of this radius stands in for arrows.
const FINDABLE: f32 = 15.0;

/// The sorts of arrow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Arrow {
    /// Broad, with a point: an attack that wins.
    Strike,
    /// Broken, and stopped by a bar: an attack that fails.
    Blocked,
    /// Thin, with an open head: a gather.
    March,
}

/// Collects the shapes of a `Drawing` that lies at the map's origin.
pub(super) struct Pen<'a> {
    /// What has been drawn.
    pub shapes: Vec<Shape>,
    geography: &'a Geography,
    scale: f32,
}

impl<'a> Pen<'a> {
    pub(super) fn new(geography: &'a Geography, scale: &Scale) -> Self {
        Self {
            shapes: Vec::new(),
            geography,
            scale: scale.points_per_unit,
        }
    }

    /// Traces a country's border.
    pub(super) fn outline(&mut self, country: CountryId, width: f32, colour: Color32) {
        let width = width * (self.spacing() / 50.0).clamp(0.5, 1.2);
        let polygon = self.geography.outline(country).polygon.iter();
        let mut points: Vec<_> = polygon
            .map(|point| Pos2::from(point) * self.scale)
            .collect();
        // Pieces much shorter than the line is wide would fray it.
        points.dedup_by(|point, kept| point.distance(*kept) < 0.6 * width);
        self.shapes
            .push(Shape::closed_line(points, Stroke::new(width, colour)));
    }

    /// Traces a country's border so that it shows on any land.
    pub(super) fn highlight(&mut self, country: CountryId, colour: Color32) {
        self.outline(country, 6.0, theme::INK);
        self.outline(country, 3.5, colour);
        self.ring(country, colour);
    }

    /// Rings a country if it is too small on screen to be found otherwise.
    pub(super) fn ring(&mut self, country: CountryId, colour: Color32) {
        if self.spacing() < FINDABLE {
            let centre = self.geography.label(country) * self.scale;
            self.shapes
                .push(Shape::circle_stroke(centre, FINDABLE, (5.0, theme::CARD)));
            self.shapes
                .push(Shape::circle_stroke(centre, FINDABLE, (2.5, colour)));
        }
    }

    /// Draws an arrow from each source of a legal move, `grown` from 0 to 1. Its sort tells the result.
    pub(super) fn arrows(
        &mut self,
        chosen: &Move,
        result: MoveResult,
        colour: Color32,
        grown: f32,
    ) {
        let Some(target) = chosen.target() else {
            return;
        };
        if self.spacing() < FINDABLE {
            return;
        }
        let arrow = match result {
            MoveResult::Conquered { .. } => Arrow::Strike,
            MoveResult::Repelled { .. } => Arrow::Blocked,
            _ => Arrow::March,
        };
        let unit = (self.spacing() / 60.0).clamp(0.7, 1.25);
        for &source in chosen.sources() {
            let way = self.geography.way(source, target) * self.scale;
            let direction = way.normalized();
            // The numbers at both ends stay clear.
            let start = (12.0 * unit).min(way.length() * 0.22);
            let stop = (17.0 * unit).min(way.length() * 0.3);
            // Measured from the target, so that an arrow across the map's edge lies on top of that target's outline.
            let tail = self.geography.label(target) * self.scale - way + direction * start;
            let tip = tail + direction * (way.length() - start - stop) * grown.max(0.05);
            for layer in [
                Stroke::new(2.6 * unit, theme::CARD),
                Stroke::new(0.0, colour),
            ] {
                self.arrow(arrow, [tail, tip], direction * unit, layer);
            }
        }
    }

    /// The width of an average country on screen.
    fn spacing(&self) -> f32 {
        self.geography.spacing() * self.scale
    }

    /// One layer of an arrow: its shape, swollen by the width of `layer`.
    fn arrow(&mut self, arrow: Arrow, [tail, tip]: [Pos2; 2], ahead: Vec2, layer: Stroke) {
        let aside = ahead.rot90();
        let unit = ahead.length();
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
                    self.shapes
                        .push(Shape::convex_polygon(part, layer.color, layer));
                }
            }
            Arrow::Blocked => {
                self.shapes.extend(Shape::dashed_line(
                    &[tail, tip],
                    line(3.6),
                    6.0 * unit,
                    3.5 * unit,
                ));
                let half = aside * (8.0 + layer.width / unit / 2.0);
                self.shapes
                    .push(Shape::line_segment([tip + half, tip - half], line(4.0)));
            }
            Arrow::March => {
                let head = vec![
                    tip - (ahead - aside) * 5.0,
                    tip,
                    tip - (ahead + aside) * 5.0,
                ];
                self.shapes
                    .push(Shape::line_segment([tail, tip], line(2.2)));
                self.shapes.push(Shape::line(head, line(2.2)));
            }
        }
    }
}
