//! The shapes that lie on the map: outlines, rings and arrows.

use bevy_egui::egui::{Color32, Mesh, Pos2, Shape, Stroke, Vec2};
use grab_play::games::grab::rules::{CountryId, Move, MoveResult};

use super::geography::{Detail, Geography, triangulate};
use crate::board::Scale;
use crate::ui::theme;

/// With countries narrower than this on screen, a ring of this radius stands in for arrows.
pub(super) const FINDABLE: f32 = 15.0;
/// An arrow that has grown less than this is not drawn.
const SMALLEST_ARROW: f32 = 0.2;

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
    detail: Detail,
}

impl<'a> Pen<'a> {
    pub(super) fn new(geography: &'a Geography, scale: &Scale) -> Self {
        Self {
            shapes: Vec::new(),
            geography,
            scale: scale.points_per_unit,
            detail: geography.detail(scale.points_per_unit),
        }
    }

    /// Covers a country with a colour, which may be transparent.
    pub(super) fn fill(&mut self, country: CountryId, colour: Color32) {
        let polygon = self.geography.polygon(country, self.detail);
        let mut mesh = Mesh::default();
        for &point in &polygon {
            mesh.colored_vertex(point * self.scale, colour);
        }
        mesh.indices.extend(triangulate(&polygon));
        self.shapes.push(Shape::mesh(mesh));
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
        if self.spacing() < FINDABLE || grown < SMALLEST_ARROW {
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
            let tip = tail + direction * (way.length() - start - stop) * grown;
            // It grows in all its parts alike. A short arrow with a full head would be a flat sliver.
            let unit = unit * grown;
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

#[cfg(test)]
mod tests {
    use bevy_egui::egui::epaint::{TessellationOptions, Tessellator};
    use grab_play::games::grab::rules::PlayerId;

    use super::*;
    use crate::games::grab::geography::tests::geography;

    #[test]
    fn a_growing_arrow_is_never_wider_than_the_grown_one() {
        let geography = geography();
        let target = CountryId(0);
        let source = geography.edges(target, Detail::Fine).next().unwrap().beyond;
        let aside = geography.way(source, target).normalized().rot90();
        let scale = Scale {
            points_per_unit: 0.27,
            pixels_per_point: 1.0,
        };
        let conquest = MoveResult::Conquered {
            defender: PlayerId(1),
            losses: 1.0,
        };
        let width = |grown: f32| {
            let mut pen = Pen::new(&geography, &scale);
            pen.arrows(
                &Move::attack(target, [source]),
                conquest,
                Color32::RED,
                grown,
            );
            let options = TessellationOptions::default();
            let mut tessellator = Tessellator::new(1.0, options, [1, 1], Vec::new());
            let mut mesh = Mesh::default();
            for shape in pen.shapes {
                tessellator.tessellate_shape(shape, &mut mesh);
            }
            let middle = geography.label(target) * scale.points_per_unit;
            let corners = mesh.vertices.iter();
            corners
                .map(|corner| (corner.pos - middle).dot(aside).abs())
                .fold(0.0, f32::max)
        };
        assert!(width(1.0) > 8.0);
        for grown in [0.0, 0.02, 0.05, 0.1, 0.2, 0.5] {
            assert!(width(grown) <= width(1.0), "{grown}: {}", width(grown));
        }
    }
}
