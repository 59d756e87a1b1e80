//! A second engine with both standard robots, written as plainly as the rules read, with no cache and no cleverness.
//!
//! Tests require the real engine to agree with it to the last bit, and benchmarks use it as their baseline.

use crate::{CountryId, GameView, Move, Rules, View};

/// A game without humans, resignations or adjudication.
#[derive(Clone, Debug)]
pub struct Oracle {
    rules: Rules,
    seats: usize,
    sizes: Vec<f64>,
    neighbours: Vec<Vec<usize>>,
    per_size: f64,
    convoys: Vec<Option<usize>>,
    /// Each country's owner; `None` for a mountain.
    pub owners: Vec<Option<usize>>,
    /// Each country's armies.
    pub armies: Vec<f64>,
    /// The seat on turn.
    pub turn: usize,
}

fn id(country: usize) -> CountryId {
    CountryId(country as u16)
}

/// The first candidate with the highest score above 0.
fn best<T>(candidates: impl IntoIterator<Item = (T, f64)>) -> Option<T> {
    let mut best = None;
    let mut top = 0.0;
    for (candidate, score) in candidates {
        if score > top {
            best = Some(candidate);
            top = score;
        }
    }
    best
}

impl Oracle {
    /// Copies a position.
    pub fn new(view: &GameView) -> Oracle {
        let countries = view.map().countries();
        let sizes = Vec::from_iter(countries.clone().map(|c| f64::from(view.size(c))));
        Oracle {
            rules: *view.rules(),
            seats: view.seats(),
            per_size: f64::from(view.rules().armies_in_biggest)
                / sizes.iter().copied().fold(0.0, f64::max),
            sizes,
            neighbours: countries
                .clone()
                .map(|c| view.neighbours(c).iter().map(|n| n.index()).collect())
                .collect(),
            convoys: vec![None; view.seats()],
            owners: countries
                .clone()
                .map(|c| view.owner(c).map(|owner| owner.index()))
                .collect(),
            armies: countries.map(|c| view.armies(c)).collect(),
            turn: view.me().index(),
        }
    }

    /// The seat that owns all land, if a round has just ended.
    pub fn winner(&self) -> Option<usize> {
        let mut owners = self.owners.iter().flatten().copied();
        let first = owners.next()?;
        let has_won = self.turn == 0 && owners.all(|owner| owner == first);
        has_won.then_some(first)
    }

    fn capacity(&self, c: usize) -> f64 {
        (self.sizes[c] * self.per_size).floor().max(1.0)
    }

    fn is_own(&self, c: usize) -> bool {
        self.owners[c] == Some(self.turn)
    }

    fn own_countries(&self) -> Vec<usize> {
        (0..self.owners.len()).filter(|&c| self.is_own(c)).collect()
    }

    fn own_neighbours(&self, c: usize) -> Vec<usize> {
        self.neighbours[c]
            .iter()
            .copied()
            .filter(|&n| self.is_own(n))
            .collect()
    }

    fn enemies(&self, c: usize) -> Vec<usize> {
        self.neighbours[c]
            .iter()
            .copied()
            .filter(|&n| self.owners[n] != self.owners[c])
            .collect()
    }

    fn is_inland(&self, c: usize) -> bool {
        self.neighbours[c]
            .iter()
            .all(|&n| self.owners[n] == self.owners[c])
    }

    fn inland_neighbours(&self, c: usize) -> Vec<usize> {
        self.own_neighbours(c)
            .into_iter()
            .filter(|&n| self.is_inland(n))
            .collect()
    }

    /// The armies that a country holds back.
    pub fn need(&self, c: usize) -> f64 {
        let mut sums = vec![0.0; self.seats];
        for enemy in self.enemies(c) {
            sums[self.owners[enemy].expect("neighbours are land")] += self.armies[enemy];
        }
        sums.into_iter().fold(0.0, f64::max) * self.rules.protection
    }

    fn spare(&self, c: usize) -> f64 {
        (self.armies[c] - self.need(c)).max(0.0)
    }

    /// Whether the seat on turn may play a move.
    pub fn is_legal(&self, chosen: &Move) -> bool {
        let Some(target) = chosen.target().map(CountryId::index) else {
            return true;
        };
        let sources = chosen.sources();
        self.owners.get(target).is_some_and(Option::is_some)
            && self.is_own(target) == matches!(chosen, Move::Gather { .. })
            && !sources.is_empty()
            && sources
                .iter()
                .all(|source| self.own_neighbours(target).contains(&source.index()))
            && (1..sources.len()).all(|i| !sources[..i].contains(&sources[i]))
    }

    /// Plays a move and its growth, and says whether it was legal. If not, nothing changes.
    pub fn play(&mut self, chosen: &Move) -> bool {
        if !self.is_legal(chosen) {
            return false;
        }
        let sources = Vec::from_iter(chosen.sources().iter().map(|source| source.index()));
        match chosen {
            Move::Pass => {}
            Move::Gather { target, .. } => self.gather(target.index(), &sources),
            Move::Attack { target, .. } => self.attack(target.index(), &sources),
        }
        for c in 0..self.owners.len() {
            let capacity = self.capacity(c);
            if self.owners[c].is_some() && self.armies[c] < capacity {
                let growth = self.sizes[c]
                    * (self.per_size * self.rules.growth * 2.0 / self.seats as f64)
                    * 0.5;
                self.armies[c] = (self.armies[c] + growth).min(capacity);
            }
        }
        self.turn = (self.turn + 1) % self.seats;
        true
    }

    fn gather(&mut self, target: usize, sources: &[usize]) {
        for &source in sources {
            let spare = self.spare(source);
            self.armies[source] -= spare;
            self.armies[target] += spare;
        }
    }

    fn attack(&mut self, target: usize, sources: &[usize]) {
        for &source in sources {
            if self.armies[source] < 1.0 {
                continue;
            }
            let s = (self.armies[source] - 1.0) * self.rules.attack;
            if self.armies[target] > s {
                self.armies[target] -= s;
                self.armies[source] = 1.0;
            } else {
                self.armies[source] = 1.0 + (s - self.armies[target]) / self.rules.attack;
                self.owners[target] = Some(self.turn);
                return self.share_out(target, sources);
            }
        }
    }

    fn share_out(&mut self, target: usize, sources: &[usize]) {
        let pool = sources
            .iter()
            .fold(self.capacity(target) * self.rules.benefit, |sum, &s| {
                sum + self.armies[s]
            });
        let total = sources
            .iter()
            .fold(self.need(target), |sum, &s| sum + self.need(s));
        if total == 0.0 {
            self.armies[target] = 0.0;
            for &source in sources {
                self.armies[source] = pool / sources.len() as f64;
            }
        } else if pool > total && !self.is_inland(target) {
            self.armies[target] = pool - total + self.need(target);
            for &source in sources {
                self.armies[source] = self.need(source);
            }
        } else {
            let f = pool / total;
            self.armies[target] = self.need(target) * f;
            for &source in sources {
                self.armies[source] = self.need(source) * f;
            }
        }
    }

    /// Simple Robot's move for the seat on turn.
    pub fn simple_move(&self) -> Move {
        let mut candidates = Vec::new();
        for c in self.own_countries() {
            let a = self.armies[c] * self.rules.attack;
            for enemy in self.enemies(c) {
                if self.armies[enemy] < a {
                    candidates.push(((enemy, c), a / self.armies[enemy] * self.sizes[enemy]));
                }
            }
        }
        best(candidates).map_or(Move::Pass, |(enemy, c)| Move::attack(id(enemy), [id(c)]))
    }

    /// Basic Robot's move for the seat on turn.
    pub fn basic_move(&mut self) -> Move {
        let gather = |target: usize, sources: Vec<usize>| {
            Move::gather(id(target), sources.into_iter().map(id))
        };
        let own = self.own_countries();
        if own.is_empty() {
            return Move::Pass;
        }
        if let Some(target) = self.basic_target() {
            return Move::attack(id(target), self.own_neighbours(target).into_iter().map(id));
        }

        let convoy = self.convoys[self.turn]
            .take()
            .filter(|&c| self.is_own(c) && self.is_inland(c));
        if let Some(stop) = convoy.and_then(|convoy| self.next_stop(convoy)) {
            self.convoys[self.turn] = self.is_inland(stop).then_some(stop);
            return gather(stop, self.inland_neighbours(stop));
        }

        let inland_armies = |c: usize| {
            self.inland_neighbours(c)
                .iter()
                .map(|&n| self.armies[n])
                .sum()
        };
        let inland = own.iter().filter(|&&c| self.is_inland(c));
        if let Some(muster) = best(inland.map(|&c| (c, inland_armies(c)))) {
            self.convoys[self.turn] = Some(muster);
            return gather(muster, self.inland_neighbours(muster));
        }

        let spare_armies = |c: usize| self.own_neighbours(c).iter().map(|&n| self.spare(n)).sum();
        self.convoys[self.turn] = best(own.iter().map(|&c| (c, spare_armies(c))));
        self.convoys[self.turn].map_or(Move::Pass, |target| {
            gather(target, self.own_neighbours(target))
        })
    }

    fn basic_target(&self) -> Option<usize> {
        let mut candidates = Vec::new();
        for target in (0..self.owners.len()).filter(|&c| !self.is_own(c)) {
            let own = self.own_neighbours(target);
            let force = |&n: &usize| {
                if self.enemies(n) == [target] {
                    self.armies[n]
                } else {
                    self.armies[n] / 2.0
                }
            };
            let r = own.iter().map(force).sum::<f64>() / self.armies[target];
            if !own.is_empty() && r * self.rules.attack > 1.1 {
                candidates.push((target, r * self.sizes[target]));
            }
        }
        best(candidates)
    }

    fn next_stop(&self, convoy: usize) -> Option<usize> {
        let mut entered = vec![false; self.owners.len()];
        entered[convoy] = true;
        let mut paths = vec![vec![convoy]];
        while !paths.is_empty() {
            let mut longer = Vec::new();
            for path in &paths {
                for next in self.own_neighbours(path[path.len() - 1]) {
                    if !entered[next] {
                        entered[next] = true;
                        longer.push([&path[..], &[next]].concat());
                    }
                }
            }
            let weight = |path: &[usize]| {
                path[1..]
                    .iter()
                    .map(|&c| self.armies[c].floor())
                    .sum::<f64>()
            };
            let arrived = longer
                .iter()
                .filter(|path| !self.is_inland(path[path.len() - 1]));
            let heaviest = arrived.reduce(|best, path| {
                if weight(path) > weight(best) {
                    path
                } else {
                    best
                }
            });
            if let Some(path) = heaviest {
                return Some(path[1]);
            }
            paths = longer;
        }
        None
    }
}
