//! Telling what a file holds by how it begins, whatever its name.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use dots_core::sgf::SgfGame;
use grab_match::notation;
use grab_play::backup::Backup;
use grab_play::svg;

/// How much of a file is looked at.
const HEAD_LENGTH: u64 = 64 << 10;

/// What is in the head of each web page that Grab writes.
const PAGE_MARK: &str = r#"<meta name="generator" content="Grab">"#;

/// A kind of file that Grab writes for the user.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// A game in Grab's own format.
    Record,
    /// A game in the format of the Dots servers.
    Sgf,
    /// What the robots noted during a game.
    Notes,
    /// A tournament's log.
    Log,
    /// A picture of a position.
    Svg,
    /// A report as a web page.
    Html,
    /// A packed robot.
    Packed,
    /// All that a player has stored.
    Backup,
}

impl FileKind {
    /// What the file at `path` holds, or `None` if it is anything else. This would use up the bytes of a pipe.
    ///
    /// # Errors
    /// If it cannot be read.
    pub fn of_file(path: &Path) -> io::Result<Option<Self>> {
        Ok(Self::of_head(&read_head(&File::open(path)?)?))
    }

    /// What a file that begins with these bytes holds.
    pub(super) fn of_head(head: &[u8]) -> Option<Self> {
        let (text, ..) = encoding_rs::UTF_8.decode(head);
        let first_line = text.trim_start().lines().next().unwrap_or_default();
        // The line may go on past the head, so it cannot be parsed.
        let has_key = |key| first_line.starts_with('{') && first_line.contains(key);
        let has_field = |name| notation::top_field(&text, name).is_some();

        if head.starts_with(b"\0asm") {
            Some(Self::Packed)
        } else if SgfGame::recognise(head) {
            Some(Self::Sgf)
        } else if Backup::recognise(&text) {
            Some(Self::Backup)
        } else if has_key("\"grab_log\":") {
            Some(Self::Log)
        } else if has_key("\"fault\":") && has_key("\"marks\":") {
            Some(Self::Notes)
        } else if text.starts_with(svg::START) {
            Some(Self::Svg)
        } else if text.contains(PAGE_MARK) {
            Some(Self::Html)
        } else if ["version", "game", "seed", "seats"]
            .into_iter()
            .all(has_field)
        {
            Some(Self::Record)
        } else {
            None
        }
    }
}

impl fmt::Display for FileKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Record => "a game's record",
            Self::Sgf => "a game in SGF",
            Self::Notes => "a file of robots' notes",
            Self::Log => "a tournament's log",
            Self::Svg => "a picture that Grab drew",
            Self::Html => "a page that Grab wrote",
            Self::Packed => "a packed robot",
            Self::Backup => "a backup",
        })
    }
}

/// Reads as much of a file as [`FileKind::of_head`] wants.
pub(super) fn read_head(file: &File) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    file.take(HEAD_LENGTH).read_to_end(&mut head)?;
    Ok(head)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_known_by_its_content() {
        let record = "// mine\n(Version: 9, game: \"dots\", seed: \"1\", seats: [(name: \"Ż";
        for (text, kind) in [
            (record, Some(FileKind::Record)),
            ("\n(;GM[40]SZ[9])", Some(FileKind::Sgf)),
            ("{\"grab_log\":1}\n{\"game\":0}", Some(FileKind::Log)),
            (r#"{"fault":null,"marks":[{"at":[3,"#, Some(FileKind::Notes)),
            (svg::START, Some(FileKind::Svg)),
            (PAGE_MARK, Some(FileKind::Html)),
            ("<svg xmlns='http://www.w3.org/2000/svg'/>", None),
            ("<!DOCTYPE html>\n<html>My home page", None),
            ("{\n  \"grab_backup\": 1,", Some(FileKind::Backup)),
            ("(countries: 60)", None),
            ("(version: 1, game: \"grab\", verdict: Won)", None),
            ("{\"move\":1}", None),
        ] {
            assert_eq!(FileKind::of_head(text.as_bytes()), kind, "{text}");
            let utf16: Vec<u8> = format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect();
            assert_eq!(FileKind::of_head(&utf16), kind, "{text} in UTF-16");
        }
    }
}
