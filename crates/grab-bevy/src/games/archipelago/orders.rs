//! The buttons for all that a team does but sail. The rules say which are open, and why the others are not.

use archipelago_core::{
    Action, Archipelago, ArchipelagoView, Good, IllegalAction, STORE_LIMIT, Ship, ShipKind, Side,
};
use bevy_egui::egui::{Button, Key, Label, RichText, Stroke, Ui, vec2};

use super::helm::Helm;
use super::{art, inspect, overlay};
use crate::board::{Actions, Scene};
use crate::ui::theme;
use crate::ui::widgets::{self, caption, sentence};

/// The height of three rows of buttons.
const CARD_HEIGHT: f32 = 88.0;

/// Something that a ship does where it lies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Order {
    Claim,
    Load,
    Unload,
    Deliver,
}

impl Order {
    /// In the order of their buttons.
    pub(super) const ALL: [Order; 4] = [Order::Claim, Order::Load, Order::Unload, Order::Deliver];

    /// The key that gives it.
    pub(super) fn key(self) -> Key {
        [Key::C, Key::L, Key::U, Key::D][self as usize]
    }

    /// Its legal forms for a ship, which are at least one, with a quantity of 1; or else why there is none.
    pub(super) fn actions(
        self,
        view: &ArchipelagoView,
        ship: &Ship,
    ) -> Result<Vec<Action>, String> {
        let (ship, quantity) = (ship.kind, 1);
        let tried = match self {
            Order::Claim => Side::ALL.map(|side| Action::Claim { ship, side }).into(),
            Order::Load => Side::ALL
                .map(|side| Action::Load {
                    ship,
                    side,
                    quantity,
                })
                .into(),
            Order::Unload => Side::ALL
                .map(|side| Action::Unload {
                    ship,
                    side,
                    quantity,
                })
                .into(),
            Order::Deliver => vec![Action::Deliver { ship }],
        };
        let (legal, refused): (Vec<_>, Vec<_>) = tried
            .into_iter()
            .partition(|action| view.check(action).is_ok());
        if !legal.is_empty() {
            return Ok(legal);
        }
        let nothing_there = |no: &IllegalAction| {
            matches!(
                no,
                IllegalAction::NoResource { .. } | IllegalAction::NoStore { .. }
            )
        };
        Err(
            match refused
                .iter()
                .filter_map(|action| view.check(action).err())
                .find(|no| !nothing_there(no))
            {
                Some(reason) => reason.to_string(),
                None if self == Order::Claim => {
                    format!("no resource lies north, east, south or west of the {ship}")
                }
                None => format!("the {ship} is not beside your fort or a resource of yours"),
            },
        )
    }
}

/// The same loading or unloading with another quantity; `None` for other actions.
fn with_quantity(action: Action, quantity: u8) -> Option<Action> {
    match action {
        Action::Load { ship, side, .. } => Some(Action::Load {
            ship,
            side,
            quantity,
        }),
        Action::Unload { ship, side, .. } => Some(Action::Unload {
            ship,
            side,
            quantity,
        }),
        _ => None,
    }
}

/// The good that a legal action moves or claims.
pub(super) fn good_of(view: &ArchipelagoView, action: &Action) -> Option<Good> {
    match *action {
        Action::Unload { ship, .. } | Action::Deliver { ship } => {
            Some(view.ship(view.me(), ship)?.cargo?.good)
        }
        _ => {
            let resource = view.resource_at(overlay::subject(view, action)?);
            resource
                .map(|resource| resource.good)
                .or(view.store(view.me()).map(|store| store.good))
        }
    }
}

/// The quantities that the player has set, for actions given with a quantity of 1.
#[derive(Default)]
pub(super) struct Quantities(Vec<(Action, u8)>);

impl Quantities {
    fn most(view: &ArchipelagoView, action: Action) -> u8 {
        let legal = |quantity: &u8| {
            with_quantity(action, *quantity).is_some_and(|it| view.check(&it).is_ok())
        };
        (1..=STORE_LIMIT).take_while(legal).count() as u8
    }

    /// What the player set. Failing that, a load is just enough for a contract, since leftovers would block the hold.
    fn get(&self, view: &ArchipelagoView, action: Action) -> u8 {
        let most = Self::most(view, action);
        let for_contract = || {
            let (Action::Load { ship, .. }, Some(good)) = (action, good_of(view, &action)) else {
                return None;
            };
            let aboard = view.ship(view.me(), ship)?.carries(good);
            let wanted = view
                .open_contracts()
                .filter(|it| it.good == good && !view.serves(view.me(), it.port));
            wanted
                .map(|it| it.amount.saturating_sub(aboard))
                .filter(|missing| (1..=most).contains(missing))
                .max()
        };
        let set = self
            .0
            .iter()
            .rfind(|(other, _)| *other == action)
            .map(|&(_, quantity)| quantity);
        set.or_else(for_contract).unwrap_or(most)
    }

    /// The action with the quantity on screen, if it has one.
    pub(super) fn applied(&self, view: &ArchipelagoView, action: Action) -> Action {
        with_quantity(action, self.get(view, action)).unwrap_or(action)
    }
}

/// A button that is lit when its action is open, and otherwise says why not. Returns whether to go ahead.
fn offer(
    ui: &mut Ui,
    text: &str,
    verdict: Result<String, String>,
    actions: &mut Actions<Archipelago>,
) -> bool {
    let button = match verdict {
        Ok(_) => Button::new(RichText::new(text).color(theme::CARD)).fill(theme::GOOD),
        Err(_) => Button::new(RichText::new(text).color(theme::FAINT_INK))
            .fill(theme::PAPER)
            .stroke(Stroke::new(1.0, theme::SAND)),
    };
    let (Ok(tip) | Err(tip)) = &verdict;
    let clicked = ui.add(button).on_hover_text(sentence(tip)).clicked();
    clicked && verdict.map_err(|reason| actions.refuse(reason)).is_ok()
}

impl Helm {
    /// Fills the card of orders for the selected ship.
    pub(super) fn orders(
        &mut self,
        ui: &mut Ui,
        scene: &Scene<Archipelago>,
        actions: &mut Actions<Archipelago>,
    ) {
        // The card keeps its height between turns, so that the panel below it holds still.
        ui.set_min_height(CARD_HEIGHT);
        let (view, Some(ship)) = (scene.view, self.ship(scene)) else {
            ui.label(widgets::faint("Your ships await your next turn."));
            return;
        };
        ui.spacing_mut().item_spacing = vec2(3.0, 4.0);
        ui.spacing_mut().button_padding.x = 5.0;
        ui.spacing_mut().interact_size = vec2(24.0, 24.0);
        ui.horizontal(|ui| {
            art::icon(ui, 20.0, |pen| {
                art::ship(pen, ship.kind, scene.colour(ship.team.seat()))
            });
            ui.label(widgets::strong(caption(&ship.kind.to_string())));
            let moved = if ship.moved { ", moved" } else { "" };
            ui.add(Label::new(widgets::faint(inspect::ship_state(ship) + moved)).truncate());
        });
        let verdicts = Order::ALL.map(|order| (order, order.actions(view, ship)));
        ui.horizontal(|ui| {
            for (order, verdict) in &verdicts {
                let action = verdict
                    .clone()
                    .map(|legal| self.quantities.applied(view, legal[0]));
                if offer(
                    ui,
                    &format!("{order:?}"),
                    action.clone().map(|it| super::words(view, &it)),
                    actions,
                ) {
                    action.into_iter().for_each(|action| actions.play(action));
                }
            }
        });
        for (order, legal) in verdicts
            .iter()
            .filter_map(|(order, verdict)| Some((*order, verdict.as_ref().ok()?)))
        {
            for &action in legal
                .iter()
                .filter(|&&action| legal.len() > 1 || with_quantity(action, 1).is_some())
            {
                ui.horizontal(|ui| self.detail(ui, view, order, action, actions));
            }
        }
        ui.horizontal_wrapped(|ui| self.shipyard(ui, view, actions));
    }

    /// A row for one store or resource, where the quantity is set.
    fn detail(
        &mut self,
        ui: &mut Ui,
        view: &ArchipelagoView,
        order: Order,
        action: Action,
        actions: &mut Actions<Archipelago>,
    ) {
        let Some(good) = good_of(view, &action) else {
            return;
        };
        let (quantity, most) = (
            self.quantities.get(view, action),
            Quantities::most(view, action),
        );
        art::icon(ui, 18.0, |pen| art::good(pen, good));
        for (sign, name, next) in [
            ("−", "Fewer", quantity.saturating_sub(1)),
            ("+", "More", quantity + 1),
        ] {
            let open = (1..=most).contains(&next);
            if most > 0
                && widgets::named(
                    ui.add_enabled(open, Button::new(sign).min_size(vec2(24.0, 0.0))),
                    name,
                )
                .clicked()
            {
                self.quantities.0.push((action, next));
            }
        }
        let what = if most > 0 {
            format!("{quantity} {good}")
        } else {
            good.source().to_owned()
        };
        if ui.button(format!("{order:?} {what}")).clicked() {
            actions.play(self.quantities.applied(view, action));
        }
    }

    fn shipyard(
        &mut self,
        ui: &mut Ui,
        view: &ArchipelagoView,
        actions: &mut Actions<Archipelago>,
    ) {
        for kind in ShipKind::BUILDABLE
            .into_iter()
            .filter(|&kind| view.ship(view.me(), kind).is_none())
        {
            let price = Good::MATERIALS
                .map(|good| format!("{} {good}", kind.price(good)))
                .join(", ");
            let verdict = match view.build_action(kind) {
                Ok(_) => Ok(format!(
                    "it takes {price} and earns {} points",
                    view.build_points(kind)
                )),
                Err(IllegalAction::Occupied(_)) => {
                    Err("every harbour of your fort is taken".to_owned())
                }
                Err(reason) => Err(format!("{reason}. Its whole price is {price}")),
            };
            if offer(ui, &format!("Build {kind}"), verdict, actions) {
                self.building = Some(kind);
                actions.say(format!("Click a free harbour of your fort for the {kind}."));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use archipelago_core::{Port, Scenario, Team, Tile};

    use super::*;

    fn at_forest() -> Scenario {
        let scenario = Scenario::new().ship(Team::North, ShipKind::Catamaran, Tile::new(2, 11));
        scenario
            .resource(Tile::new(2, 10), Good::Wood, 9)
            .owned_by(Team::North)
    }

    #[test]
    fn a_closed_order_gives_the_reason_that_concerns_the_land_beside_the_ship() {
        let view = at_forest().build().unwrap();
        let reasons = Order::ALL.map(|order| {
            order
                .actions(&view, &view.ships()[0])
                .err()
                .unwrap_or_default()
        });
        assert_eq!(
            reasons[..3],
            [
                "that forest has been claimed already",
                "",
                "the catamaran is empty"
            ]
        );
    }

    #[test]
    fn a_load_is_just_enough_for_a_contract_or_else_all_that_fits() {
        let load = Action::Load {
            ship: ShipKind::Catamaran,
            side: Side::W,
            quantity: 1,
        };
        let offered =
            |scenario: Scenario| Quantities::default().get(&scenario.build().unwrap(), load);
        assert_eq!(offered(at_forest()), 5);
        assert_eq!(
            offered(
                at_forest()
                    .carrying(Good::Wood, 1)
                    .contract(Port::Narwhal, Good::Wood, 3)
            ),
            2
        );
    }
}
