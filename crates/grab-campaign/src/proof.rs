//! Proves that a level can be won with three stars.

use grab_core::Grab;
use grab_play::campaign::Level;

use crate::coaching;
use crate::error::{Error, Result};
use crate::line::Line;

/// Replays a level's stored line, tries its coach if it has one, and returns the round in which the line wins.
pub(crate) fn prove(level: &Level<Grab>) -> Result<u32> {
    let plan = level.plan();
    if !level.steps.is_empty() {
        check_par(level, coaching::check(level, &plan)?)?;
    }
    let rounds = Line::stored(&level.id)?.replay(&plan)?;
    check_par(level, rounds)?;
    Ok(rounds)
}

fn check_par(level: &Level<Grab>, rounds: u32) -> Result {
    if level.stars(rounds) == 3 {
        Ok(())
    } else {
        Err(Error::OverPar {
            rounds,
            par: level.par,
        })
    }
}

#[cfg(test)]
mod tests {
    use grab_play::GameDetails;

    use super::*;
    use crate::parallel;

    #[test]
    fn every_level_is_won_with_three_stars_by_its_line_and_by_its_coach() {
        let levels = Grab::campaign();
        for (level, proof) in levels.iter().zip(parallel::map(levels, prove)) {
            if let Err(error) = proof {
                panic!("{}", error.in_level(&level.id));
            }
        }
    }

    #[test]
    fn a_win_one_round_over_par_is_refused() {
        let level = &Grab::campaign()[0];
        assert!(check_par(level, level.par).is_ok());
        assert!(matches!(
            check_par(level, level.par + 1),
            Err(Error::OverPar { .. })
        ));
    }
}
