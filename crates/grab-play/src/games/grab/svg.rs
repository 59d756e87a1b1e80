//! A map of Grab as SVG.

use grab_core::{CountryId, Grab, Outline};
use grab_game::Invalid;
use grab_match::{Colour, Match};

use super::palette::{ROCK, shade};
use crate::palette::{INK, text_on};
use crate::svg::{Drawn, Ids, START, hex, seat_colour};

/// The width of the picture in pixels.
const PIXELS_WIDE: f32 = 1280.0;
/// The size of the largest label, in the map's units.
const LARGEST_LABEL: f32 = 80.0;

impl Drawn for Grab {
    fn svg(game: &Match<Self>, ids: Ids) -> Result<String, Invalid> {
        let outlines = game.record().setup.outlines()?;
        let width = outlines.width();
        let height = outlines.height();
        let mut shapes = String::new();
        let mut labels = String::new();
        for (country, outline) in game.view().map().countries().zip(outlines.countries()) {
            let (fill, text) = fill_and_text(game, country);
            // A country that crosses an edge of the map is drawn again on the far side.
            for shift in visible_shifts(outline, width, height) {
                shapes += &polygon(outline, shift, fill);
                let colour = text_on(fill);
                let size = (1.1 * outline.label_radius).min(LARGEST_LABEL);
                if ids == Ids::Shown {
                    let id = format!("#{country}");
                    labels += &label(outline, shift, &text, colour, 0.8 * size, -0.3);
                    labels += &label(outline, shift, &id, colour, 0.55 * size, 0.9);
                } else {
                    labels += &label(outline, shift, &text, colour, size, 0.0);
                }
            }
        }
        let pixels_high = PIXELS_WIDE * height / width;
        let ink = hex(INK);
        Ok(format!(
            "{START} viewBox='0 0 {width} {height}' \
             width='{PIXELS_WIDE}' height='{pixels_high:.0}'>\n\
             <g stroke='{ink}' stroke-width='3' stroke-linejoin='round'>\n{shapes}</g>\n\
             <g font-family='sans-serif' text-anchor='middle'>\n{labels}</g>\n\
             </svg>\n"
        ))
    }
}

fn fill_and_text(game: &Match<Grab>, country: CountryId) -> (Colour, String) {
    let view = game.view();
    let Some(owner) = view.owner(country) else {
        return (ROCK, "▲".to_owned());
    };
    let armies = view.armies(country).floor();
    let strength = armies / f64::from(view.rules().armies_in_biggest);
    let fill = shade(seat_colour(game, owner), strength as f32);
    (fill, armies.to_string())
}

fn polygon(outline: &Outline, [dx, dy]: [f32; 2], fill: Colour) -> String {
    let points: Vec<String> = outline
        .polygon
        .iter()
        .map(|[x, y]| format!("{:.0},{:.0}", x + dx, y + dy))
        .collect();
    format!(
        "<polygon fill='{}' points='{}'/>\n",
        hex(fill),
        points.join(" ")
    )
}

/// Text in a country. `lowered` is how far it is below the middle, in multiples of its size.
fn label(
    outline: &Outline,
    [dx, dy]: [f32; 2],
    text: &str,
    colour: Colour,
    size: f32,
    lowered: f32,
) -> String {
    let x = outline.label[0] + dx;
    // Text stands on its baseline, which is below its middle.
    let y = outline.label[1] + dy + (0.35 + lowered) * size;
    let fill = hex(colour);
    format!("<text x='{x:.0}' y='{y:.0}' font-size='{size:.0}' fill='{fill}'>{text}</text>\n")
}

/// The shifts by whole maps that bring some of a country into the picture.
fn visible_shifts(outline: &Outline, width: f32, height: f32) -> Vec<[f32; 2]> {
    let [[left, top], [right, bottom]] = outline.bounds;
    let mut shifts = Vec::new();
    for dx in [-width, 0.0, width] {
        for dy in [-height, 0.0, height] {
            if right + dx > 0.0 && left + dx < width && bottom + dy > 0.0 && top + dy < height {
                shifts.push([dx, dy]);
            }
        }
    }
    shifts
}
