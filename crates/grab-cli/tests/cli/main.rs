//! Tests of the real `grab-cli`, and of the host with it as the robots' child program.

mod arena;
mod author;
mod crates;
mod discovery;
mod editions;
mod faults;
mod games;
mod help;
mod install;
mod json_robots;
mod kept;
mod losses;
mod network;
mod old_robots;
mod outputs;
mod packed;
mod play;
mod programs;
mod python;
mod random_play;
mod records;
mod sgf;
mod support;
mod svg;
mod table;
mod typed_input;
