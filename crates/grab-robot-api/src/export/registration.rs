//! What `#[robot]` submits.

use grab_game::Game;

use crate::robot::Declared;

/// One robot of a crate.
pub struct Registration {
    pub(super) game: &'static str,
    pub(super) name: &'static str,
    #[cfg(not(target_family = "wasm"))]
    pub(super) entry: super::library::entry::LibraryEntry,
    #[cfg(target_family = "wasm")]
    pub(super) start: super::module::player::StartPlayer,
}

inventory::collect!(Registration);

impl Registration {
    /// The registration of one robot.
    pub const fn of<R: Declared>() -> Self {
        Self {
            game: R::Game::NAME,
            name: R::NAME,
            #[cfg(not(target_family = "wasm"))]
            entry: super::library::entry::LibraryEntry::of::<R>(),
            #[cfg(target_family = "wasm")]
            start: super::module::player::start::<R>,
        }
    }

    /// This crate's robots for the game with this name.
    pub(super) fn all_for(game: &str) -> impl Iterator<Item = &'static Self> {
        inventory::iter::<Self>().filter(move |robot| robot.game == game)
    }
}
