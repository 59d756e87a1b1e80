//! The wind compass and the moon, in the corners that the chart leaves free. They stay there when it is panned.

use std::f32::consts::{PI, TAU};

use bevy::prelude::{Component, Has, Query};
use bevy_egui::egui::{Color32, Painter, Rect, Stroke, Vec2, vec2};
use grab_game::View;
use grab_play::games::archipelago::rules::{Direction, ROUNDS_PER_MOON};
use grab_play::palette::rgb;

use super::art;
use super::pen::{Pen, sketch};
use super::shown::{Shown, ShownItem};
use crate::board::{BoardCamera, Mode, Placement};
use crate::ui::theme::{self, Colours};

/// An instrument's radius, as a share of the chart's width.
const RADIUS: f32 = 0.066;
/// On a smaller chart than this, the line with the rounds would lie over the one above it.
const ROOM_FOR_ROUNDS: f32 = 340.0;
const NIGHT: Color32 = theme::colour(rgb(0x2b3a55));
const MOONLIGHT: Color32 = theme::colour(rgb(0xfff6cf));

/// Gives a picture a compass. Other pictures have no instruments.
#[derive(Component)]
pub(super) struct WithCompass;

pub(super) fn paint(boards: Query<(Shown, &Placement, &BoardCamera, Has<WithCompass>)>) {
    for (shown, placement, camera, has_compass) in boards {
        let Some(painter) = placement.painter() else {
            continue;
        };
        if *shown.scene.mode != Mode::Picture {
            paint_in_corners(painter, camera.screen(), &shown);
        } else if has_compass {
            let picture = sketch(28.0, |pen| compass(pen, shown.view().wind()));
            picture.paint(painter, camera.screen().min + vec2(40.0, 40.0));
        }
    }
}

/// Paints the compass and the moon in the upper corners of the square that the chart takes.
fn paint_in_corners(painter: &Painter, screen: Rect, shown: &ShownItem) {
    let view = shown.view();
    let colours = theme::colours(painter.ctx());
    let side = screen.size().min_elem();
    let across = (screen.width() / 2.0).min(0.56 * side) - 0.1 * side;
    let down = 0.085 * side;

    let pirates_wind = shown
        .sailing
        .voyage()
        .and_then(|voyage| voyage.pirates_wind);
    let wind = sketch(RADIUS * side, |pen| match pirates_wind {
        Some(wind) => {
            compass(pen, wind);
            caption(pen, "Pirates' wind", colours);
        }
        None => {
            compass(pen, view.wind());
            caption(pen, &format!("Wind to {:?}", view.wind()), colours);
        }
    });
    wind.paint(painter, screen.center_top() + vec2(-across, down));

    let number = (view.round() - 1) / ROUNDS_PER_MOON + 1;
    let age = (view.round() - 1) % ROUNDS_PER_MOON;
    let calendar = sketch(RADIUS * side, |pen| {
        moon(pen, (age as f32 + 0.5) / ROUNDS_PER_MOON as f32);
        caption(
            pen,
            &format!("Moon {number} of {}", view.options().moons),
            colours,
        );
        if side < ROOM_FOR_ROUNDS {
            return;
        }
        let first = view.round() - age;
        let rounds = format!("rounds {first}–{}", first + ROUNDS_PER_MOON - 1);
        pen.tag((0.2, 1.8), 0.3, rounds, colours.faint_ink, colours.table);
    });
    calendar.paint(painter, screen.center_top() + vec2(across, down));
}

fn caption(pen: &mut Pen, text: &str, colours: &Colours) {
    pen.tag((0.0, 1.35), 0.3, text, colours.ink, colours.table);
}

/// An arrow that flies with the wind.
fn compass(pen: &mut Pen, wind: Direction) {
    let unit = |direction: Direction| {
        vec2(direction.offset().1 as f32, direction.offset().0 as f32).normalized()
    };
    pen.disc((0.0, 0.0), 0.96, theme::CARD, pen.stroke(0.1, art::BRASS));
    for (index, point) in Direction::ALL.map(unit).into_iter().enumerate() {
        let tip = point * if index % 2 == 0 { 0.9 } else { 0.62 };
        for (side, shade) in [(0.14, theme::LINE), (-0.14, theme::SAND)] {
            let shoulder = 0.2 * point + side * point.rot90();
            pen.polygon(
                &[(0.0, 0.0), shoulder.into(), tip.into()],
                shade,
                Stroke::NONE,
            );
        }
    }
    let along = unit(wind);
    let across = unit(wind).rot90();
    let point = |ahead: f32, aside: f32| (along * ahead + across * aside).into();
    pen.line([point(-0.7, 0.0), point(0.2, 0.0)], 0.2, theme::ACCENT);
    pen.polygon(
        &[point(0.8, 0.0), point(0.1, -0.4), point(0.1, 0.4)],
        theme::ACCENT,
        Stroke::NONE,
    );
}

/// The moon at a share of its cycle: new at 0, full at a half.
fn moon(pen: &mut Pen, phase: f32) {
    const CORNERS: u8 = 16;
    pen.disc((0.0, 0.0), 0.96, NIGHT, pen.stroke(0.1, art::BRASS));
    let pen = &mut pen.scaled(0.72);
    let shadow = NIGHT.lerp_to_gamma(MOONLIGHT, 0.15);
    let bulge = (phase * TAU).cos();
    let arc = |width: f32| {
        let angles = (0..=CORNERS).map(|corner| PI * f32::from(corner) / f32::from(CORNERS));
        angles.map(move |angle| (width * angle.sin(), -angle.cos()))
    };
    pen.disc((0.0, 0.0), 1.0, shadow, Stroke::NONE);
    pen.polygon(
        &Vec::from_iter(arc(if phase < 0.5 { 1.0 } else { -1.0 })),
        MOONLIGHT,
        Stroke::NONE,
    );
    // The line between day and night is half an ellipse: a dark one bites a crescent, a light one swells the half.
    let fill = if bulge > 0.0 { shadow } else { MOONLIGHT };
    pen.ellipse(Vec2::new(bulge.abs(), 1.0), fill);
}
