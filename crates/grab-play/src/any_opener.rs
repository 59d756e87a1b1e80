//! Opens a game whose kind is known only when the program runs.

use std::sync::Arc;
use std::task::Waker;

use grab_game::{Game, Seed};

use crate::draft::Draft;
use crate::games::dots::rules::Dots;
use crate::games::dots::sgf::Imported;
use crate::games::{GameKind, Playable};
use crate::opening::{self, AnyOpened, OpenError, Opener};
use crate::platform::{AllRobots, Clock};
use crate::settings::Settings;
use crate::with_game;
use crate::words::sentence;

/// An [`Opener`] for every game.
#[derive(Clone)]
pub struct AnyOpener<R> {
    /// The robots that can be seated.
    pub robots: Arc<R>,
    /// Dates each attempt.
    pub clock: Arc<dyn Clock>,
    /// Woken when a robot has moved.
    pub waker: Waker,
    /// What the first person without a name is called. It may be empty.
    pub player_name: String,
}

impl<R: AllRobots> AnyOpener<R> {
    /// The opener for one game.
    pub fn of<G: Playable>(&self) -> Opener<G> {
        Opener {
            robots: Arc::clone(&self.robots).of::<G>(),
            clock: Arc::clone(&self.clock),
            waker: self.waker.clone(),
            player_name: self.player_name.clone(),
        }
    }

    /// A spare game with the options that were chosen last, shaped to a board of this width over height.
    pub fn spare_game(
        &self,
        game: GameKind,
        settings: &Settings,
        seed: Seed,
        aspect: f32,
    ) -> Result<AnyOpened, OpenError> {
        with_game!(game, G => {
            let opener = self.of::<G>();
            let draft = Draft::remembered(settings.games.get(G::NAME), &*opener.robots, seed);
            let mut session = opener.draft(&draft, aspect)?;
            session.is_spare = true;
            Ok(AnyOpened::new(session))
        })
    }

    /// The replay of a game from SGF, at its end.
    pub async fn sgf(&self, imported: Imported) -> Result<AnyOpened, OpenError> {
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
