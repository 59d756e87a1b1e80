//! The player's settings, and the options last used for each game.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use grab_game::text::plain;
use grab_match::{Seat, notation};
use serde::{Deserialize, Serialize};

use super::writer::Writer;

/// The smallest window that everything fits in.
pub(crate) const SMALLEST_WINDOW: [u32; 2] = [800, 600];
/// The sizes that the interface can have.
pub(crate) const UI_SCALES: RangeInclusive<f32> = 0.75..=3.0;
/// The speeds that animations can have.
pub(crate) const ANIMATION_SPEEDS: RangeInclusive<f32> = 0.25..=4.0;
/// The longest that a round of Autoplay can take, in seconds.
pub(crate) const SLOWEST_PACE: f32 = 2.0;
/// The most characters that a player's name has.
pub(crate) const NAME_LENGTH: usize = 24;

const VERSION: u32 = 1;
const FILE: &str = "settings.ron";
const LARGEST_WINDOW: u32 = 7680;

/// What is kept in `settings.ron`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    version: u32,
    /// The player's name; if empty, they are "You".
    pub player_name: String,
    /// The size of text and buttons.
    pub ui_scale: f32,
    /// From 0 to 1.
    pub volume: f32,
    /// Whether all is silent.
    pub mute: bool,
    /// Whether nothing is animated.
    pub reduced_motion: bool,
    /// How fast pieces move.
    pub animation_speed: f32,
    /// Whether owners have patterns as well as colours.
    pub patterns: bool,
    /// Whether the side panel is shown.
    pub panel: bool,
    /// The seconds that a round of Autoplay takes; 0 is as fast as possible.
    pub pace: f32,
    /// Whether the lesson has been offered.
    pub welcomed: bool,
    /// The window's width and height.
    pub window: [u32; 2],
    /// The game played last.
    pub game: String,
    /// Whether a hosted game is closed to other computers.
    pub host_locally: bool,
    /// The port that a game is hosted on; 0 is any free one.
    pub host_port: u16,
    /// What was last chosen in the options, by game.
    pub games: BTreeMap<String, Choices>,
}

/// What was chosen in one game's options.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Choices {
    /// Each option's value, by its name, as a command line gives it.
    pub options: BTreeMap<String, String>,
    /// Whether options are drawn anew for each game.
    pub random_options: bool,
    /// Who sits where.
    pub seats: Vec<Seat>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            player_name: String::new(),
            ui_scale: 1.0,
            volume: 0.7,
            mute: false,
            reduced_motion: false,
            animation_speed: 1.0,
            patterns: false,
            panel: true,
            pace: 0.5,
            welcomed: false,
            window: [1280, 720],
            game: "grab".to_owned(),
            host_locally: false,
            host_port: grab_net::DEFAULT_PORT,
            games: BTreeMap::new(),
        }
    }
}

impl Settings {
    /// The same settings with every value that was edited out of its range brought back.
    fn within_limits(self) -> Self {
        let within =
            |value: f32, range: RangeInclusive<f32>| value.max(*range.start()).min(*range.end());
        Self {
            version: VERSION,
            player_name: plain(self.player_name.trim(), NAME_LENGTH),
            ui_scale: within(self.ui_scale, UI_SCALES),
            volume: within(self.volume, 0.0..=1.0),
            animation_speed: within(self.animation_speed, ANIMATION_SPEEDS),
            pace: within(self.pace, 0.0..=SLOWEST_PACE),
            window: [0, 1]
                .map(|side| self.window[side].clamp(SMALLEST_WINDOW[side], LARGEST_WINDOW)),
            ..self
        }
    }
}

/// The settings' file, and what it holds.
pub(crate) struct SettingsFile {
    /// `None` if a file is in the way that must not be overwritten.
    path: Option<PathBuf>,
    saved: Settings,
}

impl SettingsFile {
    /// Reads the settings in a folder. A file that cannot be used is set aside, with a message.
    pub(crate) fn open(folder: &Path) -> (Self, Settings, Option<String>) {
        let path = folder.join(FILE);
        let (settings, writable, message) =
            match path.exists().then(|| super::read_versioned(&path, VERSION)) {
                None => (Settings::default(), true, None),
                Some(Ok(settings)) => (Settings::within_limits(settings), true, None),
                Some(Err(reason)) => {
                    let (aside, message) = super::set_aside(&path, reason);
                    (
                        Settings::default(),
                        aside.is_some(),
                        Some(format!("{message} The default settings are in use.")),
                    )
                }
            };
        (
            Self {
                path: writable.then_some(path),
                saved: settings.clone(),
            },
            settings,
            message,
        )
    }

    /// Writes the settings if they have changed.
    pub(crate) fn save(&mut self, settings: &Settings, writer: &Writer) {
        if let Some(path) = self.path.clone().filter(|_| self.saved != *settings) {
            self.saved = settings.clone();
            let text = notation::write(settings, 4);
            writer.queue(path.clone(), move || {
                super::write(&path, text.as_bytes())
                    .map_err(|error| format!("Your settings were not saved: {error}."))
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::task::Waker;

    const VERSION_1: &str = include_str!("../../tests/fixtures/settings-1.ron");

    fn open(bytes: &[u8]) -> (tempfile::TempDir, SettingsFile, Settings, Option<String>) {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join(FILE), bytes).unwrap();
        let (file, settings, message) = SettingsFile::open(folder.path());
        (folder, file, settings, message)
    }

    #[test]
    fn version_1_opens_however_it_was_saved() {
        let (_, _, settings, message) = open(VERSION_1.as_bytes());
        assert_eq!(
            (settings.player_name.as_str(), settings.ui_scale, message),
            ("Żaneta", 1.25, None)
        );
        assert_eq!(settings.games["grab"].options["countries"], "60");
        assert_eq!(settings.games["grab"].seats[1].name, "Simple Robot");

        let windows = format!(
            "\u{feff}// mine\r\n\r\n{}",
            VERSION_1.replace('\n', "\r\n").replace("volume", "Volume")
        );
        let utf16 = Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes));
        assert_eq!(open(windows.as_bytes()).2, settings);
        assert_eq!(open(&utf16).2, settings);
    }

    #[test]
    fn values_out_of_range_are_brought_back() {
        let settings =
            open(b"(ui_scale: 900, volume: NaN, window: (0, 99999), player_name: \"a\\nb\")").2;
        assert_eq!(
            (settings.ui_scale, settings.volume, settings.window),
            (3.0, 0.0, [800, 7680])
        );
        assert_eq!(settings.player_name, "a b");
    }

    #[test]
    fn a_file_that_cannot_be_used_is_kept_and_explained() {
        for (text, cause) in [
            ("", "empty"),
            ("(\nvolum: 1)", "`volume`"),
            ("(version: 2, new: 1)", "newer Grab"),
        ] {
            let (folder, mut file, mut settings, message) = open(text.as_bytes());
            assert!(message.as_ref().unwrap().contains(cause), "{message:?}");
            settings.mute = true;
            file.save(&settings, &Writer::start(Waker::default()));
            assert_eq!(
                std::fs::read_to_string(folder.path().join("settings.set-aside-1.ron")).unwrap(),
                text
            );
            assert_eq!(SettingsFile::open(folder.path()).1, settings);
        }
    }
}
