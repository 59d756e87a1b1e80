//! A tournament's games again, in this process: the same maps, each made once, and the same moves.

use std::hint::black_box;

use anyhow::Result;
use grab_core::oracle::Oracle;
use grab_core::{Grab, GrabOptions};
use grab_game::{Control, Game, PlayerId, Seed, View};
use grab_host::own_cpu_time;
use grab_robot_api::{Robot, Start};

use crate::error::BenchError;
use crate::work::{Cost, SEATS, SEED};

/// The processor time of some work, with its result.
pub(crate) fn timed<T>(work: impl FnOnce() -> Result<T>) -> Result<(f64, T)> {
    let began = own_cpu_time();
    let result = work()?;
    Ok(((own_cpu_time() - began).as_secs_f64(), result))
}

/// A tournament's map with this number, ready for its first move.
pub(crate) fn opening<G: Game>(options: &G::Options, map: u64) -> Result<G> {
    let seats = [Control::Robot; SEATS];
    let seed = map_seed(map);
    let setup = G::setup(options, &seats, seed)?;
    Ok(G::start(options, &setup, &seats, seed)?)
}

fn map_seed(map: u64) -> Seed {
    Seed::from(SEED).derive(map)
}

/// Calls the robots directly on the engine's own state, with no record, clock, limit or log. Also returns the moves of
/// each game.
pub(crate) fn direct<G: Game, R: Robot<G> + Default>(games: u64) -> Result<(Cost, Vec<u64>)> {
    let (cpu_seconds, lengths) = timed(|| {
        let mut lengths = Vec::new();
        for map in 0..games / SEATS as u64 {
            let opening = opening::<G>(&G::Options::default(), map)?;
            for _ in 0..SEATS {
                lengths.push(play::<G, R>(black_box(opening.clone()), map_seed(map))?);
            }
        }
        Ok(lengths)
    })?;
    let moves = lengths.iter().sum();
    Ok((Cost { moves, cpu_seconds }, lengths))
}

fn play<G: Game, R: Robot<G> + Default>(mut game: G, seed: Seed) -> Result<u64> {
    let mut robots: [R; SEATS] = Default::default();
    for (seat, robot) in PlayerId::all(SEATS).zip(&mut robots) {
        robot.start(&Start::new(
            seat,
            seed.derive(u64::MAX - u64::from(seat.0)),
            None,
        ));
    }
    let mut moves = 0;
    while let Some(seat) = game.view().turn() {
        let chosen = G::forced_move(game.view())
            .unwrap_or_else(|| robots[seat.index()].plan_move(game.view()));
        game.play(&chosen)?;
        moves += 1;
    }
    Ok(moves)
}

/// The plain engine and its own Basic Robot. It cannot adjudicate, so it is told how long each game was.
pub(crate) fn plain(lengths: &[u64]) -> Result<Cost> {
    let (cpu_seconds, ()) = timed(|| {
        for (map, lengths) in (0..).zip(lengths.chunks(SEATS)) {
            let opening = opening::<Grab>(&GrabOptions::default(), map)?;
            for &length in lengths {
                let mut game = Oracle::new(black_box(opening.view()));
                for _ in 0..length {
                    let chosen = game.basic_move();
                    if !game.play(&chosen) {
                        return Err(BenchError::PlainEngineRefused.into());
                    }
                }
                black_box(game.winner());
            }
        }
        Ok(())
    })?;
    Ok(Cost {
        moves: lengths.iter().sum(),
        cpu_seconds,
    })
}
