//! The countries' shapes: where they are, and the triangles that the renderer draws them with.

use std::collections::BTreeMap;

use bevy_egui::egui::{Pos2, Rect, Vec2, vec2};
use grab_core::{Border, CountryId, Outline, Outlines};

use crate::ui::atlas::{Detail, Shapes, Sheet, Vertex};

/// The side of a square of the map whose countries are drawn or left out together, in map units.
const REGION_SIDE: f32 = 2048.0;
/// How far a sharp bend may stretch a border's ribbon.
const MITRE_LIMIT: f32 = 1.6;

/// A map's outlines in egui's terms.
pub(super) struct Geography {
    /// The shapes.
    pub outlines: Outlines,
    /// The bounds of each region, and its countries.
    regions: Vec<Rect>,
    members: Vec<Vec<CountryId>>,
}

impl Geography {
    /// Sorts a map's countries into regions.
    pub(super) fn new(outlines: Outlines) -> Self {
        let mut squares = BTreeMap::<_, Vec<_>>::new();
        for (id, outline) in (0..).zip(outlines.countries()) {
            squares
                .entry(outline.label.map(|along| (along / REGION_SIDE) as u32))
                .or_default()
                .push(CountryId(id));
        }
        let mut geography = Self {
            outlines,
            regions: Vec::new(),
            members: squares.into_values().collect(),
        };
        let bounds = |members: &Vec<CountryId>| {
            members
                .iter()
                .fold(Rect::NOTHING, |all, &it| all | geography.bounds(it))
        };
        geography.regions = geography.members.iter().map(bounds).collect();
        geography
    }

    /// A country's polygon at some detail.
    fn polygon(&self, country: CountryId, detail: Detail) -> Vec<[f32; 2]> {
        if detail == Detail::Fine {
            return self.outline(country).polygon.clone();
        }
        let mut polygon = Vec::new();
        for &border in &self.outline(country).borders {
            let Border {
                countries,
                points,
                shift,
                ..
            } = &self.outlines.borders()[border];
            let points = thinned(points, detail).into_iter();
            if countries[0] == country {
                polygon.extend(points.skip(1));
            } else {
                polygon.extend(
                    points
                        .rev()
                        .skip(1)
                        .map(|[x, y]| [x - shift[0], y - shift[1]]),
                );
            }
        }
        polygon
    }

    /// A country's shape.
    pub(super) fn outline(&self, country: CountryId) -> &Outline {
        &self.outlines.countries()[country]
    }

    /// Where a country's label goes.
    pub(super) fn label(&self, country: CountryId) -> Pos2 {
        self.outline(country).label.into()
    }

    /// The rectangle round a country.
    pub(super) fn bounds(&self, country: CountryId) -> Rect {
        let [least, greatest] = self.outline(country).bounds;
        Rect::from_min_max(least.into(), greatest.into())
    }

    /// The way from one country's label to another's, across the wrap if that is where they meet.
    pub(super) fn way(&self, from: CountryId, to: CountryId) -> Vec2 {
        Pos2::from(self.outlines.label_seen_from(from, to)) - self.label(from)
    }

    /// The width of an average country.
    pub(super) fn spacing(&self) -> f32 {
        (self.outlines.width() * self.outlines.height() / self.outlines.countries().len() as f32)
            .sqrt()
    }

    /// The country next to `from`, mountain or not, that lies most nearly in a direction.
    pub(super) fn toward(&self, from: CountryId, direction: Vec2) -> CountryId {
        let beside = self
            .outline(from)
            .borders
            .iter()
            .flat_map(|&border| self.outlines.borders()[border].countries);
        let alignment = |to| self.way(from, to).normalized().dot(direction);
        beside
            .filter(|&to| to != from)
            .max_by(|&a, &b| alignment(a).total_cmp(&alignment(b)))
            .unwrap_or(from)
    }
}

impl Shapes for Geography {
    fn size(&self) -> Vec2 {
        vec2(self.outlines.width(), self.outlines.height())
    }

    fn regions(&self) -> &[Rect] {
        &self.regions
    }

    fn sheets(&self, region: usize, detail: Detail) -> [Sheet; 2] {
        let (mut land, mut lines) = (Sheet::default(), Sheet::default());
        for &country in &self.members[region] {
            let outline = self.outline(country);
            fill(
                &mut land,
                country.0,
                outline,
                &self.polygon(country, detail),
            );
            let borders = outline
                .borders
                .iter()
                .map(|&border| &self.outlines.borders()[border]);
            for Border {
                countries, points, ..
            } in borders.filter(|border| border.countries[0] == country)
            {
                ribbon(&mut lines, *countries, &thinned(points, detail));
            }
        }
        [land, lines]
    }
}

fn thinned(points: &[[f32; 2]], detail: Detail) -> Vec<[f32; 2]> {
    let [first, middle, last] = [0, points.len() / 2, points.len() - 1].map(|index| points[index]);
    match detail {
        Detail::Straight => vec![first, last],
        Detail::Coarse => vec![first, middle, last],
        Detail::Fine => points.to_vec(),
    }
}

fn fill(sheet: &mut Sheet, id: u16, outline: &Outline, polygon: &[[f32; 2]]) {
    let first = sheet.vertices.len();
    let from_label = |point: &[f32; 2]| Pos2::from(point) - Pos2::from(outline.label);
    sheet.vertices.extend(polygon.iter().map(|point| Vertex {
        position: point.into(),
        side: 0.0,
        direction: from_label(point) / outline.label_radius.max(1.0),
        countries: [id; 2],
    }));
    let flat = Vec::from_iter(polygon.iter().flatten().map(|&along| f64::from(along)));
    // Only a polygon that is no polygon fails, and then there is nothing to fill.
    let corners = earcutr::earcut(&flat, &[], 2).unwrap_or_default();
    sheet
        .indices
        .extend(corners.into_iter().map(|corner| (first + corner) as u32));
}

/// A strip of no width along a border. The shader widens it to so many pixels, whatever the zoom.
fn ribbon(sheet: &mut Sheet, countries: [CountryId; 2], points: &[[f32; 2]]) {
    let point = |index: usize| Pos2::from(points[index.min(points.len() - 1)]);
    for index in 0..points.len() {
        let before = (point(index) - point(index.saturating_sub(1))).normalized();
        let after = (point(index + 1) - point(index)).normalized();
        let along = (before + after).normalized();
        let stretch = along
            .dot(before)
            .max(along.dot(after))
            .recip()
            .clamp(1.0, MITRE_LIMIT);
        let (direction, countries) = (along.rot90() * stretch, countries.map(|country| country.0));
        let next = sheet.vertices.len() as u32;
        sheet.vertices.extend([-1.0, 1.0].map(|side| Vertex {
            position: point(index),
            side,
            direction,
            countries,
        }));
        if index > 0 {
            sheet
                .indices
                .extend([next - 2, next - 1, next, next - 1, next, next + 1]);
        }
    }
}

#[cfg(test)]
mod tests {
    use grab_core::{Control, Game, Grab, GrabOptions};

    use super::*;

    fn geography() -> Geography {
        Geography::new(
            Grab::setup(&GrabOptions::default(), &[Control::Robot; 2], 5.into())
                .unwrap()
                .outlines()
                .unwrap(),
        )
    }

    #[test]
    fn the_triangles_cover_the_map_once_at_any_detail() {
        let geography = geography();
        for detail in [Detail::Straight, Detail::Coarse, Detail::Fine] {
            let mut area = 0.0;
            for region in 0..geography.regions().len() {
                let [land, _] = geography.sheets(region, detail);
                for triangle in land.indices.chunks(3) {
                    let [a, b, c] =
                        [0, 1, 2].map(|corner| land.vertices[triangle[corner] as usize].position);
                    area += f64::from((b - a).rot90().dot(c - a).abs()) / 2.0;
                }
            }
            let size = geography.size();
            assert!(
                (area / f64::from(size.x * size.y) - 1.0).abs() < 1e-4,
                "{detail:?}: {area} of {size:?}"
            );
        }
    }

    #[test]
    fn an_arrow_key_leads_in_its_direction_even_across_the_wrap() {
        let geography = geography();
        for from in (0..140).map(CountryId) {
            for direction in [Vec2::LEFT, Vec2::RIGHT, Vec2::UP, Vec2::DOWN] {
                let way = geography.way(from, geography.toward(from, direction));
                assert!(
                    way.dot(direction) > 0.0 && way.length() < 4.0 * geography.spacing(),
                    "{from}: {way:?}"
                );
            }
        }
    }
}
