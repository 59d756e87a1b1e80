//! What a peer may use. One that goes past a limit is dropped, and the game goes on.

use std::time::Duration;

/// The largest message from a guest, in bytes.
pub(crate) const GUEST_MESSAGE: usize = 4 << 10;
/// The largest message from a host, in bytes. Only a record comes near it.
pub const HOST_MESSAGE: usize = 33 << 20;
/// The largest list of seats and watchers, in bytes.
pub(crate) const ROSTER: usize = 256 << 10;
/// The largest set-up or position, in bytes.
pub(crate) const POSITION: usize = 4 << 20;
/// The time that a new connection has to prove the code and say who it is.
pub(crate) const HANDSHAKE: Duration = Duration::from_secs(10);
/// The longest wait for a peer to send or take in one whole frame.
pub(crate) const SILENCE: Duration = Duration::from_secs(30);
/// How long a side that has nothing to say waits before it sends a heartbeat.
pub(crate) const HEARTBEAT: Duration = Duration::from_secs(5);
/// The most connections that have not proved the code yet. A further one displaces the oldest from the busiest address.
pub const STRANGERS: usize = 64;
/// The most guests without a seat.
pub const WATCHERS: usize = 32;
/// The frames that a guest may send at once. Each position that it is sent earns it another.
pub const BURST: u32 = 100;
/// The frames that a guest may send in a second once its [`BURST`] is spent.
pub(crate) const RATE: u32 = 10;
/// The most characters in a line of the chat.
pub const CHAT_LENGTH: usize = 200;
/// The lines that a guest may say at once. A host passes on twice as many, since a slow line can bunch them.
pub const CHAT_BURST: u32 = 5;
/// The lines that a guest may say in a second once its [`CHAT_BURST`] is spent.
pub const CHAT_RATE: u32 = 1;
/// The most names in the running score.
pub(crate) const SCORE_LINES: usize = 32;
/// After a wrong code, no code from that address is checked for this long.
pub const GUESS_PAUSE: Duration = Duration::from_secs(1);
/// After a wrong code, no code from any address is checked for this long.
pub(crate) const SHARED_GUESS_PAUSE: Duration = Duration::from_millis(100);
/// The bytes that wait for a slow guest before it is sent only the latest position.
pub(crate) const BACKLOG: usize = 1 << 20;
/// The most messages that wait for a guest.
pub(crate) const BACKLOG_MESSAGES: usize = 512;
