//! How the player's settings have a page drawn: light or dark, and with hollow dots or without.

use bevy::prelude::{Component, DetectChangesMut, Query, Res};
use bevy_egui::egui::Color32;
use grab_play::games::dots::palette::Page;
use grab_play::games::dots::rules::{Dots, Side};
use grab_play::palette::readable_on;
use grab_play::settings::Theme;

use crate::board::BoardSceneItem;
use crate::storage::UserSettings;
use crate::ui::theme;

/// A page's look. Every drawing on it is made again when this changes.
#[derive(Component, Clone, Copy, Default, PartialEq)]
pub(super) struct Look {
    theme: Theme,
    has_patterns: bool,
}

impl Look {
    pub(super) fn page(self) -> &'static Page {
        Page::of(self.theme)
    }

    pub(super) fn paper(self) -> Color32 {
        theme::colour(self.page().paper)
    }

    /// The colour of text and crosses.
    pub(super) fn ink(self) -> Color32 {
        theme::colour(self.page().ink)
    }

    /// A side's colour, changed until it can be seen on the page.
    pub(super) fn ink_of(self, scene: &BoardSceneItem<Dots>, side: Side) -> Color32 {
        let chosen = theme::opaque(scene.colour(side.into()));
        theme::colour(readable_on(self.page().paper, chosen))
    }

    /// Whether a side's dots are hollow, for those who cannot tell the colours apart.
    pub(super) fn is_hollow(self, side: Side) -> bool {
        self.has_patterns && side == Side::Second
    }
}

pub(super) fn follow_settings(looks: Query<&mut Look>, settings: Res<UserSettings>) {
    for mut look in looks {
        look.set_if_neq(Look {
            theme: settings.theme,
            has_patterns: settings.patterns,
        });
    }
}
