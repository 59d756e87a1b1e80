//! The surface of a map, which wraps round in both directions.

use crate::GrabOptions;

/// The side of a square as large as the average country, in map units.
pub(crate) const SPACING: f64 = 256.0;

/// A map's width and height: whole numbers.
#[derive(Clone, Copy)]
pub(super) struct Torus {
    pub(super) width: f64,
    pub(super) height: f64,
}

impl Torus {
    pub(super) fn new(options: &GrabOptions) -> Torus {
        let area = f64::from(options.countries) * SPACING * SPACING;
        let side =
            |along: u32, across: u32| (area * f64::from(along) / f64::from(across)).sqrt().round();
        Torus {
            width: side(options.shape_width, options.shape_height),
            height: side(options.shape_height, options.shape_width),
        }
    }

    /// The square of the shortest distance between two points of the map.
    pub(super) fn distance_squared(self, a: [f64; 2], b: [f64; 2]) -> f64 {
        let shorter = |gap: f64, side: f64| if gap < side - gap { gap } else { side - gap };
        let x = shorter((a[0] - b[0]).abs(), self.width);
        let y = shorter((a[1] - b[1]).abs(), self.height);
        x * x + y * y
    }
}
