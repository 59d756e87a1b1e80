//! Help in making a level: choosing its seed, and finding its line and par.

use std::ops::Range;

use grab_core::{GameView, Grab, Seed};
use grab_play::campaign::Level;

use crate::coaching;
use crate::error::{Error, Result};
use crate::panel::Panel;
use crate::stand_in::Skill;
use crate::trial::{PERSON, Trial};

/// Decides the slips while seeds are compared.
const SEEDS_SEED: u64 = 2;
/// Decides the slips while a line is looked for.
const LINE_SEED: u64 = 3;
/// Par is this much of the stand-ins' typical win.
const USUAL_SLACK: f64 = 1.1;
/// Par is at least this much of the quickest win, so that it never takes a perfect game.
const LEAST_SLACK: f64 = 1.2;
/// Two stars allow this much of par.
const TWO_STARS: f64 = 1.5;

/// Prints how a level would be with each of some seeds. Seeds on which its coach fails are left out.
pub(crate) fn compare_seeds(
    level: &Level<Grab>,
    seeds: Range<u64>,
    games: u64,
    is_hurried: bool,
) -> Result {
    let panel = Panel {
        skills: &Skill::PANEL,
        games,
        seed: Seed::from(SEEDS_SEED),
        is_hurried,
    };
    println!("  seed  land %  rival's %  border  won %  rounds  coached");
    for seed in seeds {
        let mut plan = level.plan();
        plan.seed = seed.into();
        let mut coached = None;
        if !level.steps.is_empty() {
            match coaching::check(level, &plan) {
                Ok(rounds) => coached = Some(rounds),
                Err(Error::CoachLoses | Error::IdeaNotShown | Error::Unforgiving) => continue,
                Err(error) => return Err(error),
            }
        }
        let results = panel.play(&plan)?;
        println!(
            "{seed:6} {} {:6.0} {:>7} {:>8}",
            describe_opening(Trial::new(&plan)?.view()),
            results.percent_won(),
            or_dash(results.typical_rounds()),
            or_dash(coached),
        );
    }
    Ok(())
}

/// The person's share of the land, the largest rival's, and how many of the person's countries touch a rival.
fn describe_opening(view: &GameView) -> String {
    let rivals = view.players().skip(1).map(|rival| view.land_share(rival));
    format!(
        "{:7.0} {:10.0} {:7}",
        100.0 * view.land_share(PERSON),
        100.0 * rivals.fold(0.0, f64::max),
        view.border_of(PERSON).count()
    )
}

fn or_dash(rounds: Option<u32>) -> String {
    rounds.map_or("-".to_owned(), |rounds| rounds.to_string())
}

/// Prints a level's limits for `levels.ron` and its line for `lines.txt`.
pub(crate) fn find_line(level: &Level<Grab>, games: u64) -> Result {
    let plan = level.plan();
    let mut panel = Panel {
        skills: &[Skill::Tactician, Skill::Strategist, Skill::Instinct],
        games,
        seed: Seed::from(LINE_SEED),
        is_hurried: false,
    };
    let mut results = panel.play(&plan)?;
    if results.wins.is_empty() {
        panel.skills = &[Skill::Champion];
        results = panel.play(&plan)?;
    }
    let quickest = results.wins.first().ok_or(Error::NeverWon)?;
    let typical = results.typical_rounds().ok_or(Error::NeverWon)?;
    let mut par = scaled(typical, USUAL_SLACK).max(scaled(quickest.rounds, LEAST_SLACK));
    if !level.steps.is_empty() {
        // A learner may try a few things out.
        par = par.max(coaching::check(level, &plan)? + 3);
    }
    par = rounded_up(par);
    println!(
        "par: {par}, two_stars: {},  // {} wins in {} games, the quickest in round {}",
        rounded_up(scaled(par, TWO_STARS)),
        results.wins.len(),
        results.games,
        quickest.rounds
    );
    println!("{}: {}", level.id, quickest.line);
    Ok(())
}

fn scaled(rounds: u32, factor: f64) -> u32 {
    (f64::from(rounds) * factor).ceil() as u32
}

/// Limits over 30 rounds are multiples of five.
fn rounded_up(rounds: u32) -> u32 {
    if rounds > 30 {
        rounds.next_multiple_of(5)
    } else {
        rounds
    }
}
