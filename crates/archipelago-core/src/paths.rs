//! Where a ship can sail, and by which way.
//!
//! The search keeps only each tile's cost. The rules prefer, among equally cheap paths, the one through the tile that
//! is cheapest and then first in reading order; that tile is found again from the costs when a path is asked for. This
//! leaves the search free to visit tiles in whatever order is fastest.

use std::cmp::Reverse;
use std::iter;

use crate::chart::{UNSEEN, WALL};
use crate::tile::CELLS;
use crate::{
    ArchipelagoView, Chart, Condition, Direction, Pirate, Ship, TaxShip, Tile, TileMap, TileSet,
};

/// What a step costs a limping ship, and any ship beyond its budget.
const PLAIN_STEP: u16 = 10;
const LIMPING_BUDGET: u16 = 21;
/// What a step straight before the wind costs.
const CHEAPEST_STEP: u16 = Direction::N.cost_in(Direction::N);
/// The horizon of a search that has nowhere left to go.
const EVERYWHERE: u16 = UNSEEN - 1;

/// The cheapest paths of one ship in this turn's wind.
///
/// Beyond the ship's budget a step counts 10 whatever the wind, which is a guess at the turns to come.
///
/// ```
/// use archipelago_core::{Direction, Scenario, ShipKind, Team, Tile};
///
/// let view = Scenario::new().wind(Direction::E).ship(Team::North, ShipKind::Catamaran, Tile::new(13, 2)).build()?;
/// let paths = view.paths(&view.ships()[0]);
/// assert_eq!(paths.cost(Tile::new(13, 9)), Some(7 * 8));
/// assert_eq!(paths.head_for(Tile::new(13, 20)), Some(Tile::new(13, 9)));
/// # Ok::<(), grab_game::Invalid>(())
/// ```
#[derive(Clone, Debug)]
pub struct Paths {
    from: Tile,
    budget: u16,
    /// What a step costs within the budget, by direction.
    step_costs: [u16; 8],
    costs: TileMap<u16>,
    /// Costs above this are not final.
    horizon: u16,
    occupied: TileSet,
    /// The tiles that no path goes on from.
    stops: TileSet,
    /// The tiles that cost no more than the budget, the origin included.
    seen: TileSet,
    reachable: TileSet,
    frontier: Option<Box<Frontier>>,
}

/// The tiles that the search beyond the budget has yet to go on from.
///
/// All steps cost the same out there, so a plain queue stays sorted, and need only be merged with the sorted rim.
#[derive(Clone, Debug)]
struct Frontier {
    /// The edge of the near search, the cheapest tile last.
    rim: Vec<(u16, Tile)>,
    queue: [Tile; CELLS],
    head: usize,
    tail: usize,
}

impl Frontier {
    #[inline]
    fn pop_cheapest(&mut self, costs: &TileMap<u16>) -> Option<Tile> {
        let queued = (self.head < self.tail).then(|| self.queue[self.head % CELLS]);
        if let Some(&(cost, tile)) = self.rim.last()
            && queued.is_none_or(|next| cost <= costs[next])
        {
            self.rim.pop();
            return Some(tile);
        }
        if queued.is_some() {
            self.head += 1;
        }
        queued
    }
}

/// What a search needs to know of the ship or pirate that sails.
#[derive(Clone, Copy)]
pub(crate) struct Sailor {
    from: Tile,
    budget: u16,
    step_costs: [u16; 8],
    enters_harbours: bool,
}

impl Sailor {
    fn new(
        from: Tile,
        condition: Condition,
        budget: u16,
        wind: Direction,
        enters_harbours: bool,
    ) -> Sailor {
        let (budget, step_costs) = match condition {
            Condition::Limping => (LIMPING_BUDGET, [PLAIN_STEP; 8]),
            _ => (budget, Direction::ALL.map(|step| step.cost_in(wind))),
        };
        Sailor {
            from,
            budget,
            step_costs,
            enters_harbours,
        }
    }

    pub(crate) fn of_team(ship: &Ship, wind: Direction) -> Sailor {
        Sailor::new(ship.at, ship.condition, ship.kind.budget(), wind, true)
    }

    pub(crate) fn tax_ship(ship: &TaxShip, wind: Direction) -> Sailor {
        let budget = TaxShip::KIND.budget();
        Sailor::new(ship.at, Condition::Sound, budget, wind, true)
    }

    pub(crate) fn pirate(pirate: &Pirate, wind: Direction) -> Sailor {
        Sailor::new(
            pirate.at,
            pirate.condition,
            Pirate::KIND.budget(),
            wind,
            false,
        )
    }
}

impl Paths {
    /// Searches as far as the budget.
    pub(crate) fn near(chart: &Chart, sailor: Sailor, occupied: TileSet) -> Paths {
        let Sailor {
            from,
            budget,
            step_costs,
            enters_harbours,
        } = sailor;
        let mut paths = Paths {
            from,
            budget,
            step_costs,
            costs: chart.unsearched.clone(),
            horizon: budget,
            occupied,
            stops: occupied | *chart.harbours(),
            seen: TileSet::default(),
            reachable: TileSet::default(),
            frontier: None,
        };
        if !enters_harbours {
            for harbour in chart.harbours().iter() {
                paths.costs[harbour] = WALL;
            }
        }
        paths.stops.remove(from);
        paths.costs[from] = 0;
        paths.search_near();
        paths
    }

    /// Visits tiles breadth first, and again whenever their cost falls: in so small an area that beats a heap.
    fn search_near(&mut self) {
        const RING: usize = 256;
        let mut queue = [self.from; RING];
        let mut queued = TileSet::default();
        let mut head = 0;
        let mut tail = 1;
        while head < tail {
            let tile = queue[head % RING];
            head += 1;
            queued.remove(tile);
            self.seen.insert(tile);
            let cost = self.costs[tile];
            if cost < self.budget {
                self.reachable.insert(tile);
            }
            if self.stops.contains(tile) {
                continue;
            }
            for (step, step_cost) in Direction::ALL.into_iter().zip(self.step_costs) {
                let next = Tile::from_index(step.shift(tile.index()));
                let next_cost = cost + step_cost;
                let known = self.costs[next];
                self.costs[next] = known.min(next_cost);
                let visit = (next_cost < known) & (next_cost <= self.budget);
                if visit && !queued.contains(next) {
                    queued.insert(next);
                    queue[tail % RING] = next;
                    tail += 1;
                }
            }
        }
        self.reachable = self.reachable - self.occupied;
        self.reachable.remove(self.from);
    }

    /// Searches on beyond the budget, just far enough to know the paths to `goals`. It can be called again for more.
    pub fn extend(&mut self, goals: impl IntoIterator<Item = Tile>) {
        for goal in goals {
            if self.costs[goal] > self.horizon && self.horizon != EVERYWHERE {
                let mut frontier = self.frontier.take().unwrap_or_else(|| self.rim());
                self.search_far(&mut frontier, goal);
                self.frontier = Some(frontier);
            }
        }
    }

    /// The tiles that the near search gave a cost but did not go on from.
    fn rim(&self) -> Box<Frontier> {
        let rim = (self.seen.spread() - self.seen - self.stops)
            .iter()
            .map(|tile| (self.costs[tile], tile));
        let mut rim: Vec<_> = rim
            .filter(|&(cost, _)| cost != WALL && cost != UNSEEN)
            .collect();
        rim.sort_unstable_by_key(|&(cost, _)| Reverse(cost));
        Box::new(Frontier {
            rim,
            queue: [self.from; CELLS],
            head: 0,
            tail: 0,
        })
    }

    fn search_far(&mut self, frontier: &mut Frontier, goal: Tile) {
        while self.costs[goal] > self.horizon {
            let Some(tile) = frontier.pop_cheapest(&self.costs) else {
                self.horizon = EVERYWHERE;
                return;
            };
            if self.stops.contains(tile) {
                continue;
            }
            let next_cost = self.costs[tile] + PLAIN_STEP;
            for step in Direction::ALL {
                let next = Tile::from_index(step.shift(tile.index()));
                let known = self.costs[next];
                self.costs[next] = known.min(next_cost);
                // This loop is hot. The tile is always written, and kept only by moving the tail on, which avoids a
                // branch that the processor cannot predict.
                frontier.queue[frontier.tail % CELLS] = next;
                frontier.tail += usize::from(next_cost < known);
            }
            self.horizon = self.horizon.max(next_cost);
        }
    }

    /// A tile's [`cost`](Self::cost) if the search has gone that far, and otherwise a number that it cannot be below.
    #[inline]
    pub fn least_cost(&self, to: Tile) -> u16 {
        let steps = u16::from(self.from.distance(to));
        // No more steps than these can be made at the best price, which is that of the cheapest step.
        let cheap = steps.min(self.budget / CHEAPEST_STEP + 1);
        self.cost(to)
            .unwrap_or((cheap * CHEAPEST_STEP + (steps - cheap) * PLAIN_STEP).max(self.horizon))
    }

    /// The tiles that the ship can move to in this turn. Its own is not among them.
    #[inline]
    pub fn reachable(&self) -> &TileSet {
        &self.reachable
    }

    /// What the cheapest path to a tile costs, or `None` if there is none or the search did not go that far.
    /// An occupied tile has a cost, although no ship may end there.
    #[inline]
    pub fn cost(&self, to: Tile) -> Option<u16> {
        let cost = self.costs[to];
        (cost <= self.horizon && (cost != WALL || to == self.from)).then_some(cost)
    }

    /// The tile before `to` on its path.
    fn previous(&self, to: Tile) -> Option<Tile> {
        let cost = self.costs[to];
        let mut best = None;
        let mut best_cost = UNSEEN;
        for back in Direction::READING {
            let tile = Tile::from_index(back.shift(to.index()));
            let so_far = self.costs[tile];
            let step = if so_far > self.budget {
                PLAIN_STEP
            } else {
                self.step_costs[back.opposite() as usize]
            };
            if so_far.saturating_add(step) == cost
                && so_far < best_cost
                && (so_far != WALL || tile == self.from)
                && !self.stops.contains(tile)
            {
                best = Some(tile);
                best_cost = so_far;
            }
        }
        best
    }

    /// The path backwards, from `to` to the ship. It is empty if there is none.
    pub(crate) fn trail(&self, to: Tile) -> impl Iterator<Item = Tile> {
        iter::successors(self.cost(to).map(|_| to), |&tile| self.previous(tile))
    }

    /// The cheapest path, from the ship's own tile to `to`. It is empty if `to` has no [`cost`](Self::cost).
    pub fn path(&self, to: Tile) -> Vec<Tile> {
        let mut path: Vec<_> = self.trail(to).collect();
        path.reverse();
        path
    }

    /// The number of steps in the cheapest path.
    pub fn steps(&self, to: Tile) -> Option<usize> {
        self.trail(to).count().checked_sub(1)
    }

    /// How far the ship gets towards a tile in this turn: the last reachable tile of the path, if there is one.
    pub fn head_for(&self, to: Tile) -> Option<Tile> {
        self.trail(to).find(|&tile| self.reachable.contains(tile))
    }

    /// Of these tiles, the one with the fewest steps, then the lowest cost, then the first in reading order.
    pub fn nearest(&self, tiles: impl IntoIterator<Item = Tile>) -> Option<Tile> {
        let ranked = tiles
            .into_iter()
            .filter_map(|tile| Some((self.steps(tile)?, self.costs[tile], tile)));
        ranked.min().map(|(.., tile)| tile)
    }

    /// The reachable tile with the most steps, then the lowest cost, then the first in reading order.
    pub fn farthest(&self) -> Option<Tile> {
        let distant = self
            .reachable
            .iter()
            .map(|tile| tile.distance(self.from))
            .max()?;
        // A path takes at least its distance in steps, so a tile that costs too little for so many cannot win.
        let contenders = self
            .reachable
            .iter()
            .filter(|&tile| self.costs[tile] >= u16::from(distant) * CHEAPEST_STEP);
        contenders.min_by_key(|&tile| (Reverse(self.steps(tile)), self.costs[tile]))
    }
}

/// Path finding. None of these asks whose turn it is, or whether the ship has moved or is in the yard.
impl ArchipelagoView {
    /// A ship's paths within its budget: where it can sail in this turn. This is the quickest of the three.
    pub fn reach(&self, ship: &Ship) -> Paths {
        Paths::near(
            self.chart(),
            Sailor::of_team(ship, self.wind()),
            self.occupied(),
        )
    }

    /// A ship's paths, searched just far enough to know those to `goals`.
    pub fn paths_to(&self, ship: &Ship, goals: impl IntoIterator<Item = Tile>) -> Paths {
        let mut paths = self.reach(ship);
        paths.extend(goals);
        paths
    }

    /// A ship's paths to every tile of the sea.
    pub fn paths(&self, ship: &Ship) -> Paths {
        self.paths_to(ship, self.chart().sea().iter())
    }
}
