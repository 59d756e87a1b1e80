//! Explains a robot's crash by what it printed last.

use std::path::Path;

use grab_protocol::printed::{is_failed_allocation, quote, telling_lines};

use super::error::ProcessError;
use crate::build::is_code;

/// Why a robot crashed. `ending` is how its process ended, such as "aborted", and `folder` is where its own source
/// files are.
pub(super) fn crash(ending: &str, printed: &str, folder: Option<&Path>) -> ProcessError {
    let lines = telling_lines(printed);
    // Rust reports these two in words, and then aborts.
    let mut last_two = lines.iter().rev().take(2);
    if last_two.any(|line| line.contains("has overflowed its stack")) {
        return ProcessError::StackOverflow;
    }
    if lines.iter().copied().any(is_failed_allocation) {
        return ProcessError::AllocationFailed;
    }
    ProcessError::Crashed {
        ending: ending.to_owned(),
        last_words: message_with_place(&lines, folder),
    }
}

/// The printed line that says what went wrong, with the place in the robot's own code if a stack trace shows one.
fn message_with_place(lines: &[&str], folder: Option<&Path>) -> Option<String> {
    let at = message_index(lines)?;
    let Some(folder) = folder else {
        return Some(quote(lines[at]));
    };
    // The folder's long path would crowd out the rest.
    let message = quote(&lines[at].replace(&*folder.join("").to_string_lossy(), ""));
    let place = python_place(&lines[..at], folder).or_else(|| stack_place(&lines[at..], folder));
    match place {
        Some(place) => Some(format!("{message} (at {place})")),
        None => Some(message),
    }
}

/// The last line that a robot printed, fit to be quoted.
pub(super) fn last_line(printed: &str) -> Option<String> {
    printed
        .lines()
        .map(str::trim)
        .rfind(|line| !line.is_empty())
        .map(quote)
}

/// The line that says what went wrong: the last one, or the one above a closing stack of `at ...` lines, as Java and
/// JavaScript print them. Node.js adds its version below.
fn message_index(lines: &[&str]) -> Option<usize> {
    let last = lines
        .iter()
        .rposition(|line| !line.starts_with("Node.js v"))?;
    let is_stack = |line: &&str| line.starts_with("at ") || line.starts_with("... ");
    lines[..=last]
        .iter()
        .rposition(|line| !is_stack(line))
        .or(Some(last))
}

/// The innermost `File "brain.py", line 7` that is the robot's own and no library's.
fn python_place(lines: &[&str], folder: &Path) -> Option<String> {
    lines.iter().rev().find_map(|line| {
        let (file, rest) = line.strip_prefix("File \"")?.split_once("\", line ")?;
        own_place(file, rest, folder)
    })
}

/// The first `brain.js:7` or `(Brain.java:7)` that is the robot's own and no library's.
fn stack_place(lines: &[&str], folder: &Path) -> Option<String> {
    lines.iter().find_map(|line| {
        let frame = line.strip_prefix("at ")?;
        let frame = frame.split_once('(').map_or(frame, |(_, inside)| inside);
        let frame = frame.trim_start_matches("file://");
        let mut colons = frame.match_indices(':');
        colons.find_map(|(colon, _)| own_place(&frame[..colon], &frame[colon + 1..], folder))
    })
}

/// `file:line`, if `rest` begins with a line's number and the file is in the robot's folder.
fn own_place(file: &str, rest: &str, folder: &Path) -> Option<String> {
    let line: u32 = rest
        .split(|c: char| !c.is_ascii_digit())
        .next()?
        .parse()
        .ok()?;
    let file = Path::new(file);
    let real_folder = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
    let file = file
        .strip_prefix(folder)
        .or(file.strip_prefix(real_folder))
        .unwrap_or(file);
    let is_library = file
        .iter()
        .any(|part| part == "site-packages" || part == "node_modules");
    if file.has_root() || is_library || !is_code(file) {
        return None;
    }
    Some(format!("{}:{line}", file.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn explain(printed: &str) -> String {
        crash("exited", printed, Some(Path::new("/bot"))).to_string()
    }

    #[test]
    fn a_python_crash_names_the_robots_own_line() {
        let printed = r#"Traceback (most recent call last):
  File "/bot/main.py", line 3, in <module>
  File "/bot/brain.py", line 12, in think
    return random.choice([])
  File "/usr/lib/python3.11/random.py", line 373, in choice
IndexError: empty
"#;
        assert_eq!(
            explain(printed),
            "exited after printing: IndexError: empty (at brain.py:12)"
        );
    }

    #[test]
    fn a_stack_below_the_message_gives_the_place() {
        let node = "Error: no\n    at f (/bot/node_modules/x/i.js:1:2)\n    at think (/bot/main.js:7:9)\n\nNode.js v20.1.0\n";
        assert_eq!(
            explain(node),
            "exited after printing: Error: no (at main.js:7)"
        );
        let java = "Exception in thread \"main\" Oops\n\tat Bot.think(Bot.java:21)\n";
        assert!(explain(java).ends_with("Oops (at Bot.java:21)"));
        assert_eq!(explain("bye\n"), "exited after printing: bye");
        assert_eq!(explain(""), "exited");
    }
}
