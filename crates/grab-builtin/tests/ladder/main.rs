//! Seeded matches between the shipped robots: each rung beats the one below it.

mod archipelago;
mod dots;
mod grab;
