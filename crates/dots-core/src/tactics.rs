//! Reading forcing sequences: double threats, ladders, and the ways out of them.

use std::cmp::Reverse;

use crate::{Board, Effect, Point, Rules, Side};

/// How many captures of each side are tried in a position, the largest first.
const CAPTURES_TRIED: usize = 3;
/// How many dots of a line are remembered.
const LINE_LENGTH: usize = 6;
/// After this many threats in a row, only those that chase the dot just played are tried.
const WIDE_THREATS: u32 = 3;
/// The positions spent on what follows one opening threat, for each threat that a line may have.
const POSITIONS_PER_THREAT: u32 = 10;
/// How many opening threats can be followed at that cost. It bounds the work in the wildest position.
const OPENING_THREATS: u32 = 12;
/// Captures and forced replies that may follow the last threat of a line.
const CLOSING_DOTS: u32 = 6;
const UNBOUNDED: i32 = 1_000_000;

/// An alpha-beta search over forcing moves only: captures, threats to capture, and the replies to them.
///
/// It is a helper for robots, and may read better in later releases.
///
/// ```
/// use dots_core::{Board, Point, Rules, Side, Tactics};
///
/// // The point between the two O dots threatens both.
/// let board = Board::from_picture(Rules::Classic, "....... ..X.X.. .XO.OX. ....... ..X.X.. .......")?;
/// let rated = Tactics::new(2).rate(&board, Side::First, []);
/// assert!(rated.iter().any(|&(_, gain)| gain > 0));
/// # Ok::<(), grab_game::Invalid>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tactics {
    threats: u32,
    /// The positions left to spend on the present opening threat.
    budget: u32,
    /// The positions left for further opening threats.
    reserve: u32,
    /// Boards to copy into, so that the search need not allocate.
    spare_boards: Vec<Board>,
}

/// The lead that best play gives the side to move, and how that play begins.
#[derive(Clone, Copy)]
struct Line {
    lead: i32,
    dots: [Option<Point>; LINE_LENGTH],
}

/// Where the search stands.
#[derive(Clone, Copy)]
struct Node {
    side: Side,
    /// The dot near which further threats must be made. Without one they may be anywhere.
    focus: Option<Point>,
    threats_made: u32,
    dots_left: u32,
    alpha: i32,
    beta: i32,
}

impl Tactics {
    /// A reader that follows up to this many threats in a row: 1 finds double threats, and 12 most ladders.
    pub fn new(threats: u32) -> Self {
        Self {
            threats: threats.min(2 * u32::from(Board::MAX_SIDE)),
            budget: 0,
            reserve: 0,
            spare_boards: Vec::new(),
        }
    }

    /// Rates dots for the side to move by how much its [`lead`](Board::lead) has changed once the forcing moves that
    /// follow are over. It rates the free points among `candidates`, and every point that the position's own tactics
    /// suggest: captures, escapes, and the key points of either side's best attack.
    pub fn rate(
        &mut self,
        board: &Board,
        side: Side,
        candidates: impl IntoIterator<Item = Point>,
    ) -> Vec<(Point, i32)> {
        let mut points = Vec::from_iter(candidates);
        for attacker in Side::BOTH {
            points.extend(largest_threats(board, attacker));
            let root = self.root(attacker);
            points.extend(self.search(board, root).dots.into_iter().flatten());
        }
        points.retain(|&point| board.is_free(point));
        points.sort_unstable();
        points.dedup();

        let mut rated = Vec::from_iter(points.into_iter().map(|point| {
            let root = self.root(side);
            let gain = self.try_dot(board, root, side, point).lead - board.lead(side);
            (point, gain, self.is_threat(board, side, point))
        }));
        // A threat that wins nothing can push a loss beyond the depth of the search, and so look better than it is.
        // It is rated no higher than the best quiet move.
        let best_quiet = rated
            .iter()
            .filter(|(.., is_threat)| !is_threat)
            .map(|&(_, gain, _)| gain)
            .max();
        for (_, gain, is_threat) in &mut rated {
            if *is_threat
                && *gain <= 0
                && let Some(best) = best_quiet
            {
                *gain = best.min(*gain);
            }
        }
        rated
            .into_iter()
            .map(|(point, gain, _)| (point, gain))
            .collect()
    }

    fn root(&mut self, side: Side) -> Node {
        self.budget = 0;
        self.reserve = OPENING_THREATS * POSITIONS_PER_THREAT * self.threats.max(1);
        self.refill_budget();
        let dots_left = 2 * self.threats + CLOSING_DOTS;
        Node {
            side,
            focus: None,
            threats_made: 0,
            dots_left,
            alpha: -UNBOUNDED,
            beta: UNBOUNDED,
        }
    }

    fn refill_budget(&mut self) {
        let drawn = (POSITIONS_PER_THREAT * self.threats.max(1) - self.budget).min(self.reserve);
        self.budget += drawn;
        self.reserve -= drawn;
    }

    fn search(&mut self, board: &Board, mut node: Node) -> Line {
        let side = node.side;
        let enemy = node.side.opponent();
        let mut best = Line {
            lead: board.lead(side),
            dots: [None; LINE_LENGTH],
        };
        if node.dots_left == 0 {
            return best;
        }
        self.budget = self.budget.saturating_sub(1);
        if self.budget == 0 {
            node.dots_left = node.dots_left.min(CLOSING_DOTS / 2);
        }

        let dangers = largest_threats(board, enemy);
        if let Some(&worst) = dangers.first() {
            // To do nothing is to let the enemy capture.
            best = self.try_dot(
                board,
                Node {
                    threats_made: self.threats,
                    ..node
                },
                enemy,
                worst,
            );
        }
        if node.raise_alpha(best) {
            return best;
        }
        let captures = largest_threats(board, side);
        for &point in captures.iter().chain(&dangers) {
            let focus = node.focus.map(|_| point);
            best = best.or_better(self.try_dot(board, Node { focus, ..node }, side, point));
            if node.raise_alpha(best) {
                return best;
            }
        }
        if dangers.is_empty() && node.threats_made < self.threats {
            self.attack(board, node, best)
        } else {
            best
        }
    }

    /// Tries the threats that the side to move can make.
    fn attack(&mut self, board: &Board, mut node: Node, mut best: Line) -> Line {
        for point in node.attacking_points(board) {
            if node.focus.is_none() {
                self.refill_budget();
            }
            if self.budget > 0 && self.is_threat(board, node.side, point) {
                let next = Node {
                    focus: Some(point),
                    threats_made: node.threats_made + 1,
                    ..node
                };
                best = best.or_better(self.try_dot(board, next, node.side, point));
                if node.raise_alpha(best) {
                    break;
                }
            }
        }
        best
    }

    /// The line that starts with `mover`'s dot, as the side to move at `node` sees it.
    fn try_dot(&mut self, board: &Board, node: Node, mover: Side, point: Point) -> Line {
        let (mut after, effect) = self.copy_with(board, mover, point);
        let again = effect == Effect::Encircled && board.rules() == Rules::Mania;
        let side = if again { mover } else { mover.opponent() };
        if after.has_intruders(side) {
            // Whichever dot comes next will capture them.
            after.catch_intruders(side);
        }
        let (sign, alpha, beta) = if side == node.side {
            (1, node.alpha, node.beta)
        } else {
            (-1, -node.beta, -node.alpha)
        };
        let mut line = self.search(
            &after,
            Node {
                side,
                dots_left: node.dots_left - 1,
                alpha,
                beta,
                ..node
            },
        );
        self.spare_boards.push(after);
        line.lead *= sign;
        line.dots.rotate_right(1);
        line.dots[0] = Some(point);
        line
    }

    /// Whether a dot here would threaten a capture.
    fn is_threat(&mut self, board: &Board, side: Side, point: Point) -> bool {
        let (after, effect) = self.copy_with(board, side, point);
        let is_new = |(closing, gain)| gain > board.gain(side, closing);
        // A dot that joins two walls may complete a loop whose last gap is far away.
        let found = if effect != Effect::Quiet {
            false
        } else if board.is_junction(side, point) {
            after.threats(side).any(is_new)
        } else {
            after
                .around(point)
                .map(|next| (next, after.gain(side, next)))
                .filter(|&(_, gain)| gain > 0)
                .any(is_new)
        };
        self.spare_boards.push(after);
        found
    }

    fn copy_with(&mut self, board: &Board, side: Side, point: Point) -> (Board, Effect) {
        let mut copy = self.spare_boards.pop().unwrap_or_else(|| board.clone());
        copy.clone_from(board);
        let effect = copy.place(side, point).unwrap_or(Effect::Quiet);
        (copy, effect)
    }
}

impl Node {
    /// Raises alpha to the line's lead, and says whether that makes a beta cutoff: the enemy would avoid this position.
    fn raise_alpha(&mut self, line: Line) -> bool {
        self.alpha = self.alpha.max(line.lead);
        self.alpha >= self.beta
    }

    /// The points where a threat may be, the most urgent first.
    fn attacking_points(&self, board: &Board) -> Vec<Point> {
        let mut points = match self.focus {
            None => Vec::from_iter(board.free_points()),
            Some(focus) if self.threats_made >= WIDE_THREATS => board.around(focus).collect(),
            Some(focus) => (-2..=2)
                .flat_map(|down| (-2..=2).map(move |right| focus.offset(right, down)))
                .collect(),
        };
        let side = self.side;
        points.retain(|&point| {
            board.urgency(side, point) > 0 || board.is_free(point) && board.is_junction(side, point)
        });
        points.sort_by_key(|&point| Reverse(board.urgency(side, point)));
        points
    }
}

impl Line {
    fn or_better(self, other: Line) -> Line {
        if other.lead > self.lead { other } else { self }
    }
}

fn largest_threats(board: &Board, side: Side) -> Vec<Point> {
    let mut threats = Vec::from_iter(board.threats(side));
    threats.sort_by_key(|&(_, gain)| Reverse(gain));
    threats
        .into_iter()
        .take(CAPTURES_TRIED)
        .map(|(point, _)| point)
        .collect()
}
