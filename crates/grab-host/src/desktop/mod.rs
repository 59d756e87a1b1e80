//! The desktop's side of `grab-play`: the installed robots, the player's folder, files and the system's clock.

mod autosave;
mod clock;
mod open;
mod robots;
mod settings_file;
mod storage;
mod stored;
mod trophies;
mod writer;

pub use self::autosave::ResumeProblem;
pub use self::clock::SystemClock;
pub use self::open::open_file;
pub use self::robots::{InstalledRobots, RobotNews};
pub use self::settings_file::SettingsFile;
pub use self::storage::HomeStorage;
pub use self::stored::SetAside;
