//! The next thing for a team to aim at, in a player's words. There always is one.
//!
//! It follows from the position alone, so it suits any chart and any way of getting there. It is plain good sense and
//! no robot's advice, so it does not count as help.

use archipelago_core::{Action, ArchipelagoView, Condition, Direction, Port, ShipKind, Team, Tile};
use grab_game::View;

use super::errands::{Errand, Purpose};
use super::landmarks::{bearing, name};
use super::passage::{Passage, dangerous_winds};
use super::standing::{StandingOrder, StandingOrders};
use crate::words::counted;

/// What a team should aim at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    /// Something for one of its ships to do.
    Errand(Errand),
    /// A ship that it can pay for.
    Build(ShipKind),
    /// Nothing can be done until the ports want something.
    AwaitContract,
    /// It serves all four ports, and only has to keep its routes.
    KeepRoutes,
    /// The game will end before any errand could earn points.
    OutOfTime,
}

impl Goal {
    /// The goal of a team that is still in the game.
    pub fn of(view: &ArchipelagoView, team: Team) -> Self {
        let (errands, too_late): (Vec<_>, Vec<_>) = view
            .fleet(team)
            .flat_map(|ship| Errand::all_for(view, ship))
            .partition(|errand| errand.is_in_time(view));
        let is_in_yard = |errand: &Errand| matches!(errand.ship.condition, Condition::InYard(_));
        let best = errands
            .iter()
            .min_by_key(|errand| (is_in_yard(errand), errand.rank(view)));
        // A claim or a delivery costs nothing, so it comes before whatever else is pressing.
        let at_hand = errands.iter().find(|errand| {
            matches!(errand.purpose, Purpose::Claim(_) | Purpose::Deliver(_))
                && errand.action_here(view).is_some()
        });
        let can_build = |&kind: &ShipKind| view.me() == team && view.build_action(kind).is_ok();
        if let Some(&errand) = at_hand {
            Self::Errand(errand)
        } else if let Some(kind) = ShipKind::BUILDABLE.into_iter().find(can_build) {
            Self::Build(kind)
        } else if let Some(&errand) = best {
            Self::Errand(errand)
        } else if view.contracts_of(team).count() == Port::ALL.len() {
            Self::KeepRoutes
        } else if !too_late.is_empty() || view.round() >= view.options().last_round() {
            Self::OutOfTime
        } else {
            Self::AwaitContract
        }
    }

    /// The place to point out on the chart.
    pub fn place(&self) -> Option<Tile> {
        match self {
            Self::Errand(errand) => Some(errand.place),
            _ => None,
        }
    }

    /// The goal in a few words.
    pub fn title(&self, view: &ArchipelagoView) -> String {
        let errand = match self {
            Self::Errand(errand) => errand,
            Self::Build(kind) => return format!("Build a {kind}"),
            Self::AwaitContract => return "Wait for a contract that you can fill".to_owned(),
            Self::KeepRoutes => return "Keep your four routes".to_owned(),
            Self::OutOfTime => return "See the voyage out".to_owned(),
        };
        let ship = errand.ship.kind;
        let bearing = bearing(errand.ship.at, errand.place);
        match errand.purpose {
            Purpose::Repair => format!("Repair the {ship} in {}", name(view, errand.place)),
            Purpose::Deliver(deal) => format!("Deliver {} to {}", deal.cargo, deal.port),
            Purpose::Fetch(deal, load) if load == deal.cargo => {
                format!("Fetch {load} for {}", deal.port)
            }
            Purpose::Fetch(deal, load) => format!("Fetch {load} to barter for {}", deal.cargo),
            Purpose::Barter(deal) => format!("Barter for {} at Central's market", deal.cargo),
            Purpose::Unload(deal) => format!("Empty the {ship} for {}", deal.cargo),
            Purpose::Claim(good) => format!("Claim the {} to the {bearing}", good.source()),
            Purpose::Explore => format!("Explore the island to the {bearing}"),
        }
    }

    /// Why it is worth it, in a sentence or two.
    pub fn reason(&self, view: &ArchipelagoView) -> String {
        match *self {
            Self::Errand(errand) => errand_reason(view, &errand),
            Self::Build(kind) => format!(
                "You have the goods for it. It earns {} and carries {}.",
                points(view.build_points(kind)),
                kind.hold()
            ),
            Self::AwaitContract if view.round() < view.options().contract_round() => {
                format!(
                    "Ports ask for goods from round {} on.",
                    view.options().contract_round()
                )
            }
            Self::AwaitContract => {
                "No open contract suits your goods and holds. A harbour is a safe place to wait."
                    .to_owned()
            }
            Self::KeepRoutes => {
                "The game ends when all four have lasted, and the highest score wins.".to_owned()
            }
            Self::OutOfTime => format!(
                "The game ends with round {}, too soon for another delivery. The highest score wins.",
                view.options().last_round()
            ),
        }
    }

    /// A warning, if the next leg toward it would end where a pirate may attack.
    pub fn warning(&self, view: &ArchipelagoView) -> Option<String> {
        let Self::Errand(errand) = self else {
            return None;
        };
        let Action::Move { to, .. } = self.action(view) else {
            return None;
        };
        let winds = dangerous_winds(&view.danger(), &errand.ship, to);
        if winds == 0 {
            return None;
        }
        Some(format!(
            "Pirates reach the end of that leg in {winds} of {} winds. Red tiles are in danger, and harbours are safe.",
            Direction::ALL.len()
        ))
    }

    /// The action that leads toward it, for the team on turn.
    pub fn action(&self, view: &ArchipelagoView) -> Action {
        let action = match self {
            Self::Errand(errand) => errand.action_here(view).or_else(|| leg(view, errand)),
            Self::Build(kind) => view.build_action(*kind).ok(),
            Self::AwaitContract | Self::KeepRoutes | Self::OutOfTime => None,
        };
        action.unwrap_or(Action::EndTurn)
    }

    /// What the person on turn has to click or press for that, as a sentence.
    pub fn instruction(&self, view: &ArchipelagoView, orders: &StandingOrders) -> String {
        let is_bound_there =
            |errand: &Errand| orders.of(&errand.ship) == Some(StandingOrder::SailTo(errand.place));
        match (self.action(view), self) {
            (Action::Move { ship, .. }, Self::Errand(errand)) if is_bound_there(errand) => {
                format!("End turn sails the {ship} on.")
            }
            (Action::Move { ship, .. }, _) if view.fleet(view.me()).count() > 1 => {
                format!("Select the {ship}, and click the place with the gold marker.")
            }
            (Action::Move { .. }, _) => "Click the place with the gold marker.".to_owned(),
            (Action::Claim { .. }, _) => "Press Claim.".to_owned(),
            (Action::Load { .. }, _) => "Press Load.".to_owned(),
            (Action::Unload { .. }, _) => "Press Unload.".to_owned(),
            (Action::Deliver { .. }, _) => "Press Deliver.".to_owned(),
            (Action::Barter { good, .. }, _) => format!("Barter for {good} in the panel."),
            (Action::Build { kind, .. }, _) => format!("Press Build {kind}."),
            _ => match view.fleet(view.me()).find(|ship| orders.is_idle(ship)) {
                Some(idle) => format!("Sail the {} or let it stay, and end the turn.", idle.kind),
                None => "Press End turn.".to_owned(),
            },
        }
    }
}

fn leg(view: &ArchipelagoView, errand: &Errand) -> Option<Action> {
    Some(Action::Move {
        ship: errand.ship.kind,
        to: Passage::plan(view, &errand.ship, errand.place)?.stop()?,
    })
}

/// Such as "3 points".
pub(super) fn points(count: i32) -> String {
    counted(count, "point", "points")
}

/// What an errand is good for.
pub(super) fn errand_reason(view: &ArchipelagoView, errand: &Errand) -> String {
    match errand.purpose {
        Purpose::Repair => "A limping ship is slow and explores nothing.".to_owned(),
        Purpose::Deliver(deal) => {
            format!(
                "It earns {}, unless a rival is there first.",
                points(deal.points)
            )
        }
        Purpose::Barter(deal) => format!(
            "{} pays {} for {}.",
            deal.port,
            points(deal.points),
            deal.cargo
        ),
        Purpose::Fetch(deal, load) => {
            let source = load.good.source();
            let stock = match errand.turns_to_stock(view) {
                0 => "has enough".to_owned(),
                turns => format!("will have enough in {}", counted(turns, "turn", "turns")),
            };
            format!(
                "Your {source} {stock}, and the delivery earns {}.",
                points(deal.points)
            )
        }
        Purpose::Unload(deal) => format!(
            "A hold takes one kind of goods, and {} pays {} for {}.",
            deal.port,
            points(deal.points),
            deal.cargo.good
        ),
        Purpose::Claim(good) => {
            let earned = view.claim_points(good) + view.ownership_bonus(errand.ship.team);
            format!(
                "It earns {} and makes {good} for you every turn.",
                points(earned)
            )
        }
        Purpose::Explore => {
            "It may have a resource to claim, and ports pay for its goods.".to_owned()
        }
    }
}

#[cfg(test)]
mod tests {
    use archipelago_core::{Archipelago, ArchipelagoOptions, Cause, Good, Scenario};
    use grab_game::Game;

    use super::*;

    const FOREST: Tile = Tile::new(2, 10);

    fn at(row: u8, column: u8) -> Scenario {
        Scenario::new().ship(Team::North, ShipKind::Catamaran, Tile::new(row, column))
    }

    fn trading(scenario: Scenario, stock: u8) -> Scenario {
        scenario
            .resource(FOREST, Good::Wood, stock)
            .owned_by(Team::North)
            .contract(Port::Narwhal, Good::Wood, 3)
    }

    fn told(scenario: Scenario) -> String {
        let view = scenario.build().unwrap();
        let goal = Goal::of(&view, Team::North);
        let instruction = goal.instruction(&view, &StandingOrders::default());
        format!(
            "{}. {} {instruction}",
            goal.title(&view),
            goal.reason(&view)
        )
    }

    #[test]
    fn the_goal_leads_from_an_island_to_a_delivery() {
        assert_eq!(
            told(at(1, 13)),
            "Explore the island to the west. It may have a resource to claim, and ports pay for its goods. \
             Click the place with the gold marker."
        );
        assert_eq!(
            told(at(2, 11).resource(FOREST, Good::Wood, 0)),
            "Claim the forest to the west. It earns 3 points and makes wood for you every turn. Press Claim."
        );
        assert_eq!(
            told(trading(at(2, 11), 1)),
            "Fetch 3 wood for Narwhal. Your forest will have enough in 2 turns, and the delivery earns 10 points. \
             Sail the catamaran or let it stay, and end the turn."
        );
        assert!(told(trading(at(2, 11), 3)).ends_with("Press Load."));
        assert_eq!(
            told(trading(at(8, 9).carrying(Good::Wood, 3), 0)),
            "Deliver 3 wood to Narwhal. It earns 10 points, unless a rival is there first. Press Deliver."
        );
    }

    #[test]
    fn an_open_market_makes_a_goal_of_goods_that_the_team_does_not_make() {
        let short_of_iron = |scenario: Scenario| {
            scenario
                .options(ArchipelagoOptions::merchants())
                .round(30)
                .resource(FOREST, Good::Wood, 9)
                .owned_by(Team::North)
                .contract(Port::Narwhal, Good::Iron, 3)
        };
        assert!(told(short_of_iron(at(2, 11))).starts_with("Fetch 4 wood to barter for 3 iron."));
        let at_market = short_of_iron(at(14, 15).carrying(Good::Wood, 4));
        assert!(told(at_market).ends_with("Barter for iron in the panel."));
    }

    #[test]
    fn following_the_goals_is_always_legal_and_delivers_under_any_rules() {
        for options in [
            ArchipelagoOptions::default(),
            ArchipelagoOptions::merchants(),
        ] {
            for seed in 0..3 {
                let mut game = Archipelago::new(&options, seed).unwrap();
                while game.view().outcome().is_none() {
                    let view = game.view();
                    assert!(view.actions_taken() < 20, "a turn goes round in circles");
                    game.play(&Goal::of(view, view.me()).action(view)).unwrap();
                }
                let routes = Team::ALL.map(|team| game.view().points_for(team, Cause::Routes));
                assert!(routes.iter().sum::<i32>() > 20, "{routes:?}");
            }
        }
    }

    #[test]
    fn a_leg_that_ends_in_a_pirates_reach_comes_with_a_warning() {
        let warning = |scenario: Scenario| {
            let view = scenario.wind(Direction::W).build().unwrap();
            Goal::of(&view, Team::North).warning(&view)
        };
        assert_eq!(warning(at(2, 12)), None);
        let hunted = warning(at(2, 12).pirate(Tile::new(3, 11))).unwrap();
        assert!(hunted.starts_with("Pirates reach the end of that leg in"));
    }

    #[test]
    fn no_goal_takes_longer_than_the_game_has_left() {
        let last = ArchipelagoOptions::default().last_round();
        assert!(told(trading(at(2, 11), 3).round(last - 5)).starts_with("Fetch 3 wood"));
        assert!(!told(trading(at(2, 11), 3).round(last)).starts_with("Fetch"));
        let in_the_yard = trading(at(8, 9).condition(Condition::InYard(2)), 3);
        assert!(told(in_the_yard.round(last)).starts_with("See the voyage out."));
        let at_the_port = trading(at(8, 9).carrying(Good::Wood, 3), 0);
        assert!(told(at_the_port.round(last)).ends_with("Press Deliver."));
    }

    #[test]
    fn trouble_is_a_goal_too() {
        let limping = trading(at(6, 9).condition(Condition::Limping), 9);
        assert!(told(limping).starts_with("Repair the catamaran in a harbour of Narwhal."));
        let wrong_cargo = at(5, 14)
            .carrying(Good::Iron, 2)
            .resource(Tile::new(6, 14), Good::Iron, 0)
            .owned_by(Team::North);
        let told = told(trading(wrong_cargo, 9));
        assert!(
            told.starts_with("Empty the catamaran for 3 wood."),
            "{told}"
        );
        assert!(told.ends_with("Press Unload."), "{told}");
    }
}
