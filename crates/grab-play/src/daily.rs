//! The daily game: the same for everyone on one date, hard enough to be interesting, and known to be winnable.

use std::task::Waker;

use grab_game::{Ending, Invalid, Options, PlayerId, Seed, View};
use grab_match::Seat;
use jiff::civil::Date;

use crate::details::{Daily, GameDetails};
use crate::plan::Plan;
use crate::platform::{PlatformError, Robots};
use crate::source::launch_all;
use crate::table::Table;

/// How many seeds a day has. More than half of all seeds will do.
const CANDIDATES: u64 = 100;
/// A trial that lasts longer than this many rounds counts as lost.
const LONGEST_TRIAL: u32 = 1000;
const PLAYER: PlayerId = PlayerId(0);

/// Why there is no daily game.
#[derive(Debug, thiserror::Error)]
pub enum DailyError {
    /// No seed of the day passed both trials.
    #[error("none of today's maps is one that {} wins and {} loses", .0.winner, .0.loser)]
    NoMap(Daily),
    /// The default options are no game.
    #[error(transparent)]
    Invalid(#[from] Invalid),
    /// A robot could not be run.
    #[error(transparent)]
    Platform(#[from] PlatformError),
}

/// A date's game and its par.
///
/// # Errors
/// If a robot is missing, or no seed suits.
pub async fn search<G: GameDetails>(
    daily: Daily,
    date: Date,
    robots: &dyn Robots<G>,
) -> Result<(Plan<G>, u32), DailyError> {
    let count = G::Options::presets()
        .first()
        .map_or(2, |preset| preset.seats);
    let opponents = G::LINE_UPS[G::USUAL_LINE_UP].robots.iter().cycle();
    let mut seats = vec![Seat::human("")];
    seats.extend(opponents.take(count - 1).map(|name| Seat::robot(name)));
    for seed in seeds(date) {
        let plan = Plan {
            options: G::Options::default(),
            seats: seats.clone(),
            seed,
        };
        if trial(&plan, daily.loser, robots).await?.is_none()
            && let Some(par) = trial(&plan, daily.winner, robots).await?
        {
            return Ok((plan, par));
        }
    }
    Err(DailyError::NoMap(daily))
}

/// The seeds of a date: its digits, and two more.
fn seeds(date: Date) -> impl Iterator<Item = Seed> {
    let digits = u64::from(date.year().unsigned_abs()) * 10_000
        + date.month() as u64 * 100
        + date.day() as u64;
    (0..CANDIDATES).map(move |attempt| Seed::from(digits * CANDIDATES + attempt))
}

/// The rounds in which a robot wins a plan's game from the player's seat, if it does.
async fn trial<G: GameDetails>(
    plan: &Plan<G>,
    robot: &str,
    robots: &dyn Robots<G>,
) -> Result<Option<u32>, DailyError> {
    // The match still has a person in that seat, so the deal and the end are the player's.
    let mut plan = plan.clone();
    plan.seats[PLAYER.index()] = Seat::human(robot);
    let mut sitters = plan.seats.clone();
    sitters[PLAYER.index()] = Seat::robot(robot);
    let game = plan.set_up()?;
    let launched = launch_all(&game, &sitters, robots)?;
    let mut table = Table::new(game, launched, Waker::noop().clone());
    while table.robot_on_turn() && table.view().round() <= LONGEST_TRIAL {
        table.next_move().await?;
    }
    let view = table.view();
    let has_won = view.outcome().is_some_and(|outcome| {
        outcome.ending() == Ending::Played && outcome.winner() == Some(PLAYER)
    });
    Ok(has_won.then_some(view.round()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_date_has_seeds_of_its_own() {
        let christmas = Vec::from_iter(seeds(jiff::civil::date(2026, 12, 25)));
        assert_eq!(christmas[..2], [2_026_122_500.into(), 2_026_122_501.into()]);
        assert!(seeds(jiff::civil::date(2026, 12, 26)).all(|seed| !christmas.contains(&seed)));
    }
}
