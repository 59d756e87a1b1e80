//! All the entries, and the personal bests and win rates that follow from them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::entry::{Company, Entry, Verdict};
use crate::attempt::Attempt;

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
        self.remove(&entry);
        self.entries.insert(0, entry);
    }

    /// Takes a game out.
    pub fn remove(&mut self, entry: &Entry) {
        self.entries
            .retain(|old| old.attempt.id != entry.attempt.id);
    }

    /// Adds games of any age that it does not have yet.
    pub fn extend(&mut self, entries: Vec<Entry>) {
        self.entries.extend(entries);
        self.entries.sort_by_key(|entry| Reverse(entry.time));
    }

    /// The fewest rounds in which the player has won a code against robots, unaided, other than in one attempt.
    pub fn best(&self, code: &str, except: Option<&Attempt>) -> Option<u32> {
        // A guest has no code.
        if code.is_empty() {
            return None;
        }
        self.entries
            .iter()
            .filter(|entry| except.is_none_or(|attempt| attempt.id != entry.attempt.id))
            .filter(|entry| entry.attempt.code == code && entry.company == Company::Robots)
            .filter(|entry| entry.verdict == Verdict::Won && !entry.attempt.assisted)
            .map(|entry| entry.rounds)
            .min()
    }

    /// The player's results by game and line-up, in the games that [count](Entry::counts_for_win_rate).
    pub fn tallies(&self) -> BTreeMap<(&str, &str), Tally> {
        let mut tallies = BTreeMap::<_, Tally>::new();
        for entry in self
            .entries
            .iter()
            .filter(|entry| entry.counts_for_win_rate())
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
