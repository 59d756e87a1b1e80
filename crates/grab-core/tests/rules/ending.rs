//! Winning, resigning, adjudication and the ranking.

use grab_core::*;

use crate::common::attack;

/// A row of three countries, of which seat 0 can take the others in turn.
fn row() -> Scenario {
    Scenario::new(3)
        .country(10, 0, 500.0)
        .country(20, 1, 1.0)
        .country(15, 2, 1.0)
        .borders([(0, 1), (1, 2)])
}

fn pass_until(game: &mut Grab, round: u32) {
    while !game.view().is_over() && game.view().round() < round {
        game.play(&Move::Pass).unwrap();
    }
}

fn result(game: &Grab) -> Option<(Ending, u32, &[u8])> {
    game.view()
        .outcome()
        .map(|outcome| (outcome.ending(), game.view().round(), outcome.ranks()))
}

#[test]
fn a_conquest_is_judged_when_the_round_ends_and_the_last_out_ranks_highest() {
    let mut game = row().game().unwrap();
    game.play(&attack(1, &[0])).unwrap();
    assert_eq!(Grab::forced_move(game.view()), Some(Move::Pass));
    pass_until(&mut game, 2);
    assert_eq!(Grab::forced_move(game.view()), None);
    game.play(&attack(2, &[1])).unwrap();
    game.resign(PlayerId(0));
    assert_eq!(game.view().turn(), Some(PlayerId(1)));
    pass_until(&mut game, 9);
    assert_eq!(result(&game), Some((Ending::Played, 2, &[1, 3, 2][..])));
    assert_eq!(game.play(&Move::Pass), Err(IllegalMove::GameOver));

    let ranking = game.view().ranking();
    let lines = Vec::from_iter(
        ranking
            .iter()
            .map(|line| (line.player.0, line.size, line.land_share, line.out_in_round)),
    );
    assert_eq!(
        lines,
        [
            (0, 45, 1.0, None),
            (2, 0, 0.0, Some(2)),
            (1, 0, 0.0, Some(1))
        ]
    );
}

#[test]
fn two_hundred_quiet_rounds_after_the_last_conquest_end_the_game() {
    let mut game = row().game().unwrap();
    pass_until(&mut game, 50);
    game.play(&attack(1, &[0])).unwrap();
    pass_until(&mut game, 999);
    assert_eq!(
        result(&game),
        Some((Ending::Adjudicated, 250, &[1, 3, 2][..]))
    );
}

#[test]
fn equal_sizes_share_a_rank_at_the_round_limit() {
    let mut rules = Rules::default();
    rules.round_limit = 7;
    let mut game = row().country(5, 2, 1.0).rules(rules).game().unwrap();
    pass_until(&mut game, 999);
    assert_eq!(
        result(&game),
        Some((Ending::Adjudicated, 7, &[3, 1, 1][..]))
    );
}

#[test]
fn adjudication_counts_only_from_when_the_last_human_left() {
    let mut game = row().human(0).game().unwrap();
    pass_until(&mut game, 4001);
    game.hand_over(PlayerId(0), Control::Robot);
    pass_until(&mut game, 9999);
    assert_eq!(
        result(&game),
        Some((Ending::Adjudicated, 4200, &[3, 1, 2][..]))
    );
}

#[test]
fn the_game_stops_when_the_humans_are_out_and_goes_on_when_robots_take_over() {
    let mut game = row().human(1).game().unwrap();
    game.play(&attack(1, &[0])).unwrap();
    assert_eq!(
        game.view().turn(),
        Some(PlayerId(2)),
        "a human who is out is not asked to pass"
    );
    game.play(&Move::Pass).unwrap();
    assert_eq!(result(&game), Some((Ending::HumansOut, 1, &[1, 3, 2][..])));
    assert_eq!(Sandbox::new(game.view()).turn(), Some(PlayerId(0)));

    game.hand_over(PlayerId(0), Control::Robot);
    assert!(game.view().is_over());
    game.hand_over(PlayerId(1), Control::Robot);
    assert_eq!(
        (game.view().turn(), game.view().round()),
        (Some(PlayerId(0)), 2)
    );
}

#[test]
fn a_resigned_seat_is_skipped_and_its_land_stays() {
    let mut game = row().game().unwrap();
    game.resign(PlayerId(0));
    game.resign(PlayerId(200));
    assert_eq!(
        (game.view().turn(), game.view().owner(CountryId(0))),
        (Some(PlayerId(1)), Some(PlayerId(0)))
    );
    game.check().unwrap();
    game.resign(PlayerId(1));
    assert_eq!(
        result(&game),
        Some((Ending::Resignation, 1, &[3, 2, 1][..]))
    );
    game.resign(PlayerId(2));
    assert_eq!(game.view().outcome().unwrap().winner(), Some(PlayerId(2)));
}

#[test]
fn the_only_human_resigning_stops_the_game_in_mid_round() {
    let mut game = row().human(1).turn(1).game().unwrap();
    game.resign(PlayerId(1));
    assert_eq!(result(&game), Some((Ending::HumansOut, 1, &[2, 3, 1][..])));
    game.hand_over(PlayerId(1), Control::Robot);
    assert_eq!(
        (game.view().turn(), game.view().round()),
        (Some(PlayerId(2)), 1)
    );
}
