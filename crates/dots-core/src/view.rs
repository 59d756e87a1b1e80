//! A position with whose turn it is and how the game ended.

use grab_game::{Ending, Invalid, Outcome};
use serde::{Deserialize, Serialize};

use crate::{Board, Effect, IllegalMove, Move, Played, Point, Rules, Side, Verdict};

/// How many of the latest dots a view remembers.
pub(crate) const RECENT: usize = 8;

/// What ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Finish {
    /// No point is free.
    Full,
    /// This side grounded.
    Grounded(Side),
    /// This side gave up.
    Resigned(Side),
    /// The file that the game came from gives a result that the position does not, as a loss on time or komi may. No
    /// game that a robot plays in ends so.
    Declared {
        /// That result.
        verdict: Verdict,
        /// The side that grounded with the last move, if one did.
        grounded: Option<Side>,
    },
    /// Both sides agreed to end with the score as it stood. No game that a robot plays in ends so.
    Agreed,
}

impl Finish {
    fn grounder(self) -> Option<Side> {
        match self {
            Finish::Grounded(side) => Some(side),
            Finish::Declared { grounded, .. } => grounded,
            _ => None,
        }
    }
}

/// A snapshot of a game of Dots. Play moves on a copy to look ahead; for deep searches copy just the [`Board`].
///
/// ```
/// use dots_core::{DotsView, Point, Rules, Side};
///
/// let view = DotsView::from_picture(Rules::Classic, ".X. XO. .X.", Side::First)?;
/// let next = view.after(Point::new(2, 1).into())?;
/// assert_eq!((view.scores(), next.scores()), ([0, 0], [1, 0]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct DotsView {
    pub(crate) board: Board,
    pub(crate) side: Side,
    pub(crate) round: u32,
    pub(crate) dots_placed: u32,
    pub(crate) recent: Vec<Played>,
    pub(crate) end: Option<(Finish, Outcome)>,
    pub(crate) is_end_offered: bool,
}

impl DotsView {
    /// A game that starts on `board` with `side` to move.
    pub fn new(board: Board, side: Side) -> Self {
        let mut view = Self {
            board,
            side,
            round: 1,
            dots_placed: 0,
            recent: Vec::new(),
            end: None,
            is_end_offered: false,
        };
        if view.board.free_count() == 0 {
            view.end_by(Finish::Full);
        }
        view
    }

    /// A game that starts on a drawn board with `side` to move. See [`Board::from_picture`].
    ///
    /// # Errors
    /// If the picture is not a board.
    pub fn from_picture(rules: Rules, picture: &str, side: Side) -> Result<Self, Invalid> {
        Ok(Self::new(Board::from_picture(rules, picture)?, side))
    }

    /// The grid with its dots and bases.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The side to move: in a robot's view, its own. Once the game is over, the side that was on turn last.
    pub fn side(&self) -> Side {
        self.side
    }

    /// Whether the side to move has just encircled, and is placing the extra dot that Mania gives for it.
    pub fn is_extra_dot(&self) -> bool {
        let earned = |last: &Played| last.side == self.side && self.earns_extra_dot(last.effect);
        self.end.is_none() && self.recent.last().is_some_and(earned)
    }

    /// Whether the side to move has to answer [`Move::OfferEnd`].
    pub fn is_end_offered(&self) -> bool {
        self.is_end_offered
    }

    /// The number of dots played so far. Those of the start do not count.
    pub fn dots_placed(&self) -> u32 {
        self.dots_placed
    }

    /// The last few dots played (eight at most), the latest last.
    pub fn recent(&self) -> &[Played] {
        &self.recent
    }

    /// The point of the latest dot.
    pub fn last_dot(&self) -> Option<Point> {
        self.recent.last().map(|played| played.point)
    }

    /// What ended the game, if it is over.
    pub fn finish(&self) -> Option<Finish> {
        self.end.as_ref().map(|&(finish, _)| finish)
    }

    /// The side that has grounded, if one has.
    pub fn grounder(&self) -> Option<Side> {
        self.finish().and_then(Finish::grounder)
    }

    /// The first side's score and the second's. After grounding they include the dots that it gave up.
    pub fn scores(&self) -> [u32; 2] {
        self.scores_after(self.finish())
    }

    /// Whether the side to move may ground, and would win by it.
    pub fn grounding_wins(&self) -> bool {
        let scores = self.board.scores_if_grounded(self.side);
        self.allows(Move::Ground).is_ok()
            && scores[self.side.index()] > scores[self.side.opponent().index()]
    }

    /// Checks a move without playing it.
    ///
    /// # Errors
    /// With the reason why [`play`](Self::play) would refuse it.
    pub fn allows(&self, chosen: Move) -> Result<(), IllegalMove> {
        match chosen {
            _ if self.end.is_some() => Err(IllegalMove::GameOver),
            Move::AgreeToEnd | Move::PlayOn if self.is_end_offered => Ok(()),
            Move::AgreeToEnd | Move::PlayOn => Err(IllegalMove::NoOffer),
            _ if self.is_end_offered => Err(IllegalMove::AnswerDue),
            Move::OfferEnd => Ok(()),
            Move::Place(point) => self.board.allows(point),
            Move::Ground if self.board.rules() == Rules::Classic => Ok(()),
            Move::Ground => Err(IllegalMove::NoGrounding),
        }
    }

    /// Plays a move for the side on turn.
    ///
    /// # Errors
    /// If the move is illegal or the game is over. Nothing changes then.
    pub fn play(&mut self, chosen: Move) -> Result<(), IllegalMove> {
        self.play_then(chosen, None, None)
    }

    /// A copy with the move played.
    ///
    /// # Errors
    /// If the move is illegal or the game is over.
    pub fn after(&self, chosen: Move) -> Result<Self, IllegalMove> {
        let mut next = self.clone();
        next.play(chosen)?;
        Ok(next)
    }

    /// Plays a move and gives the turn to `next`, or else to whom the rules give it.
    ///
    /// With `Some` chains, as under Polish rules, only those capture. An empty list then captures nothing.
    pub(crate) fn play_then(
        &mut self,
        chosen: Move,
        chains: Option<&[Vec<Point>]>,
        next: Option<Side>,
    ) -> Result<(), IllegalMove> {
        self.allows(chosen)?;
        match chosen {
            Move::Place(point) => self.place(point, chains, next)?,
            Move::Ground => self.end_by(Finish::Grounded(self.side)),
            Move::AgreeToEnd => self.end_by(Finish::Agreed),
            Move::OfferEnd => {
                self.is_end_offered = true;
                self.side = self.side.opponent();
            }
            Move::PlayOn => self.drop_offer(),
        }
        Ok(())
    }

    /// Drops an offer to end that has not been answered, as if it had been declined.
    pub(crate) fn drop_offer(&mut self) {
        if self.is_end_offered {
            self.is_end_offered = false;
            self.side = self.side.opponent();
        }
    }

    fn place(
        &mut self,
        point: Point,
        chains: Option<&[Vec<Point>]>,
        next: Option<Side>,
    ) -> Result<(), IllegalMove> {
        let side = self.side;
        let effect = match chains {
            None => self.board.place(side, point)?,
            Some(chains) => self.board.place_with_chains(side, point, chains)?,
        };
        self.remember(Played {
            side,
            point,
            effect,
        });
        if self.board.free_count() == 0 {
            self.end_by(Finish::Full);
            return Ok(());
        }
        self.side = match next {
            Some(next) => next,
            None if self.earns_extra_dot(effect) => side,
            None => side.opponent(),
        };
        if side == Side::Second && self.side == Side::First {
            self.round = self.round.saturating_add(1);
        }
        Ok(())
    }

    pub(crate) fn resign(&mut self, side: Side) {
        if self.end.is_none() {
            self.end_by(Finish::Resigned(side));
        }
    }

    /// Ends the game with this result, in place of any that it has.
    pub(crate) fn declare(&mut self, verdict: Verdict) {
        let grounded = match self.finish() {
            Some(Finish::Grounded(side)) => Some(side),
            _ => None,
        };
        self.end_by(Finish::Declared { verdict, grounded });
    }

    pub(crate) fn end_by(&mut self, finish: Finish) {
        let outcome = match finish {
            Finish::Resigned(loser) => {
                Outcome::ranked(Ending::Resignation, &Side::BOTH.map(|side| side != loser))
            }
            Finish::Declared { verdict, .. } => {
                let has_won = Side::BOTH.map(|side| verdict == Verdict::Won(side));
                Outcome::ranked(Ending::Declared, &has_won)
            }
            Finish::Full | Finish::Grounded(_) | Finish::Agreed => {
                Outcome::ranked(Ending::Played, &self.scores_after(Some(finish)))
            }
        };
        self.end = Some((finish, outcome));
        self.is_end_offered = false;
    }

    fn scores_after(&self, finish: Option<Finish>) -> [u32; 2] {
        match finish.and_then(Finish::grounder) {
            Some(side) => self.board.scores_if_grounded(side),
            None => Side::BOTH.map(|side| self.board.score(side)),
        }
    }

    fn earns_extra_dot(&self, effect: Effect) -> bool {
        self.board.rules() == Rules::Mania && effect == Effect::Encircled
    }

    fn remember(&mut self, played: Played) {
        if self.recent.len() == RECENT {
            self.recent.remove(0);
        }
        self.recent.push(played);
        self.dots_placed = self.dots_placed.saturating_add(1);
    }
}
