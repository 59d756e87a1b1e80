//! What makes a move legal, and what gathers and attacks do.
//!
//! The order of every sum is part of the rules: robots meet ties that only the last bit decides.

use grab_game::PlayerId;

use crate::board::NOBODY;
use crate::position::Position;
use crate::{CountryId, IllegalMove, Move, MoveResult, Sources};

impl Position {
    #[inline]
    pub(crate) fn need(&self, country: CountryId) -> f64 {
        self.threat(country) * self.rules.protection
    }

    #[inline]
    pub(crate) fn spare(&self, country: CountryId) -> f64 {
        let surplus = self.board.armies[country] - self.need(country);
        if surplus > 0.0 { surplus } else { 0.0 }
    }

    /// Finds the first rule that a move of the seat on turn breaks.
    #[inline]
    pub(crate) fn check_move(&self, chosen: &Move) -> Result<(), IllegalMove> {
        if self.outcome.is_some() {
            return Err(IllegalMove::GameOver);
        }
        match chosen.target() {
            Some(target) if !self.passes_quick_check(chosen, target) => {
                self.check_each_rule(chosen, target)
            }
            _ => Ok(()),
        }
    }

    /// Whether the move is legal and its sources are in ascending order, as nearly all are. Every move comes through
    /// here, so the loop uses `&` instead of branches.
    #[inline]
    fn passes_quick_check(&self, chosen: &Move, target: CountryId) -> bool {
        let Some(neighbours) = self.map.neighbours.get(target.index()) else {
            return false;
        };
        let is_mine =
            |country: CountryId| self.board.owners.get(country.index()) == Some(&self.mover().0);
        let mut legal = is_mine(target) == matches!(chosen, Move::Gather { .. });
        let mut least = 0;
        for &source in chosen.sources() {
            legal &= is_mine(source)
                & neighbours.reaches(source)
                & (source != target)
                & (source.index() >= least);
            least = source.index() + 1;
        }
        legal && least > 0
    }

    /// The full check, which takes the sources in any order and names the rule that is broken.
    fn check_each_rule(&self, chosen: &Move, target: CountryId) -> Result<(), IllegalMove> {
        let me = self.mover().0;
        let owner_of = |country: CountryId| {
            self.board
                .owners
                .get(country.index())
                .copied()
                .ok_or(IllegalMove::NoSuchCountry(country))
        };
        match (chosen, owner_of(target)?) {
            (_, NOBODY) => return Err(IllegalMove::Mountain(target)),
            (Move::Gather { .. }, owner) if owner != me => {
                return Err(IllegalMove::GatherAbroad(target));
            }
            (Move::Attack { .. }, owner) if owner == me => {
                return Err(IllegalMove::AttackOwn(target));
            }
            _ if chosen.sources().is_empty() => return Err(IllegalMove::NoSources(target)),
            _ => {}
        }
        let neighbours = self.map.neighbours(target);
        let mut listed = 0_u32;
        for &country in chosen.sources() {
            if owner_of(country)? != me {
                return Err(IllegalMove::ForeignSource(country));
            }
            let place = neighbours.iter().position(|&other| other == country);
            let place = place.ok_or(IllegalMove::NotNeighbour { country, target })?;
            let bit = 1 << place;
            if listed & bit != 0 {
                return Err(IllegalMove::RepeatedSource(country));
            }
            listed |= bit;
        }
        Ok(())
    }

    pub(crate) fn gather(&mut self, target: CountryId, sources: &[CountryId]) -> MoveResult {
        self.board.growing.include(&self.map, target, sources);
        let mut armies = 0.0;
        for &source in sources {
            let spare = self.spare(source);
            self.board.armies[source] -= spare;
            self.board.armies[target] += spare;
            armies += spare;
        }
        MoveResult::Gathered { armies }
    }

    pub(crate) fn attack(&mut self, target: CountryId, sources: &[CountryId]) -> MoveResult {
        self.board.growing.include(&self.map, target, sources);
        let defender = PlayerId(self.board.owners[target]);
        let before = self.board.armies[target];
        if self.strike(target, sources) {
            self.board.transfer(&self.map, target, self.mover().0);
            self.share_out(target, sources);
            MoveResult::Conquered {
                defender,
                losses: before,
            }
        } else {
            MoveResult::Repelled {
                defender,
                losses: before - self.board.armies[target],
            }
        }
    }

    /// Lets each source strike in turn, and says whether the target fell.
    fn strike(&mut self, target: CountryId, sources: &[CountryId]) -> bool {
        let armies = &mut self.board.armies;
        let attack = self.rules.attack;
        for &source in sources {
            if armies[source] < 1.0 {
                continue;
            }
            let blow = (armies[source] - 1.0) * attack;
            if armies[target] <= blow {
                armies[source] = 1.0 + (blow - armies[target]) / attack;
                return true;
            }
            armies[target] -= blow;
            armies[source] = 1.0;
        }
        false
    }

    /// Whether [`strike`](Position::strike) would take the target.
    #[inline]
    pub(crate) fn would_fall(&self, target: CountryId, sources: &[CountryId]) -> bool {
        let mut defenders = self.board.armies[target];
        for &source in sources {
            let armies = self.board.armies[source];
            if armies >= 1.0 {
                let blow = (armies - 1.0) * self.rules.attack;
                if defenders <= blow {
                    return true;
                }
                defenders -= blow;
            }
        }
        false
    }

    /// Divides the reward and the sources' armies among the sources and the country just won.
    fn share_out(&mut self, target: CountryId, sources: &[CountryId]) {
        let target_need = self.need(target);
        let mut needs = [0.0; Sources::ROOM];
        let mut pool = self.map.capacity(target) * self.rules.benefit;
        let mut total = target_need;
        for (need, &source) in needs.iter_mut().zip(sources) {
            *need = self.need(source);
            pool += self.board.armies[source];
            total += *need;
        }
        let factor = pool / total;
        let (for_target, factor) =
            if total != 0.0 && pool > total && self.board.enemy_counts[target] > 0 {
                (pool - total + target_need, 1.0)
            } else if factor.is_finite() {
                (target_need * factor, factor)
            } else {
                // Nobody needs anything, or so little that the division overflows.
                needs.fill(pool / sources.len() as f64);
                (0.0, 1.0)
            };
        self.board.armies[target] = for_target;
        for (need, &source) in needs.iter().zip(sources) {
            self.board.armies[source] = need * factor;
        }
    }
}
