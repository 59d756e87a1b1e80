//! The History dialog: thumbnails, tags, the filter and deleting.

use bevy::prelude::{KeyCode, Mut, NextState};
use bevy_egui::egui::ColorImage;
use grab_core::Grab;
use grab_game::{Game, PlayerId, Rng, View};
use grab_match::{Event, Match};
use grab_play::attempt::Attempt;
use grab_play::challenge::Challenge;
use grab_play::games::dots::palette::Page;
use grab_play::history::{Entry, Filter, Verdict};
use grab_play::players::{colours, name_people};
use grab_play::settings::Theme;
use grab_play::{GameDetails, GameKind, with_game};
use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::harness::{Client, small_grab, usual};
use crate::board::ClientGame;
use crate::board::thumbnail::Thumbnail;
use crate::states::Dialog;
use crate::storage::{PastGames, Store};
use crate::ui::{Egui, theme};

/// A default game after some random moves.
fn played<G: ClientGame>(moves: usize) -> Match<G> {
    let mut plan = usual::<G>();
    name_people(&mut plan.seats, "");
    let mut game = plan.set_up().unwrap();
    let mut rng = Rng::new(3);
    for _ in 0..moves {
        if game.view().turn().is_some() {
            let chosen = G::random_move(game.view(), &mut rng);
            game.apply(Event::Move(chosen)).unwrap();
        }
    }
    game
}

/// The entry of a game that the player has won in as many rounds as its id says.
fn won<G: Game>(game: &Match<G>, id: u32) -> Entry {
    let now = Timestamp::from_second(id.into()).unwrap();
    let mut attempt = Attempt::new(now);
    attempt.player = Some(PlayerId(0));
    Entry::new(game.record(), attempt, Verdict::Won, id, now)
}

fn past_games(client: &mut Client) -> Mut<'_, PastGames> {
    client.app.world_mut().resource_mut()
}

fn store<G: Game>(client: &mut Client, game: &Match<G>, entry: Entry) {
    let record = game.record().to_ron();
    let mut store = client.app.world_mut().resource_mut::<Store>();
    store.add_to_history(&entry, Box::new(|| record));
    past_games(client).add(entry);
}

/// A client with a won level, a lost daily map and a game of Dots with help, whose History is open.
fn with_three_games() -> Client {
    let mut client = Client::start(small_grab(1, 1));
    let grab = played::<Grab>(0);
    let mut level = won(&grab, 11);
    level.attempt.challenge = Some(Challenge::Level(Grab::campaign()[0].id.clone()));
    store(&mut client, &grab, level);
    let mut daily = won(&grab, 12);
    daily.verdict = Verdict::Lost;
    daily.attempt.challenge = Some(Challenge::Daily(jiff::civil::date(2026, 3, 4)));
    store(&mut client, &grab, daily);
    let dots = played::<dots_core::Dots>(4);
    let mut helped = won(&dots, 13);
    helped.attempt.assisted = true;
    store(&mut client, &dots, helped);
    open_history(&mut client);
    client
}

fn open_history(client: &mut Client) {
    let mut next = client.app.world_mut().resource_mut::<NextState<Dialog>>();
    next.set(Dialog::History);
    client.settle();
}

/// The rounds of those three games that are listed.
fn listed(client: &Client) -> Vec<u32> {
    (11..=13)
        .filter(|rounds| client.shows(&format!("after {rounds} rounds")))
        .collect()
}

fn thumbnails(client: &Client) -> usize {
    let textures = client.app.world().resource::<Egui>().tex_manager();
    let textures = textures.read();
    let all = textures.allocated();
    all.filter(|(_, texture)| texture.name == "thumbnail")
        .count()
}

#[test]
fn games_have_tags_and_are_filtered_by_game_result_and_tag() {
    let mut client = with_three_games();
    assert!(client.shows(&format!("Campaign: {}", Grab::campaign()[0].name)));
    assert!(client.shows("Daily: 4 Mar 2026"));
    assert!(client.shows("With help"));
    for (clicks, rounds) in [
        (&["All games", "Dots"][..], &[13][..]),
        (&["Any result", "Won"], &[11, 13]),
        (&["Any tag", "Daily"], &[12]),
        (&["Any result", "Won", "Any tag", "Daily"], &[]),
    ] {
        for click in clicks {
            client.click(click);
        }
        assert_eq!(listed(&client), rounds, "{clicks:?}");
        client.click("Show all");
        assert_eq!(listed(&client), [11, 12, 13]);
    }

    client.click("Win rates");
    assert!(client.shows("0 % (0 of 1)"));
    assert!(!client.shows("100 %"));
}

#[test]
fn the_search_finds_all_its_words_in_any_case_and_order() {
    let mut client = with_three_games();
    let level = Grab::campaign()[0].name.to_uppercase();
    for (text, rounds) in [
        (" basic  WON ", &[11][..]),
        ("scholar", &[13]),
        ("4 mar", &[12]),
        (&level, &[11]),
        ("nobody", &[]),
    ] {
        let filter = Filter {
            text: text.to_owned(),
            ..Filter::default()
        };
        let history = past_games(&mut client);
        let found = history
            .entries()
            .iter()
            .filter(|entry| filter.admits(entry, &TimeZone::UTC));
        assert_eq!(
            Vec::from_iter(found.map(|entry| entry.rounds)),
            rounds,
            "{text}"
        );
    }
}

#[test]
fn deleting_asks_first_and_a_stray_enter_deletes_nothing() {
    let mut client = with_three_games();
    client.click("All games");
    client.click("Grab");
    for key in [KeyCode::Enter, KeyCode::Escape] {
        client.click("Delete…");
        assert!(client.shows("Delete this game?"));
        client.key(key);
        assert!(!client.shows("Delete this game?"));
        assert_eq!(listed(&client), [11, 12]);
    }

    client.click("Delete…");
    client.click("Delete");
    assert_eq!(listed(&client), [12]);
    let stored = client.storage.stored();
    assert_eq!(
        Vec::from_iter(stored.history.iter().map(|entry| entry.rounds)),
        [12, 13]
    );
    assert_eq!(stored.records.len(), 2);
}

#[test]
fn of_thousands_of_games_only_those_in_view_are_read_and_each_only_once() {
    let mut client = Client::start(small_grab(1, 1));
    let game = played::<Grab>(0);
    // These have no records.
    past_games(&mut client).extend((0..3000).map(|id| won(&game, id)).collect());
    for (id, kind) in (3000..).zip(GameKind::ALL) {
        with_game!(kind, G => {
            let game = played::<G>(8);
            store(&mut client, &game, won(&game, id));
        });
    }
    open_history(&mut client);
    let rows = (0..3003)
        .filter(|id| client.shows(&format!("after {id} rounds")))
        .count();
    assert!((4..15).contains(&rows));
    client.run_until(|client| thumbnails(client) > 0);
    client.frames(20);
    assert_eq!(client.storage.stored().reads, rows);
    assert_eq!(thumbnails(&client), 3);

    client.key(KeyCode::Escape);
    assert_eq!(thumbnails(&client), 0);
}

#[test]
fn a_thumbnail_shows_the_last_position_in_the_seats_colours() {
    fn picture<G: Thumbnail>(game: &Match<G>) -> ColorImage {
        G::thumbnail(game, Theme::Light).unwrap().into_image()
    }
    for kind in GameKind::ALL {
        with_game!(kind, G => {
            let game = played::<G>(300);
            let last = picture(&game);
            assert!(last.pixels != picture(&played::<G>(0)).pixels, "{kind}");
            for colour in colours::<G>(game.seats()) {
                let colour = theme::colour(colour);
                assert!(last.pixels.contains(&colour), "{kind} lacks {colour:?}");
            }
        });
    }
}

#[test]
fn a_thumbnail_of_dots_has_the_page_of_the_theme() {
    let game = played::<dots_core::Dots>(4);
    for chosen in [Theme::Light, Theme::Dark] {
        let picture = dots_core::Dots::thumbnail(&game, chosen)
            .unwrap()
            .into_image();
        assert_eq!(picture.pixels[0], theme::colour(Page::of(chosen).paper));
    }
}
