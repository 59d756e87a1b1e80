//! Dots: the first game, ending early, taking back, the lessons, the review and the dark page.

use bevy::prelude::*;
use bevy_egui::egui::Shape;
use grab_game::{PlayerId, View};
use grab_match::{Event, Match, Record, Seat};
use grab_play::GameDetails;
use grab_play::games::dots::palette::{DARK, LIGHT};
use grab_play::games::dots::rules::{
    Board, Dots, DotsOptions, DotsSetup, Move, Opening, Point, Rules, Side,
};
use grab_play::history::{Filter, ResultKind, Tag, Verdict};
use grab_play::opening::{AnyOpened, Purpose};
use grab_play::settings::Theme;
use jiff::tz::TimeZone;

use super::harness::{Client, small_grab, usual};
use crate::board::{Drawing, ShownLine};
use crate::play::{MoveWanted, PlayRequest};
use crate::screens::replay::Watching;
use crate::screens::switching;
use crate::ui::theme;

/// Long enough that the next click is no double click.
const PAUSE: u64 = 600;

/// The first side's dot on (2, 2) captures one dot, and shuts the other side out of the page.
const ONE_DOT_FROM_DECIDED: &str = "..X.. .XOX. XX.XX ..... .....";

fn two_people() -> [Seat; 2] {
    [Seat::human("Ola"), Seat::human("Jan")]
}

fn against_robot() -> [Seat; 2] {
    [Seat::human("Ola"), Seat::robot("Random")]
}

fn record(rules: Rules, picture: &str, seats: [Seat; 2]) -> Record<Dots> {
    let board = Board::from_picture(rules, picture).unwrap();
    let mut options = DotsOptions::new(rules).with_size(board.width(), board.height());
    options.start = Opening::Empty;
    let mut setup = DotsSetup::default();
    setup.first = board.live_dots(Side::First).collect();
    setup.second = board.live_dots(Side::Second).collect();
    Record::new(options, seats.to_vec(), 1.into(), setup)
}

fn open(record: Record<Dots>, purpose: Purpose) -> Client {
    let mut client = Client::start(small_grab(1, 1));
    let opener = client.opener::<Dots>();
    let game = Match::resume(record).unwrap();
    let opened = bevy::tasks::block_on(opener.stored(game, None, purpose));
    switching::show(client.app.world_mut(), AnyOpened::new(opened.unwrap()));
    client.settle();
    client
}

fn start_on(rules: Rules, picture: &str, seats: [Seat; 2]) -> Client {
    open(record(rules, picture, seats), Purpose::Resume)
}

fn place(client: &mut Client, x: u8, y: u8) {
    client.after(PAUSE);
    client.click(&Point::new(x, y).to_string());
}

fn size(client: &Client) -> (u8, u8) {
    let board = client.live::<Dots>().view().board();
    (board.width(), board.height())
}

#[test]
fn the_first_game_is_small_and_chosen_options_then_hold() {
    let mut client = Client::start(small_grab(1, 1));
    client.click("Home");
    client.click("New game of Dots");
    assert_eq!(size(&client), (16, 12));
    for button in ["Options", "Mania preset", "Apply", "New Game"] {
        client.click(button);
    }
    assert_eq!(size(&client), (40, 30));
}

#[test]
fn a_dot_is_taken_back_with_the_robots_answer_and_that_is_help() {
    let mut client = Client::start(usual::<Dots>());
    let start = client.fact("position").to_owned();
    place(&mut client, 5, 5);
    let after_one = client.fact("position").to_owned();
    place(&mut client, 9, 9);
    assert_eq!(client.events(), 4);

    client.click("Take back");
    assert!(!client.live::<Dots>().attempt.assisted);
    client.click("Take it back");
    assert_eq!(client.fact("position"), after_one);
    assert!(client.live::<Dots>().attempt.assisted);
    let saved = client.storage.stored().autosaves.last().cloned().unwrap();
    assert_eq!(Record::<Dots>::from_ron(&saved).unwrap().events.len(), 2);

    client.key(KeyCode::Backspace);
    assert_eq!(client.fact("position"), start);
    client.key(KeyCode::Backspace);
    assert_eq!(
        client.fact("toast"),
        "There is no move that can be taken back."
    );
}

#[test]
fn a_dot_is_taken_back_while_the_robot_thinks_and_in_a_resumed_game() {
    let mut record = record(Rules::Mania, &"....... ".repeat(7), against_robot());
    let earlier = [Point::new(1, 1), Point::new(2, 2)];
    record
        .events
        .extend(earlier.map(|dot| Event::Move(dot.into())));
    let mut client = open(record, Purpose::Resume);
    client.robots.hold(true);
    place(&mut client, 3, 3);
    for events in [2, 0] {
        client.click("Take back");
        assert_eq!((client.events(), client.fact("acting")), (events, "0"));
    }
}

#[test]
fn grab_has_no_take_back() {
    let mut client = Client::start(small_grab(1, 1));
    client.key(KeyCode::Space);
    assert!(!client.shows("Take back"));
    client.send(PlayRequest::TakeBack);
    client.settle();
    assert_eq!(client.events(), 2);
}

#[test]
fn two_people_take_back_play_on_and_then_agree_to_end() {
    let picture = "....... ...X... ..XO... ...X... .......";
    let mut client = start_on(Rules::Mania, picture, two_people());
    place(&mut client, 0, 0);
    client.click("End game");
    assert!(
        client.shows("Jan offered to end the game. Ola, if you agree you draw, 0\u{a0}:\u{a0}0.")
    );
    client.click("Play on");
    client.click("Take back");
    assert_eq!(client.events(), 0);

    place(&mut client, 4, 2);
    client.click("End game");
    client.click("Agree");
    assert_eq!(client.fact("result"), "Ola wins");
    assert!(client.shows("Both agreed to end with the score as it stood. Ola won 1 : 0."));
    assert!(client.shows("Played with help, such as a hint, a take-back"));
    assert!(Tag::WithHelp.is_on(&client.storage.stored().history[0]));
}

#[test]
fn a_decided_game_against_a_robot_is_offered_to_end_once_and_is_a_clean_win() {
    let mut client = start_on(Rules::Mania, ONE_DOT_FROM_DECIDED, against_robot());
    client.send(PlayRequest::EndEarly);
    client.settle();
    assert_eq!(client.fact("toast"), "The game is not decided yet.");

    place(&mut client, 2, 2);
    assert!(client.shows("You hold 1 point for good, and Random can reach 0 at most."));
    client.click("Play on");
    place(&mut client, 0, 4);
    assert!(!client.shows("The game is decided"));
    client.click("End game");
    assert_eq!(client.fact("result"), "You won!");
    assert!(
        client.shows("Random could no longer catch up, so the game ended early. Ola won 1 : 0.")
    );
    assert!(!client.shows("with help"));
    assert!(client.storage.stored().history[0].counts_for_win_rate());
}

#[test]
fn a_person_who_cannot_catch_up_is_offered_the_end_too() {
    let [person, robot] = against_robot();
    let mut record = record(Rules::Mania, ONE_DOT_FROM_DECIDED, [robot, person]);
    let turn = [Point::new(2, 2), Point::new(0, 4)];
    record
        .events
        .extend(turn.map(|dot| Event::Move(dot.into())));
    let mut client = open(record, Purpose::Resume);
    assert!(client.shows("End it now, and you lose, 0\u{a0}:\u{a0}1."));
    client.click("End the game");
    assert_eq!(
        (client.fact("result"), client.fact("score")),
        ("You lost", "[1, 0]")
    );
}

#[test]
fn a_game_that_master_finishes_stays_in_the_persons_name() {
    let mut client = start_on(Rules::Mania, ONE_DOT_FROM_DECIDED, against_robot());
    place(&mut client, 2, 2);
    client.click("Play on");
    client.send(PlayRequest::FinishFor(PlayerId(0)));
    client.run_until(|client| client.live::<Dots>().is_over());
    assert!(client.shows("No point is free. Ola won"));
    assert!(!client.shows("Master"));
}

#[test]
fn after_grounding_the_panel_says_what_the_result_said() {
    let picture = "....... ...X... ..XO... ...X... .......";
    let mut client = start_on(Rules::Classic, picture, two_people());
    place(&mut client, 4, 2);
    place(&mut client, 0, 0);
    client.click("Ground");
    assert!(client.shows("That also frees 1 captured dot. You would lose, 0\u{a0}:\u{a0}4."));
    client.click("Ground now");
    let words = [
        "Ola grounded, and gave up 4 dots that were not tied to the edge. That also freed 1 captured dot. Jan won 4 : 0.",
        "0 dots: 1 captured, less 1 freed by grounding",
        "4 dots: 0 captured, plus 4 from the grounding",
    ];
    client.settings().panel = false;
    client.settle();
    assert_eq!(words.map(|text| client.shows(text)), [true; 3]);
    client.click("Close");
    client.settings().panel = true;
    client.settle();
    assert_eq!(words.map(|text| client.shows(text)), [true; 3]);
}

fn start_lessons() -> Client {
    let mut client = Client::start(small_grab(1, 1));
    client.click("Home");
    client.click("Learn Dots");
    client
}

fn solve(client: &mut Client) {
    while !client.live::<Dots>().is_over() {
        let live = client.live::<Dots>();
        let chosen = live.exercise().unwrap().sure_move(live.view()).unwrap();
        client.send(MoveWanted::<Dots>(chosen));
        client.settle();
    }
    assert_eq!(client.live::<Dots>().verdict(), Verdict::Won);
}

#[test]
fn enter_leads_through_all_the_lessons_to_a_game() {
    let mut client = start_lessons();
    for (index, lesson) in Dots::campaign().iter().enumerate() {
        assert!(client.shows(&format!("Lesson {}: {}", index + 1, lesson.name)));
        solve(&mut client);
        assert!(client.shows("Solved!") && client.shows("3 stars"));
        assert_eq!(client.fact("result"), "");
        client.after(PAUSE);
        client.key(KeyCode::Enter);
    }
    assert_eq!(size(&client), (16, 12));
    client.click("Home");
    assert!(client.shows("Lessons"));
    client.click("Lessons");
    assert!(client.shows("24 of 24 stars"));
}

#[test]
fn a_lesson_offers_no_code_that_would_open_an_empty_page() {
    let mut client = start_lessons();
    client.click("Share");
    assert!(client.shows("A friend's game"));
    assert!(!client.shows("This game"));
}

#[test]
fn a_failed_lesson_says_why_and_starts_again_where_it_began() {
    let mut client = start_lessons();
    for button in ["Home", "Lessons", "A recapture", "Play"] {
        client.click(button);
    }
    let start = client.fact("position").to_owned();
    assert!(!client.live::<Dots>().may_take_back());
    place(&mut client, 0, 0);
    assert!(client.shows("Not quite") && client.shows("The gap stayed open."));
    assert!(client.storage.stored().trophies.is_empty());
    client.click("Try again");
    assert_eq!(client.fact("position"), start);

    client.click("Hint");
    client.click("Show the hint");
    client.run_until(|client| client.live::<Dots>().hint().is_some());
    client.key(KeyCode::Enter);
    assert!(client.shows("Solved!") && client.shows("1 star"));
    assert!(client.shows("A hint or a take-back leaves one star."));
}

#[test]
fn the_first_lesson_says_what_it_asks_and_a_failure_is_no_lost_game() {
    let mut client = start_lessons();
    assert!(client.shows("1 turn left") && client.shows("if you solve it without help"));
    place(&mut client, 0, 0);
    assert!(client.shows("Press Try again, and click the golden point"));
    let entry = client.storage.stored().history[0].clone();
    assert_eq!(entry.headline(), "Dots · Lesson not solved");
    let lost = Filter {
        result: Some(ResultKind::Lost),
        ..Filter::default()
    };
    assert!(!lost.admits(&entry, &TimeZone::UTC));
}

#[test]
fn a_hint_costs_nothing_in_a_lesson_that_shows_its_solution_anyway() {
    let mut client = start_lessons();
    client.click("Hint");
    client.run_until(|client| client.shows("Hint: ") || client.shows("Take a hint?"));
    client.key(KeyCode::Enter);
    assert!(client.shows("Solved!") && client.shows("3 stars"));
}

#[test]
fn a_double_click_on_next_lesson_asks_for_no_hint() {
    let mut client = start_lessons();
    let hint = client.find("Hint");
    solve(&mut client);
    for _ in 0..2 {
        client.click_at(hint);
        client.settle();
        client.after(150);
    }
    assert!(client.shows("Lesson 2") && !client.shows("Take a hint?"));
    client.after(2 * PAUSE);
    client.click("Hint");
    assert!(client.shows("Take a hint?"));
}

#[test]
fn a_hint_says_why_and_neither_it_nor_a_toast_covers_the_page() {
    let mut client = Client::start(usual::<Dots>());
    client.shrink_window();
    let page = client.board_area();
    client.key(KeyCode::KeyH);
    client.run_until(|client| client.shows("Hint: "));
    let (hint, _) = client.label("Hint: ");
    assert!(
        hint.matches(". ").count() >= 3 && !hint.contains('('),
        "{hint}"
    );
    client.key(KeyCode::Backspace);
    assert!(!client.covers_board("Hint: ") && !client.covers_board("There is no move"));
    assert_eq!(client.board_area(), page);
}

#[test]
fn the_capture_that_solves_a_lesson_is_seen_before_the_lesson_ends() {
    let mut client = start_lessons();
    client.settings().reduced_motion = false;
    assert_eq!(client.live::<Dots>().hint(), Some(&Point::new(5, 3).into()));
    place(&mut client, 5, 3);
    assert!(!client.live::<Dots>().is_over());
    client.after(PAUSE);
    client.settle();
    assert!(client.shows("Solved!"));
}

#[test]
fn a_review_goes_through_either_side_and_shows_the_better_line() {
    // Only two points are free, and the adviser's seed picks the second: the capture that the robot left out.
    let picture = "XXXX. XXXXO XXO.O XXXXO XXXXO";
    let [person, robot] = against_robot();
    let mut record = record(Rules::Classic, picture, [robot, person]);
    let missed = [Point::new(4, 0), Point::new(3, 2)];
    record
        .events
        .extend(missed.map(|dot| Event::Move(dot.into())));
    let mut client = open(record, Purpose::Watch);
    client.click("Review");
    client.run_until(|client| client.shows("compared each move with its own choice"));
    assert!(client.shows("Your costliest mistakes"));

    client.click("Review Random");
    assert!(client.shows("Costliest mistakes of Random"));
    client.run_until(|client| !client.shows("is going through them"));
    assert!(client.shows("It overlooked a capture that wins 1 dot."));
    let world = client.app.world_mut();
    let mut boards = world.query::<(&Watching<Dots>, &ShownLine<Dots>)>();
    let (replay, line) = boards.single(world).unwrap();
    assert_eq!(replay.view().turn(), Some(PlayerId(0)));
    assert_eq!(line.moves, [Move::Place(Point::new(3, 2))]);
    assert_eq!(client.fact("line"), "1");

    client.click("Game");
    assert_eq!(client.fact("line"), "0");
}

#[test]
fn a_review_also_plays_out_what_a_mistake_allowed() {
    // The same with the sides swapped: the adviser picks the point that saves the person's dot.
    let picture = "OOOO. OOOOX OOX.X OOOOX OOOOX";
    let mut record = record(Rules::Classic, picture, against_robot());
    let lost = [Point::new(4, 0), Point::new(3, 2)].map(Move::Place);
    record.events.extend(lost.map(Event::Move));
    let mut client = open(record, Purpose::Watch);
    client.click("Review");
    client.run_until(|client| !client.shows("is going through them"));
    assert!(client.shows("It left a threat unanswered, which costs 1 dot."));
    for (button, first) in [("What it allowed", lost[0]), ("Better line", lost[1])] {
        client.click(button);
        let world = client.app.world_mut();
        let mut lines = world.query::<&ShownLine<Dots>>();
        assert_eq!(lines.single(world).unwrap().moves[0], first);
    }
}

#[test]
fn the_page_follows_the_theme() {
    let mut client = Client::start(usual::<Dots>());
    for (chosen, page) in [(Theme::Dark, DARK), (Theme::Light, LIGHT)] {
        client.settings().theme = chosen;
        client.settle();
        let world = client.app.world_mut();
        let mut drawings = world.query::<&Drawing>();
        let mut shapes = drawings.iter(world).flat_map(|drawing| &drawing.0);
        let paper = theme::colour(page.paper);
        assert!(shapes.any(|shape| matches!(shape, Shape::Rect(rect) if rect.fill == paper)));
    }
}
