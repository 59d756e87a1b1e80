//! Which names a robot may have, and when two names mean the same robot.

use std::path::Path;

use grab_game::text::{fold, plain};

/// The most characters of a robot's name.
pub(super) const NAME_LENGTH: usize = 40;
/// These mean something else on a command line.
const RESERVED: [char; 6] = [',', ':', '=', '#', '/', '\\'];

/// Whether a robot can be called this on a command line.
pub(super) fn is_valid(name: &str) -> bool {
    !fold(name).is_empty() && name == plain(name, NAME_LENGTH) && !name.contains(RESERVED)
}

/// A text without what no name may hold, unless that leaves no name.
pub(super) fn nearest_valid(text: &str) -> Option<String> {
    let name = plain(&text.replace(RESERVED, " "), NAME_LENGTH);
    is_valid(&name).then_some(name)
}

/// A name without case, separators or a trailing "robot". A dot between two digits stays, since `v1.1` is not `v11`.
pub(crate) fn key(name: &str) -> String {
    let mut key = String::new();
    for part in name.split('.').map(fold) {
        let is_digit = |c: char| c.is_ascii_digit();
        if key.ends_with(is_digit) && part.starts_with(is_digit) {
            key.push('.');
        }
        key += &part;
    }
    match key.strip_suffix("robot") {
        Some(rest) if !rest.is_empty() => rest.to_owned(),
        _ => key,
    }
}

/// Whether two names mean the same robot.
pub(crate) fn same(a: &str, b: &str) -> bool {
    key(a) == key(b)
}

/// Whether a file is named after a robot, as `libbasic_robot.so` is.
pub(super) fn is_file_of(path: &Path, name: &str) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    same(stem.strip_prefix("lib").unwrap_or(&stem), name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_match_without_case_separators_or_the_word_robot() {
        assert!(same("basic", "Basic Robot"));
        assert!(same("BASIC-ROBOT", "Basic Robot"));
        assert!(same("robot", "Robot"));
        assert!(same("mr bot", "Mr. Bot"));
        assert!(!same("robot", "Basic Robot"));
        assert!(!same("v1.1", "v11"));
    }
}
