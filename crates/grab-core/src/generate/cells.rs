//! Divides the torus into one polygon round each centre.
//!
//! The centres are joined into Delaunay triangles, and each triangle's incentre becomes a corner of its three
//! countries. Unlike the corners of a Voronoi diagram, two of these never come close, so every border can be seen.

use delaunator::{EMPTY, Point, Triangulation, next_halfedge, prev_halfedge, triangulate};

use super::{SPACING, Torus};
use crate::setup::SetupCountry;
use crate::{CountryId, Map, Setup};

/// How far beyond the map's edges the centres are repeated, so that the triangles wrap.
const MARGIN: f64 = 2.75 * SPACING;
/// The shortest border allowed, in map units.
const SHORTEST_SIDE: i32 = 20;

/// A flat triangulation of the centres and, after them, their copies beyond the edges.
struct Mesh {
    points: Vec<Point>,
    /// The country of each point.
    countries: Vec<CountryId>,
    triangulation: Triangulation,
}

/// A map on which every country lists all that it touches and has no owner yet; `None` if it has a flaw.
pub(super) fn divide(torus: Torus, centres: &[[f64; 2]]) -> Option<Setup> {
    let mesh = Mesh::new(torus, centres);
    let mut spokes = vec![EMPTY; mesh.points.len()];
    for (edge, &point) in mesh.triangulation.triangles.iter().enumerate() {
        spokes[point] = edge;
    }
    let mut countries = Vec::with_capacity(centres.len());
    for id in CountryId::all(centres.len()) {
        countries.push(mesh.country(id, spokes[id])?);
    }
    let setup = Setup { width: torus.width as u32, height: torus.height as u32, countries };
    setup.check_shapes().is_ok().then_some(setup)
}

impl Mesh {
    fn new(torus: Torus, centres: &[[f64; 2]]) -> Mesh {
        let mut points = Vec::from_iter(centres.iter().map(|&[x, y]| Point { x, y }));
        let mut countries = Vec::from_iter(CountryId::all(centres.len()));
        let shifts = |side: f64| {
            let laps = (MARGIN / side) as i32 + 1;
            (-laps..=laps).map(move |lap| f64::from(lap) * side)
        };
        let is_near = |value: f64, side: f64| (-MARGIN..side + MARGIN).contains(&value);
        for down in shifts(torus.height) {
            for right in shifts(torus.width).filter(|&right| (right, down) != (0.0, 0.0)) {
                for (id, &[x, y]) in CountryId::all(centres.len()).zip(centres) {
                    if is_near(y + down, torus.height) && is_near(x + right, torus.width) {
                        points.push(Point { x: x + right, y: y + down });
                        countries.push(id);
                    }
                }
            }
        }
        Mesh { triangulation: triangulate(&points), points, countries }
    }

    /// Walks clockwise through the triangles round a centre, from `spoke`, a half-edge that starts there.
    fn country(&self, id: CountryId, spoke: usize) -> Option<SetupCountry> {
        let Triangulation { triangles, halfedges, .. } = &self.triangulation;
        let centre = (self.points[id].x as i32, self.points[id].y as i32);
        let mut neighbours = Vec::with_capacity(8);
        let mut corners = Vec::with_capacity(8);
        let mut edge = spoke;
        while corners.is_empty() || edge != spoke {
            if edge == EMPTY || corners.len() == Map::MAX_NEIGHBOURS || halfedges[edge] == EMPTY {
                return None;
            }
            let [near, far] = [next_halfedge(edge), prev_halfedge(edge)].map(|edge| triangles[edge]);
            let (x, y) = incentre(&self.points[id], &self.points[near], &self.points[far]);
            corners.push((x - centre.0, y - centre.1));
            neighbours.push(self.countries[near]);
            edge = next_halfedge(halfedges[edge]);
        }
        // The result must not depend on how the triangulation happens to number its edges.
        let first = (0..corners.len()).min_by_key(|&place| corners[place])?;
        corners.rotate_left(first);
        neighbours.sort_unstable();
        neighbours.dedup();
        let mut country = SetupCountry { centre, corners, neighbours, ..SetupCountry::default() };
        country.size = u32::try_from(country.double_area() / 2).ok()?;
        let visible = country.sides().all(|(a, b)| (a.0 - b.0).pow(2) + (a.1 - b.1).pow(2) >= SHORTEST_SIDE.pow(2));
        (visible && !country.neighbours.contains(&id)).then_some(country)
    }
}

/// The centre of the circle inscribed in a triangle, rounded down to map units.
fn incentre(a: &Point, b: &Point, c: &Point) -> (i32, i32) {
    let length =
        |from: &Point, to: &Point| ((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y)).sqrt();
    let (facing_a, facing_b, facing_c) = (length(b, c), length(a, c), length(a, b));
    let scale = 1.0 / (facing_a + facing_b + facing_c);
    let mix = |a: f64, b: f64, c: f64| {
        let exact = a + ((b - a) * facing_b + (c - a) * facing_c) * scale;
        exact as i32 - i32::from(exact < 0.0)
    };
    (mix(a.x, b.x, c.x), mix(a.y, b.y, c.y))
}
