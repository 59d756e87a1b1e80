//! The rules of Archipelago: four teams sail among islands, claim resources, build ships and supply the Kingdom's
//! ports while pirates hunt them.
//!
//! [`Archipelago`] referees a game. Its [`ArchipelagoView`] shows all that is public and has the helpers that robots
//! need: [legal actions](ArchipelagoView::legal_actions), [paths](Paths), [trade routes](ArchipelagoView::route),
//! [the danger from pirates](Danger) and [trying an action on a copy](ArchipelagoView::play). [`Scenario`] makes small
//! positions for tests.
//!
//! ```
//! use archipelago_core::{Action, Archipelago, ArchipelagoOptions, ShipKind};
//! use grab_game::{Game, View};
//!
//! let mut game = Archipelago::new(&ArchipelagoOptions::default(), 7)?;
//!
//! // The team on turn sails its catamaran as far as the wind allows.
//! let view = game.view();
//! let catamaran = view.ship(view.me(), ShipKind::Catamaran).unwrap();
//! let to = view.reach(catamaran).farthest().unwrap();
//! game.play(&Action::Move { ship: ShipKind::Catamaran, to })?;
//!
//! // A refusal says why, and changes nothing.
//! let refusal = game.play(&Action::Move { ship: ShipKind::Catamaran, to }).unwrap_err();
//! assert_eq!(refusal.to_string(), "the catamaran has already moved this turn");
//!
//! while game.view().outcome().is_none() {
//!     game.play(&Action::EndTurn)?;
//! }
//! assert_eq!(game.view().round(), 64);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod action;
mod calendar;
mod chart;
mod contract;
mod event;
mod game;
mod goods;
mod invariants;
mod log;
mod market;
mod options;
mod paths;
mod random;
mod risk;
mod route;
mod rules;
mod scenario;
mod ship;
mod state;
mod tax_ship;
mod team;
mod tile;
mod tile_set;
mod view;

pub use action::{Action, IllegalAction};
pub use calendar::{ELIMINATION_ROUNDS, LAST_ROUND, ROUNDS_PER_MOON};
pub use chart::{Chart, Terrain};
pub use contract::{Contract, Port, Stage};
pub use event::Event;
pub use game::Archipelago;
pub use goods::{Cargo, Deck, Good, Resource, STORE_LIMIT};
pub use market::Market;
pub use options::{ArchipelagoOptions, ChartKind};
pub use paths::Paths;
pub use risk::Danger;
pub use scenario::Scenario;
pub use ship::{Condition, Pirate, Ship, ShipKind};
pub use state::{ArchipelagoFixed, ArchipelagoFrame, ArchipelagoSetup};
pub use tax_ship::TaxShip;
pub use team::{Cause, Team};
pub use tile::{Direction, Side, Tile};
pub use tile_set::{TileMap, TileSet};
pub use view::ArchipelagoView;
