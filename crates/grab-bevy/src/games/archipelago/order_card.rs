//! The card in the side panel with the selected ship: its standing order, and a button for each thing that it can do.

use bevy_egui::egui::{Button, Label, RichText, Ui, vec2};
use grab_play::games::archipelago::actions::{describe, good_of};
use grab_play::games::archipelago::landmarks;
use grab_play::games::archipelago::rules::{
    Action, Archipelago, ArchipelagoView, Condition, IllegalAction, Port, Ship, ShipKind,
};
use grab_play::games::archipelago::standing::StandingOrder;
use grab_play::words::{caption, sentence};

use super::helm::{Helm, Passages};
use super::input::next_ship;
use super::lit_button::lit_button;
use super::orders::{self, Order, OrderError, Quantities};
use super::requests::Requests;
use super::selection::Selection;
use super::{art, inspect, market, tax};
use crate::board::BoardSceneItem;
use crate::ui::{Tip, fit, touch, widgets};

/// The height of the ship, its standing order and two rows of buttons.
const CARD_HEIGHT: f32 = 98.0;

/// What the card shows and edits.
pub(super) struct Choices<'a> {
    pub selection: &'a mut Selection,
    pub helm: &'a mut Helm,
    pub passages: &'a Passages,
}

/// Fills the card.
pub(super) fn show(
    ui: &mut Ui,
    scene: &BoardSceneItem<Archipelago>,
    choices: Choices,
    requests: &mut Requests,
) {
    // The card keeps its height between turns, so that the panel below it holds still.
    let is_small = fit::is_small(ui.ctx());
    ui.set_min_height(if is_small {
        2.0 * fit::FINGER
    } else {
        CARD_HEIGHT
    });
    let Choices {
        selection,
        helm,
        passages,
    } = choices;
    let Some(ship) = selection.ship(scene) else {
        ui.label(widgets::faint("Your ships await your next turn."));
        return;
    };
    let view = scene.view();
    ui.spacing_mut().item_spacing = vec2(3.0, 2.0);
    if !fit::is_for_fingers(ui.ctx()) {
        ui.spacing_mut().button_padding = vec2(6.0, 2.0);
        ui.spacing_mut().interact_size = vec2(24.0, 24.0);
    }
    ui.horizontal(|ui| {
        let colour = scene.colour(ship.team.seat());
        art::icon(ui, 22.0, |pen| art::ship(pen, ship.kind, colour));
        ui.label(widgets::strong(caption(&ship.kind.to_string())));
        widgets::from_right(ui, |ui| {
            if stay_button(ui, helm.of(ship)) {
                selection.toggle_stay(view, ship, helm);
            }
            // A small window has no list of the ships in sight.
            if is_small
                && view.fleet(view.me()).count() > 1
                && widgets::action(ui, true, "Next", "Select your next ship (S)")
            {
                *selection = Selection::of(next_ship(view, ship.kind));
            }
            let state = widgets::faint(inspect::ship_state(ship));
            widgets::from_left(ui, |ui| ui.add(Label::new(state).truncate()));
        });
    });
    let standing = touch::worded(ui.ctx(), &standing(view, ship, helm, passages));
    let standing = |ui: &mut Ui| ui.add(Label::new(widgets::faint(&standing)).wrap());
    if !is_small {
        standing(ui);
    }

    let top = ui.cursor().top();
    for order in Order::ALL {
        for action in order.actions(view, ship.kind).unwrap_or_default() {
            ui.horizontal(|ui| {
                order_row(ui, view, order, action, &mut selection.quantities, requests)
            });
        }
    }
    market::barter_buttons(ui, view, ship, requests);
    tax::gift_buttons(ui, view, ship, requests);
    shipyard(ui, view, selection);
    if ui.cursor().top() == top
        && let Some(obstacle) = obstacle(view, ship)
    {
        ui.label(RichText::new(sentence(obstacle)).size(12.5));
    }
    // Where room is short, the buttons come first.
    if is_small {
        standing(ui);
    }
}

/// Returns whether it was clicked.
fn stay_button(ui: &mut Ui, order: Option<StandingOrder>) -> bool {
    let is_staying = order == Some(StandingOrder::Stay);
    let tip = "Keep this ship where it is, turn after turn, until you give it a move (Space)";
    ui.add(Button::new("Stay").selected(is_staying))
        .tip(tip)
        .clicked()
}

/// What a ship has been told, or can be.
fn standing(view: &ArchipelagoView, ship: &Ship, helm: &Helm, passages: &Passages) -> String {
    if let Some(passage) = passages.of(ship) {
        let place = landmarks::name(view, passage.destination);
        return format!("{}: {place}", caption(&passage.arrival()));
    }
    match (helm.of(ship), ship.condition) {
        (Some(StandingOrder::Stay), _) => "It stays until you give it a move.",
        (_, Condition::InYard(_)) => "Click where it is to sail afterwards.",
        _ if ship.moved => "It has moved in this turn.",
        _ => "Click any tile or island to sail there.",
    }
    .to_owned()
}

/// What keeps a ship from doing what it may have come for.
fn obstacle(view: &ArchipelagoView, ship: &Ship) -> Option<OrderError> {
    let has_brought_cargo = ship.cargo.is_some() && Port::with_harbour(ship.at).is_some();
    let orders: &[Order] = if has_brought_cargo {
        &[Order::Deliver]
    } else {
        &[Order::Load, Order::Claim]
    };
    orders
        .iter()
        .filter_map(|order| order.actions(view, ship.kind).err())
        .find(|error| match error {
            // These two are true whenever a ship lies beside its own land.
            OrderError::Illegal(IllegalAction::EmptyStore | IllegalAction::AlreadyClaimed(_)) => {
                false
            }
            OrderError::Illegal(_) => true,
            _ => false,
        })
}

/// A lit button. Returns whether it was clicked.
pub(super) fn open_button(ui: &mut Ui, text: &str, tip: &str) -> bool {
    lit_button(ui, text).tip(sentence(tip)).clicked()
}

/// The button for one legal action, and those that set its quantity.
fn order_row(
    ui: &mut Ui,
    view: &ArchipelagoView,
    order: Order,
    action: Action,
    quantities: &mut Quantities,
    requests: &mut Requests,
) {
    let Some(good) = good_of(view, &action) else {
        return;
    };
    art::icon(ui, 22.0, |pen| art::good(pen, good));
    let quantity = quantities.get(view, action);
    let object = match order {
        Order::Claim => format!("the {}", good.source()),
        Order::Deliver => format!("the {good}"),
        Order::Load | Order::Unload => format!("{quantity} {good}"),
    };
    let applied = quantities.applied(view, action);
    let tip = format!("{} ({})", describe(view, &applied), order.key().name());
    if open_button(ui, &format!("{} {object}", order.title()), &tip) {
        requests.play(applied);
    }
    if order.has_quantity() {
        widgets::from_right(ui, |ui| {
            if step_button(ui, "+", "More", quantity < Quantities::most(view, action)) {
                quantities.set(action, quantity + 1);
            }
            if step_button(ui, "−", "Fewer", quantity > 1) {
                quantities.set(action, quantity - 1);
            }
        });
    }
}

fn step_button(ui: &mut Ui, sign: &str, name: &str, is_enabled: bool) -> bool {
    let button = Button::new(sign).min_size(vec2(fit::target(ui.ctx(), 24.0), 0.0));
    widgets::named(ui.add_enabled(is_enabled, button), name).clicked()
}

/// A button for each kind of ship that the team can build now.
fn shipyard(ui: &mut Ui, view: &ArchipelagoView, selection: &mut Selection) {
    for kind in ShipKind::BUILDABLE {
        if view.build_action(kind).is_err() {
            continue;
        }
        let price = orders::price(kind);
        let points = view.build_points(kind);
        let tip = format!("it takes {price} and earns {points} points");
        // A finger has no Escape.
        if selection.building == Some(kind) && touch::is_in_use(ui.ctx()) {
            if ui.button(format!("Build no {kind}")).clicked() {
                selection.building = None;
            }
        } else if open_button(ui, &format!("Build {kind}"), &tip) {
            selection.building = Some(kind);
        }
    }
}
