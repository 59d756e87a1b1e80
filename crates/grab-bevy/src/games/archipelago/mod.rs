//! Archipelago: a sea chart, with the next goal above it, and a dashboard and a log beside it.

mod art;
mod brief;
mod briefing;
mod chart;
mod commentary;
mod dashboard;
mod effect;
mod end_turn;
mod flashes;
mod grid;
mod helm;
mod help;
mod input;
mod inspect;
mod instruments;
mod lit_button;
mod market;
mod moments;
mod order_card;
mod orders;
mod overlay;
mod panel;
mod pen;
#[cfg(feature = "probe")]
mod probe;
mod reach;
mod requests;
mod sea;
mod selection;
mod shown;
mod sketch;
mod sounds;
mod strip;
mod tax;
mod threat;
mod thumbnail;
mod vessels;
mod voyage;
mod wakes;

use std::sync::Arc;

use bevy::prelude::*;
use grab_game::Invalid;
use grab_play::games::archipelago::rules::{Archipelago, ArchipelagoSetup, ArchipelagoView};
use grab_play::{GameKind, MoveReport};

use self::briefing::Briefing;
use self::commentary::Commentary;
use self::dashboard::Dashboard;
use self::effect::Effect;
use self::end_turn::TurnEnding;
use self::grid::Tiles;
use self::helm::{Helm, Passages};
use self::inspect::CardRow;
use self::reach::ShownReach;
use self::selection::{Revealed, Selection};
use self::shown::Look;
use self::voyage::{Arrived, Sailing};
use crate::board::{BoardCamera, BoardPlaces, ClientGame};
use crate::frame::{Present, ReadInput};
use crate::states::Screen;

/// Archipelago's own components of a board.
#[derive(Bundle)]
pub(crate) struct ArchipelagoBoard {
    camera: BoardCamera,
    places: BoardPlaces,
    selection: Selection,
    revealed: Revealed,
    reach: ShownReach,
    sailing: Sailing,
    look: Look,
    helm: Helm,
    passages: Passages,
    ending: TurnEnding,
    briefing: Briefing,
    dashboard: Dashboard,
    commentary: Commentary,
    card_row: CardRow,
}

impl ClientGame for Archipelago {
    type Components = ArchipelagoBoard;
    type MoveSummary = Effect;

    fn plugin(app: &mut App) {
        let input = (
            input::select_tapped_ship,
            input::play_clicks,
            input::read_keys,
            end_turn::go_on,
        )
            .chain();
        let animations = (
            voyage::set_sail,
            voyage::arrive,
            flashes::start,
            flashes::clear,
            voyage::stop_at_jumps,
        );
        let reactions = (
            animations.chain(),
            helm::restore,
            helm::follow,
            selection::follow_moves,
            end_turn::follow_moves,
            commentary::open,
            commentary::follow_moves,
            briefing::update,
            sounds::play,
        );
        let drawings = (
            sea::draw,
            wakes::draw,
            chart::draw_land,
            chart::draw_signs,
            overlay::draw_reach,
            overlay::draw_passages,
            overlay::draw_choices,
            overlay::draw_goal,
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
        let strip = (strip::show, strip::end_refusals)
            .run_if(in_state(Screen::Playing(GameKind::Archipelago)));
        app.add_message::<Arrived>().add_systems(
            Update,
            (
                strip.in_set(Present::GameStrip),
                input.in_set(ReadInput::Game),
                reactions.chain().in_set(Present::Reactions),
                panel::add_buttons.in_set(Present::GameButtons),
                (
                    panel::fill,
                    brief::show.run_if(in_state(Screen::Playing(GameKind::Archipelago))),
                    helm::keep,
                )
                    .chain()
                    .in_set(Present::GamePanel),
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
            look: default(),
            helm: default(),
            passages: default(),
            ending: default(),
            briefing: default(),
            dashboard: default(),
            commentary: default(),
            card_row: default(),
        })
    }

    fn summarise(played: &MoveReport<Archipelago>, after: &ArchipelagoView) -> Effect {
        Effect::between(&played.before, after, played.chosen)
    }

    fn holds_turn(effect: &Effect) -> bool {
        effect.voyage.is_some() || !effect.aftermath.flashes.is_empty()
    }
}
