//! How a game ended.

use serde::{Deserialize, Serialize};

use crate::PlayerId;

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// It was played to the end that its rules give: a conquest, a full board, the last round.
    Played,
    /// It was going nowhere and was stopped; the standings decided.
    Adjudicated,
    /// The winner's last rival gave up.
    Resignation,
    /// Every human is out. Handing their seats to robots lets the game go on.
    HumansOut,
    /// It was played in another program, whose file gives a result that the moves do not explain.
    Declared,
}

/// The result of a finished game.
///
/// ```
/// use grab_game::{Ending, Outcome, PlayerId};
///
/// let outcome = Outcome::ranked(Ending::Played, &[12, 30, 12]);
/// assert_eq!(outcome.winner(), Some(PlayerId(1)));
/// assert_eq!(outcome.ranks(), [2, 1, 2]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Outcome {
    ending: Ending,
    ranks: Vec<u8>,
}

impl Outcome {
    /// Ranks the seats by their `merit`, the highest first. Equal merits share a rank.
    pub fn ranked<T: PartialOrd>(ending: Ending, merit: &[T]) -> Self {
        let ranks = merit
            .iter()
            .map(|own| 1 + merit.iter().filter(|&other| other > own).count() as u8)
            .collect();
        Self { ending, ranks }
    }

    /// Why the game ended.
    pub fn ending(&self) -> Ending {
        self.ending
    }

    /// Whether the game was stopped and decided by the standings.
    pub fn adjudicated(&self) -> bool {
        self.ending == Ending::Adjudicated
    }

    /// Each seat's rank, from 1.
    pub fn ranks(&self) -> &[u8] {
        &self.ranks
    }

    /// The seat that ranks first alone, or `None` for a draw.
    pub fn winner(&self) -> Option<PlayerId> {
        let mut first =
            PlayerId::all(self.ranks.len()).filter(|seat| self.ranks[seat.index()] == 1);
        match (first.next(), first.next()) {
            (Some(winner), None) => Some(winner),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shared_first_place_has_no_winner() {
        let outcome = Outcome::ranked(Ending::Adjudicated, &[5, 1, 5]);
        assert_eq!(outcome.ranks(), [1, 3, 1]);
        assert_eq!(outcome.winner(), None);
    }
}
