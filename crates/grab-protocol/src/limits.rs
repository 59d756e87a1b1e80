//! What a robot may use unless the user says otherwise, on the desktop and in the browser alike.

use std::time::Duration;

/// The processor time for a move.
pub const MOVE_TIME: Duration = Duration::from_secs(1);
/// Bytes of memory.
pub const MEMORY: u64 = 1 << 30;
/// Bytes printed in a move.
pub const OUTPUT: u64 = 4 << 20;
