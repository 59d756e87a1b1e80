//! Playing Grab.

use grab_core::{BasicPolicy, Control, CountryId, Game, Grab, GrabOptions, Move, View};
use grab_host::files::RecordFile;
use grab_play::games::grab::clicks;
use grab_play::games::grab::effect::Effect;

use crate::harness::{Client, Home, take_turn};

/// Waits until the player is to move after at least this many events, or the game is over.
pub fn wait_for_turn(client: &mut Client, events: usize) -> crate::harness::Screen {
    client.wait("the player's turn", |screen| {
        screen.number("events") >= events
            && (screen.fact("acting") == "0" || screen.fact("turn").is_empty())
    })
}

/// What the probe reports for a position.
pub fn fingerprint(game: &Grab) -> u32 {
    crc32fast::hash(&postcard::to_stdvec(&game.view().frame()).unwrap())
}

/// A click that a keen beginner would make: any attack that wins, or else Basic Robot's target.
fn keen_click(game: &Grab) -> Option<CountryId> {
    let view = game.view();
    let winnable = view
        .my_targets()
        .filter(|&target| view.wins(&view.click(target).unwrap()));
    winnable
        .max_by_key(|&target| view.size(target))
        .or(BasicPolicy::default().plan(view).target())
        .filter(|&target| clicks::click(view, target).is_ok())
}

/// The game in the autosave, once that has caught up with the screen.
pub fn saved_game(client: &mut Client, home: &Home) -> Grab {
    let mut saved = None;
    client.wait("the autosave", |screen| {
        let file = RecordFile::open(&home.path().join("saves/autosave.ron")).ok();
        saved = file.map(|file| file.resume::<Grab>().unwrap().game().clone());
        saved
            .as_ref()
            .is_some_and(|game| fingerprint(game).to_string() == screen.fact("position"))
    });
    saved.unwrap()
}

#[test]
fn a_robot_is_picked_in_options_and_a_small_game_is_played_to_its_end() {
    let _turn = take_turn();
    let home = Home::new();
    let mut client = Client::start(&home, &["--continue"]);
    assert_eq!(client.screen().number("countries"), 140);
    client.click("Options");
    client.click("Beginner preset");
    client.click("Seat 2");
    client.click("Simple Robot");
    client.click("Apply");
    client.wait_fact("countries", 10);
    client.wait_text("Simple Robot");

    // The map is a new one each time, and against Simple Robot nobody need ever win.
    for _ in 0..12 {
        let events = client.screen().number("events");
        match keen_click(&saved_game(&mut client, &home)) {
            Some(country) => client.click(&format!("country {country}")),
            None => client.click("Pass"),
        }
        if wait_for_turn(&mut client, events + 2)
            .fact("turn")
            .is_empty()
        {
            break;
        }
    }
    if !client.screen().fact("turn").is_empty() {
        client.click("Game menu");
        client.click("Resign…");
        client.click("Resign");
    }
    let end = client.wait_fact("charted", true);
    let won = saved_game(&mut client, &home)
        .view()
        .outcome()
        .unwrap()
        .winner()
        .is_some_and(|seat| seat.0 == 0);
    assert_eq!(
        end.fact("result"),
        if won { "You won!" } else { "You lost" }
    );
    client.screenshot("end");
    client.click("Restart");
    client.wait_fact("events", 0);
    assert_eq!(client.screen().fact("code"), end.fact("code"));
}

#[test]
fn a_click_across_the_wrapped_edge_hits_its_country_after_panning_and_zooming() {
    let _turn = take_turn();
    let home = Home::new();
    let mut client = Client::start_scaled(&home, &["--seed", "3", "--robots", "basic"], 1.5);
    let options = GrabOptions::default();
    let seats = [Control::Human, Control::Robot];
    let mut game = Grab::new(&options, &seats, 3).unwrap();
    let outlines = Grab::setup(&options, &seats, 3.into())
        .unwrap()
        .outlines()
        .unwrap();
    let view = game.snapshot();
    let label = |country: CountryId| outlines.countries()[country].label;

    // Drag the map's corner into the middle of the board, and zoom in on it.
    let board = [804.0, 774.0];
    let fitted = client.screen().fact("scale").parse::<f32>().unwrap();
    let middle = [board[0] / 2.0, 63.0 + board[1] / 2.0];
    let half =
        [outlines.width(), outlines.height()].map(|side| (side * fitted * 1.5 / 4.0).round());
    for _ in 0..2 {
        client.drag([middle[0] + half[0], middle[1] + half[1]], middle);
    }
    client.press(4);
    client.press(4);
    let screen = client.point_at(middle);
    let zoomed: f32 = screen.fact("scale").parse().unwrap();
    assert!(zoomed > 1.5 * fitted, "{zoomed} from {fitted}");

    // A target at the map's left edge, with an attacker at its right edge.
    let far = |target, source| label(source)[0] - label(target)[0] > outlines.width() / 2.0;
    let on_screen = |country: &CountryId| !screen.targets(&format!("country {country}")).is_empty();
    let mut targets = view
        .my_targets()
        .filter(|&target| view.my_neighbours(target).any(|source| far(target, source)));
    let target = targets
        .find(on_screen)
        .expect("the corner of this map has a front across the edge");
    // Where it is follows from the drags and the zoom alone.
    let wrapped = |along: f32, side: f32| along - (along / side).round() * side;
    let scale = 1.5 * zoomed;
    let [x, y] = label(target);
    let pixel = [
        middle[0] + wrapped(x, outlines.width()) * scale,
        middle[1] + wrapped(y, outlines.height()) * scale,
    ];
    let attack = view.click(target).unwrap();
    let preview = client.point_at(pixel.map(f32::round));
    let effect = Effect::of(&view, &attack).unwrap();
    assert_eq!(preview.fact("preview"), effect.outlook());
    client.screenshot("wrapped");
    client.press(1);

    game.play(&attack).unwrap();
    game.play(&BasicPolicy::default().plan(game.view()))
        .unwrap();
    client.wait_fact("position", fingerprint(&game));
}

#[test]
fn two_people_take_turns_with_the_keyboard_and_a_refused_click_says_why() {
    let seats = r#"[(name: "Ola", control: human), (name: "Иван", control: human)]"#;
    let choices = format!(
        r#"games: {{"grab": (options: {{"countries": "30", "mountains": "20"}}, seats: {seats})}}"#
    );
    let _turn = take_turn();
    let home = Home::with_settings(&format!(
        "window: (800, 600), reduced_motion: true, {choices}"
    ));
    let mut client = Client::start(&home, &["--continue"]);
    client.wait_text("Your turn, Ola");
    let mut game = saved_game(&mut client, &home);
    let map = game.view().map();
    client.click(&format!(
        "country {}",
        map.countries()
            .find(|&country| map.is_mountain(country))
            .unwrap()
    ));
    client.wait_fact("toast", "Nobody can enter the mountains.");

    client.key("space");
    client.wait_text("Your turn, Иван");
    game.play(&Move::Pass).unwrap();
    client.screenshot("hot-seat");

    let view = game.snapshot();
    let target = view.my_targets().next().unwrap();
    client.hover(&format!("country {target}"));
    client.key("Return");
    game.play(&view.click(target).unwrap()).unwrap();
    client.wait_fact("position", fingerprint(&game));
    client.wait_text("Your turn, Ola");
}
