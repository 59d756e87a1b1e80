//! The whole client in an `App` with no window, renderer, files or processes, and a clock that the test sets.

mod harness;
mod picking;
mod platform;
mod saving;
mod screens;
mod turns;
