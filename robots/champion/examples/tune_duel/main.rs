//! Teaches one of Champion's networks for duels, by letting it play itself.
//!
//! Usage: `cargo run --release -p champion --example tune_duel -- small|large GAMES WEIGHTS_FILE [STEP_SIZE]`
//!
//! It starts from nothing or, with a step size, from the weights in the file. The method is TD(λ): each position's
//! value is pushed towards the values of those that followed it.

mod learner;
mod play;

use std::collections::VecDeque;
use std::error::Error;
use std::fmt::Write as _;
use std::path::Path;
use std::{env, fs};

use champion::duel::network::DuelNetwork;
use grab_robot_api::prelude::*;

use crate::learner::Learner;
use crate::play::Maps;

const USAGE: &str = "usage: tune_duel small|large GAMES WEIGHTS_FILE [STEP_SIZE]";
/// How many of the latest positions are learned from.
const MEMORY: usize = 60_000;
const LESSONS_PER_STEP: usize = 64;
/// There is one step for this many new positions.
const POSITIONS_PER_STEP: usize = 48;
/// The size of the steps falls from this, or from the one that is given, to a fiftieth of it.
const FIRST_STEP_SIZE: f32 = 0.002;
/// How many times progress is reported and the weights are saved.
const REPORTS: u64 = 10;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(env::args().skip(1));
    let [maps, games, path, rest @ ..] = &arguments[..] else {
        return Err(USAGE.into());
    };
    let maps = match maps.as_str() {
        "small" => Maps::Small,
        "large" => Maps::Large,
        _ => return Err(USAGE.into()),
    };
    let games: u64 = games.parse().map_err(|_| USAGE)?;
    // Every game's seed is derived from this one, so no game with a seed that people type is learned from.
    let seed = Seed::from(games);
    let mut rng = Rng::new(seed);
    let (network, first_size) = match rest {
        [] => (learner::untrained(&mut rng), FIRST_STEP_SIZE),
        [size] => (load(path)?, size.parse().map_err(|_| USAGE)?),
        _ => return Err(USAGE.into()),
    };
    let mut learner = Learner::new(network);
    let mut memory = VecDeque::new();
    let mut unlearned = 0;
    for game in 1..=games {
        let lessons = play::practise(&learner.network, maps, seed.derive(game), &mut rng);
        unlearned += lessons.len();
        memory.extend(lessons);
        memory.drain(..memory.len().saturating_sub(MEMORY));
        let left = 1.0 - game as f32 / games as f32;
        while unlearned >= POSITIONS_PER_STEP {
            unlearned -= POSITIONS_PER_STEP;
            let batch = (0..LESSONS_PER_STEP).map(|_| &memory[rng.below(memory.len())]);
            learner.learn(batch, first_size * left.max(0.02));
        }
        if game % games.div_ceil(REPORTS) == 0 || game == games {
            eprintln!("{game} games");
            save(&mut learner.network, Path::new(path))?;
        }
    }
    Ok(())
}

fn load(path: &str) -> Result<DuelNetwork, Box<dyn Error>> {
    let text = fs::read_to_string(path).map_err(|error| format!("cannot read {path}: {error}"))?;
    Ok(DuelNetwork::parse(&text).ok_or_else(|| format!("{path} does not fit the network"))?)
}

fn save(network: &mut DuelNetwork, path: &Path) -> Result<(), Box<dyn Error>> {
    let mut text = "# Written by the `tune_duel` example: see docs/robots.md.\n".to_owned();
    for row in network.rows() {
        writeln!(
            text,
            "{}",
            row.map(|weight| format!("{weight:.4}")).join(" ")
        )?;
    }
    let draft = path.with_extension("draft");
    let written = fs::write(&draft, text).and_then(|()| fs::rename(&draft, path));
    Ok(written.map_err(|error| format!("cannot write {}: {error}", path.display()))?)
}
