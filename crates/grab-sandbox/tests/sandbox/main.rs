//! Modules written by hand, which do what no SDK would.

mod calls;
mod packages;
mod puppet;
mod support;
