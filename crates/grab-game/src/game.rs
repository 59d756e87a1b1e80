//! The two traits that make a game.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::{Control, Data, Invalid, Options, Outcome, PlayerId, Rng, Seed};

/// A game in progress as its referee holds it: the public [`View`], and whatever is hidden from the players.
///
/// It is a pure state machine. The same options, set-up, seed and events always give the same game.
pub trait Game: Clone + Send + Sync + 'static {
    /// The name in files and on command lines, such as `grab`.
    const NAME: &'static str;
    /// The name shown to people, such as `Grab`.
    const TITLE: &'static str;
    /// How many seats a game may have.
    const SEATS: RangeInclusive<usize>;
    /// The version of [`setup`](Game::setup). Whatever stores a seed without its set-up names this too.
    const GENERATOR: u32;
    /// Whether the seed decides chance during play, so that it must be long and stay secret until the end.
    const SECRET_SEED: bool;

    /// What can be chosen before a game.
    type Options: Options;
    /// The starting position in full, so that a record does not depend on the generator.
    type Setup: Data;
    /// What a seat does on its turn.
    type Move: Data + Display;
    /// Why a move was refused: the rule, and what broke it.
    type Illegal: Error + Clone + Send + Sync + 'static;
    /// What every player may see.
    type View: View;

    /// Draws a starting position.
    ///
    /// # Errors
    /// If the options are out of range or do not suit the number of seats.
    fn setup(
        options: &Self::Options,
        seats: &[Control],
        seed: Seed,
    ) -> Result<Self::Setup, Invalid>;

    /// Starts a game from a position, which may come from an edited file.
    ///
    /// # Errors
    /// If the position breaks the rules or does not fit the options and seats.
    fn start(
        options: &Self::Options,
        setup: &Self::Setup,
        seats: &[Control],
        seed: Seed,
    ) -> Result<Self, Invalid>;

    /// The oldest version of the record format that can hold a set-up. Its record has that version, so that it opens
    /// in as many releases as it can.
    fn record_version(_setup: &Self::Setup) -> u32 {
        1
    }

    /// The same for a move in the record.
    fn move_version(_chosen: &Self::Move) -> u32 {
        1
    }

    /// The present position.
    fn view(&self) -> &Self::View;

    /// Plays a move for the seat on turn.
    ///
    /// # Errors
    /// If the move is illegal or the game is over. Nothing changes then.
    fn play(&mut self, chosen: &Self::Move) -> Result<(), Self::Illegal>;

    /// The move played for a robot that fails to choose a legal one. It is legal while the game runs.
    fn fallback(&self) -> Self::Move;

    /// The move of a seat that has no choice, such as the pass of a player who is out. Its robot is not asked for it.
    fn forced_move(_view: &Self::View) -> Option<Self::Move> {
        None
    }

    /// Gives up for a seat, on turn or not. Does nothing if the seat is out already or the game is over.
    fn resign(&mut self, seat: PlayerId);

    /// Tells the game that someone else now plays a seat.
    fn hand_over(&mut self, _seat: PlayerId, _control: Control) {}

    /// Some legal move for the seat on turn, such that random games reach odd corners of the rules and then end.
    fn random_move(view: &Self::View, rng: &mut Rng) -> Self::Move;

    /// Verifies everything that must hold in any position. It is for tests, and may be slow.
    ///
    /// # Errors
    /// With each invariant that is broken.
    fn check(&self) -> Result<(), Invalid>;
}

/// A snapshot of all that is public in a game. Robots choose from it and screens are drawn from it.
///
/// It crosses to other processes in two parts: [`Fixed`](View::Fixed) once, and a [`Frame`](View::Frame) for each move.
/// Compiled robots read those as postcard, so a released part may only gain fields at its very end.
pub trait View: Clone + Debug + Send + Sync + 'static {
    /// The part that never changes during a game.
    type Fixed: Data;
    /// The part that moves change.
    type Frame: Data;

    /// The number of seats, those that are out included.
    fn seats(&self) -> usize;

    /// The seat that moves next, or `None` once the game is over. A seat may move several times running.
    fn turn(&self) -> Option<PlayerId>;

    /// The round being played, from 1; once the game is over, the last one played.
    fn round(&self) -> u32;

    /// The result, once the game is over.
    fn outcome(&self) -> Option<&Outcome>;

    /// How well a seat stands, in the game's own measure: land, captures or points.
    fn score(&self, seat: PlayerId) -> f64;

    /// The [edition](Options::edition) of the rules that the game is played by.
    fn edition(&self) -> u32 {
        1
    }

    /// The part that never changes.
    fn fixed(&self) -> Self::Fixed;

    /// The part that moves change.
    fn frame(&self) -> Self::Frame;

    /// Puts the two parts together again.
    ///
    /// # Errors
    /// If they do not describe a position. They may come from another machine: no method of the result may panic
    /// because of what they held.
    fn assemble(fixed: &Self::Fixed, frame: Self::Frame) -> Result<Self, Invalid>;
}

/// A place on any game's board, for robots to mark: a country is `(id, 0)`, a point of Dots `(x, y)`, and a tile of
/// Archipelago `(row, column)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Spot(pub u16, pub u16);
