//! Sorting points by how good they are.

use grab_robot_api::dots::prelude::*;

/// The points in the order of their merit, the highest first.
pub(crate) fn best_first(
    points: impl Iterator<Item = Point>,
    merit: impl Fn(Point) -> f64,
) -> Vec<Point> {
    let mut merited = Vec::from_iter(points.map(|point| (merit(point), point)));
    merited.sort_by(|a, b| b.0.total_cmp(&a.0));
    merited.into_iter().map(|(_, point)| point).collect()
}
