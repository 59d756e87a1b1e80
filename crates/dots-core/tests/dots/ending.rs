//! Ending before the board is full: by agreement, or because the winner is certain.

use dots_core::{
    Board, Dots, DotsOptions, DotsSetup, DotsView, Finish, IllegalMove, Move, Point, Rules,
    Scoring, Side,
};
use grab_game::{Control, Game, PlayerId, Rng, Seed, View};

fn mania(picture: &str) -> Dots {
    Dots::from(DotsView::from_picture(Rules::Mania, picture, Side::First).unwrap())
}

fn play(game: &mut Dots, moves: &[Move]) {
    for chosen in moves {
        game.play(chosen).unwrap();
        game.check().unwrap();
    }
}

#[test]
fn an_agreed_end_counts_what_is_captured_and_guesses_nothing() {
    // The first side could capture two dots at once, but has not.
    let mut game = mania(".O...XX.. OxO.XOO.. .O...XX..");
    play(&mut game, &[Move::OfferEnd, Move::AgreeToEnd]);
    let view = game.view();
    assert_eq!(view.finish(), Some(Finish::Agreed));
    assert_eq!(view.scores(), [0, 1]);
    assert_eq!(view.outcome().unwrap().winner(), Some(PlayerId(1)));

    let mut even = mania("... ... ...");
    play(&mut even, &[Move::OfferEnd, Move::AgreeToEnd]);
    assert_eq!(even.view().outcome().unwrap().winner(), None);
}

#[test]
fn a_declined_offer_costs_no_dot_and_is_not_repeated_before_the_next() {
    let mut game = mania(".X... XO... .X...");
    play(&mut game, &[Point::new(2, 1).into()]);
    let before = game.view().clone();
    assert!(before.is_extra_dot());
    assert_eq!(game.play(&Move::AgreeToEnd), Err(IllegalMove::NoOffer));

    play(&mut game, &[Move::OfferEnd]);
    assert_eq!(game.view().turn(), Some(PlayerId(1)));
    for other in [Point::new(4, 0).into(), Move::OfferEnd] {
        assert_eq!(game.play(&other), Err(IllegalMove::AnswerDue));
    }
    play(&mut game, &[Move::PlayOn]);
    assert_eq!(*game.view(), before);
    assert_eq!(game.play(&Move::OfferEnd), Err(IllegalMove::OfferRepeated));
    play(&mut game, &[Point::new(4, 0).into(), Move::OfferEnd]);
}

#[test]
fn a_robot_is_never_asked_to_agree() {
    let start = |seats: [Control; 2]| {
        let options = DotsOptions::default();
        Dots::start(&options, &DotsSetup::default(), &seats, Seed::default()).unwrap()
    };
    let mut game = start([Control::Human, Control::Robot]);
    assert_eq!(game.play(&Move::OfferEnd), Err(IllegalMove::RobotSeated));

    let mut game = start([Control::Human; 2]);
    let before = game.view().clone();
    play(&mut game, &[Move::OfferEnd]);
    game.hand_over(PlayerId(1), Control::Robot);
    assert_eq!(*game.view(), before);
    play(&mut game, &[Point::new(1, 1).into()]);
    assert_eq!(game.play(&Move::OfferEnd), Err(IllegalMove::RobotSeated));
}

fn bounds(board: &Board) -> [[u32; 2]; 2] {
    Side::BOTH.map(|side| [board.safe_score(side), board.highest_score(side)])
}

#[test]
fn only_a_base_that_is_tied_to_the_edge_is_safe() {
    let loose = mania("..... ..X.. .XoX. ..X.. .....");
    assert_eq!(bounds(loose.view().board()), [[0, 9], [0, 9]]);
    // Each of the nine inner points is now tied to the edge or next to one that is, and four are blue for good.
    let tied = mania("..X.. ..X.. .XoX. ..X.. .....");
    assert_eq!(bounds(tied.view().board()), [[1, 5], [0, 0]]);
}

/// A capture now and then, so that there are bases, and otherwise any legal move however bad.
fn any_move(view: &DotsView, rng: &mut Rng) -> Move {
    match view.board().threats(view.side()).next() {
        Some((point, _)) if rng.below(2) == 0 => point.into(),
        _ => Dots::random_move(view, rng),
    }
}

#[test]
fn the_bounds_only_narrow_and_a_certain_winner_wins() {
    let mut by_captures = DotsOptions::new(Rules::Mania);
    by_captures.scoring = Scoring::Captures;
    let mut rng = Rng::new(17);
    for options in [
        DotsOptions::new(Rules::Mania),
        by_captures,
        DotsOptions::new(Rules::Classic),
    ] {
        let mut decided_early = 0;
        for _ in 0..400 {
            let width = rng.between(5, 12) as u8;
            let height = rng.between(5, 10) as u8;
            let game = Dots::new(&options.with_size(width, height)).unwrap();
            let mut view = game.view().clone();
            let mut winner = None;
            while view.turn().is_some() {
                let earlier = bounds(view.board());
                winner = winner.or(view.board().certain_winner());
                view.play(any_move(&view, &mut rng)).unwrap();
                for side in Side::BOTH.map(Side::index) {
                    let [safe, highest] = bounds(view.board())[side];
                    let [was_safe, was_highest] = earlier[side];
                    let chain = [was_safe, safe, view.scores()[side], highest, was_highest];
                    assert!(chain.is_sorted(), "{chain:?} in {view:?}");
                }
            }
            if let Some(winner) = winner {
                assert_eq!(view.outcome().unwrap().winner(), Some(winner.into()));
                decided_early += 1;
            }
        }
        assert!(decided_early > 100, "{decided_early} with {options:?}");
    }
}
