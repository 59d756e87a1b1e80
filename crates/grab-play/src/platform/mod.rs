//! What a desktop or a browser has to provide.

mod clock;
mod error;
mod robot;
mod robots;
mod storage;

pub use self::clock::Clock;
pub use self::error::PlatformError;
pub(crate) use self::robot::ready_if_some;
pub use self::robot::{Answer, Robot};
pub use self::robots::{AllRobots, Rights, RobotListing, Robots};
pub use self::storage::{RecordReader, RecordText, Storage, StoredGame};
