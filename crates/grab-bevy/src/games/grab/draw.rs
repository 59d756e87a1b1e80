//! Draws a position: the land, then what happened in the last round, then what the player points at.

use std::sync::Arc;

use bevy_egui::egui::{Align2, Color32, Id, emath, vec2};
use grab_core::{CountryId, Grab, Move, MoveResult};
use grab_match::Mark;

use super::forecast::Effect;
use super::looks::Looks;
use super::pen::{Arrow, Pen};
use super::{Land, labels};
use crate::board::{Mode, Scene};
use crate::ui::atlas::{self, Detail, Order};
use crate::ui::{palette, probe, theme};

const OWN_HOVER: Color32 = Color32::WHITE;
const ENEMY_HOVER: Color32 = palette::rgb(0xff9d2e);
/// The seconds in which an arrow grows, and a conquest's ripple fades.
const ANIMATION: f64 = 0.3;
/// With countries narrower than this on screen, tags on neighbours would cover each other.
const ROOM_FOR_TAGS: f32 = 38.0;
/// How wide countries must be on screen for the main bend of a border to be seen, and for all of them.
const ROOM_FOR_A_BEND: f32 = 16.0;
const ROOM_FOR_DETAIL: f32 = 32.0;
/// Only a map this small tells the probe where each country is.
const PROBED_COUNTRIES: usize = 300;

impl Land {
    /// Draws everything. `pointed` is the move of the line of the trace that the pointer is on.
    pub(super) fn draw(
        &self,
        pen: &Pen,
        id: Id,
        scene: &Scene<Grab>,
        looks: &Looks,
        pointed: Option<&Move>,
    ) {
        let view = scene.view;
        self.order_picture(pen, id, scene, looks);
        let click = self
            .focus
            .filter(|_| scene.acting.is_some())
            .and_then(|country| view.click(country).ok());
        let hint = scene.hint.and_then(|hint| Effect::forecast(view, hint));
        let preview = match scene.mode {
            Mode::Picture => hint.clone(),
            _ => click.and_then(|click| Effect::forecast(view, &click)),
        };
        if let Some(country) = self.focus {
            hover(pen, scene, country);
        }
        self.last_round(pen, scene);
        if let Some(hint) = &hint {
            hint.chosen
                .target()
                .into_iter()
                .for_each(|target| pen.highlight(target, theme::HINT));
            pen.arrows(&hint.chosen, arrow(hint.result), theme::INK, 1.0);
        }
        for (chosen, colour) in [(pointed, Color32::WHITE), (scene.refused, Color32::RED)] {
            chosen
                .into_iter()
                .for_each(|chosen| point_out(pen, chosen, colour));
        }
        let tagged = preview
            .as_ref()
            .filter(|_| pen.spacing() >= ROOM_FOR_TAGS)
            .map_or(&[][..], |it| &it.changes);
        labels::draw(pen, looks, scene, |country| {
            tagged.iter().any(|change| change.country == country)
        });
        marks(pen, scene);
        // A golden border alone is easily missed on yellow land.
        let previewed = preview.as_ref().and_then(|preview| preview.chosen.target());
        if let Some(target) = hint
            .and_then(|hint| hint.chosen.target())
            .filter(|&target| Some(target) != previewed)
        {
            let word = if scene.mode == Mode::Replay {
                "Better"
            } else {
                "Hint"
            };
            pen.spots(target).for_each(|at| {
                pen.tag(
                    at - vec2(0.0, 12.0),
                    Align2::CENTER_BOTTOM,
                    word.to_owned(),
                    12.0,
                    theme::INK,
                )
            });
        }
        if let Some(preview) = &preview {
            forecast(pen, preview);
        }
        report(pen, scene);
    }

    fn order_picture(&self, pen: &Pen, id: Id, scene: &Scene<Grab>, looks: &Looks) {
        let (scale, screen) = (pen.painter.pixels_per_point(), self.camera.screen);
        let outer = (pen.spacing() / 34.0).clamp(0.45, 2.6);
        let order = Order {
            shapes: Arc::clone(&self.geography) as _,
            paints: Arc::clone(&looks.paints),
            window: self.camera.window(),
            detail: match pen.spacing() {
                ..ROOM_FOR_A_BEND => Detail::Straight,
                ROOM_FOR_A_BEND..ROOM_FOR_DETAIL => Detail::Coarse,
                _ => Detail::Fine,
            },
            pixels: [screen.width(), screen.height()]
                .map(|side| (side * scale).round().max(1.0) as u32),
            border_widths: [outer * 0.5 * scale, outer * scale],
            pattern_size: if scene.settings.patterns {
                (pen.spacing() / 6.0).clamp(6.0, 12.0).round() * scale
            } else {
                0.0
            },
        };
        atlas::paint(pen.painter, id, screen, order);
    }

    fn last_round(&self, pen: &Pen, scene: &Scene<Grab>) {
        for played in scene.view.last_round() {
            let Some(target) = played.chosen.target() else {
                continue;
            };
            let (age, duration) = (
                scene.now - self.moved_at[played.player.index()],
                scene.duration(ANIMATION),
            );
            let progress = if age < duration {
                emath::easing::cubic_out((age / duration) as f32)
            } else {
                1.0
            };
            let colour = scene.colour(played.player);
            if scene.mode != Mode::Live || Some(played.player) != scene.me {
                let deep = palette::on_paper(colour.lerp_to_gamma(Color32::BLACK, 0.15));
                pen.arrows(&played.chosen, arrow(played.result), deep, progress);
            }
            if scene.mode != Mode::Picture {
                pen.beacon(target, colour);
            }
            if progress < 1.0 {
                pen.painter.ctx().request_repaint();
                if matches!(played.result, MoveResult::Conquered { .. }) {
                    pen.outline(target, 5.0, Color32::WHITE.gamma_multiply(1.0 - progress));
                }
            }
        }
    }
}

fn arrow(result: MoveResult) -> Arrow {
    match result {
        MoveResult::Conquered { .. } => Arrow::Strike,
        MoveResult::Repelled { .. } => Arrow::Blocked,
        _ => Arrow::March,
    }
}

fn hover(pen: &Pen, scene: &Scene<Grab>, country: CountryId) {
    for &neighbour in scene.view.neighbours(country) {
        pen.outline(neighbour, 3.0, theme::INK);
    }
    match scene.view.owner(country) {
        None => pen.outline(country, 2.5, theme::CARD),
        Some(owner) => pen.highlight(
            country,
            if Some(owner) == scene.me {
                OWN_HOVER
            } else {
                ENEMY_HOVER
            },
        ),
    }
}

/// Marks the countries of a move, which may be an illegal one.
fn point_out(pen: &Pen, chosen: &Move, colour: Color32) {
    let exists = |country: &CountryId| country.index() < pen.geography.outlines.countries().len();
    chosen
        .sources()
        .iter()
        .copied()
        .filter(exists)
        .for_each(|source| {
            pen.outline(source, 4.0, theme::INK);
            pen.outline(source, 2.0, colour);
        });
    chosen
        .target()
        .into_iter()
        .filter(exists)
        .for_each(|target| pen.highlight(target, colour));
}

fn marks(pen: &Pen, scene: &Scene<Grab>) {
    let marks = scene.marks.iter().map(
        |Mark {
             at, colour, text, ..
         }| {
            (
                CountryId(at.0),
                Color32::from_rgb(colour.0, colour.1, colour.2),
                text,
            )
        },
    );
    let marks = marks.filter(|&(country, ..)| scene.view.map().contains(country));
    marks
        .clone()
        .for_each(|(country, colour, _)| pen.outline(country, 3.5, colour));
    for (country, colour, text) in
        marks.filter(|(.., text)| !text.is_empty() && pen.spacing() >= ROOM_FOR_TAGS / 2.0)
    {
        pen.spots(country).for_each(|at| {
            pen.tag(
                at + vec2(0.0, 9.0),
                Align2::CENTER_TOP,
                text.clone(),
                11.0,
                colour,
            )
        });
    }
}

/// Tags the countries of a move with their armies before and after, and the target with the result.
fn forecast(pen: &Pen, effect: &Effect) {
    let Some((target, sources)) = effect.changes.split_first() else {
        return;
    };
    let colour = match effect.result {
        MoveResult::Conquered { .. } => theme::GOOD,
        MoveResult::Repelled { .. } => theme::BAD,
        _ => theme::ACCENT,
    };
    let size = if pen.spacing() < 2.0 * ROOM_FOR_TAGS {
        12.0
    } else {
        15.0
    };
    let mut caption = effect.outlook();
    if pen.spacing() >= ROOM_FOR_TAGS {
        for (change, fill) in sources
            .iter()
            .map(|source| (source, theme::CARD))
            .chain([(target, colour)])
        {
            pen.spots(change.country)
                .for_each(|at| pen.tag(at, Align2::CENTER_CENTER, change.to_string(), size, fill));
        }
    } else {
        let sources = Vec::from_iter(sources.iter().map(ToString::to_string)).join(", ");
        caption = format!("{caption}: {target}, from {sources}");
    }
    // The caption goes on the side of the target where it covers the fewest sources.
    let pull: f32 = sources
        .iter()
        .map(|source| {
            pen.geography
                .way(target.country, source.country)
                .normalized()
                .y
                .powi(3)
        })
        .sum();
    let gap = if pen.spacing() >= ROOM_FOR_TAGS {
        size * 0.9
    } else {
        26.0
    };
    for at in pen.spots(target.country) {
        let fits = |side: f32| {
            pen.camera
                .screen
                .y_range()
                .contains(at.y + side * (gap + 2.0 * size))
        };
        let below = fits(1.0) && (pull < 0.0 || !fits(-1.0));
        let (offset, align) = if below {
            (gap, Align2::CENTER_TOP)
        } else {
            (-gap, Align2::CENTER_BOTTOM)
        };
        pen.tag(at + vec2(0.0, offset), align, caption.clone(), size, colour);
    }
    probe::fact(pen.painter.ctx(), "preview", effect.outlook());
}

fn report(pen: &Pen, scene: &Scene<Grab>) {
    let (ctx, map) = (pen.painter.ctx(), scene.view.map());
    if scene.mode == Mode::Picture || !probe::enabled(ctx) {
        return;
    }
    probe::fact(ctx, "countries", map.country_count());
    probe::fact(
        ctx,
        "hinted",
        scene
            .hint
            .and_then(Move::target)
            .map(|it| it.to_string())
            .unwrap_or_default(),
    );
    probe::fact(ctx, "scale", pen.camera.scale());
    for country in map
        .countries()
        .filter(|_| map.country_count() <= PROBED_COUNTRIES)
    {
        let spots = pen
            .spots(country)
            .filter(|&spot| pen.camera.screen.shrink(4.0).contains(spot));
        spots.for_each(|spot| probe::place(ctx, format_args!("country {country}"), spot));
    }
}
