//! Dots as a [`Game`].

use std::ops::RangeInclusive;
use std::sync::Arc;

use grab_game::{Control, Game, Invalid, Options, PlayerId, Rng, Seed, View};

use crate::{
    Board, DotsOptions, DotsSetup, DotsView, Finish, IllegalMove, Move, Point, Rules, Side,
    Transcript,
};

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
    /// The set-up's transcript, while the game follows it.
    transcript: Option<Arc<Transcript>>,
    /// By side, who plays it.
    controls: [Control; 2],
    /// How many dots had been placed at the last offer to end the game.
    last_offer: Option<u32>,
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
        let mut game = Self {
            view: DotsView::new(board, opener),
            turns: setup.turns.as_slice().into(),
            transcript: setup.transcript.clone(),
            controls: [Control::Human; 2],
            last_offer: None,
        };
        game.end_with_transcript();
        Ok(game)
    }

    /// Who moves after the move that is due, unless the rules decide that.
    fn next_side(&self) -> Option<Side> {
        let due = self.view.dots_placed() as usize;
        self.turns.get(due + 1).copied()
    }

    /// Checks what a view cannot know about an offer to end the game, and takes note of the offer.
    fn admit_offer(&mut self) -> Result<(), IllegalMove> {
        self.view.allows(Move::OfferEnd)?;
        if self.controls.contains(&Control::Robot) {
            return Err(IllegalMove::RobotSeated);
        }
        let now = Some(self.view.dots_placed());
        if self.last_offer == now {
            return Err(IllegalMove::OfferRepeated);
        }
        self.last_offer = now;
        Ok(())
    }

    fn play_with_transcript(
        &mut self,
        transcript: &Transcript,
        chosen: Move,
    ) -> Result<(), IllegalMove> {
        let due = transcript.moves.get(self.view.dots_placed() as usize);
        let Some(due) = due.filter(|due| due.chosen == chosen) else {
            self.view.play(chosen)?;
            self.leave_transcript();
            return Ok(());
        };
        let chains = transcript.polish.then_some(due.chains.as_slice());
        self.view.play_then(chosen, chains, self.next_side())?;
        self.end_with_transcript();
        Ok(())
    }

    /// Gives the game its transcript's verdict, if all the transcript's moves have been played.
    fn end_with_transcript(&mut self) {
        let has_grounded = matches!(self.view.finish(), Some(Finish::Grounded(_)));
        let mut played = self.view.dots_placed() as usize;
        if has_grounded {
            played += 1;
        }
        if let Some(transcript) = &self.transcript
            && let Some(verdict) = transcript.verdict
            && played == transcript.moves.len()
        {
            self.view.declare(verdict);
        }
    }

    fn leave_transcript(&mut self) {
        if self.transcript.take().is_some() {
            self.turns = Arc::default();
        }
    }
}

impl From<DotsView> for Dots {
    /// Goes on from a position, such as one made from a picture.
    fn from(view: DotsView) -> Self {
        Self {
            view,
            turns: Arc::default(),
            transcript: None,
            controls: [Control::Human; 2],
            last_offer: None,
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
        let mut game = Self::from_setup(options, setup)?;
        game.controls = Side::BOTH.map(|side| seats[side.index()]);
        Ok(game)
    }

    fn record_version(setup: &DotsSetup) -> u32 {
        if setup.transcript.is_some() { 2 } else { 1 }
    }

    fn move_version(chosen: &Move) -> u32 {
        if chosen.is_negotiation() { 2 } else { 1 }
    }

    fn view(&self) -> &DotsView {
        &self.view
    }

    fn play(&mut self, chosen: &Move) -> Result<(), IllegalMove> {
        if *chosen == Move::OfferEnd {
            self.admit_offer()?;
        }
        match self.transcript.clone() {
            None => self.view.play_then(*chosen, None, self.next_side()),
            Some(transcript) => self.play_with_transcript(&transcript, *chosen),
        }
    }

    fn fallback(&self) -> Move {
        if self.view.is_end_offered() {
            return Move::PlayOn;
        }
        Move::Place(self.view.board().free_points().next().unwrap_or_default())
    }

    fn resign(&mut self, seat: PlayerId) {
        if let Ok(side) = seat.try_into() {
            self.view.resign(side);
        }
    }

    fn hand_over(&mut self, seat: PlayerId, control: Control) {
        if let Some(own) = self.controls.get_mut(seat.index()) {
            *own = control;
        }
        self.view.drop_offer();
        self.leave_transcript();
    }

    fn random_move(view: &DotsView, rng: &mut Rng) -> Move {
        if view.is_end_offered() {
            return Move::PlayOn;
        }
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
