//! Tests of Grab's rules, maps and views.

mod combat;
mod common;
mod differential;
mod ending;
mod maps;
mod options;
mod outlines;
mod setups;
mod views;
