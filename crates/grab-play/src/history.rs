//! Past games: a short entry for each, personal bests and win rates.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use grab_game::{Game, PlayerId, View};
use grab_match::{Record, Seat};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::attempt::Attempt;
use crate::players::Player;

/// The version of a stored [`Entry`].
pub const VERSION: u32 = 2;

/// How a game went.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    /// The player won.
    Won,
    /// The player lost.
    Lost,
    /// The first place was shared.
    Drawn,
    /// In a game without one player here, somebody of this name won.
    Winner(String),
    /// It was put aside for another game.
    Unfinished,
}

impl Verdict {
    /// How a game stands for the `player`, if there is one.
    pub fn of(view: &impl View, player: Option<PlayerId>, players: &[Player]) -> Self {
        let Some(outcome) = view.outcome() else {
            return Verdict::Unfinished;
        };
        let is_first = |seat: PlayerId| outcome.ranks().get(seat.index()) == Some(&1);
        match (player, outcome.winner()) {
            (Some(player), _) if !is_first(player) => Verdict::Lost,
            (_, None) => Verdict::Drawn,
            (Some(_), Some(_)) => Verdict::Won,
            (None, Some(winner)) => Verdict::Winner(players[winner.index()].name.clone()),
        }
    }
}

/// A line of the history.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    version: u32,
    /// The game's name.
    pub game: String,
    /// When it ended, in seconds since 1970.
    pub time: i64,
    /// How it went.
    pub verdict: Verdict,
    /// How long it took.
    pub rounds: u32,
    /// The opponents, such as "3 × Basic Robot".
    pub line_up: String,
    /// Whose game it was, and whether it counts.
    #[serde(rename = "notes")]
    pub attempt: Attempt,
}

impl Entry {
    /// The entry for a game that ends or is put aside now.
    pub fn new<G: Game>(
        record: &Record<G>,
        attempt: Attempt,
        verdict: Verdict,
        rounds: u32,
        now: Timestamp,
    ) -> Self {
        let others = PlayerId::all(record.seats.len()).filter(|&seat| Some(seat) != attempt.player);
        let line_up = line_up(others.map(|seat| &record.seats[seat.index()]));
        let time = now.as_second();
        Self {
            version: VERSION,
            game: G::NAME.to_owned(),
            time,
            verdict,
            rounds,
            line_up,
            attempt,
        }
    }
}

/// Some seats in words, such as "Ace, 2 × Basic".
pub fn line_up<'a>(seats: impl Iterator<Item = &'a Seat>) -> String {
    let mut counts = BTreeMap::<String, usize>::new();
    for seat in seats {
        *counts.entry(seat.label()).or_default() += 1;
    }
    let part = |(name, count)| {
        if count == 1 {
            name
        } else {
            format!("{count} × {name}")
        }
    };
    Vec::from_iter(counts.into_iter().map(part)).join(", ")
}

/// The wins and the games against one line-up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Games won.
    pub won: u32,
    /// Games finished.
    pub played: u32,
}

/// The games that have ended or have been put aside.
#[derive(Clone, Default)]
pub struct History {
    /// The newest first.
    entries: Vec<Entry>,
}

impl History {
    /// The games, the newest first.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Adds the newest game, in place of any earlier state of it.
    pub fn add(&mut self, entry: Entry) {
        self.entries
            .retain(|old| old.attempt.id != entry.attempt.id);
        self.entries.insert(0, entry);
    }

    /// Adds games of any age that it does not have yet.
    pub fn extend(&mut self, entries: Vec<Entry>) {
        self.entries.extend(entries);
        self.entries.sort_by_key(|entry| Reverse(entry.time));
    }

    /// The fewest rounds in which the player has won a code unaided, other than in one attempt.
    pub fn best(&self, code: &str, except: Option<&Attempt>) -> Option<u32> {
        // A guest has no code.
        if code.is_empty() {
            return None;
        }
        self.entries
            .iter()
            .filter(|entry| except.is_none_or(|attempt| attempt.id != entry.attempt.id))
            .filter(|entry| entry.attempt.code == code)
            .filter(|entry| entry.verdict == Verdict::Won && !entry.attempt.assisted)
            .map(|entry| entry.rounds)
            .min()
    }

    /// The player's results by game and line-up.
    pub fn tallies(&self) -> BTreeMap<(&str, &str), Tally> {
        let mut tallies = BTreeMap::<_, Tally>::new();
        for entry in self
            .entries
            .iter()
            .filter(|entry| entry.attempt.player.is_some() && entry.verdict != Verdict::Unfinished)
        {
            let tally = tallies
                .entry((entry.game.as_str(), entry.line_up.as_str()))
                .or_default();
            tally.played += 1;
            if entry.verdict == Verdict::Won {
                tally.won += 1;
            }
        }
        tallies
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_up_does_not_depend_on_the_order_of_seats() {
        let seats = ["Basic", "Ace", "Basic"].map(Seat::robot);
        assert_eq!(line_up(seats.iter()), "Ace, 2 × Basic");
    }
}
