//! The stars that a win at a level or a daily map earns.

use crate::attempt::Attempt;
use crate::campaign::Level;
use crate::challenge::Challenge;
use crate::details::GameDetails;

/// The most stars that one win earns.
pub const MOST_STARS: u8 = 3;

/// The last rounds in which a win earns three stars, and two. Any win earns one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StarRounds {
    /// For three.
    pub par: u32,
    /// For two.
    pub two_stars: u32,
}

impl StarRounds {
    /// Those of an attempt, if it is at a level or a daily map.
    pub fn of<G: GameDetails>(attempt: &Attempt) -> Option<Self> {
        let challenge = attempt.challenge.as_ref()?;
        match challenge {
            Challenge::Level(_) => Some(Self::of_level(challenge.level::<G>()?.1)),
            Challenge::Daily(_) => attempt.par.map(Self::of_daily),
        }
    }

    /// Those of a level.
    pub fn of_level<G: GameDetails>(level: &Level<G>) -> Self {
        Self {
            par: level.par,
            two_stars: level.two_stars,
        }
    }

    /// Those of a daily map with this par.
    pub fn of_daily(par: u32) -> Self {
        Self {
            par,
            two_stars: par.saturating_add(par / 2),
        }
    }

    /// The stars for a win in this round. A win with help earns one.
    pub fn stars(self, round: u32, is_assisted: bool) -> u8 {
        if is_assisted || round > self.two_stars {
            1
        } else if round > self.par {
            2
        } else {
            MOST_STARS
        }
    }

    /// The last round in which a win earns so many stars, unless any does.
    pub fn last_round(self, stars: u8) -> Option<u32> {
        match stars {
            MOST_STARS => Some(self.par),
            2 => Some(self.two_stars),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use grab_core::Grab;

    use super::*;

    #[test]
    fn a_daily_map_gives_three_stars_at_par_two_within_half_again_and_one_with_help() {
        let mut attempt = Attempt::default();
        attempt.par = Some(41);
        assert_eq!(StarRounds::of::<Grab>(&attempt), None);
        attempt.challenge = Some(Challenge::Daily(jiff::civil::date(2027, 3, 5)));
        let rounds = StarRounds::of::<Grab>(&attempt).unwrap();
        let stars = [1, 41, 42, 61, 62].map(|round| rounds.stars(round, false));
        assert_eq!(stars, [3, 3, 2, 2, 1]);
        assert_eq!(rounds.stars(1, true), 1);
    }
}
