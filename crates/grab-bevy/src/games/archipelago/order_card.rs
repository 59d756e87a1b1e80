//! The card in the side panel with the selected ship's orders, and the ships that can be built.

use bevy_egui::egui::{Button, Label, RichText, Stroke, Ui, vec2};
use grab_play::games::archipelago::actions::{describe, good_of};
use grab_play::games::archipelago::rules::{Action, Archipelago, ArchipelagoView, ShipKind};
use grab_play::words::{caption, sentence};

use super::orders::{self, Order, OrderError, Quantities};
use super::requests::Requests;
use super::selection::Selection;
use super::{art, inspect};
use crate::board::BoardSceneItem;
use crate::ui::{theme, widgets};

/// The height of three rows of buttons.
const CARD_HEIGHT: f32 = 88.0;

/// Fills the card.
pub(super) fn show(
    ui: &mut Ui,
    scene: &BoardSceneItem<Archipelago>,
    selection: &mut Selection,
    requests: &mut Requests,
) {
    // The card keeps its height between turns, so that the panel below it holds still.
    ui.set_min_height(CARD_HEIGHT);
    let Some(ship) = selection.ship(scene) else {
        ui.label(widgets::faint("Your ships await your next turn."));
        return;
    };
    ui.spacing_mut().item_spacing = vec2(3.0, 4.0);
    ui.spacing_mut().button_padding.x = 5.0;
    ui.spacing_mut().interact_size = vec2(24.0, 24.0);
    ui.horizontal(|ui| {
        let colour = scene.colour(ship.team.seat());
        art::icon(ui, 20.0, |pen| art::ship(pen, ship.kind, colour));
        ui.label(widgets::strong(caption(&ship.kind.to_string())));
        let moved = if ship.moved { ", moved" } else { "" };
        ui.add(Label::new(widgets::faint(inspect::ship_state(ship) + moved)).truncate());
    });

    let view = scene.view();
    let verdicts = Order::ALL.map(|order| (order, order.actions(view, ship.kind)));
    ui.horizontal(|ui| {
        for (order, verdict) in &verdicts {
            match verdict {
                Ok(legal) => {
                    let action = selection.quantities.applied(view, legal[0]);
                    if open_button(ui, order.title(), &describe(view, &action)) {
                        requests.play(action);
                    }
                }
                Err(reason) => closed_button(ui, order.title(), reason, requests),
            }
        }
    });
    for (order, verdict) in verdicts {
        if let Ok(legal) = verdict
            && (legal.len() > 1 || order.has_quantity())
        {
            for action in legal {
                ui.horizontal(|ui| {
                    choice_row(ui, view, order, action, &mut selection.quantities, requests);
                });
            }
        }
    }
    ui.horizontal_wrapped(|ui| shipyard(ui, view, selection, requests));
}

/// A lit button. Returns whether it was clicked.
fn open_button(ui: &mut Ui, text: &str, tip: &str) -> bool {
    let colours = theme::colours(ui.ctx());
    let button = Button::new(RichText::new(text).color(colours.card)).fill(colours.good);
    ui.add(button).on_hover_text(sentence(tip)).clicked()
}

/// A pale button, which says why it does nothing.
fn closed_button(ui: &mut Ui, text: &str, reason: &OrderError, requests: &mut Requests) {
    let colours = theme::colours(ui.ctx());
    let button = Button::new(RichText::new(text).color(colours.faint_ink))
        .fill(colours.paper)
        .stroke(Stroke::new(1.0, colours.sand));
    if ui.add(button).on_hover_text(sentence(reason)).clicked() {
        requests.feedback.refuse(reason);
    }
}

/// A row for one store or resource beside the ship, where the quantity is set.
fn choice_row(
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
    art::icon(ui, 18.0, |pen| art::good(pen, good));
    let object = if order.has_quantity() {
        let quantity = quantities.get(view, action);
        if step_button(ui, "−", "Fewer", quantity > 1) {
            quantities.set(action, quantity - 1);
        }
        if step_button(ui, "+", "More", quantity < Quantities::most(view, action)) {
            quantities.set(action, quantity + 1);
        }
        format!("{quantity} {good}")
    } else {
        good.source().to_owned()
    };
    if ui.button(format!("{} {object}", order.title())).clicked() {
        requests.play(quantities.applied(view, action));
    }
}

fn step_button(ui: &mut Ui, sign: &str, name: &str, is_enabled: bool) -> bool {
    let button = Button::new(sign).min_size(vec2(24.0, 0.0));
    widgets::named(ui.add_enabled(is_enabled, button), name).clicked()
}

/// A button for each kind of ship that the team lacks.
fn shipyard(
    ui: &mut Ui,
    view: &ArchipelagoView,
    selection: &mut Selection,
    requests: &mut Requests,
) {
    for kind in ShipKind::BUILDABLE {
        if view.ship(view.me(), kind).is_some() {
            continue;
        }
        let text = format!("Build {kind}");
        if let Err(reason) = orders::check_building(view, kind) {
            closed_button(ui, &text, &reason, requests);
            continue;
        }
        let price = orders::price(kind);
        let points = view.build_points(kind);
        if open_button(
            ui,
            &text,
            &format!("it takes {price} and earns {points} points"),
        ) {
            selection.building = Some(kind);
            requests
                .feedback
                .toast(format!("Click a free harbour of your fort for the {kind}."));
        }
    }
}
