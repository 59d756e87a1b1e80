//! Opens a file of any game for the client.

use grab_play::any_opener::AnyOpener;
use grab_play::opening::{AnyOpened, OpenError, Purpose};
use grab_play::platform::{PlatformError, StoredGame};
use grab_play::with_game;

use super::robots::InstalledRobots;
use crate::files::{self, RecordFile};

/// Opens a record, or a file in SGF, which is shown at its end.
///
/// # Errors
/// If the file cannot be read or breaks the rules.
pub async fn open_file(
    opener: &AnyOpener<InstalledRobots>,
    stored: StoredGame,
    purpose: Purpose,
) -> Result<AnyOpened, OpenError> {
    if files::sgf::is_sgf(&stored.file) {
        let imported = files::sgf::open(&stored.file).map_err(PlatformError::from)?;
        return opener.sgf(imported).await;
    }
    let file = RecordFile::open(&stored.file).map_err(PlatformError::from)?;
    with_game!(file.game(), G => {
        let game = file.resume::<G>().map_err(PlatformError::from)?;
        let opened = opener.of::<G>().stored(game, stored.attempt, purpose).await?;
        Ok(AnyOpened::new(opened))
    })
}
