//! The games that the client can start with: the one that the command line asks for, the autosave's, or a new one.

use std::sync::Arc;

use bevy::tasks::block_on;
use grab_game::{Options, Seed, View};
use grab_host::desktop::{InstalledRobots, open_file};
use grab_host::files::RecordFile;
use grab_match::Seat;
use grab_play::any_opener::AnyOpener;
use grab_play::draft::Draft;
use grab_play::opening::{AnyOpened, OpenError, Purpose};
use grab_play::plan::Plan;
use grab_play::platform::{PlatformError, StoredGame};
use grab_play::session::{Introduction, Session};
use grab_play::settings::Settings;
use grab_play::{GameKind, Playable, with_game};

use super::args::Args;
use super::failure::StartError;
use crate::play::GivenChoices;

/// Opens games before there is a window.
pub(super) struct FirstGames<'a> {
    pub opener: AnyOpener<InstalledRobots>,
    pub settings: &'a Settings,
    /// The width over the height that the board will have.
    pub aspect: f32,
    /// What the command line has chosen.
    pub given: GivenChoices,
}

impl FirstGames<'_> {
    /// The seed of a new game.
    pub(super) fn seed(game: GameKind) -> Seed {
        // Without the system's randomness, games still differ by the time at which they begin.
        let by_the_clock = |_| Seed::from(jiff::Timestamp::now().as_nanosecond() as u64).derive(0);
        with_game!(game, G => grab_host::fresh_seed::<G>()).unwrap_or_else(by_the_clock)
    }

    /// The game or the replay that a command line asks for, if any.
    pub(super) fn asked_for(&mut self, args: &Args) -> Result<Option<AnyOpened>, StartError> {
        match &args.record {
            Some(_) if args.ask_for_a_game() => Err(StartError::RecordWithOptions),
            Some(file) => {
                let stored = StoredGame {
                    file: file.clone(),
                    attempt: None,
                };
                Ok(Some(block_on(open_file(
                    &self.opener,
                    stored,
                    Purpose::Open,
                ))?))
            }
            None if args.ask_for_a_game() => {
                let game = args.game.kind();
                let typed = grab_host::rejoin_paths(&args.robots);
                let robots = Arc::make_mut(&mut self.opener.robots).add_typed(game, &typed)?;
                Ok(Some(
                    with_game!(game, G => AnyOpened::new(self.described_by::<G>(args, robots)?)),
                ))
            }
            None => Ok(None),
        }
    }

    /// The game of an autosave, or a new one of its kind if that is over.
    pub(super) fn resume(&self, stored: StoredGame) -> Result<AnyOpened, PlatformError> {
        let file = RecordFile::open(&stored.file)?;
        with_game!(file.game(), G => {
            let game = file.resume::<G>()?;
            if game.view().turn().is_none() {
                return Ok(self.new_game(G::KIND)?);
            }
            let opened = block_on(self.opener.of::<G>().stored(game, stored.attempt, Purpose::Resume))?;
            Ok(AnyOpened::new(opened))
        })
    }

    /// A spare game with the options that were chosen last.
    pub(super) fn new_game(&self, game: GameKind) -> Result<AnyOpened, OpenError> {
        let seed = Self::seed(game);
        self.opener
            .spare_game(game, self.settings, seed, self.aspect)
    }

    fn remembered<G: Playable>(&self) -> Draft<G> {
        Draft::remembered(
            self.settings.games.get(G::NAME),
            &*self.opener.robots,
            Self::seed(G::KIND),
        )
    }

    /// The new game that a command line describes, against these robots.
    fn described_by<G: Playable>(
        &mut self,
        args: &Args,
        robots: Vec<Seat>,
    ) -> Result<Session<G>, StartError> {
        let opener = self.opener.of::<G>();
        let seed = args.game.seed::<G>()?;
        // With a seed or any option, the game must not depend on what this player chose last.
        let base = if args.game.sets_options() || args.game.seed.is_some() {
            Draft::usual(&*opener.robots, seed)
        } else {
            self.remembered::<G>()
        };
        let seats = match (robots.is_empty(), args.spectate) {
            (true, false) => base.seats,
            (true, true) => (0..base.seats.len())
                .map(|index| opener.robots.usual(index))
                .collect(),
            (false, true) => robots,
            (false, false) => [vec![Seat::human("")], robots].concat(),
        };
        let mut options = args.game.options::<G>(seats.len(), seed)?;
        let gives_shape = args.game.options.is_some()
            || args
                .game
                .flags
                .0
                .iter()
                .any(|(name, _)| G::FITTED_OPTIONS.contains(&name.as_str()));
        // A seed gives the same map here as in `grab-cli`, whatever the window.
        if args.game.seed.is_none() && !gives_shape {
            let suits_seats = base.options.validate(seats.len()).is_ok()
                && opener.robots.check_all(&seats, &base.options).is_ok();
            if !args.game.sets_options() && suits_seats {
                options = base.options;
            }
            G::fit(&mut options, self.aspect);
        }
        let draft = Draft::<G> {
            options,
            is_random: args.game.random_options,
            seats,
            seed,
        };
        self.given.insert(G::KIND, draft.choices());
        let mut session = opener.plan(Plan {
            options: draft.options,
            seats: draft.seats,
            seed,
        })?;
        if draft.is_random {
            session.introduction = Some(Introduction::RandomOptions);
        }
        Ok(session)
    }
}
