//! The kinds of file that hold a game.

use std::any::Any;

use grab_game::{Game, Invalid};
use grab_match::Record;
use jiff::civil::DateTime;

use crate::games::GameKind;
use crate::games::dots::sgf;

/// A kind of file that holds a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileFormat {
    /// What it is called.
    pub name: &'static str,
    /// Its files' extension, without the dot.
    pub extension: &'static str,
}

impl FileFormat {
    /// Grab's own.
    pub const RECORD: Self = Self {
        name: "Game record",
        extension: "ron",
    };
    /// That of the Dots servers.
    pub const SGF: Self = Self {
        name: "SGF",
        extension: sgf::EXTENSION,
    };

    /// The formats that a game can be opened from and saved in. The first is the record.
    pub fn all_of(game: GameKind) -> &'static [Self] {
        match game {
            GameKind::Dots => &[Self::RECORD, Self::SGF],
            _ => &[Self::RECORD],
        }
    }

    /// The text of a game's file, in this format if the game has it, and else as a record.
    ///
    /// # Errors
    /// If this format cannot hold the game.
    pub fn text_of<G: Game>(self, record: &Record<G>) -> Result<String, Invalid> {
        match (record as &dyn Any).downcast_ref() {
            Some(dots) if self == Self::SGF => sgf::write(dots),
            _ => Ok(record.to_ron()),
        }
    }

    /// A name for the file of a game that is saved now.
    pub fn file_name(self, game: GameKind, now: DateTime) -> String {
        format!(
            "{game}-{}.{}",
            now.strftime("%Y-%m-%d-%H%M"),
            self.extension
        )
    }
}
