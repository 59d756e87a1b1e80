//! Dots: a squared page from a notebook.

mod bases;
mod better_line;
mod ending;
mod grid;
mod grounding;
mod heading;
mod help;
mod input;
mod lesson;
mod look;
mod messages;
mod panel;
mod paper;
mod pen;
mod placed;
mod played_dots;
#[cfg(feature = "probe")]
mod probe;
mod signs;
mod thumbnail;
mod z;

use std::sync::Arc;

use bevy::prelude::*;
use grab_game::Invalid;
use grab_play::games::dots::rules::{Dots, DotsSetup, DotsView};
use grab_play::{GameKind, MoveReport};

use self::bases::Bases;
use self::grid::Grid;
use self::grounding::IsGroundHovered;
use self::look::Look;
use self::placed::Placed;
use crate::board::{BoardCamera, BoardPlaces, ClientGame};
use crate::frame::{Present, ReadInput};
use crate::states::Screen;

/// Dots' own components of a board.
#[derive(Bundle)]
pub(crate) struct DotsBoard {
    camera: BoardCamera,
    places: BoardPlaces,
    grid: Grid,
    bases: Bases,
    look: Look,
    is_ground_hovered: IsGroundHovered,
}

impl ClientGame for Dots {
    type Components = DotsBoard;
    /// Nothing for a move that places no dot.
    type MoveSummary = Option<Placed>;

    fn plugin(app: &mut App) {
        let input = (input::read_keys, input::play_clicks, grounding::read_key);
        let reactions = (
            grid::enlarge_pictures,
            look::follow_settings,
            input::start_cursor_at_last_dot,
            placed::reveal,
            placed::announce,
            ending::tell_of_refusal,
            (better_line::spawn, better_line::start).chain(),
            (bases::find, bases::spawn_new_base, bases::start_closing).chain(),
            (played_dots::spawn_new_dot, played_dots::start_growing).chain(),
        );
        let drawings = (
            paper::draw,
            bases::draw_old,
            bases::draw_new,
            played_dots::draw_old,
            played_dots::draw_new,
            played_dots::grow,
            better_line::draw,
            signs::draw_hint,
            signs::draw_over_dots,
            signs::draw_cursor,
        );
        app.add_systems(
            Update,
            (
                input.in_set(ReadInput::Game),
                reactions.in_set(Present::Reactions),
                (grounding::add_button, ending::add_button)
                    .chain()
                    .in_set(Present::GameButtons),
                (ending::ask_for_answer, ending::offer_decided_game)
                    .in_set(Present::Dialogs)
                    .run_if(in_state(Screen::Playing(GameKind::Dots))),
                (heading::show, panel::fill).in_set(Present::GamePanel),
                messages::show
                    .after(heading::show)
                    .in_set(Present::GamePanel)
                    .run_if(in_state(Screen::Playing(GameKind::Dots))),
                (drawings, input::show_hand).in_set(Present::Scenes),
                (
                    signs::paint_marks,
                    better_line::paint_numbers,
                    paper::paint_numbers,
                )
                    .chain()
                    .in_set(Present::BoardText),
            ),
        );
        #[cfg(feature = "probe")]
        app.add_systems(Update, probe::report.in_set(crate::dev_tools::Probing));
    }

    fn components(_: Option<&DotsSetup>, view: &DotsView) -> Result<DotsBoard, Invalid> {
        let grid = Grid::of(view.board());
        Ok(DotsBoard {
            camera: grid.camera(),
            places: BoardPlaces(Arc::new(grid)),
            grid,
            bases: default(),
            look: default(),
            is_ground_hovered: default(),
        })
    }

    fn summarise(played: &MoveReport<Dots>, after: &DotsView) -> Option<Placed> {
        Placed::by(played, after)
    }

    fn holds_turn(effect: &Option<Placed>) -> bool {
        effect.as_ref().is_some_and(Placed::captures)
    }
}
