//! What is drawn over the position: a ship's reach and dangers, the path under the pointer, hints and robots' marks.

use archipelago_core::{Action, ArchipelagoView, Condition, Danger, Paths, Ship, Side, Tile};
use bevy_egui::egui::{Color32, Shape, Stroke};

use super::camera::place;
use super::chart::Chart;
use crate::ui::palette::{self, rgb};
use crate::ui::theme;

const PERIL: Color32 = rgb(0xe8503a);

/// Where a ship that can move could go.
pub(super) struct Course {
    pub ship: Ship,
    pub paths: Paths,
    danger: Danger,
}

impl Course {
    /// Works it out.
    pub(super) fn plot(view: &ArchipelagoView, ship: &Ship) -> Self {
        Self {
            ship: *ship,
            paths: view.paths(ship),
            danger: view.danger(),
        }
    }

    /// The chance that pirates could reach the ship on a tile. They leave a limping ship alone.
    pub(super) fn risk(&self, tile: Tile) -> f32 {
        if self.ship.condition == Condition::Limping {
            0.0
        } else {
            self.danger.chance(tile) as f32
        }
    }
}

impl Chart<'_> {
    /// Lights the tiles that a ship can reach or stay on. The more dangerous one is, the redder, and the larger its mark.
    pub(super) fn reach(&self, course: &Course) {
        for tile in course.paths.reachable().iter().chain([course.ship.at]) {
            let (pen, risk) = (self.on(tile), course.risk(tile));
            let fill = Color32::WHITE
                .lerp_to_gamma(PERIL, if risk > 0.0 { 0.2 + 0.6 * risk } else { 0.0 });
            pen.block(
                (-0.44, -0.44),
                (0.44, 0.44),
                0.14,
                fill.gamma_multiply(0.62),
                Stroke::NONE,
            );
            if risk > 0.0 {
                let warning = pen.part((0.0, 0.0), 0.1 + 0.18 * risk);
                warning.polygon(
                    &[(0.0, -1.0), (1.0, 0.8), (-1.0, 0.8)],
                    theme::BAD,
                    Stroke::NONE,
                );
            }
        }
    }

    /// The path to a tile: solid as far as the ship gets in this turn, and dotted beyond.
    pub(super) fn path(&self, paths: &Paths, to: Tile, colour: Color32) {
        let path = paths.path(to);
        let points = Vec::from_iter(path.iter().map(|&tile| self.pen.at(place(tile))));
        let Some(stop) = path
            .iter()
            .rposition(|&tile| paths.reachable().contains(tile))
        else {
            return;
        };
        self.pen
            .painter
            .line(points[..=stop].to_vec(), self.pen.stroke(0.22, theme::INK));
        self.pen
            .painter
            .line(points[..=stop].to_vec(), self.pen.stroke(0.11, colour));
        self.on(path[stop])
            .disc((0.0, 0.0), 0.24, colour, self.pen.stroke(0.06, theme::INK));
        let (gap, radius) = (0.4 * self.pen.size, 0.06 * self.pen.size);
        self.pen
            .painter
            .extend(Shape::dotted_line(&points[stop..], theme::INK, gap, radius));
    }

    /// A ring round a tile that stands out on any ground.
    pub(super) fn halo(&self, tile: Tile, colour: Color32) {
        self.on(tile)
            .ring(0.72, 0.2, theme::INK.gamma_multiply(0.75));
        self.on(tile).ring(0.72, 0.11, colour);
    }

    /// Points out an action of the team on turn.
    pub(super) fn action(&self, action: &Action, colour: Color32) {
        if let Action::Move { ship, to } = *action
            && let Some(ship) = self.view.ship(self.view.me(), ship)
        {
            self.path(&self.view.reach(ship), to, colour);
        }
        if let Some(tile) = subject(self.view, action) {
            self.halo(tile, colour);
        }
    }

    /// A robot's marks.
    pub(super) fn marks(&self) {
        for mark in self.scene.marks {
            let on_grid = u8::try_from(mark.at.0)
                .ok()
                .zip(u8::try_from(mark.at.1).ok());
            let Some(tile) = on_grid.and_then(|place| Tile::try_from(place).ok()) else {
                continue;
            };
            let (pen, colour) = (
                self.on(tile),
                Color32::from_rgb(mark.colour.0, mark.colour.1, mark.colour.2),
            );
            pen.block(
                (-0.5, -0.5),
                (0.5, 0.5),
                0.15,
                Color32::TRANSPARENT,
                pen.stroke(0.12, colour),
            );
            if !mark.text.is_empty() {
                pen.tag(
                    (0.0, -0.4),
                    0.42,
                    &mark.text,
                    palette::text_on(colour),
                    colour,
                );
            }
        }
    }
}

/// The tile that an action of the team on turn is about.
pub(super) fn subject(view: &ArchipelagoView, action: &Action) -> Option<Tile> {
    let beside = |ship, side: Side| view.ship(view.me(), ship)?.at.step(side);
    match *action {
        Action::Move { to, .. } => Some(to),
        Action::Build { harbour, .. } => Some(harbour),
        Action::Claim { ship, side }
        | Action::Load { ship, side, .. }
        | Action::Unload { ship, side, .. } => beside(ship, side),
        Action::Deliver { ship } => Some(view.ship(view.me(), ship)?.at),
        _ => None,
    }
}
