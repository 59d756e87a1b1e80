//! The market: its stalls on the chart, what is said of it, and the buttons that barter.

use bevy_egui::egui::{Color32, RichText, Stroke, Ui};
use grab_play::games::archipelago::rules::{
    Action, ArchipelagoView, Cargo, Good, IllegalAction, Market, Port, Ship,
};
use grab_play::words::sentence;

use super::art;
use super::lit_button::lit_button;
use super::pen::Pen;
use super::requests::Requests;
use crate::ui::{Tip, theme, widgets};

/// The stalls beside the central fort, and their sign. They are pale until the market opens.
pub(super) fn draw(pen: &mut Pen, view: &ArchipelagoView, lettering: Color32) {
    let Some(round) = view.options().market_round() else {
        return;
    };
    let pen = &mut pen.on(Market::FORT);
    let opacity = if view.is_market_open() { 1.0 } else { 0.45 };
    for x in [-1.0, 1.0] {
        stall(&mut pen.part((x, -1.0), 1.0).faded(opacity));
    }
    if pen.size < art::ROOM_FOR_NAMES {
        return;
    }
    let name = if view.is_market_open() {
        "Market".to_owned()
    } else {
        format!("Market from round {round}")
    };
    // Text lies over everything else, so it fades where it would hide a vessel or a whirlpool.
    let mut afloat = view.occupied().iter();
    let is_in_the_way = afloat.any(|tile| matches!(Market::FORT.offset_to(tile), (2, -3..=3)));
    let opacity = if is_in_the_way { 0.4 } else { 1.0 };
    pen.faded(opacity).text((0.0, 2.05), 0.55, name, lettering);
}

/// A counter under a striped awning.
pub(super) fn stall(pen: &mut Pen) {
    for x in [-0.36, 0.36] {
        pen.line([(x, -0.1), (x, 0.36)], 0.06, art::TIMBER);
    }
    pen.block((-0.4, 0.14), (0.4, 0.38), 0.03, art::BRASS, pen.outline());
    let awning = [(-0.34, -0.42), (0.34, -0.42), (0.5, -0.06), (-0.5, -0.06)];
    pen.polygon(&awning, Color32::WHITE, pen.outline());
    for left in [-1.0, -0.2, 0.6] {
        let right = left + 0.4;
        let stripe = [
            (0.34 * left, -0.42),
            (0.34 * right, -0.42),
            (0.5 * right, -0.06),
            (0.5 * left, -0.06),
        ];
        pen.polygon(&stripe, theme::BAD, Stroke::NONE);
    }
}

/// The market's terms, for Help and the tile card.
pub(super) fn terms() -> String {
    format!(
        "A ship in one of its harbours may barter all its cargo for another good, {} for every {}.",
        Market::RECEIVED,
        Market::GIVEN
    )
}

/// A title and some lines about the central fort, if it has a market.
pub(super) fn describe(view: &ArchipelagoView) -> Option<Vec<String>> {
    let round = view.options().market_round()?;
    let mut lines = vec!["Central's market".to_owned()];
    if !view.is_market_open() {
        lines.push(format!("It opens in round {round}."));
    }
    lines.push(terms());
    let points = view.route_length(Market::FORT, Port::Narwhal);
    lines.push(format!(
        "A good that you do not make gets its route from here, for about {points} points."
    ));
    Some(lines)
}

/// For a laden ship in a harbour of the market: a button for each good that it can take, or why there is none.
pub(super) fn barter_buttons(
    ui: &mut Ui,
    view: &ArchipelagoView,
    ship: &Ship,
    requests: &mut Requests,
) {
    let Some(given) = ship.cargo else {
        return;
    };
    let barter = |good| Action::Barter {
        ship: ship.kind,
        good,
    };
    let others = Vec::from_iter(Good::ALL.into_iter().filter(|&good| good != given.good));
    match view.check(&barter(others[0])) {
        Ok(()) => {}
        Err(IllegalAction::NoMarket) => return,
        Err(_) if !Market::has_harbour(ship.at) => return,
        Err(reason) => {
            ui.label(RichText::new(sentence(reason)).size(12.5));
            return;
        }
    }
    let quantity = Market::goods_for(given.quantity);
    ui.label(RichText::new(format!("Barter the {given} for {quantity} of:")).size(12.5));
    ui.horizontal_wrapped(|ui| {
        for good in others {
            let received = Cargo { good, quantity };
            let (button, tip) = match buyer(view, ship, received) {
                Some(port) => (
                    lit_button(ui, &good.to_string()),
                    format!("Take {received}, which is enough for {port}."),
                ),
                None => (
                    ui.button(good.to_string()),
                    format!("Take {received}. That fills no contract that is open to you."),
                ),
            };
            let button = widgets::named(button, &format!("Barter for {good}"));
            if button.tip(tip).clicked() {
                requests.play(barter(good));
            }
        }
    });
}

/// A port that would take some cargo from a ship's team.
fn buyer(view: &ArchipelagoView, ship: &Ship, cargo: Cargo) -> Option<Port> {
    view.open_contracts()
        .filter(|contract| contract.good == cargo.good && contract.amount <= cargo.quantity)
        .map(|contract| contract.port)
        .find(|&port| !view.serves(ship.team, port))
}
