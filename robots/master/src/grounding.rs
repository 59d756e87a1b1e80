//! Tying dots to the edge, so that a won game of Classic can be ended.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use grab_robot_api::dots::prelude::*;

/// For the points that lead loose dots towards the edge, about how many dots each would tie down per dot spent. It is
/// empty unless `side` leads a game of Classic.
pub(crate) fn ties(board: &Board, side: Side) -> BTreeMap<Point, f64> {
    let mut ties = BTreeMap::new();
    if board.rules() == Rules::Classic && board.lead(side) > 0 {
        let routes = routes(board, side);
        for route in board.loose_dots(side).filter_map(|dot| routes.get(&dot)) {
            if let Some(next) = route.next {
                *ties.entry(next).or_default() += 1.0 / f64::from(route.cost);
            }
        }
    }
    ties
}

/// The cheapest way from a point to the edge.
#[derive(Clone, Copy)]
struct Route {
    /// The number of free points on it.
    cost: u32,
    /// The first of them.
    next: Option<Point>,
}

/// The route of every point that has one, by a breadth-first search in which a side's own points cost nothing.
fn routes(board: &Board, side: Side) -> BTreeMap<Point, Route> {
    let mut routes = BTreeMap::new();
    let mut pending = VecDeque::new();
    let mut seen = BTreeSet::new();
    let mut reach = |pending: &mut VecDeque<_>, point: Point, from: Route| {
        if board.is_free(point) && seen.insert(point) {
            pending.push_back((
                point,
                Route {
                    cost: from.cost + 1,
                    next: Some(point),
                },
            ));
        } else if board.live_dot(point).or(board.base_owner(point)) == Some(side)
            && seen.insert(point)
        {
            pending.push_front((point, from));
        }
    };
    for point in board.points().filter(|&point| board.is_edge(point)) {
        reach(
            &mut pending,
            point,
            Route {
                cost: 0,
                next: None,
            },
        );
    }
    while let Some((point, route)) = pending.pop_front() {
        routes.insert(point, route);
        for next in board.beside(point) {
            reach(&mut pending, next, route);
        }
    }
    routes
}
