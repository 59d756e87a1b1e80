//! Screens and dialogs come and go, and take their entities with them.

use std::collections::BTreeSet;

use bevy::prelude::{KeyCode, State};
use grab_core::Grab;
use grab_game::{Control, Options};
use grab_play::GameKind;
use grab_play::draft::Draft;
use grab_play::history::Verdict;

use super::harness::{Client, small_grab};
use super::platform::RandomRobots;
use crate::board::{Mode, PartOf};
use crate::play::Loader;
use crate::states::{Dialog, Screen};

fn dialog(client: &Client) -> Dialog {
    **client.app.world().resource::<State<Dialog>>()
}

fn switch_to(client: &mut Client, game: GameKind) {
    client.click("Choose a game");
    client.click(game.title());
    assert_eq!(client.screen(), Screen::Playing(game));
}

fn resign(client: &mut Client) {
    client.click("Game menu");
    client.click("Resign…");
    client.click("Resign");
}

#[test]
fn every_dialog_of_every_game_opens_twice_and_leaves_nothing_behind() {
    let mut client = Client::start(small_grab(1, 1));
    let buttons = [
        ("Options", Dialog::Options),
        ("Share", Dialog::Share),
        ("History", Dialog::History),
        ("Settings", Dialog::Settings),
        ("Help", Dialog::Help),
    ];
    for game in GameKind::ALL {
        if game != GameKind::Grab {
            switch_to(&mut client, game);
        }
        let parts = client.count::<PartOf>();
        for (button, opened) in buttons.into_iter().chain(buttons) {
            client.click(button);
            client.run_until(|client| client.fact("previewed") != "false");
            assert_eq!(dialog(&client), opened);
            if opened == Dialog::Options {
                assert_eq!(client.count::<Mode>(), 2, "{game} has a preview");
            }
            client.key(KeyCode::Escape);
            assert_eq!(dialog(&client), Dialog::Closed);
            assert_eq!(
                (client.count::<Mode>(), client.count::<PartOf>()),
                (1, parts),
                "{game}, {button}"
            );
        }
    }
}

#[test]
fn a_replay_lies_over_the_game_and_leaves_with_its_screen() {
    let mut client = Client::start(small_grab(1, 1));
    client.key(KeyCode::Space);
    resign(&mut client);
    assert_eq!(client.fact("result"), "You lost");
    let parts = client.count::<PartOf>();
    for _ in 0..2 {
        client.click("Watch");
        assert_eq!(client.screen(), Screen::Replay(GameKind::Grab));
        assert_eq!((client.events(), client.count::<Mode>()), (0, 2));
        client.key(KeyCode::ArrowRight);
        assert!(client.shows("You passed"));

        client.key(KeyCode::Space);
        client.after(249);
        assert_eq!(client.events(), 1);
        client.after(1);
        assert_eq!(client.events(), 2);

        client.key(KeyCode::Escape);
        assert_eq!(client.screen(), Screen::Playing(GameKind::Grab));
        assert_eq!((client.events(), client.count::<PartOf>()), (3, parts));
        client.click("Result");
    }
}

#[test]
fn new_game_and_restart_keep_the_game_in_progress() {
    for (button, countries) in [("New Game", "140"), ("Restart", "30")] {
        let mut client = Client::start(small_grab(1, 1));
        client.key(KeyCode::Space);
        client.click(button);
        assert_eq!((client.events(), client.fact("countries")), (0, countries));
        let kept = &client.storage.stored().history[0];
        assert_eq!((&kept.verdict, kept.rounds), (&Verdict::Unfinished, 2));
    }
}

#[test]
fn another_game_puts_the_one_in_progress_into_the_history() {
    let mut client = Client::start(small_grab(1, 1));
    client.key(KeyCode::Space);
    switch_to(&mut client, GameKind::Dots);
    assert_eq!(
        client.fact("toast"),
        "Your unfinished game is kept in History."
    );
    assert!(
        !client
            .app
            .world()
            .contains_resource::<crate::play::Live<Grab>>()
    );
    let stored = client.storage.stored();
    assert_eq!(
        Vec::from_iter(stored.history.iter().map(|entry| &entry.verdict)),
        [&Verdict::Unfinished]
    );
    assert_eq!(stored.settings.as_ref().unwrap().game, "dots");
}

#[test]
fn remembered_options_keep_what_is_usable_and_random_ones_are_always_playable() {
    let robots = RandomRobots::default();
    let mut choices = Draft::<Grab>::usual(&robots, 1.into()).choices();
    for (name, value) in [
        ("countries", "60"),
        ("Mountains", "12 %"),
        ("growth", "900"),
        ("gone", "1"),
    ] {
        choices
            .options
            .retain(|old, _| !old.eq_ignore_ascii_case(name));
        choices.options.insert(name.to_owned(), value.to_owned());
    }
    let mut draft = Draft::<Grab>::remembered(Some(&choices), &robots, 1.into());
    let options = &draft.options;
    assert_eq!(
        (options.countries, options.mountains, options.growth),
        (60, 12, 0.1)
    );

    draft.is_random = true;
    let mut seat_counts = BTreeSet::new();
    for seed in 0..60 {
        draft.seed = seed.into();
        let plan = draft.plan(&robots, 1.5);
        assert_eq!(plan.options.validate(plan.seats.len()), Ok(()));
        assert_eq!(plan.seats[0].control, Control::Human);
        seat_counts.insert(plan.seats.len());
    }
    assert_eq!(Vec::from_iter(seat_counts), [2, 3, 4, 5, 6]);
}

#[test]
fn a_crash_while_a_game_is_opened_is_a_notice_and_the_game_goes_on() {
    let mut client = Client::start(small_grab(1, 1));
    let crash = |mut loader: Loader| loader.start_any(async { panic!("a bug") });
    client.app.world_mut().run_system_cached(crash).unwrap();
    client.settle();
    assert!(client.shows("The work crashed"));
    client.click("OK");
    client.key(KeyCode::Space);
    assert_eq!(client.events(), 2);
}
