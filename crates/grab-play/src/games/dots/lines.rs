//! Judges a dot by playing out the fight that follows it, so that whatever a review claims can be shown on the page.

use std::cmp::Reverse;

use dots_core::{Board, Dots, DotsView, Move, Point, Side, Tactics};
use grab_game::View;

use crate::choice::BetterLine;

/// How many threats in a row are read: enough for most ladders.
const THREATS: u32 = 12;
/// The most dots that a fight is followed for.
const LONGEST: usize = 24;
/// The most steps between dots of one fight.
const NEAR: u8 = 2;
/// The fewest dots that show a defence at work: itself, an attack on it, and the answer.
const SHORTEST_DEFENCE: usize = 3;

/// A dot and the best play after it, until nothing more is forced.
struct Line {
    /// Each dot with the position that it leads to.
    steps: Vec<(Point, DotsView)>,
}

impl Line {
    fn after(view: &DotsView, first: Move) -> Option<Self> {
        let Move::Place(point) = first else {
            return None;
        };
        let mut position = view.after(first).ok()?;
        let mut steps = vec![(point, position.clone())];
        while steps.len() < LONGEST
            && let Some(point) = forced_dot(&position)
        {
            position.play(point.into()).ok()?;
            steps.push((point, position.clone()));
        }
        Some(Self { steps })
    }

    fn end(&self) -> &Board {
        let (_, last) = &self.steps[self.steps.len() - 1];
        last.board()
    }

    /// Its dots up to the last one with which a side captures any of some points. There are none if it never does.
    fn up_to_capture(&self, side: Side, points: &[Point]) -> Vec<Move> {
        let won = |board: &Board| {
            let is_won = |&&point: &&Point| board.base_owner(point) == Some(side);
            points.iter().filter(is_won).count()
        };
        let all = won(self.end());
        let mut moves = Vec::new();
        for (point, position) in &self.steps {
            moves.push(Move::Place(*point));
            if won(position.board()) >= all {
                break;
            }
        }
        if all > 0 { moves } else { Vec::new() }
    }

    /// Its dots until one is far from the earlier ones and from some points, and so begins another fight.
    fn while_near(&self, points: &[Point]) -> Vec<Move> {
        let mut fight = points.to_vec();
        let mut moves = Vec::new();
        for &(point, _) in &self.steps {
            let is_near = fight.iter().any(|&other| point.distance(other) <= NEAR);
            if !is_near && !moves.is_empty() {
                break;
            }
            fight.push(point);
            moves.push(Move::Place(point));
        }
        moves
    }
}

/// The best dot for the side to move, unless the fight is over.
fn forced_dot(view: &DotsView) -> Option<Point> {
    view.turn()?;
    let board = view.board();
    let side = view.side();
    let last = view.last_dot()?;
    // One dot away from the fight is among them, for a side that has nothing to do there.
    let candidates = board.around(last).chain(board.free_points().next());
    let rated = Tactics::new(THREATS).rate(board, side, candidates);
    let (point, gain) = rated.into_iter().max_by_key(|&(point, gain)| {
        let captures = board.gain(side, point);
        let saves = board.gain(side.opponent(), point);
        (gain, captures, saves, Reverse(point.distance(last)))
    })?;
    let is_fight_on = gain > 0 || Side::BOTH.into_iter().any(|side| can_capture(board, side));
    is_fight_on.then_some(point)
}

fn can_capture(board: &Board, side: Side) -> bool {
    let is_caught = |dot| board.is_in_house(side, dot);
    board.threats(side).next().is_some() || board.live_dots(side.opponent()).any(is_caught)
}

/// The lines after the dot that was played and after a better one.
pub(super) struct Comparison {
    side: Side,
    played: Line,
    better: Line,
}

impl Comparison {
    pub(super) fn of(view: &DotsView, played: Move, better: Move) -> Option<Self> {
        Some(Self {
            side: view.side(),
            played: Line::after(view, played)?,
            better: Line::after(view, better)?,
        })
    }

    /// How much more a side scores in the better line.
    fn difference(&self, side: Side) -> i32 {
        self.better.end().score(side) as i32 - self.played.end().score(side) as i32
    }

    /// The score that the mover did not win.
    pub(super) fn missed(&self) -> i32 {
        self.difference(self.side)
    }

    /// The score that the other side need not have won.
    pub(super) fn allowed(&self) -> i32 {
        -self.difference(self.side.opponent())
    }

    /// The better line as far as its last capture of a point at stake. It is empty if it only defends.
    pub(super) fn attack(&self) -> Vec<Move> {
        self.better.up_to_capture(self.side, &self.at_stake())
    }

    /// The line that was played, as far as the other side's last capture of a point at stake.
    pub(super) fn refutation(&self) -> Vec<Move> {
        self.played
            .up_to_capture(self.side.opponent(), &self.at_stake())
    }

    /// The points that are better off for the mover in the better line.
    fn at_stake(&self) -> Vec<Point> {
        let worth = |board: &Board, point| match board.base_owner(point) {
            Some(owner) if owner == self.side => 1,
            Some(_) => -1,
            None => 0,
        };
        let better = self.better.end();
        let is_at_stake = |&point: &Point| worth(better, point) > worth(self.played.end(), point);
        better.points().filter(is_at_stake).collect()
    }
}

/// How much more the better dot would have won by force.
pub(super) fn regret(view: &DotsView, played: &Move, better: &Move) -> f64 {
    if !is_rated_higher(view, *better, *played) {
        return 0.0;
    }
    Comparison::of(view, *played, *better)
        .map_or(0.0, |lines| (lines.missed() + lines.allowed()).into())
}

/// A quick look, which spares most moves their lines.
fn is_rated_higher(view: &DotsView, one: Move, other: Move) -> bool {
    let (Move::Place(one), Move::Place(other)) = (one, other) else {
        return false;
    };
    let rated = Tactics::new(THREATS).rate(view.board(), view.side(), [one, other]);
    let gain = |wanted| {
        let found = rated.iter().find(|&&(point, _)| point == wanted);
        found.map_or(0, |&(_, gain)| gain)
    };
    gain(one) > gain(other)
}

/// The better line, as far as its last capture of a point at stake. One that only defends goes on while its fight does.
pub(super) fn better_line(view: &DotsView, played: Move, better: Move) -> BetterLine<Dots> {
    let Some(lines) = Comparison::of(view, played, better) else {
        return BetterLine::default();
    };
    let at_stake = lines.at_stake();
    let mut moves = lines.attack();
    if moves.is_empty() {
        moves = lines.better.while_near(&at_stake);
        put_to_the_test(view, &mut moves);
    }
    BetterLine {
        moves,
        refutation: lines.refutation(),
        at_stake: at_stake.into_iter().map(Into::into).collect(),
    }
}

/// Plays on after a defence that ends its fight at once, so that it is seen to hold.
fn put_to_the_test(view: &DotsView, moves: &mut Vec<Move>) {
    let mut position = view.clone();
    for &chosen in moves.iter() {
        if position.play(chosen).is_err() {
            return;
        }
    }
    while moves.len() < SHORTEST_DEFENCE
        && let Some(point) = best_nearby(&position)
        && position.play(point.into()).is_ok()
    {
        moves.push(point.into());
    }
}

/// The best dot for the side to move of those next to the last one.
fn best_nearby(view: &DotsView) -> Option<Point> {
    view.turn()?;
    let board = view.board();
    let side = view.side();
    let last = view.last_dot()?;
    let rated = Tactics::new(THREATS).rate(board, side, board.around(last));
    let (point, _) = rated
        .into_iter()
        .filter(|&(point, _)| point.distance(last) <= NEAR)
        .max_by_key(|&(point, gain)| (gain, board.urgency(side, point)))?;
    Some(point)
}

#[cfg(test)]
mod tests {
    use dots_core::Rules;
    use grab_game::Spot;

    use super::*;

    /// The first side's dot on (4, 2) threatens both of the second side's.
    const FORK: &str = "......... ...X.X... ..XO.OX.. ......... ......... .........";
    const KEY: Move = Move::Place(Point::new(4, 2));
    const IDLE: Move = Move::Place(Point::new(0, 5));

    #[test]
    fn the_better_line_runs_to_the_capture_that_was_missed() {
        let view = DotsView::from_picture(Rules::Classic, FORK, Side::First).unwrap();
        assert_eq!(regret(&view, &IDLE, &KEY), 1.0);
        assert_eq!(regret(&view, &KEY, &KEY), 0.0);

        let line = better_line(&view, IDLE, KEY);
        assert_eq!((line.moves[0], line.moves.len()), (KEY, 3));
        assert_eq!(line.refutation, []);
        let mut end = view;
        for chosen in line.moves {
            end.play(chosen).unwrap();
        }
        assert_eq!(end.scores(), [1, 0]);
        let captured = end.board().bases()[0].points[0];
        assert_eq!(line.at_stake, [captured.into()]);
    }

    #[test]
    fn a_missed_defence_is_shown_to_hold_and_with_the_capture_that_it_allowed() {
        let picture = "......... ...X..... ..XO..... ...X..... ......... .........";
        let view = DotsView::from_picture(Rules::Classic, picture, Side::Second).unwrap();
        let line = better_line(&view, IDLE, KEY);
        assert_eq!((line.moves[0], line.moves.len()), (KEY, 3));
        assert_eq!(line.at_stake, [Spot(3, 2)]);
        assert_eq!(line.refutation, [IDLE, KEY]);
        let mut end = view;
        for chosen in line.moves {
            end.play(chosen).unwrap();
        }
        assert_eq!(end.scores(), [0, 0]);
    }
}
