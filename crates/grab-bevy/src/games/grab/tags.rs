//! The words on the map: a robot's marks, the hint, what a click would do, and what the last one did.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, Pos2, vec2};
use grab_match::Mark;
use grab_play::games::grab::names::name;
use grab_play::games::grab::rules::{CountryId, Grab, MoveResult};

use super::forecast::{ArmyChange, Effect, Forecasts};
use super::geography::country_of;
use super::lettering::{Lettered, Lettering, ROOM_FOR_TAGS};
use crate::board::{BoardScene, BoardSceneItem, Cursor, Mode};
use crate::ui::{fit, theme};

pub(super) fn paint(boards: Query<(BoardScene<Grab>, Lettered, &Forecasts, &Cursor)>) {
    for (scene, lettered, forecasts, cursor) in boards {
        let Some(lettering) = lettered.lettering() else {
            continue;
        };
        if lettering.spacing() >= ROOM_FOR_TAGS / 2.0 {
            marks(&lettering, &scene.signs.marks);
        }
        advice(&lettering, &scene, forecasts);
        if let Some(preview) = &forecasts.preview {
            forecast(&lettering, preview, cursor.is_tapped);
        }
        if let Some(line) = &forecasts.just_played
            && let Some(target) = line.effect.chosen.target()
            && let Some(result) = forecasts.result(scene.view())
        {
            // Beside the country, so that the move is seen whole.
            let gap = lettering.room(target).clamp(20.0, 60.0);
            caption(&lettering, &line.effect, &result, gap, 12.0, theme::CARD);
        }
    }
}

/// Labels a hint and the countries that it speaks of, or in a review the move played and the better one. A golden or a
/// red border alone is easily missed on land of that colour.
fn advice(lettering: &Lettering, scene: &BoardSceneItem<Grab>, forecasts: &Forecasts) {
    let name = |country| name(scene.view().map(), country);
    let label = |country, text: String, fill| {
        for place in lettering.places(country) {
            let above = place - vec2(0.0, 12.0);
            lettering.tag(above, Align2::CENTER_BOTTOM, text.clone(), 12.0, fill);
        }
    };
    let hinted = target_of(&forecasts.hint);
    let previewed = target_of(&forecasts.preview);
    for &country in &forecasts.named {
        if Some(country) != hinted && Some(country) != previewed {
            label(country, name(country), theme::HINT);
        }
    }
    let is_review = *scene.mode == Mode::Replay;
    if is_review && let Some(played) = scene.signs.refused.and_then(|played| played.target()) {
        label(played, format!("Yours: {}", name(played)), theme::BAD);
    }
    match hinted {
        Some(better) if is_review => {
            label(better, format!("Better: {}", name(better)), theme::HINT)
        }
        Some(target) if hinted != previewed => label(target, "Hint".to_owned(), theme::INK),
        _ => {}
    }
}

fn target_of(effect: &Option<Effect>) -> Option<CountryId> {
    effect.as_ref()?.chosen.target()
}

fn marks(lettering: &Lettering, marks: &[Mark]) {
    for mark in marks {
        let country = country_of(mark.at);
        if mark.text.is_empty() || !lettering.geography.contains(country) {
            continue;
        }
        for place in lettering.places(country) {
            lettering.tag(
                place + vec2(0.0, 9.0),
                Align2::CENTER_TOP,
                mark.text.clone(),
                11.0,
                theme::colour(mark.colour),
            );
        }
    }
}

/// Tags the countries of a move with their armies before and after, and the target with the result.
fn forecast(lettering: &Lettering, effect: &Effect, is_tapped: bool) {
    let Some((target, sources)) = effect.changes.split_first() else {
        return;
    };
    let colour = match effect.result {
        MoveResult::Conquered { .. } => theme::GOOD,
        MoveResult::Repelled { .. } => theme::BAD,
        _ => theme::ACCENT,
    };
    let size = if lettering.spacing() < 2.0 * ROOM_FOR_TAGS {
        12.0
    } else {
        15.0
    };
    let tag_country = |change: &ArmyChange, fill: Color32| {
        for place in lettering.places(change.country) {
            lettering.tag(place, Align2::CENTER_CENTER, change.to_string(), size, fill);
        }
    };
    let mut text = effect.outlook();
    let mut gap = size * 0.9;
    if lettering.spacing() >= ROOM_FOR_TAGS {
        for source in sources {
            tag_country(source, theme::CARD);
        }
        tag_country(target, colour);
    } else if fit::is_small(lettering.painter.ctx()) {
        // A phone is too narrow for the sources as well.
        text = format!("{text}: {target}");
        gap = 26.0;
    } else {
        let sources: Vec<_> = sources.iter().map(ArmyChange::to_string).collect();
        text = format!("{text}: {target}, from {}", sources.join(", "));
        gap = 26.0;
    }
    if is_tapped {
        text += " · tap again";
    }
    caption(lettering, effect, &text, gap, size, colour);
}

/// Writes a few words above or below a move's target, wherever they cover the fewest sources.
fn caption(
    lettering: &Lettering,
    effect: &Effect,
    text: &str,
    gap: f32,
    size: f32,
    colour: Color32,
) {
    let Some((target, sources)) = effect.changes.split_first() else {
        return;
    };
    let downward = |source: &ArmyChange| {
        lettering
            .geography
            .way(target.country, source.country)
            .normalized()
            .y
            .powi(3)
    };
    let are_sources_above = sources.iter().map(downward).sum::<f32>() < 0.0;
    let rows = lettering.camera.screen().y_range();
    for place in places_apart(lettering, target.country) {
        let fits_below = rows.contains(place.y + gap + 2.0 * size);
        let fits_above = rows.contains(place.y - gap - 2.0 * size);
        if fits_below && (are_sources_above || !fits_above) {
            lettering.tag(
                place + vec2(0.0, gap),
                Align2::CENTER_TOP,
                text.to_owned(),
                size,
                colour,
            );
        } else {
            lettering.tag(
                place - vec2(0.0, gap),
                Align2::CENTER_BOTTOM,
                text.to_owned(),
                size,
                colour,
            );
        }
    }
}

/// A country's places, without those copies whose caption would run into that of one nearer to the middle.
fn places_apart(lettering: &Lettering, country: CountryId) -> Vec<Pos2> {
    const CAPTION_WIDTH: f32 = 280.0;
    let middle = lettering.camera.screen().center();
    let mut places = Vec::from_iter(lettering.places(country));
    places.sort_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)));
    let mut apart = Vec::<Pos2>::new();
    for place in places {
        if apart
            .iter()
            .all(|kept| kept.distance(place) > CAPTION_WIDTH)
        {
            apart.push(place);
        }
    }
    apart
}
