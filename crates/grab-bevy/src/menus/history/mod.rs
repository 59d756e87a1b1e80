//! The History dialog: past games, and the player's win rate against each line-up.

mod filter_bar;
mod form;
mod row;
mod thumbnails;
mod win_rates;

use bevy::prelude::*;

pub(crate) use self::form::OpenStored;
use crate::frame::Present;
use crate::states::{Dialog, remove};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<OpenStored>()
        .add_systems(OnEnter(Dialog::History), (form::open, thumbnails::open))
        .add_systems(
            OnExit(Dialog::History),
            (
                remove::<form::HistoryForm>,
                remove::<thumbnails::Thumbnails>,
            ),
        )
        .add_systems(
            Update,
            (form::show, form::confirm_deletion, thumbnails::make)
                .chain()
                .in_set(Present::Dialogs)
                .run_if(in_state(Dialog::History)),
        );
}
