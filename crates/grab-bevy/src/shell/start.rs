//! Starts the shell: reads what was kept, finds the robots, and opens the first game.

use std::time::Duration;

use bevy_egui::egui::{Rect, vec2};
use grab_host::{CatalogWatcher, Home};
use grab_play::GameKind;

use super::messages::Messages;
use super::opening::{self, Purpose};
use super::robots::Robots;
use super::services::{Kit, Screen, Services};
use super::{Shell, layout};
use crate::args::Args;
use crate::games::with_board;
use crate::store::autosave::Autosave;
use crate::store::history::History;
use crate::store::settings::SettingsFile;
use crate::store::writer::Writer;
use crate::task::{Progress, Waker};

/// The first scan ends long before this, even if every library hangs.
const SCAN_PATIENCE: Duration = Duration::from_secs(600);

impl Shell {
    /// The shell for a command line. Its mistakes are found first, and then `ready` may still call the start off
    /// before the autosave is touched.
    pub(crate) fn start(
        home: Home,
        args: &Args,
        ready: impl FnOnce() -> Result<(), String>,
    ) -> Result<Self, String> {
        let waker = Waker::default();
        let (runner, folders) = args
            .folders
            .runner()
            .and_then(|it| Ok((it, args.folders.folders()?)))
            .map_err(|it| it.to_string())?;
        let watcher = CatalogWatcher::start(folders, &runner, waker.callback());
        let catalog = watcher
            .poll(SCAN_PATIENCE)
            .ok_or("the robots' folders could not be read")?;
        let (settings_file, settings, complaint) = SettingsFile::open(home.path());
        let board = layout::board_size(
            vec2(settings.window[0] as f32, settings.window[1] as f32) / settings.ui_scale,
            &settings,
        );
        let mut kit = Kit {
            robots: Robots::new(catalog, runner),
            waker,
            settings,
            aspect: board.x / board.y,
        };
        let remembered = kit.settings.games.clone();
        let asked = asked_for(args, &mut kit).and_then(|asked| ready().map(|()| asked));
        let asked = asked.inspect_err(|_| {
            complaint
                .iter()
                .for_each(|complaint| eprintln!("warning: {complaint}"))
        })?;

        let mut services = services(home, kit.clone());
        services.given = std::mem::replace(&mut services.settings.games, remembered);
        complaint.into_iter().for_each(|complaint| {
            services
                .messages
                .notice("Your settings could not be read", complaint)
        });
        let (live, viewer) = match (asked, resume(&mut services, &kit)) {
            (Some(asked), last) if asked.is_live() => {
                last.into_iter()
                    .for_each(|mut last| last.put_aside(&mut services));
                (asked, None)
            }
            (viewer, Some(last)) => (last, viewer),
            (viewer, None) => (
                opening::new_game(kit.settings.game.parse().unwrap_or_default())(
                    &kit,
                    &Progress::new(&kit.waker),
                )?,
                viewer,
            ),
        };
        crate::network::greet(&mut services);
        Ok(Self {
            live,
            viewer,
            dialog: None,
            preparing: None,
            preparing_since: 0.0,
            discards: false,
            waiting: None,
            watcher,
            settings_file,
            wants_paste: false,
            quitting: false,

            services,
        })
    }
}

/// The game or the replay that a command line asks for, if any.
fn asked_for(args: &Args, kit: &mut Kit) -> Result<Option<Box<dyn Screen>>, String> {
    match &args.record {
        Some(_) if args.ask_for_a_game() => {
            Err("a record has its own game, seed and options; leave those out".to_owned())
        }
        Some(path) => {
            opening::open(path, Purpose::Open, None, kit, &Progress::new(&kit.waker)).map(Some)
        }
        None if args.ask_for_a_game() => {
            let game: GameKind = args.game.kind();
            let robots = kit
                .robots
                .typed(game, &grab_host::rejoin_paths(&args.robots))?;
            with_board!(game, B => opening::from_args::<B>(args, robots, kit)).map(Some)
        }
        None => Ok(None),
    }
}

/// The game in the autosave.
fn resume(services: &mut Services, kit: &Kit) -> Option<Box<dyn Screen>> {
    let (progress, mut complaints) = (Progress::new(&kit.waker), Vec::new());
    let last = services.autosave.resume(
        |path, notes| opening::open(path, Purpose::Resume, notes, kit, &progress),
        &mut complaints,
    );
    if !complaints.is_empty() {
        let sentences = Vec::from_iter(complaints.iter().map(crate::ui::widgets::sentence));
        services
            .messages
            .notice("Your autosave could not be read", sentences.join("\n\n"));
    }
    last
}

/// The services of a client with this home.
pub(super) fn services(
    home: Home,
    Kit {
        robots,
        waker,
        settings,
        aspect,
    }: Kit,
) -> Services {
    Services {
        folder: std::env::current_dir().unwrap_or_else(|_| home.path().to_owned()),
        history: History::open(&home.path().join("history")),
        autosave: Autosave::claim(&home.path().join("saves")),
        writer: Writer::start(waker.clone()),
        home,
        given: Default::default(),
        settings,
        robots,
        waker,
        messages: Messages::default(),
        sounds: Vec::new(),
        commands: Vec::new(),
        pasted: None,
        aspect,
        board: Rect::ZERO,
        now: 0.0,
        covered: false,
        keys: false,
    }
}
