//! Random play for tests. Pure chance would never fill a contract, so ships lean towards useful places.

use grab_game::Rng;

use crate::{Action, ArchipelagoView, Condition, Market, Port, Ship, Tile};

/// How often any legal action at all is taken.
const ANY_ACTION_CHANCE: f64 = 0.1;

pub(crate) fn action(view: &ArchipelagoView, rng: &mut Rng) -> Action {
    let legal = view.legal_actions();
    let chosen = if rng.chance(ANY_ACTION_CHANCE) {
        rng.pick(&legal).copied()
    } else {
        useful_action(view, &legal, rng)
    };
    chosen.unwrap_or(Action::EndTurn)
}

fn useful_action(view: &ArchipelagoView, legal: &[Action], rng: &mut Rng) -> Option<Action> {
    let useful = |action: &&Action| match **action {
        Action::Claim { .. } | Action::Deliver { .. } | Action::Build { .. } => true,
        Action::Gift { .. } => true,
        Action::Barter { good, .. } => view.open_contracts().any(|it| it.good == good),
        Action::Load { ship, side, .. } => {
            let source = view
                .ship(view.me(), ship)
                .and_then(|ship| view.resource_at(ship.at.step(side)?));
            source.is_some_and(|source| {
                view.open_contracts()
                    .any(|contract| contract.good == source.good)
            })
        }
        _ => false,
    };
    if let Some(&action) = legal.iter().rfind(useful) {
        return Some(action);
    }
    let ship = view.fleet(view.me()).find(|ship| ship.can_move())?;
    let goals: Vec<_> = landmarks(view, ship)
        .into_iter()
        .flat_map(|land| view.chart().shore(land))
        .collect();
    let paths = view.paths_to(ship, goals.iter().copied());
    let to = paths.nearest(goals).and_then(|goal| paths.head_for(goal));
    let anywhere = || rng.pick(&Vec::from_iter(paths.reachable().iter())).copied();
    Some(Action::Move {
        ship: ship.kind,
        to: to.or_else(anywhere)?,
    })
}

/// The forts and islands that a ship has some reason to visit.
fn landmarks(view: &ArchipelagoView, ship: &Ship) -> Vec<Tile> {
    if ship.condition == Condition::Limping {
        return Port::ALL.map(Port::fort).into();
    }
    let wanted = view
        .open_contracts()
        .filter(|it| !view.serves(ship.team, it.port) && it.amount <= ship.kind.hold());
    let mut trade = Vec::new();
    for contract in wanted {
        if ship.carries(contract.good) >= contract.amount {
            trade.push(contract.port.fort());
        } else if let Some(resource) = view.resource_of(ship.team, contract.good) {
            trade.push(resource.at);
        }
    }
    if ship.cargo.is_some() && view.is_market_open() {
        trade.push(Market::FORT);
    }
    if ship.cargo.is_some()
        && let Some(tax_ship) = view.tax_ship()
    {
        trade.push(tax_ship.at);
    }
    if trade.is_empty() {
        view.unexplored().to_vec()
    } else {
        trade
    }
}
