//! egui: its pass, the theme, and the widgets that every screen is built from.

pub(crate) mod chart;
pub(crate) mod dialog;
pub(crate) mod emblem;
pub(crate) mod fit;
pub(crate) mod focus;
mod heraldry;
mod keys;
pub(crate) mod layout;
mod pass;
mod patches;
pub(crate) mod sheet;
pub(crate) mod slider;
pub(crate) mod stars;
pub(crate) mod theme;
mod tip;
pub(crate) mod touch;
pub(crate) mod widgets;

use bevy::prelude::*;
use bevy_egui::EguiPlugin;

pub(crate) use self::fit::Fit;
pub(crate) use self::keys::{Focus, Keys};
pub(crate) use self::pass::{Egui, RepaintDelay, RootUi};
pub(crate) use self::tip::Tip;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin {
        bindless_mode_array_size: None,
    });
    app.add_plugins((
        pass::plugin,
        patches::plugin,
        focus::plugin,
        keys::plugin,
        layout::plugin,
    ));
}
