//! What a session holds, and what follows from that.

use std::any::Any;
use std::time::Duration;

use grab_game::{Control, Game, PlayerId, View};
use grab_match::{Event, Incident, Mark, Match, Record};

use crate::attempt::Attempt;
use crate::campaign::{Course, LessonStep};
use crate::details::GameDetails;
use crate::exercise::Exercise;
use crate::history::Verdict;
use crate::lesson::Lesson;
use crate::pace::{Autoplay, Pace};
use crate::players::{Player, players};
use crate::source::GameSource;
use crate::stand_ins::name_stand_ins;
use crate::stars::StarRounds;
use crate::thoughts::ThoughtLog;

/// What the player is told when a game comes on screen.
pub enum Introduction {
    /// Some of its robots are not installed.
    MissingRobots(Vec<StandIn>),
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

/// Why a person who plays against robots alone may end the game now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EarlyEnd {
    /// The robots offer to give up.
    Surrender,
    /// This seat wins whatever happens.
    Decided(PlayerId),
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
    /// Whether the game was made only so that there is one. It is not saved until the player has gone to it.
    pub is_spare: bool,
    /// What robots have shown while "See it think" was on.
    pub thoughts: ThoughtLog,
    pub(super) source: Box<dyn GameSource<G>>,
    pub(super) players: Vec<Player>,
    pub(super) me: Option<PlayerId>,
    pub(super) event_count: usize,
    pub(super) hint: Option<G::Move>,
    pub(super) shows_thoughts: bool,
    /// The coach of a level that has one.
    pub(super) lesson: Option<Lesson<G>>,
    /// The end that is on offer in this position.
    pub(super) early_end: Option<EarlyEnd>,
    /// Whether some person was still playing before the latest change.
    pub(super) was_attended: bool,
    /// Whether Autoplay has been on in this game.
    pub(super) has_autoplayed: bool,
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
        let lesson = source
            .record()
            .and_then(|record| Lesson::of(&attempt, record));
        let mut session = Self {
            attempt,
            is_spare: false,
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
            lesson,
            early_end: None,
            was_attended: false,
            has_autoplayed: false,
            awaited: None,
            has_begun: false,
            is_unsaved: true,
            next_save: Duration::ZERO,
        };
        session.update_players();
        session.has_begun = session.me.is_some()
            && (session.view().round() > 1 || session.record().is_some_and(has_person_moved));
        if session.is_being_finished() {
            session.pace.autoplay = Autoplay::Rush;
        } else if !session.is_attended() {
            session.pace.autoplay = Autoplay::On;
        }
        session.was_attended = session.is_attended();
        session.look_at_position();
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

    /// In a level with a coach, the present step with its index.
    pub fn lesson_step(&self) -> Option<(usize, &'static LessonStep<G>)> {
        self.lesson.as_ref().map(Lesson::step)
    }

    /// The task, in a level that has one.
    pub fn exercise(&self) -> Option<&'static dyn Exercise<G>> {
        self.attempt.exercise()
    }

    /// The end that is on offer to the person on turn.
    pub fn early_end(&self) -> Option<EarlyEnd> {
        self.early_end
    }

    /// Whether a robot plays on for the player, after "Finish for me".
    pub(crate) fn is_being_finished(&self) -> bool {
        let is_played_by_robot =
            |seat| !self.source.is_local(seat) && G::is_playing(self.view(), seat);
        !self.is_attended() && self.attempt.player.is_some_and(is_played_by_robot)
    }

    /// Whether switching Autoplay on would pass for a person, who may not expect that yet.
    pub fn would_autoplay_surprise(&self) -> bool {
        self.is_attended() && !self.pace.is_running() && !self.has_autoplayed
    }

    /// Whether this is a game's guided game.
    pub fn is_guided(&self) -> bool {
        G::COURSE == Course::GuidedGame && self.attempt.challenge.is_some()
    }

    /// Whether hints cost nothing, as in a guided game and in an exercise that shows its solution anyway.
    pub fn are_hints_free(&self) -> bool {
        self.is_guided() || self.exercise().is_some_and(Exercise::shows_solution)
    }

    /// Whether a hint is on offer, and would take stars out of reach.
    pub fn would_hint_cost_stars(&self) -> bool {
        let stars = |rounds: StarRounds| rounds.stars(self.view().round(), self.attempt.assisted);
        self.may_be_helped()
            && !self.are_hints_free()
            && self.acting().is_some()
            && StarRounds::of::<G>(&self.attempt).is_some_and(|rounds| stars(rounds) > 1)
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
        self.has_begun && !self.is_over()
    }

    /// Whether rounds can be played by a button: by robots alone, or with the people passing.
    pub fn is_paced(&self) -> bool {
        !self.is_attended() || (G::pass().is_some() && self.me.is_some())
    }

    /// Whether Pass or Next Step does something now.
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
        !self.source.is_shared() && self.lesson.is_none()
    }

    /// What keeps "Finish for me" closed to a seat, as a sentence, if anything does.
    pub fn why_cannot_finish(&self, seat: PlayerId) -> Option<&'static str> {
        if self.is_over() {
            Some("The game is over.")
        } else if self.source.is_shared() {
            Some("Not in a game with other machines.")
        } else if self.exercise().is_some() {
            Some("Not in a lesson.")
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
        if let Some(record) = self.record() {
            // Where the person is still watching, a robot that finishes for them plays in their name.
            let is_still_here = |seat| {
                !self.source.is_shared() && self.attempt.player.is_none_or(|own| own == seat)
            };
            name_stand_ins(&mut seats, record, is_still_here);
        }
        self.players = players::<G>(&seats, |seat| self.source.is_local(seat));
        self.follow_turn();
    }

    /// Works out what the coach suggests in a new position, and whether the game may end early.
    pub(super) fn look_at_position(&mut self) {
        self.hint = None;
        self.early_end = None;
        let has_graduated = |seat| G::has_graduated(self.view(), seat);
        if self.is_guided() && self.attempt.player.is_some_and(has_graduated) {
            self.attempt.graduated = true;
        }
        let Some(seat) = self.acting() else {
            return;
        };
        if let Some((_, step)) = self.lesson_step() {
            self.hint = (step.suggest)(self.view());
        }
        if let Some(exercise) = self.exercise() {
            if exercise.shows_solution() {
                self.hint = exercise.sure_move(self.view());
            }
            return;
        }
        let is_person_playing =
            |other| self.source.is_local(other) && G::is_playing(self.view(), other);
        let has_other_people = self.source.is_shared()
            || PlayerId::all(self.players.len())
                .any(|other| other != seat && is_person_playing(other));
        if has_other_people {
            return;
        }
        self.early_end = if G::offers_surrender(self.view(), seat, self.source.seats()) {
            Some(EarlyEnd::Surrender)
        } else {
            G::certain_winner(self.view()).map(EarlyEnd::Decided)
        };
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

/// Whether any move of a record is a person's.
fn has_person_moved<G: Game>(record: &Record<G>) -> bool {
    if record.events.is_empty() {
        return false;
    }
    let Ok(mut game) = Match::resume(record.truncated(0)) else {
        return false;
    };
    for event in &record.events {
        let mover = game.view().turn().map(|seat| &game.seats()[seat.index()]);
        let is_persons = mover.is_some_and(|mover| mover.control == Control::Human);
        if is_persons && matches!(event, Event::Move(_)) {
            return true;
        }
        if game.apply(event.clone()).is_err() {
            break;
        }
    }
    false
}
