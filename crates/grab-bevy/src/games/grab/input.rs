//! Turns clicks into moves, and reads Grab's own keys.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use bevy_egui::egui::Key;
use grab_game::View;
use grab_play::games::grab::clicks;
use grab_play::games::grab::rules::{CountryId, GameView, Grab};

use super::geography::country_of;
use super::looks::Show;
use super::panel::Tab;
use super::prospects::ShowsProspects;
use crate::board::{
    BoardCamera, BoardPlaces, BoardScene, BoardSceneItem, Clicked, Cursor, Mode, Placement,
};
use crate::feedback::Feedback;
use crate::play::MoveWanted;
use crate::ui::Keys;

pub(super) fn play_clicks(
    mut clicked: MessageReader<Clicked>,
    scenes: Query<BoardScene<Grab>>,
    mut moves: MessageWriter<MoveWanted<Grab>>,
    mut feedback: Feedback,
) {
    for click in clicked.read() {
        let Ok(scene) = scenes.get(click.board) else {
            continue;
        };
        let view = scene.view();
        let country = country_of(click.spot);
        if scene.seating.acting.is_some() {
            match clicks::click(view, country) {
                Ok(chosen) => {
                    moves.write(MoveWanted(chosen));
                }
                Err(reason) => feedback.refuse(reason),
            }
        } else {
            refuse_out_of_turn(&scene, &mut feedback);
        }
    }
}

/// Tells a player who is to move. A spectator is told nothing.
fn refuse_out_of_turn(scene: &BoardSceneItem<Grab>, feedback: &mut Feedback) {
    if let Some(turn) = scene.view().turn()
        && *scene.mode == Mode::Live
        && scene.seating.me.is_some_and(|me| !scene.view().is_out(me))
    {
        let name = scene.name(turn);
        feedback.refuse(format!("it is not your turn: {name} is to move"));
    }
}

/// What the keys change on a board.
#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Steered {
    placement: &'static Placement,
    places: &'static BoardPlaces,
    camera: &'static mut BoardCamera,
    cursor: &'static mut Cursor,
    show: &'static mut Show,
    tab: &'static mut Tab,
}

pub(super) fn read_keys(
    boards: Query<(BoardScene<Grab>, Steered)>,
    keys: Keys,
    mut shows_prospects: ResMut<ShowsProspects>,
    mut feedback: Feedback,
) {
    for (scene, mut board) in boards {
        if !board.placement.takes_input() {
            continue;
        }
        if keys.pressed(Key::C) {
            board.camera.recentre();
        }
        if keys.pressed(Key::V) {
            *board.show = board.show.next();
        }
        if keys.pressed(Key::R) {
            *board.tab = board.tab.other();
        }
        if keys.pressed(Key::X) {
            shows_prospects.0 = !shows_prospects.0;
        }
        // The arrow keys alone can miss a small country, so E goes through every click that there is.
        for (key, must_win) in [(Key::W, true), (Key::E, false)] {
            if !keys.pressed(key) {
                continue;
            }
            if scene.seating.acting.is_none() {
                refuse_out_of_turn(&scene, &mut feedback);
                continue;
            }
            match next_target(scene.view(), board.cursor.spot.map(country_of), must_win) {
                Some(country) => {
                    board
                        .cursor
                        .steer_to(country.into(), board.places, &mut board.camera)
                }
                None => feedback.refuse("no attack would win now; gather, or pass and grow"),
            }
        }
    }
}

/// The first country after `current` that can be clicked, going round from the last to the first.
fn next_target(view: &GameView, current: Option<CountryId>, must_win: bool) -> Option<CountryId> {
    let suits = |&country: &CountryId| {
        clicks::click(view, country).is_ok_and(|chosen| !must_win || view.wins(&chosen))
    };
    let later = view
        .map()
        .land()
        .filter(|&country| Some(country) > current)
        .find(suits);
    later.or_else(|| view.map().land().find(suits))
}
