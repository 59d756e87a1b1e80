//! A person's moves in one game, as `lines.txt` stores them: the numbers of the countries clicked, and `-` for a pass.

use std::fmt;
use std::str::FromStr;

use grab_core::{CountryId, Grab, Move, View};
use grab_play::plan::Plan;

use crate::error::{Error, Result};
use crate::trial::Trial;

const STORED: &str = include_str!("../lines.txt");
const PASS: &str = "-";

/// For each round, the country that is clicked, if one is.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Line(Vec<Option<CountryId>>);

impl Line {
    /// The stored line of the level with this id.
    pub(crate) fn stored(level: &str) -> Result<Self> {
        let mut entries = STORED.lines().filter_map(|entry| entry.split_once(':'));
        let (_, clicks) = entries.find(|&(id, _)| id == level).ok_or(Error::NoLine)?;
        clicks.parse()
    }

    pub(crate) fn push(&mut self, chosen: &Move) {
        self.0.push(chosen.target());
    }

    /// Plays the line, and returns the round in which it wins: by the last conquest, or by accepting a surrender.
    pub(crate) fn replay(&self, plan: &Plan<Grab>) -> Result<u32> {
        let mut trial = Trial::new(plan)?;
        for &click in &self.0 {
            let view = trial.view();
            let round = view.round();
            let chosen = click.map_or(Ok(Move::Pass), |target| view.click(target));
            trial.play(chosen.map_err(|cause| Error::IllegalClick { round, cause })?)?;
        }
        if trial.is_won() {
            Ok(trial.view().round())
        } else {
            Err(Error::LineDoesNotWin)
        }
    }
}

impl FromStr for Line {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let click = |word: &str| match word.parse() {
            Ok(number) => Ok(Some(CountryId(number))),
            Err(_) if word == PASS => Ok(None),
            Err(_) => Err(Error::BadClick(word.to_owned())),
        };
        text.split_whitespace()
            .map(click)
            .collect::<Result<_>>()
            .map(Self)
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word =
            |click: &Option<CountryId>| click.map_or(PASS.to_owned(), |target| target.to_string());
        f.write_str(&Vec::from_iter(self.0.iter().map(word)).join(" "))
    }
}

#[cfg(test)]
mod tests {
    use grab_play::GameDetails;

    use super::*;

    #[test]
    fn a_line_reads_back_as_it_is_written() {
        let line: Line = " 4 -  17".parse().unwrap();
        assert_eq!(
            line,
            Line(vec![Some(CountryId(4)), None, Some(CountryId(17))])
        );
        assert_eq!(line.to_string(), "4 - 17");
        assert!(matches!("4 x".parse::<Line>(), Err(Error::BadClick(word)) if word == "x"));
    }

    #[test]
    fn a_line_that_is_cut_short_or_illegal_proves_nothing() {
        let level = &Grab::campaign()[0];
        let mut line = Line::stored(&level.id).unwrap();
        line.0.pop();
        assert!(matches!(
            line.replay(&level.plan()),
            Err(Error::LineDoesNotWin)
        ));
        line.0[1] = Some(CountryId(999));
        assert!(matches!(
            line.replay(&level.plan()),
            Err(Error::IllegalClick { round: 2, .. })
        ));
    }

    #[test]
    fn every_stored_line_belongs_to_a_level() {
        let ids = STORED.lines().map(|entry| entry.split(':').next().unwrap());
        assert!(ids.eq(Grab::campaign().iter().map(|level| level.id.as_str())));
    }
}
