//! The host's count of who has won.

use grab_game::{MAX_PLAYERS, PlayerId};
use serde::{Deserialize, Serialize};

use crate::code::Key;
use crate::limits::SCORE_LINES;
use crate::score::Score;

/// Whoever owns a seat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Contestant {
    pub name: String,
    /// A guest's public key. The people and robots at the host's machine are known by their names alone.
    pub key: Option<Key>,
}

/// The results so far.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Scorebook {
    games: u32,
    draws: u32,
    /// Those who have played most lately are last.
    wins: Vec<(Contestant, u32)>,
}

impl Scorebook {
    /// Counts a game. `seats` says whose each seat was.
    pub(super) fn add(&mut self, seats: &[Contestant], winner: Option<PlayerId>) {
        self.games = self.games.saturating_add(1);
        if winner.is_none() {
            self.draws = self.draws.saturating_add(1);
        }
        for (seat, contestant) in PlayerId::all(seats.len()).zip(seats) {
            let mut wins = match self.line_of(contestant, seats) {
                Some(line) => self.wins.remove(line).1,
                None => 0,
            };
            if winner == Some(seat) {
                wins = wins.saturating_add(1);
            }
            self.wins.push((contestant.clone(), wins));
        }
        const { assert!(SCORE_LINES >= MAX_PLAYERS) };
        let excess = self.wins.len().saturating_sub(SCORE_LINES);
        self.wins.drain(..excess);
    }

    /// A guest who has left and come back has a new key, and goes on with the line that has its name.
    fn line_of(&self, contestant: &Contestant, seats: &[Contestant]) -> Option<usize> {
        let is_earlier_self = |other: &Contestant| {
            let are_guests = other.key.is_some() && contestant.key.is_some();
            are_guests && other.name == contestant.name && !seats.contains(other)
        };
        let own = self.wins.iter().position(|(other, _)| other == contestant);
        own.or_else(|| {
            self.wins
                .iter()
                .position(|(other, _)| is_earlier_self(other))
        })
    }

    /// What everyone is shown.
    pub(super) fn score(&self) -> Score {
        let mut wins: Vec<_> = self
            .wins
            .iter()
            .map(|(contestant, wins)| (contestant.name.clone(), *wins))
            .collect();
        wins.sort_by(|one, other| other.1.cmp(&one.1).then_with(|| one.0.cmp(&other.0)));
        Score {
            games: self.games,
            draws: self.draws,
            wins,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn contestant(name: &str, key: Option<u8>) -> Contestant {
        Contestant {
            name: name.to_owned(),
            key: key.map(|byte| [byte; 32]),
        }
    }

    #[test]
    fn wins_follow_people_from_seat_to_seat_and_namesakes_keep_their_own() {
        let mut book = Scorebook::default();
        let mut seats = [
            contestant("Ola", None),
            contestant("Ola", Some(1)),
            contestant("Ola", Some(2)),
        ];
        book.add(&seats, Some(PlayerId(1)));
        seats.rotate_left(1);
        book.add(&seats, Some(PlayerId(0)));
        book.add(&seats, None);
        assert_eq!(
            book.score().to_string(),
            "Ola (2), Ola (0), Ola (0), 1 draw"
        );

        // The winner comes back with another key.
        seats[0] = contestant("Ola", Some(3));
        book.add(&seats, Some(PlayerId(0)));
        assert_eq!(
            book.score().to_string(),
            "Ola (3), Ola (0), Ola (0), 1 draw"
        );
        assert_eq!(book.score().games, 4);
    }

    #[test]
    fn those_who_played_longest_ago_make_room() {
        let mut book = Scorebook::default();
        for number in 0..100 {
            let guest = contestant(&number.to_string(), Some(number));
            book.add(&[contestant("Jan", None), guest], Some(PlayerId(0)));
        }
        let score = book.score();
        assert_eq!(score.wins.len(), SCORE_LINES);
        assert_eq!(score.wins[0], ("Jan".to_owned(), 100));
    }
}
