//! The things that a ship can set out to do with goods.

use std::fmt;

use grab_robot_api::archipelago::prelude::*;

/// Why a ship would go somewhere.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Purpose {
    Explore,
    /// To load the goods that a contract asks for.
    Collect,
    Deliver,
    /// To load goods for the market or the tax ship, or for a contract after clearing the hold.
    Fetch,
    Barter,
    Give,
    /// To get rid of goods that are of no more use.
    Unload,
}

impl Purpose {
    /// Those of tasks, in the order that settles ties.
    pub(super) const OF_TASKS: [Purpose; 6] = [
        Purpose::Collect,
        Purpose::Deliver,
        Purpose::Fetch,
        Purpose::Barter,
        Purpose::Give,
        Purpose::Unload,
    ];
}

impl fmt::Display for Purpose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Purpose::Explore => "explore",
            Purpose::Collect => "collect",
            Purpose::Deliver => "deliver",
            Purpose::Fetch => "fetch",
            Purpose::Barter => "barter",
            Purpose::Give => "give",
            Purpose::Unload => "unload",
        })
    }
}

/// Something that only one ship should go after.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Target {
    Island(Tile),
    Goods(Good),
    Port(Port),
    TaxShip,
    /// A ship's own hold, which is in no other ship's way.
    Hold(ShipKind),
}

/// The next leg of some work with goods.
#[derive(Clone, Copy, Debug)]
pub(super) struct Task {
    pub(super) purpose: Purpose,
    /// What the ship must get beside.
    pub(super) place: Tile,
    /// The points that the whole work earns.
    pub(super) prize: f64,
    /// The turns that it takes after this leg.
    pub(super) turns_after: f64,
    pub(super) target: Target,
    /// What the ship does before it sails.
    pub(super) first: Option<Action>,
    /// What it does on arriving.
    pub(super) last: Option<Action>,
}
