//! The table that the client and network play drive.

use std::ops::ControlFlow;
use std::time::Duration;

use grab_core::{Ending, Grab, GrabOptions, Move, PlayerId, View};
use grab_host::{
    Adviser, Catalog, Entrant, Event, Folders, GameKind, Match, Refusal, Seat, Table, rethink,
};

use crate::support::{eventually, library, runner};

const HUMAN: PlayerId = PlayerId(0);

fn entrant(typed: &str) -> Entrant {
    Catalog::scan(&Folders::default(), &runner())
        .entrant(GameKind::Grab, typed)
        .unwrap()
}

/// A human against two of a robot.
fn table(robot: &Entrant) -> Table<Grab> {
    let seats = vec![Seat::human("You"), robot.seat(), robot.seat()];
    let mut options = GrabOptions::default();
    options.countries = 30;
    let mut runner = runner();
    runner.limits.move_time = None;
    Table::new(
        Match::new(options, seats, 5.into()).unwrap(),
        vec![None, Some(robot.clone()), Some(robot.clone())],
        &runner,
        || {},
    )
}

fn play_on(table: &mut Table<Grab>) {
    while let Some(seat) = table.view().turn() {
        if table.has_robot(seat) {
            table.step(Duration::from_secs(1));
        } else {
            table.play(seat, Move::Pass).unwrap();
        }
    }
}

#[test]
fn nobody_moves_out_of_turn_or_for_a_robot() {
    let mut table = table(&entrant("basic"));
    assert!(table.step(Duration::ZERO).is_none());
    assert_eq!(
        table.play(PlayerId(1), Move::Pass).unwrap_err(),
        Refusal::OutOfTurn
    );
    table.play(HUMAN, Move::Pass).unwrap();
    assert_eq!(
        table.play(HUMAN, Move::Pass).unwrap_err(),
        Refusal::OutOfTurn
    );
    assert_eq!(
        table.play(PlayerId(1), Move::Pass).unwrap_err(),
        Refusal::OutOfTurn
    );
    assert_eq!(table.game().moves(), 1);
}

#[test]
fn a_robot_that_never_answers_blocks_nothing_and_can_be_replaced() {
    let mut table = table(&entrant(&format!(
        "{}#misfit:does=sleep",
        library("misfits").display()
    )));
    table.play(HUMAN, Move::Pass).unwrap();
    assert!(table.step(Duration::from_millis(20)).is_none());
    let basic = entrant("basic");
    table
        .hand_over(PlayerId(1), basic.seat(), Some(basic))
        .unwrap();
    assert_eq!(
        eventually("the new robot moves", || table.step(Duration::ZERO)).seat,
        PlayerId(1)
    );
    assert!(table.step(Duration::ZERO).is_none());
    let (game, _) = table.finish();
    assert_eq!(
        Match::resume(game.record().clone()).unwrap().seats()[1].name,
        "Basic Robot"
    );
}

#[test]
fn the_robots_finish_a_game_whose_human_has_resigned() {
    let basic = entrant("basic");
    let mut table = table(&basic);
    table.resign(HUMAN).unwrap();
    play_on(&mut table);
    assert_eq!(table.view().outcome().unwrap().ending(), Ending::HumansOut);
    table.hand_over(HUMAN, basic.seat(), Some(basic)).unwrap();
    play_on(&mut table);
    assert_ne!(table.view().outcome().unwrap().ending(), Ending::HumansOut);
    assert_eq!(
        Match::resume(table.game().record().clone())
            .unwrap()
            .summary(),
        table.game().summary()
    );
}

#[test]
fn a_robot_taken_through_its_game_again_chooses_the_same_and_shows_why() {
    let basic = entrant("basic");
    let mut table = table(&basic);
    let advice = Adviser::new(basic.clone(), HUMAN, &runner())
        .advise::<Grab>(table.view())
        .unwrap();
    table.play(HUMAN, advice).unwrap();
    play_on(&mut table);
    let (record, mut turns) = (table.game().record(), 0);
    let compare = |index: usize, chosen: Result<Move, _>, thoughts: grab_host::Thoughts| {
        let chosen = chosen.unwrap();
        assert_eq!(
            (&record.events[index], thoughts.notes),
            (&Event::Move(chosen), vec![chosen.to_string()])
        );
        turns += 1;
        ControlFlow::Continue(())
    };
    rethink(record, PlayerId(2), basic, &runner(), compare).unwrap();
    assert!(turns > 5);
}
