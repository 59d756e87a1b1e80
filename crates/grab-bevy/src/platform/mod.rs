//! All that differs from one platform to another. The rest of the client reaches it through resources and messages, and
//! through the constants in [`abilities`].

pub(crate) mod abilities;
#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
mod redraw;
mod start;

#[cfg(target_arch = "wasm32")]
pub use self::browser::run;
#[cfg(not(target_arch = "wasm32"))]
pub use self::desktop::run;
