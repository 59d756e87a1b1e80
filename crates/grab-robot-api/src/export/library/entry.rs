//! What a library knows of one of its robots.

use abi_stable::std_types::RStr;
use grab_game::{Game, Options};
use grab_match::Parameter;
use grab_robot_abi::RobotEntry;

use super::calls;
use crate::robot::{self, Declared};

pub(crate) struct LibraryEntry {
    pub(super) exported: RobotEntry,
    /// The newest edition of its game's rules that this SDK has.
    pub(super) edition: u32,
    pub(super) parameters: fn() -> Vec<Parameter>,
}

impl LibraryEntry {
    pub(crate) const fn of<R: Declared>() -> Self {
        Self {
            exported: RobotEntry {
                name: RStr::from_str(R::NAME),
                description: RStr::from_str(R::DESCRIPTION),
                is_default: R::DEFAULT,
                parameters: calls::parameters::<R>,
                create: calls::create::<R>,
            },
            edition: <R::Game as Game>::Options::EDITION,
            parameters: robot::parameters::<R>,
        }
    }
}
