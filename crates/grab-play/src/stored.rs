//! Reading the small texts that the client stores.

use grab_game::Invalid;
use grab_match::notation;
use serde::de::DeserializeOwned;

/// Reads RON whose `version` is at most `version`.
///
/// # Errors
/// If it is damaged, or from a newer Grab.
pub fn read<T: DeserializeOwned>(text: &str, version: u32) -> Result<T, Invalid> {
    if text.trim().is_empty() {
        return Err(Invalid::new("it is empty"));
    }
    notation::check_version("version", notation::top_field(text, "version"), version)?;
    notation::read(text)
}
