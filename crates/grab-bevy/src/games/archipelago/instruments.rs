//! The wind compass, the moon and the warning of an elimination, in the corners that the chart leaves free.

use std::f32::consts::{PI, TAU};

use archipelago_core::{
    Archipelago, ArchipelagoView, Direction, ELIMINATION_ROUNDS, LAST_ROUND, ROUNDS_PER_MOON, Team,
};
use bevy_egui::egui::{Color32, Painter, Rect, Shape, Stroke, Vec2, vec2};
use grab_game::View;

use super::art;
use super::pen::Pen;
use crate::board::Scene;
use crate::ui::palette::rgb;
use crate::ui::theme;
use crate::ui::widgets::counted;

/// The rounds before an elimination from which it is announced.
const NOTICE: u32 = 5;
/// An instrument's radius, as a share of the chart's width.
const RADIUS: f32 = 0.066;
const NIGHT: Color32 = rgb(0x2b3a55);
const MOONLIGHT: Color32 = rgb(0xfff6cf);

/// Paints the compass and the moon in the upper corners of the square that the chart takes.
pub(super) fn paint(
    painter: &Painter,
    screen: Rect,
    view: &ArchipelagoView,
    pirates_wind: Option<Direction>,
) {
    let side = screen.size().min_elem();
    let corner = |x: f32| {
        let across = (screen.width() / 2.0).min(0.56 * side) - 0.1 * side;
        Pen {
            painter,
            centre: screen.center_top() + vec2(x * across, 0.085 * side),
            size: RADIUS * side,
        }
    };
    let wind = pirates_wind.unwrap_or(view.wind());
    compass(corner(-1.0), wind);
    caption(
        corner(-1.0),
        if pirates_wind.is_some() {
            "Pirates' wind".into()
        } else {
            format!("Wind to {wind:?}")
        },
    );
    let (moons, phase) = (
        (view.round() - 1) / ROUNDS_PER_MOON,
        (view.round() - 1) % ROUNDS_PER_MOON,
    );
    moon(corner(1.0), (phase as f32 + 0.5) / ROUNDS_PER_MOON as f32);
    caption(
        corner(1.0),
        format!("Moon {} of {}", moons + 1, LAST_ROUND / ROUNDS_PER_MOON),
    );
}

fn caption(pen: Pen, text: String) {
    pen.tag((0.0, 1.35), 0.3, text, theme::INK, theme::SAND);
}

/// An arrow that flies with the wind.
pub(super) fn compass(pen: Pen, wind: Direction) {
    let unit = |direction: Direction| {
        vec2(direction.offset().1 as f32, direction.offset().0 as f32).normalized()
    };
    pen.disc((0.0, 0.0), 1.0, theme::CARD, pen.stroke(0.05, art::DEEP));
    for point in Direction::ALL.map(unit) {
        pen.line([(0.84 * point).into(), point.into()], 0.04, art::DEEP);
    }
    let (along, across) = (unit(wind), unit(wind).rot90());
    let point = |ahead: f32, aside: f32| (along * ahead + across * aside).into();
    pen.line([point(-0.7, 0.0), point(0.2, 0.0)], 0.2, theme::ACCENT);
    pen.polygon(
        &[point(0.8, 0.0), point(0.1, -0.4), point(0.1, 0.4)],
        theme::ACCENT,
        Stroke::NONE,
    );
}

/// The moon at a share of its cycle: new at 0, full at a half.
fn moon(pen: Pen, phase: f32) {
    const CORNERS: u8 = 16;
    pen.disc((0.0, 0.0), 1.0, NIGHT, Stroke::NONE);
    let pen = pen.part((0.0, 0.0), 0.72);
    let (shadow, bulge) = (NIGHT.lerp_to_gamma(MOONLIGHT, 0.15), (phase * TAU).cos());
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
    let radii = Vec2::new(bulge.abs(), 1.0) * pen.size;
    let fill = if bulge > 0.0 { shadow } else { MOONLIGHT };
    pen.painter
        .add(Shape::ellipse_filled(pen.centre, radii, fill));
}

/// An elimination that is near.
pub(super) struct Threat {
    /// The round after which it comes.
    round: u32,
    /// The teams with the lowest score.
    pub last: Vec<Team>,
}

impl Threat {
    /// The elimination that the position should warn of, if any.
    pub(super) fn of(view: &ArchipelagoView) -> Option<Threat> {
        let near = |round: &u32| (view.round()..view.round() + NOTICE).contains(round);
        let round = ELIMINATION_ROUNDS
            .into_iter()
            .find(near)
            .filter(|_| view.outcome().is_none())?;
        let lowest = view.teams().map(|team| view.points(team)).min();
        Some(Threat {
            round,
            last: view
                .teams()
                .filter(|&team| Some(view.points(team)) == lowest)
                .collect(),
        })
    }

    /// Whether it comes at the end of this round.
    pub(super) fn is_due(&self, view: &ArchipelagoView) -> bool {
        self.round == view.round()
    }

    /// The warning.
    pub(super) fn words(&self, scene: &Scene<Archipelago>) -> String {
        let when = match self.round - scene.view.round() {
            0 => "after this round".to_owned(),
            rounds => format!("in {}", counted(rounds + 1, "round", "rounds")),
        };
        let names = Vec::from_iter(self.last.iter().map(|team| scene.name(team.seat())));
        format!(
            "The lowest score is out {when}. Last now: {}.",
            names.join(", ")
        )
    }
}

#[cfg(test)]
mod tests {
    use archipelago_core::Scenario;

    use super::*;

    #[test]
    fn an_elimination_is_announced_for_five_rounds() {
        let threat = |round| {
            Threat::of(
                &Scenario::new()
                    .round(round)
                    .points(Team::East, -1)
                    .build()
                    .unwrap(),
            )
        };
        assert_eq!(
            Vec::from_iter((1..=40).filter(|&round| threat(round).is_some())),
            [28, 29, 30, 31, 32]
        );
        assert_eq!(threat(48).unwrap().last, [Team::East]);
    }
}
