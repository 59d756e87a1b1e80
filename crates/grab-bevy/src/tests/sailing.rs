//! Playing Archipelago: standing orders, the strip above the chart, the moments, the log and the result.

use std::time::Duration;

use bevy::prelude::*;
use grab_game::{Game, View};
use grab_match::{Match, Record, Seat, notation};
use grab_play::attempt::Attempt;
use grab_play::challenge::Challenge;
use grab_play::games::archipelago::goal::Goal;
use grab_play::games::archipelago::logbook::Logbook;
use grab_play::games::archipelago::rules::{
    Action, Archipelago, ArchipelagoOptions, ArchipelagoView, Cause, Event, Port, Ship, ShipKind,
    Team, Tile,
};
use grab_play::history::Verdict;
use grab_play::opening::{AnyOpened, Opened, Purpose};
use grab_play::plan::Plan;

use super::harness::Client;
use crate::board::Animation;
use crate::dev_tools::Probe;
use crate::feedback::{Sound, Toast};
use crate::menus::history::OpenStored;
use crate::play::{Live, MoveWanted, PlayRequest};
use crate::screens::switching;
use crate::storage::WonTrophies;
use crate::ui::RepaintDelay;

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
    open_with(game, None, purpose)
}

fn open_with(game: Match<Archipelago>, attempt: Option<Attempt>, purpose: Purpose) -> Client {
    let mut client = calm_start();
    client.robots.hold(true);
    let opener = client.opener::<Archipelago>();
    let opened = bevy::tasks::block_on(opener.stored(game, attempt, purpose));
    switching::show(client.app.world_mut(), AnyOpened::new(opened.unwrap()));
    client.settle();
    client
}

/// Another client, which starts from what this one has saved by itself.
fn restarted(client: &Client) -> Client {
    let stored = client.storage.stored();
    let record = Record::from_ron(stored.autosaves.last().unwrap()).unwrap();
    let attempt = notation::read(&notation::write(&stored.attempt, 1)).unwrap();
    let restarted = open_with(
        Match::resume(record).unwrap(),
        Some(attempt),
        Purpose::Resume,
    );
    restarted.robots.hold(false);
    restarted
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
fn a_far_destination_is_named_whole() {
    let mut client = calm_start();
    let at = ship(&client).at;
    let islands = view(&client).unexplored().iter();
    let farthest = islands.copied().max_by_key(|&tile| at.distance(tile));
    click_tile(&mut client, farthest.unwrap());
    for size in [[1280.0, 720.0], [640.0, 360.0]] {
        client.resize(size);
        let (standing, _) = client.label("turns: the unexplored island");
        assert!(!client.shortened().contains(&standing), "{size:?}");
    }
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
fn standing_orders_outlast_a_restart_of_the_program() {
    let mut client = calm_start();
    let place = Port::Seahorse.fort();
    click_tile(&mut client, place);
    let first_stop = ship(&client).at;
    let mut client = restarted(&client);
    assert_eq!(client.fact("destination"), place.to_string());
    client.key(KeyCode::KeyE);
    client.key(KeyCode::KeyE);
    assert_ne!(ship(&client).at, first_stop);

    // This order changes nothing in the record.
    client.click("Stay");
    assert!(restarted(&client).shows("It stays until you give it a move."));
}

#[test]
fn a_game_that_was_resumed_in_its_first_round_is_put_aside_with_its_orders() {
    let mut client = calm_start();
    assert!(!restarted(&client).live::<Archipelago>().is_in_progress());
    click_tile(&mut client, Port::Seahorse.fort());
    let mut client = restarted(&client);
    client.click("New Game");
    assert!(!client.storage.stored().history[0].attempt.orders.is_empty());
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
            client.board_area(),
            client.find("Stay"),
            client.find("End turn"),
        )
    };
    let quiet = layout(&client);

    client.key(KeyCode::KeyH);
    client.run_until(|client| client.shows("Hint: "));
    let (hint, rect) = client.label("Hint: ");
    assert!(
        hint.matches(". ").count() >= 3 && !hint.contains('('),
        "{hint}"
    );
    assert!(rect.bottom() <= client.board_area().top());
    assert_eq!(layout(&client), quiet);

    client.key(KeyCode::KeyD);
    let (_, rect) = client.label("is not in a harbour");
    assert!(rect.bottom() <= client.board_area().top());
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
        client.heard();
        client.send(MoveWanted::<Archipelago>(action));
        let mut frames = 0..100;
        while !client.heard().contains(&sound) {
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

    // A host's screen jumps like this when the robots have got far ahead of it.
    let start = Match::resume(game.record().truncated(0)).unwrap();
    let mut client = open(start, Purpose::Resume);
    let opener = client.opener::<Archipelago>();
    let opened = bevy::tasks::block_on(opener.stored(game.clone(), None, Purpose::Resume));
    let Ok(Opened::Live(later)) = opened else {
        panic!("the game is not over");
    };
    let world = client.app.world_mut();
    world.resource_mut::<Live<Archipelago>>().session = *later;
    client.send(PlayRequest::Resign(ME.seat()));
    client.settle();
    assert!(is_listed(&client));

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
    let (_, row) = client.label("Routes");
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

#[test]
fn a_toast_keeps_off_the_chart_when_only_robots_play() {
    let mut robots = plan(0, 1);
    robots.seats[0] = Seat::robot("Random");
    let mut client = Client::start(robots);
    client.send(Toast::Remark("Your game is kept.".to_owned()));
    assert!(!client.covers_board("Your game is kept."));
}

#[test]
fn a_tile_is_told_of_without_coordinates_and_hides_nothing_in_the_smallest_window() {
    let mut client = calm_start();
    client.shrink_window();
    client.point_at(client.find(&Tile::CENTRE.to_string()));
    client.settle();
    let (title, _) = client.label("Central fort");
    assert!(!title.contains('('), "{title}");
    let (_, rect) = client.label("It has harbours");
    assert!(rect.right() <= client.board_area().right());
    assert!(!client.covers_board("It has harbours"));
}

#[test]
fn help_says_what_a_moon_is() {
    let mut client = calm_start();
    client.click("Help");
    client.click("Rules");
    assert!(client.shows("Eight rounds make a moon"));
}

fn first_voyage() -> Client {
    let mut client = calm_start();
    client.click("Home");
    client.click("First voyage");
    client
}

fn is_first_voyage_finished(client: &Client) -> bool {
    let trophies = client.app.world().resource::<WonTrophies>();
    trophies.next_level::<Archipelago>().is_none()
}

#[test]
fn the_others_play_on_once_the_player_is_out_and_a_lost_first_voyage_is_finished() {
    let mut client = first_voyage();
    client.settings().pace = 0.0;
    client.send(PlayRequest::Resign(ME.seat()));
    for _ in 0..100 {
        if !client.live::<Archipelago>().is_over() {
            client.after(100);
        }
    }
    client.settle();
    assert_eq!(client.live::<Archipelago>().verdict(), Verdict::Lost);
    assert!(is_first_voyage_finished(&client));
}

#[test]
fn the_first_voyage_is_finished_for_somebody_who_leaves_it_after_a_delivery() {
    let mut client = first_voyage();
    while view(&client).contracts_of(ME).next().is_none() {
        let action = Goal::of(view(&client), ME).action(view(&client));
        client.send(MoveWanted::<Archipelago>(action));
        client.settle();
    }
    client.after(1_000);
    client.click("New Game");
    assert!(is_first_voyage_finished(&client));
}

#[test]
fn the_home_screen_offers_a_first_voyage_that_was_left_for_another_game() {
    let mut client = first_voyage();
    client.send(MoveWanted::<Archipelago>(Action::EndTurn));
    client.after(1_000);
    for button in ["Home", "New game of Dots", "Home", "Archipelago"] {
        client.click(button);
    }
    assert!(!is_first_voyage_finished(&client));
    assert_eq!(client.value("Continue"), "First voyage, round 2");
    assert_eq!(client.value("First voyage"), "Go on with it, in round 2");

    client.click_at(client.find("Continue"));
    client.frames(1);
    let mut opens = client
        .app
        .world_mut()
        .resource_mut::<Messages<OpenStored>>();
    let OpenStored(stored, _) = opens.drain().next().unwrap();
    let first = Challenge::of_level::<Archipelago>(0);
    assert_eq!(stored.attempt.unwrap().challenge, first);
}
