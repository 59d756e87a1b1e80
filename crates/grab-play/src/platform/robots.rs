//! The robots that can be seated.

use std::sync::Arc;

use grab_game::{Control, PlayerId, Seed};
use grab_match::{Parameter, Seat};

use super::error::PlatformError;
use super::robot::Robot;
use crate::details::{GameDetails, LineUp};
use crate::games::Playable;

/// What a robot may do on the user's machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rights {
    /// It comes with Grab, and has the user's rights as Grab has.
    #[default]
    Shipped,
    /// It is a packed robot.
    Sandboxed,
    /// It is somebody else's code, and has the user's rights.
    User,
}

impl Rights {
    /// All of them, in the order of a list.
    pub const ALL: [Self; 3] = [Self::Shipped, Self::Sandboxed, Self::User];

    /// A few words, for the head of a list.
    pub fn title(self) -> &'static str {
        match self {
            Self::Shipped => "Part of Grab",
            Self::Sandboxed => "Sandboxed",
            Self::User => "With your rights",
        }
    }

    /// What that means.
    pub fn explanation(self) -> &'static str {
        match self {
            Self::Shipped => "It comes with Grab, and has your rights as Grab has.",
            Self::Sandboxed => "It runs in a sandbox, away from your files and the network.",
            Self::User => "It has your rights, as any program has. Play it only if you trust it.",
        }
    }
}

/// A robot as a list shows it.
#[derive(Clone, Debug, Default)]
pub struct RobotListing {
    /// Its name, as plain text.
    pub name: String,
    /// What it does, as plain text.
    pub description: String,
    /// Where it was found.
    pub place: String,
    /// The settings that it takes.
    pub parameters: Vec<Parameter>,
    /// What it may do on this machine.
    pub rights: Rights,
    /// The version and the author that a packed robot claims, as plain text. Empty for any other.
    pub credits: String,
}

/// The installed robots of one game. A seat names a robot, and gives its parameters.
pub trait Robots<G: GameDetails>: Send + Sync {
    /// All that can be chosen.
    fn list(&self) -> Vec<RobotListing>;

    /// The robot that a seat names, if it is installed.
    fn find(&self, sitter: &Seat) -> Option<RobotListing>;

    /// Only those that come with the game, even where the player has others of their names.
    fn shipped(&self) -> Arc<dyn Robots<G>>;

    /// The robot for a new seat.
    fn default_seat(&self) -> Seat;

    /// Checks that a seat's robot can be launched.
    ///
    /// # Errors
    /// If it is not installed, or does not take the seat's parameters.
    fn check(&self, sitter: &Seat) -> Result<(), PlatformError>;

    /// Checks that a seat's robot can play a game with these options.
    ///
    /// # Errors
    /// If they turn on rules that are newer than the robot.
    fn check_options(&self, _sitter: &Seat, _options: &G::Options) -> Result<(), PlatformError> {
        Ok(())
    }

    /// Gives a seat to the newest build of its robot. `seed` is the robot's own.
    ///
    /// # Errors
    /// As [`check`](Self::check) does.
    fn launch(
        &self,
        sitter: &Seat,
        seat: PlayerId,
        seed: Seed,
    ) -> Result<Box<dyn Robot<G>>, PlatformError>;
}

/// The installed robots of every game.
pub trait AllRobots: Send + Sync {
    /// Those of one game.
    fn of<G: Playable>(self: Arc<Self>) -> Arc<dyn Robots<G>>;
}

impl<G: GameDetails> dyn Robots<G> + '_ {
    /// Checks the robot of each seat that has one, for a game with these options.
    ///
    /// # Errors
    /// As [`Robots::check`] and [`Robots::check_options`] do.
    pub fn check_all(&self, seats: &[Seat], options: &G::Options) -> Result<(), PlatformError> {
        for sitter in seats {
            if sitter.control == Control::Robot {
                self.check(sitter)?;
                self.check_options(sitter, options)?;
            }
        }
        Ok(())
    }

    /// Whether a seat names a robot that cannot be launched.
    pub(crate) fn is_missing(&self, sitter: &Seat) -> bool {
        sitter.control == Control::Robot && self.check(sitter).is_err()
    }

    /// A line-up's robot with this index, or the default robot if that one is not installed.
    pub(crate) fn of_line_up(&self, line_up: &LineUp, index: usize) -> Seat {
        let wanted = Seat::robot(line_up.robots[index % line_up.robots.len()]);
        match self.find(&wanted) {
            Some(_) => wanted,
            None => self.default_seat(),
        }
    }

    /// The robot with this index among the opponents of a default game.
    pub fn usual(&self, index: usize) -> Seat {
        self.of_line_up(&G::LINE_UPS[G::USUAL_LINE_UP], index)
    }
}
