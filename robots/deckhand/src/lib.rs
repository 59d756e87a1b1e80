//! Deckhand explores and claims, but never trades. It is a starting point for an Archipelago robot of your own.
//!
//! Things to try next:
//! - Keep away from pirates: `view.danger().chance(tile)` is the risk of stopping on a tile.
//! - Build a ship: `view.build_action(ShipKind::Warship)` is `Ok` once the team can afford one.
//! - Trade, which is where most points are: pick one of `view.open_contracts()`, `Action::Load` beside
//!   `view.resource_of(team, good)`, sail to one of `contract.port.harbours()` and `Action::Deliver`.

use grab_robot_api::archipelago::prelude::*;

/// The robot. Fields that you add here are its memory for one game.
#[robot(name = "Deckhand", description = "Explores and claims, but never trades", game = Archipelago)]
#[derive(Default)]
pub struct Deckhand;

impl Robot<Archipelago> for Deckhand {
    // A turn is many actions. This is called for each one, until it answers `Action::EndTurn`.
    fn plan_move(&mut self, view: &ArchipelagoView) -> Action {
        if let Some(claim) = view.any_claim() {
            return claim;
        }
        for ship in view.fleet(view.me()).filter(|ship| ship.can_move()) {
            let goals = goals(view, ship);
            let paths = view.paths_to(ship, goals.iter().copied());
            let Some(goal) = paths.nearest(goals) else {
                continue;
            };

            // These two show in the game when "see it think" is on.
            note!("the {} is heading for {goal}", ship.kind);
            mark!(goal, Colour::GREEN, "goal");

            // The goal may be several turns away: go as far as this turn's wind allows.
            if let Some(to) = paths.head_for(goal) {
                return Action::Move {
                    ship: ship.kind,
                    to,
                };
            }
        }
        Action::EndTurn
    }
}

/// The free sea tiles that a ship would like to be on.
fn goals(view: &ArchipelagoView, ship: &Ship) -> Vec<Tile> {
    let chart = view.chart();
    let mut goals = TileSet::default();
    if ship.condition == Condition::Limping {
        // Pirates have beaten it, and any harbour will repair it.
        goals = *chart.harbours();
    } else {
        for &island in view.unexplored() {
            goals.extend(chart.shore(island));
        }
        for resource in view.resources() {
            if resource.owner.is_none() && view.resource_of(ship.team, resource.good).is_none() {
                goals.extend(chart.shore(resource.at));
            }
        }
    }
    (goals - view.occupied()).iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_sails_to_a_forest_and_claims_it() {
        let mut view = Scenario::new()
            .wind(Direction::W)
            .ship(Team::North, ShipKind::Catamaran, Tile::new(2, 12))
            .resource(Tile::new(2, 10), Good::Wood, 0)
            .build()
            .unwrap();
        let mut robot = Deckhand;
        let mut dice = Rng::new(1);
        while view.me() == Team::North {
            let action = robot.plan_move(&view);
            view.play(&action, &mut dice).unwrap();
        }
        assert!(view.resource_of(Team::North, Good::Wood).is_some());
    }
}
