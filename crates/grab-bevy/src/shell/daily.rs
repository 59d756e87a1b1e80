//! The daily game: the same for everyone on one date, hard enough to be interesting, and known to be winnable.

use std::time::Duration;

use grab_game::{Ending, Options, PlayerId, Seed, View};
use grab_match::Seat;
use grab_play::Playable;
use jiff::civil::Date;

use super::opening;
use super::services::{Job, Kit};
use crate::board::{Board, Daily, OptionsOf};
use crate::store::Plan;
use crate::store::history::Notes;
use crate::task::Progress;

/// How many seeds a day has. More than half of all seeds will do.
const CANDIDATES: u64 = 100;
/// A trial that lasts longer than this many rounds counts as lost.
const LONGEST_TRIAL: u32 = 1000;
const PLAYER: PlayerId = PlayerId(0);

/// Today's game, if the game has one. The day is that of UTC, so that friends anywhere share it.
pub(crate) fn today<B: Board>() -> Option<Job> {
    let (daily, date) = (
        B::DAILY?,
        jiff::tz::TimeZone::UTC
            .to_datetime(jiff::Timestamp::now())
            .date(),
    );
    Some(Box::new(move |kit, progress| {
        let (plan, par) = search::<B>(&daily, date, kit, progress)?;
        let game = opening::set_up(plan, kit)?;
        let mut notes = Notes::of(game.record());
        notes.par = Some(par);
        let mut live = opening::live::<B>(game, notes, kit)?;
        let Daily { winner, loser } = daily;
        let text = format!(
            "{loser} loses this game from your seat. {winner} wins it in {par} rounds, and that is par."
        );
        live.greet(&format!("Daily map for {date}"), text);
        Ok(Box::new(live))
    }))
}

/// The seeds of a date: its digits, and two more.
fn seeds(date: Date) -> impl Iterator<Item = Seed> {
    let digits = u64::from(date.year().unsigned_abs()) * 10_000
        + date.month() as u64 * 100
        + date.day() as u64;
    (0..CANDIDATES).map(move |attempt| Seed::from(digits * CANDIDATES + attempt))
}

fn search<B: Board>(
    daily: &Daily,
    date: Date,
    kit: &Kit,
    progress: &Progress,
) -> Result<(Plan<B::Game>, u32), String> {
    let robots = B::LINE_UPS[B::USUAL_LINE_UP]
        .robots
        .iter()
        .cycle()
        .map(|name| Seat::robot(name));
    let count = OptionsOf::<B>::presets()
        .first()
        .map_or(2, |preset| preset.seats);
    let seats = Vec::from_iter([Seat::human("")].into_iter().chain(robots).take(count));
    for seed in seeds(date) {
        let plan = Plan {
            options: OptionsOf::<B>::default(),
            seats: seats.clone(),
            seed,
        };
        if trial::<B>(&plan, daily.loser, kit, progress)?.is_none()
            && let Some(par) = trial::<B>(&plan, daily.winner, kit, progress)?
        {
            return Ok((plan, par));
        }
    }
    Err(format!(
        "none of today's maps is one that {} wins and {} loses",
        daily.winner, daily.loser
    ))
}

/// The rounds in which a robot wins a plan's game from the player's seat, if it does.
fn trial<B: Board>(
    plan: &Plan<B::Game>,
    robot: &str,
    kit: &Kit,
    progress: &Progress,
) -> Result<Option<u32>, String> {
    let mut seats = plan.seats.clone();
    seats[PLAYER.index()] = Seat::robot(robot);
    // The match still has a person in that seat, so the deal and the end are the player's.
    let robots = kit.robots.entrants(B::Game::KIND, &seats)?;
    let mut table = grab_host::set_table(
        opening::set_up(plan.clone(), kit)?,
        robots,
        &kit.robots.runner,
        || {},
    );
    while table.robot_on_turn() && table.view().round() <= LONGEST_TRIAL {
        table
            .step(Duration::from_millis(100))
            .map_err(|trouble| trouble.to_string())?;
        progress.reach(0.0)?;
    }
    let won = table
        .view()
        .outcome()
        .is_some_and(|it| it.ending() == Ending::Played && it.winner() == Some(PLAYER));
    Ok(won.then(|| table.view().round()))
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
