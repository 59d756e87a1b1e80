//! The helpers for robots.

use dots_core::{Board, Point, Rules, Side, Tactics};

/// The O can be chased down and to the right, until it meets the far X.
const LADDER: &str = "..X..... .XO..... .X...... ........ ......X. ........ ........ ........";

/// The best gain that the first side can force.
fn best_gain(rules: Rules, picture: &str, threats: u32) -> i32 {
    let board = Board::from_picture(rules, picture).unwrap();
    Tactics::new(threats)
        .rate(&board, Side::First, board.free_points())
        .into_iter()
        .map(|(_, gain)| gain)
        .max()
        .unwrap()
}

#[test]
fn a_ladder_that_runs_into_a_dot_is_read_only_by_a_deep_enough_search() {
    assert_eq!(best_gain(Rules::Classic, LADDER, 1), 0);
    // Running would lose seven dots, so the first is given up.
    assert_eq!(best_gain(Rules::Classic, LADDER, 12), 1);
}

#[test]
fn a_ladder_that_reaches_the_edge_wins_nothing() {
    assert_eq!(
        best_gain(Rules::Classic, &LADDER.replace("......X.", "........"), 12),
        0
    );
}

#[test]
fn stepping_into_a_house_is_rated_as_the_loss_it_is() {
    for (rules, loss) in [(Rules::Classic, -1), (Rules::Mania, -2)] {
        let board = Board::from_picture(rules, ".OO. O..O .OO.").unwrap();
        let inside = Point::new(1, 1);
        assert_eq!(
            Tactics::new(2).rate(&board, Side::First, [inside]),
            [(inside, loss)]
        );
    }
}

#[test]
fn a_cut_is_more_urgent_than_a_touch_and_that_than_open_space() {
    let board = Board::from_picture(Rules::Classic, "...... .XO... ..X... ......").unwrap();
    let urgency = |x, y| board.urgency(Side::First, Point::new(x, y));
    let cut = urgency(1, 2);
    let touch = urgency(3, 1);
    let open = urgency(5, 3);
    assert!(
        cut >= 40 && cut > touch && touch > 0 && open == 0,
        "{cut} {touch} {open}"
    );
}
