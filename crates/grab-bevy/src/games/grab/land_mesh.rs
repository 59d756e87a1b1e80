//! The triangles that a map's ground, borders and peaks are drawn with.

use std::collections::BTreeMap;
use std::f32::consts::FRAC_1_SQRT_2;

use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, Mesh, PrimitiveTopology};
use bevy_egui::egui::{Pos2, Rect, Vec2, vec2};
use grab_play::games::grab::rules::CountryId;

use super::geography::{Detail, Edge, Geography, triangulate};
use super::peaks::{Peak, peaks};

/// The side of a square of the map whose countries are drawn or left out together, in map units.
const REGION_SIDE: f32 = 2048.0;
/// How far a peak may stick out of its country.
const OVERHANG: f32 = 150.0;
/// A border's slope follows its course over about this many map units, and not its every wiggle.
const SMOOTHING: f32 = 12.0;
/// The corners of the shape in which a peak and its shadow are painted, from its centre and in its size.
const PEAK_CORNERS: [Vec2; 4] = [
    vec2(-0.3, -1.6),
    vec2(0.45, -1.6),
    vec2(-1.75, 0.9),
    vec2(2.0, 0.9),
];

/// The parts of the map, from the bottom up. Each has its own meshes, and its own entry points in `land.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Stratum {
    /// The countries.
    Ground,
    /// A strip along the inside of each border: a bevel between two owners, and otherwise a seam.
    Borders,
    /// The mountains' peaks.
    Peaks,
}

impl Stratum {
    pub(super) const ALL: [Self; 3] = [Self::Ground, Self::Borders, Self::Peaks];
}

/// A corner of a triangle. `land.wgsl` reads the same fields.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Vertex {
    /// Where it is on the map.
    position: Pos2,
    /// In a strip: 0 on the border, and 1 or -1 at a side. In a peak: its size.
    extent: f32,
    /// In a strip: the way into the country. In a peak: the way from its centre, in its size.
    direction: Vec2,
    /// The country.
    country: CountryId,
    /// In a strip: the country beyond the border. In a peak: its variety.
    other: f32,
}

/// Some triangles.
#[derive(Clone, Debug, Default)]
struct Triangles {
    /// The corners.
    vertices: Vec<Vertex>,
    /// Three for each triangle.
    indices: Vec<u32>,
}

/// Countries that are drawn or left out together, so that a map of 10,000 needs only a few meshes.
pub(super) struct Region {
    /// The rectangle round them.
    pub bounds: Rect,
    countries: Vec<CountryId>,
}

impl Region {
    /// Sorts a map's countries into regions, row by row from the top.
    pub(super) fn all(geography: &Geography) -> Vec<Self> {
        let mut squares = BTreeMap::new();
        for (id, outline) in (0..).zip(geography.outlines.countries()) {
            let [column, row] = outline.label.map(|along| (along / REGION_SIDE) as u32);
            let region = squares.entry((row, column)).or_insert(Self {
                bounds: Rect::NOTHING,
                countries: Vec::new(),
            });
            region.bounds |= geography.bounds(CountryId(id)).expand(OVERHANG);
            region.countries.push(CountryId(id));
        }
        squares.into_values().collect()
    }

    /// Its mesh of a stratum, unless it has nothing there.
    pub(super) fn mesh(
        &self,
        geography: &Geography,
        stratum: Stratum,
        detail: Detail,
    ) -> Option<Mesh> {
        let triangles = self.triangles(geography, stratum, detail);
        (!triangles.indices.is_empty()).then(|| triangles.into_mesh())
    }

    fn triangles(&self, geography: &Geography, stratum: Stratum, detail: Detail) -> Triangles {
        let mut triangles = Triangles::default();
        let mut all_peaks = Vec::new();
        for &country in &self.countries {
            match stratum {
                Stratum::Ground => {
                    triangles.add_ground(country, &geography.polygon(country, detail))
                }
                Stratum::Borders => triangles.add_borders(geography, country, detail),
                Stratum::Peaks if geography.is_mountain(country) => {
                    let peaks = peaks(geography, country, detail).into_iter();
                    all_peaks.extend(peaks.map(|peak| (country, peak)));
                }
                Stratum::Peaks => {}
            }
        }
        // The peaks in the south stand in front of the others.
        let foot = |peak: &Peak| peak.centre.y + peak.size / 2.0;
        all_peaks.sort_by(|(_, a), (_, b)| foot(a).total_cmp(&foot(b)));
        for (country, peak) in all_peaks {
            triangles.add_peak(country, peak);
        }
        triangles
    }
}

impl Triangles {
    fn add_ground(&mut self, country: CountryId, polygon: &[Pos2]) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(polygon.iter().map(|&position| Vertex {
            position,
            extent: 0.0,
            direction: Vec2::ZERO,
            country,
            other: 0.0,
        }));
        self.indices
            .extend(triangulate(polygon).map(|corner| first + corner));
    }

    fn add_borders(&mut self, geography: &Geography, country: CountryId, detail: Detail) {
        let edges = Vec::from_iter(geography.edges(country, detail));
        for (index, edge) in edges.iter().enumerate() {
            // Mountains next to each other are one range.
            if geography.is_mountain(country) && geography.is_mountain(edge.beyond) {
                continue;
            }
            if detail == Detail::Fine {
                let previous = &edges[(index + edges.len() - 1) % edges.len()];
                let next = &edges[(index + 1) % edges.len()];
                self.add_strip(country, [previous, edge, next]);
            } else if country < edge.beyond {
                self.add_shared_strip(country, edge);
            }
        }
    }

    /// One strip for both sides of a border. From afar that looks the same, and saves most of the triangles.
    fn add_shared_strip(&mut self, country: CountryId, edge: &Edge) {
        let first = self.vertices.len();
        for (index, &position) in edge.points.iter().enumerate() {
            let inward = -course(&edge.points, index).rot90();
            for (extent, country, other) in
                [(1.0, country, edge.beyond), (-1.0, edge.beyond, country)]
            {
                self.vertices.push(Vertex {
                    position,
                    extent,
                    direction: inward * extent,
                    country,
                    other: other.0.into(),
                });
            }
        }
        self.join_pairs(first);
    }

    /// A strip of no width along a border. The shader widens it into the country by so many pixels.
    fn add_strip(&mut self, country: CountryId, edges: [&Edge; 3]) {
        let [previous, edge, next] = edges;
        let mut ribs: Vec<_> = (0..edge.points.len())
            .map(|index| (edge.points[index], -course(&edge.points, index).rot90()))
            .collect();
        // Each end fans out, so that a bevel goes round a corner where a seam ends.
        let (start, inward) = ribs[0];
        let limit = -course(&previous.points, previous.points.len() - 1);
        for direction in fan(inward, -inward.rot90(), limit) {
            ribs.insert(0, (start, direction));
        }
        let (end, inward) = ribs[ribs.len() - 1];
        for direction in fan(inward, inward.rot90(), course(&next.points, 0)) {
            ribs.push((end, direction));
        }
        let first = self.vertices.len();
        for (position, direction) in ribs {
            self.vertices.extend([0.0, 1.0].map(|extent| Vertex {
                position,
                extent,
                direction,
                country,
                other: edge.beyond.0.into(),
            }));
        }
        self.join_pairs(first);
    }

    fn add_peak(&mut self, country: CountryId, peak: Peak) {
        let first = self.vertices.len();
        self.vertices.extend(PEAK_CORNERS.map(|direction| Vertex {
            position: peak.centre + direction * peak.size,
            extent: peak.size,
            direction,
            country,
            other: peak.variety,
        }));
        self.join_pairs(first);
    }

    /// Puts two triangles between each pair of vertices from `first` on and the next pair.
    fn join_pairs(&mut self, first: usize) {
        for pair in (first as u32..self.vertices.len() as u32 - 2).step_by(2) {
            self.indices
                .extend([0, 1, 2, 1, 2, 3].map(|corner| pair + corner));
        }
    }

    /// The vertices go into the slots of Bevy's position and colour.
    fn into_mesh(self) -> Mesh {
        let mut places = Vec::new();
        let mut details = Vec::new();
        for vertex in self.vertices {
            places.push([vertex.position.x, vertex.position.y, vertex.extent]);
            details.push([
                vertex.direction.x,
                vertex.direction.y,
                vertex.country.0.into(),
                vertex.other,
            ]);
        }
        Mesh::new(
            PrimitiveTopology::TriangleList,
            RenderAssetUsages::default(),
        )
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, places)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, details)
        .with_inserted_indices(Indices::U32(self.indices))
    }
}

/// The directions by which the end of a strip turns from `inward` to `onward`. It stays in its own country, whose next
/// border leaves the corner toward `limit`.
fn fan(inward: Vec2, onward: Vec2, limit: Vec2) -> Vec<Vec2> {
    let last = if limit.dot(inward) <= 0.0 {
        onward
    } else if limit.dot(onward) > 0.0 {
        limit
    } else {
        return Vec::new();
    };
    if last.dot(inward) > FRAC_1_SQRT_2 {
        vec![last]
    } else {
        vec![(inward + last).normalized(), last]
    }
}

/// The direction of a line round one of its points.
fn course(points: &[Pos2], index: usize) -> Vec2 {
    let is_far = |point: &&Pos2| point.distance(points[index]) >= SMOOTHING;
    let before = points[..index].iter().rfind(is_far).unwrap_or(&points[0]);
    let after = points[index..].iter().find(is_far);
    (*after.unwrap_or(&points[points.len() - 1]) - *before).normalized()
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
                let land = region.triangles(&geography, Stratum::Ground, detail);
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
