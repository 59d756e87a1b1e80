//! Grab's daily map.

use grab_core::{Distribution, Grab, GrabOptions};
use jiff::civil::{Date, Weekday};

use crate::details::Daily;

/// At some twelve seconds a move, the par takes about ten minutes.
pub(super) const DAILY: Daily<Grab> = Daily {
    options,
    opponents,
    winner: "Strategist",
    loser: "Basic Robot",
    par: 35..=55,
};

/// Each day of the week has its own deal.
fn options(date: Date) -> GrabOptions {
    let (distribution, countries, mountains) = match date.weekday() {
        Weekday::Monday => (Distribution::Random, 80, 5),
        Weekday::Tuesday => (Distribution::Compact, 54, 5),
        Weekday::Wednesday => (Distribution::Vertical, 54, 10),
        Weekday::Thursday => (Distribution::Random, 64, 10),
        Weekday::Friday => (Distribution::Diagonal, 54, 5),
        Weekday::Saturday => (Distribution::Horizontal, 54, 10),
        Weekday::Sunday => (Distribution::Compact, 60, 20),
    };
    let mut options = GrabOptions::default();
    options.countries = countries;
    options.mountains = mountains;
    options.distribution = distribution;
    options.shape_width = 8;
    options.shape_height = 5;
    options
}

/// A random deal favours the player, so those days have more or stronger rivals.
fn opponents(date: Date) -> &'static [&'static str] {
    match date.weekday() {
        Weekday::Monday => &["Basic Robot"; 3],
        Weekday::Thursday => &["Tactician"; 2],
        _ => &["Basic Robot"; 2],
    }
}
