//! The position that the chart shows. While vessels sail, that is the one from which they set out.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use bevy_egui::egui::Color32;
use grab_play::games::archipelago::rules::{Archipelago, ArchipelagoView, Team};
use grab_play::settings::Theme;

use super::art::{self, Waters};
use super::voyage::Sailing;
use crate::board::BoardScene;
use crate::storage::UserSettings;

/// The settings that change the chart. As a component, it tells the drawings when they do.
#[derive(Component, Default, PartialEq)]
pub(super) struct Look {
    /// Whether a team's things bear its first letter.
    pub has_initials: bool,
    /// Whether the sea is dark, as the theme is.
    is_night: bool,
}

pub(super) fn follow_settings(boards: Query<&mut Look>, settings: Res<UserSettings>) {
    for mut look in boards {
        look.set_if_neq(Look {
            has_initials: settings.patterns,
            is_night: settings.theme == Theme::Dark,
        });
    }
}

/// A board's scene and its voyage, in a query.
#[derive(QueryData)]
pub(super) struct Shown {
    pub scene: BoardScene<Archipelago>,
    pub sailing: Ref<'static, Sailing>,
    pub look: Ref<'static, Look>,
}

impl ShownItem<'_, '_> {
    /// The position on the chart.
    pub(super) fn view(&self) -> &ArchipelagoView {
        match self.sailing.voyage() {
            Some(voyage) => &voyage.before,
            None => self.scene.view(),
        }
    }

    /// Whether any vessel is under way.
    pub(super) fn is_sailing(&self) -> bool {
        self.sailing.voyage().is_some()
    }

    /// Whether drawings of the position are out of date.
    pub(super) fn needs_redrawing(&self) -> bool {
        self.scene.needs_redrawing() || self.sailing.is_changed() || self.look.is_changed()
    }

    /// The colours of the sea.
    pub(super) fn waters(&self) -> &'static Waters {
        if self.look.is_night {
            &Waters::NIGHT
        } else {
            &Waters::DAY
        }
    }

    /// The points to a tile.
    pub(super) fn tile_size(&self) -> f32 {
        self.scene.scale.points_per_unit
    }

    /// A team's colour, or grey once it is out.
    pub(super) fn colour(&self, team: Team) -> Color32 {
        if self.view().is_out(team) {
            art::MASONRY
        } else {
            self.scene.colour(team.seat())
        }
    }
}
