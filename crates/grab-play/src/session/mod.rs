//! A game being played, as one screen sees it.
//!
//! `state` defines the [`Session`] and answers questions about it. `flow` moves it on, `taking_back` moves it
//! back, and `saving` stores it.

mod flow;
mod saving;
mod state;
mod taking_back;

pub use self::flow::{PlayError, Step};
pub use self::state::{EarlyEnd, Introduction, Session, StandIn};
