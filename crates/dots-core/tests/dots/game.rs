//! Options, starts, endings, and views on the wire.

use dots_core::{
    Dots, DotsFrame, DotsOptions, DotsSetup, DotsView, IllegalMove, Move, Opening, Point, Rules,
    Side,
};
use grab_game::{Control, Ending, Game, Options, PlayerId, Rng, Seed, View};
use serde_json::json;

fn options(typed: &[(&str, &str)]) -> DotsOptions {
    let mut options = DotsOptions::default();
    options.apply(typed).unwrap();
    options
}

fn first_dots(start: &str, width: &str, height: &str) -> Vec<(u8, u8)> {
    let game = Dots::new(&options(&[
        ("start", start),
        ("width", width),
        ("height", height),
    ]))
    .unwrap();
    let board = game.view().board();
    assert_eq!(
        board.live_dots(Side::First).count(),
        board.live_dots(Side::Second).count()
    );
    board.live_dots(Side::First).map(Into::into).collect()
}

#[test]
fn each_start_puts_its_crosses_in_place() {
    assert_eq!(first_dots("empty", "39", "32"), []);
    assert_eq!(first_dots("cross", "39", "32"), [(19, 15), (20, 16)]);
    assert_eq!(
        first_dots("double cross", "5", "5"),
        [(1, 1), (4, 1), (2, 2), (3, 2)]
    );
    let customary = [
        (11, 10),
        (26, 10),
        (12, 11),
        (27, 11),
        (11, 20),
        (26, 20),
        (12, 21),
        (27, 21),
    ];
    assert_eq!(first_dots("four crosses", "39", "32"), customary);
    assert_eq!(
        first_dots("four crosses", "10", "10"),
        [
            (2, 2),
            (6, 2),
            (3, 3),
            (7, 3),
            (2, 6),
            (6, 6),
            (3, 7),
            (7, 7)
        ]
    );
}

#[test]
fn changing_the_rules_moves_only_what_was_left_alone() {
    assert_eq!(
        options(&[("rules", "classic")]),
        DotsOptions::new(Rules::Classic)
    );
    let mut chosen = options(&[("width", "12"), ("start", "double_cross")]);
    chosen.apply(&[("rules", "classic")]).unwrap();
    assert_eq!(
        (chosen.width, chosen.height, chosen.start),
        (12, 30, Opening::DoubleCross)
    );
}

#[test]
fn options_at_odds_are_refused_and_random_ones_never_are() {
    let problem =
        |typed: &[(&str, &str)], seats| options(typed).validate(seats).unwrap_err().to_string();
    assert!(problem(&[("start", "four_crosses"), ("height", "9")], 2).contains("at least 10"));
    assert!(problem(&[("rules", "classic"), ("scoring", "area")], 2).contains("only captures"));
    assert!(problem(&[], 3).contains("2 players, not 3"));
    assert!(Dots::new(&DotsOptions::default().with_size(0, 53)).is_err());

    let mut drawn = DotsOptions::default();
    let mut rng = Rng::new(1);
    for _ in 0..100 {
        drawn.randomize(2, &mut rng);
        Dots::new(&drawn).unwrap();
    }
}

#[test]
fn a_setup_with_a_dot_twice_or_off_the_board_is_refused() {
    let mut setup = DotsSetup::default();
    setup.first = vec![Point::new(1, 1), Point::new(40, 0)];
    setup.second = vec![Point::new(1, 1)];
    let invalid = Dots::start(
        &DotsOptions::default(),
        &setup,
        &[Control::Human; 2],
        Seed::default(),
    )
    .unwrap_err();
    assert_eq!(invalid.problems().len(), 2);
}

#[test]
fn resigning_out_of_turn_loses_whatever_the_score() {
    let mut game =
        Dots::from(DotsView::from_picture(Rules::Mania, ".O. OxO .O.", Side::First).unwrap());
    game.resign(PlayerId(1));
    game.resign(PlayerId(0));
    let outcome = game.view().outcome().unwrap();
    assert_eq!(
        (outcome.winner(), outcome.ending()),
        (Some(PlayerId(0)), Ending::Resignation)
    );
    assert_eq!(game.play(&game.fallback()), Err(IllegalMove::GameOver));
}

#[test]
fn random_games_keep_every_invariant() {
    let mut options = DotsOptions::default();
    let mut rng = Rng::new(2);
    for _ in 0..20 {
        options.randomize(2, &mut rng);
        let mut game = Dots::new(&options.with_size(12, 10)).unwrap();
        while game.view().turn().is_some() {
            game.play(&Dots::random_move(game.view(), &mut rng))
                .unwrap();
            game.check().unwrap();
        }
    }
}

#[test]
fn the_json_for_robots_is_as_documented() {
    let chosen: Move = serde_json::from_value(json!({"place": [2, 1]})).unwrap();
    let view = DotsView::from_picture(Rules::Mania, ".X. XO. .X.", Side::First)
        .unwrap()
        .after(chosen)
        .unwrap();
    assert_eq!(json!(Move::Ground), json!("ground"));
    assert_eq!(
        json!(view.fixed()),
        json!({"rules": "mania", "width": 3, "height": 3, "scoring": "area"})
    );
    let frame = json!({
        "board": [".X.", "XoX", ".X."], "turn": 0, "score": [1, 0], "round": 1, "dots_placed": 1,
        "recent": [{"side": 0, "point": [2, 1], "effect": "encircled"}], "finish": null,
        "end_offered": false,
    });
    assert_eq!(json!(view.frame()), frame);

    for (field, wrong) in [
        ("board", json!([".X.", "XoX", ".X.", "..."])),
        ("score", json!([9, 0])),
        (
            "recent",
            json!([{"side": 0, "point": [200, 1], "effect": "quiet"}]),
        ),
        ("finish", json!("full")),
    ] {
        let mut frame = frame.clone();
        frame[field] = wrong;
        let frame: DotsFrame = serde_json::from_value(frame).unwrap();
        assert!(DotsView::assemble(&view.fixed(), frame).is_err(), "{field}");
    }
}
