//! The lesson, hints, the review of a game and the daily map.

use crate::harness::{Client, Home, take_turn};
use crate::playing::wait_for_turn;

#[test]
fn a_first_start_offers_a_lesson_that_is_won_by_following_it() {
    let (_turn, home) = (take_turn(), Home::empty());
    std::fs::write(home.path().join("settings.ron"), "(window: (800, 600), reduced_motion: true)").unwrap();
    let mut client = Client::start(&home, &[]);
    client.click("Take the lesson");
    let mut screen = client.wait_fact("lesson", 1);
    let mut steps = Vec::new();
    while !screen.fact("turn").is_empty() {
        steps.push(screen.number("lesson"));
        assert!(steps.len() <= 12, "the lesson goes on too long");
        client.click(&format!("country {}", screen.fact("hinted")));
        screen = wait_for_turn(&mut client, screen.number("events") + 2);
    }
    assert_eq!(steps[..3], [1, 2, 3]);
    client.wait_fact("result", "You won!");
    client.wait_text("That was the lesson");
}
