//! Levels and daily maps, and the stars that they earn.

use bevy::prelude::{KeyCode, Messages};
use grab_core::{Grab, PlayerId};
use grab_match::Match;
use grab_play::GameKind;
use grab_play::challenge::Challenge;
use grab_play::history::Verdict;
use grab_play::opening::{Opened, Purpose};

use super::harness::{Client, small_grab};
use crate::menus::history::OpenStored;
use crate::play::{MoveWanted, PlayRequest};
use crate::screens::challenges::PlayChallenge;
use crate::states::Screen;
use crate::storage::{PastGames, WonTrophies};

fn play_level(client: &mut Client, index: usize) {
    let level = Challenge::of_level::<Grab>(index).unwrap();
    client.send(PlayChallenge(GameKind::Grab, level));
    client.settle();
}

fn at_level(index: usize) -> Client {
    let mut client = Client::start(small_grab(1, 1));
    play_level(&mut client, index);
    client
}

/// Wins at once, since the only rival resigns.
fn win(client: &mut Client) {
    client.send(PlayRequest::Resign(PlayerId(1)));
    client.settle();
}

fn stars(client: &Client) -> Vec<u8> {
    let stored = client.storage.stored();
    stored.trophies.iter().map(|trophy| trophy.stars).collect()
}

#[test]
fn a_win_is_stored_once_with_its_stars_and_leads_to_the_next_level() {
    let mut client = at_level(0);
    win(&mut client);
    assert!(client.shows("3 stars"));
    client.key(KeyCode::Enter);
    assert_eq!(
        client.live::<Grab>().attempt.challenge,
        Challenge::of_level::<Grab>(1)
    );
    assert_eq!(stars(&client), [3]);
}

#[test]
fn a_loss_earns_nothing_and_a_restart_is_the_same_level() {
    let mut client = at_level(0);
    client.send(PlayRequest::Resign(PlayerId(0)));
    client.settle();
    assert!(!client.shows("Next level") && stars(&client).is_empty());
    client.after(1);
    client.key(KeyCode::Enter);
    assert_eq!((client.events(), client.fact("lesson")), (0, "1"));
    win(&mut client);
    assert_eq!(stars(&client), [3]);
}

#[test]
fn a_lost_trophy_is_made_good_from_the_history() {
    let mut client = at_level(0);
    win(&mut client);
    client.storage.stored().trophies.clear();
    let world = client.app.world_mut();
    world.insert_resource(WonTrophies::default());
    let history = world.remove_resource::<PastGames>().unwrap();
    world.insert_resource(history);
    client.settle();
    assert_eq!(stars(&client), [3]);
}

#[test]
fn asking_for_a_level_again_goes_on_with_it() {
    let mut client = at_level(0);
    client.key(KeyCode::Space);
    client.click("Home");
    play_level(&mut client, 0);
    assert_eq!(
        (client.screen(), client.events()),
        (Screen::Playing(GameKind::Grab), 2)
    );

    client.after(1);
    client.click("New Game");
    client
        .app
        .world_mut()
        .resource_mut::<Messages<OpenStored>>()
        .clear();
    client.send(PlayChallenge(
        GameKind::Grab,
        Challenge::of_level::<Grab>(0).unwrap(),
    ));
    let mut opens = client
        .app
        .world_mut()
        .resource_mut::<Messages<OpenStored>>();
    let OpenStored(stored, purpose) = opens.drain().next().unwrap();
    let put_aside = client.storage.stored().history[0].clone();
    assert_eq!(put_aside.verdict, Verdict::Unfinished);
    assert_eq!(
        (stored.attempt, purpose),
        (Some(put_aside.attempt), Purpose::Resume)
    );
}

#[test]
fn the_coach_goes_on_where_it_was_after_a_restart_of_the_program() {
    let mut client = at_level(0);
    let hint = *client.live::<Grab>().hint().unwrap();
    client.send(MoveWanted::<Grab>(hint));
    let live = client.live::<Grab>();
    let step = live.lesson_step().unwrap().0;
    assert_eq!(step, 1);
    let game = Match::resume(live.record().unwrap().clone()).unwrap();
    let opener = client.opener::<Grab>();
    let opening = opener.stored(game, Some(live.attempt.clone()), Purpose::Resume);
    let Ok(Opened::Live(resumed)) = bevy::tasks::block_on(opening) else {
        panic!("the level does not go on");
    };
    assert_eq!(resumed.lesson_step().unwrap().0, step);
    assert_eq!(resumed.hint(), live.hint());
}

#[test]
fn a_level_that_is_not_open_cannot_be_played() {
    let mut client = Client::start(small_grab(1, 1));
    for button in ["Home", "Campaign", "Level 4", "Level 4"] {
        client.click(button);
    }
    client.key(KeyCode::Enter);
    assert!(client.screen().is_home());
    client.click("Level 3");
    client.key(KeyCode::Enter);
    assert_eq!(
        client.live::<Grab>().attempt.challenge,
        Challenge::of_level::<Grab>(2)
    );
}

#[test]
fn a_hint_costs_stars_only_once_the_player_has_agreed() {
    let mut client = at_level(6);
    client.key(KeyCode::KeyH);
    client.click("Cancel");
    assert!(client.shows("3 stars") && client.shows("if you win by round"));
    client.key(KeyCode::KeyH);
    client.click("Show the hint");
    client.run_until(|client| client.live::<Grab>().hint().is_some());
    assert!(client.shows("1 star") && client.shows("since you had help"));
}
