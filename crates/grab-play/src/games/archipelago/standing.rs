//! Orders that outlast a turn: to sail to a far place, or to stay.
//!
//! They belong to the person at the screen, and are stored beside the record. All that the rules see is each turn's move.

use archipelago_core::{Action, ArchipelagoView, Condition, Ship, ShipKind, Team, Tile};
use serde::{Deserialize, Serialize};

use super::passage::{Passage, has_arrived};

/// What a ship has been told.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StandingOrder {
    /// To sail to this tile, or beside it if it is land.
    SailTo(Tile),
    /// To stay where it is.
    Stay,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Given {
    team: Team,
    ship: ShipKind,
    order: StandingOrder,
    /// Where the ship was last seen under this order.
    at: Tile,
    /// Where the order has sent it from there.
    sent_to: Option<Tile>,
    was_limping: bool,
}

impl Given {
    fn is_for(&self, ship: &Ship) -> bool {
        self.team == ship.team && self.ship == ship.kind
    }

    /// Follows the ship to a new position, and returns whether the order still stands.
    fn follow(&mut self, view: &ArchipelagoView) -> bool {
        let Some(ship) = view.ship(self.team, self.ship) else {
            return false;
        };
        if self.sent_to == Some(ship.at) {
            self.at = ship.at;
        }
        let is_beaten = ship.condition == Condition::Limping && !self.was_limping;
        let is_done = match self.order {
            StandingOrder::SailTo(place) => has_arrived(view, ship, place),
            StandingOrder::Stay => false,
        };
        ship.at == self.at && !is_beaten && !is_done
    }
}

/// The standing orders of all ships at one screen.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct StandingOrders(Vec<Given>);

impl StandingOrders {
    /// Whether no ship has one.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A ship's order.
    pub fn of(&self, ship: &Ship) -> Option<StandingOrder> {
        let given = self.0.iter().find(|given| given.is_for(ship))?;
        Some(given.order)
    }

    /// Replaces a ship's order.
    pub fn give(&mut self, ship: &Ship, order: StandingOrder) {
        self.cancel(ship);
        self.0.push(Given {
            team: ship.team,
            ship: ship.kind,
            order,
            at: ship.at,
            sent_to: None,
            was_limping: ship.condition == Condition::Limping,
        });
    }

    /// Takes a ship's order away.
    pub fn cancel(&mut self, ship: &Ship) {
        self.0.retain(|given| !given.is_for(ship));
    }

    /// The way of a ship that has a destination.
    pub fn passage(&self, view: &ArchipelagoView, ship: &Ship) -> Option<Passage> {
        match self.of(ship)? {
            StandingOrder::SailTo(place) => Passage::plan(view, ship, place),
            StandingOrder::Stay => None,
        }
    }

    /// This turn's move of a ship that has a destination, if it can get nearer. The order expects it to be played.
    pub fn sail_on(&mut self, view: &ArchipelagoView, ship: &Ship) -> Option<Action> {
        let to = self.passage(view, ship)?.stop()?;
        let given = self.0.iter_mut().find(|given| given.is_for(ship))?;
        given.sent_to = Some(to);
        Some(Action::Move {
            ship: ship.kind,
            to,
        })
    }

    /// Whether a ship can move and has not been told what to do.
    pub fn is_idle(&self, ship: &Ship) -> bool {
        ship.can_move() && self.of(ship).is_none()
    }

    /// Ends the orders that a new position has overtaken: the ship has arrived, has lost a battle, or is not where its
    /// order took it, because it was moved by hand or its move was taken back.
    pub fn follow(&mut self, view: &ArchipelagoView) {
        self.0.retain_mut(|given| given.follow(view));
    }
}

#[cfg(test)]
mod tests {
    use archipelago_core::{Direction, Scenario};
    use grab_game::Rng;

    use super::*;

    const SHIP: ShipKind = ShipKind::Catamaran;
    const FAR: StandingOrder = StandingOrder::SailTo(Tile::new(13, 20));

    fn start() -> Scenario {
        Scenario::new()
            .wind(Direction::E)
            .ship(Team::North, SHIP, Tile::new(13, 2))
    }

    fn ordered(view: &ArchipelagoView, order: StandingOrder) -> StandingOrders {
        let mut orders = StandingOrders::default();
        orders.give(&view.ships()[0], order);
        orders
    }

    #[test]
    fn a_destination_is_kept_from_turn_to_turn_until_the_ship_is_there() {
        let mut view = start().build().unwrap();
        let mut orders = ordered(&view, FAR);
        let mut rng = Rng::new(1);
        let mut legs = 0;
        while orders.of(&view.ships()[0]).is_some() {
            let leg = orders.sail_on(&view, &view.ships()[0]);
            if leg.is_some() {
                legs += 1;
            }
            view.play(&leg.unwrap_or(Action::EndTurn), &mut rng)
                .unwrap();
            orders.follow(&view);
        }
        assert_eq!(view.ships()[0].at, Tile::new(13, 20));
        assert!(legs >= 3);
    }

    #[test]
    fn an_order_ends_with_a_move_by_hand_a_lost_battle_or_a_leg_taken_back() {
        let view = start().build().unwrap();
        let after = |action: Action| {
            let mut after = view.clone();
            after.play(&action, &mut Rng::new(1)).unwrap();
            after
        };
        let by_hand = after(Action::Move {
            ship: SHIP,
            to: Tile::new(13, 3),
        });
        let beaten = start().condition(Condition::Limping).build().unwrap();
        for order in [FAR, StandingOrder::Stay] {
            for (position, stands) in [(&view, true), (&by_hand, false), (&beaten, false)] {
                let mut orders = ordered(&view, order);
                orders.follow(position);
                assert_eq!(orders.of(&view.ships()[0]).is_some(), stands);
            }
        }

        let mut orders = ordered(&view, FAR);
        let sailed = after(orders.sail_on(&view, &view.ships()[0]).unwrap());
        orders.follow(&sailed);
        assert_eq!(orders.of(&view.ships()[0]), Some(FAR));
        orders.follow(&view);
        assert_eq!(orders.of(&view.ships()[0]), None);
    }
}
