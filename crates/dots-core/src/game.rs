//! Dots as a [`Game`].

use std::ops::RangeInclusive;
use std::sync::Arc;

use grab_game::{Control, Game, Invalid, Options, PlayerId, Rng, Seed, View};

use crate::{Board, DotsOptions, DotsSetup, DotsView, IllegalMove, Move, Point, Rules, Side};

/// A game of Dots. Nothing in it is hidden, and it has no chance.
///
/// ```
/// use dots_core::{Dots, DotsOptions, Move, Point, Rules, Side};
/// use grab_game::Game;
///
/// let mut game = Dots::new(&DotsOptions::new(Rules::Classic))?;
/// game.play(&Move::Place(Point::new(21, 16)))?;
/// assert_eq!(game.view().side(), Side::Second);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Dots {
    view: DotsView,
    /// See [`DotsSetup::turns`].
    turns: Arc<[Side]>,
}

impl Dots {
    /// Starts a game.
    ///
    /// # Errors
    /// If the options are out of range or at odds with each other.
    pub fn new(options: &DotsOptions) -> Result<Self, Invalid> {
        options.validate(Side::BOTH.len())?;
        Self::from_setup(options, &DotsSetup::new(options))
    }

    pub(crate) fn from_setup(options: &DotsOptions, setup: &DotsSetup) -> Result<Self, Invalid> {
        options.validate(Side::BOTH.len())?;
        let board = Board::with_dots(options, setup.dots())?;
        let opener = setup.turns.first().copied().unwrap_or(Side::First);
        Ok(Self {
            view: DotsView::new(board, opener),
            turns: setup.turns.as_slice().into(),
        })
    }
}

impl From<DotsView> for Dots {
    /// Goes on from a position, such as one made from a picture.
    fn from(view: DotsView) -> Self {
        Self {
            view,
            turns: Arc::default(),
        }
    }
}

impl Game for Dots {
    const NAME: &'static str = "dots";
    const TITLE: &'static str = "Dots";
    const SEATS: RangeInclusive<usize> = 2..=2;
    const GENERATOR: u32 = 1;
    const SECRET_SEED: bool = false;

    type Options = DotsOptions;
    type Setup = DotsSetup;
    type Move = Move;
    type Illegal = IllegalMove;
    type View = DotsView;

    fn setup(options: &DotsOptions, seats: &[Control], _seed: Seed) -> Result<DotsSetup, Invalid> {
        options.validate(seats.len())?;
        Ok(DotsSetup::new(options))
    }

    fn start(
        options: &DotsOptions,
        setup: &DotsSetup,
        seats: &[Control],
        _seed: Seed,
    ) -> Result<Self, Invalid> {
        options.validate(seats.len())?;
        Self::from_setup(options, setup)
    }

    fn view(&self) -> &DotsView {
        &self.view
    }

    fn play(&mut self, chosen: &Move) -> Result<(), IllegalMove> {
        let next = self.turns.get(self.view.dots_placed() as usize + 1);
        self.view.play_then(*chosen, next.copied())
    }

    fn fallback(&self) -> Move {
        Move::Place(self.view.board().free_points().next().unwrap_or_default())
    }

    fn resign(&mut self, seat: PlayerId) {
        if let Ok(side) = seat.try_into() {
            self.view.resign(side);
        }
    }

    fn random_move(view: &DotsView, rng: &mut Rng) -> Move {
        let board = view.board();
        // About one Classic game in three ends by grounding.
        if board.rules() == Rules::Classic && rng.below(2 * board.points().count()) == 0 {
            return Move::Ground;
        }
        let free: Vec<Point> = board.free_points().collect();
        Move::Place(rng.pick(&free).copied().unwrap_or_default())
    }

    fn check(&self) -> Result<(), Invalid> {
        self.view.board().check()?;
        // Assembling works out every base's owner, the score and the outcome afresh.
        let rebuilt = DotsView::assemble(&self.view.fixed(), self.view.frame())?;
        if rebuilt == self.view {
            Ok(())
        } else {
            Err(Invalid::new("the position differs from its own picture"))
        }
    }
}
