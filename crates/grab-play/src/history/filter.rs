//! Picks games out of the history.

use jiff::tz::TimeZone;

use super::entry::{Entry, Verdict};
use super::tag::Tag;
use crate::games::GameKind;

/// A result that can be asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResultKind {
    /// The player won.
    Won,
    /// The player lost.
    Lost,
    /// The first place was shared.
    Drawn,
    /// It has not ended.
    Unfinished,
}

impl ResultKind {
    /// Every kind.
    pub const ALL: [Self; 4] = [Self::Won, Self::Lost, Self::Drawn, Self::Unfinished];

    /// What it is called.
    pub fn title(self) -> &'static str {
        match self {
            Self::Won => "Won",
            Self::Lost => "Lost",
            Self::Drawn => "Drawn",
            Self::Unfinished => "Unfinished",
        }
    }

    fn is_that_of(self, entry: &Entry) -> bool {
        match self {
            Self::Won => entry.verdict == Verdict::Won,
            Self::Lost => entry.verdict == Verdict::Lost && !entry.is_exercise(),
            Self::Drawn => entry.verdict == Verdict::Drawn,
            Self::Unfinished => entry.verdict == Verdict::Unfinished,
        }
    }
}

/// What a game must be like to be listed. The default lets all through.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filter {
    /// Which game.
    pub game: Option<GameKind>,
    /// How it went.
    pub result: Option<ResultKind>,
    /// A tag that it has.
    pub tag: Option<Tag>,
    /// Words that must all be in what the list says of it, in any case and any order.
    pub text: String,
}

impl Filter {
    /// Whether a game is listed. Its date is read in `zone`.
    pub fn admits(&self, entry: &Entry, zone: &TimeZone) -> bool {
        self.game.is_none_or(|game| game.name() == entry.game)
            && self.result.is_none_or(|result| result.is_that_of(entry))
            && self.tag.is_none_or(|tag| tag.is_on(entry))
            && self.finds_text(entry, zone)
    }

    fn finds_text(&self, entry: &Entry, zone: &TimeZone) -> bool {
        if self.text.is_empty() {
            return true;
        }
        let mut parts = vec![entry.headline(), entry.details(zone)];
        parts.extend(Tag::all_of(entry).map(|tag| tag.text(entry)));
        let said = parts.join(" ").to_lowercase();
        let wanted = self.text.to_lowercase();
        wanted.split_whitespace().all(|word| said.contains(word))
    }
}
