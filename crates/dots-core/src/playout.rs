//! Random games, as quick as they can be played.

use grab_game::Rng;

use crate::{Board, Effect, Point, Rules, Side};

/// Plays boards out at random: the free points are shuffled, and each is played if it is still free by then.
///
/// It keeps its buffers, so that playing out allocates nothing.
///
/// ```
/// use dots_core::{Dots, DotsOptions, Playout, Rules, Side};
/// use grab_game::{Game, Rng};
///
/// let game = Dots::new(&DotsOptions::new(Rules::Classic))?;
/// let mut playout = Playout::new(game.view().board(), Side::First);
/// assert_eq!(playout.run(&mut Rng::new(1)).free_count(), 0);
/// # Ok::<(), grab_game::Invalid>(())
/// ```
#[derive(Clone, Debug)]
pub struct Playout {
    start: Board,
    side: Side,
    board: Board,
    order: Vec<Point>,
}

impl Playout {
    /// Prepares to play from `board` with `side` to move.
    pub fn new(board: &Board, side: Side) -> Self {
        Self {
            start: board.clone(),
            side,
            board: board.clone(),
            order: board.free_points().collect(),
        }
    }

    /// Plays one more game from the start, and shows the full board.
    pub fn run(&mut self, rng: &mut Rng) -> &Board {
        shuffle(&mut self.order, rng);
        self.board.clone_from(&self.start);
        let extra_dots = self.board.rules() == Rules::Mania;
        let mut side = self.side;
        for &point in &self.order {
            if !self.board.is_free(point) {
                continue;
            }
            let effect = self.board.place_on_free(side, point);
            if !(extra_dots && effect == Effect::Encircled) {
                side = side.opponent();
            }
        }
        &self.board
    }
}

/// Like [`Rng::shuffle`], but takes several swaps from each 64 bits. A board is small enough to keep the bias below one
/// in a hundred million.
fn shuffle(points: &mut [Point], rng: &mut Rng) {
    const SWAPS_PER_DRAW: usize = 3;
    let count = points.len();
    let mut swap_run = |first: usize, length: usize| {
        let mut bits = rng.bits();
        for last in first..first + length {
            let scaled = u128::from(bits) * (last as u128 + 1);
            points.swap(last, (scaled >> 64) as usize);
            bits = scaled as u64;
        }
    };
    // The whole runs come apart from the rest, so that their loop is unrolled.
    for run in 0..count / SWAPS_PER_DRAW {
        swap_run(run * SWAPS_PER_DRAW, SWAPS_PER_DRAW);
    }
    let rest = count % SWAPS_PER_DRAW;
    if rest > 0 {
        swap_run(count - rest, rest);
    }
}
