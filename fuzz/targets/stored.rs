//! What the client stores, alone and in a backup, through to the words and figures that the window shows of it.

#![no_main]

use grab_core::Grab;
use grab_match::notation;
use grab_play::attempt::{self, Attempt};
use grab_play::backup::Backup;
use grab_play::history::{self, Entry, History};
use grab_play::settings::{self, Settings};
use grab_play::stored;
use grab_play::trophies::{self, Trophies, Trophy};
use jiff::civil::Date;
use jiff::tz::TimeZone;

fn show_entry(mut entry: Entry) {
    let _ = entry.upgrade();
    entry.headline();
    entry.details(&TimeZone::UTC);
    entry.is_exercise();
    if let Some(trophy) = Trophy::of(&entry) {
        show_trophy(trophy);
    }
    let mut history = History::default();
    history.add(entry);
    history.tallies();
}

fn show_trophy(trophy: Trophy) {
    let mut won = Trophies::default();
    won.add(trophy);
    won.campaign_stars::<Grab>();
    won.next_level::<Grab>();
    won.streak(Date::constant(2026, 1, 1));
    won.longest_streak();
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(backup) = Backup::read(bytes.to_vec()) {
        let written = backup.clone().write().unwrap();
        let again = Backup::read(written.into()).unwrap();
        assert_eq!(again.games, backup.games);
        assert_eq!(again.trophies, backup.trophies);
    }
    let Ok(text) = notation::decode(bytes.to_vec()) else {
        return;
    };
    if let Ok(settings) = stored::read::<Settings>(&text, settings::VERSION) {
        settings.within_limits().round_time();
    }
    if let Ok(attempt) = stored::read::<Attempt>(&text, attempt::VERSION) {
        attempt.begun();
    }
    if let Ok(entry) = stored::read(&text, history::VERSION) {
        show_entry(entry);
    }
    if let Ok(trophy) = stored::read(&text, trophies::VERSION) {
        show_trophy(trophy);
    }
});
