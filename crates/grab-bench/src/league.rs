//! A large league for `grab-cli league show` to read. Its entries are real, and its games are made up.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::Result;
use grab_game::{Ending, Outcome, Rng, Seed};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::error::BenchError;
use crate::tournament::{Cli, Finished};
use crate::work::{SEATS, SEED};

const ENTRIES: usize = 200;
const GAMES: usize = 1_000_000;
/// A batch of a league of this size has about so many entries and games.
const BATCH_ENTRIES: usize = 32;
const BATCH_GAMES: usize = 2000;
/// The logarithm of the odds between two entries that are next to each other in the table.
const GAP: f64 = 0.03;

pub(crate) struct LargeLeague(TempDir);

impl LargeLeague {
    pub(crate) fn new(cli: &Cli) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let run = |arguments: &str| cli.run(folder.path(), arguments);
        let robots = (0..ENTRIES).map(|budget| format!("champion:budget={budget}"));
        run(&format!("league new club --seed {SEED}"))?;
        run(&format!(
            "league add club {}",
            Vec::from_iter(robots).join(" ")
        ))?;
        // A real game gives the lines that all others are modelled on.
        run("league run club --games 1")?;
        let logs = folder.path().join("club/logs");
        let real = fs::read_to_string(logs.join("000001.jsonl"))?;
        let lines = real.lines().map(serde_json::from_str);
        let [settings, game] = &lines.collect::<Result<Vec<Value>, _>>()?[..] else {
            return Err(BenchError::FaultyLeague.into());
        };
        let mut rng = Rng::new(SEED);
        for batch in 1..=GAMES / BATCH_GAMES {
            write_batch(
                &logs,
                batch as u64,
                settings.clone(),
                game.clone(),
                &mut rng,
            )?;
        }
        Ok(Self(folder))
    }

    /// Fails unless the table has every game and entry.
    pub(crate) fn show(&self, cli: &Cli) -> Result<Finished> {
        let finished = cli.run(self.0.path(), "league show club --json")?;
        let table: Value = serde_json::from_slice(&finished.printed)?;
        let robots = table["robots"].as_array().into_iter().flatten();
        let rated = robots.filter(|robot| robot["rating"].is_number()).count();
        if table["games"] != GAMES || rated != ENTRIES {
            return Err(BenchError::FaultyLeague.into());
        }
        Ok(finished)
    }
}

/// Any entries may meet, which is more work to rate than if only neighbours did.
fn write_batch(
    logs: &Path,
    batch: u64,
    mut settings: Value,
    mut game: Value,
    rng: &mut Rng,
) -> Result<()> {
    let mut entries = Vec::from_iter(1..=ENTRIES);
    rng.shuffle(&mut entries);
    entries.truncate(BATCH_ENTRIES);
    let robot = |number: &usize| {
        let mut robot = settings["robots"][0].clone();
        robot["path"] = json!(format!("entries/{number}"));
        robot
    };
    settings["robots"] = entries.iter().map(robot).collect();
    settings["entries"] = (0..BATCH_ENTRIES).collect();
    settings["games"] = json!(BATCH_GAMES);
    settings["seed"] = json!(Seed::from(SEED).derive(batch));

    let mut log = BufWriter::new(File::create(logs.join(format!("{batch:06}.jsonl")))?);
    writeln!(log, "{settings}")?;
    let mut robots = Vec::from_iter(0..BATCH_ENTRIES);
    for number in 0..BATCH_GAMES {
        if number % SEATS == 0 {
            rng.shuffle(&mut robots);
        }
        let seated = &mut robots[..SEATS];
        seated.rotate_right(1);
        let merit = |&robot: &usize| GAP * entries[robot] as f64 - (-rng.unit().ln()).ln();
        let merits = Vec::from_iter(seated.iter().map(merit));
        game["number"] = json!(number);
        game["robots"] = json!(seated);
        game["ranks"] = json!(Outcome::ranked(Ending::Played, &merits).ranks());
        game["hash"] = json!(format!("{:016x}", rng.bits()));
        writeln!(log, "{game}")?;
    }
    Ok(log.flush()?)
}
