//! A small picture of a map: who owns what.

use grab_game::Invalid;
use grab_match::Match;
use grab_play::games::grab::palette::ROCK;
use grab_play::games::grab::rules::{Grab, Outline};
use grab_play::palette::{INK, mix};
use grab_play::players;
use grab_play::settings::Theme;

use crate::board::thumbnail::{Canvas, Thumbnail};

/// A map with more countries than this would be all borders.
const MOST_WITH_BORDERS: usize = 600;

impl Thumbnail for Grab {
    fn thumbnail(game: &Match<Self>, _: Theme) -> Result<Canvas, Invalid> {
        let outlines = game.record().setup.outlines()?;
        let width = outlines.width();
        let height = outlines.height();
        let view = game.view();
        // Each seat's land, and then the mountains.
        let mut colours = players::colours::<Self>(game.seats());
        let mountains = colours.len();
        colours.push(ROCK);
        let mut lands = vec![Vec::new(); colours.len()];
        for (country, outline) in view.map().countries().zip(outlines.countries()) {
            let land = view.owner(country).map_or(mountains, |seat| seat.index());
            lands[land].extend(copies_in_view(outline, width, height));
        }

        let mut canvas = Canvas::new(width, height);
        canvas.clear(INK);
        for (land, colour) in lands.iter().zip(colours) {
            canvas.polygons(land, colour);
            if outlines.countries().len() <= MOST_WITH_BORDERS {
                canvas.lines(land, width.max(height) / 260.0, mix(colour, INK, 0.35));
            }
        }
        Ok(canvas)
    }
}

/// A country's closed outline, and the same on the far side of each edge of the map that it crosses.
fn copies_in_view(outline: &Outline, width: f32, height: f32) -> Vec<Vec<[f32; 2]>> {
    let [[left, top], [right, bottom]] = outline.bounds;
    let mut copies = Vec::new();
    for dx in [-width, 0.0, width] {
        for dy in [-height, 0.0, height] {
            if right + dx > 0.0 && left + dx < width && bottom + dy > 0.0 && top + dy < height {
                let closed = outline.polygon.iter().chain(outline.polygon.first());
                copies.push(closed.map(|[x, y]| [x + dx, y + dy]).collect());
            }
        }
    }
    copies
}
