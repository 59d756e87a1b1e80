//! Hints, the review of a game, and having it finished.

use grab_core::{BasicPolicy, Grab, GrabOptions, Move, PlayerId};
use grab_host::files;
use grab_match::{Match, Seat};

use crate::harness::{Client, Home, Item, take_turn};
use crate::playing::wait_for_turn;

#[test]
fn a_hint_can_be_played_and_the_review_finds_the_costly_passes() {
    let _turn = take_turn();
    let home = Home::new();
    let mut client = Client::start(&home, &["--seed", "7", "--countries", "40"]);
    client.key("f");
    client.wait("a refusal to finish", |screen| {
        screen.fact("toast").contains("60 %")
    });
    client.click("Hint");
    let hinted = client.wait("the hint", |screen| !screen.fact("hinted").is_empty());
    client.screenshot("hint");
    client.click(&format!("country {}", hinted.fact("hinted")));
    for round in 1..=3 {
        wait_for_turn(&mut client, 4 * round);
        client.key("space");
    }
    wait_for_turn(&mut client, 16);
    for button in ["Game menu", "Resign…", "Resign", "Review"] {
        client.click(button);
    }
    let is_mistake = |item: &&Item| item.name.contains("You passed");
    let review = client.wait("the review", |screen| {
        screen.items.iter().any(|item| is_mistake(&item))
    });
    client.click(&review.items.iter().find(is_mistake).unwrap().name);
    let shown = client.wait("the better move", |screen| {
        !screen.fact("hinted").is_empty()
    });
    assert!(
        [4, 8, 12].contains(&shown.number("events")),
        "{:?}",
        shown.facts
    );
    client.screenshot("review");
}

#[test]
fn far_ahead_the_game_is_finished_by_a_robot_and_sets_no_best() {
    let _turn = take_turn();
    let home = Home::new();
    let mut options = GrabOptions::default();
    options.countries = 20;
    let mut game = Match::<Grab>::new(
        options,
        vec![Seat::human("You"), Seat::robot("Simple Robot")],
        2.into(),
    )
    .unwrap();
    let mut policy = BasicPolicy::default();
    while game.view().land_share(PlayerId(0)) < 0.7 {
        game.play(PlayerId(0), policy.plan(game.view())).unwrap();
        game.play(PlayerId(1), Move::Pass).unwrap();
    }
    files::write_record(&home.path().join("ahead.ron"), game.record()).unwrap();

    let mut client = Client::start(&home, &["ahead.ron"]);
    if client.screen().fact("surrender") == "true" {
        client.click("Fight on");
    }
    client.key("f");
    client.click("Hand over");
    client.wait_fact("result", "You won!");
    client.wait_text("so it counts toward no win rate or personal best");
}
