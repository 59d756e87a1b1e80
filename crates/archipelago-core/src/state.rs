//! A position as plain data: what records hold, and what robots and network guests are sent.
//!
//! Compiled robots read these as postcard, which knows no field names and ignores bytes left over. So the two outer
//! structs may gain fields at their very end, and nothing inside them may change. A later piece, such as the tax ship,
//! has a field of its own there and also lists its tile in `obstacles`, so that older robots sail round it.

use std::sync::Arc;

use grab_game::Outcome;
use serde::{Deserialize, Serialize};

use crate::log::Log;
use crate::tax_ship::Gifts;
use crate::team::Points;
use crate::{
    ArchipelagoOptions, Cargo, Cause, Chart, Contract, Direction, Pirate, Port, Resource, Ship,
    ShipKind, TaxShip, Team, Tile,
};

/// What is drawn before a game: the map and the order of play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ArchipelagoSetup {
    pub(crate) map: Arc<Chart>,
    pub(crate) order: [Team; 4],
}

/// The part of an [`ArchipelagoView`](crate::ArchipelagoView) that never changes during a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ArchipelagoFixed {
    pub(crate) map: Arc<Chart>,
    pub(crate) order: [Team; 4],
    /// Last, so that it can grow.
    #[serde(serialize_with = "ArchipelagoOptions::serialize_all")]
    pub(crate) options: ArchipelagoOptions,
}

/// The part of an [`ArchipelagoView`](crate::ArchipelagoView) that actions change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ArchipelagoFrame {
    pub(crate) round: u32,
    /// The team on turn; once the game is over, the last one that was.
    pub(crate) team: Team,
    pub(crate) wind: Direction,
    /// The actions taken in this turn.
    pub(crate) actions: u8,
    /// By seat.
    pub(crate) teams: [Holdings; 4],
    /// The teams that are out, the first to go first.
    pub(crate) out: Vec<Team>,
    /// In the order in which the teams got them.
    pub(crate) ships: Vec<Ship>,
    pub(crate) pirates: Vec<Pirate>,
    pub(crate) whirlpools: Vec<Tile>,
    /// Tiles held by pieces that a robot may not know: the tax ship, and any that later rules add.
    pub(crate) obstacles: Vec<Tile>,
    /// In reading order.
    pub(crate) unexplored: Vec<Tile>,
    pub(crate) resources: Vec<Resource>,
    /// By port, then good.
    pub(crate) contracts: Vec<Contract>,
    /// The ports whose bonus for a first delivery has been paid.
    pub(crate) supplied: Vec<Port>,
    /// Every ship built, those of teams that are out included.
    pub(crate) built: Vec<ShipKind>,
    pub(crate) outcome: Option<Outcome>,
    /// How many events came before those in `events`.
    pub(crate) earlier_events: u32,
    pub(crate) events: Log,
    /// The ships that have bartered in this turn.
    pub(crate) bartered: Vec<ShipKind>,
    pub(crate) tax_ship: Option<TaxShip>,
    /// By seat. These points are part of each team's total.
    pub(crate) gifts: [Gifts; 4],
}

/// What a team has that is not on the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Holdings {
    pub(crate) points: Points,
    /// The goods in its fort.
    pub(crate) store: Option<Cargo>,
}

impl ArchipelagoFrame {
    /// Round 1 with nothing afloat.
    pub(crate) fn empty(team: Team, unexplored: Vec<Tile>) -> Self {
        ArchipelagoFrame {
            round: 1,
            team,
            wind: Direction::N,
            actions: 0,
            teams: Default::default(),
            out: Vec::new(),
            ships: Vec::new(),
            pirates: Vec::new(),
            whirlpools: Vec::new(),
            obstacles: Vec::new(),
            unexplored,
            resources: Vec::new(),
            contracts: Vec::new(),
            supplied: Vec::new(),
            built: Vec::new(),
            outcome: None,
            earlier_events: 0,
            events: Log::default(),
            bartered: Vec::new(),
            tax_ship: None,
            gifts: Default::default(),
        }
    }

    pub(crate) fn points_for(&self, team: Team, cause: Cause) -> i16 {
        let points = &self.teams[team as usize].points;
        match cause {
            Cause::Claims => points.claims,
            Cause::Ownership => points.ownership,
            Cause::Ships => points.ships,
            Cause::Routes => points.routes,
            Cause::FirstDeliveries => points.first_deliveries,
            Cause::BrokenRoutes => points.broken_routes,
            Cause::Gifts => self.gifts[team as usize].points,
        }
    }

    pub(crate) fn add_points(&mut self, team: Team, cause: Cause, added: i16) {
        let points = &mut self.teams[team as usize].points;
        points.total = points.total.saturating_add(added);
        let entry = match cause {
            Cause::Claims => &mut points.claims,
            Cause::Ownership => &mut points.ownership,
            Cause::Ships => &mut points.ships,
            Cause::Routes => &mut points.routes,
            Cause::FirstDeliveries => &mut points.first_deliveries,
            Cause::BrokenRoutes => &mut points.broken_routes,
            Cause::Gifts => &mut self.gifts[team as usize].points,
        };
        *entry = entry.saturating_add(added);
    }

    /// Puts the tax ship on the board, or changes it, and keeps its tile among the obstacles.
    pub(crate) fn place_tax_ship(&mut self, ship: TaxShip) {
        if let Some(before) = self.tax_ship.replace(ship) {
            self.obstacles.retain(|&tile| tile != before.at);
        }
        self.obstacles.push(ship.at);
    }
}
