//! The starting position as plain data.

use std::collections::HashMap;
use std::sync::Arc;

use grab_game::{Invalid, PlayerId};
use serde::{Deserialize, Serialize};

use crate::map::UncheckedCountry;
use crate::position::{Position, Progress};
use crate::{CountryId, Map, Rules};

/// The longest side that a map can have, which keeps all arithmetic on corners far from overflow.
const MAX_SIDE: u32 = 1 << 20;

/// A point of the map: x to the right and y down.
pub(crate) type Point = (i32, i32);

/// A starting position in full: the countries with their shapes, owners and armies. It holds no secret.
///
/// It is unchecked data until [`Game::start`](crate::Game::start) accepts it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    /// The map's extent; 0 by 0 if the countries have no shapes.
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) countries: Vec<SetupCountry>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SetupCountry {
    /// `None` for a mountain.
    pub(crate) owner: Option<PlayerId>,
    pub(crate) armies: f64,
    pub(crate) size: u32,
    pub(crate) neighbours: Vec<CountryId>,
    /// A point of the map from which all the corners can be seen.
    pub(crate) centre: Point,
    /// Where three countries meet, clockwise and measured from the centre, so that the wrap never cuts a country.
    pub(crate) corners: Vec<Point>,
}

impl SetupCountry {
    /// Each corner with the next.
    pub(crate) fn sides(&self) -> impl Iterator<Item = (Point, Point)> {
        let previous = self.corners.last().copied().unwrap_or_default();
        self.corners.iter().scan(previous, |previous, &corner| {
            Some((std::mem::replace(previous, corner), corner))
        })
    }

    /// Twice the area within the corners.
    pub(crate) fn double_area(&self) -> i64 {
        self.sides().map(|(from, to)| cross(from, to)).sum()
    }

    /// Whether the corners go once round the centre, clockwise.
    fn is_fan(&self) -> bool {
        let mut laps = 0;
        for (from, to) in self.sides() {
            if cross(from, to) <= 0 {
                return false;
            }
            // A lap is counted where a side crosses the horizontal line through the centre downwards.
            if from.1 < 0 && to.1 >= 0 {
                laps += 1;
            }
        }
        laps == 1
    }
}

fn cross(a: Point, b: Point) -> i64 {
    i64::from(a.0) * i64::from(b.1) - i64::from(a.1) * i64::from(b.0)
}

/// One side of a country, described so that the country across it has the [`reversed`](Side::reversed) description.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Side {
    /// Both ends, wrapped into the map.
    ends: [Point; 2],
    step: Point,
}

impl Side {
    pub(crate) fn reversed(self) -> Side {
        Side {
            ends: [self.ends[1], self.ends[0]],
            step: (-self.step.0, -self.step.1),
        }
    }

    /// A well-mixed number that depends on the side's start and direction.
    pub(crate) fn fingerprint(self) -> u64 {
        let pack =
            |(x, y): Point| u64::from(x.cast_unsigned()) << 32 | u64::from(y.cast_unsigned());
        let product = u128::from(pack(self.ends[0]) ^ 0x9e37_79b9_7f4a_7c15)
            * u128::from(pack(self.step) ^ 0xd1b5_4a32_d192_ed03);
        product as u64 ^ (product >> 64) as u64
    }
}

/// What is wrong with a country's shape. It reads as a phrase that follows "country 7".
#[derive(Debug, thiserror::Error)]
enum ShapeProblem {
    #[error("has its centre at ({x}, {y}), outside the {width} by {height} map")]
    CentreOutside {
        x: i32,
        y: i32,
        width: u32,
        height: u32,
    },
    #[error("has {0} corners; it needs 3 to {most}", most = Map::MAX_NEIGHBOURS)]
    CornerCount(usize),
    #[error("has a corner at ({x}, {y}), a whole map or more away from its centre")]
    FarCorner { x: i32, y: i32 },
    #[error("has corners that do not go once clockwise round its centre")]
    NotClockwise,
}

impl Setup {
    /// Checks all but the shapes.
    pub(crate) fn position(
        &self,
        rules: Rules,
        seats: usize,
        progress: Progress,
    ) -> Result<Position, Invalid> {
        let countries = self.countries.iter().map(|country| UncheckedCountry {
            size: country.size,
            mountain: country.owner.is_none(),
            neighbours: country.neighbours.iter().copied().collect(),
        });
        let holdings = self
            .countries
            .iter()
            .map(|country| (country.owner, country.armies));
        Position::new(
            Arc::new(Map::new(countries, &rules, seats)?),
            rules,
            seats,
            holdings,
            progress,
        )
    }

    pub(crate) fn has_shapes(&self) -> bool {
        (self.width, self.height) != (0, 0)
            || self
                .countries
                .iter()
                .any(|country| !country.corners.is_empty())
    }

    /// Refuses shapes that do not tile the map. Having none at all is fine.
    pub(crate) fn check_shapes(&self) -> Result<(), Invalid> {
        if !self.has_shapes() {
            return Ok(());
        }
        let width = self.width;
        let height = self.height;
        let count = self.countries.len();
        let sides = 1..=MAX_SIDE;
        if !sides.contains(&width) || !sides.contains(&height) {
            return Err(Invalid::new(format!(
                "the map is {width} by {height}; each side must be 1 to {MAX_SIDE}"
            )));
        }
        if count > Map::MAX_COUNTRIES {
            return Err(Invalid::new(format!(
                "a map has at most {} countries, not {count}",
                Map::MAX_COUNTRIES
            )));
        }
        let problems = self
            .countries
            .iter()
            .enumerate()
            .filter_map(|(id, country)| Some((id, self.shape_problem(country)?)));
        Invalid::unless_empty(problems.map(|(id, problem)| format!("country {id} {problem}")))?;
        // Sides that pair up cancel in this sum. Only if they do not is it worth looking for the place.
        let mut checksum = 0_u64;
        for country in &self.countries {
            for side in self.sides(country) {
                checksum = checksum.wrapping_add(side.fingerprint());
                checksum = checksum.wrapping_sub(side.reversed().fingerprint());
            }
        }
        if checksum != 0 {
            self.side_owners()?;
        }
        let double_area: i64 = self.countries.iter().map(SetupCountry::double_area).sum();
        if double_area != 2 * i64::from(width) * i64::from(height) {
            return Err(Invalid::new(format!(
                "the countries' corners do not cover the {width} by {height} map once"
            )));
        }
        Ok(())
    }

    fn shape_problem(&self, country: &SetupCountry) -> Option<ShapeProblem> {
        let Setup { width, height, .. } = *self;
        let (x, y) = country.centre;
        if x.cast_unsigned() >= width || y.cast_unsigned() >= height {
            return Some(ShapeProblem::CentreOutside {
                x,
                y,
                width,
                height,
            });
        }
        let corners = country.corners.len();
        if !(3..=Map::MAX_NEIGHBOURS).contains(&corners) {
            return Some(ShapeProblem::CornerCount(corners));
        }
        for &(x, y) in &country.corners {
            if x.unsigned_abs() >= width || y.unsigned_abs() >= height {
                return Some(ShapeProblem::FarCorner { x, y });
            }
        }
        if !country.is_fan() {
            return Some(ShapeProblem::NotClockwise);
        }
        None
    }

    /// The sides of a country whose shape has no problem, in the order of [`SetupCountry::sides`].
    pub(crate) fn sides(&self, country: &SetupCountry) -> impl Iterator<Item = Side> {
        let wrap = |value: i32, side: i32| {
            if value < 0 {
                value + side
            } else if value >= side {
                value - side
            } else {
                value
            }
        };
        let width = self.width.cast_signed();
        let height = self.height.cast_signed();
        let (x, y) = country.centre;
        let place = move |corner: Point| (wrap(x + corner.0, width), wrap(y + corner.1, height));
        country.sides().map(move |(from, to)| Side {
            ends: [place(from), place(to)],
            step: (to.0 - from.0, to.1 - from.1),
        })
    }

    /// For each side, its country and its place among that country's sides. Each must have its reverse among them.
    pub(crate) fn side_owners(&self) -> Result<HashMap<Side, (CountryId, usize)>, Invalid> {
        let all = || {
            let countries = CountryId::all(self.countries.len()).zip(&self.countries);
            countries.flat_map(|(id, country)| {
                self.sides(country)
                    .enumerate()
                    .map(move |(place, side)| (side, (id, place)))
            })
        };
        let owners: HashMap<_, _> = all().collect();
        let loose = all().filter(|(side, owner)| {
            owners[side] != *owner || !owners.contains_key(&side.reversed())
        });
        Invalid::unless_empty(loose.map(|(_, (id, place))| {
            let (x, y) = self.countries[id].corners[place];
            format!("country {id} has a side, ending at its corner ({x}, {y}), that fits no one other country")
        }))?;
        Ok(owners)
    }
}
