//! The module that each robot's worker runs.

use wasm_bindgen::prelude::wasm_bindgen;

/// Answers a message from the page.
#[wasm_bindgen]
pub fn answer(message: &[u8]) -> Vec<u8> {
    grab_browser::robots::answer(message)
}

fn main() {}
