//! The whole check of the campaign: each level's proof, and how hard the levels are.

use grab_core::{Grab, Seed};
use grab_play::campaign::Level;

use crate::error::{Error, Result};
use crate::panel::Panel;
use crate::stand_in::Skill;
use crate::{parallel, proof};

/// Decides the slips. The search for seeds and lines uses others, so luck there does not show here.
const SLIPS_SEED: u64 = 1;
/// The games that each stand-in plays on a level.
const GAMES: u64 = 10;
/// The same where a Champion plays, which takes far longer.
const GAMES_AGAINST_CHAMPION: u64 = 3;
/// In each chapter, at least this share of the stand-ins' wins must earn three stars.
const LEAST_AT_PAR: f64 = 0.25;

/// How the stand-ins did on a chapter's levels.
struct Chapter {
    name: String,
    /// The mean of its levels.
    percent_won: f64,
    wins: usize,
    wins_at_par: usize,
}

pub(crate) fn run(levels: &[Level<Grab>]) -> Result {
    let mut proven = Vec::new();
    for (level, proof) in levels.iter().zip(parallel::map(levels, proof::prove)) {
        proven.push((level, proof.map_err(|error| error.in_level(&level.id))?));
    }
    let mut chapters = Vec::new();
    for levels in proven.chunk_by(|a, b| a.0.chapter == b.0.chapter) {
        chapters.push(measure(levels)?);
    }
    judge(&chapters)?;
    let rates = Vec::from_iter(
        chapters
            .iter()
            .map(|chapter| format!("{:.0}", chapter.percent_won)),
    );
    println!(
        "All {} levels are won at par by their lines; weaker robots win {} % of their games, chapter by chapter.",
        levels.len(),
        rates.join(", ")
    );
    Ok(())
}

/// Prints a chapter's table. Each level comes with the rounds of its line.
fn measure(levels: &[(&Level<Grab>, u32)]) -> Result<Chapter> {
    let mut chapter = Chapter {
        name: levels[0].0.chapter.clone(),
        percent_won: 0.0,
        wins: 0,
        wins_at_par: 0,
    };
    println!("{:26} line  par  games    won  at par", chapter.name);
    for &(level, line_rounds) in levels {
        let plan = level.plan();
        let has_champion = plan.seats.iter().any(|seat| seat.name == "Champion");
        let panel = Panel {
            skills: &Skill::PANEL,
            games: if has_champion {
                GAMES_AGAINST_CHAMPION
            } else {
                GAMES
            },
            seed: Seed::from(SLIPS_SEED),
            is_hurried: false,
        };
        let results = panel.play(&plan)?;
        let at_par = results.wins.partition_point(|win| win.rounds <= level.par);
        let percent = results.percent_won();
        println!(
            "  {:24} {line_rounds:4} {:4} {:6} {percent:4.0} % {at_par:7}  {}",
            level.name,
            level.par,
            results.games,
            "#".repeat((percent / 5.0).round() as usize)
        );
        chapter.percent_won += percent / levels.len() as f64;
        chapter.wins += results.wins.len();
        chapter.wins_at_par += at_par;
    }
    println!(
        "  {:.0} % won; {} of {} wins at par\n",
        chapter.percent_won, chapter.wins_at_par, chapter.wins
    );
    Ok(chapter)
}

fn judge(chapters: &[Chapter]) -> Result {
    for pair in chapters.windows(2) {
        if pair[1].percent_won >= pair[0].percent_won {
            return Err(Error::NotHarder(pair[1].name.clone()));
        }
    }
    for chapter in chapters {
        if (chapter.wins_at_par as f64) < LEAST_AT_PAR * chapter.wins as f64 {
            return Err(Error::ParTooHard(chapter.name.clone()));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chapter(name: &str, percent_won: f64, wins_at_par: usize) -> Chapter {
        Chapter {
            name: name.to_owned(),
            percent_won,
            wins: 100,
            wins_at_par,
        }
    }

    #[test]
    fn each_chapter_must_be_harder_and_have_pars_within_reach() {
        assert!(judge(&[chapter("a", 90.0, 50), chapter("b", 80.0, 25)]).is_ok());
        let flat = judge(&[chapter("a", 90.0, 50), chapter("b", 90.0, 50)]);
        assert!(matches!(flat, Err(Error::NotHarder(name)) if name == "b"));
        let harsh = judge(&[chapter("a", 90.0, 24), chapter("b", 80.0, 50)]);
        assert!(matches!(harsh, Err(Error::ParTooHard(name)) if name == "a"));
    }
}
