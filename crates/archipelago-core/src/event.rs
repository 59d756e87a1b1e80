//! The things that happen in a game.

use serde::{Deserialize, Serialize};

use crate::{Cargo, Cause, Direction, Good, Port, ShipKind, Team, Tile};

/// Something that happened, for commentary and animation. See [`ArchipelagoView::events`](crate::ArchipelagoView::events).
// Compiled robots read the variant's number and skip those they do not know: new events go at the end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Event {
    /// A round began.
    Round { round: u32 },
    /// A team's turn began with this wind.
    Turn { team: Team, wind: Direction },
    /// The pirates' turn began with this wind.
    PiratesTurn { wind: Direction },
    /// A ship sailed. The path includes the tile that it left.
    Sailed {
        team: Team,
        ship: ShipKind,
        path: Vec<Tile>,
    },
    /// An island turned out to produce a good, or to be a desert.
    Discovered {
        team: Team,
        at: Tile,
        good: Option<Good>,
    },
    /// A resource was claimed.
    Claimed { team: Team, at: Tile, good: Good },
    /// Goods were taken aboard.
    Loaded {
        team: Team,
        ship: ShipKind,
        cargo: Cargo,
    },
    /// Goods were put ashore, and `lost` of them did not fit.
    Unloaded {
        team: Team,
        ship: ShipKind,
        cargo: Cargo,
        lost: u8,
    },
    /// A ship was built.
    Built {
        team: Team,
        ship: ShipKind,
        at: Tile,
    },
    /// A port opened a contract.
    Offered { port: Port, cargo: Cargo },
    /// A contract was filled and its route laid.
    Delivered {
        team: Team,
        port: Port,
        cargo: Cargo,
    },
    /// A route lasted through its last upkeep.
    Completed { team: Team, port: Port, good: Good },
    /// A route was broken by a whirlpool, or because its team is out.
    Broken { team: Team, port: Port, good: Good },
    /// A pirate sailed. The path includes the tile that it left.
    PirateSailed { pirate: u8, path: Vec<Tile> },
    /// A pirate attacked the ship at `at`. If the ship `won`, the pirate limps; if not, the ship does.
    Battle {
        pirate: u8,
        team: Team,
        ship: ShipKind,
        at: Tile,
        won: bool,
        stolen: Option<Cargo>,
    },
    /// A limping ship entered the yard.
    Docked { team: Team, ship: ShipKind },
    /// A ship left the yard, new or repaired.
    Launched { team: Team, ship: ShipKind },
    /// A whirlpool jumped, or appeared for the first time.
    Whirlpool { from: Option<Tile>, to: Tile },
    /// A team won points, or lost them.
    Scored {
        team: Team,
        cause: Cause,
        points: i16,
    },
    /// The team with the lowest score was put out.
    Eliminated { team: Team },
    /// A team gave up.
    Resigned { team: Team },
    /// The game ended.
    Ended { winner: Team },
    /// The market opened.
    MarketOpened,
    /// A ship gave its cargo for other goods at the market.
    Bartered {
        team: Team,
        ship: ShipKind,
        given: Cargo,
        received: Cargo,
    },
    /// The tax ship appeared in a harbour of the central fort.
    TaxShipAppeared { at: Tile },
    /// The tax ship chose the team's store at `at` for its next voyage.
    TaxTargetPicked { team: Team, at: Tile },
    /// The tax ship sailed. The path includes the tile that it left.
    TaxShipSailed { path: Vec<Tile> },
    /// The tax ship took goods from the team's store at `at`.
    Taxed { team: Team, at: Tile, cargo: Cargo },
    /// The tax ship gave its target up.
    TaxShipTurnedBack,
    /// A ship made a gift to the tax ship.
    Gave {
        team: Team,
        ship: ShipKind,
        cargo: Cargo,
    },
}
