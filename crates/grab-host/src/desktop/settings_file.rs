//! The file that holds the player's settings.

use std::path::{Path, PathBuf};

use grab_match::notation;
use grab_play::settings::{Settings, VERSION};

use super::stored::{SetAside, read_versioned};
use super::writer::{SaveError, Writer};
use crate::files;

const FILE: &str = "settings.ron";

/// The file, and what it holds.
pub struct SettingsFile {
    /// `None` if a file is in the way that must not be overwritten.
    path: Option<PathBuf>,
    saved: Settings,
}

impl SettingsFile {
    /// Reads the settings in a folder. A file that cannot be used is set aside, and the defaults are returned.
    pub fn open(folder: &Path) -> (Self, Settings, Option<SetAside>) {
        let path = folder.join(FILE);
        let mut settings = Settings::default();
        let mut set_aside = None;
        if path.exists() {
            match read_versioned::<Settings>(&path, VERSION) {
                Ok(read) => settings = read.within_limits(),
                Err(reason) => set_aside = Some(SetAside::new(&path, reason)),
            }
        }
        let is_writable = !set_aside.as_ref().is_some_and(SetAside::is_in_the_way);
        let file = Self {
            path: is_writable.then_some(path),
            saved: settings.clone(),
        };
        (file, settings, set_aside)
    }

    /// Writes the settings if they have changed.
    pub(super) fn save(&mut self, settings: &Settings, writer: &Writer) {
        if self.saved != *settings
            && let Some(path) = self.path.clone()
        {
            self.saved = settings.clone();
            let text = notation::write(settings, 4);
            writer.queue(path.clone(), move || {
                files::write(&path, text.as_bytes()).map_err(SaveError::Settings)
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use std::task::Waker;

    use grab_play::settings::Theme;

    use super::*;

    const VERSION_1: &str = include_str!("../../tests/fixtures/settings-1.ron");
    const VERSION_2: &str = include_str!("../../tests/fixtures/settings-2.ron");

    fn open(bytes: &[u8]) -> (tempfile::TempDir, SettingsFile, Settings, Option<String>) {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join(FILE), bytes).unwrap();
        let (file, settings, message) = SettingsFile::open(folder.path());
        (folder, file, settings, message.map(|it| it.to_string()))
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
    fn version_2_adds_the_theme_and_full_screen_to_version_1() {
        let (folder, mut file, mut settings, _) = open(VERSION_1.as_bytes());
        assert_eq!(settings.theme, Theme::Light);
        assert!(!settings.full_screen);

        settings.theme = Theme::Dark;
        settings.full_screen = true;
        assert_eq!(open(VERSION_2.as_bytes()).2, settings);
        assert_eq!(
            open(VERSION_2.replace("dark", "Dark").as_bytes()).2,
            settings
        );

        file.save(&settings, &Writer::start(Waker::noop().clone()));
        let text = std::fs::read_to_string(folder.path().join(FILE)).unwrap();
        assert!(text.contains("version: 2") && text.contains("theme: dark"));
        assert_eq!(SettingsFile::open(folder.path()).1, settings);
    }

    #[test]
    fn values_out_of_range_are_brought_back() {
        let settings =
            open(b"(ui_scale: 900, volume: NaN, window: (0, 99999), player_name: \"a\\nb\")").2;
        assert_eq!(
            (settings.ui_scale, settings.volume, settings.window),
            (3.0, 0.0, [360, 7680])
        );
        assert_eq!(settings.player_name, "a b");
    }

    #[test]
    fn a_file_that_cannot_be_used_is_kept_and_explained() {
        for (text, cause) in [
            ("", "empty"),
            ("(\nvolum: 1)", "“volume”"),
            ("(version: 3, new: 1)", "newer Grab"),
        ] {
            let (folder, mut file, mut settings, message) = open(text.as_bytes());
            assert!(message.as_ref().unwrap().contains(cause), "{message:?}");
            settings.mute = true;
            file.save(&settings, &Writer::start(Waker::noop().clone()));
            assert_eq!(
                std::fs::read_to_string(folder.path().join("settings.set-aside-1.ron")).unwrap(),
                text
            );
            assert_eq!(SettingsFile::open(folder.path()).1, settings);
        }
    }
}
