//! Vessels, seen from the side with their bows to the east, and their badges.

use std::f32::consts::PI;

use bevy_egui::egui::{Color32, Stroke};
use grab_play::games::archipelago::rules::{Condition, ShipKind, Team};

use super::colours::{PURPLE, TAR, TIMBER, rgb, shaded};
use crate::games::archipelago::pen::{Pen, Point};
use crate::ui::theme;

const CANVAS: Color32 = rgb(0xfffaec);
const OAK: Color32 = rgb(0xb9803f);
const BLOOD: Color32 = rgb(0xc42b26);
/// How far a full sail bulges.
const BELLY: f32 = 0.07;

/// A team's ship, with sails of its colour.
pub(crate) fn ship(pen: &mut Pen, kind: ShipKind, colour: Color32) {
    match kind {
        ShipKind::Catamaran => catamaran(pen, colour),
        ShipKind::Warship => {
            let edge = pen.outline();
            mast(pen, -0.24, -0.54, CANVAS);
            mast(pen, 0.14, -0.68, colour);
            pen.polygon(&[(0.3, -0.42), (0.64, 0.06), (0.36, 0.08)], CANVAS, edge);
            square_sail(pen, (-0.42, -0.4), (-0.1, 0.06), colour, edge);
            square_sail(pen, (-0.06, -0.53), (0.3, 0.08), colour, edge);
            hull(pen, 0.42, TIMBER, theme::HINT, edge);
            for x in [-0.28, -0.04, 0.2] {
                pen.disc((x, 0.32), 0.04, TAR, Stroke::NONE);
            }
        }
        ShipKind::Cargoship => {
            let edge = pen.outline();
            mast(pen, 0.0, -0.68, colour);
            square_sail(pen, (-0.38, -0.52), (0.36, 0.02), colour, edge);
            pen.line([(-0.3, -0.25), (0.42, -0.25)], 0.11, CANVAS);
            for x in [-0.2, 0.02, 0.24] {
                pen.block((x, 0.02), (x + 0.18, 0.2), 0.0, rgb(0xe6c48a), edge);
            }
            hull(pen, 0.5, OAK, TIMBER, edge);
        }
    }
}

fn catamaran(pen: &mut Pen, colour: Color32) {
    let edge = pen.outline();
    let float = |pen: &mut Pen, fill| {
        pen.polygon(
            &[(-0.46, 0.0), (0.54, -0.03), (0.36, 0.14), (-0.38, 0.14)],
            fill,
            edge,
        );
    };
    float(&mut pen.part((0.06, 0.17), 0.86), OAK);
    mast(pen, 0.06, -0.68, colour);
    let mainsail = [
        (0.03, -0.6),
        (0.03, 0.12),
        (-0.48, 0.12),
        (-0.37, -0.16),
        (-0.2, -0.42),
    ];
    pen.polygon(&mainsail, colour, edge);
    pen.polygon(
        &[(0.11, -0.5), (0.36, -0.2), (0.48, 0.1), (0.11, 0.08)],
        CANVAS,
        edge,
    );
    float(&mut pen.part((-0.04, 0.3), 1.0), CANVAS);
    pen.line([(-0.42, 0.36), (0.38, 0.35)], 0.04, colour);
}

/// A pirate ship. Its pale edge shows on a dark sea.
pub(crate) fn pirate(pen: &mut Pen) {
    let edge = pen.stroke(0.03, rgb(0xc9d2d8));
    mast(pen, 0.0, -0.7, BLOOD);
    pen.polygon(
        &[(0.3, -0.4), (0.64, 0.06), (0.36, 0.08)],
        BLOOD,
        Stroke::NONE,
    );
    square_sail(pen, (-0.38, -0.54), (0.3, 0.08), TAR, edge);
    hull(pen, 0.44, TAR, BLOOD, edge);
    skull(&mut pen.part((0.03, -0.24), 0.62), Color32::WHITE, TAR);
}

/// The tax ship: white and gold, with a crown on a purple sail.
pub(crate) fn tax_ship(pen: &mut Pen) {
    let edge = pen.outline();
    mast(pen, 0.0, -0.7, theme::HINT);
    square_sail(pen, (-0.42, -0.56), (0.36, 0.06), PURPLE, edge);
    hull(pen, 0.48, CANVAS, theme::HINT, edge);
    for x in [-0.14, 0.04, 0.22] {
        let point = [(x, -0.44), (x + 0.1, -0.18), (x - 0.1, -0.18)];
        pen.polygon(&point, theme::HINT, Stroke::NONE);
    }
    pen.block((-0.22, -0.2), (0.3, -0.08), 0.02, theme::HINT, Stroke::NONE);
}

/// A mast with a pennant.
fn mast(pen: &mut Pen, x: f32, top: f32, pennant: Color32) {
    pen.line([(x, top), (x, 0.3)], 0.04, TIMBER);
    let cloth = [(x, top - 0.02), (x + 0.24, top + 0.04), (x, top + 0.1)];
    pen.polygon(&cloth, pennant, Stroke::NONE);
}

/// A sail between two corners, with the wind in it.
fn square_sail(
    pen: &mut Pen,
    (left, top): Point,
    (right, bottom): Point,
    cloth: Color32,
    edge: Stroke,
) {
    let side = |x: f32| {
        [0.0, 0.25, 0.5, 0.75, 1.0]
            .map(|down: f32| (x + BELLY * (PI * down).sin(), top + down * (bottom - top)))
    };
    let outline = Vec::from_iter(side(right).into_iter().chain(side(left).into_iter().rev()));
    pen.blob(&outline, cloth, edge);
    pen.line(side(left + 0.06), 0.07, shaded(cloth));
}

fn hull(pen: &mut Pen, keel: f32, planks: Color32, stripe: Color32, edge: Stroke) {
    pen.block((-0.56, 0.03), (-0.3, 0.2), 0.02, planks, edge);
    let outline = [
        (-0.56, 0.16),
        (0.62, 0.12),
        (0.5, keel - 0.13),
        (0.34, keel),
        (-0.4, keel),
        (-0.52, keel - 0.12),
    ];
    pen.polygon(&outline, planks, edge);
    pen.line([(-0.52, 0.23), (0.54, 0.2)], 0.045, stripe);
}

pub(super) fn skull(pen: &mut Pen, bone: Color32, hollow: Color32) {
    pen.disc((0.0, -0.06), 0.3, bone, Stroke::NONE);
    pen.block((-0.16, 0.1), (0.16, 0.36), 0.04, bone, Stroke::NONE);
    for x in [-0.12, 0.12] {
        pen.disc((x, -0.04), 0.08, hollow, Stroke::NONE);
    }
}

/// A badge for a ship that is limping, or the turns that it has left in the yard.
pub(crate) fn condition(pen: &mut Pen, condition: Condition) {
    match condition {
        Condition::Sound => {}
        Condition::Limping => pen.tag((-0.45, -0.4), 0.38, "!", Color32::WHITE, theme::BAD),
        Condition::InYard(turns) => pen.tag((-0.45, -0.4), 0.38, turns, Color32::WHITE, TIMBER),
    }
}

/// The first letter of a team, for those who cannot tell the colours apart.
pub(crate) fn initial(pen: &mut Pen, team: Team, colour: Color32) {
    let letter: String = team.to_string().chars().take(1).collect();
    pen.tag((-0.45, 0.45), 0.36, letter, theme::text_on(colour), colour);
}
