//! Puts robots into the user's robots folder and takes them out, without ever losing one.
//!
//! A robot is copied into a hidden draft and started there. Only then does it take its place. Whatever it replaces is
//! deleted only as far as a receipt shows it to be an unchanged copy; the rest is set aside.

mod copy;
mod entry;
mod error;
mod package;
mod receipt;
mod robots_folder;
mod single;

pub(crate) use self::error::InstallError;
pub use self::package::Package;
pub use self::robots_folder::{Installed, Removed, RobotsFolder};
pub use self::single::SingleRobot;
