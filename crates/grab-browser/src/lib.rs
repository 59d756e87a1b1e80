//! The browser's side of `grab-play`: robots in workers, storage, the clock, and the page round the client.
//!
//! It compiles for every target, and works only on `wasm32-unknown-unknown`. Its JavaScript is in `js/`.

mod autosave;
mod clock;
mod open;
pub mod page;
mod promise;
pub mod robots;
mod storage;
mod store;

pub use clock::BrowserClock;
pub use open::GameFile;
pub use storage::{BrowserStorage, Found, StorageError};
