//! `grab-core` as a library: does the seat matter? Four Basic Robots play some maps, and each seat's wins are counted.
//!
//! Run it with `cargo run --package survey`.

use grab_core::{BasicPolicy, Control, Game, Grab, GrabOptions, View};

const SEATS: usize = 4;
const MAPS: u64 = 400;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let options = GrabOptions::default();
    let mut wins = [0; SEATS];
    let mut lengths = Vec::new();

    for seed in 0..MAPS {
        let mut game = Grab::new(&options, &[Control::Robot; SEATS], seed)?;
        let mut robots = [BasicPolicy::default(); SEATS];
        while let Some(seat) = game.view().turn() {
            let chosen = robots[seat.index()].plan(game.view());
            game.play(&chosen)?;
        }
        if let Some(winner) = game.view().outcome().and_then(|outcome| outcome.winner()) {
            wins[winner.index()] += 1;
        }
        lengths.push(game.view().round());
    }

    lengths.sort_unstable();
    println!("Wins by seat over {MAPS} maps: {wins:?}");
    println!("Median length: {} rounds", lengths[lengths.len() / 2]);
    Ok(())
}
