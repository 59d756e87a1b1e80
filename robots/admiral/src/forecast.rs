//! What the routes already laid will lead to: stocks, points and the end of the game.

use grab_robot_api::archipelago::prelude::*;

use super::voyage::{self, TICKS};

/// The ticks until a resource has that many goods, for a ship that can be there in `arrival` ticks. It allows for what
/// the resource's routes take, and for the tax ship if that comes first.
pub(super) fn wait_for(
    view: &ArchipelagoView,
    source: &Resource,
    amount: u8,
    arrival: usize,
) -> usize {
    let untaxed = wait_untaxed(view, source, amount);
    let Some(taxed_in) = tax_ships_arrival(view, source.at) else {
        return untaxed;
    };
    if taxed_in >= untaxed.max(arrival) {
        return untaxed;
    }
    let turns = (taxed_in / TICKS) as u8;
    let stock = STORE_LIMIT.min(source.stock + source.production * turns);
    let mut taxed = *source;
    taxed.stock = stock - TaxShip::tax_on(stock);
    taxed_in + wait_untaxed(view, &taxed, amount)
}

/// The ticks until the tax ship takes from a store, if it is on its way there and is likely to get there.
pub(super) fn tax_ships_arrival(view: &ArchipelagoView, store: Tile) -> Option<usize> {
    let tax_ship = view.tax_ship()?;
    let ticks = voyage::ticks(TaxShip::KIND, tax_ship.at, store);
    let is_coming =
        tax_ship.target == Some(store) && ticks <= usize::from(tax_ship.moves_left) * TICKS;
    is_coming.then_some(ticks)
}

fn wait_untaxed(view: &ArchipelagoView, source: &Resource, amount: u8) -> usize {
    if source.stock >= amount {
        return 0;
    }
    let own = view.contracts().iter().filter(|it| {
        it.good == source.good && it.holder() == source.owner && !view.is_from_market(it)
    });
    let upkeeps = own.filter_map(|contract| active_route(contract).map(|(upkeeps, _)| upkeeps));
    let mut stock = source.stock;
    let mut turn = 0;
    while stock < amount && turn <= STORE_LIMIT + Contract::UPKEEPS {
        let taken = upkeeps.clone().filter(|&left| left > turn).count() as u8;
        stock = (stock + source.production).saturating_sub(taken);
        turn += 1;
    }
    usize::from(turn) * TICKS
}

/// The upkeeps to go and the route of an active contract.
pub(super) fn active_route(contract: &Contract) -> Option<(u8, &[Tile])> {
    match &contract.stage {
        Stage::Active { upkeeps, route, .. } => Some((*upkeeps, route)),
        _ => None,
    }
}

/// A team's points, less what whirlpools can be expected to take back.
pub(super) fn lasting_points(view: &ArchipelagoView, team: Team) -> f64 {
    let at_risk = view
        .contracts_of(team)
        .filter_map(active_route)
        .map(|(upkeeps, route)| {
            route.len().saturating_sub(1) as f64
                * (1.0 - view.route_survival(route, upkeeps.into()))
        });
    f64::from(view.points(team)) - at_risk.sum::<f64>()
}

/// For a team that has delivered to every port: the round in which it would end the game, and the chance that it does.
pub(super) fn ending_by(view: &ArchipelagoView, team: Team) -> Option<(u32, f64)> {
    if view.contracts_of(team).count() != Port::ALL.len() {
        return None;
    }
    let routes = view.contracts_of(team).filter_map(active_route);
    let last = routes
        .clone()
        .map(|(upkeeps, _)| u32::from(upkeeps))
        .max()?;
    let round = (view.round() + last - 1).min(view.options().last_round());
    let chance = routes
        .map(|(upkeeps, route)| view.route_survival(route, upkeeps.into()))
        .product();
    Some((round, chance))
}
