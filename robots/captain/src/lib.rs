//! Captain, the standard Archipelago opponent.
//!
//! It scores the places that its ships could make for, and gives each ship the best one that no other ship has taken.
//! It looks no further ahead than those estimates, and takes no account of its rivals.

mod choices;
mod planner;
mod strategy;
mod tasks;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use grab_robot_api::archipelago::prelude::*;

use self::choices::{Choice, Survey, Targets};
use self::strategy::Strategy;

/// The robot.
#[robot(name = "Captain", description = "Explores, trades and builds, and shies from pirates", default = true, game = Archipelago)]
pub struct Captain {
    /// What it likes best: new islands, contracts or ships.
    #[param(choices = Strategy::NAMES)]
    strategy: String,
    turn: Turn,
}

impl Default for Captain {
    fn default() -> Self {
        Self {
            strategy: Strategy::NAMES[0].to_owned(),
            turn: Turn::default(),
        }
    }
}

/// What Captain remembers between the actions of one turn.
#[derive(Default)]
struct Turn {
    /// The round, and the count of actions that the next view should show.
    clock: (u32, u8),
    /// The ships that have had their orders.
    handled: Vec<ShipKind>,
    /// The targets of those orders.
    taken: Targets,
    /// What is left of the latest orders, the next action last.
    queue: Vec<Action>,
}

impl Robot<Archipelago> for Captain {
    fn plan_move(&mut self, view: &ArchipelagoView) -> Action {
        let fresh = self.turn.clock != (view.round(), view.actions_taken());
        if fresh {
            self.turn = Turn::default();
        }
        self.turn.clock = (view.round(), view.actions_taken() + 1);
        if fresh && let Some(build) = best_build(view) {
            return build;
        }
        view.any_claim()
            .or_else(|| self.turn.next_order(view, Strategy::named(&self.strategy)))
            .unwrap_or(Action::EndTurn)
    }
}

/// Builds the kind of ship that is worth more points, or on a tie the warship.
fn best_build(view: &ArchipelagoView) -> Option<Action> {
    let affordable = ShipKind::BUILDABLE
        .into_iter()
        .filter_map(|kind| Some((kind, view.build_action(kind).ok()?)));
    affordable
        .min_by_key(|&(kind, _)| Reverse(view.build_points(kind)))
        .map(|(_, build)| build)
}

impl Turn {
    fn waiting<'a>(&self, view: &'a ArchipelagoView) -> impl Iterator<Item = &'a Ship> {
        view.fleet(view.me())
            .filter(|ship| ship.can_move() && !self.handled.contains(&ship.kind))
    }

    fn next_order(&mut self, view: &ArchipelagoView, strategy: Strategy) -> Option<Action> {
        // Used for hints, Captain may find that its last action was not the one played.
        if let Some(queued) = self.queue.pop()
            && view.check(&queued).is_ok()
        {
            return Some(queued);
        }
        loop {
            let ship = self.waiting(view).next()?;
            self.queue = match ship.condition {
                Condition::Limping => Vec::from_iter(limp_to_harbour(view, ship)),
                _ => self.orders(view, ship, strategy),
            };
            self.handled.push(ship.kind);
            self.queue.reverse();
            if let Some(action) = self.queue.pop() {
                return Some(action);
            }
        }
    }

    /// The actions of the first waiting ship, which is sound.
    fn orders(&mut self, view: &ArchipelagoView, ship: &Ship, strategy: Strategy) -> Vec<Action> {
        let sound = self
            .waiting(view)
            .filter(|ship| ship.condition == Condition::Sound);
        let mut choices: Vec<_> = sound
            .flat_map(|ship| Survey::new(view, ship, strategy).choices())
            .collect();
        // The sort is stable, so of two choices with equal scores the one listed first wins.
        choices.sort_by(|a, b| b.score.total_cmp(&a.score));
        let chosen = self.share_out(&choices, ship.kind);
        show(&choices, ship.kind, chosen);
        let mut actions = Vec::new();
        let sail = |to| Action::Move {
            ship: ship.kind,
            to,
        };
        let Some(chosen) = chosen else {
            if let Some(to) = view.reach(ship).farthest() {
                actions.push(sail(to));
            }
            return actions;
        };
        self.taken.add(&chosen.targets);
        actions.extend(chosen.first);
        if let Some(to) = chosen.stop {
            actions.push(sail(to));
        }
        let arrives = chosen.stop.unwrap_or(ship.at) == chosen.tile;
        if arrives {
            actions.extend(chosen.last);
        }
        actions
    }

    /// Goes down the ranking, giving each ship the first choice whose targets are still free, as far as `ship`'s.
    fn share_out<'a>(&self, ranking: &'a [Choice], ship: ShipKind) -> Option<&'a Choice> {
        let mut taken = self.taken.clone();
        let mut served = Vec::new();
        for choice in ranking {
            if served.contains(&choice.ship) || taken.overlaps(&choice.targets) {
                continue;
            }
            if choice.ship == ship {
                return Some(choice);
            }
            served.push(choice.ship);
            taken.add(&choice.targets);
        }
        None
    }
}

fn limp_to_harbour(view: &ArchipelagoView, ship: &Ship) -> Option<Action> {
    let free = *view.chart().harbours() - view.occupied();
    // A limping ship's steps all cost the same, so no harbour beyond the one that looks nearest can have fewer.
    let likeliest = free.iter().min_by_key(|harbour| harbour.distance(ship.at));
    let paths = view.paths_to(ship, likeliest);
    let harbour = paths.nearest(free.iter())?;
    note!("{}: limping to {harbour} for repair", ship.kind);
    mark!(harbour, Colour::RED, "repair");
    Some(Action::Move {
        ship: ship.kind,
        to: paths.head_for(harbour)?,
    })
}

/// Shows one ship's ranked destinations, for "see it think".
fn show(ranking: &[Choice], ship: ShipKind, chosen: Option<&Choice>) {
    for (rank, choice) in (1..).zip(ranking.iter().filter(|choice| choice.ship == ship)) {
        let taken = chosen.is_some_and(|chosen| std::ptr::eq(chosen, choice));
        let verdict = if taken { ", chosen" } else { "" };
        note!(
            "{ship} {rank}: {} at {}, {:.2}{verdict}",
            choice.purpose,
            choice.tile,
            choice.score
        );
        mark!(
            choice.tile,
            if taken { Colour::GREEN } else { Colour::YELLOW },
            "{rank}"
        );
    }
    if chosen.is_none() {
        note!("{ship}: nothing to do, so roaming");
    }
}
