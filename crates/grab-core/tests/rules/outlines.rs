//! The shapes that are drawn.

use std::collections::BTreeSet;

use grab_core::*;

use crate::common::{ROBOTS, options};

type Point = [f32; 2];

fn sides(polygon: &[Point]) -> impl Iterator<Item = (Point, Point)> + Clone {
    polygon
        .iter()
        .copied()
        .zip(polygon.iter().copied().cycle().skip(1))
}

/// Twice the signed area of a triangle; exact, since points lie on a coarse grid.
fn turn(a: Point, b: Point, c: Point) -> f64 {
    f64::from(b[0] - a[0]) * f64::from(c[1] - a[1])
        - f64::from(b[1] - a[1]) * f64::from(c[0] - a[0])
}

fn distance(a: Point, b: Point) -> f32 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

fn is_simple(polygon: &[Point]) -> bool {
    let sides = Vec::from_iter(sides(polygon));
    let straddles =
        |(a, b): (Point, Point), (c, d): (Point, Point)| turn(a, b, c) * turn(a, b, d) < 0.0;
    (0..sides.len()).all(|i| {
        !sides[..i]
            .iter()
            .any(|&other| straddles(sides[i], other) && straddles(other, sides[i]))
    })
}

/// Simple clockwise polygons that fit along every border and add up to the torus cover it exactly once.
pub(crate) fn assert_tiling(outlines: &Outlines, map: &Map) {
    let mut total = 0.0;
    for (country, outline) in map.countries().zip(outlines.countries()) {
        let area = sides(&outline.polygon)
            .map(|(a, b)| turn(outline.polygon[0], a, b))
            .sum::<f64>()
            / 2.0;
        assert!(
            (0.5..2.0).contains(&(area / f64::from(map.size(country)))),
            "country {country} has area {area}"
        );
        assert!(
            is_simple(&outline.polygon),
            "country {country} crosses itself"
        );
        assert!(
            outline.label_radius > 8.0,
            "country {country} has room {}",
            outline.label_radius
        );
        assert!(
            outline
                .polygon
                .iter()
                .all(|&point| distance(point, outline.label) > outline.label_radius - 0.01)
        );
        total += area;

        let touching = outline
            .borders
            .iter()
            .flat_map(|&border| outlines.borders()[border].countries);
        let touching = BTreeSet::from_iter(
            touching.filter(|&other| other != country && !map.is_mountain(other)),
        );
        assert!(map.is_mountain(country) || touching.iter().eq(map.neighbours(country)));
    }
    assert!(
        (total / (f64::from(outlines.width()) * f64::from(outlines.height())) - 1.0).abs() < 1e-9
    );

    assert_eq!(outlines.borders().len(), 3 * map.country_count());
    for Border {
        countries: [first, second],
        points,
        shift,
        ..
    } in outlines.borders()
    {
        assert!(first < second && distance(points[0], points[points.len() - 1]) >= 20.0);
        assert_eq!(
            [shift[0] % outlines.width(), shift[1] % outlines.height()],
            [0.0, 0.0]
        );
        for &[x, y] in points {
            assert!(outlines.countries()[*first].polygon.contains(&[x, y]));
            assert!(
                outlines.countries()[*second]
                    .polygon
                    .contains(&[x - shift[0], y - shift[1]])
            );
        }
    }
}

fn outlines(countries: &str, seed: u64) -> Outlines {
    Grab::setup(&options(&[("countries", countries)]), &ROBOTS, seed.into())
        .unwrap()
        .outlines()
        .unwrap()
}

#[test]
fn every_point_of_every_copy_is_in_a_country() {
    let mut rng = Rng::new(1);
    for (countries, seed) in [("10", 1), ("10", 2), ("11", 3), ("140", 4)] {
        let outlines = outlines(countries, seed);
        let width = outlines.width();
        let height = outlines.height();
        for _ in 0..2000 {
            let point = [width, height].map(|side| (rng.unit() as f32 * 5.0 - 2.0) * side);
            assert!(
                outlines.country_at(point).is_some(),
                "{point:?} with seed {seed}"
            );
        }
        for (id, Outline { label: [x, y], .. }) in (0..).zip(outlines.countries()) {
            assert_eq!(
                outlines.country_at([x + 2.0 * width, y - height]),
                Some(CountryId(id))
            );
        }
        assert_eq!(outlines.country_at([f32::NAN, f32::INFINITY]), None);
    }
}

#[test]
fn an_arrow_between_neighbours_is_short_even_across_the_wrap() {
    let outlines = outlines("140", 5);
    assert!(
        outlines
            .borders()
            .iter()
            .any(|border| border.shift != [0.0, 0.0])
    );
    for &Border {
        countries: [first, second],
        ..
    } in outlines.borders()
    {
        for (from, to) in [(first, second), (second, first)] {
            let end = outlines.label_seen_from(from, to);
            assert!(distance(outlines.countries()[from].label, end) < 800.0);
            assert_eq!(outlines.country_at(end), Some(to));
        }
    }
}

#[test]
fn a_scenario_has_nothing_to_draw() {
    let (_, setup) = Scenario::new(2).country(1, 0, 1.0).setup().unwrap();
    assert_eq!(
        setup.outlines().unwrap_err().to_string(),
        "the map cannot be drawn, because its countries have no corners"
    );
}
