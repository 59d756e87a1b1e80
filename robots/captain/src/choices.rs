//! The places that one ship could make for, and what each is worth.

use grab_robot_api::archipelago::prelude::*;

use super::planner::tasks;
use super::strategy::Strategy;
use super::tasks::{Purpose, Target, Task};

/// How many choices of each purpose a ship keeps.
const KEPT: usize = 3;
/// The risk from a pirate, by its distance.
const RISK: [f64; 6] = [1.0, 1.0, 0.875, 0.4, 0.375, 0.125];
/// The share of a choice's worth that a risk of 1 takes away.
const CAUTION: f64 = 2.0 / 3.0;
/// The same for a task once the market is open, when any full store can make good a stolen cargo.
const MERCHANTS_CAUTION: f64 = 0.25;

/// The targets of one choice, or of several.
#[derive(Clone, Debug, Default)]
pub(super) struct Targets(Vec<Target>);

impl Targets {
    pub(super) fn overlaps(&self, other: &Targets) -> bool {
        self.0.iter().any(|target| other.0.contains(target))
    }

    pub(super) fn add(&mut self, other: &Targets) {
        self.0.extend(&other.0);
    }
}

/// A destination for a ship.
#[derive(Clone, Debug)]
pub(super) struct Choice {
    pub(super) ship: ShipKind,
    pub(super) purpose: Purpose,
    pub(super) tile: Tile,
    /// Where the ship would move to in this turn, if it would move at all.
    pub(super) stop: Option<Tile>,
    pub(super) score: f64,
    pub(super) targets: Targets,
    /// What the ship does before it sails.
    pub(super) first: Option<Action>,
    /// What it does if it arrives.
    pub(super) last: Option<Action>,
}

/// One ship's outlook.
pub(super) struct Survey<'a> {
    view: &'a ArchipelagoView,
    ship: &'a Ship,
    /// The sea tiles beside land worth visiting, with that worth, in reading order.
    landings: Vec<(Tile, f64)>,
    tasks: Vec<Task>,
}

impl<'a> Survey<'a> {
    pub(super) fn new(view: &'a ArchipelagoView, ship: &'a Ship, strategy: Strategy) -> Self {
        Survey {
            view,
            ship,
            landings: landings(view, strategy),
            tasks: tasks(view, ship, strategy),
        }
    }

    /// The best few choices of each purpose.
    pub(super) fn choices(self) -> Vec<Choice> {
        if self.landings.is_empty() && self.tasks.is_empty() {
            return Vec::new();
        }
        let mut paths = self.view.reach(self.ship);
        let mut choices = self.explore(&mut paths);
        paths.extend(
            self.tasks
                .iter()
                .flat_map(|task| self.view.chart().shore(task.place)),
        );
        for purpose in Purpose::OF_TASKS {
            let tasks = self.tasks.iter().filter(|task| task.purpose == purpose);
            choices.extend(best_by_target(
                tasks.filter_map(|task| self.trade(task, &paths)).collect(),
            ));
        }
        choices
    }

    /// Where the ship would stop on its way to a tile, and the risk there.
    fn approach(&self, paths: &Paths, tile: Tile) -> (Option<Tile>, f64) {
        let stop = paths.head_for(tile);
        let rest = stop.unwrap_or(self.ship.at);
        if self.view.chart().harbours().contains(rest) {
            return (stop, 0.0);
        }
        let threats = self
            .view
            .pirates()
            .iter()
            .filter(|pirate| pirate.condition != Condition::Limping);
        let risk: f64 = threats
            .filter_map(|pirate| RISK.get(usize::from(pirate.at.distance(rest))))
            .sum();
        (stop, risk.min(1.0))
    }

    /// The landings with the best score. They are tried from the most promising, and the search for paths goes only
    /// as far as a landing that could still win.
    fn explore(&self, paths: &mut Paths) -> Vec<Choice> {
        let budget = f64::from(self.ship.kind.budget());
        let reachable = *paths.reachable();
        let delay = |tile, cost: u16| {
            if reachable.contains(tile) {
                1.0
            } else {
                1.0 + f64::from(cost) / budget
            }
        };
        let upper_bound = |&(tile, worth): &(Tile, f64)| {
            (worth / delay(tile, paths.least_cost(tile)), tile, worth)
        };
        let mut upper_bounds: Vec<_> = self.landings.iter().map(upper_bound).collect();
        let mut best: Vec<(f64, Tile, Option<Tile>)> = Vec::new();
        while let Some(place) =
            (0..upper_bounds.len()).max_by(|&a, &b| upper_bounds[a].0.total_cmp(&upper_bounds[b].0))
        {
            let (_, tile, worth) = upper_bounds.swap_remove(place);
            paths.extend([tile]);
            let Some(cost) = paths.cost(tile) else {
                continue;
            };
            let (stop, risk) = self.approach(paths, tile);
            let score = worth / delay(tile, cost) * (1.0 - CAUTION * risk);
            best.retain(|&(other, ..)| other >= score);
            if best.first().is_none_or(|&(other, ..)| other == score) {
                best.push((score, tile, stop));
                upper_bounds.retain(|&(upper_bound, ..)| upper_bound >= score);
            }
        }
        best.sort_by_key(|&(_, tile, _)| tile);
        let choice = |&(score, tile, stop): &(f64, Tile, _)| {
            let finds = tile.beside().map(|(_, land)| land).filter(|&land| {
                self.view.unexplored().contains(&land) || self.view.resource_at(land).is_some()
            });
            let targets = Targets(finds.map(Target::Island).collect());
            Choice {
                ship: self.ship.kind,
                purpose: Purpose::Explore,
                tile,
                stop,
                score,
                targets,
                first: None,
                last: None,
            }
        };
        best.iter().take(KEPT).map(choice).collect()
    }

    /// The best tile for a task.
    fn trade(&self, task: &Task, paths: &Paths) -> Option<Choice> {
        let Task {
            purpose,
            prize,
            turns_after,
            ..
        } = *task;
        let budget = self.ship.kind.budget();
        let caution = if self.view.is_market_open() {
            MERCHANTS_CAUTION
        } else {
            CAUTION
        };
        let scored = self.view.chart().shore(task.place).filter_map(|tile| {
            let cost = paths.cost(tile)?;
            if purpose == Purpose::Collect && paths.steps(tile).is_none_or(|steps| steps < 2) {
                return None;
            }
            let at_once = paths.reachable().contains(tile) || tile == self.ship.at;
            let turns = if at_once {
                1
            } else {
                cost.div_ceil(budget).max(2)
            };
            let (stop, risk) = self.approach(paths, tile);
            let score = prize / (f64::from(turns) + turns_after) - caution * risk * prize;
            Some((score, tile, stop))
        });
        let (score, tile, stop) = scored.min_by(|a, b| b.0.total_cmp(&a.0))?;
        Some(Choice {
            ship: self.ship.kind,
            purpose,
            tile,
            stop,
            score,
            targets: Targets(vec![task.target]),
            first: task.first,
            last: task.last,
        })
    }
}

/// The best choice for each target, and of those the best few.
fn best_by_target(mut choices: Vec<Choice>) -> Vec<Choice> {
    choices.sort_by(|a, b| b.score.total_cmp(&a.score).then(a.tile.cmp(&b.tile)));
    let mut kept: Vec<Choice> = Vec::new();
    for choice in choices {
        if kept.len() < KEPT
            && !kept
                .iter()
                .any(|better| better.targets.overlaps(&choice.targets))
        {
            kept.push(choice);
        }
    }
    kept
}

fn landings(view: &ArchipelagoView, strategy: Strategy) -> Vec<(Tile, f64)> {
    let me = view.me();
    let deck = view.deck();
    let bonus = view.ownership_bonus(me);
    let worth = Good::ALL.map(|good| {
        if view.resource_of(me, good).is_some() {
            return 0.0;
        }
        let mut usefulness = if Good::MATERIALS.contains(&good) {
            strategy.material
        } else {
            1.0
        };
        if view
            .open_contracts()
            .any(|it| it.good == good && !view.serves(me, it.port))
        {
            usefulness += strategy.demand;
        }
        strategy.curiosity * (f64::from(view.claim_points(good) + bonus) + usefulness)
    });
    let in_deck: f64 = Good::ALL
        .iter()
        .map(|&good| worth[good as usize] * deck.cards(good) as f64)
        .sum();
    let unexplored = view
        .unexplored()
        .iter()
        .map(|&island| (island, in_deck / deck.size() as f64));
    let unclaimed = view
        .resources()
        .iter()
        .filter(|it| it.owner.is_none())
        .map(|it| (it.at, worth[it.good as usize]));
    let mut prizes = unexplored
        .chain(unclaimed)
        .filter(|&(_, worth)| worth > 0.0)
        .peekable();
    if prizes.peek().is_none() {
        return Vec::new();
    }
    let mut shores = TileSet::default();
    let mut totals = TileMap::filled(0.0);
    for (land, worth) in prizes {
        for tile in view.chart().shore(land) {
            shores.insert(tile);
            totals[tile] += worth;
        }
    }
    shores.iter().map(|tile| (tile, totals[tile])).collect()
}
