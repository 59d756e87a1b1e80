//! A map of Grab.

use std::fmt::Write as _;

use grab_core::{Grab, MAX_PLAYERS, Outline};
use grab_host::Result;
use grab_match::Match;

const MOUNTAIN: &str = "#8d8a84";
const INK: &str = "#26221c";
/// For seats that have no colour of their own.
const SEATS: [u32; MAX_PLAYERS] = [
    0xe8695f, 0x64a0e0, 0xf0cc52, 0x66b883, 0xb08ad8, 0xf29e4c, 0x6fd0d0, 0xf2a3c7, 0xb5cc5e,
    0xb98a66, 0x8f96e8, 0xe8e0c8, 0x4f9a96, 0xc86a9e, 0xc2d9f0, 0x9c9c50,
];

pub(super) fn draw(game: &Match<Grab>) -> Result<String> {
    let (view, outlines) = (game.view(), game.record().setup.outlines()?);
    let (width, height) = (outlines.width(), outlines.height());
    let (mut shapes, mut labels) = (String::new(), String::new());
    for (country, outline) in view.map().countries().zip(outlines.countries()) {
        let fill = view.owner(country).map_or_else(
            || MOUNTAIN.to_owned(),
            |seat| match game.seats()[seat.index()].colour {
                Some([red, green, blue]) => format!("rgb({red},{green},{blue})"),
                None => format!("#{:06x}", SEATS[seat.index()]),
            },
        );
        // A country that crosses an edge of the map is drawn again on the far side.
        for [dx, dy] in copies(outline, width, height) {
            let points: Vec<_> = outline
                .polygon
                .iter()
                .map(|[x, y]| format!("{:.0},{:.0}", x + dx, y + dy))
                .collect();
            let _ = writeln!(
                shapes,
                r#"<polygon fill="{fill}" points="{}"/>"#,
                points.join(" ")
            );
            let text = if view.owner(country).is_some() {
                view.armies(country).floor().to_string()
            } else {
                "▲".into()
            };
            let ([x, y], size) = (outline.label, (1.1 * outline.label_radius).min(80.0));
            let _ = writeln!(
                labels,
                r#"<text x="{:.0}" y="{:.0}" font-size="{size:.0}">{text}</text>"#,
                x + dx,
                y + dy + 0.35 * size
            );
        }
    }
    Ok(format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" width=\"1280\" height=\"{:.0}\">\n\
         <g stroke=\"{INK}\" stroke-width=\"3\" stroke-linejoin=\"round\">\n{shapes}</g>\n\
         <g fill=\"{INK}\" font-family=\"sans-serif\" text-anchor=\"middle\">\n{labels}</g>\n</svg>\n",
        1280.0 * height / width
    ))
}

/// The shifts by whole maps that bring some of a country into the picture.
fn copies(outline: &Outline, width: f32, height: f32) -> impl Iterator<Item = [f32; 2]> {
    let [[left, top], [right, bottom]] = outline.bounds;
    let shifts = [-width, 0.0, width]
        .into_iter()
        .flat_map(move |dx| [-height, 0.0, height].map(|dy| [dx, dy]));
    shifts.filter(move |[dx, dy]| {
        right + dx > 0.0 && left + dx < width && bottom + dy > 0.0 && top + dy < height
    })
}
