//! What a host or a guest is told while a game runs.

use grab_play::{MoveReport, Playable};

/// Something that has happened in a running game. The position is already the one after it.
#[non_exhaustive]
pub enum News<G: Playable> {
    /// A move was played, by anyone.
    Moved(Box<MoveReport<G>>),
    /// The position has changed in another way, or several moves were skipped.
    Changed,
    /// A guest's [`Roster`](crate::Roster) or [`Chat`](crate::Chat) has changed.
    Company,
    /// The host did not play this guest's move, for this reason.
    Refused(String),
    /// A sentence about who has come or gone, or about the connection.
    Notice(String),
    /// A sentence that must not be missed, since something could be lost.
    Warning(String),
}
