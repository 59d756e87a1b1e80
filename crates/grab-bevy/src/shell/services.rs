//! What every screen and dialog can use, and how they ask the shell for something.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use bevy_egui::egui::{Context, Key, Modifiers, Rect, Ui};
use grab_host::Home;
use grab_play::GameKind;

use super::messages::Messages;
use super::robots::Robots;
use crate::board::Question;
use crate::store::autosave::Autosave;
use crate::store::history::{History, Notes};
use crate::store::settings::{Choices, Settings};
use crate::store::writer::Writer;
use crate::task::{Progress, Waker};
use crate::ui::sound::Sound;

/// The shell's shared parts.
pub(crate) struct Services {
    /// The player's folder.
    pub home: Home,
    /// Where a file was last opened or saved.
    pub folder: PathBuf,
    /// Changes to them are saved by the shell.
    pub settings: Settings,
    /// What the command line chose. It stands in for the remembered options until others are applied, and is not saved.
    pub given: BTreeMap<String, Choices>,
    /// The robots, kept up to date.
    pub robots: Robots,
    /// Past games.
    pub history: History,
    /// This client's autosave.
    pub autosave: Autosave,
    /// Writes files in the background.
    pub writer: Writer,
    /// Wakes the window from another thread.
    pub waker: Waker,
    /// Toasts and notices.
    pub messages: Messages,
    /// What is to be heard after this frame.
    pub sounds: Vec<Sound>,
    /// What the shell is to do after this frame.
    pub commands: Vec<Command>,
    /// The clipboard's text, in the frame after [`Command::Paste`].
    pub pasted: Option<String>,
    /// The width over the height of a live game's board.
    pub aspect: f32,
    /// Where the board was drawn last.
    pub board: Rect,
    /// Seconds since the window opened.
    pub now: f64,
    /// Whether a dialog covers the screen.
    pub covered: bool,
    /// Whether plain keys are shortcuts: no dialog or menu is open, and nothing has the focus.
    pub keys: bool,
}

impl Services {
    /// Whether a shortcut key was pressed, which uses it up.
    pub(crate) fn pressed(&self, ctx: &Context, key: Key) -> bool {
        self.keys
            && ctx.input_mut(|input| {
                !input.modifiers.shift && input.consume_key(Modifiers::NONE, key)
            })
    }

    /// Says why something cannot be done, with the sound for that.
    pub(crate) fn refuse(&mut self, reason: impl ToString) {
        self.messages.refusal(reason);
        self.sounds.push(Sound::Refused);
    }

    /// Opens a dialog, in place of any other.
    pub(crate) fn open(&mut self, dialog: impl Dialog + 'static) {
        self.commands.push(Command::Show(Box::new(dialog)));
    }

    /// Prepares a screen on a thread, and then shows it. A game in progress is kept in the history.
    pub(crate) fn start(&mut self, job: Job) {
        self.commands.push(Command::Start(job));
    }

    /// What a [`Job`] needs.
    pub(crate) fn kit(&self) -> Kit {
        let (robots, waker, mut settings) = (
            self.robots.clone(),
            self.waker.clone(),
            self.settings.clone(),
        );
        settings.games.extend(self.given.clone());
        Kit {
            robots,
            waker,
            settings,
            aspect: self.aspect,
        }
    }
}

/// A copy of the [`Services`] that another thread can have.
#[derive(Clone)]
pub(crate) struct Kit {
    /// The robots.
    pub robots: Robots,
    /// Wakes the window.
    pub waker: Waker,
    /// The settings.
    pub settings: Settings,
    /// The width over the height of the board.
    pub aspect: f32,
}

/// A screen that is ready, or why there is none.
pub(crate) type Opened = Result<Box<dyn Screen>, String>;

/// The work of preparing a screen.
pub(crate) type Job = Box<dyn FnOnce(&Kit, &Progress) -> Opened + Send>;

/// Something that only the shell can do.
pub(crate) enum Command {
    /// Start a new game with the remembered options, after asking.
    NewGame(GameKind),
    /// Start the game on screen again, after asking.
    Replay,
    /// See [`Services::start`].
    Start(Job),
    /// See [`Services::open`].
    Show(Box<dyn Dialog>),
    /// Write the game on screen to a file.
    Save(PathBuf),
    /// Go back from the replay viewer to the live game.
    CloseViewer,
    /// Fill [`Services::pasted`].
    Paste,
    /// Close the window.
    Quit,
}

/// Something shown over the screen.
pub(crate) trait Dialog {
    /// Shows it, and returns whether it stays open.
    fn show(&mut self, ctx: &Context, services: &mut Services) -> bool;
}

/// What fills the window below the title bar: a live game or the replay viewer, of any game.
pub(crate) trait Screen: Send {
    /// Which game it is.
    fn kind(&self) -> GameKind;

    /// Whether it is a live game. There is always one, and the viewer may lie over it.
    fn is_live(&self) -> bool;

    /// Moves on, once a frame, whether or not it is `visible`.
    fn update(&mut self, ctx: &Context, services: &mut Services, visible: bool);

    /// Draws itself.
    fn show(&mut self, ui: &mut Ui, services: &mut Services);

    /// Adds its own entries to the Game menu.
    fn menu(&mut self, _ui: &mut Ui, _services: &mut Services) {}

    /// Its share code and the like.
    fn notes(&self) -> &Notes;

    /// Starts the same game from the beginning, if that can be done.
    fn again(&self) -> Option<Job>;

    /// Writes the game to a file, unless that would destroy something.
    fn save_as(&self, path: &Path) -> Result<(), String>;

    /// What to ask before it gives way to another game, which `discards` it or else keeps it in the history.
    fn question(&self, _discards: bool) -> Option<Question> {
        None
    }

    /// Keeps a game in progress in the history, because another takes its place.
    fn put_aside(&mut self, _services: &mut Services) {}

    /// Saves what is not saved yet, because the window closes.
    fn close(&mut self, _services: &mut Services) {}
}
