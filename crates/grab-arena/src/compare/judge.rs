//! Decides a comparison from its games, and says when to stop playing.

use serde::Serialize;

use super::scores::Scorer;
use crate::repeats::{Fingerprint, Repeats};
use crate::result::GameResult;
use crate::settings::Settings;
use crate::{Measure, SequentialTest, Verdict};

/// A comparison is given up after this many repeated maps, if they are also most of its maps.
const MAX_REPEATS: u64 = 10;
/// It is also given up if this many scores, from the first on, say nothing about either robot.
const MAX_BLANK_SCORES: u64 = 100;

/// Why a comparison has no verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// The games ran out.
    TooFewGames,
    /// Most maps only repeated an earlier game.
    RepeatedGames,
    /// Both robots beat the field every time, or neither ever did.
    OneSidedField,
}

/// The test by one measure.
struct Trial {
    scorer: Scorer,
    test: SequentialTest,
}

pub(super) struct Judge {
    chosen: Trial,
    /// The same test by the other measure. It is only there to be mentioned if it disagrees.
    other: Trial,
    repeats: Option<Repeats>,
    maps: u64,
    repeated_maps: u64,
}

impl Judge {
    pub(super) fn new(settings: &Settings, measure: Measure, test: &SequentialTest) -> Self {
        let trial = |measure| Trial {
            scorer: Scorer::new(settings, measure),
            test: test.clone(),
        };
        Self {
            chosen: trial(measure),
            other: trial(measure.other()),
            repeats: Repeats::are_possible(settings).then(Repeats::default),
            maps: 0,
            repeated_maps: 0,
        }
    }

    /// The number of the map that is to be added next.
    pub(super) fn next_map(&self) -> u64 {
        self.maps
    }

    /// Takes all games of the next map.
    pub(super) fn add_map(&mut self, games: &[GameResult]) {
        let map = self.maps;
        self.maps += 1;
        if let Some(repeats) = &mut self.repeats
            && repeats
                .find_or_add(map, games.iter().map(Fingerprint::of))
                .is_some()
        {
            self.repeated_maps += 1;
            return;
        }
        for trial in [&mut self.chosen, &mut self.other] {
            if let Some(score) = trial.scorer.score(map, games) {
                trial.test.add(score);
            }
        }
    }

    /// Whether there is a verdict, or more games would not bring one.
    pub(super) fn is_done(&self) -> bool {
        match self.reason() {
            None | Some(Reason::OneSidedField) => true,
            Some(Reason::RepeatedGames) => self.repeated_maps >= MAX_REPEATS,
            Some(Reason::TooFewGames) => false,
        }
    }

    /// Why there is no verdict so far, unless there is one.
    pub(super) fn reason(&self) -> Option<Reason> {
        if self.test().verdict() != Verdict::Undecided {
            None
        } else if self.repeated_maps > 0 && 2 * self.repeated_maps >= self.maps {
            Some(Reason::RepeatedGames)
        } else if self.test().blank_scores() >= MAX_BLANK_SCORES {
            Some(Reason::OneSidedField)
        } else {
            Some(Reason::TooFewGames)
        }
    }

    pub(super) fn test(&self) -> &SequentialTest {
        &self.chosen.test
    }

    /// The verdict by the other measure, if it has one and that is not the same.
    pub(super) fn other_verdict(&self) -> Option<Verdict> {
        let other = self.other.test.verdict();
        (other != Verdict::Undecided && other != self.test().verdict()).then_some(other)
    }
}
