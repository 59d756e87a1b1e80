//! How a game ended, and how its score came about. The side panel and the result both say it in these words.

use dots_core::{Board, DotsView, Finish, Scoring, Side};
use grab_game::{Outcome, View};

use super::words::amount;
use crate::words::counted;

/// What grounding does to the captures on the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GroundingCost {
    /// The side's own dots that come to count for the other.
    pub given_up: u32,
    /// The dots that it has captured, and that no longer count.
    pub freed: u32,
}

impl GroundingCost {
    /// What it costs a side on this board.
    pub fn of(board: &Board, side: Side) -> Self {
        let scores = board.scores_if_grounded(side);
        let other = side.opponent();
        Self {
            given_up: scores[other.index()].saturating_sub(board.captures(other)),
            freed: board.captures(side).saturating_sub(scores[side.index()]),
        }
    }
}

/// How a game that the rules or the players ended came to that, and who won. `names` are by side.
pub(super) fn tell(view: &DotsView, finish: Finish, names: [&str; 2]) -> String {
    let name = |side: Side| names[side.index()];
    let cause = match finish {
        Finish::Grounded(side) => grounding(view.board(), side, name(side)),
        Finish::Resigned(side) if view.board().certain_winner() == Some(side.opponent()) => {
            format!(
                "{} could no longer catch up, so the game ended early.",
                name(side)
            )
        }
        Finish::Resigned(side) => {
            return format!("{} resigned. {} won.", name(side), name(side.opponent()));
        }
        Finish::Agreed => "Both agreed to end with the score as it stood.".to_owned(),
        _ => "No point is free.".to_owned(),
    };
    let [first, second] = view.scores();
    let score = format!("{} : {}", first.max(second), first.min(second));
    match view.outcome().and_then(Outcome::winner) {
        Some(seat) => format!("{cause} {} won {score}.", names[seat.index()]),
        None => format!("{cause} It is a draw, {score}."),
    }
}

/// What happened when the side with this name grounded.
pub(super) fn grounding(board: &Board, side: Side, name: &str) -> String {
    let cost = GroundingCost::of(board, side);
    if cost.given_up == 0 {
        return format!("{name} grounded with every dot tied to the edge.");
    }
    let dots = counted(cost.given_up, "dot that was", "dots that were");
    let mut text = format!("{name} grounded, and gave up {dots} not tied to the edge.");
    if cost.freed > 0 {
        let freed = counted(cost.freed, "captured dot", "captured dots");
        text += &format!(" That also freed {freed}.");
    }
    text
}

/// A side's score, with what grounding added to its captures or took from them.
pub fn describe_score(view: &DotsView, side: Side) -> String {
    let board = view.board();
    let score = amount(view, view.scores()[side.index()]);
    let captured = board.captures(side);
    if let Some(grounder) = view.grounder() {
        let GroundingCost { given_up, freed } = GroundingCost::of(board, grounder);
        if side == grounder && freed > 0 {
            return format!("{score}: {captured} captured, less {freed} freed by grounding");
        }
        if side != grounder && given_up > 0 {
            return format!("{score}: {captured} captured, plus {given_up} from the grounding");
        }
    }
    match board.scoring() {
        Scoring::Area => score,
        _ => format!("{score} captured"),
    }
}

#[cfg(test)]
mod tests {
    use dots_core::{Dots, Move, Rules};
    use grab_game::{Game, PlayerId};

    use super::*;

    fn game(rules: Rules, picture: &str) -> Dots {
        Dots::from(DotsView::from_picture(rules, picture, Side::First).unwrap())
    }

    fn told(game: &Dots) -> String {
        tell(game.view(), game.view().finish().unwrap(), ["Ola", "Jan"])
    }

    #[test]
    fn after_grounding_the_story_and_both_scores_add_up() {
        // The first side leads 1 : 0, but nothing ties its base to the edge, and one of its own dots is dead in it.
        let mut game = game(Rules::Classic, "...... ..XX.. .XoxX. ..XX.. ......");
        game.play(&Move::Ground).unwrap();
        assert_eq!(
            told(&game),
            "Ola grounded, and gave up 7 dots that were not tied to the edge. That also freed 1 captured dot. \
             Jan won 7 : 0."
        );
        assert_eq!(
            Side::BOTH.map(|side| describe_score(game.view(), side)),
            [
                "0 dots: 1 captured, less 1 freed by grounding",
                "7 dots: 0 captured, plus 7 from the grounding"
            ]
        );
        let crossed_out = game.view().board().dots_lost_by_grounding(Side::First);
        assert_eq!(crossed_out.count(), 7);
    }

    #[test]
    fn a_decided_game_is_told_apart_from_one_that_was_given_up() {
        let decided = "..X.. .XoX. XXXXX ..... .....";
        for (loser, expected) in [
            (
                1,
                "Jan could no longer catch up, so the game ended early. Ola won 1 : 0.",
            ),
            (0, "Ola resigned. Jan won."),
        ] {
            let mut game = game(Rules::Mania, decided);
            game.resign(PlayerId(loser));
            assert_eq!(told(&game), expected);
        }
    }
}
