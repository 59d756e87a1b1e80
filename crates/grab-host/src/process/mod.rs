//! Robots in processes of their own, so that no accident of theirs can hurt the game.

mod child;
mod error;
mod fuzz;
mod group;
mod input;
mod kept;
mod last_words;
mod launch;
mod limited;
mod lines;
mod link;
mod needs;
mod robot;
mod runner;
mod scratch;
mod thread;
mod trouble;
mod wire;

pub use self::child::{run_if_child, take_stdio};
pub(crate) use self::error::Failure;
pub use self::fuzz::{play_answers, play_packed_answer, read_packed_file};
pub use self::group::{Pipes, ProcessGroup};
pub use self::kept::KeptProcesses;
pub(crate) use self::needs::ProcessNeeds;
pub use self::robot::ProcessRobot;
pub(crate) use self::robot::describe;
pub use self::runner::{Limits, Runner};
pub use self::scratch::check_machine;
pub use self::thread::{launch, set_table};
pub use self::trouble::{Trouble, TroubleSlot};
