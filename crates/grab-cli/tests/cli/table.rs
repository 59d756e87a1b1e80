//! The table that the client and network play drive.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use futures_lite::future::block_on;
use grab_core::{Ending, Grab, GrabOptions, Move, PlayerId, View};
use grab_host::{Catalog, Entrant, Folders, Runner, Trouble, launch};
use grab_match::{Event, FaultKind, Match, Record, Refusal, Retrace, Seat};
use grab_play::advice::ask_again;
use grab_play::platform::Answer;
use grab_play::{GameKind, Table};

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
    grab_host::set_table(
        Match::new(options, seats, 5.into()).unwrap(),
        vec![None, Some(robot.clone()), Some(robot.clone())],
        &runner,
        || {},
    )
}

fn ask_through_record(
    record: &Record<Grab>,
    seat: PlayerId,
    entrant: Entrant,
    mut report: impl FnMut(usize, Answer<Grab>),
) {
    let retrace = Retrace::new(record.clone(), seat).unwrap();
    let robot = launch(entrant, seat, retrace.game().robot_seed(seat), &runner());
    block_on(ask_again(retrace, robot, |index, _, answer| {
        report(index, answer)
    }))
    .unwrap();
}

fn play_on(table: &mut Table<Grab>) {
    while let Some(seat) = table.view().turn() {
        if table.has_robot(seat) {
            table.step(Duration::from_secs(1)).unwrap();
        } else {
            table.play(seat, Move::Pass).unwrap();
        }
    }
}

#[test]
fn nobody_moves_out_of_turn_or_for_a_robot() {
    let mut table = table(&entrant("basic"));
    assert!(table.step(Duration::ZERO).unwrap().is_none());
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
    assert!(table.step(Duration::from_millis(20)).unwrap().is_none());
    let basic = entrant("basic");
    table
        .hand_over(
            PlayerId(1),
            basic.seat(),
            Some(launch(basic, PlayerId(1), 0.into(), &runner())),
        )
        .unwrap();
    assert_eq!(
        eventually("the new robot moves", || table
            .step(Duration::ZERO)
            .unwrap())
        .seat,
        PlayerId(1)
    );
    assert!(table.step(Duration::ZERO).unwrap().is_none());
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
    table
        .hand_over(
            HUMAN,
            basic.seat(),
            Some(launch(basic, HUMAN, 0.into(), &runner())),
        )
        .unwrap();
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
    let mut adviser = launch::<Grab>(basic.clone(), HUMAN, 0.into(), &runner());
    let advice = block_on(adviser.answer(table.view(), false))
        .unwrap()
        .choice
        .unwrap();
    table.play(HUMAN, advice).unwrap();
    play_on(&mut table);
    let record = table.game().record();
    let mut turns = 0;
    let compare = |index: usize, answer: Answer<Grab>| {
        let chosen = answer.choice.unwrap();
        assert_eq!(record.events[index], Event::Move(chosen));
        assert_eq!(answer.thoughts.notes, vec![chosen.to_string()]);
        turns += 1;
    };
    ask_through_record(record, PlayerId(2), basic, compare);
    assert!(turns > 5);
}

#[test]
fn a_robot_that_is_taken_through_its_game_starts_afresh_where_it_did_then() {
    let diarist = entrant(&format!("{}#diarist", library("misfits").display()));
    let mut game =
        Match::<Grab>::new(GrabOptions::default(), vec![diarist.seat(); 2], 5.into()).unwrap();
    let pass = Event::Move(Move::Pass);
    // It does not run out of time again.
    for event in [
        pass.clone(),
        pass.clone(),
        Event::Fault(FaultKind::Timeout),
        pass.clone(),
        pass,
    ] {
        game.apply(event).unwrap();
    }
    let mut notes = Vec::new();
    let keep = |_, answer: Answer<Grab>| notes.extend(answer.thoughts.notes);
    ask_through_record(game.record(), PlayerId(0), diarist, keep);
    assert_eq!(notes, ["note 1", "note 2", "note 1"]);
}

#[test]
fn a_dead_thread_is_an_error_and_the_game_goes_on() {
    let basic = entrant("basic");
    let game = Match::<Grab>::new(GrabOptions::default(), vec![basic.seat(); 2], 5.into()).unwrap();
    let has_panicked = AtomicBool::new(false);
    let wake = move || {
        assert!(
            has_panicked.swap(true, Ordering::Relaxed),
            "the first call kills its thread"
        )
    };
    let mut table = grab_host::set_table(game, vec![Some(basic); 2], &runner(), wake);
    let trouble = eventually("the death is noticed", || table.step(Duration::ZERO).err());
    assert!(matches!(
        trouble.downcast_ref(),
        Some(Trouble::DeadThread { .. })
    ));
    let played = eventually("the robot moves again", || {
        table.step(Duration::ZERO).unwrap()
    });
    assert_eq!(played.incident, None);
}

#[test]
fn a_machine_that_cannot_run_a_robot_costs_it_no_move() {
    let basic = entrant("basic");
    let game = Match::<Grab>::new(GrabOptions::default(), vec![basic.seat(); 2], 5.into()).unwrap();
    let broken = Runner::with_program("no-such-program");
    let mut table = grab_host::set_table(game, vec![Some(basic); 2], &broken, || {});
    eventually("the trouble is told", || table.step(Duration::ZERO).err());
    assert_eq!(table.game().moves(), 0);
}
