//! The dialogs that are the same for every game.

mod files;
mod help;
mod history;
mod settings;
mod share;

pub(super) use self::files::FileChooser;
pub(super) use self::help::Help;
pub(super) use self::history::HistoryList;
pub(super) use self::settings::SettingsForm;
pub(super) use self::share::Share;
