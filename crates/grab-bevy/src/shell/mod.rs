//! The shell: everything on screen that is not a game's own board.

mod daily;
mod dialogs;
pub(crate) mod draft;
pub(crate) mod feed;
pub(crate) mod layout;
pub(crate) mod live;
pub(crate) mod menu;
pub(crate) mod messages;
pub(crate) mod opening;
pub(crate) mod options;
mod pace;
pub(crate) mod players;
pub(crate) mod robots;
pub(crate) mod services;
mod start;
mod think;
mod timeline;
mod viewer;

use std::time::Duration;

use bevy_egui::egui::{self, Context, Ui, Vec2, vec2};
use grab_game::View;
use grab_host::CatalogWatcher;

pub(crate) use self::layout::picture;
use self::opening::Purpose;
use self::services::{Command, Dialog, Job, Screen, Services};
use crate::board::Question;
use crate::store::settings::{SMALLEST_WINDOW, SettingsFile};
use crate::task::{Task, Waker};
use crate::ui::sound::Sound;
use crate::ui::{probe, theme, widgets};

/// Preparing a screen shows a dialog only if it takes longer than this many seconds.
const NOTICEABLE_WAIT: f64 = 0.3;
/// The least room that the screens need, in points. The UI scale gives way to it.
const LEAST_ROOM: Vec2 = vec2(SMALLEST_WINDOW[0] as f32, 540.0);

/// The client's whole state.
pub(crate) struct Shell {
    live: Box<dyn Screen>,
    /// A replay, which lies over the live game.
    viewer: Option<Box<dyn Screen>>,
    dialog: Option<Box<dyn Dialog>>,
    /// A screen in the making, and since when.
    preparing: Option<Task<Box<dyn Screen>>>,
    preparing_since: f64,
    /// Whether the game in progress is thrown away, and not put aside, for the one in the making.
    discards: bool,
    /// A game that takes over if the player says yes.
    waiting: Option<(Question, Box<dyn Screen>)>,
    watcher: CatalogWatcher,
    settings_file: SettingsFile,
    wants_paste: bool,
    quitting: bool,
    services: Services,
}

impl Shell {
    /// Runs one frame.
    pub(crate) fn frame(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        self.begin_frame(&ctx);
        let services = &mut self.services;
        self.live.update(&ctx, services, self.viewer.is_none());
        if let Some(viewer) = &mut self.viewer {
            viewer.update(&ctx, services, true);
        }
        let screen = self.viewer.as_mut().unwrap_or(&mut self.live);
        menu::title_bar(ui, &mut **screen, services);
        if screen.is_live() {
            menu::welcome(ui, screen.kind(), services);
        }
        screen.show(ui, services);
        probe::fact(&ctx, "game", screen.kind());
        probe::fact(&ctx, "code", &screen.notes().code);
        if self
            .dialog
            .take_if(|dialog| !dialog.show(&ctx, services))
            .is_some()
        {
            ctx.request_repaint();
        }
        self.show_waits(&ctx);
        self.services.messages.show(&ctx, self.services.board);
        self.end_frame(&ctx);
    }

    fn begin_frame(&mut self, ctx: &Context) {
        let services = &mut self.services;
        services.now = ctx.input(|input| input.time);
        services.covered =
            self.dialog.is_some() || ctx.memory(|memory| memory.top_modal_layer().is_some());
        // Escape takes the focus away and closes menus before anything here can see that it did.
        let was_free = std::mem::replace(
            &mut services.keys,
            !services.covered && !ctx.any_popup_open() && !has_focus(ctx),
        );
        services.keys &= was_free || !ctx.input(|input| input.key_pressed(egui::Key::Escape));
        let board = layout::board_size(ctx.content_rect().size(), &services.settings);
        services.aspect = board.x / board.y;
        if let Some(catalog) = self.watcher.poll(Duration::ZERO) {
            services
                .robots
                .renew(catalog)
                .into_iter()
                .for_each(|news| services.messages.toast(news));
        }
        for failure in services.writer.failures() {
            services.messages.notice("Saving failed", failure);
        }
        if let Some(file) = ctx.input(|input| input.raw.dropped_files.first().cloned()) {
            services.start(opening::file(file.path().to_owned(), Purpose::Open, None));
        }
        match Task::finished(&mut self.preparing) {
            Some(Ok(screen)) => self.offer(screen),
            Some(Err(reason)) => self.services.messages.notice("That did not work", reason),
            None => {}
        }
    }

    fn end_frame(&mut self, ctx: &Context) {
        for command in std::mem::take(&mut self.services.commands) {
            self.obey(command);
            ctx.request_repaint();
        }
        let settings = &self.services.settings;
        // Not while a slider is held, which would move from under the pointer.
        if !ctx.input(|input| input.pointer.any_down()) {
            let room = (ctx.content_rect().size() * ctx.zoom_factor() / LEAST_ROOM).min_elem();
            let zoom = settings
                .ui_scale
                .min(((room * 20.0 + 0.1).floor() / 20.0).max(1.0));
            ctx.set_zoom_factor(zoom);
            self.settings_file.save(settings, &self.services.writer);
        }
        theme::set_motion(ctx, settings.reduced_motion);
        probe::fact(ctx, "preparing", self.preparing.is_some());
    }

    fn obey(&mut self, command: Command) {
        let screen = self.viewer.as_ref().unwrap_or(&self.live);
        match command {
            Command::NewGame(game) => self.prepare(opening::new_game(game), true),
            Command::Replay => match screen.again() {
                Some(job) => self.prepare(job, screen.is_live()),
                None => self
                    .services
                    .refuse("a game with other machines can be replayed once it is over"),
            },
            Command::Start(job) => self.prepare(job, false),
            Command::Show(dialog) => {
                self.services.messages.drop_toast();
                self.dialog = Some(dialog);
            }
            Command::Save(path) => match screen.save_as(&path) {
                Ok(()) => self
                    .services
                    .messages
                    .toast(format!("Saved as {}.", path.display())),
                Err(reason) => self.services.messages.notice("Saving failed", reason),
            },
            Command::CloseViewer => self.viewer = None,
            Command::Paste => self.wants_paste = true,
            Command::Quit => self.quitting = true,
        }
    }

    fn prepare(&mut self, job: Job, discards: bool) {
        let kit = self.services.kit();
        self.preparing = Some(Task::spawn(&self.services.waker, move |progress| {
            job(&kit, progress)
        }));
        (self.preparing_since, self.discards) =
            (self.services.now, discards && self.viewer.is_none());
    }

    /// Shows a screen that is ready, unless the game that it would replace has a question first.
    fn offer(&mut self, screen: Box<dyn Screen>) {
        match self
            .live
            .question(self.discards)
            .filter(|_| screen.is_live())
        {
            Some(question) => self.waiting = Some((question, screen)),
            None => self.install(screen),
        }
    }

    fn install(&mut self, screen: Box<dyn Screen>) {
        if !screen.is_live() {
            self.viewer = Some(screen);
            return;
        }
        if !self.discards {
            self.live.put_aside(&mut self.services);
        }
        screen
            .kind()
            .name()
            .clone_into(&mut self.services.settings.game);
        (self.live, self.viewer) = (screen, None);
    }

    /// The dialogs of a screen that is being prepared, or waits for a yes.
    fn show_waits(&mut self, ctx: &Context) {
        let left = self.preparing_since + NOTICEABLE_WAIT - self.services.now;
        if self.preparing.is_some() && left > 0.0 {
            ctx.request_repaint_after_secs(left as f32);
        } else if self.preparing.is_some() {
            let mut cancelled = false;
            cancelled |= widgets::alert(ctx, "One moment", 280.0, |ui| {
                ui.label("The game is being prepared…");
                cancelled = widgets::footer(ui, |ui| ui.button("Cancel").clicked());
            });
            self.preparing.take_if(|_| cancelled);
        }
        if let Some(yes) = self
            .waiting
            .as_ref()
            .and_then(|(question, _)| messages::ask(ctx, question))
        {
            self.waiting
                .take()
                .into_iter()
                .filter(|_| yes)
                .for_each(|(_, screen)| self.install(screen));
            ctx.request_repaint();
        }
    }

    /// Shows a dialog with a message.
    pub(crate) fn notice(&mut self, title: &str, text: String) {
        self.services.messages.notice(title, text);
    }

    /// What wakes the window.
    pub(crate) fn waker(&self) -> &Waker {
        &self.services.waker
    }

    /// The window's title.
    pub(crate) fn title(&self) -> String {
        self.viewer
            .as_ref()
            .unwrap_or(&self.live)
            .kind()
            .title()
            .to_owned()
    }

    /// The size that the window had last.
    pub(crate) fn window_size(&self) -> [u32; 2] {
        self.services.settings.window
    }

    /// Remembers the window's size for the next start.
    pub(crate) fn note_window_size(&mut self, size: [u32; 2]) {
        if size
            .iter()
            .zip(SMALLEST_WINDOW)
            .all(|(&side, least)| side >= least)
        {
            self.services.settings.window = size;
        }
    }

    /// The sounds to play now, each once, and how loud.
    pub(crate) fn take_sounds(&mut self) -> (Vec<Sound>, f32) {
        let (asked, settings) = (
            std::mem::take(&mut self.services.sounds),
            &self.services.settings,
        );
        let firsts = asked
            .iter()
            .enumerate()
            .filter(|&(at, sound)| !settings.mute && !asked[..at].contains(sound));
        (
            firsts.map(|(_, &sound)| sound).collect(),
            settings.volume.powi(2),
        )
    }

    /// Reads the clipboard if something has asked for it.
    pub(crate) fn serve_paste(&mut self, clipboard: impl FnOnce() -> Option<String>) {
        if std::mem::take(&mut self.wants_paste) {
            self.services.pasted = clipboard();
        }
    }

    /// Whether the player has chosen to quit.
    pub(crate) fn quitting(&self) -> bool {
        self.quitting
    }
}

impl Drop for Shell {
    fn drop(&mut self) {
        self.live.close(&mut self.services);
        self.settings_file
            .save(&self.services.settings, &self.services.writer);
    }
}

fn has_focus(ctx: &Context) -> bool {
    ctx.memory(|memory| memory.focused().is_some())
}

/// Tells the probe which position is on screen.
fn report_position(ctx: &Context, view: &impl View, events: usize) {
    if probe::enabled(ctx) {
        probe::fact(ctx, "round", view.round());
        probe::fact(ctx, "events", events);
        probe::fact(
            ctx,
            "turn",
            view.turn().map(|seat| seat.to_string()).unwrap_or_default(),
        );
        probe::fact(
            ctx,
            "position",
            crc32fast::hash(&postcard::to_stdvec(&view.frame()).unwrap_or_default()),
        );
    }
}
