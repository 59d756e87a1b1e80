//! Why a dot is worth placing.

use dots_core::{Board, DotsView, Move, Point, Side};

use super::words::amount;
use crate::words::counted;

/// What speaks for a dot or for grounding. `view` is the position before it.
pub(super) fn explain(view: &DotsView, chosen: Move) -> Option<String> {
    match chosen {
        Move::Ground if view.grounding_wins() => Some("It wins the game.".to_owned()),
        Move::Ground => Some("No dot is left that would do better.".to_owned()),
        Move::Place(point) => {
            let after = view.after(chosen).ok()?;
            let reason = fighting(view, &after, point);
            Some(reason.unwrap_or_else(|| building(view, after.board(), point)))
        }
        _ => None,
    }
}

/// What a dot wins, saves or threatens at once, if anything.
fn fighting(view: &DotsView, after: &DotsView, point: Point) -> Option<String> {
    let board = view.board();
    let side = view.side();
    let rival = side.opponent();
    let won = after.board().score(side).saturating_sub(board.score(side));
    if won > 0 {
        return Some(format!("It captures {}.", amount(view, won)));
    }
    let saved = board.gain(rival, point);
    if saved > 0 {
        let saved = amount(view, saved);
        return Some(format!("There your rival would capture {saved}."));
    }
    match new_threats(board, side, point)[..] {
        [] => {}
        [gain] => return Some(format!("It threatens to capture {}.", amount(view, gain))),
        _ => return Some("It threatens more than one capture at once.".to_owned()),
    }
    let feared = amount(view, new_threats(board, rival, point).into_iter().max()?);
    Some(format!(
        "From there your rival would threaten to capture {feared}."
    ))
}

/// The worth of each capture that a side's dot on a point would open to it.
fn new_threats(board: &Board, side: Side, point: Point) -> Vec<u32> {
    let mut after = board.clone();
    if after.place(side, point).is_err() {
        return Vec::new();
    }
    let standing = Vec::from_iter(board.threats(side));
    let threats = after.threats(side);
    let new = threats.filter(|threat| !standing.contains(threat));
    new.map(|(_, gain)| gain).collect()
}

/// What a quiet dot does for the walls. `after` is the board with the dot on it.
fn building(view: &DotsView, after: &Board, point: Point) -> String {
    let board = view.board();
    let side = view.side();
    let rival = side.opponent();
    let loose = |board: &Board| board.loose_dots(side).count();
    let tied = loose(board).saturating_sub(loose(after));
    if tied > 0 {
        let dots = counted(tied, "more dot", "more dots");
        return format!("It ties {dots} of yours to the edge, where nothing can be captured.");
    }
    let is_own = |other| board.live_dot(other) == Some(side);
    let is_prey = |other| board.loose_dots(rival).any(|loose| loose == other);
    let reason = if would_join(board, rival, point) {
        "It stands in a gap of your rival's wall, which then cannot close there."
    } else if would_join(board, side, point) {
        "It joins two pieces of your wall into one."
    } else if board.beside(point).any(is_prey) {
        "It takes a way out from your rival's dot next to it, which is how a capture begins."
    } else if board.is_edge(point) {
        "A dot on the edge can never be captured, and your others can be tied to it."
    } else if board.beside(point).any(is_own) {
        "It gives your dot next to it more ways out, so that both are harder to catch."
    } else if board.around(point).any(is_own) {
        "It makes your wall longer, for a capture later on."
    } else if board.around(point).any(is_prey) {
        "It begins a wall round your rival's dot, starting at its corner."
    } else {
        "Nothing is urgent there yet. It takes free ground, from which a wall can grow."
    };
    reason.to_owned()
}

/// Whether the dots that a side has round a point lie in several pieces.
fn would_join(board: &Board, side: Side, point: Point) -> bool {
    let is_its = |&other: &Point| board.live_dot(other) == Some(side);
    let mut apart = Vec::from_iter(board.around(point).filter(is_its));
    let mut joined = Vec::from_iter(apart.pop());
    while let Some(dot) = joined.pop() {
        joined.extend(apart.extract_if(.., |other| dot.distance(*other) == 1));
    }
    !apart.is_empty()
}

#[cfg(test)]
mod tests {
    use dots_core::{Dots, DotsOptions, Rules};
    use grab_game::{Game, Rng, View};

    use super::*;
    use crate::GameDetails;

    #[test]
    fn a_dot_is_explained_by_the_weightiest_thing_that_it_does() {
        for (rows, side, (x, y), reason) in [
            ("..X.. .XOX.", Side::First, (2, 3), "It captures 1 dot."),
            (
                "..X.. .XOX.",
                Side::Second,
                (2, 3),
                "There your rival would",
            ),
            (
                "..X.. .XO..",
                Side::First,
                (2, 3),
                "It threatens to capture 1",
            ),
            ("..X.. .XO..", Side::Second, (2, 3), "From there your rival"),
            ("..X.. .XO..", Side::First, (2, 0), "It ties 1 more dot"),
            ("..... .O.O.", Side::First, (2, 2), "It stands in a gap"),
            ("..... .X.X.", Side::First, (2, 2), "It joins two pieces"),
            ("..... ..O..", Side::First, (2, 3), "It takes a way out"),
            ("..... ..O..", Side::First, (0, 0), "A dot on the edge"),
            ("..... ..X..", Side::First, (2, 3), "It gives your dot"),
            (
                "..... ..X..",
                Side::First,
                (3, 3),
                "It makes your wall longer",
            ),
            ("..... ..O..", Side::First, (3, 3), "It begins a wall"),
            ("..... .....", Side::First, (2, 2), "Nothing is urgent"),
        ] {
            let picture = format!("..... {rows} ..... .....");
            let view = DotsView::from_picture(Rules::Classic, &picture, side).unwrap();
            let said = explain(&view, Point::new(x, y).into()).unwrap();
            assert!(said.starts_with(reason), "{rows}: {said}");
        }
    }

    #[test]
    fn every_dot_of_a_game_has_a_reason_and_no_coordinates() {
        for rules in [Rules::Mania, Rules::Classic] {
            let mut game = Dots::new(&DotsOptions::new(rules).with_size(10, 8)).unwrap();
            let mut rng = Rng::new(1);
            while game.view().outcome().is_none() {
                let chosen = Dots::random_move(game.view(), &mut rng);
                let order = Dots::order(game.view(), &chosen);
                let reason = explain(game.view(), chosen).expect(&order);
                assert!(!format!("{order}{reason}").contains('('), "{order}");
                game.play(&chosen).unwrap();
            }
        }
    }
}
