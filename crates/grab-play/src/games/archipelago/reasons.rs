//! What speaks for an action, as far as the position shows it. `view` is always the position before the action.

use archipelago_core::{Action, ArchipelagoView, Direction, Good, Port, Ship, TaxShip, Tile};

use super::actions::good_of;
use super::errands::{Deal, Errand, Purpose};
use super::goal::{errand_reason, points};
use super::landmarks::{bearing, name};
use super::passage::{berths, dangerous_winds};

/// A sentence or two on a legal action of the team on turn.
pub(super) fn explain(view: &ArchipelagoView, action: &Action) -> Option<String> {
    let ship = |kind| view.ship(view.me(), kind);
    Some(match *action {
        Action::Move { ship: kind, to } => sailing(view, ship(kind)?, to),
        Action::Claim { .. } => {
            let good = good_of(view, action)?;
            let earned = view.claim_points(good) + view.ownership_bonus(view.me());
            format!(
                "It earns {} and makes {good} for you every turn.",
                points(earned)
            )
        }
        Action::Load { ship: kind, .. } => loading(view, ship(kind)?, good_of(view, action)?),
        Action::Unload { .. } => {
            "A hold takes one kind of goods at a time, and only goods on land pay for ships."
                .to_owned()
        }
        Action::Deliver { ship: kind } => delivering(view, ship(kind)?)?,
        Action::Build { kind, .. } => format!(
            "It earns {}, carries {} and gives you one more move each turn.",
            points(view.build_points(kind)),
            kind.hold()
        ),
        Action::Barter { ship: kind, good } => loading(view, ship(kind)?, good),
        Action::Gift { quantity, .. } => {
            let earned = i32::from(quantity / TaxShip::GOODS_PER_POINT);
            format!("The Kingdom gives {} for it.", points(earned))
        }
        Action::EndTurn => ending(view),
        _ => return None,
    })
}

fn sailing(view: &ArchipelagoView, ship: &Ship, to: Tile) -> String {
    let danger = view.danger();
    let before = dangerous_winds(&danger, ship, ship.at);
    let after = dangerous_winds(&danger, ship, to);
    let winds = Direction::ALL.len();
    let safety = if after > 0 {
        format!(" Pirates reach it there in {after} of {winds} winds.")
    } else if before > 0 {
        " It gets out of the pirates' reach.".to_owned()
    } else {
        String::new()
    };
    aim(view, ship, to) + &safety
}

/// What a move does for one of the ship's errands, or else what is good about its end.
fn aim(view: &ArchipelagoView, ship: &Ship, to: Tile) -> String {
    let errands = Errand::all_for(view, ship);
    let is_reached = |errand: &&Errand| berths(view, ship, errand.place).contains(to);
    if let Some(errand) = errands.iter().find(is_reached) {
        return arriving(view, errand);
    }
    let mut moved = *ship;
    moved.at = to;
    let is_approached = |after: &Errand| {
        errands.iter().any(|before| {
            let headway = before.steps.saturating_sub(after.steps);
            before.place == after.place && 2 * headway >= ship.at.distance(to)
        })
    };
    if let Some(errand) = Errand::all_for(view, &moved)
        .into_iter()
        .find(is_approached)
    {
        return approaching(view, &errand);
    }
    let mut own = view.resources_of(ship.team);
    if let Some(resource) = own.find(|resource| to.side_of(resource.at).is_some()) {
        format!(
            "There it can load as soon as a port wants {}.",
            resource.good
        )
    } else if view.chart().harbours().contains(to) {
        "No pirate can enter a harbour, so it is a safe place to wait.".to_owned()
    } else {
        "It gains nothing at once, but takes up a position for later turns.".to_owned()
    }
}

fn arriving(view: &ArchipelagoView, errand: &Errand) -> String {
    let deed = match errand.purpose {
        Purpose::Repair => return "Any harbour repairs a limping ship.".to_owned(),
        Purpose::Explore => "Stopping there explores the island.".to_owned(),
        Purpose::Claim(good) => format!("There it can claim the {}.", good.source()),
        Purpose::Deliver(deal) => format!("There it can deliver {}.", deal.cargo),
        Purpose::Barter(deal) => format!("There it can barter for {}.", deal.cargo.good),
        Purpose::Fetch(deal, _) => format!("{} wants {}.", deal.port, deal.cargo),
        Purpose::Unload(_) => "There it can unload.".to_owned(),
    };
    format!("{deed} {}", errand_reason(view, errand))
}

/// `errand` is the one that the ship has after its move.
fn approaching(view: &ArchipelagoView, errand: &Errand) -> String {
    let place = name(view, errand.place);
    let bearing = bearing(errand.ship.at, errand.place);
    let attraction = match errand.purpose {
        Purpose::Repair => "where it will be repaired".to_owned(),
        Purpose::Explore => "which may have a resource that you lack".to_owned(),
        Purpose::Claim(_) => "which nobody has claimed yet".to_owned(),
        Purpose::Deliver(deal) => {
            format!("which pays {} for {}", points(deal.points), deal.cargo)
        }
        Purpose::Barter(deal) => {
            format!("to barter for the {} that {} wants", deal.cargo, deal.port)
        }
        Purpose::Fetch(deal, load) => format!("to fetch {load} for {}'s contract", deal.port),
        Purpose::Unload(deal) => format!("to make room for {}", deal.cargo),
    };
    format!("That is on the way to {place} to the {bearing}, {attraction}.")
}

fn loading(view: &ArchipelagoView, ship: &Ship, good: Good) -> String {
    let deals = Deal::all_for(view, ship).filter(|deal| deal.cargo.good == good);
    match deals.max_by_key(|deal| deal.points) {
        Some(deal) => format!(
            "{} wants {}, and the delivery earns {}.",
            deal.port,
            deal.cargo,
            points(deal.points)
        ),
        None => {
            format!("No contract for {good} suits this ship now, but it will be ready for one.")
        }
    }
}

fn delivering(view: &ArchipelagoView, ship: &Ship) -> Option<String> {
    let port = Port::with_harbour(ship.at)?;
    let good = ship.cargo?.good;
    let deal =
        Deal::all_for(view, ship).find(|deal| deal.port == port && deal.cargo.good == good)?;
    Some(format!(
        "It earns {} and lays a trade route to {port}.",
        points(deal.points)
    ))
}

fn ending(view: &ArchipelagoView) -> String {
    let Some(ship) = view.fleet(view.me()).find(|ship| ship.can_move()) else {
        return "None of your ships can move again in this turn.".to_owned();
    };
    let kind = ship.kind;
    let is_awaited = |errand: &Errand| errand.steps == 0 && errand.turns_to_stock(view) > 0;
    if let Some(errand) = Errand::all_for(view, ship).into_iter().find(is_awaited) {
        format!(
            "The {kind} waits for its cargo. {}",
            errand_reason(view, &errand)
        )
    } else if dangerous_winds(&view.danger(), ship, ship.at) == 0 {
        format!("The {kind} is safe where it lies, and the next turn brings another wind.")
    } else {
        format!("The {kind} stays, and the next turn brings another wind.")
    }
}

#[cfg(test)]
mod tests {
    use archipelago_core::{Archipelago, ArchipelagoOptions, Scenario, ShipKind, Team};
    use grab_game::{Game, Rng, View};

    use super::*;
    use crate::GameDetails;

    const SHIP: ShipKind = ShipKind::Catamaran;

    #[test]
    fn a_move_is_explained_by_the_errand_that_it_serves_and_by_the_pirates() {
        let laden = Scenario::new()
            .wind(Direction::S)
            .resource(Tile::new(2, 10), Good::Wood, 0)
            .owned_by(Team::North)
            .contract(Port::Narwhal, Good::Wood, 3)
            .ship(Team::North, SHIP, Tile::new(3, 10))
            .carrying(Good::Wood, 3);
        let why = |scenario: &Scenario, row, column| {
            let to = Tile::new(row, column);
            let view = scenario.clone().build().unwrap();
            explain(&view, &Action::Move { ship: SHIP, to }).unwrap()
        };
        assert_eq!(
            why(&laden, 6, 9),
            "That is on the way to Narwhal to the south, which pays 10 points for 3 wood."
        );
        assert_eq!(
            why(&laden.pirate(Tile::new(3, 13)), 8, 9),
            "There it can deliver 3 wood. It earns 10 points, unless a rival is there first. \
             It gets out of the pirates' reach."
        );
    }

    #[test]
    fn every_action_of_a_game_has_a_reason_and_no_coordinates() {
        for seed in 0..4 {
            let mut game = Archipelago::new(&ArchipelagoOptions::merchants(), seed).unwrap();
            let mut rng = Rng::new(seed);
            while game.view().outcome().is_none() {
                let action = Archipelago::random_move(game.view(), &mut rng);
                let order = Archipelago::order(game.view(), &action);
                let reason = explain(game.view(), &action).expect(&order);
                let hint = format!("{order}. {reason}");
                assert!(!hint.contains('('), "{hint}");
                game.play(&action).unwrap();
            }
        }
    }
}
