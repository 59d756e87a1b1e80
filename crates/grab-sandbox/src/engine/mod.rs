//! What runs a module's code: Wasmtime, or in a browser that browser's own engine. Each has a `Compiled` and an
//! `Instance`.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod native;

#[cfg(target_arch = "wasm32")]
pub use self::browser::*;
#[cfg(not(target_arch = "wasm32"))]
pub use self::native::*;
