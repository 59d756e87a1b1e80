//! The robot's side of the boundary: the registry of a crate's robots, and what Grab calls in each of their two forms.

#![cfg_attr(
    target_os = "unknown",
    allow(
        dead_code,
        reason = "the browser's client uses the messages alone, and exports no robot"
    )
)]

#[cfg(not(target_family = "wasm"))]
pub(crate) mod library;
mod live;
#[cfg(target_family = "wasm")]
mod module;
mod registration;
mod shared_view;

pub use registration::Registration;
