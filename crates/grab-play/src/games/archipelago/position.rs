//! A position of Archipelago in figures and as text, for a robot's author.

use archipelago_core::{ArchipelagoView, Cause, Team};
use grab_game::PlayerId;

pub(super) fn figures(view: &ArchipelagoView, seat: PlayerId) -> Vec<(&'static str, f64)> {
    let Some(team) = Team::in_seat(seat) else {
        return Vec::new();
    };
    vec![
        ("ships", view.fleet(team).count() as f64),
        ("islands", view.resources_of(team).count() as f64),
        ("contracts", view.contracts_of(team).count() as f64),
    ]
}

/// What each team has, and what belongs to none.
pub(super) fn describe(view: &ArchipelagoView) -> String {
    let mut lines = vec![format!("Tiles are (row, column). Wind: {}.", view.wind())];
    for team in Team::ALL {
        lines.push(format!("\n{team} (seat {})", team.seat()));
        lines.extend(belongings(view, team));
    }
    lines.push("\nNobody's".to_owned());
    for contract in view.open_contracts() {
        lines.push(format!(
            "  open contract: {} {} to {}",
            contract.amount, contract.good, contract.port
        ));
    }
    for island in view.resources() {
        if island.owner.is_none() {
            lines.push(format!("  island of {} at {}", island.good, island.at));
        }
    }
    for pirate in view.pirates() {
        lines.push(format!("  pirate at {}", pirate.at));
    }
    for whirlpool in view.whirlpools() {
        lines.push(format!("  whirlpool at {whirlpool}"));
    }
    if let Some(ship) = view.tax_ship() {
        lines.push(format!("  tax ship at {}", ship.at));
    }
    lines.push(format!("  unexplored islands: {}", view.unexplored().len()));
    lines.join("\n")
}

fn belongings(view: &ArchipelagoView, team: Team) -> Vec<String> {
    let mut lines = Vec::new();
    for ship in view.fleet(team) {
        let cargo = match ship.cargo {
            Some(cargo) => format!(", with {cargo}"),
            None => String::new(),
        };
        lines.push(format!("  {} at {}{cargo}", ship.kind, ship.at));
    }
    for island in view.resources_of(team) {
        lines.push(format!(
            "  island of {} at {}, with {} in stock",
            island.good, island.at, island.stock
        ));
    }
    if let Some(store) = view.store(team) {
        lines.push(format!("  in store: {store}"));
    }
    for contract in view.contracts_of(team) {
        lines.push(format!(
            "  contract: {} {} to {}",
            contract.amount, contract.good, contract.port
        ));
    }
    for &cause in Cause::ALL.iter() {
        let points = view.points_for(team, cause);
        if points != 0 {
            lines.push(format!("  points for {cause}: {points}"));
        }
    }
    lines
}
