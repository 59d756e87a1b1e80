//! Opens a game from the bytes of a file.

use grab_match::{Match, Record, game_of_record, notation};
use grab_play::any_opener::AnyOpener;
use grab_play::attempt::Attempt;
use grab_play::games::dots::rules::sgf::SgfGame;
use grab_play::games::dots::sgf;
use grab_play::opening::{AnyOpened, OpenError, Purpose};
use grab_play::platform::{PlatformError, StoredGame};
use grab_play::{GameKind, with_game};

use crate::robots::SiteRobots;
use crate::{page, store};

#[derive(Debug, thiserror::Error)]
#[error("cannot open {name}: {cause}")]
struct CannotOpen {
    name: String,
    cause: PlatformError,
}

fn cannot_open(name: &str, cause: impl Into<PlatformError>) -> PlatformError {
    Box::new(CannotOpen {
        name: grab_game::text::plain(name, 120),
        cause: cause.into(),
    })
}

/// A record, or a game in SGF.
pub struct GameFile {
    /// What the player knows it by.
    pub name: String,
    /// What it holds.
    pub bytes: Vec<u8>,
}

impl GameFile {
    /// Reads a game from the browser's storage.
    pub async fn stored(stored: &StoredGame) -> Result<Self, PlatformError> {
        let name = "the stored game".to_owned();
        let read = store::read_large(stored.file.to_string_lossy().into_owned());
        let bytes = read.await.map_err(|error| cannot_open(&name, error))?;
        Ok(Self { name, bytes })
    }

    /// Fetches the file that a link names. It must be on the page's own host.
    pub async fn linked(name: String) -> Result<Self, PlatformError> {
        let fetched = page::fetch(name.clone()).await;
        let bytes = fetched.map_err(|error| cannot_open(&name, error))?;
        Ok(Self { name, bytes })
    }

    /// Opens it. `attempt` is what was stored beside it. A game in SGF is shown at its end.
    pub async fn open(
        self,
        opener: &AnyOpener<SiteRobots>,
        attempt: Option<Attempt>,
        purpose: Purpose,
    ) -> Result<AnyOpened, OpenError> {
        let Self { name, bytes } = self;
        let invalid = |problem| cannot_open(&name, problem);
        if SgfGame::recognise(&bytes) {
            return opener.sgf(sgf::read(&bytes).map_err(invalid)?).await;
        }
        let text = notation::decode(bytes).map_err(invalid)?;
        let kind = game_of_record(&text).map_err(invalid)?.parse::<GameKind>();
        with_game!(kind.map_err(|unknown| cannot_open(&name, unknown))?, G => {
            let game = Record::<G>::from_ron(&text).and_then(Match::resume).map_err(invalid)?;
            Ok(AnyOpened::new(opener.of::<G>().stored(game, attempt, purpose).await?))
        })
    }
}
