//! The shipped robots. `use grab_builtin as _;` links them into a program, which then lists them as built in.

pub use basic_robot;
pub use simple_robot;
