//! The screen of the game in play.

mod banners;
mod board_area;
mod breakdown;
pub(crate) mod ending;
mod exercise;
mod introduction;
mod next_game;
mod result;
mod reward;
mod shortcuts;
mod side_panel;
mod status_bar;
mod surrender;

use bevy::prelude::*;

use crate::board::ClientGame;
use crate::frame::{Present, ReadInput};
use crate::states::Screen;

pub(super) fn plugin<G: ClientGame>(app: &mut App) {
    let banners = (
        banners::trouble::<G>,
        banners::challenge::<G>,
        exercise::banner::<G>,
        banners::fault::<G>,
    );
    let systems = (
        exercise::go_on_at_enter::<G>
            .after(ReadInput::Camera)
            .before(ReadInput::Cursor),
        shortcuts::read_keys::<G>.in_set(ReadInput::Shortcuts),
        banners.chain().in_set(Present::Banners),
        status_bar::begin::<G>.in_set(Present::StatusBar),
        (status_bar::finish::<G>, side_panel::lay_out::<G>)
            .chain()
            .in_set(Present::SidePanel),
        board_area::lay_out::<G>.in_set(Present::BoardArea),
        (
            introduction::introduce::<G>,
            introduction::list_random_options::<G>,
        )
            .chain()
            .in_set(Present::Dialogs),
        (
            reward::bring_stars::<G>,
            result::show::<G>,
            surrender::offer::<G>,
        )
            .chain()
            .in_set(Present::Dialogs),
        board_area::mark_the_turn::<G>.in_set(Present::Overlays),
    );
    app.add_systems(Update, systems.run_if(in_state(Screen::Playing(G::KIND))))
        .add_plugins(ending::plugin::<G>);
}
