//! The command-line arguments that `grab` and `grab-cli` share.

mod error;
mod flags;
mod game;
mod robots;

pub(crate) use self::error::FlagError;
pub use self::flags::OptionFlags;
pub use self::game::GameArgs;
pub use self::robots::{MemoryArgs, RobotArgs, TrustArgs};
