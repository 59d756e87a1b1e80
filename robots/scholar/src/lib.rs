//! A Dots robot that reads a few forcing moves ahead, and has no plan beyond them.

use grab_robot_api::dots::prelude::*;

/// How many of the best-looking points are read.
const CANDIDATES: usize = 8;
/// What a point's first impression loses for each step from the last dot.
const COST_OF_A_STEP: f64 = 0.25;
/// What it loses inside a house of either side, where there is nothing to win.
const COST_OF_A_HOUSE: f64 = 100.0;
/// The most that chance adds to a first impression.
const NOISE: f64 = 3.0;

/// Picks the points that look urgent, and plays the one whose tactics come out best.
#[robot(name = "Scholar", description = "Normal. Reads a few moves ahead: sets double threats, and sees yours coming.", game = Dots, default = true)]
pub struct Scholar {
    /// How many threats in a row it reads.
    #[param(min = 0, max = 20)]
    threats: u32,
    seed: Seed,
}

impl Default for Scholar {
    fn default() -> Self {
        Self {
            threats: 2,
            seed: Seed::default(),
        }
    }
}

impl Robot<Dots> for Scholar {
    fn start(&mut self, start: &Start) {
        self.seed = start.seed;
    }

    fn plan_move(&mut self, view: &DotsView) -> Move {
        if view.grounding_wins() {
            return Move::Ground;
        }
        let ranked = self.by_first_impression(view);
        let rank = |point: Point| ranked.iter().position(|&other| other == point);
        let rated = Tactics::new(self.threats).rate(
            view.board(),
            view.side(),
            ranked.iter().copied().take(CANDIDATES),
        );
        for &(point, gain) in &rated {
            mark!(
                point,
                if gain < 0 { Colour::RED } else { Colour::GREEN },
                "{gain:+}"
            );
        }
        // Of two dots that come to the same, it prefers one that captures now.
        let can_wait = |point: Point| view.board().gain(view.side(), point) == 0;
        let best = rated
            .into_iter()
            .min_by_key(|&(point, gain)| (-gain, can_wait(point), rank(point)));
        best.map_or(Move::Ground, |(point, _)| Move::Place(point))
    }
}

impl Scholar {
    /// The free points, the best-looking first.
    fn by_first_impression(&self, view: &DotsView) -> Vec<Point> {
        let board = view.board();
        let action = view
            .last_dot()
            .unwrap_or(Point::new(board.width() / 2, board.height() / 2));
        let mut rng = Rng::new(self.seed.derive(view.dots_placed().into()));
        let mut impression = |point: Point| {
            let in_house = Side::BOTH
                .into_iter()
                .any(|side| board.is_in_house(side, point));
            let looks = if in_house {
                -COST_OF_A_HOUSE
            } else {
                board.urgency(view.side(), point).into()
            };
            looks - COST_OF_A_STEP * f64::from(point.distance(action)) + NOISE * rng.unit()
        };
        let mut points =
            Vec::from_iter(board.free_points().map(|point| (impression(point), point)));
        points.sort_by(|a, b| b.0.total_cmp(&a.0));
        points.into_iter().map(|(_, point)| point).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_double_threat_is_played_and_prevented() {
        // An X on (3, 2) threatens both O dots.
        let picture = "....... ..X.X.. .XO.OX. ....... .......";
        let view = DotsView::from_picture(Rules::Classic, picture, Side::First).unwrap();
        let mut game = view.clone();
        for _ in 0..3 {
            game.play(Scholar::default().plan_move(&game)).unwrap();
        }
        assert!(game.scores()[0] > 0, "{game:?}");

        let mut game = DotsView::new(view.board().clone(), Side::Second);
        for _ in 0..4 {
            game.play(Scholar::default().plan_move(&game)).unwrap();
        }
        assert_eq!(game.scores(), [0, 0], "{game:?}");
    }
}
