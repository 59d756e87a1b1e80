//! What a session holds, and what follows from that.

use std::any::Any;
use std::time::Duration;

use grab_game::{Control, PlayerId, View};
use grab_match::{Incident, Mark, Record};
use jiff::civil::Date;

use crate::attempt::Attempt;
use crate::details::{Daily, GameDetails, LessonStep};
use crate::history::Verdict;
use crate::pace::{Autoplay, Pace};
use crate::players::{Player, players};
use crate::source::GameSource;
use crate::thoughts::ThoughtLog;

/// What the player is told when a game comes on screen.
pub enum Introduction {
    /// Some of its robots are not installed.
    MissingRobots(Vec<StandIn>),
    /// It is a daily game.
    Daily {
        /// Of which day.
        date: Date,
        /// How it was chosen.
        rule: Daily,
        /// The rounds to beat.
        par: u32,
    },
    /// Its options were drawn at random.
    RandomOptions,
}

/// A robot that takes the seat of one that is not installed.
pub struct StandIn {
    /// The seat.
    pub seat: PlayerId,
    /// The robot that had it.
    pub missing: String,
    /// The robot that has it now.
    pub name: String,
}

/// A live game, with all that the player has chosen about it.
pub struct Session<G: GameDetails> {
    /// Whose game it is, and whether it counts.
    pub attempt: Attempt,
    /// What the player has yet to be told about it.
    pub introduction: Option<Introduction>,
    /// When robots may move.
    pub pace: Pace,
    /// Robots' faults that have not been dismissed, the latest last.
    pub faults: Vec<Incident<G::Move>>,
    /// What robots have shown while "See it think" was on.
    pub thoughts: ThoughtLog,
    pub(super) source: Box<dyn GameSource<G>>,
    pub(super) players: Vec<Player>,
    pub(super) me: Option<PlayerId>,
    pub(super) event_count: usize,
    pub(super) hint: Option<G::Move>,
    pub(super) shows_thoughts: bool,
    /// The index of the step, if this is a lesson.
    pub(super) lesson_step: Option<usize>,
    /// The last position in which a robot's answer has been waited for.
    pub(super) awaited: Option<usize>,
    /// Whether a person here has made a move, so that there is something to lose.
    pub(super) has_begun: bool,
    /// Whether the autosave is behind.
    pub(super) is_unsaved: bool,
    /// The earliest time of the next autosave.
    pub(super) next_save: Duration,
}

impl<G: GameDetails> Session<G> {
    /// A session for the game that a source holds.
    pub fn new(source: impl GameSource<G>, attempt: Attempt) -> Self {
        let mut session = Self {
            attempt,
            introduction: None,
            pace: Pace::default(),
            faults: Vec::new(),
            thoughts: ThoughtLog::default(),
            event_count: source.record().map_or(0, |record| record.events.len()),
            source: Box::new(source),
            players: Vec::new(),
            me: None,
            hint: None,
            shows_thoughts: false,
            lesson_step: None,
            awaited: None,
            has_begun: false,
            is_unsaved: true,
            next_save: Duration::ZERO,
        };
        session.update_players();
        session.has_begun = session.me.is_some() && session.view().round() > 1;
        if !session.is_attended() {
            session.pace.autoplay = Autoplay::On;
        }
        session
    }

    /// Where the game comes from.
    pub fn source(&self) -> &dyn GameSource<G> {
        &*self.source
    }

    /// The source, if it is of this type.
    pub fn source_as<S: GameSource<G>>(&mut self) -> Option<&mut S> {
        (&mut *self.source as &mut dyn Any).downcast_mut()
    }

    /// The position.
    pub fn view(&self) -> &G::View {
        self.source.view()
    }

    /// All that has happened. A guest has it only once the game is over.
    pub fn record(&self) -> Option<&Record<G>> {
        self.source.record()
    }

    /// The record's length, or without one the number of changes seen.
    pub fn event_count(&self) -> usize {
        self.event_count
    }

    /// By seat.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// The seat whose side the screen is on: the person here who is on turn, or else was last.
    pub fn me(&self) -> Option<PlayerId> {
        self.me
    }

    /// The seat on turn, if a person at this screen plays it.
    pub fn acting(&self) -> Option<PlayerId> {
        self.view()
            .turn()
            .filter(|&seat| self.source.is_local(seat))
    }

    /// The seats of the people at this screen.
    pub fn local_seats(&self) -> impl Iterator<Item = PlayerId> {
        PlayerId::all(self.source.seats().len()).filter(|&seat| self.source.is_local(seat))
    }

    /// The move that is recommended in this position.
    pub fn hint(&self) -> Option<&G::Move> {
        self.hint.as_ref()
    }

    /// Whether "See it think" is on.
    pub fn shows_thoughts(&self) -> bool {
        self.shows_thoughts
    }

    /// The marks of the robot that is being watched.
    pub fn marks(&self) -> &[Mark] {
        if self.shows_thoughts {
            self.thoughts.marks(self.event_count)
        } else {
            &[]
        }
    }

    /// In a lesson, the present step with its index.
    pub fn lesson_step(&self) -> Option<(usize, &'static LessonStep<G>)> {
        let index = self.lesson_step?;
        Some((index, &G::LESSON?.steps[index]))
    }

    /// Whether the game has ended.
    pub fn is_over(&self) -> bool {
        self.view().outcome().is_some()
    }

    /// Whether some person, here or elsewhere, is still playing and so sets the pace.
    pub fn is_attended(&self) -> bool {
        self.source.is_shared()
            || self
                .local_seats()
                .any(|seat| G::is_playing(self.view(), seat))
    }

    /// Whether the player would lose something if the game were thrown away.
    pub fn is_in_progress(&self) -> bool {
        self.has_begun && self.lesson_step.is_none() && !self.is_over()
    }

    /// Whether rounds can be played by a button: by robots alone, or with the people passing.
    pub fn is_paced(&self) -> bool {
        !self.is_attended() || (G::pass().is_some() && self.me.is_some())
    }

    /// Whether Next Step does something now.
    pub fn may_step(&self) -> bool {
        self.is_paced()
            && (self.acting().is_some() || !self.is_attended() || self.pace.moves_allowed.is_some())
    }

    /// Whether a robot is on turn, and waits to be let through.
    pub fn is_robot_held(&self) -> bool {
        self.pace.moves_allowed == Some(0) && !self.is_over() && self.acting().is_none()
    }

    /// Whether hints and Autoplay are on offer.
    pub fn may_be_helped(&self) -> bool {
        !self.source.is_shared() && self.lesson_step.is_none()
    }

    /// What keeps "Finish for me" closed to a seat, as a sentence, if anything does.
    pub fn why_cannot_finish(&self, seat: PlayerId) -> Option<&'static str> {
        if self.is_over() {
            Some("The game is over.")
        } else if self.source.is_shared() {
            Some("Not in a game with other machines.")
        } else {
            G::why_cannot_finish(self.view(), seat)
        }
    }

    /// How the game stands for the player.
    pub fn verdict(&self) -> Verdict {
        Verdict::of(self.view(), self.attempt.player, &self.players)
    }

    /// Brings the names and the player's side up to date with the source.
    pub(super) fn update_players(&mut self) {
        let mut seats = self.source.seats().to_vec();
        // A robot that takes over a seat does not join its namesakes' numbering, which would rename them all.
        let first_seats = self.record().map_or(&[][..], |record| &record.seats);
        for (seat, first) in seats.iter_mut().zip(first_seats) {
            if seat.control == Control::Robot && seat.name != first.name {
                seat.name.push_str(" (stand-in)");
            }
        }
        self.players = players::<G>(&seats, |seat| self.source.is_local(seat));
        self.follow_turn();
    }

    /// Takes the side of the person here who is on turn.
    pub(super) fn follow_turn(&mut self) {
        let still_local = self.me.filter(|&seat| self.source.is_local(seat));
        self.me = self
            .acting()
            .or(still_local)
            .or_else(|| self.local_seats().next());
    }
}
