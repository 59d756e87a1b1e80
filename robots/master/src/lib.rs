//! The strongest Dots robot.
//!
//! Each move has two halves. Many short simulated games show which points matter in the long run. An alpha-beta search
//! over forcing moves, [`Tactics`], then reads the best of them exactly. Both do a fixed amount of work, so the same
//! seed gives the same game on any machine.

mod grounding;
mod ranking;
mod simulation;
mod survey;

use grab_robot_api::dots::prelude::*;

use crate::ranking::best_first;
use crate::survey::Survey;

/// How many threats in a row are read: enough for a ladder across most of a board.
const THREATS: u32 = 14;
/// How many of the most promising points are read, besides those that the tactics suggest.
const CANDIDATES: usize = 12;

// A point's promise is in points of score, like a gain that has been read out. These are its parts.
const PER_SIMULATED_POINT: f64 = 0.3;
const PER_URGENCY: f64 = 0.035;
const MOST_URGENCY: u32 = 25;
const PER_DOT_TIED: f64 = 0.05;
/// Even a capture that cannot be stopped is better made than left.
const CAPTURING_NOW: f64 = 0.3;
/// Filling a house wins nothing, and in Mania uses up a move that may be needed at the end.
const IN_A_HOUSE: f64 = -0.9;

/// Weighs prospects from simulated games against exact tactics.
#[robot(name = "Master", description = "Hard. Plans by simulated games, and reads ladders to their end.", game = Dots)]
pub struct Master {
    /// How many games it simulates. Its time for a move grows in proportion.
    #[param(min = 1, max = 200)]
    effort: u32,
    rng: Rng,
    survey: Survey,
}

impl Default for Master {
    fn default() -> Self {
        Self {
            effort: 10,
            rng: Rng::new(0),
            survey: Survey::default(),
        }
    }
}

impl Robot<Dots> for Master {
    fn start(&mut self, start: &Start) {
        self.rng = Rng::new(start.seed);
    }

    fn plan_move(&mut self, view: &DotsView) -> Move {
        let board = view.board();
        if view.grounding_wins() {
            note!("grounding wins");
            return Move::Ground;
        }
        if board.free_count() == board.points().count() {
            return Point::new(board.width() / 2, board.height() / 2).into();
        }
        self.survey.update(view, self.games(board), &mut self.rng);
        let promise = self.promise(view);
        let candidates = best_first(board.free_points(), &promise)
            .into_iter()
            .take(CANDIDATES);
        let rated = Tactics::new(THREATS).rate(board, view.side(), candidates);

        let value = |&(point, gain): &(Point, i32)| f64::from(gain) + promise(point);
        for rating in &rated {
            let (point, gain) = *rating;
            let colour = if gain < 0 { Colour::RED } else { Colour::GREEN };
            mark!(point, colour, "{:.1}", value(rating));
        }
        let Some(&(point, gain)) = rated.iter().max_by(|a, b| value(a).total_cmp(&value(b))) else {
            return Move::Ground;
        };
        note!(
            "{point}: {gain:+} by force, and {:+.1} in prospect",
            promise(point)
        );
        point.into()
    }
}

impl Master {
    /// How many games to simulate: at the usual effort, 1,600 on 20x20 and 4,800 on 40x30, and fewer as the board fills.
    fn games(&self, board: &Board) -> usize {
        const POINTS_WORTH_FULL_EFFORT: usize = 4;
        let points = board
            .points()
            .count()
            .min(POINTS_WORTH_FULL_EFFORT * board.free_count());
        (self.effort as usize * points * 2).div_ceil(5)
    }

    /// What each free point promises apart from its forcing moves.
    fn promise(&self, view: &DotsView) -> impl Fn(Point) -> f64 {
        let board = view.board();
        let me = view.side();
        let ties = grounding::ties(board, me);
        move |point| {
            let in_house = Side::BOTH
                .into_iter()
                .any(|side| board.is_in_house(side, point));
            let capturing = if board.gain(me, point) > 0 {
                CAPTURING_NOW
            } else {
                0.0
            };
            let house = if in_house { IN_A_HOUSE } else { 0.0 };
            PER_SIMULATED_POINT * self.survey.worth(point)
                + PER_URGENCY * f64::from(board.urgency(me, point).min(MOST_URGENCY))
                + PER_DOT_TIED * ties.get(&point).unwrap_or(&0.0)
                + capturing
                + house
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lead_is_tied_to_the_edge_and_then_grounded() {
        let picture = "O...... ....... ...X... ..XoX.. ...X... ...X... .......";
        let mut view = DotsView::from_picture(Rules::Classic, picture, Side::First).unwrap();
        let mut master = Master::default();
        assert_eq!(master.plan_move(&view), Point::new(3, 6).into());
        view.play(Point::new(3, 6).into()).unwrap();
        view.play(Point::new(1, 0).into()).unwrap();
        assert_eq!(master.plan_move(&view), Move::Ground);
    }
}
