//! One short game, in which both sides capture, escape and answer cuts, and otherwise play at random.

use grab_robot_api::dots::prelude::*;

/// The most dots in a game. What happens later has little to do with the first dots, and only adds noise.
const LENGTH: usize = 60;
/// The urgency of playing somewhere else than next to the last dot.
const ELSEWHERE: usize = 10;

/// Plays simulated games, keeping its buffers between them.
pub(crate) struct Simulation<'a> {
    view: &'a DotsView,
    /// Where each side can capture at the start, the largest capture last.
    first_threats: [Vec<Point>; 2],
    board: Board,
    side: Side,
    last: Option<Point>,
    threats: [Vec<Point>; 2],
    /// Points that were drawn but are no use to anyone yet.
    put_off: Vec<Point>,
    /// The dots that were drawn by chance and not forced, in order.
    drawn: Vec<(Side, Point)>,
}

impl<'a> Simulation<'a> {
    pub(crate) fn new(view: &'a DotsView) -> Self {
        let first_threats = Side::BOTH.map(|side| {
            let mut threats = Vec::from_iter(view.board().threats(side));
            threats.sort_by_key(|&(_, gain)| gain);
            threats.into_iter().map(|(point, _)| point).collect()
        });
        let board = view.board().clone();
        let side = view.side();
        Self {
            view,
            first_threats,
            board,
            side,
            last: None,
            threats: Default::default(),
            put_off: vec![],
            drawn: vec![],
        }
    }

    /// Plays a game that draws its unforced dots in this order.
    pub(crate) fn run(&mut self, order: &[Point], rng: &mut Rng) {
        self.board.clone_from(self.view.board());
        self.threats.clone_from(&self.first_threats);
        self.side = self.view.side();
        self.last = None;
        self.put_off.clear();
        self.drawn.clear();
        let mut order = order.iter().copied();
        for _ in 0..LENGTH {
            let next = self
                .forced()
                .or_else(|| self.reply(rng))
                .or_else(|| self.draw(&mut order));
            let Some(point) = next else {
                if self.board.scoring() == Scoring::Area {
                    self.fill_houses();
                }
                return;
            };
            self.play(point);
        }
    }

    /// The dots of the last game that were drawn by chance and not forced, in order.
    pub(crate) fn drawn(&self) -> &[(Side, Point)] {
        &self.drawn
    }

    /// The board as the last game left it.
    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    /// A capture, or else an escape.
    fn forced(&mut self) -> Option<Point> {
        for side in [self.side, self.side.opponent()] {
            while let Some(point) = self.threats[side.index()].pop() {
                if self.board.gain(side, point) > 0 {
                    return Some(point);
                }
            }
        }
        None
    }

    /// An answer next to the last dot, the likelier the more urgent it is.
    fn reply(&self, rng: &mut Rng) -> Option<Point> {
        let mut options = [(Point::default(), 0); 8];
        let mut total = 0;
        for (option, point) in options.iter_mut().zip(self.board.around(self.last?)) {
            total += self.board.urgency(self.side, point).pow(2) as usize;
            *option = (point, total);
        }
        if total == 0 {
            return None;
        }
        let lot = rng.below(total + ELSEWHERE.pow(2));
        options
            .into_iter()
            .find(|&(_, bound)| lot < bound)
            .map(|(point, _)| point)
    }

    fn draw(&mut self, order: &mut impl Iterator<Item = Point>) -> Option<Point> {
        for point in order.filter(|&point| self.board.is_free(point)) {
            if self.is_sensible(point) {
                self.drawn.push((self.side, point));
                return Some(point);
            }
            self.put_off.push(point);
        }
        None
    }

    fn is_sensible(&self, point: Point) -> bool {
        let enemy = Some(self.side.opponent());
        let is_smothered = self
            .board
            .beside(point)
            .filter(|&next| self.board.live_dot(next) == enemy)
            .count()
            >= 3;
        !is_smothered
            && !Side::BOTH
                .into_iter()
                .any(|side| self.board.is_in_house(side, point))
    }

    fn play(&mut self, point: Point) {
        let board = &mut self.board;
        let side = self.side;
        let again =
            board.place(side, point) == Ok(Effect::Encircled) && board.rules() == Rules::Mania;
        self.threats[side.index()].extend(
            board
                .around(point)
                .filter(|&next| board.gain(side, next) > 0),
        );
        self.last = Some(point);
        if !again {
            self.side = side.opponent();
        }
    }

    /// Nobody may pass, so the side that runs out of harmless points first must step into the other's houses.
    fn fill_houses(&mut self) {
        let mut harmless = [Vec::new(), Vec::new()];
        for &point in &self.put_off {
            if !self.board.is_free(point) {
                continue;
            }
            for side in Side::BOTH {
                if !self.board.is_in_house(side.opponent(), point) {
                    harmless[side.index()].push(point);
                }
            }
        }
        loop {
            let mut take = |side: Side, board: &Board| {
                std::iter::from_fn(|| harmless[side.index()].pop())
                    .find(|&point| board.is_free(point))
            };
            let Some(point) =
                take(self.side, &self.board).or_else(|| take(self.side.opponent(), &self.board))
            else {
                return;
            };
            self.play(point);
        }
    }
}
