//! What each flash looks like as it ages, and how long it takes.

use std::f32::consts::PI;

use bevy::math::curve::{Curve, EaseFunction};
use bevy_egui::egui::{Color32, Stroke, Vec2, vec2};
use grab_game::text::plain;
use grab_play::games::archipelago::rules::{Archipelago, Cargo, Good, Tile};

use super::art;
use super::effect::{Flash, Sight};
use super::grid::{offset, place};
use super::pen::{Pen, round};
use super::voyage::along;
use crate::board::BoardSceneItem;
use crate::ui::theme;

/// The most letters of a name on the chart.
const NAME_LENGTH: usize = 16;
/// Steps of this angle never repeat a direction.
const GOLDEN_ANGLE: f32 = 2.4;

/// How long a flash takes.
pub(super) struct Timing {
    pub seconds: f32,
    /// The seconds of those for which the next robot waits.
    pub pause: f32,
}

pub(super) fn timing(sight: &Sight) -> Timing {
    let (seconds, pause) = match sight {
        Sight::Ripple | Sight::Points(_) => (1.2, 0.45),
        Sight::Battle { .. } => (1.9, 1.1),
        Sight::Delivery { .. } => (1.6, 1.0),
        Sight::Downfall(_) | Sight::Sinking(..) => (2.6, 1.8),
    };
    Timing { seconds, pause }
}

/// A flash at an `age` from 0 to 1, with the pen on its tile.
pub(super) fn draw(pen: &mut Pen, scene: &BoardSceneItem<Archipelago>, flash: &Flash, age: f32) {
    let at = flash.at;
    match &flash.sight {
        Sight::Ripple => shock(pen, 1.8, Color32::WHITE, age),
        Sight::Points(points) => {
            let plate = if *points > 0 { theme::GOOD } else { theme::BAD };
            caption(pen, at, &format!("{points:+}"), plate, age);
        }
        &Sight::Battle {
            pirate,
            is_won,
            stolen,
        } => battle(pen, at, offset(at, pirate), is_won, stolen, age),
        Sight::Delivery { team, good, route } => {
            delivery(pen, at, *good, route, scene.colour(team.seat()), age);
        }
        Sight::Downfall(team) => {
            for start in [0.0, 0.15, 0.3] {
                if let Some(age) = during(age, start, start + 0.5) {
                    shock(pen, 7.0, scene.colour(team.seat()), age);
                }
            }
            smoke(&mut pen.scaled(1.8), art::TAR, age);
            let inward = -4.0 * place(at).to_vec2().normalized();
            let text = format!("Out: {}", plain(scene.name(team.seat()), NAME_LENGTH));
            pen.faded(late_fade(age))
                .tag(inward.into(), 0.95, text, Color32::WHITE, theme::INK);
        }
        Sight::Sinking(team, kind) => {
            shock(pen, 1.6, Color32::WHITE, (2.0 * age).fract());
            let depth = EaseFunction::QuadraticIn.sample_clamped(age);
            let pen = &mut pen.part((0.0, 0.5 * depth), art::STANDING_OUT * (1.0 - 0.7 * depth));
            art::ship(
                &mut pen.faded(1.0 - depth),
                *kind,
                scene.colour(team.seat()),
            );
        }
    }
}

/// The age, from 0 to 1, of something that happens in only a part of a flash.
fn during(age: f32, start: f32, end: f32) -> Option<f32> {
    (start..end)
        .contains(&age)
        .then(|| (age - start) / (end - start))
}

/// Full for most of the time, and gone at the end.
fn late_fade(age: f32) -> f32 {
    (3.0 - 3.0 * age).min(1.0)
}

fn slowing(age: f32) -> f32 {
    EaseFunction::CubicOut.sample_clamped(age)
}

/// A ring that spreads.
fn shock(pen: &mut Pen, reach: f32, colour: Color32, age: f32) {
    let radius = 0.5 + (reach - 0.5) * slowing(age);
    pen.faded(1.0 - age)
        .ring(radius, 0.1 * reach.sqrt(), colour);
}

/// A few words that drift away from a tile: upward, unless they would leave the chart.
fn caption(pen: &mut Pen, at: Tile, text: &str, plate: Color32, age: f32) {
    let direction = if at.row() < 4 { 1.0 } else { -1.0 };
    let centre = (0.0, direction * (0.8 + 1.1 * slowing(age)));
    pen.faded(late_fade(age))
        .tag(centre, 0.85, text, Color32::WHITE, plate);
}

/// A point on the arc of something thrown.
fn thrown(from: Vec2, to: Vec2, age: f32) -> Vec2 {
    from + (to - from) * age - vec2(0.0, 0.7 * (PI * age).sin())
}

/// Both sides fire, the loser is hit, and the pirate carries off what it has won. `pirate` is the way to it.
fn battle(pen: &mut Pen, at: Tile, pirate: Vec2, is_won: bool, stolen: Option<Cargo>, age: f32) {
    let (winner, loser) = if is_won {
        (Vec2::ZERO, pirate)
    } else {
        (pirate, Vec2::ZERO)
    };
    if let Some(age) = during(age, 0.0, 0.4) {
        shock(&mut pen.part(pirate / 2.0, 1.0), 3.5, theme::BAD, age);
    }
    for (start, from, to) in [
        (0.0, winner, loser),
        (0.08, loser, winner),
        (0.16, winner, loser),
    ] {
        let muzzle = from + 0.35 * (to - from);
        if let Some(age) = during(age, start, start + 0.3) {
            smoke(&mut pen.part(muzzle, 0.6), art::SMOKE, age);
        }
        if let Some(age) = during(age, start, start + 0.14) {
            burst(&mut pen.part(muzzle, 0.5 * (1.0 - age)));
            pen.disc(
                thrown(from, to, age).into(),
                0.13,
                art::TAR,
                pen.stroke(0.03, art::SMOKE),
            );
        }
    }
    if let Some(age) = during(age, 0.3, 1.0) {
        smoke(&mut pen.part(loser, 1.2), art::TAR, age);
        let (text, plate) = match stolen {
            _ if is_won => ("Pirate beaten".to_owned(), theme::GOOD),
            Some(cargo) => (format!("−{cargo}"), theme::BAD),
            None => ("Beaten".to_owned(), theme::BAD),
        };
        caption(pen, at, &text, plate, age);
    }
    if let Some(age) = during(age, 0.3, 0.62) {
        let pen = &mut pen.part(loser, 1.0);
        burst(&mut pen.scaled(0.7 + slowing(age)).faded(1.0 - age));
        sparks(pen, 2.2, [art::TIMBER, art::FLAME], age);
    }
    if let Some(cargo) = stolen
        && let Some(age) = during(age, 0.5, 0.85)
    {
        bale(&mut pen.part(thrown(loser, winner, age), 1.0), cargo.good);
    }
}

/// The goods run along the new route, and the port celebrates as they come in.
fn delivery(pen: &mut Pen, fort: Tile, good: Good, route: &[Tile], colour: Color32, age: f32) {
    for start in [0.0, 0.07, 0.14] {
        if let Some(age) = during(age, start, start + 0.4)
            && let Some(point) = along(route, age)
        {
            let pen = &mut pen.part(point - place(fort), 1.0);
            pen.glow(1.1, theme::HINT);
            bale(pen, good);
        }
    }
    if let Some(age) = during(age, 0.4, 1.0) {
        pen.faded(1.0 - age).glow(3.0, theme::HINT);
        shock(pen, 3.6, colour, age);
        sparks(pen, 3.4, [theme::HINT, colour], age);
    }
}

fn bale(pen: &mut Pen, good: Good) {
    pen.disc((0.0, 0.0), 0.42, theme::CARD, pen.outline());
    art::good(&mut pen.scaled(0.7), good);
}

fn burst(pen: &mut Pen) {
    for (x, y) in round(8, 1.0, |_| 1.0) {
        let spike = [(x, y), (-0.3 * y, 0.3 * x), (0.3 * y, -0.3 * x)];
        pen.polygon(&spike, art::FLAME, Stroke::NONE);
    }
    pen.disc((0.0, 0.0), 0.4, theme::HINT, Stroke::NONE);
}

/// Bits in two colours that fly apart and fall.
fn sparks(pen: &mut Pen, reach: f32, colours: [Color32; 2], age: f32) {
    const SPARKS: u8 = 20;
    for (spark, colour) in (0..SPARKS).zip(colours.into_iter().cycle()) {
        let distance = reach * (0.4 + 0.6 * f32::from(spark) / f32::from(SPARKS));
        let flight = Vec2::angled(GOLDEN_ANGLE * f32::from(spark)) * distance * slowing(age);
        let centre = flight + vec2(0.0, 0.8 * age * age);
        pen.faded(late_fade(age))
            .disc(centre.into(), 0.18 - 0.1 * age, colour, Stroke::NONE);
    }
}

/// Puffs that rise and thin out.
fn smoke(pen: &mut Pen, colour: Color32, age: f32) {
    for puff in 0..5_u8 {
        let drift =
            Vec2::angled(GOLDEN_ANGLE * f32::from(puff)) * 0.45 - vec2(0.0, 0.25 * f32::from(puff));
        let pen = &mut pen.faded(0.55 * (1.0 - age));
        pen.disc(
            (drift * slowing(age)).into(),
            0.2 + 0.3 * age,
            colour,
            Stroke::NONE,
        );
    }
}
