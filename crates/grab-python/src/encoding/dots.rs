//! Dots as numbers. An action is a point, row by row, and the last one grounds.

use dots_core::{Board, Dots, DotsView, IllegalMove, Move, Point, Side};
use grab_game::{PlayerId, View};

use super::encoded::{Encoded, seats_from};

const FEATURES: [&str; 6] = [
    "my_dot",
    "rival_dot",
    "my_base",
    "rival_base",
    "dead_dot",
    "last_dot",
];

fn point_count(board: &Board) -> usize {
    usize::from(board.width()) * usize::from(board.height())
}

impl Encoded for Dots {
    const BOARD_FEATURES: &[&str] = &FEATURES;

    fn board_shape(view: &DotsView) -> Vec<usize> {
        vec![view.board().height().into(), view.board().width().into()]
    }

    fn status_features(_seats: usize) -> Vec<String> {
        Vec::from(["on_turn", "extra_dot", "free", "score_0", "score_1"].map(String::from))
    }

    fn write_board(view: &DotsView, seat: PlayerId, numbers: &mut [f32]) {
        let board = view.board();
        let me = Side::BOTH[seat.index()];
        let last_dot = view.last_dot();
        let (rows, _) = numbers.as_chunks_mut::<{ FEATURES.len() }>();
        for (point, row) in board.points().zip(rows) {
            let live_dot = board.live_dot(point);
            let base_owner = board.base_owner(point);
            let flags = [
                live_dot == Some(me),
                live_dot == Some(me.opponent()),
                base_owner == Some(me),
                base_owner == Some(me.opponent()),
                live_dot.is_none() && board.dot(point).is_some(),
                last_dot == Some(point),
            ];
            *row = flags.map(f32::from);
        }
    }

    fn list_status(view: &DotsView, seat: PlayerId, mut put: impl FnMut(f32)) {
        let points = point_count(view.board()) as f32;
        put((view.turn() == Some(seat)).into());
        put(view.is_extra_dot().into());
        put(view.board().free_count() as f32 / points);
        for player in seats_from(seat, view.seats()) {
            put(view.score(player) as f32 / points);
        }
    }

    /// In a record of two people's game, an offer to end it may be waiting for its answer.
    fn legal_moves(view: &DotsView) -> Vec<Move> {
        let dots = view.board().free_points().map(Move::Place);
        dots.chain([Move::Ground, Move::AgreeToEnd, Move::PlayOn])
            .filter(|&chosen| view.allows(chosen).is_ok())
            .collect()
    }

    fn action_count(view: &DotsView) -> usize {
        point_count(view.board()) + 1
    }

    fn decode(view: &DotsView, action: usize) -> Result<Move, IllegalMove> {
        let width = usize::from(view.board().width());
        let chosen = if action < point_count(view.board()) {
            Move::Place(Point::new((action % width) as u8, (action / width) as u8))
        } else {
            Move::Ground
        };
        view.allows(chosen)?;
        Ok(chosen)
    }

    fn encode(view: &DotsView, chosen: &Move) -> Option<usize> {
        let board = view.board();
        match *chosen {
            Move::Place(point) if board.contains(point) => {
                Some(usize::from(point.y) * usize::from(board.width()) + usize::from(point.x))
            }
            Move::Ground => Some(point_count(board)),
            _ => None,
        }
    }
}
