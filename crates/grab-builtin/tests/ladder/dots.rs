//! Random play, Pupil, Scholar, Master.

use grab_builtin::master::Master;
use grab_builtin::pupil::Pupil;
use grab_builtin::scholar::Scholar;
use grab_robot_api::dots::prelude::*;
use grab_robot_api::testing::{Contender, check, play, wins};

/// Plays each seed from both sides on a square board, and demands a share of the games in each rule set.
#[track_caller]
fn assert_beats(pair: [Contender<Dots>; 2], side: u8, seeds: u64, percent: u64) {
    for rules in [Rules::Mania, Rules::Classic] {
        let wins = wins(
            &DotsOptions::new(rules).with_size(side, side),
            &pair,
            0..seeds,
        );
        println!("{rules:?}: {wins:?} of {}", 2 * seeds);
        assert!(
            100 * u64::from(wins[0]) >= percent * 2 * seeds,
            "{rules:?}: {wins:?} of {}",
            2 * seeds
        );
    }
}

fn hasty_master() -> Contender<Dots> {
    Contender::with::<Master>(&[("effort", "2")])
}

#[test]
fn pupil_beats_random_play() {
    assert_beats([Contender::of::<Pupil>(), Contender::random()], 20, 50, 95);
}

#[test]
fn scholar_beats_pupil() {
    assert_beats(
        [Contender::of::<Scholar>(), Contender::of::<Pupil>()],
        20,
        10,
        80,
    );
}

#[test]
fn master_beats_scholar_even_in_haste() {
    assert_beats([hasty_master(), Contender::of::<Scholar>()], 16, 5, 70);
}

#[test]
#[ignore = "takes about ten minutes; it gives the figures in docs/rules/dots.md"]
fn the_whole_ladder_at_full_length() {
    assert_beats([Contender::of::<Pupil>(), Contender::random()], 20, 50, 95);
    assert_beats(
        [Contender::of::<Scholar>(), Contender::of::<Pupil>()],
        20,
        50,
        80,
    );
    assert_beats(
        [Contender::of::<Master>(), Contender::of::<Scholar>()],
        20,
        50,
        80,
    );
}

#[test]
fn scholar_plays_every_kind_of_game_without_a_fault() {
    check::<Scholar>().assert_ok();
}

#[test]
fn master_repeats_its_games_on_the_smallest_and_the_longest_boards() {
    for (rules, width, height) in [
        (Rules::Mania, 5, 5),
        (Rules::Classic, 5, 5),
        (Rules::Mania, 5, 52),
        (Rules::Classic, 52, 5),
    ] {
        let game = || {
            play(
                &DotsOptions::new(rules).with_size(width, height),
                &[hasty_master(), hasty_master()],
                1,
            )
        };
        assert_eq!(game().record().events, game().record().events);
    }
}
