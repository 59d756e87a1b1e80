//! The trait that an author implements, and the one that `#[robot]` implements for them.

use grab_core::{BasicPolicy, GameView, Grab, Move};
use grab_game::{Game, Invalid, Outcome};
use grab_match::{Parameter, Start};

use crate::parameter::ParameterField;

/// A program that plays one seat of one game. Only [`plan_move`](Robot::plan_move) is required.
///
/// A fresh robot is made for each game, so its fields are its memory for that game.
///
/// ```
/// use grab_robot_api::prelude::*;
///
/// #[robot(description = "Clicks on any country of its own")]
/// #[derive(Default)]
/// struct Doodler {
///     seed: Seed,
/// }
///
/// impl Robot for Doodler {
///     fn start(&mut self, start: &Start) {
///         self.seed = start.seed;
///     }
///
///     fn plan_move(&mut self, view: &GameView) -> Move {
///         let mut rng = Rng::new(self.seed.derive(view.round().into()));
///         Grab::random_move(view, &mut rng)
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a robot for `{G}` yet",
    label = "add `impl Robot<{G}> for {Self} {{ fn plan_move(&mut self, view: &..) -> .. }}`",
    note = "for Dots or Archipelago, name the game in both places: `#[robot(game = Dots)]` and `impl Robot<Dots>`"
)]
pub trait Robot<G: Game = Grab> {
    /// Chooses a move for the seat on turn, which is always this robot's.
    fn plan_move(&mut self, view: &G::View) -> G::Move;

    /// Called once before the first move, with the robot's seat, seed and time limit. Parameters are set by then.
    fn start(&mut self, _start: &Start) {}

    /// Called before the next move if the rules refused the last one, which was lost.
    fn refused(&mut self, _reason: &str) {}

    /// Called when the game is over. This is the moment to write any files.
    fn end(&mut self, _view: &G::View, _outcome: &Outcome) {}
}

impl Robot for BasicPolicy {
    #[inline]
    fn plan_move(&mut self, view: &GameView) -> Move {
        self.plan(view)
    }
}

/// What [`#[robot]`](macro@crate::robot) says of a struct. Never implement it by hand.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no `#[robot]`",
    label = "write `#[robot]` above its struct"
)]
pub trait Declared: Sized + 'static {
    /// The game that it plays.
    type Game: Game;
    /// Its name.
    const NAME: &'static str;
    /// What it does.
    const DESCRIPTION: &'static str;
    /// Whether it is offered for default seats.
    const DEFAULT: bool;

    #[doc(hidden)]
    fn fresh() -> Self;

    #[doc(hidden)]
    fn as_robot(&mut self) -> &mut dyn Robot<Self::Game>;

    #[doc(hidden)]
    fn parameter_fields(&mut self) -> Vec<ParameterField<'_>>;
}

/// The parameters that a robot declares.
pub(crate) fn parameters<R: Declared>() -> Vec<Parameter> {
    R::fresh()
        .parameter_fields()
        .iter()
        .map(ParameterField::describe)
        .collect()
}

/// A fresh robot with some parameters set.
///
/// # Errors
/// If it has no such parameter, or a value is bad.
pub fn configured<'a, R: Declared>(
    settings: impl IntoIterator<Item = (&'a str, &'a str)>,
) -> Result<R, Invalid> {
    let mut robot = R::fresh();
    let mut fields = robot.parameter_fields();
    let declared = Vec::from_iter(fields.iter().map(ParameterField::describe));
    let values = Parameter::settle(&declared, settings)?;
    for field in &mut fields {
        if let Some(value) = values.get(field.name()) {
            field.set(value)?;
        }
    }
    Ok(robot)
}

/// A declared robot as a [`Robot`], without a bound that would repeat the error for a missing `impl`.
pub(crate) struct AsRobot<R>(pub(crate) R);

impl<R: Declared> Robot<R::Game> for AsRobot<R> {
    #[inline]
    fn plan_move(&mut self, view: &<R::Game as Game>::View) -> <R::Game as Game>::Move {
        self.0.as_robot().plan_move(view)
    }

    fn start(&mut self, start: &Start) {
        self.0.as_robot().start(start);
    }

    fn refused(&mut self, reason: &str) {
        self.0.as_robot().refused(reason);
    }

    fn end(&mut self, view: &<R::Game as Game>::View, outcome: &Outcome) {
        self.0.as_robot().end(view, outcome);
    }
}
