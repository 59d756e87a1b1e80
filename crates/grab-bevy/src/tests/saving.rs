//! What is stored, and when.

use bevy::prelude::{AppExit, KeyCode};
use grab_core::{Grab, PlayerId};
use grab_play::history::Verdict;

use super::harness::{Client, small_grab};
use crate::play::PlayRequest;

fn is_saved(client: &Client) -> bool {
    let record = client.live::<Grab>().record().unwrap().to_ron();
    client.storage.stored().autosaves.last() == Some(&record)
}

#[test]
fn each_move_of_a_person_is_saved_in_its_own_frame_and_an_idle_game_is_not() {
    let mut client = Client::start(small_grab(1, 1));
    for _ in 0..3 {
        client.send(PlayRequest::NextStep);
        assert!(is_saved(&client));
    }
    client.after(60_000);
    assert_eq!(client.storage.stored().autosaves.len(), 4);
}

#[test]
fn fast_rounds_are_saved_less_often_and_the_last_one_on_quitting() {
    let mut client = Client::start(small_grab(1, 1));
    client.settings().pace = 0.04;
    client.after(1_000);
    client.send(PlayRequest::ToggleAutoplay);
    assert!(is_saved(&client));
    client.after(40);
    assert_eq!((client.events(), is_saved(&client)), (4, false));
    client.after(60);
    assert_eq!((client.events(), is_saved(&client)), (6, true));
    client.after(40);
    assert!(!is_saved(&client));
    client.send(AppExit::Success);
    assert!(is_saved(&client));
}

#[test]
fn a_finished_game_enters_the_history_once() {
    let mut client = Client::start(small_grab(2, 0));
    client.key(KeyCode::Space);
    client.send(PlayRequest::Resign(PlayerId(0)));
    client.settle();
    client.click("New Game");
    assert_eq!(client.events(), 0);
    let stored = client.storage.stored();
    let verdicts = Vec::from_iter(stored.history.iter().map(|entry| &entry.verdict));
    assert_eq!(verdicts, [&Verdict::Winner("Player 2".to_owned())]);
}

#[test]
fn a_failure_to_save_is_shown_until_it_has_been_read() {
    let mut client = Client::start(small_grab(1, 1));
    client
        .storage
        .stored()
        .failures
        .push("the disk is full".into());
    client.settle();
    client.after(60_000);
    assert!(client.shows("The disk is full."));
    client.click("OK");
    assert!(!client.shows("The disk is full."));
}

#[test]
fn a_loss_stays_one_if_the_player_leaves_while_the_robots_finish() {
    let mut client = Client::start(small_grab(1, 2));
    client.key(KeyCode::Space);
    client.send(PlayRequest::Resign(PlayerId(0)));
    client.settle();
    client.click("Watch the robots finish");
    assert!(!client.live::<Grab>().is_over());
    client.click("Options");
    client.click("Apply");
    assert_eq!(client.events(), 0);
    let stored = client.storage.stored();
    let verdicts = Vec::from_iter(stored.history.iter().map(|entry| &entry.verdict));
    assert_eq!(verdicts, [&Verdict::Lost]);
}
