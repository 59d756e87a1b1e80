//! The things that a ship can set out to do.

use std::fmt;

use grab_robot_api::archipelago::prelude::*;

use super::voyage;
use super::worth::Appraiser;

/// What a ship does when it gets beside an errand's land.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Purpose {
    /// Discovers it or claims it.
    Visit,
    /// Loads this many goods for a contract, the market or a gift.
    Load(u8),
    /// Fills a contract.
    Deliver,
    /// Gets rid of goods that are in the way of a contract.
    Unload,
    /// Waits for a contract to turn up.
    StandBy,
    /// Barters its cargo for the goods that a contract asks for.
    Barter(Good),
    /// Gives this many goods to the tax ship.
    Give(u8),
}

impl Purpose {
    /// Whether it is a use for the goods aboard.
    pub(super) fn needs_cargo(self) -> bool {
        matches!(
            self,
            Purpose::Deliver | Purpose::Barter(_) | Purpose::Give(_)
        )
    }
}

impl fmt::Display for Purpose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Purpose::Visit => "visit",
            Purpose::Load(_) => "load at",
            Purpose::Deliver => "deliver to",
            Purpose::Unload => "unload at",
            Purpose::StandBy => "stand by",
            Purpose::Barter(_) => "barter at",
            Purpose::Give(_) => "give at",
        })
    }
}

/// The next leg of something worth doing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Errand {
    pub(super) purpose: Purpose,
    /// What the ship must get beside.
    pub(super) land: Tile,
    /// The fort or island where it all ends. One ship for each is enough.
    pub(super) goal: Tile,
    /// What it is worth on getting there.
    pub(super) worth: f64,
    /// The ticks after this turn before which there is no use in getting there.
    pub(super) ready: usize,
    /// What it is worth from where the ship is.
    pub(super) appeal: f64,
}

impl Errand {
    /// What it is worth to a ship that ends this turn on a tile.
    #[inline]
    pub(super) fn worth_from(&self, appraiser: &Appraiser, kind: ShipKind, tile: Tile) -> f64 {
        self.worth * appraiser.discount(voyage::ticks(kind, tile, self.land).max(self.ready))
    }
}

/// A ship and the errands that no other ship has taken, the most appealing first.
pub(super) struct Orders<'a> {
    pub(super) ship: &'a Ship,
    pub(super) errands: Vec<Errand>,
}

impl Orders<'_> {
    /// Whether the ship lies in the harbour that one of its deliveries is for.
    pub(super) fn delivers_here(&self) -> bool {
        self.errands.iter().any(|errand| {
            errand.purpose == Purpose::Deliver && self.ship.at.side_of(errand.land).is_some()
        })
    }

    /// The gift that the ship can make where it lies, if that is one of its errands.
    pub(super) fn gift_here(&self) -> Option<Action> {
        let ship = self.ship.kind;
        self.errands.iter().find_map(|errand| match errand.purpose {
            Purpose::Give(quantity) if self.ship.at.side_of(errand.land).is_some() => {
                Some(Action::Gift { ship, quantity })
            }
            _ => None,
        })
    }
}
