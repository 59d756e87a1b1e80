//! The measurements. Each prints rows of one Markdown table.

use std::cell::OnceCell;
use std::fmt::Display;
use std::hint::black_box;

use basic_robot::BasicRobot;
use captain::Captain;
use dots_core::{Dots, DotsOptions, Opening, Playout, Rules, Side};
use grab_core::{Grab, GrabOptions};
use grab_game::{Game, Rng};
use grab_robot_api::archipelago::prelude::Archipelago;

use crate::linked::{direct, opening, plain, timed};
use crate::tournament::Cli;
use crate::{Cost, Result, SEED};

type Part = fn(&Cli) -> Result;

pub(crate) const PARTS: [(&str, Part); 7] = [
    ("memory", memory),
    ("moves", moves),
    ("jobs", jobs),
    ("size", size),
    ("maps", maps),
    ("dots", dots),
    ("archipelago", archipelago),
];

/// Other work on the machine only ever adds time, so each figure is the best of this many.
const TRIES: usize = 3;

/// Runs the tasks in turn, several times over, and returns the least that each one gave.
fn least<const N: usize>(tasks: [&dyn Fn() -> Result<f64>; N]) -> Result<[f64; N]> {
    let mut best = [f64::INFINITY; N];
    for _ in 0..TRIES {
        for (best, task) in best.iter_mut().zip(tasks) {
            *best = best.min(task()?);
        }
    }
    Ok(best)
}

fn row(work: &str, measured: impl Display) {
    println!("| {work} | {measured} |");
}

fn millions(moves_per_second: f64) -> String {
    format!("{:.2} million moves per CPU second", moves_per_second / 1e6)
}

/// Makes sure that figures which are compared are for the same work.
#[derive(Default)]
struct SameGames(OnceCell<u64>);

impl SameGames {
    fn seconds(&self, cost: Cost) -> Result<f64> {
        match *self.0.get_or_init(|| cost.moves) {
            moves if moves == cost.moves => Ok(cost.cpu_seconds),
            moves => Err(format!(
                "the same games took {moves} moves one way and {} another",
                cost.moves
            )
            .into()),
        }
    }
}

fn moves(cli: &Cli) -> Result {
    const GAMES: u64 = 8000;
    const PLAIN_GAMES: u64 = 200;
    let (same, (_, lengths)) = (
        SameGames::default(),
        direct::<Grab, BasicRobot>(PLAIN_GAMES)?,
    );
    let [loaded, linked, baseline] = least([
        &|| same.seconds(cli.tournament("basic", GAMES, 1, "")?.cost),
        &|| same.seconds(direct::<Grab, BasicRobot>(GAMES)?.0),
        &|| Ok(plain(&lengths)?.moves_per_second().recip()),
    ])?;
    let moves = same.0.into_inner().unwrap_or_default();
    row(
        "A tournament of four Basic Robot libraries, 140 countries",
        millions(moves as f64 / loaded),
    );
    row(
        "The same games with the robots linked directly",
        millions(moves as f64 / linked),
    );
    row(
        "The tournament against the linked robots",
        format!("{:.2} x", linked / loaded),
    );
    row(
        "The plain engine, as the baseline",
        millions(baseline.recip()),
    );
    row(
        "The tournament against the baseline",
        format!("{:.1} x", moves as f64 / loaded * baseline),
    );
    Ok(())
}

fn jobs(cli: &Cli) -> Result {
    let wall = |jobs| Ok(cli.tournament("basic", 5000, jobs, "")?.wall_seconds);
    let [one, two] = least([&|| wall(1), &|| wall(2)])?;
    row(
        "Two jobs against one, wall time",
        format!("{:.2} x", one / two),
    );
    Ok(())
}

fn size(cli: &Cli) -> Result {
    let per_move = |games, flags| {
        Ok(cli
            .tournament("basic", games, 1, flags)?
            .cost
            .moves_per_second()
            .recip())
    };
    let [small, large] = least([&|| per_move(2000, "--countries 140"), &|| {
        per_move(80, "--countries 1400")
    }])?;
    let (ratio, small, large) = (large / small, small * 1e9, large * 1e9);
    row(
        "Time per move at 1,400 countries against 140",
        format!("{ratio:.1} x ({large:.0} ns and {small:.0} ns)"),
    );
    Ok(())
}

fn maps(_: &Cli) -> Result {
    let milliseconds = |countries, maps: u32| {
        let mut options = GrabOptions::default();
        options.countries = countries;
        let make = |map: u32| {
            opening::<Grab>(&options, map.into())
                .map(black_box)
                .map(drop)
        };
        Ok(timed(|| (0..maps).try_for_each(make))?.0 * 1e3 / f64::from(maps))
    };
    let [small, large] = least([&|| milliseconds(140, 1000), &|| milliseconds(10_000, 10)])?;
    row("A 140-country map", format!("{small:.2} ms"));
    row("A 10,000-country map", format!("{large:.1} ms"));
    Ok(())
}

/// It comes first, since a process starts with its parent's peak. The maps are small only to make it quick.
fn memory(cli: &Cli) -> Result {
    let peak = |games| {
        cli.tournament("basic", games, 2, "--countries 20")
            .map(|measured| measured.megabytes)
    };
    let (few, many) = (peak(10_000)?, peak(100_000)?);
    row(
        "Peak memory at 100,000 games against 10,000",
        format!("{:.2} x ({many:.1} MB and {few:.1} MB)", many / few),
    );
    Ok(())
}

fn dots(_: &Cli) -> Result {
    const PLAYOUTS: u32 = 20_000;
    let mut options = DotsOptions::new(Rules::Classic);
    options.start = Opening::Empty;
    let game = Dots::new(&options)?;
    let [seconds] = least([&|| {
        let (mut playout, mut rng) = (
            Playout::new(game.view().board(), Side::First),
            Rng::new(SEED),
        );
        Ok(timed(|| {
            Ok(black_box(
                (0..PLAYOUTS)
                    .filter(|_| playout.run(&mut rng).lead(Side::First) > 0)
                    .count(),
            ))
        })?
        .0)
    }])?;
    row(
        "Dots: random Classic playouts on 39x32",
        format!("{:.0} per CPU second", f64::from(PLAYOUTS) / seconds),
    );
    Ok(())
}

fn archipelago(cli: &Cli) -> Result {
    const GAMES: u64 = 200;
    let same = SameGames::default();
    let seconds = least([
        &|| {
            same.seconds(
                cli.tournament("captain", GAMES, 1, "--game archipelago")?
                    .cost,
            )
        },
        &|| same.seconds(direct::<Archipelago, Captain>(GAMES)?.0),
    ])?;
    let [loaded, linked] = seconds.map(|seconds| format!("{:.1} ms", seconds * 1e3 / GAMES as f64));
    row(
        "Archipelago: a game of four Captain libraries in a tournament",
        loaded,
    );
    row(
        "Archipelago: the same game with the robots linked directly",
        linked,
    );
    Ok(())
}
