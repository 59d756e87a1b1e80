//! Archipelago: a sea chart, with a dashboard and commentary beside it.

mod art;
mod chart;
mod commentary;
mod dashboard;
mod effect;
mod flashes;
mod grid;
mod help;
mod input;
mod inspect;
mod instruments;
mod order_card;
mod orders;
mod overlay;
mod panel;
mod pen;
#[cfg(feature = "probe")]
mod probe;
mod reach;
mod requests;
mod selection;
mod shown;
mod sketch;
mod sounds;
mod threat;
mod thumbnail;
mod vessels;
mod voyage;

use std::sync::Arc;

use bevy::prelude::*;
use grab_game::Invalid;
use grab_play::MoveReport;
use grab_play::games::archipelago::rules::{Archipelago, ArchipelagoSetup, ArchipelagoView};

use self::commentary::Commentary;
use self::dashboard::Dashboard;
use self::effect::Effect;
use self::grid::Tiles;
use self::reach::ShownReach;
use self::selection::{Revealed, Selection};
use self::shown::HasInitials;
use self::voyage::Sailing;
use crate::board::{BoardCamera, BoardPlaces, ClientGame};
use crate::frame::{Present, ReadInput};

/// Archipelago's own components of a board.
#[derive(Bundle)]
pub(crate) struct ArchipelagoBoard {
    camera: BoardCamera,
    places: BoardPlaces,
    selection: Selection,
    revealed: Revealed,
    reach: ShownReach,
    sailing: Sailing,
    has_initials: HasInitials,
    dashboard: Dashboard,
    commentary: Commentary,
}

impl ClientGame for Archipelago {
    type Components = ArchipelagoBoard;
    type MoveSummary = Effect;

    fn plugin(app: &mut App) {
        let input = (input::play_clicks, input::read_keys).chain();
        let animations = (
            voyage::set_sail,
            voyage::arrive,
            flashes::clear,
            voyage::stop_at_jumps,
        );
        let reactions = (
            animations.chain(),
            selection::follow_moves,
            commentary::follow_moves,
            sounds::play,
            threat::warn,
        );
        let drawings = (
            chart::draw_water,
            chart::draw_land,
            chart::draw_signs,
            overlay::draw_reach,
            overlay::draw_choices,
            overlay::draw_marks,
            (vessels::draw, vessels::sail).chain(),
            flashes::draw,
        );
        let scenes = (
            shown::follow_settings,
            selection::keep_in_view,
            reach::update,
            drawings,
        )
            .chain();
        let text = (sketch::paint_labels, instruments::paint).chain();
        app.add_systems(
            Update,
            (
                input.in_set(ReadInput::Game),
                reactions.in_set(Present::Reactions),
                panel::add_buttons.in_set(Present::GameButtons),
                panel::fill.in_set(Present::GamePanel),
                scenes.in_set(Present::Scenes),
                text.in_set(Present::BoardText),
                inspect::show_card.in_set(Present::Overlays),
            ),
        );
        #[cfg(feature = "probe")]
        app.add_systems(Update, probe::report.in_set(crate::dev_tools::Probing));
    }

    fn components(
        _: Option<&ArchipelagoSetup>,
        view: &ArchipelagoView,
    ) -> Result<ArchipelagoBoard, Invalid> {
        Ok(ArchipelagoBoard {
            camera: grid::camera(),
            places: BoardPlaces(Arc::new(Tiles::of(view.chart()))),
            selection: default(),
            revealed: default(),
            reach: default(),
            sailing: default(),
            has_initials: default(),
            dashboard: default(),
            commentary: Commentary::of(view),
        })
    }

    fn summarise(played: &MoveReport<Archipelago>, after: &ArchipelagoView) -> Effect {
        Effect::between(&played.before, after, played.chosen)
    }

    fn holds_turn(effect: &Effect) -> bool {
        effect.voyage.is_some() || !effect.flashes.is_empty()
    }
}
