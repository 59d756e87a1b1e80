//! Passes on what the player wants done, whether by a click, a key or a button.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use grab_play::games::archipelago::rules::{Action, Archipelago, ArchipelagoView, Team};

use super::orders::Order;
use super::threat::Elimination;
use crate::feedback::Feedback;
use crate::play::{Confirm, MoveWanted};
use crate::ui::dialog::Question;

/// The way to the game in play, and back to the player.
#[derive(SystemParam)]
pub(super) struct Requests<'w> {
    moves: MessageWriter<'w, MoveWanted<Archipelago>>,
    confirms: MessageWriter<'w, Confirm<Archipelago>>,
    pub feedback: Feedback<'w>,
}

impl Requests<'_> {
    /// Asks the rules to play an action.
    pub(super) fn play(&mut self, action: Action) {
        self.moves.write(MoveWanted(action));
    }

    /// Ends the turn, but asks first if the player may regret it.
    pub(super) fn end_turn(&mut self, view: &ArchipelagoView) {
        let warnings = warnings(view, view.me());
        if warnings.is_empty() {
            self.play(Action::EndTurn);
        } else {
            let question = Question::new("End your turn?", warnings.join("\n"), "End it").routine();
            self.confirms
                .write(Confirm::play(question, Action::EndTurn));
        }
    }
}

fn warnings(view: &ArchipelagoView, team: Team) -> Vec<String> {
    let mut warnings = Vec::new();
    for ship in view.fleet(team) {
        let kind = ship.kind;
        if ship.can_move() {
            warnings.push(format!("Your {kind} has not moved."));
        }
        if Order::Claim.actions(view, kind).is_ok() {
            warnings.push(format!("Your {kind} can claim a resource."));
        }
        if Order::Deliver.actions(view, kind).is_ok() {
            warnings.push(format!("Your {kind} can deliver its cargo."));
        }
    }
    if let Some(threat) = Elimination::of(view)
        && threat.is_due(view)
        && threat.last.contains(&team)
    {
        let doom = "No team has fewer points than you, and the lowest is out after this round.";
        warnings.push(doom.to_owned());
    }
    warnings
}

#[cfg(test)]
mod tests {
    use grab_play::games::archipelago::rules::{Condition, Good, Scenario, ShipKind, Tile};

    use super::*;

    #[test]
    fn ending_a_turn_warns_of_what_is_left_undone_and_of_elimination() {
        let scenario = Scenario::new().ship(Team::North, ShipKind::Catamaran, Tile::new(3, 10));
        let warned = |scenario: Scenario| warnings(&scenario.build().unwrap(), Team::North);
        assert_eq!(warned(scenario.clone()), ["Your catamaran has not moved."]);
        let docked = scenario.condition(Condition::InYard(1));
        assert!(warned(docked.clone()).is_empty());
        assert!(warned(docked.clone().round(32).points(Team::North, 1)).is_empty());
        assert!(warned(docked.clone().round(32))[0].contains("is out after this round"));
        assert_eq!(
            warned(docked.resource(Tile::new(2, 10), Good::Wood, 0)),
            ["Your catamaran can claim a resource."]
        );
    }
}
