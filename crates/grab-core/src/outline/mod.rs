//! The countries' shapes, for drawing. They are decoration: the rules never look at them.

mod polygon;
mod wiggle;

use grab_game::Invalid;

use crate::setup::Point;
use crate::{CountryId, Setup};

/// The shapes of a map's countries. They tile the torus, and each is as large as its size says, give or take its bays.
///
/// Points are `[x, y]` in map units, with x to the right and y down; an average country is about 256 units across.
/// The wrap never cuts a shape, so those near an edge stick out beyond it: draw everything again at each multiple of
/// [`width`](Outlines::width) and [`height`](Outlines::height) that is in sight.
///
/// ```
/// use grab_core::{Control, CountryId, Game, Grab, GrabOptions};
///
/// let outlines = Grab::setup(&GrabOptions::default(), &[Control::Robot; 4], 7.into())?.outlines()?;
/// let [x, y] = outlines.countries()[CountryId(5)].label;
/// assert_eq!(outlines.country_at([x - outlines.width(), y]), Some(CountryId(5)));
/// # Ok::<(), grab_core::Invalid>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Outlines {
    extent: [f32; 2],
    countries: Vec<Outline>,
    borders: Vec<Border>,
}

/// One country's shape.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outline {
    /// A simple polygon, clockwise on a screen, whose first point is not repeated. It need not be convex.
    pub polygon: Vec<[f32; 2]>,
    /// The least and the greatest coordinates of the polygon.
    pub bounds: [[f32; 2]; 2],
    /// A point deep inside the polygon, for a label.
    pub label: [f32; 2],
    /// The radius of the largest circle round the label that stays inside.
    pub label_radius: f32,
    /// Its borders in clockwise order, as indices into [`Outlines::borders`].
    pub borders: Vec<usize>,
}

/// A stretch of border from one corner to the next. On a tiny map two countries can share more than one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Border {
    /// The countries on its two sides, the lower id first. Either may be a mountain.
    pub countries: [CountryId; 2],
    /// The line, as it lies on the first country's polygon.
    pub points: Vec<[f32; 2]>,
    /// What to add to the second country's polygon to bring it alongside: zero, unless the two meet across the wrap.
    pub shift: [f32; 2],
}

impl Setup {
    /// Works out the countries' shapes, which are the same every time.
    ///
    /// # Errors
    /// If the set-up has no shapes, as when a [`Scenario`](crate::Scenario) made it, or if they do not fit together.
    pub fn outlines(&self) -> Result<Outlines, Invalid> {
        if !self.has_shapes() {
            return Err(Invalid::new(
                "the map cannot be drawn, because its countries have no corners",
            ));
        }
        self.check_shapes()?;
        let (borders, rings) = self.borders()?;
        let countries = rings.iter().zip(&self.countries);
        let countries = countries
            .map(|(ring, country)| Outline::new(ring, &borders, to_f32(country.centre)))
            .collect();
        Ok(Outlines {
            extent: [self.width as f32, self.height as f32],
            countries,
            borders,
        })
    }

    /// Every border once, and for each country its sides.
    fn borders(&self) -> Result<(Vec<Border>, Vec<Vec<Stretch>>), Invalid> {
        let owners = self.side_owners()?;
        let detail = wiggle::detail(self.countries.len());
        let mut borders = Vec::new();
        let mut rings = Vec::from_iter(
            self.countries
                .iter()
                .map(|c| vec![Stretch::default(); c.corners.len()]),
        );
        for (id, country) in CountryId::all(self.countries.len()).zip(&self.countries) {
            for (place, (side, (from, to))) in self.sides(country).zip(country.sides()).enumerate()
            {
                let (other, other_place) = owners[&side.reversed()];
                if (id, place) > (other, other_place) {
                    continue;
                }
                let on_map =
                    |corner: Point| (country.centre.0 + corner.0, country.centre.1 + corner.1);
                let from = on_map(from);
                let to = on_map(to);
                let home = self.countries[other].centre;
                let corner = self.countries[other].corners[other_place];
                let alongside = (from.0 - corner.0, from.1 - corner.1);
                rings[id][place] = Stretch {
                    border: borders.len(),
                    reversed: false,
                };
                rings[other][other_place] = Stretch {
                    border: borders.len(),
                    reversed: true,
                };
                borders.push(Border {
                    countries: [id, other],
                    points: wiggle::line(
                        [from, to],
                        [country.centre, alongside],
                        side.fingerprint(),
                        detail,
                    ),
                    shift: to_f32((alongside.0 - home.0, alongside.1 - home.1)),
                });
            }
        }
        Ok((borders, rings))
    }
}

/// A border as one of its two countries runs along it.
#[derive(Clone, Copy, Default)]
struct Stretch {
    border: usize,
    reversed: bool,
}

fn to_f32((x, y): Point) -> [f32; 2] {
    [x as f32, y as f32]
}

impl Outline {
    fn new(ring: &[Stretch], borders: &[Border], centre: [f32; 2]) -> Outline {
        let mut polygon = Vec::new();
        for stretch in ring {
            let Border { points, shift, .. } = &borders[stretch.border];
            if stretch.reversed {
                polygon.extend(
                    points
                        .iter()
                        .rev()
                        .skip(1)
                        .map(|[x, y]| [x - shift[0], y - shift[1]]),
                );
            } else {
                polygon.extend(points.iter().skip(1));
            }
        }
        let (label, label_radius) = polygon::deepest_point(&polygon, centre);
        let borders = ring.iter().map(|stretch| stretch.border).collect();
        Outline {
            bounds: polygon::bounds(&polygon),
            polygon,
            label,
            label_radius,
            borders,
        }
    }
}

impl Outlines {
    /// The distance after which the map repeats from left to right.
    pub fn width(&self) -> f32 {
        self.extent[0]
    }

    /// The distance after which the map repeats from top to bottom.
    pub fn height(&self) -> f32 {
        self.extent[1]
    }

    /// Each country's shape, by id, mountains included.
    pub fn countries(&self) -> &[Outline] {
        &self.countries
    }

    /// Every stretch of border, once.
    pub fn borders(&self) -> &[Border] {
        &self.borders
    }

    /// The country at a point of any copy of the map. It is `None` only if rounding puts the point between two.
    pub fn country_at(&self, point: [f32; 2]) -> Option<CountryId> {
        let point = [0, 1].map(|axis| point[axis].rem_euclid(self.extent[axis]));
        CountryId::all(self.countries.len()).find(|&id| {
            let Outline {
                polygon,
                bounds: [least, greatest],
                ..
            } = &self.countries[id];
            let copies = |axis: usize| {
                let copies = [0.0, -1.0, 1.0]
                    .into_iter()
                    .map(move |lap| point[axis] + lap * self.extent[axis]);
                copies.filter(move |value| (least[axis]..=greatest[axis]).contains(value))
            };
            copies(1).any(|y| copies(0).any(|x| polygon::contains(polygon, [x, y])))
        })
    }

    /// Where an arrow from the label of `from` to the label of `to` ends: on the copy of `to` that lies across their
    /// border, or on the nearest copy if they share none.
    ///
    /// # Panics
    /// If the map has no such country.
    pub fn label_seen_from(&self, from: CountryId, to: CountryId) -> [f32; 2] {
        let start = self.countries[from].label;
        let end = self.countries[to].label;
        let borders = self.countries[from]
            .borders
            .iter()
            .map(|&index| &self.borders[index]);
        let across = borders
            .filter(|border| border.countries == [from.min(to), from.max(to)])
            .map(|border| {
                let sign = if from < to { 1.0 } else { -1.0 };
                [0, 1].map(|axis| end[axis] + sign * border.shift[axis])
            });
        let distance = |point: &[f32; 2]| (point[0] - start[0]).hypot(point[1] - start[1]);
        across
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .unwrap_or_else(|| {
                [0, 1].map(|axis| {
                    end[axis]
                        - ((end[axis] - start[axis]) / self.extent[axis]).round()
                            * self.extent[axis]
                })
            })
    }
}
