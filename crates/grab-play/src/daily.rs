//! The daily game: the same for everyone on one date, short, hard enough to be interesting, and known to be winnable.

use std::task::Waker;

use grab_game::{Invalid, PlayerId, Seed, View};
use grab_match::Seat;
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

use crate::details::{Daily, GameDetails};
use crate::plan::Plan;
use crate::platform::{PlatformError, Robots};
use crate::source::launch_all;
use crate::table::Table;

/// How many seeds a day has.
const CANDIDATES: u64 = 1000;
const PLAYER: PlayerId = PlayerId(0);

/// Why there is no daily game.
#[derive(Debug, thiserror::Error)]
pub enum DailyError {
    /// No seed of the day passed both trials.
    #[error("no map of {0} is both fair and short")]
    NoMap(Date),
    /// The day's options are no game.
    #[error(transparent)]
    Invalid(#[from] Invalid),
    /// A robot could not be run.
    #[error(transparent)]
    Platform(#[from] PlatformError),
}

/// The date of the daily game at some time. It is that of UTC, so that friends anywhere share it.
pub fn date_at(time: Timestamp) -> Date {
    TimeZone::UTC.to_datetime(time).date()
}

/// A date's game and its par.
///
/// # Errors
/// If a robot is missing, or no seed suits.
pub async fn search<G: GameDetails>(
    daily: &Daily<G>,
    date: Date,
    robots: &dyn Robots<G>,
) -> Result<(Plan<G>, u32), DailyError> {
    let mut seats = vec![Seat::human("")];
    seats.extend((daily.opponents)(date).iter().map(|name| Seat::robot(name)));
    for seed in seeds(date) {
        let plan = Plan {
            options: (daily.options)(date),
            seats: seats.clone(),
            seed,
        };
        let longest = *daily.par.end();
        if let Some(par) = trial(&plan, daily.winner, longest, robots).await?
            && daily.par.contains(&par)
            && trial(&plan, daily.loser, 2 * longest, robots)
                .await?
                .is_none()
        {
            return Ok((plan, par));
        }
    }
    Err(DailyError::NoMap(date))
}

/// The seeds of a date: its digits, and three more.
pub fn seeds(date: Date) -> impl Iterator<Item = Seed> {
    let digits = u64::from(date.year().unsigned_abs()) * 10_000
        + date.month() as u64 * 100
        + date.day() as u64;
    (0..CANDIDATES).map(move |attempt| Seed::from(digits * CANDIDATES + attempt))
}

/// The rounds in which a robot wins a plan's game from the player's seat, if it does within the `longest`.
async fn trial<G: GameDetails>(
    plan: &Plan<G>,
    robot: &str,
    longest: u32,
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
    while table.robot_on_turn() && table.view().round() <= longest {
        let view = table.view();
        if view.turn() == Some(PLAYER) && G::offers_surrender(view, PLAYER, table.game().seats()) {
            return Ok(Some(view.round()));
        }
        table.next_move().await?;
    }
    let view = table.view();
    let has_won = view
        .outcome()
        .is_some_and(|outcome| outcome.winner() == Some(PLAYER));
    Ok(has_won.then_some(view.round()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_date_has_seeds_of_its_own() {
        let christmas = Vec::from_iter(seeds(jiff::civil::date(2026, 12, 25)));
        assert_eq!(
            christmas[..2],
            [20_261_225_000.into(), 20_261_225_001.into()]
        );
        assert!(seeds(jiff::civil::date(2026, 12, 26)).all(|seed| !christmas.contains(&seed)));
    }
}
