//! Reads what a robot printed before it crashed.

use grab_game::text::plain;

/// The most characters of a printed line that a fault quotes. A log keeps 200 of the whole.
const QUOTE_LENGTH: usize = 130;

/// The lines that may tell what went wrong: all but empty ones, and Rust's notes on backtraces.
pub fn telling_lines(printed: &str) -> Vec<&str> {
    let is_telling = |line: &&str| !line.is_empty() && !line.starts_with("note: ");
    printed.lines().map(str::trim).filter(is_telling).collect()
}

/// Whether a line is the one that Rust prints before it aborts for lack of memory.
pub fn is_failed_allocation(line: &str) -> bool {
    line.starts_with("memory allocation of ")
}

/// A line, fit to be quoted in a fault.
pub fn quote(line: &str) -> String {
    plain(line, QUOTE_LENGTH)
}
