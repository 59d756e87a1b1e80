//! Opens a file of any game for the client.

use std::sync::Arc;
use std::task::Waker;

use grab_play::games::dots::rules::Dots;
use grab_play::games::dots::sgf;
use grab_play::opening::{self, AnyOpened, OpenError, Opener, Purpose};
use grab_play::platform::{Clock, PlatformError, StoredGame};
use grab_play::words::sentence;
use grab_play::{GameKind, Playable, with_game};

use super::robots::InstalledRobots;
use crate::files::{self, RecordFile};

/// A kind of file that holds a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileFormat {
    /// What it is called.
    pub name: &'static str,
    /// Its files' extension, without the dot.
    pub extension: &'static str,
}

/// The formats that a game can be opened from and saved in. The first is the record.
pub fn formats_of(game: GameKind) -> Vec<FileFormat> {
    let mut formats = vec![FileFormat {
        name: "Game record",
        extension: "ron",
    }];
    if game == GameKind::Dots {
        formats.push(FileFormat {
            name: "SGF",
            extension: sgf::EXTENSION,
        });
    }
    formats
}

/// An [`Opener`] for whichever game a file turns out to hold.
#[derive(Clone)]
pub struct FileOpener {
    /// The robots that can be seated.
    pub robots: Arc<InstalledRobots>,
    /// Dates each attempt.
    pub clock: Arc<dyn Clock>,
    /// Woken when a robot has moved.
    pub waker: Waker,
    /// What the first person without a name is called. It may be empty.
    pub player_name: String,
}

impl FileOpener {
    /// The opener for one game.
    pub fn of<G: Playable>(&self) -> Opener<G> {
        Opener {
            robots: self.robots.clone(),
            clock: Arc::clone(&self.clock),
            waker: self.waker.clone(),
            player_name: self.player_name.clone(),
        }
    }

    /// Opens a record, or a file in SGF, which is shown at its end.
    ///
    /// # Errors
    /// If the file cannot be read or breaks the rules.
    pub async fn open(&self, stored: StoredGame, purpose: Purpose) -> Result<AnyOpened, OpenError> {
        if files::sgf::is_sgf(&stored.file) {
            return self.import(&stored).await;
        }
        let file = RecordFile::open(&stored.file).map_err(PlatformError::from)?;
        with_game!(file.game(), G => {
            let game = file.resume::<G>().map_err(PlatformError::from)?;
            let opened = self.of::<G>().stored(game, stored.attempt, purpose).await?;
            Ok(AnyOpened::new(opened))
        })
    }

    async fn import(&self, stored: &StoredGame) -> Result<AnyOpened, OpenError> {
        let imported = files::sgf::open(&stored.file).map_err(PlatformError::from)?;
        let mut warnings = Vec::from_iter(imported.refusal().map(sentence));
        warnings.extend(imported.omissions.iter().map(sentence));
        let attempt = self.of::<Dots>().attempt_at(&imported.record);
        let mut replay = opening::watch(imported.record, attempt).await?;
        replay.jump(replay.timeline().end());
        if !warnings.is_empty() {
            replay.warning = Some(warnings.join(" "));
        }
        Ok(AnyOpened::new(replay))
    }
}
