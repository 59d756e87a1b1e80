//! The site's robots. All are packed, and each plays in a worker.

mod added;
mod file;
mod inside;
mod list;
mod seat;
mod wire;
mod worker;

pub use self::added::AddError;
pub use self::inside::answer;
pub use self::list::{AddedFile, SiteRobots};
