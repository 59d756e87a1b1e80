//! The player's progress: a trophy for each win at a level or a daily map.
//!
//! Trophies are only ever added, so the progress of two windows is simply all their trophies.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::campaign::Course;
use crate::challenge::Challenge;
use crate::details::GameDetails;
use crate::games::GameKind;
use crate::history::{Entry, Verdict};
use crate::stars::{MOST_STARS, StarRounds};
use crate::with_game;

/// The version of a stored [`Trophy`].
pub const VERSION: u32 = 1;
/// How many levels that have not been won are open at a time, so that one hard level stops nobody.
pub(crate) const OPEN_LEVELS: usize = 3;

/// A win at a level or a daily map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trophy {
    version: u32,
    /// The id of its attempt.
    pub id: u64,
    /// The game's name.
    pub game: String,
    /// What was won.
    pub challenge: Challenge,
    /// The day on which the attempt began, in UTC.
    pub begun: Date,
    /// How long it took.
    pub rounds: u32,
    /// The rounds for three stars.
    pub par: u32,
    /// The stars that it earned.
    pub stars: u8,
    /// Whether the player had help.
    pub assisted: bool,
}

impl Trophy {
    /// The trophy that a game of the history has earned, if any. A guided game need not be won: it is enough to follow
    /// its guide or to play it to its end.
    pub fn of(entry: &Entry) -> Option<Self> {
        let attempt = &entry.attempt;
        let game: GameKind = entry.game.parse().ok()?;
        let is_earned = match with_game!(game, G => G::COURSE) {
            Course::GuidedGame => attempt.graduated || entry.verdict != Verdict::Unfinished,
            Course::Campaign | Course::Lessons => entry.verdict == Verdict::Won,
        };
        if !is_earned {
            return None;
        }
        let star_rounds = with_game!(game, G => StarRounds::of::<G>(attempt))?;
        Some(Self {
            version: VERSION,
            id: attempt.id,
            game: entry.game.clone(),
            challenge: attempt.challenge.clone()?,
            begun: attempt.begun(),
            rounds: entry.rounds,
            par: star_rounds.par,
            stars: star_rounds.stars(entry.rounds, attempt.assisted),
            assisted: attempt.assisted,
        })
    }

    /// Orders wins from the worst to the best.
    fn merit(&self) -> impl Ord + use<> {
        (self.stars, !self.assisted, Reverse(self.rounds))
    }
}

/// All that the player has won.
#[derive(Clone, Debug, Default)]
pub struct Trophies {
    /// By their ids.
    all: BTreeMap<u64, Trophy>,
    /// By the game's name and the challenge.
    best: BTreeMap<(String, Challenge), Trophy>,
    /// The dates whose daily map was won in a game that began on that date.
    streak_days: BTreeSet<Date>,
}

impl Trophies {
    /// Adds a trophy. Returns whether it is new.
    pub fn add(&mut self, mut trophy: Trophy) -> bool {
        if self.all.contains_key(&trophy.id) {
            return false;
        }
        trophy.stars = trophy.stars.clamp(1, MOST_STARS);
        self.all.insert(trophy.id, trophy.clone());
        if trophy.challenge == Challenge::Daily(trophy.begun) {
            self.streak_days.insert(trophy.begun);
        }
        let key = (trophy.game.clone(), trophy.challenge.clone());
        let is_best = self
            .best
            .get(&key)
            .is_none_or(|best| trophy.merit() > best.merit());
        if is_best {
            self.best.insert(key, trophy);
        }
        true
    }

    /// The ids of all of them.
    pub fn ids(&self) -> impl Iterator<Item = u64> {
        self.all.keys().copied()
    }

    /// All of them.
    pub fn all(&self) -> impl Iterator<Item = &Trophy> {
        self.all.values()
    }

    /// The best win at a challenge.
    pub fn best<G: GameDetails>(&self, challenge: &Challenge) -> Option<&Trophy> {
        self.best.get(&(G::NAME.to_owned(), challenge.clone()))
    }

    /// The best win at the level with this index.
    pub fn best_at_level<G: GameDetails>(&self, index: usize) -> Option<&Trophy> {
        self.best::<G>(&Challenge::of_level::<G>(index)?)
    }

    /// The stars of a game's whole campaign.
    pub fn campaign_stars<G: GameDetails>(&self) -> usize {
        (0..G::campaign().len())
            .filter_map(|index| self.best_at_level::<G>(index))
            .map(|trophy| usize::from(trophy.stars))
            .sum()
    }

    /// Whether the level with this index may be played.
    pub fn is_open<G: GameDetails>(&self, index: usize) -> bool {
        self.best_at_level::<G>(index).is_some() || self.to_win::<G>().any(|open| open == index)
    }

    /// The index of the level to go on with: the first open one after the furthest win, or else the first one left.
    pub fn next_level<G: GameDetails>(&self) -> Option<usize> {
        let furthest = (0..G::campaign().len()).rfind(|&at| self.best_at_level::<G>(at).is_some());
        self.to_win::<G>()
            .find(|&index| Some(index) > furthest)
            .or_else(|| self.to_win::<G>().next())
    }

    /// The open levels that have not been won.
    fn to_win<G: GameDetails>(&self) -> impl Iterator<Item = usize> {
        let open = match G::COURSE {
            Course::Campaign => OPEN_LEVELS,
            Course::Lessons | Course::GuidedGame => usize::MAX,
        };
        (0..G::campaign().len())
            .filter(|&index| self.best_at_level::<G>(index).is_none())
            .take(open)
    }

    /// The days in a row whose daily map was won on its day. Today's may still be to come.
    pub fn streak(&self, today: Date) -> usize {
        let until_yesterday = today.yesterday().map_or(0, |day| self.streak_until(day));
        self.streak_until(today).max(until_yesterday)
    }

    /// The longest streak that there has been.
    pub fn longest_streak(&self) -> usize {
        let days = Vec::from_iter(&self.streak_days);
        days.chunk_by(|day, next| day.tomorrow().is_ok_and(|tomorrow| tomorrow == **next))
            .map(<[_]>::len)
            .max()
            .unwrap_or(0)
    }

    fn streak_until(&self, last: Date) -> usize {
        std::iter::successors(Some(last), |day| day.yesterday().ok())
            .take_while(|day| self.streak_days.contains(day))
            .count()
    }
}

#[cfg(test)]
mod tests {
    use grab_core::Grab;
    use jiff::civil::date;

    use super::*;

    fn win(trophies: &mut Trophies, challenge: Challenge, begun: Date, rounds: u32, stars: u8) {
        let trophy = Trophy {
            version: VERSION,
            id: trophies.all.len() as u64,
            game: "grab".to_owned(),
            challenge,
            begun,
            rounds,
            par: 10,
            stars,
            assisted: false,
        };
        assert!(trophies.add(trophy.clone()));
        assert!(!trophies.add(trophy));
    }

    fn win_level(trophies: &mut Trophies, index: usize, rounds: u32, stars: u8) {
        let level = Challenge::of_level::<Grab>(index).unwrap();
        win(trophies, level, Date::ZERO, rounds, stars);
    }

    #[test]
    fn a_worse_win_takes_nothing_away() {
        let mut trophies = Trophies::default();
        for (rounds, stars) in [(14, 2), (9, 3), (10, 3), (40, 1)] {
            win_level(&mut trophies, 0, rounds, stars);
        }
        win_level(&mut trophies, 1, 12, 2);
        assert_eq!(trophies.best_at_level::<Grab>(0).unwrap().rounds, 9);
        assert_eq!(trophies.campaign_stars::<Grab>(), 5);
    }

    #[test]
    fn three_levels_are_open_besides_those_that_are_won() {
        let open = |trophies: &Trophies| {
            Vec::from_iter((0..100).filter(|&index| trophies.is_open::<Grab>(index)))
        };
        let mut trophies = Trophies::default();
        assert_eq!(open(&trophies), [0, 1, 2]);
        assert_eq!(trophies.next_level::<Grab>(), Some(0));
        win_level(&mut trophies, 2, 9, 3);
        assert_eq!(open(&trophies), [0, 1, 2, 3]);
        assert_eq!(trophies.next_level::<Grab>(), Some(3));
        for index in 3..Grab::campaign().len() {
            win_level(&mut trophies, index, 9, 3);
        }
        assert_eq!(trophies.next_level::<Grab>(), Some(0));
    }

    #[test]
    fn a_streak_counts_maps_won_on_their_day_and_lasts_through_the_next_day() {
        let mut trophies = Trophies::default();
        let on_time = [(2, 26), (2, 27), (2, 28), (3, 1), (3, 3), (3, 4)];
        for day in on_time.map(|(month, day)| date(2027, month, day)) {
            win(&mut trophies, Challenge::Daily(day), day, 40, 3);
        }
        let missed = Challenge::Daily(date(2027, 3, 2));
        win(&mut trophies, missed.clone(), date(2027, 3, 4), 40, 3);
        assert!(trophies.best::<Grab>(&missed).is_some());
        let streaks = [4, 5, 6].map(|day| trophies.streak(date(2027, 3, day)));
        assert_eq!(streaks, [2, 2, 0]);
        assert_eq!(trophies.longest_streak(), 4);
    }
}
