//! Keeps this screen's standing orders in a game with other machines, in the format of an autosave's notes.

use std::path::Path;

use grab_host::files;
use grab_match::notation;
use grab_play::attempt::{self, Attempt};
use grab_play::games::archipelago::standing::StandingOrders;
use grab_play::stored;

use super::pending::PendingMessages;

/// The orders that an earlier window left in a file. A file that cannot be read has none, so End turn asks about
/// each ship.
pub(super) fn read_orders(file: &Path) -> Option<StandingOrders> {
    let text = files::read_text(file, files::SMALL_LIMIT).ok()?;
    let notes: Attempt = stored::read(&text, attempt::VERSION).ok()?;
    Some(notes.orders)
}

/// Replaces the file, and tells the player if that fails.
pub(super) fn write(file: &Path, notes: &Attempt, pending: &mut PendingMessages) {
    let text = notation::write(notes, 1);
    if let Err(error) = files::write_private(file, text.as_bytes()) {
        pending.remark = Some(format!("Your ships' orders are not saved: {error}."));
    }
}
