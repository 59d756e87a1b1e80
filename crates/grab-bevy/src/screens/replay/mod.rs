//! The screen of a replay: any position of a recorded game, on a board of its own.
//!
//! All of its state is in components of that board, which leaves with the screen.

mod controls;
mod playback;
mod rethink;
mod review;
mod side_panel;
mod watching;

use bevy::prelude::*;

pub(crate) use self::watching::Watching;
use crate::board::ClientGame;
use crate::frame::{Advance, Present, ReadInput};
use crate::states::Screen;

pub(super) fn plugin<G: ClientGame>(app: &mut App) {
    app.register_required_components::<Watching<G>, playback::Playback>()
        .register_required_components::<Watching<G>, side_panel::Tab>()
        .register_required_components::<Watching<G>, rethink::Rethink>()
        .register_required_components::<Watching<G>, review::Review<G>>();
    let systems = (
        controls::read_keys::<G>.in_set(ReadInput::Shortcuts),
        playback::seek::<G>.in_set(Advance::Requests),
        playback::play_on::<G>.in_set(Advance::Turns),
        (
            watching::warn::<G>,
            side_panel::open_on_review::<G>,
            rethink::take_result::<G>,
            review::take_result::<G>,
        )
            .in_set(Advance::Results),
        (playback::show_position::<G>, side_panel::show_signs::<G>).in_set(Present::Positions),
        controls::lay_out::<G>.in_set(Present::StatusBar),
        side_panel::lay_out::<G>.in_set(Present::SidePanel),
        watching::lay_out_board::<G>.in_set(Present::BoardArea),
    );
    app.add_message::<playback::Seek>()
        .add_systems(Update, systems.run_if(in_state(Screen::Replay(G::KIND))));
}
