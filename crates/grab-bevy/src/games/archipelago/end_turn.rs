//! Ends the player's turn: first each ship with a destination sails its leg, and then the turn ends, unless the player
//! may regret that.

use bevy::prelude::*;
use grab_play::games::archipelago::rules::{Action, Archipelago, ArchipelagoView, Team, Terrain};
use grab_play::games::archipelago::standing::StandingOrders;

use super::helm::Helm;
use super::orders::Order;
use super::requests::Requests;
use super::threat::Elimination;
use crate::board::{BoardScene, Jumped, MoveMade, TurnAnimations};
use crate::play::Confirm;
use crate::ui::Egui;
use crate::ui::dialog::Question;

/// How far the ending of a turn has come on a board.
#[derive(Component, Clone, Copy, Default, PartialEq)]
pub(super) enum TurnEnding {
    /// The player has not asked for it.
    #[default]
    Unasked,
    /// The player has just asked.
    Asked,
    /// A leg has been asked for, and has yet to come back from the rules.
    Awaiting(Action, Then),
    /// It has come, and its ship may still be under way.
    Sailed(Then),
}

/// What follows once all legs have been sailed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Then {
    EndTurn,
    /// A ship has come to land, where the player may have something to do.
    PlayOn,
}

impl TurnEnding {
    /// Begins it, unless it has begun.
    pub(super) fn ask(&mut self) {
        if *self == Self::Unasked {
            *self = Self::Asked;
        }
    }
}

pub(super) fn go_on(
    boards: Query<(BoardScene<Archipelago>, &mut TurnEnding, &mut Helm)>,
    animations: TurnAnimations,
    mut requests: Requests,
    mut confirms: MessageWriter<Confirm<Archipelago>>,
    egui: Res<Egui>,
) {
    for (scene, mut ending, mut helm) in boards {
        let then = match *ending {
            TurnEnding::Asked => Then::EndTurn,
            TurnEnding::Sailed(then) if !animations.holds_turn(scene.board) => then,
            _ => continue,
        };
        *ending = TurnEnding::Unasked;
        if scene.seating.acting.is_none() {
            continue;
        }
        let view = scene.view();
        if let Some((leg, makes_landfall)) = next_leg(view, &mut helm) {
            let then = if makes_landfall { Then::PlayOn } else { then };
            *ending = TurnEnding::Awaiting(leg, then);
            requests.play(leg);
            egui.request_repaint();
        } else if then == Then::EndTurn {
            let warnings = warnings(view, view.me(), &helm);
            if warnings.is_empty() {
                requests.play(Action::EndTurn);
            } else {
                let question =
                    Question::new("End your turn?", warnings.join("\n"), "End it").routine();
                confirms.write(Confirm::play(question, Action::EndTurn));
            }
        }
    }
}

/// The next ship's leg, and whether that brings it to the island, fort or harbour that it is bound for.
fn next_leg(view: &ArchipelagoView, orders: &mut StandingOrders) -> Option<(Action, bool)> {
    for ship in view.fleet(view.me()) {
        if let Some(passage) = orders.passage(view, ship)
            && let Some(leg) = orders.sail_on(view, ship)
        {
            let is_open_sea = view.chart().terrain(passage.destination) == Terrain::Sea;
            return Some((leg, passage.beyond.is_empty() && !is_open_sea));
        }
    }
    None
}

/// Notices a leg when it has been played. Anything else that happens calls the ending off.
pub(super) fn follow_moves(
    mut moves: MessageReader<MoveMade<Archipelago>>,
    mut jumps: MessageReader<Jumped>,
    mut boards: Query<&mut TurnEnding>,
) {
    for made in moves.read() {
        if let Ok(mut ending) = boards.get_mut(made.board) {
            *ending = match *ending {
                TurnEnding::Awaiting(leg, then) if leg == made.summary.action => {
                    TurnEnding::Sailed(then)
                }
                _ => TurnEnding::Unasked,
            };
        }
    }
    for jump in jumps.read() {
        if let Ok(mut ending) = boards.get_mut(jump.board) {
            *ending = TurnEnding::Unasked;
        }
    }
}

fn warnings(view: &ArchipelagoView, team: Team, orders: &StandingOrders) -> Vec<String> {
    let mut warnings = Vec::new();
    for ship in view.fleet(team) {
        let kind = ship.kind;
        if orders.is_idle(ship) {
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
        let warned =
            |scenario: Scenario| warnings(&scenario.build().unwrap(), Team::North, &default());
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
