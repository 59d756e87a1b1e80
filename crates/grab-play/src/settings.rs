//! The player's settings, and the options last used for each game.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::time::Duration;

use grab_game::text::plain;
use grab_match::Seat;
use serde::{Deserialize, Serialize};

/// The least width and the least height of a window. Everything fits in 360×640, either way round.
pub const SMALLEST_WINDOW: [u32; 2] = [360, 360];
/// The sizes that the interface can have.
pub const UI_SCALES: RangeInclusive<f32> = 0.75..=3.0;
/// The speeds that animations can have.
pub const ANIMATION_SPEEDS: RangeInclusive<f32> = 0.25..=4.0;
/// The longest that a round of Autoplay can take, in seconds.
pub const SLOWEST_PACE: f32 = 2.0;
/// The most characters that a player's name has.
pub const NAME_LENGTH: usize = 24;

/// The TCP port that a game is hosted on, unless another is chosen.
pub const DEFAULT_PORT: u16 = 4722;
/// The version of stored [`Settings`].
pub const VERSION: u32 = 2;

const LARGEST_WINDOW: u32 = 7680;

/// The colours of the panels and dialogs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Theme {
    /// Dark text on light paper.
    #[default]
    Light,
    /// Light text on dark paper.
    Dark,
}

/// What is kept in `settings.ron`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    version: u32,
    /// The player's name; if empty, they are "You".
    pub player_name: String,
    /// The size of text and buttons.
    pub ui_scale: f32,
    /// Light or dark.
    pub theme: Theme,
    /// Whether the game fills the screen.
    pub full_screen: bool,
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
    /// Files of version 1 have this. It means nothing now, and is not written.
    #[serde(skip_serializing)]
    welcomed: bool,
    /// The window's width and height, when it does not fill the screen.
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
pub struct Choices {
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
            theme: Theme::Light,
            full_screen: false,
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
            host_port: DEFAULT_PORT,
            games: BTreeMap::new(),
        }
    }
}

impl Settings {
    /// How long a round of Autoplay takes.
    pub fn round_time(&self) -> Duration {
        Duration::from_millis((self.pace * 1000.0).round() as u64)
    }

    /// The same settings with every value that was edited out of its range brought back.
    #[must_use]
    pub fn within_limits(self) -> Self {
        let within =
            |value: f32, range: RangeInclusive<f32>| value.max(*range.start()).min(*range.end());
        Self {
            version: VERSION,
            welcomed: false,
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

    /// Takes imported settings wherever these are still the defaults, so that no choice of the player's is lost.
    pub fn fill_in_from(&mut self, imported: Self) {
        let Self {
            player_name,
            theme,
            volume,
            mute,
            reduced_motion,
            animation_speed,
            patterns,
            panel,
            pace,
            game,
            games,
            // These suit only the screen and the network that they were chosen for.
            ui_scale: _,
            full_screen: _,
            window: _,
            host_locally: _,
            host_port: _,
            // These are no choices.
            version: _,
            welcomed: _,
        } = imported;
        let usual = Self::default();
        fill_in(&mut self.player_name, &usual.player_name, player_name);
        fill_in(&mut self.theme, &usual.theme, theme);
        fill_in(&mut self.volume, &usual.volume, volume);
        fill_in(&mut self.mute, &usual.mute, mute);
        fill_in(
            &mut self.reduced_motion,
            &usual.reduced_motion,
            reduced_motion,
        );
        fill_in(
            &mut self.animation_speed,
            &usual.animation_speed,
            animation_speed,
        );
        fill_in(&mut self.patterns, &usual.patterns, patterns);
        fill_in(&mut self.panel, &usual.panel, panel);
        fill_in(&mut self.pace, &usual.pace, pace);
        fill_in(&mut self.game, &usual.game, game);
        for (game, choices) in games {
            self.games.entry(game).or_insert(choices);
        }
    }
}

fn fill_in<T: PartialEq>(own: &mut T, usual: &T, imported: T) {
    if own == usual {
        *own = imported;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(game: &str, option: &str, value: &str) -> (String, Choices) {
        let choices = Choices {
            options: [(option.to_owned(), value.to_owned())].into(),
            ..Choices::default()
        };
        (game.to_owned(), choices)
    }

    #[test]
    fn an_import_fills_in_what_the_player_has_not_chosen() {
        let mut own = Settings {
            theme: Theme::Dark,
            volume: 0.2,
            games: [chosen("grab", "countries", "30")].into(),
            ..Settings::default()
        };
        own.fill_in_from(Settings {
            player_name: "Red".to_owned(),
            volume: 1.0,
            ui_scale: 2.0,
            games: [
                chosen("grab", "countries", "90"),
                chosen("dots", "width", "9"),
            ]
            .into(),
            ..Settings::default()
        });
        let expected = Settings {
            player_name: "Red".to_owned(),
            theme: Theme::Dark,
            volume: 0.2,
            games: [
                chosen("grab", "countries", "30"),
                chosen("dots", "width", "9"),
            ]
            .into(),
            ..Settings::default()
        };
        assert_eq!(own, expected);
    }
}
