//! The guided first voyage: a calm, short game, in which each [`Goal`] comes with the rule behind it.
//!
//! The step follows from the position, so a player who sails elsewhere or comes back later is never out of step.

use std::sync::LazyLock;

use archipelago_core::{Archipelago, ArchipelagoView, Contract, Stage, Team};

use super::errands::Purpose;
use super::goal::Goal;
use crate::campaign::{self, Level};

/// The guided game, as the only level.
pub(super) fn levels() -> &'static [Level<Archipelago>] {
    static LEVELS: LazyLock<Vec<Level<Archipelago>>> = LazyLock::new(|| {
        campaign::read(include_str!("first_voyage.ron"), |_| &[]).expect("the level is tested")
    });
    &LEVELS
}

/// How far the player has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum GuideStep {
    /// Sailing to a first island.
    Sail = 1,
    /// Claiming a first resource.
    Claim,
    /// Exploring until a port wants what the team makes.
    Explore,
    /// Loading that.
    Load,
    /// Bringing it to the port.
    Deliver,
    /// Looking at the route.
    Done,
}

impl GuideStep {
    /// The step of a team that has this goal. There is none once its first route is two turns old.
    pub fn of(view: &ArchipelagoView, team: Team, goal: &Goal) -> Option<Self> {
        let is_new = |contract: &Contract| matches!(contract.stage, Stage::Active { upkeeps, .. } if upkeeps + 1 >= Contract::UPKEEPS);
        let mut contracts = view.contracts_of(team).peekable();
        if contracts.peek().is_some() {
            return contracts.all(is_new).then_some(Self::Done);
        }
        let purpose = match goal {
            Goal::Errand(errand) => Some(errand.purpose),
            _ => None,
        };
        Some(match purpose {
            Some(Purpose::Deliver(_)) => Self::Deliver,
            Some(Purpose::Fetch(..) | Purpose::Unload(_)) => Self::Load,
            _ if view.resources_of(team).next().is_some() => Self::Explore,
            Some(Purpose::Claim(_)) => Self::Claim,
            _ => Self::Sail,
        })
    }

    /// Such as "Step 2 of 6".
    pub fn progress(self) -> String {
        format!("Step {} of {}", self as u8, Self::Done as u8)
    }

    /// The rule that the step teaches.
    pub fn text(self) -> &'static str {
        match self {
            Self::Sail => {
                "Your ship is the ringed one. It moves once a turn, to any lit tile: far with the wind, hardly at all \
                 against it. Stopping beside an island shows what it is."
            }
            Self::Claim => {
                "This island has a resource. Claimed, it earns points at once and makes goods for you every turn. You \
                 may own one of each of the six kinds."
            }
            Self::Explore => {
                "Each turn brings a new wind. Claim more resources until a port's sign asks for your goods. You can \
                 click a far island too: the ship keeps to it, turn after turn."
            }
            Self::Load => {
                "A port's sign asks for goods that you make. Most points come from such contracts. Stop beside your \
                 resource, and load them once it has enough."
            }
            Self::Deliver => {
                "The cargo is aboard. Bring it into any of the port's four harbours, the tiles with an anchor. The \
                 first team to deliver gets the contract."
            }
            Self::Done => {
                "Well sailed! The dashed line is your trade route: the longer, the more points. Each port gives you one \
                 contract. Sail on, or choose New Game to meet pirates."
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use archipelago_core::Action;
    use grab_game::{Game, View};

    use super::*;

    #[test]
    fn the_guide_takes_a_player_through_each_step_to_a_delivery_and_then_leaves() {
        let start = levels()[0].plan().set_up().unwrap();
        let mut game = start.game().clone();
        let mut steps = Vec::new();
        while game.view().outcome().is_none() {
            let view = game.view();
            let mut action = Action::EndTurn;
            if view.me() == Team::North {
                let goal = Goal::of(view, Team::North);
                steps.push(GuideStep::of(view, Team::North, &goal));
                action = goal.action(view);
            }
            game.play(&action).unwrap();
        }
        assert_eq!(start.view().me(), Team::North);
        assert_eq!(
            steps[1],
            Some(GuideStep::Claim),
            "the first move finds a resource"
        );
        steps.dedup();
        let numbers: Vec<_> = steps
            .iter()
            .map(|step| step.map(|step| step as u8))
            .collect();
        assert_eq!(
            numbers,
            [Some(1), Some(2), Some(3), Some(4), Some(5), Some(6), None]
        );
    }
}
