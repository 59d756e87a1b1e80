//! A position that shows what a game is like.

use std::task::Waker;

use grab_game::Seed;
use grab_match::Match;

use crate::details::GameDetails;
use crate::draft::Draft;
use crate::platform::{PlatformError, Robots};
use crate::source::launch_all;
use crate::table::Table;

const SEED: u64 = 7;
/// By then each of the games has taken shape.
const MOVES: usize = 200;

/// The default game, some way into it, between the usual robots.
///
/// # Errors
/// If they cannot be run.
pub async fn showcase<G: GameDetails>(robots: &dyn Robots<G>) -> Result<Match<G>, PlatformError> {
    let mut plan = Draft::usual(robots, Seed::from(SEED)).plan(robots, 1.4);
    plan.seats[0] = robots.usual(0);
    let game = plan.set_up()?;
    let launched = launch_all(&game, game.seats(), robots)?;
    let mut table = Table::new(game, launched, Waker::noop().clone());
    while table.robot_on_turn() && table.game().record().events.len() < MOVES {
        table.next_move().await?;
    }
    Ok(table.finish().0)
}
