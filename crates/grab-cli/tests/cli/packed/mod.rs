//! Packed robots: making them, playing them, and what their sandbox keeps from them.

mod contained;
mod files;
mod forms;
mod making;
mod only;
mod support;
