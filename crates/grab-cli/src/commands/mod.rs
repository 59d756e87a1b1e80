//! A module for each command, with its `Args` and its `run`.

pub(crate) mod check;
pub(crate) mod compare;
pub(crate) mod host;
pub(crate) mod install;
pub(crate) mod join;
pub(crate) mod league;
pub(crate) mod new;
pub(crate) mod pack;
pub(crate) mod play;
pub(crate) mod report;
pub(crate) mod robots;
pub(crate) mod seat;
pub(crate) mod show;
pub(crate) mod tournament;
pub(crate) mod tune;
pub(crate) mod uninstall;
pub(crate) mod upgrade;
