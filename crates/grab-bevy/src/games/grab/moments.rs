//! The moments that a player must not miss: the loss of a country, and somebody's knockout.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Painter, Pos2, Rect, Shape, StrokeKind, Vec2, pos2, vec2};
use grab_game::text::plain;
use grab_play::games::grab::rules::{CountryId, Grab, PlayerId};

use super::geography::Map;
use super::pen::Pen;
use super::sequence::{self, Cue, Stage};
use crate::board::{
    Animation, BoardScene, BoardSceneItem, Drawing, Motion, PartOf, Placement, part,
};
use crate::frame::Present;
use crate::ui::{emblem, theme};

/// Above the marching armies.
const Z: f32 = 7.0;
/// In seconds.
const SHOCK_TIME: f32 = 0.6;
const BURST_TIME: f32 = 0.8;
const BANNER_TIME: f32 = 2.0;
const ALARM: Color32 = Color32::from_rgb(255, 59, 48);
const SHARDS: u8 = 22;
const BANNER_HEIGHT: f32 = 58.0;
/// The most letters of a name on a banner.
const NAME_LENGTH: usize = 24;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            (end_moments, start_moments.after(sequence::advance)).in_set(Present::Reactions),
            draw_blasts.in_set(Present::Scenes),
            paint_banners.in_set(Present::Overlays),
        ),
    );
}

/// An entity that lasts as long as its animation.
#[derive(Component, Default)]
struct Moment;

/// What spreads from a country that has fallen.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Moment, Drawing)]
pub(super) enum Blast {
    /// The player has lost it.
    Shock(CountryId),
    /// It was this seat's last.
    Burst(CountryId, PlayerId),
}

/// Tells that this seat is out.
#[derive(Component)]
#[require(Moment)]
pub(super) struct Banner(pub PlayerId);

fn start_moments(
    mut commands: Commands,
    mut cues: MessageReader<Cue>,
    scenes: Query<BoardScene<Grab>>,
    motion: Motion,
) {
    for Cue { board, step } in cues.read() {
        let Ok(scene) = scenes.get(*board) else {
            continue;
        };
        if step.stage != Stage::Arrived || !step.is_conquest() {
            continue;
        }
        let country = step.target.country;
        let loser = step.target.owner;
        let moment = |seconds| {
            let animation = motion.start(&scene.seating, seconds)?;
            Some((part(*board, Pos2::ZERO, Z), animation))
        };
        if step.knocks_out {
            if let Some(moment) = moment(BURST_TIME) {
                commands.spawn((Blast::Burst(country, loser), moment));
            }
            if let Some(moment) = moment(BANNER_TIME) {
                commands.spawn((Banner(loser), moment));
            }
        } else if scene.is_local(loser)
            && !scene.is_local(step.seat)
            && let Some(moment) = moment(SHOCK_TIME)
        {
            commands.spawn((Blast::Shock(country), moment));
        }
    }
}

fn end_moments(mut commands: Commands, moments: Query<(Entity, &Animation), With<Moment>>) {
    for (entity, animation) in moments {
        if animation.progress() >= 1.0 {
            commands.entity(entity).despawn();
        }
    }
}

fn draw_blasts(
    blasts: Query<(&Blast, &PartOf, &Animation, &mut Drawing)>,
    boards: Query<(BoardScene<Grab>, &Map)>,
) -> Result {
    for (&blast, part_of, animation, mut drawing) in blasts {
        let (scene, map) = boards.get(part_of.0)?;
        let scale = scene.scale.points_per_unit;
        let reach = (map.spacing() * scale).clamp(40.0, 160.0);
        let mut pen = Pen::new(map, &scene.scale);
        let left = 1.0 - animation.progress();
        match blast {
            Blast::Shock(country) => {
                let strength = (2.0 * left).min(1.0);
                let beat = (TAU * animation.progress()).cos().abs();
                pen.outline(
                    country,
                    4.0 + 3.0 * beat,
                    theme::CARD.gamma_multiply(strength),
                );
                pen.outline(country, 2.0 + 2.5 * beat, ALARM.gamma_multiply(strength));
                let radius = reach * (0.5 + 0.9 * animation.eased());
                ring(
                    &mut pen.shapes,
                    map.label(country) * scale,
                    radius,
                    left,
                    ALARM,
                );
            }
            Blast::Burst(country, loser) => {
                let centre = map.label(country) * scale;
                let colour = scene.colour(loser);
                let radius = reach * (0.3 + 2.2 * animation.eased());
                pen.fill(country, Color32::WHITE.gamma_multiply(left.powi(6)));
                ring(&mut pen.shapes, centre, radius, left, colour);
                shards(
                    &mut pen.shapes,
                    centre,
                    radius,
                    reach * 0.17 * left.sqrt(),
                    colour,
                );
            }
        }
        drawing.0 = pen.shapes;
    }
    Ok(())
}

/// A ring that thins out as `left` goes from 1 to 0.
fn ring(shapes: &mut Vec<Shape>, centre: Pos2, radius: f32, left: f32, colour: Color32) {
    for (width, colour) in [(9.0, theme::CARD), (5.0, colour)] {
        let stroke = (width * left, colour.gamma_multiply((2.0 * left).min(1.0)));
        shapes.push(Shape::circle_stroke(centre, radius, stroke));
    }
}

/// Spinning splinters, the farthest of them at `radius`.
fn shards(shapes: &mut Vec<Shape>, centre: Pos2, radius: f32, size: f32, colour: Color32) {
    // Steps of this angle never repeat a direction.
    const GOLDEN_ANGLE: f32 = 2.4;
    if size < 1.5 {
        return;
    }
    for shard in 0..SHARDS {
        let heading = GOLDEN_ANGLE * f32::from(shard);
        let distance = radius * (0.35 + 0.75 * f32::from(shard) / f32::from(SHARDS));
        let middle = centre + Vec2::angled(heading) * distance;
        let spin = heading + distance / 20.0;
        let corners =
            [0.0, 0.72 * PI, 1.28 * PI].map(|angle| middle + Vec2::angled(spin + angle) * size);
        shapes.push(Shape::convex_polygon(
            corners.to_vec(),
            colour,
            (1.5, theme::CARD),
        ));
    }
}

/// Banners drop in from the top of the board, the newest lowest.
fn paint_banners(
    banners: Query<(&Banner, &PartOf, &Animation)>,
    boards: Query<(BoardScene<Grab>, &Placement)>,
) -> Result {
    const SLIDING: f32 = 0.12;
    let mut banners = Vec::from_iter(banners);
    banners.sort_by(|(.., a), (.., b)| b.progress().total_cmp(&a.progress()));
    let mut top = 0.0;
    for (&Banner(seat), part_of, animation) in banners {
        let (scene, placement) = boards.get(part_of.0)?;
        let Some(painter) = placement.painter() else {
            continue;
        };
        let entered = EaseFunction::BackOut.sample_clamped(animation.progress() / SLIDING);
        let staying = ((1.0 - animation.progress()) / SLIDING).min(1.0);
        top += (BANNER_HEIGHT + 12.0) * entered * staying;
        let mut painter = painter.clone();
        painter.multiply_opacity(staying);
        let centre = painter.clip_rect().center_top() + vec2(0.0, top - BANNER_HEIGHT / 2.0);
        paint_banner(&painter, centre, &scene, seat);
    }
    Ok(())
}

fn paint_banner(painter: &Painter, centre: Pos2, scene: &BoardSceneItem<Grab>, seat: PlayerId) {
    let name = plain(scene.name(seat), NAME_LENGTH);
    let name = painter.layout_no_wrap(name, theme::bold(20.0), theme::CARD);
    let news = painter.layout_no_wrap("Knocked out!".to_owned(), theme::bold(13.0), theme::HINT);
    let width = BANNER_HEIGHT + name.size().x.max(news.size().x) + 26.0;
    let rect = Rect::from_center_size(centre, vec2(width, BANNER_HEIGHT));
    let rounding = BANNER_HEIGHT / 2.0;
    let colour = scene.colour(seat);
    painter.add(theme::SHADOW.as_shape(rect, rounding));
    painter.rect(
        rect,
        rounding,
        theme::INK,
        (2.0, theme::CARD),
        StrokeKind::Outside,
    );
    let badge = rect.left_center() + vec2(rounding, 0.0);
    painter.circle_filled(badge, 21.0, theme::CARD);
    painter.extend(emblem::shapes(seat, colour, badge, 19.0));
    let left = rect.left() + BANNER_HEIGHT + 2.0;
    painter.galley(pos2(left, rect.top() + 6.0), name, theme::CARD);
    painter.galley(pos2(left, rect.top() + 33.0), news, theme::HINT);
}
