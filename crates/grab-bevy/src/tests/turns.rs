//! Who moves when.

use bevy::prelude::KeyCode;
use grab_core::{Grab, Move, PlayerId};
use grab_match::Event;
use grab_play::games::archipelago::rules::Archipelago;

use super::harness::{Client, small_grab, usual};
use crate::board::{Animation, Signs};
use crate::play::PlayRequest;

#[test]
fn a_click_and_the_robots_answers_are_all_shown_in_one_frame() {
    let mut client = Client::start(small_grab(1, 3));
    let view = client.live::<Grab>().view().clone();
    let target = view.my_targets().next().unwrap();
    client.click_at(client.find(&format!("country {target}")));
    assert_eq!((client.events(), client.fact("acting")), (4, "0"));
    let events = &client.live::<Grab>().record().unwrap().events;
    assert_eq!(events[0], Event::Move(view.click(target).unwrap()));
}

#[test]
fn while_a_robot_thinks_a_click_is_refused_and_its_move_comes_later() {
    let mut client = Client::start(small_grab(1, 1));
    let target = client.live::<Grab>().view().my_targets().next().unwrap();
    client.robots.hold(true);
    client.key(KeyCode::Space);
    client.click(&format!("country {target}"));
    assert_eq!(client.events(), 1);
    assert_eq!(
        client.fact("toast"),
        "It is not your turn: Random is to move."
    );

    client.robots.hold(false);
    client.frames(1);
    assert_eq!(client.events(), 2);
    client.after(10_000);
    assert_eq!(client.fact("toast"), "");
}

#[test]
fn the_screen_takes_the_side_of_whoever_is_on_turn() {
    let mut client = Client::start(small_grab(2, 0));
    assert!(client.shows("Your turn, Player 1"));
    client.click("Pass");
    assert!(client.shows("Your turn, Player 2"));
    assert_eq!(client.live::<Grab>().me(), Some(PlayerId(1)));
}

#[test]
fn autoplay_keeps_to_its_pace_and_waits_while_a_dialog_is_open() {
    let mut client = Client::start(small_grab(1, 1));
    client.after(10_000);
    client.key(KeyCode::KeyA);
    assert_eq!(client.events(), 0);
    client.click("Pass my turns");
    assert!(client.shows("Passing for you"));
    assert_eq!(client.events(), 2);
    assert_eq!(
        client.live::<Grab>().record().unwrap().events[0],
        Event::Move(Move::Pass)
    );
    client.after(499);
    assert_eq!(client.events(), 2);
    client.after(1);
    assert_eq!(client.events(), 4);

    client.click("Settings");
    client.after(5_000);
    assert_eq!(client.events(), 4);
    client.key(KeyCode::Escape);
    assert_eq!(client.events(), 6);
}

#[test]
fn see_it_think_lets_one_robot_move_at_a_time() {
    let mut client = Client::start(small_grab(1, 2));
    client.key(KeyCode::KeyT);
    // On the player's own turn, N lets nobody through later.
    client.key(KeyCode::KeyN);
    client.key(KeyCode::Space);
    assert_eq!(client.events(), 1);
    client.key(KeyCode::KeyN);
    assert_eq!(client.events(), 2);
    assert!(client.shows("Took 0.00 ms"));
    client.key(KeyCode::KeyT);
    assert_eq!(client.events(), 3);
}

#[test]
fn a_hint_marks_the_game_as_assisted_and_goes_with_the_next_move() {
    let mut client = Client::start(small_grab(1, 1));
    let board = client.live::<Grab>().board;
    let is_hinted = |client: &Client| {
        client
            .app
            .world()
            .get::<Signs<Grab>>(board)
            .unwrap()
            .hint
            .is_some()
    };
    assert!(!client.live::<Grab>().attempt.assisted);
    client.click("Hint");
    client.run_until(is_hinted);
    assert!(client.shows("Hint: "));
    assert!(client.live::<Grab>().attempt.assisted);
    client.key(KeyCode::Space);
    assert!(!is_hinted(&client));
}

#[test]
fn a_robots_next_move_waits_until_its_ship_has_sailed() {
    let mut plan = usual::<Archipelago>();
    plan.seats[0] = plan.seats[1].clone();
    let mut client = Client::start(plan);
    client.settings().reduced_motion = false;
    client.after(1_000);
    client.frames(20);
    let held_at = client.events();
    assert!(client.count::<Animation>() > 0);
    client.frames(20);
    assert_eq!(client.events(), held_at);
    // The voyage, and then the pause for what the ship has found.
    client.after(10_000);
    client.after(10_000);
    client.frames(2);
    assert!(client.events() > held_at);
}

#[test]
fn the_trace_outlasts_a_resignation() {
    let mut client = Client::start(small_grab(2, 0));
    client.key(KeyCode::Space);
    client.click("Trace");
    client.send(PlayRequest::Resign(PlayerId(1)));
    client.settle();
    assert!(client.shows("passed"));
}
