//! A campaign: levels that are played in order, each rated with one to three stars by the rounds that its win took.

use grab_game::{Game, Invalid};
use grab_match::{Event, Match, Record, Seat};
use serde::Deserialize;

use crate::exercise::Exercise;
use crate::plan::Plan;

/// What a game's levels are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Course {
    /// Whole games, which open a few at a time.
    Campaign,
    /// Short exercises, which are all open.
    Lessons,
    /// One game with a coach, which starts without a page to choose it on. Its level's name and idea are on its button.
    GuidedGame,
}

impl Course {
    /// What one of its levels is called.
    pub(crate) fn level_noun(self) -> &'static str {
        match self {
            Self::Campaign => "Level",
            Self::Lessons | Self::GuidedGame => "Lesson",
        }
    }
}

/// One game of a campaign, the same for every player.
pub struct Level<G: Game> {
    /// What players' progress knows the level by. It stays when the level is renamed or moved.
    pub id: String,
    /// A few words.
    pub name: String,
    /// What is special about it, in one sentence.
    pub idea: String,
    /// The name of the chapter that it belongs to.
    pub chapter: String,
    /// A win in at most this many rounds earns three stars.
    pub par: u32,
    /// A win in at most this many rounds earns two stars.
    pub two_stars: u32,
    /// What the coach says, in order. Most levels have no coach. The last step lasts until the end.
    pub steps: &'static [LessonStep<G>],
    /// Its task, if it is not simply to win.
    pub exercise: Option<Box<dyn Exercise<G>>>,
    options: G::Options,
    rivals: Vec<String>,
    seed: u64,
}

impl<G: Game> Level<G> {
    /// A level that is an exercise against one robot, to be solved by the end of round `par`.
    pub(crate) fn of_exercise(
        heading: Heading,
        options: G::Options,
        rival: &str,
        par: u32,
        exercise: impl Exercise<G> + 'static,
    ) -> Self {
        Self {
            id: heading.id,
            name: heading.name,
            idea: heading.idea,
            chapter: String::new(),
            par,
            two_stars: par,
            steps: &[],
            exercise: Some(Box::new(exercise)),
            options,
            rivals: vec![rival.to_owned()],
            seed: 1,
        }
    }

    /// The level's game as the player first sees it. `plan` is the level's own, in which the person may have been named.
    ///
    /// # Errors
    /// If the level breaks the rules.
    pub fn start(&self, plan: Plan<G>) -> Result<Match<G>, Invalid> {
        let Some(exercise) = &self.exercise else {
            return plan.set_up();
        };
        let mut record = Record::new(plan.options, plan.seats, plan.seed, exercise.setup());
        record.events = exercise.prelude().into_iter().map(Event::Move).collect();
        Match::resume(record)
    }

    /// The level's game. The person, who has no name yet, sits in the first seat.
    pub fn plan(&self) -> Plan<G> {
        let mut seats = vec![Seat::human("")];
        seats.extend(self.rivals.iter().map(|name| Seat::robot(name)));
        Plan {
            options: self.options.clone(),
            seats,
            seed: self.seed.into(),
        }
    }

    /// The stars, from 1 to 3, for a win in this many rounds.
    pub fn stars(&self, rounds: u32) -> u8 {
        if rounds <= self.par {
            3
        } else if rounds <= self.two_stars {
            2
        } else {
            1
        }
    }
}

/// What a [`Level`] is called and known by.
pub(crate) struct Heading {
    pub id: String,
    pub name: String,
    pub idea: String,
}

/// One thing that a coach teaches.
pub struct LessonStep<G: Game> {
    /// A word or two.
    pub title: &'static str,
    /// What to do and why.
    pub text: &'static str,
    /// The move to point out in a position.
    pub suggest: fn(&G::View) -> Option<G::Move>,
    /// Whether the player's move shows that the step is learnt. The position is the one before the move.
    pub learnt: fn(&G::View, &G::Move) -> bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ChapterEntry<O> {
    chapter: String,
    levels: Vec<LevelEntry<O>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LevelEntry<O> {
    id: String,
    name: String,
    idea: String,
    options: O,
    rivals: Vec<String>,
    seed: u64,
    par: u32,
    two_stars: u32,
}

/// Reads a list of chapters in RON. `steps` gives the coach's steps for a level's id.
///
/// # Errors
/// If the text is no such list, naming the place.
pub fn read<G: Game>(
    text: &str,
    steps: fn(&str) -> &'static [LessonStep<G>],
) -> Result<Vec<Level<G>>, ron::error::SpannedError> {
    let chapters: Vec<ChapterEntry<G::Options>> = ron::from_str(text)?;
    let mut levels = Vec::new();
    for chapter in chapters {
        for entry in chapter.levels {
            levels.push(Level {
                steps: steps(&entry.id),
                exercise: None,
                id: entry.id,
                name: entry.name,
                idea: entry.idea,
                chapter: chapter.chapter.clone(),
                par: entry.par,
                two_stars: entry.two_stars,
                options: entry.options,
                rivals: entry.rivals,
                seed: entry.seed,
            });
        }
    }
    Ok(levels)
}
