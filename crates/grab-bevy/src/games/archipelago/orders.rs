//! All that a ship does but sail. The rules say which orders are open, and why the others are not.

use bevy_egui::egui::Key;
use grab_play::games::archipelago::actions::good_of;
use grab_play::games::archipelago::rules::{
    Action, ArchipelagoView, Good, IllegalAction, STORE_LIMIT, ShipKind, Side,
};

/// Something that a ship does where it lies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Order {
    Claim,
    Load,
    Unload,
    Deliver,
}

/// Why an order cannot be given.
#[derive(Debug, thiserror::Error)]
pub(super) enum OrderError {
    #[error(transparent)]
    Illegal(IllegalAction),
    #[error("no resource lies north, east, south or west of the {0}")]
    NothingToClaim(ShipKind),
    #[error("the {0} is not beside your fort or a resource of yours")]
    NoStoreBeside(ShipKind),
}

impl Order {
    /// In the order of their buttons.
    pub(super) const ALL: [Order; 4] = [Order::Claim, Order::Load, Order::Unload, Order::Deliver];

    /// The text of its button.
    pub(super) fn title(self) -> &'static str {
        match self {
            Order::Claim => "Claim",
            Order::Load => "Load",
            Order::Unload => "Unload",
            Order::Deliver => "Deliver",
        }
    }

    /// The key that gives it.
    pub(super) fn key(self) -> Key {
        match self {
            Order::Claim => Key::C,
            Order::Load => Key::L,
            Order::Unload => Key::U,
            Order::Deliver => Key::D,
        }
    }

    /// Whether the player chooses how many goods it moves.
    pub(super) fn has_quantity(self) -> bool {
        matches!(self, Order::Load | Order::Unload)
    }

    /// Its legal forms for a ship of the team on turn, each with a quantity of 1. There is at least one.
    pub(super) fn actions(
        self,
        view: &ArchipelagoView,
        ship: ShipKind,
    ) -> Result<Vec<Action>, OrderError> {
        let mut legal = Vec::new();
        let mut first_reason = None;
        for action in self.forms(ship) {
            match view.check(&action) {
                Ok(()) => legal.push(action),
                // A side with nothing on it does not tell the player what is wrong.
                Err(IllegalAction::NoResource { .. } | IllegalAction::NoStore { .. }) => {}
                Err(rule) => first_reason = first_reason.or(Some(rule)),
            }
        }
        if !legal.is_empty() {
            return Ok(legal);
        }
        Err(match first_reason {
            Some(rule) => OrderError::Illegal(rule),
            None if self == Order::Claim => OrderError::NothingToClaim(ship),
            None => OrderError::NoStoreBeside(ship),
        })
    }

    /// The order toward each side of a ship, legal or not.
    fn forms(self, ship: ShipKind) -> Vec<Action> {
        let quantity = 1;
        let sides = Side::ALL.into_iter();
        match self {
            Order::Claim => sides.map(|side| Action::Claim { ship, side }).collect(),
            Order::Load => sides
                .map(|side| Action::Load {
                    ship,
                    side,
                    quantity,
                })
                .collect(),
            Order::Unload => sides
                .map(|side| Action::Unload {
                    ship,
                    side,
                    quantity,
                })
                .collect(),
            Order::Deliver => vec![Action::Deliver { ship }],
        }
    }
}

/// The goods that a ship costs, as a list in words.
pub(super) fn price(kind: ShipKind) -> String {
    Good::MATERIALS
        .map(|good| format!("{} {good}", kind.price(good)))
        .join(", ")
}

/// The same loading or unloading with another quantity; `None` for other actions.
fn with_quantity(mut action: Action, wanted: u8) -> Option<Action> {
    let (Action::Load { quantity, .. } | Action::Unload { quantity, .. }) = &mut action else {
        return None;
    };
    *quantity = wanted;
    Some(action)
}

/// The quantities that the player has set, for actions given with a quantity of 1.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Quantities(Vec<(Action, u8)>);

impl Quantities {
    /// The largest legal quantity, or 0 for an action without one.
    pub(super) fn most(view: &ArchipelagoView, action: Action) -> u8 {
        let is_legal = |&quantity: &u8| {
            with_quantity(action, quantity).is_some_and(|action| view.check(&action).is_ok())
        };
        (1..=STORE_LIMIT).take_while(is_legal).last().unwrap_or(0)
    }

    /// What the player set. Failing that, a load is just enough for a contract, since leftovers would block the hold.
    pub(super) fn get(&self, view: &ArchipelagoView, action: Action) -> u8 {
        if let Some(&(_, quantity)) = self.0.iter().find(|(other, _)| *other == action) {
            return quantity;
        }
        let most = Self::most(view, action);
        load_for_contract(view, action, most).unwrap_or(most)
    }

    pub(super) fn set(&mut self, action: Action, quantity: u8) {
        self.0.retain(|(other, _)| *other != action);
        self.0.push((action, quantity));
    }

    /// The action with the quantity on screen, if it has one.
    pub(super) fn applied(&self, view: &ArchipelagoView, action: Action) -> Action {
        with_quantity(action, self.get(view, action)).unwrap_or(action)
    }
}

/// What a ship lacks for the largest open contract that a load of up to `most` would fill.
fn load_for_contract(view: &ArchipelagoView, action: Action, most: u8) -> Option<u8> {
    let Action::Load { ship, .. } = action else {
        return None;
    };
    let good = good_of(view, &action)?;
    let aboard = view.ship(view.me(), ship)?.carries(good);
    view.open_contracts()
        .filter(|contract| contract.good == good && !view.serves(view.me(), contract.port))
        .map(|contract| contract.amount.saturating_sub(aboard))
        .filter(|missing| (1..=most).contains(missing))
        .max()
}

#[cfg(test)]
mod tests {
    use grab_play::games::archipelago::rules::{Port, Scenario, Team, Tile};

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
                .actions(&view, ShipKind::Catamaran)
                .err()
                .map(|reason| reason.to_string())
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
