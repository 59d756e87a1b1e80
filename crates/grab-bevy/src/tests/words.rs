//! What the client tells a player: clicks and their results, hints, wins and dangers, the trace and the review.

use std::sync::Arc;
use std::task::Waker;

use bevy::prelude::{KeyCode, Vec2};
use bevy::tasks::block_on;
use grab_core::{CountryId, GameView, Grab, Move, PlayerId};
use grab_match::{Event, Match, Record};
use grab_play::games::dots::rules::Dots;
use grab_play::games::grab::clicks::{self, RefusedClick};
use grab_play::games::grab::names::name;
use grab_play::games::grab::prospects::Prospects;
use grab_play::opening::{AnyOpened, Opened};
use grab_play::platform::Robots;
use grab_play::replay::Replay;
use grab_play::session::Session;
use grab_play::source::LocalGame;
use grab_play::timeline::Timeline;
use grab_play::{GameKind, with_game};

use super::harness::{Client, small_grab, usual};
use crate::board::{BoardCamera, BoardPlaces, ClientGame, Cursor};
use crate::dev_tools::Probe;
use crate::feedback::toasts::Toast;
use crate::screens::switching;

fn view(client: &Client) -> GameView {
    client.live::<Grab>().view().clone()
}

fn place(client: &Client, country: CountryId) -> Vec2 {
    client.find(&format!("country {country}"))
}

/// A conquest after which a second click on the same country would be a gather that moves armies.
fn conquest(client: &Client) -> CountryId {
    let view = view(client);
    let wins = Prospects::of(&view, view.me()).wins;
    let can_gather_next = |&target: &CountryId| {
        let taken = view.try_move(&view.click(target).unwrap()).unwrap();
        clicks::click(&taken.try_move(&Move::Pass).unwrap(), target).is_ok()
    };
    wins.into_iter().find(can_gather_next).unwrap()
}

/// A game of two people in which the first has clicked a conquest.
fn after_a_conquest() -> (Client, CountryId) {
    let mut client = Client::start(small_grab(2, 0));
    let target = conquest(&client);
    client.click_at(place(&client, target));
    (client, target)
}

#[test]
fn a_double_click_plays_one_move_and_a_later_click_another() {
    let (mut client, target) = after_a_conquest();
    client.key(KeyCode::Space);
    client.after(150);
    client.click_at(place(&client, target) + Vec2::new(6.0, 0.0));
    assert_eq!((client.events(), client.fact("toast")), (2, ""));
    client.after(400);
    client.click_at(place(&client, target));
    assert_eq!(client.events(), 3);
}

#[test]
fn quick_clicks_on_different_countries_all_count() {
    let mut client = Client::start(small_grab(2, 0));
    let mut last = None;
    for moves in 1..=4 {
        last = view(&client)
            .my_targets()
            .find(|&target| Some(target) != last);
        client.click_at(place(&client, last.unwrap()));
        assert_eq!(client.events(), moves);
    }
}

#[test]
fn a_double_click_places_one_dot_even_if_it_slips_onto_the_next_point() {
    let mut plan = usual::<Dots>();
    plan.seats[1] = plan.seats[0].clone();
    let mut client = Client::start(plan);
    let board = client.live::<Dots>().board;
    let world = client.app.world();
    let camera = *world.get::<BoardCamera>(board).unwrap();
    let places = world.get::<BoardPlaces>(board).unwrap();
    let centre = |x| camera.to_screen(places.centre(grab_game::Spot(x, 2)));
    let between = centre(2).lerp(centre(3), 0.5);
    let between = Vec2::new(between.x, between.y);
    client.click_at(between - Vec2::X);
    client.click_at(between + Vec2::X);
    assert_eq!(client.events(), 1);
    client.after(600);
    client.click_at(between + Vec2::X);
    assert_eq!(client.events(), 2);
}

#[test]
fn a_gather_that_would_move_nothing_costs_no_turn() {
    let mut client = Client::start(small_grab(2, 0));
    let view = view(&client);
    let is_empty = |&country: &CountryId| {
        matches!(
            clicks::click(&view, country),
            Err(RefusedClick::NothingToGather(_))
        )
    };
    let country = view.my_countries().find(is_empty).unwrap();
    client.click_at(place(&client, country));
    assert_eq!(client.events(), 0);
    assert!(client.fact("toast").contains("no armies to spare"));
}

#[test]
fn a_conquest_stays_uncovered_until_the_pointer_goes_to_another_country() {
    let (mut client, target) = after_a_conquest();
    client.point_at(place(&client, target) + Vec2::X);
    assert_eq!(
        (client.fact("preview"), client.fact("last click")),
        ("", "Taken")
    );
    let other = view(&client).my_targets().find(|&other| other != target);
    client.point_at(place(&client, other.unwrap()));
    client.point_at(place(&client, target));
    assert!(client.fact("preview").starts_with("Attack"));
    assert_eq!(client.fact("last click"), "");
}

fn hint_then_enter<G: ClientGame>() {
    let mut client = Client::start(usual::<G>());
    client.key(KeyCode::KeyH);
    client.run_until(|client| client.live::<G>().hint().is_some());
    let hint = client.live::<G>().hint().unwrap().clone();
    let position = client.events();
    client.after(60_000);
    client.point_at(Vec2::new(300.0, 300.0));
    assert!(client.shows("Hint: "), "{}", G::NAME);
    client.key(KeyCode::Enter);
    let events = &client.live::<G>().record().unwrap().events;
    assert_eq!(
        events.get(position),
        Some(&Event::Move(hint)),
        "{}",
        G::NAME
    );
    assert!(!client.shows("Hint: "), "{}", G::NAME);
}

#[test]
fn a_hints_words_stay_until_enter_plays_it_wherever_the_pointer_is() {
    for game in GameKind::ALL {
        with_game!(game, G => hint_then_enter::<G>());
    }
}

#[test]
fn enter_goes_back_to_the_cursor_when_the_keys_lead_it_off_the_hint() {
    let mut client = Client::start(small_grab(2, 0));
    client.key(KeyCode::KeyH);
    client.run_until(|client| client.live::<Grab>().hint().is_some());
    let hint = *client.live::<Grab>().hint().unwrap();
    client.key(KeyCode::KeyE);
    assert!(!client.shows("Enter plays it"));
    client.key(KeyCode::Enter);
    assert_ne!(
        client.live::<Grab>().record().unwrap().events[0],
        Event::Move(hint)
    );
}

#[test]
fn the_map_can_be_played_through_a_hints_card() {
    let mut client = Client::start(small_grab(2, 0));
    client.key(KeyCode::KeyH);
    client.run_until(|client| client.shows("Hint: "));
    let items = &client.app.world().resource::<Probe>().items;
    let title = items.iter().find(|item| item.name.starts_with("Hint: "));
    let [left, top, ..] = title.unwrap().rect;
    client.point_at(Vec2::new(left + 5.0, top + 5.0));
    client.point_at(Vec2::new(left + 6.0, top + 6.0));
    client.settle();
    let cursor = client
        .app
        .world()
        .get::<Cursor>(client.live::<Grab>().board)
        .unwrap();
    assert!(cursor.spot.is_some() && !cursor.is_steered);
}

#[test]
fn enter_waits_for_a_hint_that_is_on_its_way() {
    let mut client = Client::start(small_grab(2, 0));
    client.point_at(place(&client, conquest(&client)));
    client.robots.hold(true);
    client.key(KeyCode::KeyH);
    client.key(KeyCode::Enter);
    assert_eq!(client.events(), 0);
    client.robots.hold(false);
    client.run_until(|client| client.events() == 1);
    assert!(client.live::<Grab>().attempt.assisted);
}

#[test]
fn w_says_why_it_goes_nowhere() {
    let mut plan = small_grab(1, 1);
    plan.options.attack = 0.05;
    let mut client = Client::start(plan);
    assert_eq!(Prospects::of(&view(&client), PlayerId(0)).wins, []);
    client.key(KeyCode::KeyW);
    assert!(client.shows("No attack would win now"));
    client.robots.hold(true);
    client.key(KeyCode::Space);
    client.key(KeyCode::KeyW);
    assert!(client.shows("It is not your turn"));
}

#[test]
fn a_toast_is_in_its_place_at_once_and_lets_the_pointer_through() {
    let mut client = Client::start(small_grab(2, 0));
    let toast = |client: &Client| {
        let items = &client.app.world().resource::<Probe>().items;
        items.iter().find(|item| item.name == "Hello").unwrap().rect
    };
    client.send(Toast::Remark("Hello".to_owned()));
    let first = toast(&client);
    client.settle();
    assert_eq!(toast(&client), first);
    let [left, top, ..] = first;
    client.point_at(Vec2::new(left + 3.0, top + 3.0));
    client.settle();
    let cursor = client
        .app
        .world()
        .get::<Cursor>(client.live::<Grab>().board);
    assert!(cursor.unwrap().spot.is_some());
}

#[test]
fn only_a_player_is_told_to_click() {
    assert!(Client::start(small_grab(1, 1)).shows("Click a rival's country"));
    let spectator = Client::start(small_grab(0, 2));
    assert!(!spectator.shows("Click") && spectator.shows("Point at a country"));
}

#[test]
fn wins_and_dangers_follow_the_position_until_they_are_switched_off() {
    let mut client = Client::start(small_grab(2, 0));
    client.key(KeyCode::KeyX);
    let mut counts = Vec::new();
    for _ in 0..3 {
        let view = view(&client);
        let prospects = Prospects::of(&view, view.me());
        let wins = prospects.wins.len();
        assert!(client.shows(&format!("You can take {wins} countr")));
        assert!(client.shows(&format!("You can lose {} countr", prospects.dangers.len())));
        counts.push(wins);
        client.click(&format!("country {}", prospects.wins[0]));
        // The legend is there with the panel and without it.
        client.key(KeyCode::KeyI);
    }
    assert!(counts.iter().any(|&count| count != counts[0]));
    client.key(KeyCode::KeyI);
    client.click("Wins and dangers");
    assert!(!client.shows("You can lose"));
}

#[test]
fn pointing_at_a_player_lights_up_their_land() {
    let mut client = Client::start(small_grab(1, 1));
    let view = view(&client);
    let colours = |client: &Client, seat| {
        let colour = |country| client.fact(&format!("colour {country}")).to_owned();
        Vec::from_iter(view.countries_of(PlayerId(seat)).map(colour))
    };
    let usual = [0, 1].map(|seat| colours(&client, seat));
    for (name, lit, shaded) in [("Land of Random", 1, 0), ("Land of You", 0, 1)] {
        client.point_at(client.find(name));
        client.settle();
        assert_eq!(colours(&client, lit), usual[usize::from(lit)]);
        let usual = &usual[usize::from(shaded)];
        assert!(
            colours(&client, shaded)
                .iter()
                .all(|colour| !usual.contains(colour))
        );
    }
    client.point_at(Vec2::new(300.0, 300.0));
    client.settle();
    assert_eq!([0, 1].map(|seat| colours(&client, seat)), usual);
}

#[test]
fn a_country_has_its_name_and_for_robots_authors_its_id() {
    let mut client = Client::start(small_grab(2, 0));
    let target = conquest(&client);
    client.point_at(place(&client, target));
    client.settle();
    assert!(client.shows(&name(view(&client).map(), target)));
    assert!(client.shows("You can take it") && !client.shows("#"));
    client.key(KeyCode::KeyV);
    assert!(client.shows(&format!("#{target}")) && client.shows("spare"));
}

/// A game of two people who have passed for so many rounds.
fn passes(rounds: usize) -> Record<Grab> {
    let plan = small_grab(2, 0);
    let mut game = Match::<Grab>::new(plan.options, plan.seats, plan.seed).unwrap();
    for _ in 0..2 * rounds {
        game.apply(Event::Move(Move::Pass)).unwrap();
    }
    game.record().clone()
}

fn open(client: &mut Client, opened: Opened<Grab>) {
    switching::show(client.app.world_mut(), AnyOpened::new(opened));
    client.settle();
}

fn watch(client: &mut Client, record: Record<Grab>, opens_on_review: bool) {
    let timeline = block_on(Timeline::new(record)).unwrap();
    let mut replay = Replay::new(timeline, client.live::<Grab>().attempt.clone());
    replay.opens_on_review = opens_on_review;
    open(client, Opened::Replay(Box::new(replay)));
}

#[test]
fn the_trace_of_an_opened_game_has_the_moves_from_before() {
    let mut client = Client::start(small_grab(2, 0));
    let robots: Arc<dyn Robots<Grab>> = Arc::new(client.robots.clone());
    let game = Match::resume(passes(500)).unwrap();
    let game = LocalGame::new(game, &*robots, Waker::noop().clone()).unwrap();
    let attempt = client.live::<Grab>().attempt.clone();
    open(
        &mut client,
        Opened::Live(Box::new(Session::new(game, attempt))),
    );
    client.key(KeyCode::Space);
    client.click("Trace");
    client.run_until(|client| client.shows("Round 499"));
    assert!(client.shows("Round 500") && client.shows("passed"));
}

#[test]
fn the_trace_of_a_replay_follows_every_jump() {
    let mut client = Client::start(small_grab(2, 0));
    watch(&mut client, passes(500), false);
    client.click("Trace");
    client.key(KeyCode::End);
    assert!(client.shows("Round 499"));
    for _ in 0..3 {
        client.key(KeyCode::PageUp);
    }
    assert!(client.shows("Round 496") && !client.shows("Round 499"));
    client.key(KeyCode::Home);
    assert!(client.shows("Every move will be listed here"));
}

#[test]
fn a_review_opens_on_its_first_mistake_and_lists_many_passes_once() {
    let mut client = Client::start(small_grab(2, 0));
    watch(&mut client, passes(30), true);
    assert!(client.shows("Costliest mistakes of "));
    client.run_until(|client| client.shows("You passed"));
    assert!(client.shows("moves like it"));
    assert_ne!(client.fact("hinted"), "");
    let items = &client.app.world().resource::<Probe>().items;
    let listed = items
        .iter()
        .filter(|item| item.clickable && item.name.contains("Better: "));
    assert_eq!(listed.count(), 1);
}
