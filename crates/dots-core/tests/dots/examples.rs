//! Small positions that pin down each rule. `*` is the next dot.

use dots_core::Rules::{Classic, Mania};
use dots_core::Side::{First, Second};
use dots_core::{Board, DotsView, Effect, Finish, IllegalMove, Move, Point, Rules, Side};
use grab_game::{PlayerId, View};

const ISLAND: &str = "..XXX.. .XO..X. X..X..X X.X.X.* X..X..X .X...X. ..XXX..";
const HOUSE: &str = ".XX. X*.X .XX.";

fn play(rules: Rules, side: Side, picture: &str) -> DotsView {
    let star = (0..)
        .zip(picture.split(' '))
        .find_map(|(y, row)| Some(Point::new(row.find('*')? as u8, y)));
    let view = DotsView::from_picture(rules, &picture.replace('*', "."), side).unwrap();
    view.after(star.unwrap().into()).unwrap()
}

#[track_caller]
fn assert_shows(view: &DotsView, picture: &str, captures: [u32; 2]) {
    assert_eq!(view.board().to_string().replace('\n', " "), picture);
    assert_eq!(Side::BOTH.map(|side| view.board().captures(side)), captures);
}

#[track_caller]
fn assert_in_both_rule_sets(side: Side, before: &str, after: &str, captures: [u32; 2]) {
    assert_shows(&play(Classic, side, before), after, captures);
    assert_shows(&play(Mania, side, before), after, captures);
}

#[test]
fn a_diagonals_close_a_wall_and_the_empty_point_dies() {
    assert_in_both_rule_sets(First, ".XX. XO.* .XX.", ".XX. Xo,X .XX.", [1, 0]);
}

#[test]
fn b_a_dot_on_the_edge_is_safe() {
    assert_in_both_rule_sets(First, ".XOX. ..*.. .....", ".XOX. ..X.. .....", [0, 0]);
}

#[test]
fn c_one_dot_closes_a_base_and_a_house() {
    assert_in_both_rule_sets(First, ".X.X. XO*.X .X.X.", ".X.X. XoX.X .X.X.", [1, 0]);
}

#[test]
fn d_a_dot_in_a_house_dies_at_once_in_classic() {
    let view = play(Classic, Second, HOUSE);
    assert_shows(&view, ".XX. Xo,X .XX.", [1, 0]);
    assert_eq!(
        (view.recent()[0].effect, view.side(), view.is_extra_dot()),
        (Effect::Trapped, First, false)
    );
}

#[test]
fn d_in_mania_it_lives_until_the_owners_next_dot_anywhere() {
    let view = play(Mania, Second, HOUSE);
    assert_shows(&view, ".XX. XO.X .XX.", [0, 0]);
    let view = view.after(Point::new(0, 0).into()).unwrap();
    assert_shows(&view, "XXX. Xo,X .XX.", [1, 0]);
    assert!(view.is_extra_dot());
}

#[test]
fn e_a_dot_in_a_house_lives_if_it_captures() {
    assert_in_both_rule_sets(Second, ".XO. X*XO .XO.", ".XO. XOxO .XO.", [0, 1]);
}

#[test]
fn f_a_recapture_frees_dots_but_leaves_them_dead() {
    let before = "..O.. .OXO. OXoXO .OXO. ..*..";
    let earlier = Board::from_picture(Classic, &before.replace('*', ".")).unwrap();
    assert_eq!(earlier.captures(First), 1);
    assert_in_both_rule_sets(Second, before, "..O.. .OxO. OxoxO .OxO. ..O..", [0, 4]);
    assert_eq!(
        play(Classic, Second, before)
            .board()
            .captured_since(&earlier)
            .count(),
        5
    );
}

#[test]
fn g_an_island_dies_with_its_house_in_classic() {
    assert_shows(
        &play(Classic, First, ISLAND),
        "..XXX.. .Xo,,X. X,,x,,X X,x,x,X X,,x,,X .X,,,X. ..XXX..",
        [1, 0],
    );
}

#[test]
fn g_in_mania_it_stays_live() {
    let view = play(Mania, First, ISLAND);
    assert_shows(
        &view,
        "..XXX.. .Xo,,X. X,,X,,X X,X.X,X X,,X,,X .X,,,X. ..XXX..",
        [1, 0],
    );
    assert_eq!(view.scores(), [16, 0]);
}

#[test]
fn h_the_chain_bends_round_a_house() {
    assert_in_both_rule_sets(
        First,
        ".XXXX. XO...* X.XX.X XX..XX ..XX..",
        ".XXXX. Xo,,,X X,XX,X XX..XX ..XX..",
        [1, 0],
    );
}

#[test]
fn i_a_diagonal_link_does_not_ground() {
    let view = DotsView::from_picture(
        Classic,
        ".X..... .X..X.. ..XXoX. ....X.. .O.O... .......",
        First,
    )
    .unwrap();
    assert_eq!(
        (
            view.scores(),
            view.board().loose_dots(First).count(),
            view.grounding_wins()
        ),
        ([1, 0], 5, false)
    );
    let end = view.after(Move::Ground).unwrap();
    assert_eq!(
        (end.scores(), end.finish()),
        ([0, 5], Some(Finish::Grounded(First)))
    );
    assert_eq!(end.outcome().unwrap().winner(), Some(PlayerId(1)));
}

#[test]
fn j_an_inner_loop_with_two_ties_keeps_its_house() {
    let before = ".XXXXX. XO....* X..X..X X.X.X.X X..XX.X .XXXXX.";
    assert_in_both_rule_sets(
        First,
        before,
        ".XXXXX. Xo,,,,X X,,X,,X X,X.X,X X,,XX,X .XXXXX.",
        [1, 0],
    );
}

#[test]
fn an_inner_loop_that_touches_the_chain_in_one_dot_dies_in_classic() {
    let before = ".XXXXX. XO....* X..X..X X.X.X.X X..X..X .XX.XX.";
    let open = ".XXXXX. Xo,,,,X X,,X,,X X,X.X,X X,,X,,X .XX.XX.";
    assert_shows(&play(Mania, First, before), open, [1, 0]);
    assert_shows(
        &play(Classic, First, before),
        ".XXXXX. Xo,,,,X X,,x,,X X,x,x,X X,,X,,X .XX.XX.",
        [1, 0],
    );
}

#[test]
fn an_extra_dot_that_encircles_earns_another_and_then_the_turn_passes() {
    let mut view = play(Mania, First, ".X...X. XO*.XO. .X...X.");
    for (point, expected) in [
        ((6, 1), (First, true, 1)),
        ((0, 0), (Second, false, 1)),
        ((3, 0), (First, false, 2)),
    ] {
        view.play(Move::Place(point.into())).unwrap();
        assert_eq!((view.side(), view.is_extra_dot(), view.round()), expected);
    }
    assert_eq!(play(Classic, First, ".X. XO* .X.").side(), Second);
}

#[test]
fn the_last_dot_of_mania_is_captured_if_it_is_in_a_house() {
    let view = play(Mania, Second, "OXO X*X OXO");
    assert_shows(&view, "OXO XoX OXO", [1, 0]);
    assert_eq!((view.finish(), view.turn()), (Some(Finish::Full), None));
}

#[test]
fn classic_outlines_follow_the_chain_and_mania_outlines_join_all_neighbours() {
    let lines = |rules, picture| {
        play(rules, First, picture)
            .board()
            .bases()
            .remove(0)
            .outline
    };
    let chain = lines(Classic, ".X. XO* .X.")
        .into_iter()
        .map(|[from, _]| (from.x, from.y));
    assert_eq!(Vec::from_iter(chain), [(1, 0), (2, 1), (1, 2), (0, 1)]);
    assert_eq!(
        (lines(Classic, ISLAND).len(), lines(Mania, ISLAND).len()),
        (16, 20)
    );
}

#[test]
fn a_bases_triangles_add_up_to_the_area_inside_its_outline() {
    let half_squares = |rules| {
        play(rules, First, ISLAND).board().bases()[0]
            .triangles()
            .len()
    };
    // By Pick's theorem: twice the 21 points inside, and the 16 on the chain, less 2. The island takes away 4.
    assert_eq!((half_squares(Classic), half_squares(Mania)), (56, 52));
}

#[test]
fn a_refused_move_names_its_rule_and_changes_nothing() {
    let mut view = play(Mania, First, ".XX. XO.* .XX.");
    let before = view.clone();
    let taken = Point::new(1, 0);
    let dead = Point::new(2, 1);
    let outside = Point::new(4, 0);
    assert_eq!(view.play(taken.into()), Err(IllegalMove::Taken(taken)));
    assert_eq!(view.play(dead.into()), Err(IllegalMove::Dead(dead)));
    assert_eq!(
        view.play(outside.into()),
        Err(IllegalMove::OffBoard(outside))
    );
    assert_eq!(view.play(Move::Ground), Err(IllegalMove::NoGrounding));
    assert_eq!(view, before);
}

#[test]
fn a_picture_that_is_no_board_is_refused() {
    for (picture, problem) in [
        ("", "not 0x0"),
        ("... ..", "row 1"),
        (".é .?.", "row 0"),
        (".X. Xo. .X.", "(1, 1) is not walled in"),
        (".X. XoO .X.", "(1, 1) is not walled in"),
        ("oX X.", "(0, 0) is not walled in"),
    ] {
        let message = Board::from_picture(Classic, picture)
            .unwrap_err()
            .to_string();
        assert!(message.contains(problem), "{picture}: {message}");
    }
}
