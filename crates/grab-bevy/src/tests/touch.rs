//! Playing with a finger.

use bevy::input::touch::TouchPhase::{Ended, Started};
use bevy::prelude::Vec2;
use grab_core::{BasicPolicy, Grab};
use grab_game::Spot;
use grab_play::games::archipelago::rules::Archipelago;
use grab_play::games::dots::rules::Dots;
use grab_play::games::grab::clicks;

use super::harness::{Client, small_grab, usual};
use crate::board::{BoardCamera, BoardPlaces, ClientGame, Cursor};
use crate::ui::touch::TouchInUse;

const UPRIGHT: [f32; 2] = [360.0, 640.0];
const SIDEWAYS: [f32; 2] = [640.0, 360.0];

fn camera<G: ClientGame>(client: &Client) -> BoardCamera {
    *client.app.world().get(client.live::<G>().board).unwrap()
}

fn cursor<G: ClientGame>(client: &Client) -> Cursor {
    *client.app.world().get(client.live::<G>().board).unwrap()
}

fn tap_spot<G: ClientGame>(client: &mut Client, spot: Spot) {
    let places = client
        .app
        .world()
        .get::<BoardPlaces>(client.live::<G>().board);
    let point = camera::<G>(client).to_screen(places.unwrap().centre(spot));
    assert!(client.board_area().contains(point));
    client.tap_at(Vec2::new(point.x, point.y));
}

#[test]
fn the_first_touch_turns_to_fingers_and_the_mouse_still_plays_at_once() {
    let mut client = Client::start(small_grab(2, 0));
    assert!(client.shows("Click a rival's country"));
    client.tap("Trace");
    assert!(client.app.world().resource::<TouchInUse>().0);
    assert!(client.shows("Tap a rival's country") && client.shows("Tap a line"));
    let target = client.live::<Grab>().view().my_targets().next().unwrap();
    client.click(&format!("country {target}"));
    assert_eq!(client.events(), 1);
}

#[test]
fn in_grab_a_tap_previews_and_only_a_second_on_the_same_country_plays() {
    for size in [UPRIGHT, SIDEWAYS] {
        let mut client = Client::start(small_grab(2, 0)).on_touch_screen(size);
        let targets = Vec::from_iter(client.live::<Grab>().view().my_targets().take(2));
        for target in &targets {
            client.tap(&format!("country {target}"));
            client.after(5_000);
            assert!(client.fact("preview").starts_with("Attack"));
            assert_eq!(client.events(), 0);
        }
        client.tap(&format!("country {}", targets[1]));
        assert_eq!((client.events(), client.fact("preview")), (1, ""));
    }
}

#[test]
fn in_dots_a_tap_magnifies_a_ghost_and_a_second_places_it() {
    for size in [UPRIGHT, SIDEWAYS] {
        let mut client = Client::start(usual::<Dots>()).on_touch_screen(size);
        client.robots.hold(true);
        let whole = camera::<Dots>(&client);
        tap_spot::<Dots>(&mut client, Spot(3, 4));
        assert!(client.shows("Tap it again") && !client.fact("ghost").is_empty());
        assert!(camera::<Dots>(&client).scale() > 39.0);
        assert_eq!(client.events(), 0);
        tap_spot::<Dots>(&mut client, Spot(3, 4));
        assert_eq!(client.events(), 1);
        assert_eq!(camera::<Dots>(&client), whole);
    }
}

#[test]
fn in_archipelago_a_tap_shows_the_way_and_a_second_sails() {
    for size in [UPRIGHT, SIDEWAYS] {
        let mut client = Client::start(usual::<Archipelago>()).on_touch_screen(size);
        let before = client.events();
        let goal = client.fact("goal").to_owned();
        client.tap(&goal);
        assert!(cursor::<Archipelago>(&client).is_tapped && client.shows("Unexplored"));
        assert_eq!(client.events(), before);
        client.tap(&goal);
        assert_eq!(client.events(), before + 1);
    }
}

#[test]
fn a_drag_pans_and_keeps_the_preview_and_zoom_out_shows_all_again() {
    let mut client = Client::start(usual::<Dots>()).on_touch_screen(UPRIGHT);
    let whole = camera::<Dots>(&client);
    tap_spot::<Dots>(&mut client, Spot(5, 5));
    let before = camera::<Dots>(&client).visible();
    client.swipe(Vec2::new(200.0, 300.0), Vec2::new(120.0, 300.0));
    assert!(camera::<Dots>(&client).visible().left() > before.left() + 1.0);
    assert_eq!(cursor::<Dots>(&client).spot, Some(Spot(5, 5)));
    client.tap("Zoom out");
    assert_eq!((camera::<Dots>(&client), client.events()), (whole, 0));
}

#[test]
fn a_finger_that_rests_on_a_button_reads_its_tip_and_presses_nothing() {
    let mut client = Client::start(small_grab(2, 0)).on_touch_screen(UPRIGHT);
    let pass = client.find("Pass");
    client.touch(0, Started, pass);
    client.after(600);
    client.settle();
    assert_eq!(client.label("Make no move").0, "Make no move this round");
    client.touch(0, Ended, pass);
    client.settle();
    assert_eq!(client.events(), 0);
    client.tap("Pass");
    assert_eq!(client.events(), 1);
}

#[test]
fn a_list_scrolls_by_dragging_and_that_presses_nothing() {
    let mut client = Client::start(small_grab(1, 1)).on_touch_screen(UPRIGHT);
    client.tap("Home");
    client.tap("Campaign");
    let before = client.find("Level 8");
    client.swipe(before, before - Vec2::new(0.0, 100.0));
    assert!((client.find("Level 8").y - (before.y - 100.0)).abs() < 2.0);
    assert!(client.shows("1. "));
}

#[test]
fn a_finger_on_a_slider_scrolls_if_it_goes_up_and_slides_if_it_goes_sideways() {
    let mut client = Client::start(small_grab(1, 1)).on_touch_screen(SIDEWAYS);
    client.tap("Game menu");
    client.tap("Settings");
    let on_rail = |client: &Client| {
        let items = client.probe().items.iter();
        let rects = items
            .filter(|item| item.name == "Volume")
            .map(|item| item.rect);
        // The slider lies to the right of its label.
        let [left, top, _, bottom] = rects.max_by(|a, b| a[0].total_cmp(&b[0])).unwrap();
        Vec2::new(left + 100.0, top.midpoint(bottom))
    };
    let volume = client.settings().volume;
    let before = on_rail(&client);
    client.swipe(before, before - Vec2::new(0.0, 40.0));
    let after = on_rail(&client);
    assert_eq!(client.settings().volume, volume);
    assert!(after.y < before.y - 15.0, "{before} became {after}");
    client.swipe(after, after - Vec2::new(60.0, 0.0));
    let slid = client.settings().volume;
    assert!(slid < volume, "{slid} after a swipe from {after}");
}

#[test]
fn a_level_is_won_by_touch_alone() {
    for size in [UPRIGHT, SIDEWAYS] {
        let mut client = Client::start(small_grab(1, 1)).on_touch_screen(size);
        for button in ["Home", "Campaign", "Play"] {
            client.tap(button);
        }
        let mut policy = BasicPolicy::default();
        for _ in 0..200 {
            if client.shows("Fight on") {
                client.tap("Accept");
            }
            let live = client.live::<Grab>();
            if live.is_over() {
                break;
            }
            let chosen = live
                .hint()
                .copied()
                .unwrap_or_else(|| policy.plan(live.view()));
            match chosen.target() {
                Some(target) if clicks::click(live.view(), target).is_ok() => {
                    client.tap(&format!("country {target}"));
                    client.tap(&format!("country {target}"));
                }
                _ => client.tap("Pass"),
            }
            client.after(1_000);
        }
        client.settle();
        assert_eq!(client.fact("result"), "You won!");
        client.tap("Next level");
        assert_eq!(client.events(), 0);
    }
}
