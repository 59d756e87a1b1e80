//! The home screen and its pages.

use bevy::prelude::KeyCode;
use grab_core::Grab;
use grab_play::GameKind;
use grab_play::challenge::Challenge;

use super::harness::{Client, small_grab};
use crate::board::{Cursor, Mode};
use crate::play::Live;
use crate::states::{Page, Screen};

const FRONT: Screen = Screen::Home(GameKind::Grab, Page::Front);

#[test]
fn the_game_waits_under_the_home_screen_and_one_key_goes_on_with_it() {
    let mut client = Client::start(small_grab(0, 2));
    for key in [KeyCode::Enter, KeyCode::Escape] {
        let events = client.events();
        client.click("Home");
        assert_eq!(client.screen(), FRONT);
        client.after(60_000);
        assert_eq!(client.live::<Grab>().event_count(), events);
        client.key(key);
        assert_eq!(client.screen(), Screen::Playing(GameKind::Grab));
        assert!(client.events() > events);
    }
}

#[test]
fn every_page_opens_twice_and_leaves_no_board_behind() {
    let mut client = Client::start(small_grab(1, 1));
    client.key(KeyCode::Escape);
    let pages = [
        ("Campaign", Page::Campaign),
        ("Daily", Page::Daily),
        ("Friends", Page::Friends),
        ("Robots", Page::Robots),
    ];
    for (button, page) in [pages, pages].concat() {
        client.click(button);
        assert_eq!(client.screen(), Screen::Home(GameKind::Grab, page));
        client.key(KeyCode::ArrowRight);
        client.key(KeyCode::Escape);
        assert_eq!(client.screen(), FRONT);
        assert_eq!(client.count::<Mode>(), 1);
    }
}

#[test]
fn each_game_is_chosen_for_the_menu_and_started_from_its_card() {
    let mut client = Client::start(small_grab(1, 1));
    for game in GameKind::ALL {
        client.click("Home");
        client.click(game.title());
        client.click("Custom game");
        assert!(client.shows(&format!("Options for {}", game.title())));
        client.key(KeyCode::Escape);
        client.click(&format!("New game of {}", game.title()));
        assert_eq!(client.screen(), Screen::Playing(game));
    }
}

#[test]
fn the_main_button_is_for_the_chosen_card_and_escape_for_the_game_in_play() {
    let mut client = Client::start(small_grab(1, 1));
    client.click("Home");
    assert_eq!(client.value("Continue"), "Grab, round 1");
    client.click("Dots");
    assert_eq!(client.value("Play"), "Learn Dots in a few minutes");
    client.key(KeyCode::Escape);
    assert_eq!(client.screen(), Screen::Playing(GameKind::Grab));

    for button in ["Home", "Archipelago", "Play"] {
        client.click(button);
    }
    assert_eq!(client.fact("guide"), "1");
}

#[test]
fn a_newcomer_is_led_to_the_first_level_and_the_spare_game_is_never_saved() {
    let mut client = Client::start(small_grab(1, 1));
    client.click("Home");
    let mut live = client.app.world_mut().resource_mut::<Live<Grab>>();
    live.is_spare = true;
    live.show_hint(grab_core::Move::Pass);
    client.storage.stored().autosaves.clear();
    client.settle();
    assert!(client.storage.stored().autosaves.is_empty());

    client.click("Play");
    assert_eq!(
        client.live::<Grab>().attempt.challenge,
        Challenge::of_level::<Grab>(0)
    );
    assert_eq!(client.fact("lesson"), "1");
}

#[test]
fn friends_at_one_screen_get_two_seats() {
    let mut client = Client::start(small_grab(1, 1));
    for button in ["Home", "Friends", "At this screen"] {
        client.click(button);
    }
    assert_eq!(client.live::<Grab>().local_seats().count(), 2);
}

#[test]
fn escape_closes_a_menu_and_goes_no_further() {
    let mut client = Client::start(small_grab(1, 1));
    client.click("Game menu");
    client.key(KeyCode::Escape);
    assert!(!client.shows("Resign…") && client.screen().is_playing());
}

#[test]
fn the_game_behind_the_home_screen_takes_no_keys() {
    let mut client = Client::start(small_grab(1, 1));
    client.key(KeyCode::Escape);
    for key in [KeyCode::KeyW, KeyCode::ArrowLeft, KeyCode::Enter] {
        client.key(key);
    }
    assert!(client.screen().is_playing());
    assert_eq!(client.events(), 0);
}

#[test]
fn a_pointer_that_rests_where_a_button_was_points_at_nothing() {
    let mut client = Client::start(small_grab(1, 1));
    for button in ["Home", "Friends", "At this screen"] {
        client.click(button);
    }
    let board = client.live::<Grab>().board;
    assert_eq!(client.app.world().get::<Cursor>(board).unwrap().spot, None);
    let view = client.live::<Grab>().view().clone();
    let target = view.my_targets().next().unwrap();
    client.point_at(client.find(&format!("country {target}")));
    assert!(client.fact("preview").starts_with("Attack"));
}
