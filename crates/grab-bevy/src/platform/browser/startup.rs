//! What happens before the first frame: reading what was kept, listing the robots, and opening the first game.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::vec2;
use grab_browser::page::{self, PageEvents};
use grab_browser::robots::SiteRobots;
use grab_browser::{BrowserClock, BrowserStorage, Found};
use grab_game::Seed;
use grab_play::any_opener::AnyOpener;
use grab_play::opening::{AnyOpened, OpenError};
use grab_play::seeds;
use grab_play::settings::Settings;
use grab_play::{GameKind, with_game};

use super::events::Events;
use super::robots;
use crate::feedback::Notice;
use crate::menus::share::SiteAddress;
use crate::platform::redraw::{Alarm, EventLoopWaker};
use crate::platform::start;
use crate::play::FreshSeeds;
use crate::ui::touch::TouchInUse;

/// All that the app starts with.
pub(super) struct Startup {
    settings: Settings,
    storage: BrowserStorage,
    event_loop: Arc<EventLoopWaker>,
    opener: AnyOpener<SiteRobots>,
    /// The game in play.
    live: AnyOpened,
    notices: Vec<Notice>,
}

impl Startup {
    pub(super) async fn new() -> Result<Self, OpenError> {
        let event_loop = Arc::new(EventLoopWaker::default());
        let clock = Arc::new(BrowserClock::start());
        let Found {
            mut storage,
            mut settings,
            problems,
        } = BrowserStorage::open(&*clock, Arc::clone(&event_loop).into()).await;
        // A browser allows that only in answer to a click.
        settings.full_screen = false;
        let notice = |problem| Notice::new("Not everything can be kept", problem);
        let mut notices = Vec::from_iter(problems.iter().map(notice));
        let opener = AnyOpener {
            robots: Arc::new(SiteRobots::find().await?),
            clock,
            waker: Arc::clone(&event_loop).into(),
            player_name: settings.player_name.clone(),
        };
        let resumed = storage.resume(&opener).await.unwrap_or_else(|error| {
            notices.push(Notice::new("Your last game could not be read", error));
            None
        });
        let live = match resumed {
            Some(opened) if opened.is_live => opened,
            _ => {
                let size = page::size();
                let aspect = start::board_aspect(vec2(size[0] as f32, size[1] as f32), &settings);
                let game = settings.game.parse().unwrap_or_default();
                opener.spare_game(game, &settings, fresh_seed(game), aspect)?
            }
        };
        Ok(Self {
            settings,
            storage,
            event_loop,
            opener,
            live,
            notices,
        })
    }

    /// Makes it the app's resources, and puts the home screen up.
    pub(super) fn install(self, world: &mut World) {
        self.event_loop.connect(world);
        start::install(world, Box::new(self.storage), self.settings, &self.opener);
        world.insert_resource(Events(PageEvents::listen(self.opener.waker)));
        world.insert_resource(Alarm(Box::new(page::set_alarm)));
        world.insert_resource(FreshSeeds(fresh_seed));
        world.insert_resource(SiteAddress(page::address()));
        world.insert_resource(TouchInUse(page::has_touch_screen()));
        robots::offer(world, self.opener.robots);
        world.write_message_batch(self.notices);
        start::show_first_game(world, self.live, true);
    }
}

fn fresh_seed(game: GameKind) -> Seed {
    let bytes = page::random_bytes().try_into();
    let bytes = bytes.expect("the page gives as many bytes as a seed has");
    with_game!(game, G => seeds::from_chance::<G>(bytes))
}
