//! What each game's view adds to those of all games.

mod archipelago;
mod dots;
mod grab;
mod read_only;

pub(crate) use self::archipelago::ArchipelagoView;
pub(crate) use self::dots::DotsView;
pub(crate) use self::grab::GrabView;
