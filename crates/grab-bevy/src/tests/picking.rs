//! From the pointer, a finger or the keys to a place on the board.

use bevy::input::ButtonState::{Pressed, Released};
use bevy::input::touch::TouchPhase::{Ended, Moved, Started};
use bevy::prelude::{KeyCode, Vec2};
use grab_core::{CountryId, Grab};
use grab_match::Event;
use grab_play::games::grab::clicks;
use grab_play::{GameKind, with_game};

use super::harness::{Client, small_grab, usual};
use crate::board::{BoardCamera, BoardPlaces, ClientGame, Cursor};

/// Two people's game, and a country that the first can attack with where it is.
fn with_a_target() -> (Client, CountryId, Vec2) {
    let client = Client::start(small_grab(2, 0));
    let target = client.live::<Grab>().view().my_targets().next().unwrap();
    let place = client.find(&format!("country {target}"));
    (client, target, place)
}

fn attacked(client: &Client) -> Vec<CountryId> {
    let events = &client.live::<Grab>().record().unwrap().events;
    let target = |event: &Event<grab_core::Move>| match event {
        Event::Move(chosen) => chosen.target(),
        _ => None,
    };
    events.iter().filter_map(target).collect()
}

fn scale(client: &Client) -> f32 {
    client.fact("scale").parse().unwrap()
}

#[test]
fn a_drag_moves_the_map_and_plays_nothing() {
    let (mut client, target, place) = with_a_target();
    let by = (Vec2::new(500.0, 360.0) - place).normalize() * 60.0;
    client.point_at(place);
    client.button(Pressed);
    client.point_at(place + by);
    client.button(Released);
    assert_eq!(attacked(&client), []);
    client.click_at(place + by);
    assert_eq!(attacked(&client), [target]);
}

#[test]
fn a_dialog_or_a_menu_keeps_clicks_from_the_board() {
    let (mut client, target, place) = with_a_target();
    client.click("Settings");
    client.click_at(place);
    client.key(KeyCode::Escape);
    assert_eq!(attacked(&client), []);

    client.click("Game menu");
    client.click("See it think");
    assert_eq!(attacked(&client), []);
    client.click(&format!("country {target}"));
    assert_eq!(attacked(&client), [target]);
}

#[test]
fn two_taps_play_and_a_pinch_zooms() {
    let (mut client, target, place) = with_a_target();
    client.tap_at(place);
    assert_eq!(attacked(&client), []);
    // The first touch has made the bars higher.
    client.tap(&format!("country {target}"));
    assert_eq!(attacked(&client), [target]);

    let before = scale(&client);
    client.after(1_000);
    let finger = |x: f32| Vec2::new(x, 360.0);
    client.touch(2, Started, finger(400.0));
    client.touch(3, Started, finger(500.0));
    client.frames(1);
    client.touch(3, Moved, finger(550.0));
    client.touch(3, Ended, finger(550.0));
    client.touch(2, Ended, finger(400.0));
    assert!(
        (scale(&client) / before - 1.5).abs() < 0.01,
        "{} from {before}",
        scale(&client)
    );
    assert_eq!(attacked(&client), [target]);
}

#[test]
fn the_keys_lead_to_a_country_and_enter_plays_it() {
    let mut client = Client::start(small_grab(2, 0));
    let view = client.live::<Grab>().view().clone();
    let mut clickable = view
        .map()
        .land()
        .filter(|&country| clicks::click(&view, country).is_ok());
    client.key(KeyCode::KeyE);
    client.key(KeyCode::KeyE);
    client.key(KeyCode::Enter);
    assert_eq!(attacked(&client), [clickable.nth(1).unwrap()]);
}

/// Wherever the keys lead, the pointer finds the same place in its middle, at any zoom.
fn keys_and_pointer_agree<G: ClientGame>() {
    let mut client = Client::start(usual::<G>());
    let board = client.live::<G>().board;
    let cursor = |client: &Client| *client.app.world().get::<Cursor>(board).unwrap();
    let mut visited = Vec::new();
    for key in [
        KeyCode::ArrowLeft,
        KeyCode::ArrowDown,
        KeyCode::ArrowDown,
        KeyCode::ArrowRight,
    ] {
        client.key(KeyCode::Equal);
        client.key(key);
        let spot = cursor(&client).spot.unwrap();
        let world = client.app.world();
        let centre = world.get::<BoardPlaces>(board).unwrap().centre(spot);
        let place = world.get::<BoardCamera>(board).unwrap().to_screen(centre);
        client.point_at(Vec2::new(place.x + 1.0, place.y));
        client.point_at(Vec2::new(place.x, place.y));
        assert!(!cursor(&client).is_steered, "{}", G::NAME);
        assert_eq!(cursor(&client).spot, Some(spot), "{}", G::NAME);
        visited.push(spot);
    }
    assert!(
        visited.windows(2).all(|pair| pair[0] != pair[1]),
        "{}: {visited:?}",
        G::NAME
    );
}

#[test]
fn one_cursor_serves_the_keys_and_the_pointer_in_every_game() {
    for game in GameKind::ALL {
        with_game!(game, G => keys_and_pointer_agree::<G>());
    }
}
