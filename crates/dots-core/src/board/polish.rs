//! Capturing under Polish rules: only along the chains that a player chooses.

use super::Board;
use super::links::Links;
use super::region::{Cell, Region};
use crate::{Effect, IllegalMove, Point, Side};

/// The fewest dots that go round a point.
const SHORTEST_CHAIN: usize = 4;

impl Board {
    /// Puts a side's dot on a free point, where it captures nothing by itself, and makes a base inside each chain.
    ///
    /// # Errors
    /// If the point is not free, or the chains are not loops of one side's live dots. Nothing changes then.
    pub(crate) fn place_with_chains(
        &mut self,
        side: Side,
        point: Point,
        chains: &[Vec<Point>],
    ) -> Result<Effect, IllegalMove> {
        self.allows(point)?;
        let mut next = self.clone();
        next.put(side, Cell::at(point));

        let first_dot = chains.iter().flatten().next();
        let captor = first_dot.and_then(|&dot| next.live_dot(dot));
        let captor = captor.unwrap_or(side);
        if !chains.iter().all(|chain| next.is_loop(captor, chain)) {
            return Err(IllegalMove::BrokenChain);
        }
        for chain in chains {
            next.make_base(captor, &inside(chain));
        }
        // Ordinary play may go on from here, and it relies on knowing the walls and the houses.
        next.links = Links::new(next.width(), next.height());
        next.find_walls_and_houses();
        *self = next;

        Ok(if chains.is_empty() {
            Effect::Quiet
        } else if captor == side {
            Effect::Encircled
        } else {
            Effect::Trapped
        })
    }

    fn is_loop(&self, owner: Side, chain: &[Point]) -> bool {
        chain.len() >= SHORTEST_CHAIN
            && chain.iter().all(|&dot| self.live_dot(dot) == Some(owner))
            && steps(chain).all(|(from, to)| from.distance(to) == 1)
    }
}

/// Each dot of a chain with the next one, all the way round.
fn steps(chain: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    let next = chain.iter().cycle().skip(1);
    chain.iter().copied().zip(next.copied())
}

/// The points strictly inside a loop: those from which a line to the right crosses it an odd number of times.
fn inside(chain: &[Point]) -> Region {
    let mut region = Region::new();
    for (from, to) in steps(chain) {
        // Take the line to run just below its row, so that it meets a step between two rows next to its upper dot.
        if from.y != to.y {
            let upper = Cell::at(if from.y < to.y { from } else { to });
            region.flip(upper.row, upper.bit() - 1);
        }
    }
    for &dot in chain {
        region.remove(Cell::at(dot));
    }
    region
}
