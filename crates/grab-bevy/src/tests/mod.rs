//! The whole client in an `App` with no window, renderer, files or processes, and a clock that the test sets.

mod appearance;
mod challenges;
mod dots;
mod fitting;
mod harness;
mod history;
mod home;
mod merchants;
mod motion;
mod phones;
mod picking;
mod platform;
mod results;
mod retrying;
mod sailing;
mod saving;
mod screens;
mod seats;
mod touch;
mod turns;
mod words;
