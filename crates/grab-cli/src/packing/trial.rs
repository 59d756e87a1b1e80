//! Plays the same games with both forms of a robot, move by move, to see whether they choose alike.

use std::fmt;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use grab_game::{Game, View};
use grab_host::{Entrant, RobotInfo, Runner};
use grab_match::{Fault, Match};
use grab_play::{MoveReport, Playable, Table, with_game};

const GAMES: u64 = 3;
/// A game between slow robots is broken off after this time.
const GAME_TIME: Duration = Duration::from_secs(5);

/// Both forms chose alike. The message follows the robot's name.
pub(crate) struct Alike {
    moves: usize,
}

impl fmt::Display for Alike {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves = self.moves;
        write!(
            f,
            "plays alike in both forms: {moves} moves of {GAMES} games were compared"
        )
    }
}

/// What the author should know before sharing the file. The message follows the robot's name.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Difference {
    #[error("fails only when it is packed: it {0}")]
    PackedFault(Fault),
    #[error("could not be compared, since as a library it {0}; try `grab-cli check`")]
    NativeFault(Fault),
    #[error(
        "plays differently when it is packed. In round {round} of a game against itself with --seed {seed}, it chose \
         `{native}` as a library and `{packed}` packed. The usual causes are a clock, the order of a HashMap, a usize \
         that needs over 32 bits, functions such as exp and sin, and files outside its data folder"
    )]
    OtherMove {
        seed: u64,
        round: u32,
        native: String,
        packed: String,
    },
}

/// The outer error is for a machine that did not let the games be played.
pub(crate) fn compare(
    native: &Arc<RobotInfo>,
    packed: &Arc<RobotInfo>,
    runner: &Runner,
) -> Result<Result<Alike, Difference>> {
    let mut moves = 0;
    for seed in 1..=GAMES {
        match with_game!(native.game, G => compare_game::<G>(native, packed, seed, runner))? {
            Ok(alike) => moves += alike.moves,
            Err(difference) => return Ok(Err(difference)),
        }
    }
    Ok(Ok(Alike { moves }))
}

fn compare_game<G: Playable>(
    native: &Arc<RobotInfo>,
    packed: &Arc<RobotInfo>,
    seed: u64,
    runner: &Runner,
) -> Result<Result<Alike, Difference>> {
    let mut native = table::<G>(native, seed, runner)?;
    let mut packed = table::<G>(packed, seed, runner)?;
    let mut began = None;
    while native.robot_on_turn() {
        let of_native = next_move(&mut native)?;
        let of_packed = next_move(&mut packed)?;
        if let Err(difference) = compare_moves(of_native, of_packed, seed) {
            return Ok(Err(difference));
        }
        // The time counts from the first move, which waits for the packed robot to be compiled.
        if began.get_or_insert_with(Instant::now).elapsed() > GAME_TIME {
            break;
        }
    }
    let (game, late_of_native) = native.finish();
    let (_, late_of_packed) = packed.finish();
    if let Some(incident) = late_of_packed.into_iter().next()
        && late_of_native.is_empty()
    {
        return Ok(Err(Difference::PackedFault(incident.fault)));
    }
    let moves = game.moves();
    Ok(Ok(Alike { moves }))
}

/// A default game with the robot in every seat.
fn table<G: Playable>(robot: &Arc<RobotInfo>, seed: u64, runner: &Runner) -> Result<Table<G>> {
    let entrant = Entrant::new(Arc::clone(robot), [])?;
    let seats = *<G as Game>::SEATS.start();
    let game = Match::<G>::new(
        G::Options::default(),
        vec![entrant.seat(); seats],
        seed.into(),
    )?;
    Ok(grab_host::set_table(
        game,
        vec![Some(entrant); seats],
        runner,
        || {},
    ))
}

fn next_move<G: Playable>(table: &mut Table<G>) -> Result<MoveReport<G>> {
    loop {
        let step = table.step(Duration::from_secs(1));
        if let Some(played) = step.map_err(anyhow::Error::from_boxed)? {
            return Ok(played);
        }
    }
}

fn compare_moves<G: Playable>(
    native: MoveReport<G>,
    packed: MoveReport<G>,
    seed: u64,
) -> Result<(), Difference> {
    let native_fault = native.incident.map(|incident| incident.fault);
    let packed_fault = packed.incident.map(|incident| incident.fault);
    match (native_fault, packed_fault) {
        // An illegal move is a choice like any other.
        (Some(fault), Some(other)) if fault == other && !fault.kind().is_strike() => Ok(()),
        (Some(fault), _) => Err(Difference::NativeFault(fault)),
        (None, Some(fault)) => Err(Difference::PackedFault(fault)),
        (None, None) if native.chosen == packed.chosen => Ok(()),
        (None, None) => Err(Difference::OtherMove {
            seed,
            round: native.before.round(),
            native: native.chosen.to_string(),
            packed: packed.chosen.to_string(),
        }),
    }
}
