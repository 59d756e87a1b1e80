//! The kit that the shell and the boards are drawn with. It needs egui alone, so all of it runs without a renderer.

pub(crate) mod atlas;
pub(crate) mod chart;
pub(crate) mod palette;
pub(crate) mod probe;
pub(crate) mod sound;
pub(crate) mod theme;
pub(crate) mod widgets;
pub(crate) mod zoom;
