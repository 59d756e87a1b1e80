//! The shipped robots. `use grab_builtin as _;` links them into a program, which then lists them as built in.

pub use admiral;
pub use basic_robot;
pub use captain;
pub use champion;
pub use deckhand;
pub use master;
pub use pupil;
pub use scholar;
pub use simple_robot;
pub use strategist;
pub use tactician;
