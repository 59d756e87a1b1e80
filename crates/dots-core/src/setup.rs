//! The position from which a game starts.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{DotsOptions, Opening, Point, Side, Transcript};

/// The dots on the board before the first move, and what a game from another program brings with it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct DotsSetup {
    /// The first side's dots.
    pub first: Vec<Point>,
    /// The second side's dots.
    pub second: Vec<Point>,
    /// Who makes each of the first moves; after those the rules decide. It is empty except in games from other
    /// programs, where either side may open or move many times running.
    pub turns: Vec<Side>,
    /// The game as another program recorded it, if that says more than its moves do. Only text formats store it.
    #[serde(
        skip_serializing_if = "Option::is_none",
        with = "crate::transcript::text_only"
    )]
    pub transcript: Option<Arc<Transcript>>,
}

impl DotsSetup {
    /// The start that some valid options name.
    pub(crate) fn new(options: &DotsOptions) -> Self {
        let DotsOptions { width, height, .. } = *options;
        let middle = Point::new((width - 1) / 2, height / 2 - 1);
        let mut setup = Self::default();
        match options.start {
            Opening::Empty => {}
            Opening::Cross => setup.add_cross(middle, Side::First),
            Opening::DoubleCross => {
                setup.add_cross(middle.offset(-1, 0), Side::First);
                setup.add_cross(middle.offset(1, 0), Side::Second);
            }
            Opening::FourCrosses => {
                // The servers' usual board has its own customary places.
                let (x, y) = if (width, height) == (39, 32) {
                    (11, 10)
                } else {
                    ((width - 3) / 3, (height - 3) / 3)
                };
                let far_x = width - 2 - x;
                let far_y = height - 2 - y;
                for corner in [(x, y), (far_x, y), (x, far_y), (far_x, far_y)] {
                    setup.add_cross(corner.into(), Side::First);
                }
            }
        }
        setup
    }

    /// Every dot with its side.
    pub(crate) fn dots(&self) -> impl Iterator<Item = (Side, Point)> {
        let first = self.first.iter().map(|&point| (Side::First, point));
        first.chain(self.second.iter().map(|&point| (Side::Second, point)))
    }

    pub(crate) fn dots_mut(&mut self, side: Side) -> &mut Vec<Point> {
        match side {
            Side::First => &mut self.first,
            Side::Second => &mut self.second,
        }
    }

    /// Adds a cross whose top left dot is `side`'s, at `corner`.
    fn add_cross(&mut self, corner: Point, side: Side) {
        self.dots_mut(side).extend([corner, corner.offset(1, 1)]);
        self.dots_mut(side.opponent())
            .extend([corner.offset(1, 0), corner.offset(0, 1)]);
    }
}
