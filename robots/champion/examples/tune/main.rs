//! Teaches Champion's networks from nothing, by letting them play themselves and Basic Robot.
//!
//! Usage: `cargo run --release -p champion --example tune -- GAMES robots/champion/src/weights.txt`
//!
//! The method is actor-critic: the judgement learns to foretell how a seat's lead will change, and the instinct is
//! pushed towards the moves after which things went better than foretold.

mod learner;
mod play;

use std::error::Error;
use std::fmt::Write as _;
use std::path::Path;
use std::{env, fs};

use champion::model::Model;
use grab_robot_api::prelude::*;

use crate::learner::Learner;

/// Every game's seed is derived from this one, so no game with a seed that people type was learned from.
const SEED: u64 = 1;
const GAMES_PER_STEP: u64 = 4;
const FIRST_STEP_SIZE: f32 = 0.003;
const LAST_STEP_SIZE: f32 = 0.0001;
/// How many times progress is reported and the weights are saved.
const REPORTS: u64 = 10;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(env::args().skip(1));
    let [games, path] = &arguments[..] else {
        return Err("usage: tune GAMES WEIGHTS_FILE".into());
    };
    let games: u64 = games
        .parse()
        .map_err(|_| format!("GAMES must be a whole number, not `{games}`"))?;
    let mut rng = Rng::new(SEED);
    let mut learner = Learner::new(&mut rng);
    for game in 1..=games {
        for decisions in play::practise(&learner.model, Seed::from(SEED).derive(game), &mut rng) {
            learner.study(&decisions);
        }
        if game % GAMES_PER_STEP == 0 {
            let left = 1.0 - game as f32 / games as f32;
            learner.step(LAST_STEP_SIZE + (FIRST_STEP_SIZE - LAST_STEP_SIZE) * left * left);
        }
        if game % games.div_ceil(REPORTS) == 0 || game == games {
            let (wins, rounds) = play::examine(&learner.model, Seed::from(SEED).derive(0));
            eprintln!(
                "{game} games: instinct alone beats three Basic Robots {wins:.0} % of the time, in {rounds:.0} rounds"
            );
            save(&mut learner.model, games, Path::new(path))?;
        }
    }
    Ok(())
}

fn save(model: &mut Model, games: u64, path: &Path) -> Result<(), Box<dyn Error>> {
    let mut text = format!(
        "# Written by `cargo run --release -p champion --example tune -- {games} THIS_FILE`.\n"
    );
    for row in model.rows() {
        writeln!(
            text,
            "{}",
            row.map(|weight| format!("{weight:.3}")).join(" ")
        )?;
    }
    let draft = path.with_extension("draft");
    let written = fs::write(&draft, text).and_then(|()| fs::rename(&draft, path));
    Ok(written.map_err(|error| format!("cannot write {}: {error}", path.display()))?)
}
