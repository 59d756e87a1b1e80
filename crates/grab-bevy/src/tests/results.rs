//! The ways in which a game ends, and where its result leads.

use bevy::prelude::KeyCode;
use grab_core::{BasicPolicy, Grab, Move, PlayerId};
use grab_game::{Ending, View};
use grab_match::{Match, Seat};
use grab_play::GameDetails;
use grab_play::attempt::Attempt;
use grab_play::history::Verdict;
use grab_play::opening::{AnyOpened, Purpose};
use grab_play::pace::Autoplay;

use super::harness::{Client, small_grab};
use crate::dev_tools::Probe;
use crate::play::PlayRequest;
use crate::screens::switching;

const ME: PlayerId = PlayerId(0);

/// A game against Basic Robots that only pass, up to the first position in which something holds.
fn played_until(is_reached: impl Fn(&Match<Grab>) -> bool) -> Match<Grab> {
    let mut plan = small_grab(1, 2);
    plan.seats = vec![
        Seat::human("You"),
        Seat::robot("Basic Robot"),
        Seat::robot("Basic Robot"),
    ];
    plan.options.countries = 60;
    let mut game = plan.set_up().unwrap();
    let mut policy = BasicPolicy::default();
    while !(game.view().turn() == Some(ME) && is_reached(&game)) {
        let seat = game.view().turn().unwrap();
        let chosen = if seat == ME {
            policy.plan(game.view())
        } else {
            Move::Pass
        };
        game.play(seat, chosen).unwrap();
    }
    game
}

/// Puts a game on screen as the autosave is at a start.
fn resume(client: &mut Client, game: Match<Grab>, attempt: Option<Attempt>) {
    let opener = client.opener::<Grab>();
    let mut attempt = attempt.unwrap_or_else(|| opener.attempt_at(game.record()));
    attempt.assisted = false;
    let opened = bevy::tasks::block_on(opener.stored(game, Some(attempt), Purpose::Resume));
    switching::show(client.app.world_mut(), AnyOpened::new(opened.unwrap()));
    client.settle();
}

fn offered_surrender() -> Client {
    let mut client = Client::start(small_grab(1, 1));
    let game = played_until(|game| Grab::offers_surrender(game.view(), ME, game.seats()));
    resume(&mut client, game, None);
    client
}

#[test]
fn an_accepted_surrender_is_a_clean_win_in_that_round() {
    let mut client = offered_surrender();
    let round = client.live::<Grab>().view().round();
    client.key(KeyCode::Enter);
    assert_eq!(client.fact("result"), "You won!");
    let outcome = client.live::<Grab>().view().outcome().unwrap();
    assert_eq!(outcome.ending(), Ending::Resignation);
    let entry = &client.storage.stored().history[0];
    assert_eq!(
        (&entry.verdict, entry.rounds, entry.attempt.assisted),
        (&Verdict::Won, round, false)
    );
}

#[test]
fn a_declined_surrender_stays_on_offer_and_an_even_game_has_none() {
    let mut client = offered_surrender();
    client.click("Fight on");
    assert!(!client.live::<Grab>().is_over());
    client.click("Accept surrender");
    assert_eq!(client.fact("result"), "You won!");

    let mut client = Client::start(small_grab(1, 1));
    client.send(PlayRequest::EndEarly);
    client.settle();
    assert_eq!(
        (client.events(), client.fact("toast")),
        (0, "The game is not decided yet.")
    );
}

#[test]
fn a_hint_takes_the_place_of_a_toast() {
    let mut client = Client::start(small_grab(1, 1));
    client.send(PlayRequest::EndEarly);
    client.settle();
    assert!(client.shows("not decided yet"));
    client.key(KeyCode::KeyH);
    client.run_until(|client| client.shows("Hint: "));
    client.settle();
    assert!(!client.shows("not decided yet"));
}

#[test]
fn a_win_offers_the_next_harder_line_up_on_a_map_of_the_same_size() {
    let mut client = offered_surrender();
    client.click("Accept");
    client.click("Try Hard");
    let seats = client.live::<Grab>().source().seats();
    let names = Vec::from_iter(seats.iter().map(|seat| seat.name.as_str()));
    assert_eq!(names, ["You", "Tactician", "Strategist"]);
    assert_eq!((client.events(), client.fact("countries")), (0, "60"));
}

#[test]
fn finish_for_me_outlasts_a_restart_and_leaves_the_player_their_name() {
    let mut client = Client::start(small_grab(1, 1));
    client.robots.hold(true);
    let game = played_until(|game| Grab::why_cannot_finish(game.view(), ME).is_none());
    resume(&mut client, game, None);
    if client.shows("Fight on") {
        client.click("Fight on");
    }
    client.click("Finish for me");
    client.click("Hand over");
    let live = client.live::<Grab>();
    assert_eq!(live.players()[0].name, "You");

    let game = Match::resume(live.record().unwrap().clone()).unwrap();
    let attempt = live.attempt.clone();
    resume(&mut client, game, Some(attempt));
    assert_eq!(client.live::<Grab>().pace.autoplay, Autoplay::Rush);
}

#[test]
fn the_probe_offers_no_button_behind_a_result_that_is_being_laid_out() {
    let is_in_reach = |client: &Client| {
        let mut items = client.app.world().resource::<Probe>().items.iter();
        items.any(|item| item.name == "Options" && item.hovered)
    };
    let mut client = Client::start(small_grab(1, 1));
    client.point_at(client.find("Options"));
    client.settle();
    assert!(is_in_reach(&client));
    client.send(PlayRequest::Resign(ME));
    assert_eq!(client.fact("result"), "You lost");
    assert!(!is_in_reach(&client));
}
