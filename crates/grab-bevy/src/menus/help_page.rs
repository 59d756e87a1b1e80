//! What a game adds to Help.

use bevy_egui::egui::Ui;

use crate::board::{ClientGame, Pictures};

/// A game with its pages of Help.
pub(crate) trait GameHelp: ClientGame {
    /// The pages that come before those of every game.
    const PAGES: &'static [HelpPage<Self>];
    /// The keys of its board, and what they do. N, H, F, T, I, M, A, F1, Space and all with Ctrl are taken.
    const KEYS: &'static [(&'static str, &'static str)];
}

/// A page of Help.
pub(crate) struct HelpPage<G: ClientGame> {
    /// A word or two for its tab.
    pub title: &'static str,
    /// Fills the page, which scrolls and is about 600 points wide.
    pub show: fn(&mut Ui, &mut Pictures<G>),
}
