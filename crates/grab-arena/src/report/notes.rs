//! What a reader should know about the figures, in sentences.

use super::data::{Numbers, Report, Standing};
use super::figures::{counted, grouped};
use crate::settings::Settings;

/// A lead of fewer rating points than this is no lead.
const SMALLEST_LEAD: f64 = 1.0;
/// The most ranges of game numbers that a sentence lists.
const RANGES_SHOWN: usize = 10;

impl Report {
    /// Adds the notes that follow from the games. `other_ratings` are those by the measure that was not chosen.
    pub(super) fn add_notes(&mut self, settings: &Settings, other_ratings: &[f64]) {
        let notes = [
            self.note_repeats(),
            self.note_disagreement(settings, other_ratings),
            note_uneven_schedule(settings),
        ];
        self.notes.extend(notes.into_iter().flatten());
    }

    /// Names the games that the logs lack, and those that they hold twice.
    pub(crate) fn note_missing_and_doubled(&mut self) {
        if self.missing.count > 0 {
            let games = list_games(&self.missing, "missing");
            self.notes.push(format!(
                "{games} Run the same commands again to play what is left."
            ));
        }
        if self.doubled.count > 0 {
            let games = list_games(&self.doubled, "doubled");
            self.notes.push(format!("{games} Each game counts once."));
        }
    }

    /// A number of opening moves to try if games repeat.
    pub(crate) fn suggested_openings(&self) -> u32 {
        self.openings + 4
    }

    fn note_repeats(&self) -> Option<String> {
        if self.repeated_maps == 0 {
            return None;
        }
        Some(format!(
            "{} of {} repeated an earlier game, and added nothing to the ratings and intervals. \
             --openings {} varies the games.",
            grouped(self.repeated_maps),
            counted(self.maps, "map"),
            self.suggested_openings()
        ))
    }

    /// Names the two robots that the other measure most clearly puts the other way round.
    fn note_disagreement(&self, settings: &Settings, other_ratings: &[f64]) -> Option<String> {
        // A comparison is about its first two robots only.
        let concerned = if settings.sequential { 2 } else { usize::MAX };
        let robots = self.robots.iter().zip(other_ratings).take(concerned);
        let mut clearest: Option<(&Standing, &Standing)> = None;
        let mut clearest_lead = SMALLEST_LEAD;
        for (upper, upper_other) in robots.clone() {
            for (lower, lower_other) in robots.clone() {
                let (Some(upper_rating), Some(lower_rating)) = (upper.rating, lower.rating) else {
                    continue;
                };
                let lead = (upper_rating - lower_rating).min(lower_other - upper_other);
                if lead > clearest_lead {
                    clearest = Some((upper, lower));
                    clearest_lead = lead;
                }
            }
        }
        let (upper, lower) = clearest?;
        Some(format!(
            "Wins and ranks disagree: {} is rated above {} by {}, but below it with --by {}.",
            upper.name,
            lower.name,
            self.by,
            self.by.other()
        ))
    }
}

fn note_uneven_schedule(settings: &Settings) -> Option<String> {
    let cycle = settings.cycle();
    // With many cycles, a part of one hardly shows.
    let is_even = settings.games.is_multiple_of(cycle) || settings.games / cycle >= 20;
    if is_even || settings.sequential || settings.robots.len() < 2 {
        return None;
    }
    Some(format!(
        "Seats and opponents are shared out exactly only if --games is a multiple of {cycle}."
    ))
}

/// A sentence such as `3 games are missing: 1, 4-5.`
fn list_games(numbers: &Numbers, state: &str) -> String {
    let range = |&[first, last]: &[u64; 2]| {
        if first == last {
            first.to_string()
        } else {
            format!("{first}-{last}")
        }
    };
    let list = Vec::from_iter(numbers.ranges.iter().take(RANGES_SHOWN).map(range)).join(", ");
    let more = if numbers.ranges.len() > RANGES_SHOWN {
        " and more"
    } else {
        ""
    };
    let games = counted(numbers.count, "game");
    let verb = if numbers.count == 1 { "is" } else { "are" };
    format!("{games} {verb} {state}: {list}{more}.")
}
