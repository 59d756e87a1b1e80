//! The steps of `grab-cli pack`.

pub(crate) mod about;
pub(crate) mod target;
pub(crate) mod trial;
