//! The home screen: the games and the main menu, and the pages that it leads to.

mod backdrop;
mod campaign;
mod continuing;
mod course;
mod daily;
mod details;
mod friends;
mod front;
mod games;
mod lessons;
mod page;
mod picture;
mod robots;
mod tile;

use bevy::prelude::*;

use crate::board::ClientGame;
use crate::frame::Present;
use crate::states::{Page, Screen};
use crate::storage::read_trophies;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(continuing::plugin);
}

pub(super) fn game_plugin<G: ClientGame>(app: &mut App) {
    let page = |page| Screen::Home(G::KIND, page);
    let front = (front::menu, games::cards, backdrop::show::<G>).chain();
    app.add_systems(
        OnEnter(page(Page::Front)),
        (read_trophies, backdrop::prepare::<G>),
    )
    .add_systems(OnEnter(page(Page::Campaign)), campaign::open::<G>)
    .add_systems(OnEnter(page(Page::Daily)), daily::open)
    .add_systems(
        Update,
        (
            front.run_if(in_state(page(Page::Front))),
            campaign::show::<G>.run_if(in_state(page(Page::Campaign))),
            daily::show::<G>.run_if(in_state(page(Page::Daily))),
            friends::show::<G>.run_if(in_state(page(Page::Friends))),
            robots::show::<G>.run_if(in_state(page(Page::Robots))),
        )
            .in_set(Present::BoardArea),
    );
}
