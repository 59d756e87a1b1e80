//! The title bar, and the dialogs that it opens. Opening and saving files and network play are the platform's.

mod help;
pub(crate) mod help_page;
pub(crate) mod history;
mod items;
pub(crate) mod options;
mod settings;
pub(crate) mod share;
mod title_bar;

use bevy::prelude::*;

use self::help_page::GameHelp;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        history::plugin,
        items::plugin,
        options::plugin,
        settings::plugin,
        share::plugin,
    ));
}

pub(crate) fn game_plugin<G: GameHelp>(app: &mut App) {
    app.add_plugins((
        help::plugin::<G>,
        options::game_plugin::<G>,
        share::game_plugin::<G>,
        title_bar::plugin::<G>,
    ));
}
