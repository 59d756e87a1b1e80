//! Divides the torus into one polygon round each centre.
//!
//! The centres are joined into Delaunay triangles, and each triangle gives one corner to its three countries. A Voronoi
//! diagram would take the circumcentre, but two of those can come as close as they like. These corners stay well inside
//! their triangles, so every border is long enough to see.

use delaunator::{EMPTY, Point, Triangulation, next_halfedge, prev_halfedge, triangulate};

use super::torus::{SPACING, Torus};
use crate::setup::SetupCountry;
use crate::{CountryId, Map, Setup};

/// How far beyond the map's edges the centres are repeated, so that the triangles wrap.
const MARGIN: f64 = 2.75 * SPACING;
/// How far a corner may move from the incentre towards the circumcentre, in radii of the inscribed circle.
const MAX_CORNER_SHIFT: f64 = 0.4;
/// The shortest border allowed, in map units.
const SHORTEST_SIDE: i32 = 20;
/// The smallest country allowed: a fortieth of the average.
const SMALLEST_SIZE: u32 = (SPACING * SPACING / 40.0) as u32;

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
    let setup = Setup {
        width: torus.width as u32,
        height: torus.height as u32,
        countries,
    };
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
                        points.push(Point {
                            x: x + right,
                            y: y + down,
                        });
                        countries.push(id);
                    }
                }
            }
        }
        Mesh {
            triangulation: triangulate(&points),
            points,
            countries,
        }
    }

    /// Walks clockwise through the triangles round a centre, from `spoke`, a half-edge that starts there.
    fn country(&self, id: CountryId, spoke: usize) -> Option<SetupCountry> {
        let Triangulation {
            triangles,
            halfedges,
            ..
        } = &self.triangulation;
        let centre = (self.points[id].x as i32, self.points[id].y as i32);
        let mut neighbours = Vec::with_capacity(8);
        let mut corners = Vec::with_capacity(8);
        let mut edge = spoke;
        while corners.is_empty() || edge != spoke {
            if edge == EMPTY || corners.len() == Map::MAX_NEIGHBOURS || halfedges[edge] == EMPTY {
                return None;
            }
            let near = triangles[next_halfedge(edge)];
            let far = triangles[prev_halfedge(edge)];
            let (x, y) = corner(&self.points[id], &self.points[near], &self.points[far]);
            corners.push((x - centre.0, y - centre.1));
            neighbours.push(self.countries[near]);
            edge = next_halfedge(halfedges[edge]);
        }
        // The result must not depend on how the triangulation happens to number its edges.
        let first = (0..corners.len()).min_by_key(|&place| corners[place])?;
        corners.rotate_left(first);
        neighbours.sort_unstable();
        neighbours.dedup();
        let mut country = SetupCountry {
            centre,
            corners,
            neighbours,
            ..SetupCountry::default()
        };
        country.size = u32::try_from(country.double_area() / 2).ok()?;
        let visible = country
            .sides()
            .all(|(a, b)| (a.0 - b.0).pow(2) + (a.1 - b.1).pow(2) >= SHORTEST_SIDE.pow(2));
        let is_sound =
            visible && country.size >= SMALLEST_SIZE && !country.neighbours.contains(&id);
        is_sound.then_some(country)
    }
}

/// A triangle's corner, rounded down to map units.
fn corner(a: &Point, b: &Point, c: &Point) -> (i32, i32) {
    let b = [b.x - a.x, b.y - a.y];
    let c = [c.x - a.x, c.y - a.y];
    let square = |[x, y]: [f64; 2]| x * x + y * y;
    let to_b = square(b).sqrt();
    let to_c = square(c).sqrt();
    let perimeter = to_b + to_c + square([b[0] - c[0], b[1] - c[1]]).sqrt();
    let cross = b[0] * c[1] - b[1] * c[0];
    let incentre = [0, 1].map(|axis| (b[axis] * to_c + c[axis] * to_b) / perimeter);
    let circumcentre = [
        c[1] * square(b) - b[1] * square(c),
        b[0] * square(c) - c[0] * square(b),
    ];
    let gap = [0, 1].map(|axis| circumcentre[axis] / (2.0 * cross) - incentre[axis]);
    let part = (MAX_CORNER_SHIFT * cross.abs() / (perimeter * square(gap).sqrt())).min(1.0);
    // Unlike `f64::floor`, this also lowers a whole negative number. Changing that could change what a seed means.
    let floor = |exact: f64| exact as i32 - i32::from(exact < 0.0);
    (
        floor(a.x + incentre[0] + gap[0] * part),
        floor(a.y + incentre[1] + gap[1] * part),
    )
}
