//! Turns clicks into moves, and reads Grab's own keys.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use bevy_egui::egui::Key;
use grab_game::View;
use grab_play::games::grab::rules::{CountryId, GameView, Grab, IllegalMove};

use super::geography::country_of;
use super::looks::Show;
use super::panel::Tab;
use crate::board::{BoardCamera, BoardPlaces, BoardScene, Clicked, Cursor, Mode, Placement};
use crate::feedback::Feedback;
use crate::play::MoveWanted;
use crate::ui::Keys;

pub(super) fn play_clicks(
    mut clicks: MessageReader<Clicked>,
    scenes: Query<BoardScene<Grab>>,
    mut moves: MessageWriter<MoveWanted<Grab>>,
    mut feedback: Feedback,
) {
    for click in clicks.read() {
        let Ok(scene) = scenes.get(click.board) else {
            continue;
        };
        let view = scene.view();
        let country = country_of(click.spot);
        if scene.seating.acting.is_some() {
            match view.click(country) {
                Ok(chosen) => {
                    moves.write(MoveWanted(chosen));
                }
                Err(rule) => feedback.refuse(why_not(view, country, &rule)),
            }
        } else if let Some(turn) = view.turn()
            && *scene.mode == Mode::Live
            && scene.seating.me.is_some()
        {
            feedback.refuse(format!(
                "it is not your turn: {} is to move",
                scene.name(turn)
            ));
        }
    }
}

/// Why a click on a country is no move, in a player's words.
fn why_not(view: &GameView, country: CountryId, rule: &IllegalMove) -> String {
    let reason = match rule {
        IllegalMove::NoSources(_) if view.is_mine(country) => {
            "no country of yours borders this one, so there is nothing to gather"
        }
        IllegalMove::NoSources(_) => "you can attack only countries that border your own",
        _ if view.map().is_mountain(country) => "nobody can enter the mountains",
        _ => return rule.to_string(),
    };
    reason.to_owned()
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
        // The arrow keys alone can miss a small country, so E goes through every click that there is.
        for (key, must_win) in [(Key::W, true), (Key::E, false)] {
            if scene.seating.acting.is_none() || !keys.pressed(key) {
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
        view.click(country)
            .is_ok_and(|chosen| !must_win || view.wins(&chosen))
    };
    let later = view
        .map()
        .land()
        .filter(|&country| Some(country) > current)
        .find(suits);
    later.or_else(|| view.map().land().find(suits))
}
