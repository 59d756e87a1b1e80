//! Grab's daily map.

use grab_core::{Distribution, Grab, GrabOptions};
use jiff::civil::{Date, Weekday};

use crate::details::Daily;

/// At some twelve seconds a move, the par takes about ten minutes.
pub(super) const DAILY: Daily<Grab> = Daily {
    options,
    opponents: &["Basic Robot", "Basic Robot"],
    winner: "Strategist",
    loser: "Basic Robot",
    par: 35..=55,
};

/// Each day of the week has its own deal.
fn options(date: Date) -> GrabOptions {
    let (distribution, mountains) = match date.weekday() {
        Weekday::Monday => (Distribution::Random, 5),
        Weekday::Tuesday => (Distribution::Compact, 5),
        Weekday::Wednesday => (Distribution::Vertical, 10),
        Weekday::Thursday => (Distribution::Random, 20),
        Weekday::Friday => (Distribution::Diagonal, 5),
        Weekday::Saturday => (Distribution::Horizontal, 10),
        Weekday::Sunday => (Distribution::Compact, 20),
    };
    let mut options = GrabOptions::default();
    options.countries = 54;
    options.mountains = mountains;
    options.distribution = distribution;
    options.shape_width = 8;
    options.shape_height = 5;
    options
}
