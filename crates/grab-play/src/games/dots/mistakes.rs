//! A review's mistakes in words that fit either side: what kind each was, where, and what would have been better.

use dots_core::{Dots, DotsView, Move, Side};

use super::lines::Comparison;
use super::words::{amount, region};
use crate::choice::Choice;

/// How a side comes to its capture in a line of play.
#[derive(Clone, Copy, PartialEq)]
enum Attack {
    /// With its first dot.
    AtOnce,
    /// Its first dot threatens two captures.
    DoubleThreat,
    /// By one threat after another.
    Chase,
}

impl Attack {
    /// That of `side` in some moves from a position.
    fn in_line(view: &DotsView, moves: &[Move], side: Side) -> Option<Self> {
        let mut before = view.clone();
        for &chosen in moves {
            let after = before.after(chosen).ok()?;
            if before.side() == side {
                return Some(Self::by_first_dot(&before, &after));
            }
            before = after;
        }
        // In Classic a dot that steps into a house falls without another move.
        (before.board().score(side) > view.board().score(side)).then_some(Self::AtOnce)
    }

    fn by_first_dot(before: &DotsView, after: &DotsView) -> Self {
        let side = before.side();
        let threats = |view: &DotsView| view.board().threats(side).count();
        if after.board().score(side) > before.board().score(side) {
            Self::AtOnce
        } else if threats(after) >= threats(before) + 2 {
            Self::DoubleThreat
        } else {
            Self::Chase
        }
    }
}

/// What a dot lost.
pub(super) fn tell_loss(choice: &Choice<Dots>) -> String {
    let Some(lines) = Comparison::of(choice.view, *choice.played, *choice.better) else {
        return String::new();
    };
    let mut sentences = Vec::new();
    if let Ok(missed @ 1..) = u32::try_from(lines.missed()) {
        sentences.push(tell_missed(choice.view, &lines, missed));
    }
    if let Ok(allowed @ 1..) = u32::try_from(lines.allowed()) {
        sentences.push(tell_allowed(choice, &lines, allowed));
    }
    sentences.join(" ")
}

fn tell_missed(view: &DotsView, lines: &Comparison, missed: u32) -> String {
    let missed = amount(view, missed);
    match Attack::in_line(view, &lines.attack(), view.side()) {
        Some(Attack::AtOnce) => format!("It overlooked a capture that wins {missed}."),
        Some(Attack::DoubleThreat) => format!("It missed a double threat that wins {missed}."),
        Some(Attack::Chase) => format!("It missed a chase that wins {missed}."),
        None => format!("It missed the chance to win {missed}."),
    }
}

fn tell_allowed(choice: &Choice<Dots>, lines: &Comparison, allowed: u32) -> String {
    let view = choice.view;
    let allowed = amount(view, allowed);
    let other = view.side().opponent();
    let was_threatened = view.board().threats(other).next().is_some();
    match Attack::in_line(view, &lines.refutation(), other) {
        Some(Attack::AtOnce) if steps_into_house(choice) => {
            format!("It stepped into a house, which costs {allowed}.")
        }
        Some(Attack::AtOnce) if was_threatened => {
            format!("It left a threat unanswered, which costs {allowed}.")
        }
        Some(Attack::AtOnce) => format!("It ran into a capture, which costs {allowed}."),
        Some(Attack::DoubleThreat) => format!("It allowed a double threat, which costs {allowed}."),
        Some(Attack::Chase) => format!("It let the other side start a chase that wins {allowed}."),
        None => format!("It left {allowed} for the other side to take."),
    }
}

fn steps_into_house(choice: &Choice<Dots>) -> bool {
    let board = choice.view.board();
    let other = choice.view.side().opponent();
    matches!(*choice.played, Move::Place(point) if board.is_in_house(other, point))
}

/// What the better dot does, and where.
pub(super) fn tell_better(choice: &Choice<Dots>) -> String {
    let view = choice.view;
    let Move::Place(point) = *choice.better else {
        return format!("Better: {}.", choice.better);
    };
    let lines = Comparison::of(view, *choice.played, *choice.better);
    let attack = lines.and_then(|lines| Attack::in_line(view, &lines.attack(), view.side()));
    let place = region(view, point);
    match attack {
        Some(Attack::AtOnce) => format!("Better: close the wall {place}."),
        Some(Attack::DoubleThreat) => format!("Better: threaten two captures {place}."),
        Some(Attack::Chase) => format!("Better: attack {place}, and keep threatening."),
        None if steps_into_house(choice) => format!("Better: keep out of it, and play {place}."),
        None if view.board().gain(view.side().opponent(), point) > 0 => {
            format!("Better: take the way out {place}.")
        }
        None => format!("Better: guard the weak point {place}."),
    }
}

#[cfg(test)]
mod tests {
    use dots_core::{Point, Rules};

    use super::*;

    const KEY: Move = Move::Place(Point::new(4, 2));
    const IDLE: Move = Move::Place(Point::new(0, 5));

    fn told(picture: &str, side: Side, played: Move, better: Move) -> String {
        let view = DotsView::from_picture(Rules::Classic, picture, side).unwrap();
        let choice = Choice {
            view: &view,
            played: &played,
            better: &better,
            next_turn: &view,
            cost: 1.0,
        };
        format!("{} {}", tell_loss(&choice), tell_better(&choice))
    }

    #[test]
    fn each_kind_of_mistake_has_its_own_words() {
        let fork = "......... ...X.X... ..XO.OX.. ......... ......... .........";
        let one_way_out = "......... ...X..... ..XO..... ...X..... ......... .........";
        let house = "......... ....O.... ...O.O... ....O.... ......... .........";
        for (picture, side, played, better, words) in [
            (
                one_way_out,
                Side::First,
                IDLE,
                KEY,
                "It overlooked a capture that wins 1 dot. Better: close the wall in the middle.",
            ),
            (
                one_way_out,
                Side::Second,
                IDLE,
                KEY,
                "It left a threat unanswered, which costs 1 dot. Better: take the way out in the middle.",
            ),
            (
                fork,
                Side::First,
                IDLE,
                KEY,
                "It missed a double threat that wins 1 dot. Better: threaten two captures in the middle.",
            ),
            (
                house,
                Side::First,
                KEY,
                IDLE,
                "It stepped into a house, which costs 1 dot. Better: keep out of it, and play at the bottom left.",
            ),
        ] {
            assert_eq!(told(picture, side, played, better), words);
        }
    }
}
