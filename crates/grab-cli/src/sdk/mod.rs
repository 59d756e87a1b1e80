//! The SDK as robot crates carry it: each has a copy in `sdk/`.

pub(crate) mod cache;
pub(crate) mod copy;
pub(crate) mod files;
pub(crate) mod lock_file;
