//! The tags that tell the games of the history apart.

use super::entry::{Company, Entry, Verdict};
use crate::campaign::Course;
use crate::challenge::Challenge;
use crate::details::GameDetails;
use crate::with_game;

/// Something that is true of some games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tag {
    /// A level of the campaign.
    Campaign,
    /// A daily map.
    Daily,
    /// A game with other people, at this screen or over the network.
    Friends,
    /// A game between robots.
    Watched,
    /// The player had hints or a second try.
    WithHelp,
    /// A seat changed hands.
    TakenOver,
    /// It gave way to another game, and can be resumed.
    PutAside,
}

impl Tag {
    /// Every tag, in the order in which they are shown.
    pub const ALL: [Tag; 7] = [
        Tag::Campaign,
        Tag::Daily,
        Tag::Friends,
        Tag::Watched,
        Tag::WithHelp,
        Tag::TakenOver,
        Tag::PutAside,
    ];

    /// The tags that a game has.
    pub fn all_of(entry: &Entry) -> impl Iterator<Item = Tag> {
        Self::ALL.into_iter().filter(|tag| tag.is_on(entry))
    }

    /// Whether a game has this tag.
    pub fn is_on(self, entry: &Entry) -> bool {
        let attempt = &entry.attempt;
        match self {
            Tag::Campaign => matches!(attempt.challenge, Some(Challenge::Level(_))),
            Tag::Daily => match attempt.challenge {
                Some(Challenge::Daily(_)) => true,
                Some(Challenge::Level(_)) => false,
                // An attempt of version 1 names no challenge, but has a par only on a daily map.
                None => attempt.par.is_some(),
            },
            Tag::Friends => entry.company == Company::Friends,
            Tag::Watched => entry.company == Company::Watched,
            Tag::WithHelp => attempt.assisted && entry.company != Company::Watched,
            Tag::TakenOver => entry.taken_over,
            Tag::PutAside => entry.verdict == Verdict::Unfinished,
        }
    }

    /// What it is called.
    pub fn title(self) -> &'static str {
        match self {
            Tag::Campaign => "Campaign",
            Tag::Daily => "Daily",
            Tag::Friends => "Friends",
            Tag::Watched => "Watched",
            Tag::WithHelp => "With help",
            Tag::TakenOver => "Taken over",
            Tag::PutAside => "Put aside",
        }
    }

    /// What it says on one game: its title, and which level or which day's map that was.
    pub fn text(self, entry: &Entry) -> String {
        let title = self.title();
        match (self, &entry.attempt.challenge) {
            (Tag::Campaign, _) => match level_name(entry) {
                Some((Course::Campaign, name)) => format!("{title}: {name}"),
                Some((course, name)) => format!("{}: {name}", course.level_noun()),
                None => title.to_owned(),
            },
            (Tag::Daily, Some(Challenge::Daily(date))) => {
                format!("{title}: {}", date.strftime("%-d %b %Y"))
            }
            _ => title.to_owned(),
        }
    }
}

fn level_name(entry: &Entry) -> Option<(Course, &'static str)> {
    let challenge = entry.attempt.challenge.as_ref()?;
    with_game!(entry.kind()?, G => {
        let (_, level) = challenge.level::<G>()?;
        Some((G::COURSE, &level.name))
    })
}
