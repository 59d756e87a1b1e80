//! What happens before the window opens: reading what was kept, finding the robots, and opening the first game.
//!
//! A mistake on the command line is thus reported at once, also with no display, and before the autosave is touched.

use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::vec2;
use grab_host::desktop::{HomeStorage, InstalledRobots, SettingsFile, SystemClock};
use grab_host::{CatalogWatcher, Home};
use grab_play::any_opener::AnyOpener;
use grab_play::opening::{AnyOpened, Opened};
use grab_play::settings::Settings;
use grab_play::with_game;
use grab_play::words::sentence;

use super::args::Args;
use super::failure::{self, StartError};
use super::first_game::FirstGames;
use super::resources::HomeFolder;
use super::robots::{self, Watcher};
use crate::feedback::Notice;
use crate::frame::WindowWaker;
use crate::platform::redraw::EventLoopWaker;
use crate::platform::start;
use crate::play::saving::put_aside;
use crate::play::{FreshSeeds, GivenChoices};
use crate::screens::switching;

/// The first scan ends long before this, even if every library hangs.
const SCAN_PATIENCE: Duration = Duration::from_secs(600);

/// All that the app starts with.
pub(super) struct Startup {
    /// The player's settings.
    pub settings: Settings,
    home: Home,
    storage: HomeStorage,
    watcher: CatalogWatcher,
    event_loop: Arc<EventLoopWaker>,
    opener: AnyOpener<InstalledRobots>,
    given: GivenChoices,
    /// The game in play.
    live: AnyOpened,
    /// A replay that the command line asked for.
    replay: Option<AnyOpened>,
    /// The autosave's game, if the command line asked for another.
    displaced: Option<AnyOpened>,
    notices: Vec<Notice>,
    /// Whether the home screen is shown first.
    opens_home: bool,
}

impl Startup {
    pub(super) fn new(args: &Args) -> Result<Self, StartError> {
        let home = Home::find()?;
        failure::catch_panics(home.path().to_owned());
        let event_loop = Arc::new(EventLoopWaker::default());
        let waker = WindowWaker(Arc::clone(&event_loop).into());
        let runner = args.folders.runner()?;
        let watcher = CatalogWatcher::start(args.folders.folders()?, &runner, waker.callback());
        let catalog = watcher.poll(SCAN_PATIENCE).ok_or(StartError::NoScan)?;
        let (settings_file, settings, set_aside) = SettingsFile::open(home.path());
        let window = vec2(settings.window[0] as f32, settings.window[1] as f32);
        let mut first = FirstGames {
            opener: AnyOpener {
                robots: Arc::new(InstalledRobots::new(catalog, runner)),
                clock: Arc::new(SystemClock::start()),
                waker: waker.0.clone(),
                player_name: settings.player_name.clone(),
            },
            settings: &settings,
            aspect: start::board_aspect(window, &settings),
            given: GivenChoices::default(),
        };
        let asked = first
            .asked_for(args)
            .and_then(|asked| failure::check_display().map(|()| asked));
        if asked.is_err()
            && let Some(set_aside) = &set_aside
        {
            eprintln!("warning: {set_aside}");
        }
        let asked = asked?;

        let mut notices = Vec::new();
        if let Some(set_aside) = set_aside {
            let text = format!("{set_aside} The default settings are in use.");
            notices.push(Notice::new("Your settings could not be read", text));
        }
        let mut storage = HomeStorage::open(home.clone(), settings_file, waker.0.clone());
        let (resumed, problems) = storage.resume(|stored| first.resume(stored));
        if !problems.is_empty() {
            let sentences: Vec<_> = problems.iter().map(sentence).collect();
            notices.push(Notice::new(
                "Your autosave could not be read",
                sentences.join("\n\n"),
            ));
        }
        let (live, replay, displaced) = match (asked, resumed) {
            (Some(asked), resumed) if asked.is_live => (asked, None, resumed),
            (replay, Some(resumed)) => (resumed, replay, None),
            (replay, None) => (
                first.new_game(settings.game.parse().unwrap_or_default())?,
                replay,
                None,
            ),
        };
        if let Some(log) = failure::take_crash_log(home.path()) {
            let text = format!("Sorry about that. The details are in {}", log.display());
            notices.push(Notice::new("Grab crashed last time", text));
        }
        let FirstGames { opener, given, .. } = first;
        Ok(Self {
            settings,
            home,
            storage,
            watcher,
            event_loop,
            opener,
            given,
            live,
            replay,
            displaced,
            notices,
            opens_home: args.want_home(),
        })
    }

    /// Makes it the app's resources, and puts the first game on screen.
    pub(super) fn install(self, world: &mut World) {
        self.event_loop.connect(world);
        start::install(world, Box::new(self.storage), self.settings, &self.opener);
        world.insert_resource(self.given);
        world.insert_resource(FreshSeeds(FirstGames::seed));
        world.insert_resource(HomeFolder(self.home));
        world.insert_resource(Watcher::new(self.watcher));
        robots::offer(world, self.opener.robots);
        world.write_message_batch(self.notices);
        if let Some(displaced) = self.displaced {
            with_game!(displaced.game, G => if let Some(Opened::Live(session)) = displaced.downcast::<G>() {
                put_aside(world, &session);
            });
        }
        start::show_first_game(world, self.live, self.opens_home);
        if let Some(replay) = self.replay {
            switching::show(world, replay);
        }
    }
}
