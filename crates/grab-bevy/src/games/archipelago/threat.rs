//! The warning that the team with the lowest score will soon be out.

use grab_game::View;
use grab_play::games::archipelago::rules::{ArchipelagoView, Team};
use grab_play::words::counted;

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

    /// What a team is told if it is last.
    pub(super) fn warning(&self, view: &ArchipelagoView, team: Team) -> Option<String> {
        if !self.last.contains(&team) {
            return None;
        }
        let when = match self.round - view.round() {
            0 => "after this round".to_owned(),
            rounds => format!("in {}", counted(rounds + 1, "round", "rounds")),
        };
        Some(format!(
            "No team has fewer points than you, and the lowest is out {when}."
        ))
    }
}

/// The next date that matters to the scores, in a line.
pub(super) fn deadline(view: &ArchipelagoView) -> String {
    if view.outcome().is_some() {
        return "The game is over.".to_owned();
    }
    let mut eliminations = view.options().elimination_rounds();
    match eliminations.find(|&round| round >= view.round()) {
        Some(round) => format!("Last place is out after round {round}."),
        None => format!("The game ends by round {}.", view.options().last_round()),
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
