//! The armies of the moves that are being shown: they march in columns, and an attack that fails recoils.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Pos2, Shape, Stroke, Vec2, vec2};
use grab_play::games::grab::rules::{Grab, MoveResult};

use super::geography::{Geography, Map};
use super::pen::{FINDABLE, Pen};
use super::sequence::{AFTERMATH, MARCH, Sequence, Source, Stage, Step};
use crate::board::{BoardScene, Layer};
use crate::frame::Present;
use crate::ui::theme;

/// Above the arrows and the hint.
const Z: f32 = 6.0;
/// The seconds by which each soldier follows the one before.
const FOLLOWING: f32 = 0.055;
/// A column has one more soldier for each of these numbers of armies that march.
const COLUMN_STEPS: [u32; 4] = [1, 4, 9, 18];
/// The seconds in which a soldier appears, and vanishes.
const POPPING: f32 = 0.05;
const SPARKS: u8 = 7;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, draw.in_set(Present::Scenes));
}

#[derive(Component, Default)]
struct Marches;

fn draw(boards: Query<(BoardScene<Grab>, &Map, Ref<Sequence>)>, mut layer: Layer<Marches>) {
    for (scene, map, sequence) in boards {
        if !sequence.is_changed() {
            continue;
        }
        let scale = scene.scale.points_per_unit;
        let mut pen = Pen::new(map, &scene.scale);
        for step in sequence.steps() {
            if step.stage == Stage::Waiting {
                continue;
            }
            let colour = scene.colour(step.seat);
            if map.spacing() * scale < FINDABLE {
                pen.shapes
                    .extend(beacon(step, map.label(step.target.country) * scale, colour));
                continue;
            }
            if step.stage == Stage::Arrived && !step.is_conquest() {
                // The country that has held, or has been reinforced, lights up.
                let glow = (1.0 - step.aftermath()).powi(2);
                let country = step.target.country;
                pen.fill(country, Color32::WHITE.gamma_multiply(0.3 * glow));
                if step.result.defender().is_some() {
                    pen.outline(country, 5.0, Color32::WHITE.gamma_multiply(glow));
                }
            }
            for source in &step.sources {
                let column = Column::new(map, scale, step, source);
                column.draw(&mut pen.shapes, step, colour);
            }
        }
        layer.draw(scene.board, Z, pen.shapes);
    }
}

/// Where countries are too small for soldiers, a ring closes in on the target.
fn beacon(step: &Step, centre: Pos2, colour: Color32) -> [Shape; 2] {
    let progress = step.age / (MARCH + AFTERMATH);
    let radius = FINDABLE * (1.0 + 2.0 * (1.0 - progress).powi(3));
    [(5.0, theme::CARD), (2.5, colour)].map(|stroke| Shape::circle_stroke(centre, radius, stroke))
}

/// The soldiers from one source. All is in points.
struct Column {
    start: Pos2,
    /// To the target's label.
    way: Vec2,
    /// The share of that way after which the border comes.
    border: f32,
    soldiers: usize,
    /// Half a soldier's height.
    size: f32,
}

impl Column {
    fn new(map: &Geography, scale: f32, step: &Step, source: &Source) -> Self {
        let home = source.holding.country;
        let target = step.target.country;
        let way = map.way(home, target) * scale;
        let steps = COLUMN_STEPS.iter();
        Self {
            // Measured from the target, so that a move across the map's edge stays in one piece.
            start: map.label(target) * scale - way,
            way,
            border: map.border_share(home, target),
            soldiers: steps.filter(|&&armies| source.marching >= armies).count(),
            size: (map.spacing() * scale / 7.0).clamp(5.0, 19.0),
        }
    }

    fn draw(&self, shapes: &mut Vec<Shape>, step: &Step, colour: Color32) {
        let is_repelled = matches!(step.result, MoveResult::Repelled { .. });
        for place in 0..self.soldiers {
            let age = step.age - FOLLOWING * place as f32;
            let (along, height, presence) = if is_repelled {
                self.charge(age)
            } else {
                self.march(age)
            };
            // They walk in two files.
            let file = if place % 2 == 0 { 0.35 } else { -0.35 };
            let aside = self.way.normalized().rot90() * file * self.size;
            let feet = self.start + self.way * along + aside;
            let presence = presence
                .min(age / POPPING)
                .min(8.0 * (1.0 - step.aftermath()));
            if presence > 0.2 {
                soldier(
                    shapes,
                    feet,
                    height * self.size,
                    self.size * presence.min(1.0),
                    colour,
                );
            }
        }
        if is_repelled && step.stage == Stage::Arrived {
            self.sparks(shapes, step.aftermath());
        }
    }

    /// For a soldier who set out `age` seconds ago: his share of the way, how high he hops, and how much is left of him.
    /// He crosses the border when the move arrives, and goes on to the middle of the target.
    fn march(&self, age: f32) -> (f32, f32, f32) {
        const INWARD: f32 = 0.16;
        let along = if age < MARCH {
            self.border * age / MARCH
        } else {
            self.border.lerp(1.0, (age - MARCH) / INWARD)
        };
        (along, hop(age), (MARCH + INWARD - age) / POPPING)
    }

    /// The same for one who runs at the border, and is thrown back from it.
    fn charge(&self, age: f32) -> (f32, f32, f32) {
        const FLIGHT: f32 = 0.22;
        if age < MARCH {
            return (self.border * (age / MARCH).powf(1.5), hop(age), 1.0);
        }
        let flown = ((age - MARCH) / FLIGHT).min(1.0);
        let along = self.border * (1.0 - 0.85 * EaseFunction::QuadraticOut.sample_clamped(flown));
        (along, 1.6 * (PI * flown).sin(), 3.0 * (1.0 - flown))
    }

    /// Where the column has struck the border.
    fn sparks(&self, shapes: &mut Vec<Shape>, aftermath: f32) {
        let progress = 1.6 * aftermath;
        if progress >= 1.0 {
            return;
        }
        let centre = self.start + self.way * self.border;
        let reach = self.size * (1.2 + 1.8 * progress.sqrt());
        for spark in 0..SPARKS {
            let outward =
                Vec2::angled(self.way.angle() + TAU * f32::from(spark) / f32::from(SPARKS));
            let ends = [progress.max(0.25), 1.0].map(|share| centre + outward * reach * share);
            shapes.push(Shape::line_segment(ends, (0.42 * self.size, theme::INK)));
            shapes.push(Shape::line_segment(ends, (0.26 * self.size, theme::HINT)));
        }
    }
}

fn hop(age: f32) -> f32 {
    const STRIDE: f32 = 0.11;
    0.4 * (PI * age / STRIDE).sin().abs()
}

/// A pawn with a light edge, which shows on land of its own colour, and its shadow.
fn soldier(shapes: &mut Vec<Shape>, place: Pos2, height: f32, size: f32, colour: Color32) {
    let shadow = vec2(0.8, 0.32) * size;
    shapes.push(Shape::ellipse_filled(
        place + vec2(0.15, 0.9) * size,
        shadow,
        Color32::from_black_alpha(70),
    ));
    let middle = place - vec2(0.0, height);
    let body = [(-0.24, -0.25), (0.24, -0.25), (0.56, 0.8), (-0.56, 0.8)];
    let body = body.map(|(x, y)| middle + vec2(x, y) * size);
    let head = middle - vec2(0.0, 0.55 * size);
    let deep = colour.lerp_to_gamma(theme::INK, 0.25);
    for (swelling, fill) in [(0.2 * size, theme::CARD), (0.0, deep)] {
        let edge = Stroke::new(2.0 * swelling, fill);
        shapes.push(Shape::convex_polygon(body.to_vec(), fill, edge));
        shapes.push(Shape::circle_filled(head, 0.44 * size + swelling, fill));
    }
}
