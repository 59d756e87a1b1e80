//! A game's options as Python gives them.

use grab_game::{Game, Options};
use pyo3::FromPyObject;

use crate::error::Result;

/// A preset's name, and the options that differ from it, each as it would be typed.
#[derive(FromPyObject)]
pub(crate) struct TypedOptions(Option<String>, Vec<(String, String)>);

impl TypedOptions {
    /// The options, and the number of seats that their preset is meant for.
    pub(crate) fn read<G: Game>(&self) -> Result<(G::Options, usize)> {
        let Self(preset, values) = self;
        let mut preset = match preset {
            Some(name) => G::Options::preset(name)?,
            None => G::Options::presets().swap_remove(0),
        };
        preset.options.apply(values)?;
        Ok((preset.options, preset.seats))
    }
}
