//! The colours that several pictures share.

use bevy_egui::egui::Color32;
use grab_play::games::archipelago::palette;

use crate::ui::theme;

pub(crate) const MASONRY: Color32 = theme::colour(palette::MASONRY);
pub(crate) const DEEP: Color32 = theme::colour(palette::DEEP);
pub(crate) const TIMBER: Color32 = theme::colour(palette::TIMBER);
pub(crate) const TAR: Color32 = theme::colour(palette::TAR);
pub(crate) const PURPLE: Color32 = theme::colour(palette::PURPLE);
pub(crate) const BRASS: Color32 = rgb(0xb98d3e);
pub(crate) const FLAME: Color32 = rgb(0xff8a1e);
pub(crate) const SMOKE: Color32 = rgb(0xe4e2dd);

pub(super) const fn rgb(hex: u32) -> Color32 {
    theme::colour(grab_play::palette::rgb(hex))
}

/// A colour in the shade.
pub(super) fn shaded(colour: Color32) -> Color32 {
    colour.lerp_to_gamma(theme::INK, 0.24)
}

/// The colours of the sea in one theme.
pub(crate) struct Waters {
    /// Far from land.
    pub deep: Color32,
    /// Over a beach's sand.
    pub shallow: Color32,
    /// Surf, waves and wakes.
    pub foam: Color32,
    /// Names, and thin lines that must be seen.
    pub lettering: Color32,
    /// The light parts of the chart's border.
    pub border: Color32,
}

impl Waters {
    pub(crate) const DAY: Self = Self {
        deep: rgb(0x62aed3),
        shallow: rgb(0xb2ece2),
        foam: Color32::WHITE,
        lettering: rgb(0x123a58),
        border: rgb(0xf6ecd0),
    };
    pub(crate) const NIGHT: Self = Self {
        deep: rgb(0x163a5a),
        shallow: rgb(0x2f8494),
        foam: rgb(0xb5dcea),
        lettering: rgb(0xe2f0f5),
        border: rgb(0x9c8f70),
    };
}
