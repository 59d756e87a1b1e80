//! One TCP connection: a greeting in the clear, a Noise handshake, and then encrypted frames.

mod channel;
mod error;
mod greeting;
mod handshake;

pub(crate) use self::channel::{Inbound, Outbound};
pub use self::error::{LinkError, Peer};
pub use self::greeting::PROTOCOL_VERSION;
pub(crate) use self::handshake::{GuestHandshake, HostHandshake};
