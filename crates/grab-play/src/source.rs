//! Where a live game's positions come from, and where the player's moves go.

use std::any::Any;
use std::collections::VecDeque;
use std::task::Waker;
use std::time::Duration;

use grab_game::{Control, Game, PlayerId, View};
use grab_match::{Match, Record, Seat};

use crate::attempt::Attempt;
use crate::details::GameDetails;
use crate::platform::{PlatformError, Robot, Robots};
use crate::table::{MoveReport, Table};
use crate::take_back::{WayBack, WaysBack};

/// Something that has happened in a game. The position is already the one after it.
pub enum Change<G: Game> {
    /// A move was played, by anyone.
    Move(Box<MoveReport<G>>),
    /// The position or the seats have changed in another way.
    Jump,
}

/// A live game as one screen sees it: at a [`Table`] in this process, or over the network.
pub trait GameSource<G: Game>: Any + Send + Sync {
    /// The position.
    fn view(&self) -> &G::View;

    /// Who sits where now.
    fn seats(&self) -> &[Seat];

    /// The starting position, unless it is secret.
    fn setup(&self) -> Option<&G::Setup>;

    /// All that has happened, if this machine has that.
    fn record(&self) -> Option<&Record<G>>;

    /// Whether a person at this screen plays a seat.
    fn is_local(&self, seat: PlayerId) -> bool;

    /// Whether other machines take part, so that the game never pauses for this screen.
    fn is_shared(&self) -> bool;

    /// The next thing that has happened. Others than the people at this screen move only if `wait` says how long to
    /// wait for them. A source that has something later wakes the window.
    fn next_change(&mut self, wait: Option<Duration>) -> Option<Change<G>>;

    /// Plays or sends a local seat's move. It comes back as a [`Change`].
    ///
    /// # Errors
    /// If the rules or the host refuse it.
    fn play(&mut self, seat: PlayerId, chosen: G::Move) -> Result<(), PlatformError>;

    /// Gives up for a local seat.
    ///
    /// # Errors
    /// If the game is over.
    fn resign(&mut self, seat: PlayerId) -> Result<(), PlatformError>;

    /// Stores what this screen knows beyond the game, in a source whose game has no autosave to hold that.
    fn keep_notes(&mut self, _notes: &Attempt) {}
}

/// A game whose people are all at this screen.
pub struct LocalGame<G: Game> {
    table: Table<G>,
    changes: VecDeque<Change<G>>,
    trouble: Option<PlatformError>,
    ways_back: WaysBack<G>,
}

impl<G: GameDetails> LocalGame<G> {
    /// Launches the robots that the match's seats name. `waker` is woken when one has moved.
    ///
    /// # Errors
    /// If one cannot be launched.
    pub fn new(
        game: Match<G>,
        robots: &dyn Robots<G>,
        waker: Waker,
    ) -> Result<Self, PlatformError> {
        let launched = launch_all(&game, game.seats(), robots)?;
        Ok(Self {
            ways_back: WaysBack::of(&game, G::TAKE_BACK),
            table: Table::new(game, launched, waker),
            changes: VecDeque::new(),
            trouble: None,
        })
    }

    /// What keeps this machine from running the robot on turn.
    pub fn trouble(&self) -> Option<&PlatformError> {
        if self.table.robot_on_turn() {
            self.trouble.as_ref()
        } else {
            None
        }
    }

    /// Gives a seat to a robot.
    pub(crate) fn hand_over(
        &mut self,
        seat: PlayerId,
        sitter: Seat,
        robots: &dyn Robots<G>,
    ) -> Result<(), PlatformError> {
        let robot = robots.launch(&sitter, seat, self.table.game().robot_seed(seat))?;
        self.table.hand_over(seat, sitter, Some(robot))?;
        self.ways_back.clear();
        self.changes.push_back(Change::Jump);
        Ok(())
    }

    /// The position before the last move of a person, if the game can go back there.
    pub(crate) fn way_back(&self) -> Option<WayBack> {
        self.view().turn()?;
        self.ways_back.latest()
    }

    /// Goes back there.
    pub(crate) fn take_back(&mut self) -> Result<(), PlatformError> {
        if let Some(way) = self.ways_back.take_latest() {
            self.table.go_back(way.events)?;
            self.changes.clear();
            self.changes.push_back(Change::Jump);
        }
        Ok(())
    }

    /// Collects the thoughts of this seat's robot, and of no other.
    pub(crate) fn watch(&mut self, watched: Option<PlayerId>) {
        for seat in PlayerId::all(self.seats().len()) {
            self.table.watch(seat, Some(seat) == watched);
        }
    }
}

impl<G: Game> LocalGame<G> {
    /// The change for a move that has just been played.
    fn take_note(&mut self, played: MoveReport<G>) -> Change<G> {
        self.ways_back
            .follow(&played.before, &played.chosen, self.table.game());
        Change::Move(Box::new(played))
    }
}

impl<G: Game> GameSource<G> for LocalGame<G> {
    fn view(&self) -> &G::View {
        self.table.view()
    }

    fn seats(&self) -> &[Seat] {
        self.table.game().seats()
    }

    fn setup(&self) -> Option<&G::Setup> {
        Some(&self.table.game().record().setup)
    }

    fn record(&self) -> Option<&Record<G>> {
        Some(self.table.game().record())
    }

    fn is_local(&self, seat: PlayerId) -> bool {
        self.seats()[seat.index()].control == Control::Human
    }

    fn is_shared(&self) -> bool {
        false
    }

    fn next_change(&mut self, wait: Option<Duration>) -> Option<Change<G>> {
        if let Some(change) = self.changes.pop_front() {
            return Some(change);
        }
        match self.table.step(wait?) {
            Ok(Some(played)) => {
                self.trouble = None;
                Some(self.take_note(played))
            }
            Ok(None) => None,
            Err(trouble) => {
                self.trouble = Some(trouble);
                None
            }
        }
    }

    fn play(&mut self, seat: PlayerId, chosen: G::Move) -> Result<(), PlatformError> {
        let played = self.table.play(seat, chosen)?;
        let change = self.take_note(played);
        self.changes.push_back(change);
        Ok(())
    }

    fn resign(&mut self, seat: PlayerId) -> Result<(), PlatformError> {
        self.table.resign(seat)?;
        self.ways_back.clear();
        self.changes.push_back(Change::Jump);
        Ok(())
    }
}

/// For each seat, the robot that plays it, if one does.
type Launched<G> = Vec<Option<Box<dyn Robot<G>>>>;

/// Launches the robots among `sitters` for a match.
pub(crate) fn launch_all<G: GameDetails>(
    game: &Match<G>,
    sitters: &[Seat],
    robots: &dyn Robots<G>,
) -> Result<Launched<G>, PlatformError> {
    let launch = |(seat, sitter): (PlayerId, &Seat)| match sitter.control {
        Control::Robot => robots.launch(sitter, seat, game.robot_seed(seat)).map(Some),
        Control::Human => Ok(None),
    };
    PlayerId::all(sitters.len())
        .zip(sitters)
        .map(launch)
        .collect()
}
