//! The heights of the drawings on a page, from the bottom up.

pub(super) const PAPER: f32 = 0.0;
pub(super) const OLD_BASES: f32 = 1.0;
pub(super) const NEW_BASE: f32 = 2.0;
pub(super) const AT_STAKE: f32 = 2.5;
pub(super) const HINT: f32 = 3.0;
pub(super) const OLD_DOTS: f32 = 4.0;
pub(super) const NEW_DOT: f32 = 5.0;
pub(super) const BETTER_LINE: f32 = 5.5;
pub(super) const SIGNS: f32 = 6.0;
pub(super) const CURSOR: f32 = 7.0;
