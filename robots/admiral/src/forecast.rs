//! What the routes already laid will lead to: stocks, points and the end of the game.

use grab_robot_api::archipelago::prelude::*;

use super::voyage::TICKS;

/// The ticks until a resource has that many goods, allowing for what its routes take.
pub(super) fn wait_for(view: &ArchipelagoView, source: &Resource, amount: u8) -> usize {
    if source.stock >= amount {
        return 0;
    }
    let own = view
        .contracts()
        .iter()
        .filter(|it| it.good == source.good && it.holder() == source.owner);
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
    let round = (view.round() + last - 1).min(LAST_ROUND);
    let chance = routes
        .map(|(upkeeps, route)| view.route_survival(route, upkeeps.into()))
        .product();
    Some((round, chance))
}
