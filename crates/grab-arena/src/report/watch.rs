//! The shell command that shows a logged game.

use std::collections::BTreeSet;
use std::path::Path;

use grab_game::text::plain;

use crate::settings::Settings;

pub(super) fn command(settings: &Settings, log: &Path, game: u64, robots: &[u8]) -> String {
    let paths = robots
        .iter()
        .filter_map(|&robot| settings.robots[usize::from(robot)].path.as_deref());
    let extra: String = BTreeSet::from_iter(paths)
        .into_iter()
        .map(|path| format!(" --robot {}", word(path)))
        .collect();
    let log = word(&log.display().to_string());
    format!(
        "grab-cli report {log} --replay {game}{extra} --save game-{game}.ron && grab game-{game}.ron"
    )
}

/// A path as one word of a shell, which can be taken for nothing else.
fn word(path: &str) -> String {
    let path = plain(path, 4096);
    let path = if path.starts_with('-') {
        format!("./{path}")
    } else {
        path
    };
    let is_harmless = |letter: char| letter.is_ascii_alphanumeric() || "/._-+:".contains(letter);
    if !path.is_empty() && path.chars().all(is_harmless) {
        path
    } else if cfg!(windows) {
        // PowerShell takes curly quotes for straight ones.
        format!("'{}'", path.replace(['\'', '‘', '’', '‚', '‛'], "''"))
    } else {
        format!("'{}'", path.replace('\'', r"'\''"))
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::word;

    #[test]
    fn a_path_stays_one_word() {
        assert_eq!(word("logs/a-1.jsonl"), "logs/a-1.jsonl");
        assert_eq!(word("--json"), "./--json");
        assert_eq!(word("it's $(here); too\n"), r"'it'\''s $(here); too '");
    }
}
