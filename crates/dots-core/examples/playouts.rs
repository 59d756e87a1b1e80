//! Plays random Classic games on an empty 39x32 board and prints how fast: `playouts [GAMES]`.

use std::time::Instant;

use dots_core::{Dots, DotsOptions, Opening, Playout, Rules, Side};
use grab_game::{Game, Rng};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let games: u32 = std::env::args().nth(1).map_or(Ok(50_000), |games| games.parse())?;
    let mut options = DotsOptions::new(Rules::Classic);
    options.start = Opening::Empty;
    let mut playout = Playout::new(Dots::new(&options)?.view().board(), Side::First);
    let (mut rng, start) = (Rng::new(1), Instant::now());
    let wins = (0..games).filter(|_| playout.run(&mut rng).lead(Side::First) > 0).count();
    let rate = f64::from(games) / start.elapsed().as_secs_f64();
    println!("{rate:.0} playouts a second; the first side won {wins} of {games}");
    Ok(())
}
