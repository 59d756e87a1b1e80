//! The triangles that a map's land and borders are drawn with.

use std::collections::BTreeMap;

use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, Mesh, PrimitiveTopology};
use bevy_egui::egui::{Pos2, Rect, Vec2};
use grab_play::games::grab::rules::{Border, CountryId, Outline};

use super::geography::Geography;

/// The side of a square of the map whose countries are drawn or left out together, in map units.
const REGION_SIDE: f32 = 2048.0;
/// How far a sharp bend may stretch a border's ribbon.
const MITRE_LIMIT: f32 = 1.6;

/// A corner of a triangle. `land.wgsl` reads the same fields.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Vertex {
    /// Where it is on the map.
    position: Pos2,
    /// 0 inside a country; -1 or 1 on the two sides of a border's ribbon.
    side: f32,
    /// On a ribbon, the way to its side. Inside a country, the way from its label, in radii of the room there.
    direction: Vec2,
    /// The countries on either side of a border, or the one country twice.
    countries: [u16; 2],
}

/// Some triangles.
#[derive(Clone, Debug, Default)]
struct Triangles {
    /// The corners.
    vertices: Vec<Vertex>,
    /// Three for each triangle.
    indices: Vec<u32>,
}

/// How closely shapes are followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Detail {
    /// Straight from corner to corner, for countries that are a few pixels across.
    Straight,
    /// With one bend in each border.
    Coarse,
    /// Exactly.
    Fine,
}

/// Countries that are drawn or left out together, so that a map of 10,000 needs only a few meshes.
pub(super) struct Region {
    /// The rectangle round them.
    pub bounds: Rect,
    countries: Vec<CountryId>,
}

impl Region {
    /// Sorts a map's countries into regions.
    pub(super) fn all(geography: &Geography) -> Vec<Self> {
        let mut squares = BTreeMap::new();
        for (id, outline) in (0..).zip(geography.outlines.countries()) {
            let square = outline.label.map(|along| (along / REGION_SIDE) as u32);
            let region = squares.entry(square).or_insert(Self {
                bounds: Rect::NOTHING,
                countries: Vec::new(),
            });
            region.bounds |= geography.bounds(CountryId(id));
            region.countries.push(CountryId(id));
        }
        squares.into_values().collect()
    }

    /// Its land, and the borders that lie on top.
    pub(super) fn meshes(&self, geography: &Geography, detail: Detail) -> [Mesh; 2] {
        self.triangles(geography, detail).map(to_mesh)
    }

    fn triangles(&self, geography: &Geography, detail: Detail) -> [Triangles; 2] {
        let mut land = Triangles::default();
        let mut borders = Triangles::default();
        for &country in &self.countries {
            let outline = geography.outline(country);
            fill(
                &mut land,
                country.0,
                outline,
                &polygon(geography, country, detail),
            );
            for &border in &outline.borders {
                let border = &geography.outlines.borders()[border];
                if border.countries[0] == country {
                    ribbon(
                        &mut borders,
                        border.countries,
                        &thinned(&border.points, detail),
                    );
                }
            }
        }
        [land, borders]
    }
}

/// The vertices go into the slots of Bevy's position and colour.
fn to_mesh(triangles: Triangles) -> Mesh {
    let mut places = Vec::new();
    let mut details = Vec::new();
    for Vertex {
        position,
        side,
        direction,
        countries,
    } in triangles.vertices
    {
        places.push([position.x, position.y, side]);
        details.push([
            direction.x,
            direction.y,
            countries[0].into(),
            countries[1].into(),
        ]);
    }
    Mesh::new(
        PrimitiveTopology::TriangleList,
        RenderAssetUsages::default(),
    )
    .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, places)
    .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, details)
    .with_inserted_indices(Indices::U32(triangles.indices))
}

/// A country's polygon at some detail.
fn polygon(geography: &Geography, country: CountryId, detail: Detail) -> Vec<[f32; 2]> {
    if detail == Detail::Fine {
        return geography.outline(country).polygon.clone();
    }
    let mut polygon = Vec::new();
    for &border in &geography.outline(country).borders {
        let Border {
            countries,
            points,
            shift,
            ..
        } = &geography.outlines.borders()[border];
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

fn thinned(points: &[[f32; 2]], detail: Detail) -> Vec<[f32; 2]> {
    let [first, middle, last] = [0, points.len() / 2, points.len() - 1].map(|index| points[index]);
    match detail {
        Detail::Straight => vec![first, last],
        Detail::Coarse => vec![first, middle, last],
        Detail::Fine => points.to_vec(),
    }
}

fn fill(triangles: &mut Triangles, id: u16, outline: &Outline, polygon: &[[f32; 2]]) {
    let first = triangles.vertices.len();
    let from_label = |point: &[f32; 2]| Pos2::from(point) - Pos2::from(outline.label);
    triangles
        .vertices
        .extend(polygon.iter().map(|point| Vertex {
            position: point.into(),
            side: 0.0,
            direction: from_label(point) / outline.label_radius.max(1.0),
            countries: [id; 2],
        }));
    let flat = Vec::from_iter(polygon.iter().flatten().map(|&along| f64::from(along)));
    // Only a polygon that is no polygon fails, and then there is nothing to fill.
    let corners = earcutr::earcut(&flat, &[], 2).unwrap_or_default();
    triangles
        .indices
        .extend(corners.into_iter().map(|corner| (first + corner) as u32));
}

/// A strip of no width along a border. The shader widens it to so many pixels, whatever the zoom.
fn ribbon(triangles: &mut Triangles, countries: [CountryId; 2], points: &[[f32; 2]]) {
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
        let direction = along.rot90() * stretch;
        let countries = countries.map(|country| country.0);
        let next = triangles.vertices.len() as u32;
        triangles.vertices.extend([-1.0, 1.0].map(|side| Vertex {
            position: point(index),
            side,
            direction,
            countries,
        }));
        if index > 0 {
            triangles
                .indices
                .extend([next - 2, next - 1, next, next - 1, next, next + 1]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::grab::geography::tests::geography;

    #[test]
    fn the_triangles_cover_the_map_once_at_any_detail() {
        let geography = geography();
        for detail in [Detail::Straight, Detail::Coarse, Detail::Fine] {
            let mut area = 0.0;
            for region in Region::all(&geography) {
                let [land, _] = region.triangles(&geography, detail);
                for triangle in land.indices.chunks(3) {
                    let [a, b, c] =
                        [0, 1, 2].map(|corner| land.vertices[triangle[corner] as usize].position);
                    area += f64::from((b - a).rot90().dot(c - a).abs()) / 2.0;
                }
            }
            let size = geography.area().size();
            assert!(
                (area / f64::from(size.x * size.y) - 1.0).abs() < 1e-4,
                "{detail:?}: {area} of {size:?}"
            );
        }
    }
}
