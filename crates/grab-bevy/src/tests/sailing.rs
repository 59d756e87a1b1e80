//! Playing Archipelago: standing orders, the strip above the chart, the moments, the log and the result.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::{self, pos2};
use grab_game::{Game, View};
use grab_match::{Match, Seat};
use grab_play::games::archipelago::goal::Goal;
use grab_play::games::archipelago::logbook::Logbook;
use grab_play::games::archipelago::rules::{
    Action, Archipelago, ArchipelagoOptions, ArchipelagoView, Cause, Event, Port, Ship, ShipKind,
    Team, Tile,
};
use grab_play::opening::{AnyOpened, Purpose};
use grab_play::plan::Plan;

use super::harness::Client;
use crate::board::Animation;
use crate::dev_tools::Probe;
use crate::feedback::Sound;
use crate::play::MoveWanted;
use crate::screens::switching;
use crate::ui::RepaintDelay;
use crate::ui::layout::BoardArea;

const ME: Team = Team::North;
const SHIP: ShipKind = ShipKind::Catamaran;

/// A game of a person in the north against three robots.
fn plan(pirates: u8, seed: u64) -> Plan<Archipelago> {
    let mut options = ArchipelagoOptions::default();
    options.pirates = pirates;
    let mut seats = vec![Seat::robot("Random"); 4];
    seats[0] = Seat::human("You");
    Plan {
        options,
        seats,
        seed: seed.into(),
    }
}

fn calm_start() -> Client {
    Client::start(plan(0, 1))
}

/// A game in which every team has followed its goals, up to the first action of the person's that brings such an event.
fn before_event(is_wanted: impl Fn(&Event) -> bool) -> (Match<Archipelago>, Action) {
    for seed in 0..20 {
        let mut game = plan(4, seed).set_up().unwrap();
        while let Some(seat) = game.view().turn() {
            let view = game.view();
            let action = Goal::of(view, view.me()).action(view);
            let mut after = game.game().clone();
            after.play(&action).unwrap();
            let mut events = after.view().events_since(view.event_count());
            if view.me() == ME && events.any(|event| is_wanted(&event)) {
                return (game, action);
            }
            game.play(seat, action).unwrap();
        }
    }
    panic!("no game has that event");
}

/// Puts a game on screen, whose robots wait.
fn open(game: Match<Archipelago>, purpose: Purpose) -> Client {
    let mut client = calm_start();
    client.robots.hold(true);
    let opener = client.opener::<Archipelago>();
    let opened = bevy::tasks::block_on(opener.stored(game, None, purpose));
    switching::show(client.app.world_mut(), AnyOpened::new(opened.unwrap()));
    client.settle();
    client
}

fn view(client: &Client) -> &ArchipelagoView {
    client.live::<Archipelago>().view()
}

fn ship(client: &Client) -> Ship {
    *view(client).ship(ME, SHIP).unwrap()
}

/// Clicks a tile, late enough that it is no double click.
fn click_tile(client: &mut Client, tile: Tile) {
    client.after(1_000);
    client.click(&tile.to_string());
}

/// A tile within reach that is beside no island.
fn open_sea(client: &Client) -> Tile {
    let view = view(client);
    let reach = view.reach(&ship(client));
    let coasts = view.chart().islands().spread() | *view.chart().harbours();
    (*reach.reachable() - coasts).iter().next().unwrap()
}

/// The label that contains some text, and where it is.
fn label(client: &Client, text: &str) -> (String, egui::Rect) {
    let items = &client.app.world().resource::<Probe>().items;
    let item = items
        .iter()
        .find(|item| item.name.contains(text))
        .expect(text);
    let [left, top, right, bottom] = item.rect;
    (
        item.name.clone(),
        egui::Rect::from_min_max(pos2(left, top), pos2(right, bottom)),
    )
}

fn board_area(client: &Client) -> egui::Rect {
    **client.app.world().resource::<BoardArea>()
}

#[test]
fn a_game_opens_on_a_goal_and_on_no_button_that_does_nothing() {
    let client = calm_start();
    assert!(client.shows("Explore the island to the"));
    assert!(client.shows("Click the place with the gold marker."));
    for closed in ["Claim", "Load", "Unload", "Deliver", "Build"] {
        assert!(!client.shows(closed), "{closed}");
    }
}

#[test]
fn a_far_click_sails_a_leg_and_ending_turns_sails_the_rest() {
    let mut client = calm_start();
    let port = Port::Seahorse;
    let start = ship(&client).at;
    click_tile(&mut client, port.fort());
    assert_ne!(ship(&client).at, start);
    assert_eq!(client.fact("destination"), port.fort().to_string());
    assert!(client.shows("turns: Seahorse"));

    while Port::with_harbour(ship(&client).at) != Some(port) {
        assert!(view(&client).round() < 20);
        client.key(KeyCode::KeyE);
        // A leg may end beside a resource, and then the player is asked.
        if client.shows("can claim a resource") {
            client.click("End it");
        }
    }
    assert!(ship(&client).moved, "the turn of the arrival goes on");
    assert_eq!(client.fact("destination"), "");
}

#[test]
fn a_ship_that_is_told_to_stay_is_not_asked_about_until_it_has_moved() {
    let mut client = calm_start();
    let start = ship(&client).at;
    client.click("Stay");
    for round in [2, 3] {
        client.click("End turn");
        assert_eq!(view(&client).round(), round);
    }
    assert_eq!(ship(&client).at, start);
    let tile = open_sea(&client);
    click_tile(&mut client, tile);
    client.key(KeyCode::KeyE);
    client.key(KeyCode::KeyE);
    assert!(client.shows("Your catamaran has not moved."));
}

#[test]
fn a_move_can_be_taken_back_for_free_unless_it_explored_or_the_turn_is_over() {
    let mut client = calm_start();
    let start = view(&client).clone();
    let tile = open_sea(&client);
    click_tile(&mut client, tile);
    client.click("Take back");
    assert_eq!(*view(&client), start);
    assert!(!client.live::<Archipelago>().attempt.assisted);

    click_tile(&mut client, tile);
    client.key(KeyCode::KeyE);
    assert!(!client.live::<Archipelago>().may_take_back());

    let (game, exploring) = before_event(|event| matches!(event, Event::Discovered { .. }));
    let mut client = open(game, Purpose::Resume);
    client.send(MoveWanted::<Archipelago>(exploring));
    assert!(ship(&client).moved);
    assert!(!client.live::<Archipelago>().may_take_back());
}

#[test]
fn hints_and_refusals_keep_off_the_chart_move_nothing_and_go_with_their_turn() {
    let mut client = calm_start();
    let layout = |client: &Client| {
        (
            board_area(client),
            client.find("Stay"),
            client.find("End turn"),
        )
    };
    let quiet = layout(&client);

    client.key(KeyCode::KeyH);
    client.run_until(|client| client.shows("Hint: "));
    let (hint, rect) = label(&client, "Hint: ");
    assert!(
        hint.matches(". ").count() >= 3 && !hint.contains('('),
        "{hint}"
    );
    assert!(rect.bottom() <= board_area(&client).top());
    assert_eq!(layout(&client), quiet);

    client.key(KeyCode::KeyD);
    let (_, rect) = label(&client, "is not in a harbour");
    assert!(rect.bottom() <= board_area(&client).top());
    assert_eq!(layout(&client), quiet);

    client.robots.hold(true);
    client.send(MoveWanted::<Archipelago>(Action::EndTurn));
    click_tile(&mut client, Tile::CENTRE);
    assert!(client.shows("It is not your turn"));
    client.robots.hold(false);
    client.settle();
    assert_eq!(client.fact("acting"), "0");
    assert!(!client.shows("Hint: ") && !client.shows("It is not your turn"));
}

/// All the sounds so far.
#[derive(Resource, Default)]
struct Heard(Vec<Sound>);

#[test]
fn a_battle_a_delivery_and_an_elimination_are_each_seen_heard_and_told() {
    type Moment = (fn(&Event) -> bool, Sound, &'static str);
    let moments: [Moment; 3] = [
        (
            |event| {
                matches!(
                    event,
                    Event::Battle {
                        team: ME,
                        won: false,
                        ..
                    }
                )
            },
            Sound::ShipBeaten,
            "A pirate beat your",
        ),
        (
            |event| matches!(event, Event::Delivered { .. }),
            Sound::Delivery,
            "You delivered",
        ),
        (
            |event| matches!(event, Event::Eliminated { .. }),
            Sound::Knockout,
            "had the lowest score, and",
        ),
    ];
    for (is_wanted, sound, words) in moments {
        let (game, action) = before_event(is_wanted);
        let mut client = open(game, Purpose::Resume);
        client.settings().reduced_motion = false;
        let listen = |mut sounds: MessageReader<Sound>, mut heard: ResMut<Heard>| {
            heard.0.extend(sounds.read());
        };
        client
            .app
            .init_resource::<Heard>()
            .add_systems(Last, listen);
        client.send(MoveWanted::<Archipelago>(action));
        let mut frames = 0..100;
        while !client.app.world().resource::<Heard>().0.contains(&sound) {
            frames.next().expect(words);
            client.after(50);
        }
        client.after(1_000);
        assert!(client.count::<Animation>() > 0, "{words}");
        assert!(client.shows(words), "{words}");
        for _ in 0..4 {
            client.after(5_000);
        }
        assert_eq!(client.count::<Animation>(), 0, "{words}");
    }
}

#[test]
fn the_window_rests_while_a_ship_has_a_destination() {
    let mut client = calm_start();
    client.settings().reduced_motion = false;
    click_tile(&mut client, Port::Seahorse.fort());
    for _ in 0..8 {
        client.after(5_000);
    }
    assert!(**client.app.world().resource::<RepaintDelay>() > Duration::from_secs(1));
}

#[test]
fn the_log_has_the_earlier_rounds_after_a_jump_in_a_replay_and_in_a_resumed_game() {
    let (game, _) = before_event(|event| matches!(event, Event::Delivered { .. }));
    let book = Logbook::of(game.record());
    let lines = book.until(game.view());
    let old = lines
        .iter()
        .rfind(|line| line.round + 2 < game.view().round())
        .unwrap();
    let is_listed = |client: &Client| {
        let items = &client.app.world().resource::<Probe>().items;
        let round = format!("{}  ", old.round);
        items
            .iter()
            .any(|item| item.name.starts_with(&round) && item.name.contains(&old.text))
    };
    assert!(is_listed(&open(game.clone(), Purpose::Resume)));

    let mut client = open(game, Purpose::Watch);
    assert!(!is_listed(&client));
    client.key(KeyCode::End);
    assert!(is_listed(&client));
    client.key(KeyCode::Home);
    assert!(!is_listed(&client));
}

#[test]
fn the_result_shows_each_teams_points_by_cause() {
    let (game, action) = before_event(|event| matches!(event, Event::Ended { .. }));
    let mut client = open(game, Purpose::Resume);
    client.send(MoveWanted::<Archipelago>(action));
    client.settle();
    let (_, row) = label(&client, "Routes");
    let items = &client.app.world().resource::<Probe>().items;
    let mut shown: Vec<i32> = items
        .iter()
        .filter(|item| (item.rect[1] - row.top()).abs() < 2.0 && item.rect[0] > row.right())
        .filter_map(|item| item.name.replace('–', "0").parse().ok())
        .collect();
    let mut earned = Team::ALL.map(|team| view(&client).points_for(team, Cause::Routes));
    shown.sort_unstable();
    earned.sort_unstable();
    assert_eq!(shown, earned);
}
