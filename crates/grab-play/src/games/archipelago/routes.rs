//! Trade routes in words: what one would earn, and how one that is laid stands.

use archipelago_core::{ArchipelagoView, Port, Stage, Tile};

use crate::words::counted;

/// How a contract stands, in a few words.
pub fn in_brief(view: &ArchipelagoView, stage: &Stage) -> String {
    match stage {
        Stage::Open => "open".to_owned(),
        Stage::Active { upkeeps, route, .. } => match risk(view, route, *upkeeps) {
            0 => format!("completes in {}", turns(*upkeeps)),
            risk => format!("{} left, {risk} % to break", turns(*upkeeps)),
        },
        Stage::Completed { .. } => "completed".to_owned(),
    }
}

/// What that means, in a sentence or two.
pub fn in_full(view: &ArchipelagoView, stage: &Stage) -> String {
    let Stage::Active { upkeeps, route, .. } = stage else {
        return "The points for a completed route can no longer be lost.".to_owned();
    };
    let danger = match risk(view, route, *upkeeps) {
        0 => "No whirlpool threatens it".to_owned(),
        risk => format!("The chance that a whirlpool breaks it before then is {risk} %"),
    };
    format!(
        "The route is completed in {}, and its points can then no longer be lost. {danger}.",
        turns(*upkeeps)
    )
}

/// What a delivery from a resource would earn at each port, as a contract says it too.
pub fn earnings(view: &ArchipelagoView, source: Tile) -> String {
    let earning = |port| {
        let points = view.route_length(source, port) as i32 + view.first_delivery_bonus(port);
        format!("{port} {points}")
    };
    format!(
        "Points for a delivery: {}.",
        Port::ALL.map(earning).join(", ")
    )
}

/// The chance in per cent that a route breaks before it is completed.
fn risk(view: &ArchipelagoView, route: &[Tile], upkeeps: u8) -> u32 {
    let chance = 1.0 - view.route_survival(route, upkeeps.into());
    (100.0 * chance).round() as u32
}

fn turns(count: u8) -> String {
    counted(count, "turn", "turns")
}

#[cfg(test)]
mod tests {
    use archipelago_core::{Action, ArchipelagoOptions, Good, Scenario, ShipKind, Team};
    use grab_game::Rng;

    use super::*;
    use crate::games::archipelago::errands::Deal;

    const FOREST: Tile = Tile::new(2, 10);
    const SHIP: ShipKind = ShipKind::Catamaran;

    fn laden() -> Scenario {
        Scenario::new()
            .round(12)
            .resource(FOREST, Good::Wood, 0)
            .owned_by(Team::North)
            .contract(Port::Narwhal, Good::Wood, 3)
            .ship(Team::North, SHIP, Tile::new(8, 9))
            .carrying(Good::Wood, 3)
    }

    #[test]
    fn a_resource_promises_the_points_that_a_contract_does() {
        let view = laden().build().unwrap();
        let deal = Deal::of(&view, Team::North, &view.contracts()[0]).unwrap();
        assert_eq!(deal.points, 10);
        assert_eq!(
            earnings(&view, FOREST),
            "Points for a delivery: Narwhal 10, Needlefish 14, Swordfish 22, Seahorse 22."
        );
    }

    #[test]
    fn a_route_names_its_turns_and_a_risk_only_if_it_has_one() {
        let told = |whirlpools| {
            let mut options = ArchipelagoOptions::default();
            options.whirlpools = whirlpools;
            let mut view = laden().options(options).build().unwrap();
            view.play(&Action::Deliver { ship: SHIP }, &mut Rng::new(1))
                .unwrap();
            let stage = &view.contracts()[0].stage;
            (in_brief(&view, stage), in_full(&view, stage))
        };
        let (brief, full) = told(false);
        assert_eq!(brief, "completes in 8 turns");
        assert!(full.ends_with("No whirlpool threatens it."), "{full}");
        let (brief, full) = told(true);
        assert!(brief.starts_with("8 turns left, "), "{brief}");
        assert!(brief.ends_with(" % to break"), "{brief}");
        assert!(full.contains("a whirlpool breaks it"), "{full}");
    }
}
