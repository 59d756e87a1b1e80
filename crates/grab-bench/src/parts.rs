//! The measurements. Each prints rows of one Markdown table.

use std::cell::OnceCell;
use std::fmt::Display;
use std::hint::black_box;

use anyhow::Result;
use basic_robot::BasicRobot;
use captain::Captain;
use dots_core::{Dots, DotsOptions, Opening, Playout, Rules, Side};
use grab_core::{Grab, GrabOptions};
use grab_game::{Game, Rng};
use grab_robot_api::archipelago::prelude::Archipelago;

use crate::error::BenchError;
use crate::league::LargeLeague;
use crate::linked::{direct, opening, plain, timed};
use crate::packed::{pack, start_times};
use crate::tournament::Cli;
use crate::work::{Cost, SEED};

type Part = fn(&Cli) -> Result<()>;

pub(crate) const PARTS: [(&str, Part); 9] = [
    ("memory", memory),
    ("moves", moves),
    ("jobs", jobs),
    ("size", size),
    ("maps", maps),
    ("dots", dots),
    ("archipelago", archipelago),
    ("league", league),
    ("packed", packed),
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
        let first = *self.0.get_or_init(|| cost.moves);
        let other = cost.moves;
        if other != first {
            return Err(BenchError::DifferentGames { first, other }.into());
        }
        Ok(cost.cpu_seconds)
    }
}

fn moves(cli: &Cli) -> Result<()> {
    const GAMES: u64 = 8000;
    const PLAIN_GAMES: u64 = 200;
    let same = SameGames::default();
    let (_, lengths) = direct::<Grab, BasicRobot>(PLAIN_GAMES)?;
    let [loaded, linked, baseline] = least([
        &|| same.seconds(cli.tournament("basic", GAMES, 1, "")?.cost),
        &|| same.seconds(direct::<Grab, BasicRobot>(GAMES)?.0),
        &|| Ok(plain(&lengths)?.seconds_per_move()),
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

fn jobs(cli: &Cli) -> Result<()> {
    let wall = |jobs| Ok(cli.tournament("basic", 5000, jobs, "")?.wall_seconds);
    let [one, two] = least([&|| wall(1), &|| wall(2)])?;
    row(
        "Two jobs against one, wall time",
        format!("{:.2} x", one / two),
    );
    Ok(())
}

fn size(cli: &Cli) -> Result<()> {
    let nanoseconds_per_move = |games, flags| {
        let measured = cli.tournament("basic", games, 1, flags)?;
        Ok(measured.cost.seconds_per_move() * 1e9)
    };
    let on_small = || nanoseconds_per_move(2000, "--countries 140");
    let on_large = || nanoseconds_per_move(80, "--countries 1400");
    let [small, large] = least([&on_small, &on_large])?;
    let ratio = large / small;
    row(
        "Time per move at 1,400 countries against 140",
        format!("{ratio:.1} x ({large:.0} ns and {small:.0} ns)"),
    );
    Ok(())
}

fn maps(_: &Cli) -> Result<()> {
    let milliseconds = |countries, maps: u32| {
        let mut options = GrabOptions::default();
        options.countries = countries;
        let (seconds, ()) = timed(|| {
            for map in 0..maps {
                black_box(opening::<Grab>(&options, map.into())?);
            }
            Ok(())
        })?;
        Ok(seconds * 1e3 / f64::from(maps))
    };
    let [small, large] = least([&|| milliseconds(140, 1000), &|| milliseconds(10_000, 10)])?;
    row("A 140-country map", format!("{small:.2} ms"));
    row("A 10,000-country map", format!("{large:.1} ms"));
    Ok(())
}

/// This part runs first, since a child process inherits its parent's peak. The maps are small only to make it quick.
fn memory(cli: &Cli) -> Result<()> {
    let peak = |games| {
        cli.tournament("basic", games, 2, "--countries 20")
            .map(|measured| measured.megabytes)
    };
    let few = peak(10_000)?;
    let many = peak(100_000)?;
    row(
        "Peak memory at 100,000 games against 10,000",
        format!("{:.2} x ({many:.1} MB and {few:.1} MB)", many / few),
    );
    Ok(())
}

fn dots(_: &Cli) -> Result<()> {
    const PLAYOUTS: u32 = 20_000;
    let mut options = DotsOptions::new(Rules::Classic);
    options.start = Opening::Empty;
    let game = Dots::new(&options)?;
    let [seconds] = least([&|| {
        let mut playout = Playout::new(game.view().board(), Side::First);
        let mut rng = Rng::new(SEED);
        let (seconds, ()) = timed(|| {
            for _ in 0..PLAYOUTS {
                black_box(playout.run(&mut rng).lead(Side::First));
            }
            Ok(())
        })?;
        Ok(seconds)
    }])?;
    row(
        "Dots: random Classic playouts on 39x32",
        format!("{:.0} per CPU second", f64::from(PLAYOUTS) / seconds),
    );
    Ok(())
}

fn archipelago(cli: &Cli) -> Result<()> {
    const GAMES: u64 = 200;
    let same = SameGames::default();
    let as_libraries = || {
        let measured = cli.tournament("captain", GAMES, 1, "--game archipelago")?;
        same.seconds(measured.cost)
    };
    let as_linked = || same.seconds(direct::<Archipelago, Captain>(GAMES)?.0);
    let as_merchants = || {
        let options = "--game archipelago --preset merchants";
        Ok(cli
            .tournament("captain", GAMES, 1, options)?
            .cost
            .cpu_seconds)
    };
    let seconds = least([&as_libraries, &as_linked, &as_merchants])?;
    let [loaded, linked, merchants] =
        seconds.map(|seconds| format!("{:.1} ms", seconds * 1e3 / GAMES as f64));
    row(
        "Archipelago: a game of four Captain libraries in a tournament",
        loaded,
    );
    row(
        "Archipelago: the same game with the robots linked directly",
        linked,
    );
    row(
        "Archipelago: a game of Merchants, with four Captain libraries",
        merchants,
    );
    Ok(())
}

fn league(cli: &Cli) -> Result<()> {
    let league = LargeLeague::new(cli)?;
    let mut best = league.show(cli)?;
    for _ in 1..TRIES {
        let next = league.show(cli)?;
        if next.wall_seconds < best.wall_seconds {
            best = next;
        }
    }
    row(
        "`league show` with 200 entries and a million games",
        format_args!(
            "{:.2} s of wall time, {:.2} s of processor time, {:.0} MB",
            best.wall_seconds, best.cpu_seconds, best.megabytes
        ),
    );
    Ok(())
}

fn packed(cli: &Cli) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let champion = pack(cli, "champion", folder.path())?;
    let basic = pack(cli, "basic-robot", folder.path())?;
    let times = start_times(cli, &champion)?;
    row(
        "Starting Champion packed, the first time and later",
        format!(
            "{:.0} ms and {:.1} ms",
            times.first * 1e3,
            times.later * 1e3
        ),
    );

    let same = SameGames::default();
    let seconds = |robot: &str| same.seconds(cli.tournament(robot, 1, 1, "")?.cost);
    let champion = champion.to_string_lossy();
    let [packed, native] = least([&|| seconds(&champion), &|| seconds("champion")])?;
    row(
        "Champion packed against its library, time for the same game",
        format!("{:.2} x", packed / native),
    );

    let basic = basic.to_string_lossy();
    let [per_move] = least([&|| Ok(cli.tournament(&basic, 2000, 1, "")?.cost.seconds_per_move())])?;
    row(
        "A tournament of four packed Basic Robots",
        millions(per_move.recip()),
    );
    Ok(())
}
