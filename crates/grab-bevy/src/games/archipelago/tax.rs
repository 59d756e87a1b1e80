//! The tax ship: its course on the chart, what is said of it, and the button that makes it a gift.

use bevy_egui::egui::{Color32, RichText, Ui};
use grab_play::games::archipelago::landmarks;
use grab_play::games::archipelago::rules::{
    Action, Archipelago, ArchipelagoView, IllegalAction, ROUNDS_PER_MOON, Ship, TaxShip,
};
use grab_play::words::{counted, sentence};

use super::art;
use super::grid::place;
use super::lit_button::lit_button;
use super::pen::{Pen, Point};
use super::requests::Requests;
use crate::board::BoardSceneItem;
use crate::ui::Tip;

/// The radius of the ring round the target.
const RING: f32 = 0.78;

/// A dotted line from the tax ship to its target, and a ring round that with what it stands to lose.
pub(super) fn draw_course(pen: &mut Pen, view: &ArchipelagoView, is_sailing: bool) {
    let Some(&TaxShip {
        at,
        target: Some(target),
        ..
    }) = view.tax_ship()
    else {
        return;
    };
    if !is_sailing {
        let heading = (place(target) - place(at)).normalized();
        let ends: [Point; 2] = [place(at).into(), (place(target) - RING * heading).into()];
        pen.dotted_line(&ends, 0.1, Color32::WHITE);
        pen.dotted_line(&ends, 0.07, art::PURPLE);
    }
    let pen = &mut pen.on(target);
    target_ring(pen);
    if let Some((_, tax)) = view.tax_due()
        && pen.size >= art::ROOM_FOR_NAMES
    {
        let side = if target.row() < 2 { 1.0 } else { -1.0 };
        let text = format!("Tax {}", tax.quantity);
        pen.tag((0.0, 1.05 * side), 0.48, text, Color32::WHITE, art::PURPLE);
    }
}

/// The ring round the tax ship's target.
pub(super) fn target_ring(pen: &mut Pen) {
    pen.ring(RING, 0.18, Color32::WHITE);
    pen.ring(RING, 0.11, art::PURPLE);
}

/// What gifts earn, for Help and the tile card.
pub(super) fn gift_terms() -> String {
    format!(
        "A ship beside it may give cargo: a point for {} goods, up to {} points in each moon of {ROUNDS_PER_MOON} rounds. The leader cannot give.",
        TaxShip::GOODS_PER_POINT,
        TaxShip::POINTS_PER_MOON
    )
}

/// A title and some lines about the tax ship.
pub(super) fn describe(scene: &BoardSceneItem<Archipelago>, tax_ship: &TaxShip) -> Vec<String> {
    let view = scene.view();
    let errand = match (tax_ship.target, view.tax_due()) {
        (Some(target), Some((team, tax))) => format!(
            "Sailing to {} ({}) to take half, now {tax}. It has {} left for that.",
            landmarks::name(view, target),
            scene.name(team.seat()),
            counted(tax_ship.moves_left, "turn", "turns")
        ),
        _ => "It picks the leader's fullest store when it is back at Central.".to_owned(),
    };
    vec!["Tax ship".to_owned(), errand, gift_terms()]
}

/// For a laden ship beside the tax ship: a button for each gift that it can make, or why there is none.
pub(super) fn gift_buttons(
    ui: &mut Ui,
    view: &ArchipelagoView,
    ship: &Ship,
    requests: &mut Requests,
) {
    let Some(cargo) = ship.cargo else {
        return;
    };
    let gift = |points: u8| Action::Gift {
        ship: ship.kind,
        quantity: points * TaxShip::GOODS_PER_POINT,
    };
    match view.check(&gift(1)) {
        Ok(()) => {}
        Err(IllegalAction::NoTaxShip | IllegalAction::NotBesideTaxShip(_)) => return,
        Err(reason) => {
            let text = format!("No gift: {reason}");
            ui.label(RichText::new(sentence(text)).size(12.5));
            return;
        }
    }
    ui.horizontal_wrapped(|ui| {
        art::icon(ui, 22.0, art::tax_ship);
        for points in
            (1..=TaxShip::POINTS_PER_MOON).filter(|&points| view.check(&gift(points)).is_ok())
        {
            let quantity = points * TaxShip::GOODS_PER_POINT;
            let earned = counted(points, "point", "points");
            let tip = format!(
                "Give {quantity} {} to the tax ship, for {earned}.",
                cargo.good
            );
            if lit_button(ui, &format!("Give {quantity}"))
                .tip(tip)
                .clicked()
            {
                requests.play(gift(points));
            }
        }
    });
}
