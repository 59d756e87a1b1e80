//! A module for each command, with its `Args` and its `run`.

pub(crate) mod play;
pub(crate) mod robots;
pub(crate) mod show;
