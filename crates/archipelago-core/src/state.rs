//! A position as plain data: what records hold, and what robots and network guests are sent.
//!
//! Compiled robots read these as postcard, which knows no field names and ignores bytes left over. So the two outer
//! structs may gain fields at their very end, and nothing inside them may change. A later piece, such as a tax ship,
//! gets a field of its own there and also lists its tile in `obstacles`, so that older robots sail round it.

use std::sync::Arc;

use grab_game::Outcome;
use serde::{Deserialize, Serialize};

use crate::log::Log;
use crate::team::Points;
use crate::{
    ArchipelagoOptions, Cargo, Chart, Contract, Direction, Pirate, Port, Resource, Ship, ShipKind,
    Team, Tile,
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
    /// Tiles held by pieces that later rules add.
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
        }
    }
}
