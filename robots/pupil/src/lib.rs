//! A first robot for Dots. Change `plan_move`, run `cargo test`, and see whether it plays better.

use grab_robot_api::dots::prelude::*;

// `#[robot]` is how Grab finds this struct in the compiled library. Each game gets a fresh one from `Default`, so its
// fields are the robot's memory for that game.
#[robot(name = "Pupil", description = "Easy. Captures and escapes when it can, and looks no further.", game = Dots)]
#[derive(Default)]
pub struct Pupil {
    seed: Seed,
}

impl Robot<Dots> for Pupil {
    fn start(&mut self, start: &Start) {
        // Take all chance from this seed, and every game can be played again exactly.
        self.seed = start.seed;
    }

    fn plan_move(&mut self, view: &DotsView) -> Move {
        let board = view.board();
        let me = view.side();

        // In Classic, grounding ends the game. Do it as soon as that wins.
        if view.grounding_wins() {
            return Move::Ground;
        }

        if let Some(point) = best_capture(board, me) {
            note!("capturing at {point}"); // Shown in the client's "see it think" panel.
            return Move::Place(point);
        }

        // To escape, take the point where the opponent would capture.
        if let Some(point) = best_capture(board, me.opponent())
            && is_safe(board, me, point)
        {
            note!("escaping at {point}");
            return Move::Place(point);
        }

        // Otherwise take the nearest safe point to the action. Shuffling first settles ties by chance.
        let action = view
            .last_dot()
            .unwrap_or(Point::new(board.width() / 2, board.height() / 2));
        let mut points: Vec<Point> = board.free_points().collect();
        Rng::new(self.seed.derive(view.dots_placed().into())).shuffle(&mut points);
        points.sort_by_key(|point| point.distance(action));
        let safe = points.iter().find(|&&point| is_safe(board, me, point));
        Move::Place(*safe.unwrap_or(&points[0])) // A robot is asked only while some point is free.
    }
}

/// The point where `side` would capture the most, if it can capture at all.
fn best_capture(board: &Board, side: Side) -> Option<Point> {
    board
        .threats(side)
        .max_by_key(|&(_, gain)| gain)
        .map(|(point, _)| point)
}

/// Whether a dot of mine on this point would stay out of the opponent's houses.
fn is_safe(board: &Board, me: Side, point: Point) -> bool {
    // To look further, place the dot on a clone of the board and ask what the opponent could capture then.
    !board.is_in_house(me.opponent(), point)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn captures_or_escapes() {
        // X is the first side and O the second. Whoever takes (3, 1) decides the fate of the O.
        let picture = "..X...
                       .XO...
                       ..X...
                       ......";
        for side in [Side::First, Side::Second] {
            let view = DotsView::from_picture(Rules::Mania, picture, side).unwrap();
            assert_eq!(
                Pupil::default().plan_move(&view),
                Move::Place(Point::new(3, 1))
            );
        }
    }

    #[test]
    fn plays_every_kind_of_game_without_a_fault() {
        grab_robot_api::testing::check::<Pupil>().assert_ok();
    }
}
