//! The rules as plainly as they can be written, with a flood fill for every question. It shares no code with the engine.

use std::collections::{BTreeMap, BTreeSet};

use dots_core::{Effect, Point, Rules, Side};

type At = (i32, i32);
type Set = BTreeSet<At>;

const BESIDE: &[At] = &[(0, -1), (1, 0), (0, 1), (-1, 0)];
const AROUND: &[At] = &[
    (0, -1),
    (1, 0),
    (0, 1),
    (-1, 0),
    (1, 1),
    (1, -1),
    (-1, 1),
    (-1, -1),
];

fn flood(seeds: impl IntoIterator<Item = At>, steps: &[At], open: impl Fn(At) -> bool) -> Set {
    let mut reached = Set::new();
    let mut pending = Vec::from_iter(seeds);
    while let Some((x, y)) = pending.pop() {
        if open((x, y)) && reached.insert((x, y)) {
            pending.extend(steps.iter().map(|(dx, dy)| (x + dx, y + dy)));
        }
    }
    reached
}

fn beside((x, y): At) -> impl Iterator<Item = At> {
    BESIDE.iter().map(move |(dx, dy)| (x + dx, y + dy))
}

pub(crate) fn at(point: Point) -> At {
    (point.x.into(), point.y.into())
}

pub(crate) struct Naive {
    rules: Rules,
    size: At,
    pub(crate) dots: BTreeMap<At, Side>,
    pub(crate) bases: BTreeMap<At, Side>,
}

impl Naive {
    pub(crate) fn new(rules: Rules, width: u8, height: u8) -> Self {
        Self {
            rules,
            size: (width.into(), height.into()),
            dots: BTreeMap::new(),
            bases: BTreeMap::new(),
        }
    }

    pub(crate) fn place(&mut self, side: Side, dot: At) -> Effect {
        self.dots.insert(dot, side);
        let classic = self.rules == Rules::Classic;
        let encircled = self.capture(side, |pocket| {
            !classic || beside(dot).any(|next| pocket.contains(&next))
        });
        let trapped =
            classic && !encircled && self.capture(side.opponent(), |pocket| pocket.contains(&dot));
        if !classic
            && self
                .points()
                .all(|at| self.dots.contains_key(&at) || self.bases.contains_key(&at))
        {
            self.capture(side.opponent(), |_| true);
        }
        match (encircled, trapped) {
            (true, _) => Effect::Encircled,
            (_, true) => Effect::Trapped,
            _ => Effect::Quiet,
        }
    }

    pub(crate) fn captures(&self, side: Side) -> u32 {
        self.bases
            .iter()
            .filter(|&(at, &owner)| owner == side && self.dots.get(at) == Some(&side.opponent()))
            .count() as u32
    }

    pub(crate) fn area(&self, side: Side) -> u32 {
        self.bases.values().filter(|&&owner| owner == side).count() as u32
    }

    pub(crate) fn scores_if_grounded(&self, side: Side) -> [u32; 2] {
        let held = |at| self.is_live(side, at) || self.bases.get(&at) == Some(&side);
        let grounded = flood(self.points().filter(|&at| self.is_edge(at)), BESIDE, held);
        let mut scores = Side::BOTH.map(|side| self.captures(side));
        for (at, &owner) in self
            .dots
            .iter()
            .filter(|&(&at, _)| held(at) && !grounded.contains(&at))
        {
            if owner == side {
                scores[side.opponent().index()] += 1;
            } else {
                assert_eq!(self.bases[at], side);
                scores[side.index()] -= 1;
            }
        }
        scores
    }

    pub(crate) fn pockets(&self, side: Side) -> Vec<Set> {
        let open = |at| self.contains(at) && !self.is_live(side, at);
        let mut seen = flood(self.points().filter(|&at| self.is_edge(at)), BESIDE, open);
        let mut pockets = Vec::new();
        for seed in self.points() {
            if open(seed) && !seen.contains(&seed) {
                let pocket = flood([seed], BESIDE, open);
                seen.extend(&pocket);
                pockets.push(pocket);
            }
        }
        pockets
    }

    fn capture(&mut self, side: Side, eligible: impl Fn(&Set) -> bool) -> bool {
        let mut pockets = self.pockets(side);
        pockets.retain(|pocket| {
            eligible(pocket) && pocket.iter().any(|&at| self.is_live(side.opponent(), at))
        });
        for pocket in &pockets {
            let base = if self.rules == Rules::Classic {
                self.inside_chain(pocket)
            } else {
                pocket.clone()
            };
            self.bases.extend(base.into_iter().map(|at| (at, side)));
        }
        !pockets.is_empty()
    }

    /// The pocket, and whatever it cuts off from the outside, by itself or with the help of any one dot.
    fn inside_chain(&self, pocket: &Set) -> Set {
        let mut inside = pocket.clone();
        let wall: Set = pocket
            .iter()
            .flat_map(|&at| beside(at))
            .filter(|at| !pocket.contains(at))
            .collect();
        for cut in wall {
            let open = |at| self.contains(at) && !pocket.contains(&at) && at != cut;
            let outside = flood(self.points().filter(|&at| self.is_edge(at)), AROUND, open);
            inside.extend(
                self.points()
                    .filter(|&at| at != cut && !outside.contains(&at)),
            );
        }
        inside
    }

    fn points(&self) -> impl Iterator<Item = At> + use<> {
        let (width, height) = self.size;
        (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
    }

    fn contains(&self, (x, y): At) -> bool {
        (0..self.size.0).contains(&x) && (0..self.size.1).contains(&y)
    }

    fn is_edge(&self, at: At) -> bool {
        beside(at).any(|next| !self.contains(next))
    }

    fn is_live(&self, side: Side, at: At) -> bool {
        self.dots.get(&at) == Some(&side) && !self.bases.contains_key(&at)
    }
}
