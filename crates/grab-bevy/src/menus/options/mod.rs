//! The Options dialog: a form made from a game's fields, its seats, and a preview.

mod fields;
pub(crate) mod form;
pub(crate) mod preview;
mod robots_folder;
mod seats;

use bevy::prelude::*;

use self::preview::Planned;
pub(crate) use self::robots_folder::*;
use crate::board::ClientGame;
use crate::board::preview::{Preview, forget};
use crate::frame::Present;
use crate::states::{Dialog, remove, shows};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<ShowRobotsFolder>()
        .add_message::<ChooseRobot>()
        .add_message::<RemoveRobots>();
}

pub(super) fn game_plugin<G: ClientGame>(app: &mut App) {
    app.add_message::<form::HostWanted<G>>()
        .init_resource::<Preview<G, Planned<G>>>()
        .add_systems(
            OnEnter(Dialog::Options),
            form::open::<G>.run_if(shows(G::KIND)),
        )
        .add_systems(
            OnExit(Dialog::Options),
            (remove::<form::OptionsForm<G>>, forget::<G, Planned<G>>),
        )
        .add_systems(
            Update,
            form::show::<G>
                .in_set(Present::Dialogs)
                .run_if(resource_exists::<form::OptionsForm<G>>),
        );
}
