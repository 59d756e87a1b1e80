//! The warning that the team with the lowest score will soon be out.

use bevy::prelude::*;
use grab_game::View;
use grab_play::games::archipelago::rules::{Archipelago, ArchipelagoView, Team};
use grab_play::words::counted;

use crate::board::{BoardScene, BoardSceneItem, Mode, MoveMade};
use crate::feedback::Feedback;

/// The rounds before an elimination from which it is announced.
const NOTICE: u32 = 5;

/// An elimination that is near.
pub(super) struct Elimination {
    /// The round after which it comes.
    round: u32,
    /// The teams with the lowest score.
    pub last: Vec<Team>,
}

impl Elimination {
    /// The elimination that the position should warn of, if any.
    pub(super) fn of(view: &ArchipelagoView) -> Option<Elimination> {
        if view.outcome().is_some() {
            return None;
        }
        let soon = view.round()..view.round() + NOTICE;
        let round = view
            .options()
            .elimination_rounds()
            .find(|round| soon.contains(round))?;
        let lowest = view.teams().map(|team| view.points(team)).min()?;
        let last = view
            .teams()
            .filter(|&team| view.points(team) == lowest)
            .collect();
        Some(Elimination { round, last })
    }

    /// Whether it comes at the end of this round.
    pub(super) fn is_due(&self, view: &ArchipelagoView) -> bool {
        self.round == view.round()
    }

    /// The warning.
    pub(super) fn words(&self, scene: &BoardSceneItem<Archipelago>) -> String {
        let when = match self.round - scene.view().round() {
            0 => "after this round".to_owned(),
            rounds => format!("in {}", counted(rounds + 1, "round", "rounds")),
        };
        let names: Vec<_> = self
            .last
            .iter()
            .map(|team| scene.name(team.seat()))
            .collect();
        format!(
            "The lowest score is out {when}. Last now: {}.",
            names.join(", ")
        )
    }
}

/// Warns a person who is last, as their turn begins.
pub(super) fn warn(
    mut moves: MessageReader<MoveMade<Archipelago>>,
    scenes: Query<BoardScene<Archipelago>>,
    mut feedback: Feedback,
) {
    let moved: Vec<_> = moves.read().map(|made| made.board).collect();
    for scene in scenes {
        let view = scene.view();
        if moved.contains(&scene.board)
            && *scene.mode == Mode::Live
            && view.actions_taken() == 0
            && scene.is_local(view.me().seat())
            && let Some(threat) = Elimination::of(view)
            && threat.last.contains(&view.me())
        {
            feedback.toast(threat.words(&scene));
        }
    }
}

#[cfg(test)]
mod tests {
    use grab_play::games::archipelago::rules::Scenario;

    use super::*;

    #[test]
    fn an_elimination_is_announced_for_five_rounds() {
        let threat = |round| {
            Elimination::of(
                &Scenario::new()
                    .round(round)
                    .points(Team::East, -1)
                    .build()
                    .unwrap(),
            )
        };
        assert_eq!(
            Vec::from_iter((1..=40).filter(|&round| threat(round).is_some())),
            [28, 29, 30, 31, 32]
        );
        assert_eq!(threat(48).unwrap().last, [Team::East]);
    }
}
