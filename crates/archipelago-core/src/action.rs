//! What a team can do, and why it sometimes cannot.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Cargo, Good, Port, ShipKind, Side, TaxShip, Tile};

/// One thing that the team on turn does. A turn is any number of these, ended by [`EndTurn`](Action::EndTurn).
///
/// In JSON: `"end_turn"`, `{"move": {"ship": "catamaran", "to": [3, 12]}}`,
/// `{"load": {"ship": "warship", "side": "N", "quantity": 4}}`.
// Compiled robots send the variant's number: new actions go at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    /// Lets the next team play.
    EndTurn,
    /// Sails a ship by the cheapest path. Each ship may move once a turn.
    Move {
        /// Which ship.
        ship: ShipKind,
        /// Where to.
        to: Tile,
    },
    /// Claims the resource beside a ship.
    Claim {
        /// Which ship.
        ship: ShipKind,
        /// The side of the ship that the resource is on.
        side: Side,
    },
    /// Takes goods aboard from the team's resource or fort.
    Load {
        /// Which ship.
        ship: ShipKind,
        /// The side of the ship that the store is on.
        side: Side,
        /// How many.
        quantity: u8,
    },
    /// Puts goods into the team's fort, or back into their resource. What does not fit is lost.
    Unload {
        /// Which ship.
        ship: ShipKind,
        /// The side of the ship that the store is on.
        side: Side,
        /// How many.
        quantity: u8,
    },
    /// Fills the open contract for the ship's cargo at the port whose harbour it is in.
    Deliver {
        /// Which ship.
        ship: ShipKind,
    },
    /// Builds a ship from the team's goods on land.
    Build {
        /// What kind.
        kind: ShipKind,
        /// The free harbour of the team's fort where it appears.
        harbour: Tile,
    },
    /// Gives all of a ship's cargo for fewer goods of another kind, in a harbour of the [`Market`](crate::Market).
    /// Each ship may barter once a turn.
    Barter {
        /// Which ship.
        ship: ShipKind,
        /// The good that it takes.
        good: Good,
    },
    /// Gives goods to the [`TaxShip`] beside a ship, for points.
    Gift {
        /// Which ship.
        ship: ShipKind,
        /// How many: a multiple of [`TaxShip::GOODS_PER_POINT`].
        quantity: u8,
    },
}

impl Action {
    /// A turn ends by itself after this many actions.
    pub const LIMIT: u8 = 64;
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Action::EndTurn => write!(f, "end the turn"),
            Action::Move { ship, to } => write!(f, "sail the {ship} to {to}"),
            Action::Claim { ship, side } => write!(f, "claim the resource {side} of the {ship}"),
            Action::Load {
                ship,
                side,
                quantity,
            } => write!(f, "load {quantity} onto the {ship} from the {side}"),
            Action::Unload {
                ship,
                side,
                quantity,
            } => write!(f, "unload {quantity} from the {ship} to the {side}"),
            Action::Deliver { ship } => write!(f, "deliver the {ship}'s cargo"),
            Action::Build { kind, harbour } => write!(f, "build a {kind} at {harbour}"),
            Action::Barter { ship, good } => write!(f, "barter the {ship}'s cargo for {good}"),
            Action::Gift { ship, quantity } => {
                write!(f, "give {quantity} from the {ship} to the tax ship")
            }
        }
    }
}

/// Why an action was refused. Its text is addressed to the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(
    missing_docs,
    reason = "each message says what its variant and fields mean"
)]
pub enum IllegalAction {
    #[error("the game is over")]
    GameOver,
    #[error("you have no {0}")]
    NoSuchShip(ShipKind),
    #[error("the {0} has already moved this turn")]
    AlreadyMoved(ShipKind),
    #[error("the {ship} is in the yard and sails in {turns} turn{}", if *turns == 1 { "" } else { "s" })]
    InYard { ship: ShipKind, turns: u8 },
    #[error("{0} is not sea")]
    NotSea(Tile),
    #[error("there is a ship or a whirlpool at {0}")]
    Occupied(Tile),
    #[error("the {ship} cannot reach {to} this turn")]
    OutOfReach { ship: ShipKind, to: Tile },
    #[error("there is no resource {side} of the {ship}")]
    NoResource { ship: ShipKind, side: Side },
    #[error("that {} has been claimed already", .0.source())]
    AlreadyClaimed(Good),
    #[error("you may own only one {}", .0.source())]
    KindOwned(Good),
    #[error("neither your fort nor a resource of yours is {side} of the {ship}")]
    NoStore { ship: ShipKind, side: Side },
    #[error("the quantity must be at least 1")]
    NoQuantity,
    #[error("there is nothing in store there")]
    EmptyStore,
    #[error("the store has only {0}")]
    ShortStore(Cargo),
    #[error("the {ship} carries {aboard}, and holds one kind of goods at a time")]
    MixedHold { ship: ShipKind, aboard: Good },
    #[error("the {ship} has room for {room} more")]
    NoRoom { ship: ShipKind, room: u8 },
    #[error("the {0} is empty")]
    EmptyHold(ShipKind),
    #[error("the {ship} carries only {aboard}")]
    ShortHold { ship: ShipKind, aboard: Cargo },
    #[error("that store holds {stored} and takes no {offered}")]
    MixedStore { stored: Good, offered: Good },
    #[error("the {0} is not in a harbour of one of the four trading ports")]
    NotInPort(ShipKind),
    #[error("you already have a contract with {0}, and each port gives a team only one")]
    PortServed(Port),
    #[error("{port} has no open contract for {good}")]
    NoContract { port: Port, good: Good },
    #[error("{port} wants {wanted} in one delivery, and the ship carries {aboard}")]
    ShortDelivery {
        port: Port,
        wanted: Cargo,
        aboard: u8,
    },
    #[error("you own no {} for the route to start from", .0.source())]
    NoSource(Good),
    #[error("you already have a {0}")]
    ShipOwned(ShipKind),
    #[error("a {0} cannot be built")]
    NotBuildable(ShipKind),
    #[error("a {kind} takes {needed}, and you have {owned} on land")]
    CannotAfford {
        kind: ShipKind,
        needed: Cargo,
        owned: u8,
    },
    #[error("{0} is not a harbour of your fort")]
    NotHomeHarbour(Tile),
    #[error("this game has no market")]
    NoMarket,
    #[error("the market opens in round {round}")]
    MarketClosed { round: u32 },
    #[error("the {0} is not in a harbour of the market, in the centre")]
    NotAtMarket(ShipKind),
    #[error("the {0} has already bartered this turn")]
    AlreadyBartered(ShipKind),
    #[error("the market gives nothing for only {0}")]
    TooLittleToBarter(Cargo),
    #[error("the ship carries {0} already; barter it for another good")]
    SameGood(Good),
    #[error("no tax ship is at sea")]
    NoTaxShip,
    #[error("the tax ship is not north, east, south or west of the {0}")]
    NotBesideTaxShip(ShipKind),
    #[error("the team that leads cannot give")]
    LeaderCannotGive,
    #[error("a gift is {} goods, or a multiple of that", TaxShip::GOODS_PER_POINT)]
    UnevenGift,
    #[error(
        "gifts earn {} points a moon at most, and you have {left} left to earn",
        TaxShip::POINTS_PER_MOON
    )]
    TooManyGifts { left: u8 },
}
