//! The games that are set for the player, and not chosen by them.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::campaign::{Course, Level};
use crate::details::GameDetails;
use crate::exercise::Exercise;

/// A game whose result counts toward the player's progress.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Challenge {
    /// The level of the campaign that has this id.
    Level(String),
    /// The daily map of this date.
    Daily(Date),
}

impl Challenge {
    /// The level with this index in a game's campaign, if there is one.
    pub fn of_level<G: GameDetails>(index: usize) -> Option<Self> {
        Some(Self::Level(G::campaign().get(index)?.id.clone()))
    }

    /// Its level with that one's index, if it is a level.
    pub fn level<G: GameDetails>(&self) -> Option<(usize, &'static Level<G>)> {
        let Self::Level(id) = self else {
            return None;
        };
        let mut levels = G::campaign().iter().enumerate();
        levels.find(|(_, level)| level.id == *id)
    }

    /// Its task, if it is a level that has one.
    pub fn exercise<G: GameDetails>(&self) -> Option<&'static dyn Exercise<G>> {
        let (_, level) = self.level::<G>()?;
        level.exercise.as_deref()
    }

    /// Such as "Level 7: The Pass" or "Daily map, 5 March".
    pub fn title<G: GameDetails>(&self) -> String {
        match (self, self.level::<G>()) {
            (Self::Daily(date), _) => format!("Daily map, {}", date.strftime("%-d %B")),
            (_, Some((_, level))) if G::COURSE == Course::GuidedGame => level.name.clone(),
            (_, Some((index, level))) => {
                format!("{} {}: {}", G::COURSE.level_noun(), index + 1, level.name)
            }
            (Self::Level(_), None) => "A level of the campaign".to_owned(),
        }
    }
}
