//! What each ship could set out to do, and which ship should do what.

use std::fmt;

use grab_robot_api::archipelago::prelude::*;

use super::forecast::wait_for;
use super::voyage::{self, TICKS};
use super::worth::Appraiser;

/// What a ship does when it gets beside an errand's land.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Purpose {
    /// Discovers it or claims it.
    Visit,
    /// Loads this many goods for a contract.
    Load(u8),
    /// Fills a contract.
    Deliver,
    /// Gets rid of goods that are in the way of a contract.
    Unload,
    /// Waits for a contract to turn up.
    StandBy,
}

impl fmt::Display for Purpose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Purpose::Visit => "visit",
            Purpose::Load(_) => "load at",
            Purpose::Deliver => "deliver to",
            Purpose::Unload => "unload at",
            Purpose::StandBy => "stand by",
        })
    }
}

/// The next leg of something worth doing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Errand {
    pub(super) purpose: Purpose,
    /// What the ship must get beside.
    pub(super) land: Tile,
    /// The fort or island where it all ends. One ship for each is enough.
    goal: Tile,
    /// What it is worth on getting there.
    pub(super) worth: f64,
    /// The ticks after this turn before which there is no use in getting there.
    ready: usize,
    /// What it is worth from where the ship is.
    pub(super) appeal: f64,
}

impl Errand {
    /// What it is worth to a ship that ends this turn on a tile.
    #[inline]
    pub(super) fn worth_from(&self, appraiser: &Appraiser, kind: ShipKind, tile: Tile) -> f64 {
        self.worth * appraiser.discount(voyage::ticks(kind, tile, self.land).max(self.ready))
    }
}

/// A ship and the errands that no other ship has taken, the most appealing first.
pub(super) struct Orders<'a> {
    pub(super) ship: &'a Ship,
    pub(super) errands: Vec<Errand>,
}

impl Orders<'_> {
    /// Whether the ship lies in the harbour that one of its deliveries is for.
    pub(super) fn delivers_here(&self) -> bool {
        self.errands.iter().any(|errand| {
            errand.purpose == Purpose::Deliver && self.ship.at.side_of(errand.land).is_some()
        })
    }
}

/// Gives the most appealing errand of all to its ship, then the best that is left to another, and so on.
pub(super) fn share_out<'a>(appraiser: &Appraiser<'a>) -> Vec<Orders<'a>> {
    let view = appraiser.view;
    let islands = appraiser.islands();
    let orders = |ship| Orders {
        ship,
        errands: Planner { appraiser, ship }.errands(&islands),
    };
    let mut fleet: Vec<_> = view.fleet(view.me()).map(orders).collect();
    let appeal = |orders: &Orders| orders.errands.first().map_or(0.0, |errand| errand.appeal);
    for served in 0..fleet.len() {
        fleet[served..].sort_by(|a, b| appeal(b).total_cmp(&appeal(a)));
        let Some(&Errand { goal, .. }) = fleet[served].errands.first() else {
            break;
        };
        for (place, other) in fleet.iter_mut().enumerate() {
            if place != served {
                other.errands.retain(|errand| errand.goal != goal);
            }
        }
    }
    fleet
}

struct Planner<'a> {
    appraiser: &'a Appraiser<'a>,
    ship: &'a Ship,
}

impl Planner<'_> {
    fn errands(&self, islands: &[(Tile, f64)]) -> Vec<Errand> {
        let view = self.appraiser.view;
        let team = self.ship.team;
        let mut errands: Vec<_> = islands
            .iter()
            .map(|&(at, worth)| self.errand(Purpose::Visit, at, at, worth, 0))
            .collect();
        let open = view
            .open_contracts()
            .filter(|it| it.amount <= self.ship.kind.hold() && !view.serves(team, it.port));
        errands.extend(open.filter_map(|contract| self.trade(contract)));
        // A ship with useless cargo stands by where it can put that back.
        let posts = view
            .resources_of(team)
            .filter(|it| self.ship.cargo.is_none_or(|cargo| cargo.good == it.good));
        errands.extend(posts.map(|it| {
            self.errand(
                Purpose::StandBy,
                it.at,
                it.at,
                self.appraiser.weights.stand_by,
                0,
            )
        }));
        errands.retain(|errand| errand.worth > 0.0);
        errands.sort_by(|a, b| b.appeal.total_cmp(&a.appeal));
        errands
    }

    /// The ticks until the ship can be beside some land, repairs included.
    fn ticks_to(&self, land: Tile) -> usize {
        let Ship {
            kind,
            at,
            condition,
            ..
        } = *self.ship;
        let idle = match condition {
            Condition::Sound => 0,
            Condition::Limping => kind.yard_turns() + 2,
            Condition::InYard(turns) => turns,
        };
        usize::from(idle) * TICKS + voyage::ticks(kind, at, land)
    }

    fn errand(&self, purpose: Purpose, land: Tile, goal: Tile, worth: f64, wait: usize) -> Errand {
        let appeal = worth * self.appraiser.discount(self.ticks_to(land).max(wait));
        // Goods that are there when a turn begins can be loaded before that turn's move.
        Errand {
            purpose,
            land,
            goal,
            worth,
            ready: wait.saturating_sub(TICKS),
            appeal,
        }
    }

    /// The best way to fill a contract: straight to the port, or by way of a store, or by way of two.
    fn trade(&self, contract: &Contract) -> Option<Errand> {
        let view = self.appraiser.view;
        let ship = self.ship;
        let port = contract.port.fort();
        let source = view.resource_of(ship.team, contract.good)?;
        let leg = |from, to| voyage::between(view.chart(), ship.kind, from, to);
        let haul = leg(source.at, port);
        let by_way_of = |purpose, land, wait: usize, onward: usize| {
            let ticks = self.ticks_to(land).max(wait) + onward;
            let worth = self.appraiser.contract(contract, source, ticks)
                * self.appraiser.patience(haul, ticks);
            self.errand(
                purpose,
                land,
                port,
                worth * self.appraiser.discount(onward),
                wait,
            )
        };
        let missing = contract.amount.saturating_sub(ship.carries(contract.good));
        if missing == 0 {
            return Some(by_way_of(Purpose::Deliver, port, 0, 0));
        }
        let fort = ship.team.fort();
        let stored = view.store(ship.team);
        let wait = wait_for(view, source, missing);
        let mut best: Option<Errand> = None;
        let mut offer = |errand: Errand| {
            if best.is_none_or(|best| errand.appeal.total_cmp(&best.appeal).is_ge()) {
                best = Some(errand);
            }
        };
        if let Some(cargo) = ship.cargo
            && cargo.good != contract.good
        {
            // The hold must be cleared first.
            let unload_at = |store| {
                let to_source =
                    leg(store, source.at).max(wait.saturating_sub(self.ticks_to(store)));
                by_way_of(Purpose::Unload, store, 0, to_source + haul)
            };
            if let Some(resource) = view.resource_of(ship.team, cargo.good) {
                offer(unload_at(resource.at));
            }
            if stored.is_none_or(|stored| stored.good == cargo.good) {
                offer(unload_at(fort));
            }
        } else {
            let load = Purpose::Load(missing);
            offer(by_way_of(load, source.at, wait, haul));
            if stored
                .is_some_and(|stored| stored.good == contract.good && stored.quantity >= missing)
            {
                offer(by_way_of(load, fort, 0, leg(fort, port)));
            }
        }
        best
    }
}
