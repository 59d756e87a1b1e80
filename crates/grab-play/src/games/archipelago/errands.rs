//! What a ship could usefully do next, and where. Goals and the reasons for hints are both drawn from this.

use archipelago_core::{
    Action, ArchipelagoView, Cargo, Condition, Contract, Good, Market, Port, Ship, Team, Tile,
    TileSet,
};
use grab_game::View;

use super::passage::{Steps, berths, usual_turns};

/// An open contract that a team could fill.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Deal {
    /// Who wants the goods.
    pub port: Port,
    /// What it wants.
    pub cargo: Cargo,
    /// What the delivery earns.
    pub points: i32,
}

impl Deal {
    /// What a contract is to a team, unless the team may not fill it.
    pub fn of(view: &ArchipelagoView, team: Team, contract: &Contract) -> Option<Self> {
        if view.serves(team, contract.port) {
            return None;
        }
        let source = view.route_source(team, contract.good)?;
        let length = view.route_length(source, contract.port) as i32;
        Some(Self {
            port: contract.port,
            cargo: Cargo {
                good: contract.good,
                quantity: contract.amount,
            },
            points: length + view.first_delivery_bonus(contract.port),
        })
    }

    /// Those that fit into a ship's hold.
    pub(super) fn all_for(view: &ArchipelagoView, ship: &Ship) -> impl Iterator<Item = Self> {
        view.open_contracts()
            .filter(|contract| contract.amount <= ship.kind.hold())
            .filter_map(|contract| Self::of(view, ship.team, contract))
    }
}

/// What an errand is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    /// Getting a limping ship into a harbour.
    Repair,
    /// Bringing the cargo to the port that wants it.
    Deliver(Deal),
    /// Loading this cargo for a deal: what the port wants, or else what the market takes for that.
    Fetch(Deal, Cargo),
    /// Trading the cargo at the market for what a port wants.
    Barter(Deal),
    /// Getting rid of a cargo that is in the way of this deal.
    Unload(Deal),
    /// Claiming a resource that has been found.
    Claim(Good),
    /// Seeing what an island is.
    Explore,
}

/// A place that a ship has a reason to sail to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Errand {
    /// The ship, as it is now.
    pub ship: Ship,
    /// The island, fort or harbour.
    pub place: Tile,
    /// Why.
    pub purpose: Purpose,
    /// How far it is.
    pub steps: u8,
}

impl Errand {
    /// All of a ship's errands, the most pressing first.
    pub(super) fn all_for(view: &ArchipelagoView, ship: &Ship) -> Vec<Self> {
        let steps = Steps::counted_from(view.chart(), TileSet::from_iter([ship.at]));
        let mut errands = Vec::new();
        for (place, purpose) in places(view, ship) {
            if let Some(steps) = steps.to_nearest(berths(view, ship, place)) {
                errands.push(Self {
                    ship: *ship,
                    place,
                    purpose,
                    steps,
                });
            }
        }
        errands.sort_by_key(|errand| errand.rank(view));
        errands
    }

    /// Orders errands: the lower, the more pressing. It is the distance, with a head start for what earns more.
    pub(super) fn rank(&self, view: &ArchipelagoView) -> i32 {
        let steps = i32::from(self.steps);
        match self.purpose {
            Purpose::Deliver(deal) => steps - 20 - deal.points / 2,
            Purpose::Repair => steps,
            Purpose::Barter(deal) => steps - deal.points / 2,
            Purpose::Fetch(deal, _) => {
                let turns_on_the_way = usual_turns(&self.ship, self.steps);
                let wait = self.turns_to_stock(view).saturating_sub(turns_on_the_way);
                steps + 5 + 3 * wait as i32 - deal.points / 2
            }
            Purpose::Unload(deal) => steps + 20 - deal.points / 2,
            Purpose::Claim(_) => steps + 22,
            Purpose::Explore => steps + 26,
        }
    }

    /// Whether it will probably earn its points before the game ends.
    pub(super) fn is_in_time(&self, view: &ArchipelagoView) -> bool {
        let turns_for = |from: Tile, to: Tile| usual_turns(&self.ship, from.distance(to));
        let turns_there = usual_turns(&self.ship, self.steps);
        let turns_onward = match self.purpose {
            Purpose::Deliver(_) | Purpose::Claim(_) | Purpose::Explore => 0,
            Purpose::Repair => 1,
            Purpose::Fetch(deal, load) if load != deal.cargo => {
                turns_for(self.place, Market::FORT) + turns_for(Market::FORT, deal.port.fort())
            }
            Purpose::Fetch(deal, _) | Purpose::Barter(deal) | Purpose::Unload(deal) => {
                turns_for(self.place, deal.port.fort())
            }
        };
        let later_turns = view.options().last_round().saturating_sub(view.round());
        let turns_left = later_turns + u32::from(self.ship.can_move());
        turns_there.max(self.turns_to_stock(view)) + turns_onward <= turns_left
    }

    /// The turns until the resource has made what the ship is to fetch.
    pub(super) fn turns_to_stock(&self, view: &ArchipelagoView) -> u32 {
        let Purpose::Fetch(_, load) = self.purpose else {
            return 0;
        };
        let Some(source) = view.resource_at(self.place) else {
            return 0;
        };
        let at_hand = source.stock + self.ship.carries(source.good);
        let missing = load.quantity.saturating_sub(at_hand);
        missing.div_ceil(source.production).into()
    }

    /// The action that does the errand, if the ship's team is on turn and the ship can do it where it lies.
    pub(crate) fn action_here(&self, view: &ArchipelagoView) -> Option<Action> {
        if view.turn() != Some(self.ship.team.seat()) {
            return None;
        }
        let ship = self.ship.kind;
        let side = self.ship.at.side_of(self.place)?;
        let action = match self.purpose {
            Purpose::Repair | Purpose::Explore => return None,
            Purpose::Deliver(_) => Action::Deliver { ship },
            Purpose::Claim(_) => Action::Claim { ship, side },
            Purpose::Barter(deal) => Action::Barter {
                ship,
                good: deal.cargo.good,
            },
            Purpose::Fetch(_, load) => Action::Load {
                ship,
                side,
                quantity: load.quantity - self.ship.carries(load.good),
            },
            Purpose::Unload(_) => Action::Unload {
                ship,
                side,
                quantity: self.ship.cargo?.quantity,
            },
        };
        view.check(&action).ok()?;
        Some(action)
    }
}

fn places(view: &ArchipelagoView, ship: &Ship) -> Vec<(Tile, Purpose)> {
    let is_limping = ship.condition == Condition::Limping;
    let is_lacking = |good| view.resource_of(ship.team, good).is_none();
    let mut places = Vec::new();
    for resource in view.resources() {
        let is_in_range = !is_limping || ship.at.side_of(resource.at).is_some();
        if resource.owner.is_none() && is_lacking(resource.good) && is_in_range {
            places.push((resource.at, Purpose::Claim(resource.good)));
        }
    }
    if is_limping {
        let free = *view.chart().harbours() - view.occupied();
        places.extend(free.iter().map(|harbour| (harbour, Purpose::Repair)));
        return places;
    }
    places.extend(Deal::all_for(view, ship).filter_map(|deal| next_stop(view, ship, deal)));
    let deck = view.deck();
    let may_be_found = |good| is_lacking(good) && deck.cards(good) > 0;
    if Good::ALL.into_iter().any(may_be_found) {
        let islands = view.unexplored().iter();
        places.extend(islands.map(|&island| (island, Purpose::Explore)));
    }
    places
}

/// Where a ship must go next for a deal.
fn next_stop(view: &ArchipelagoView, ship: &Ship, deal: Deal) -> Option<(Tile, Purpose)> {
    let wanted = deal.cargo;
    if ship.carries(wanted.good) >= wanted.quantity {
        return Some((deal.port.fort(), Purpose::Deliver(deal)));
    }
    let is_made = view.resource_of(ship.team, wanted.good).is_some();
    let price = Market::price_of(wanted.quantity);
    if !is_made && ship.cargo.is_some_and(|aboard| aboard.quantity >= price) {
        return Some((Market::FORT, Purpose::Barter(deal)));
    }
    let load = if is_made {
        wanted
    } else {
        payment(view, ship, price)?
    };
    let source = view.resource_of(ship.team, load.good)?;
    match ship.cargo {
        Some(aboard) if aboard.good != load.good => {
            let store = view.resource_of(ship.team, aboard.good)?;
            Some((store.at, Purpose::Unload(deal)))
        }
        _ => Some((source.at, Purpose::Fetch(deal, load))),
    }
}

/// The goods that a ship can most easily bring to the market, if so many fit into it.
fn payment(view: &ArchipelagoView, ship: &Ship, quantity: u8) -> Option<Cargo> {
    if quantity > ship.kind.hold() {
        return None;
    }
    let source = view.resources_of(ship.team).min_by_key(|resource| {
        let missing = quantity.saturating_sub(resource.stock);
        let detour = ship.at.distance(resource.at) + resource.at.distance(Market::FORT);
        (ship.carries(resource.good) == 0, missing, detour)
    })?;
    Some(Cargo {
        good: source.good,
        quantity,
    })
}
