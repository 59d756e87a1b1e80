//! Moves a session on: people's moves, robots' turns and the pace between them.

use std::time::Duration;

use grab_game::{Game, PlayerId, View};
use grab_match::Seat;

use super::state::{EarlyEnd, Session};
use crate::details::GameDetails;
use crate::exercise::Standing;
use crate::pace::Autoplay;
use crate::platform::{PlatformError, Robots};
use crate::source::{Change, LocalGame};
use crate::table::MoveReport;
use crate::thoughts::MoveThoughts;

/// The most faults that wait to be read.
const FAULTS_KEPT: usize = 99;

/// What came of [`Session::step`].
pub enum Step<G: Game> {
    /// Something has happened.
    Changed(Change<G>),
    /// The next round of Autoplay is due after this long.
    Wait(Duration),
    /// Nothing happens until a person acts or the session's waker is woken.
    Idle,
}

/// Why the player's wish is refused.
#[derive(Debug, thiserror::Error)]
pub enum PlayError {
    /// No person at this screen is on turn.
    #[error("it is not your turn")]
    NotYourTurn,
    /// No early end is on offer.
    #[error("the game is not decided yet")]
    Undecided,
    /// No move has been made that the game lets the player take back.
    #[error("there is no move that can be taken back")]
    NoWayBack,
    /// Only a game at this screen can do that.
    #[error("only the host can give a seat to a robot")]
    Shared,
    /// The rules, the host or the platform said no.
    #[error(transparent)]
    Refused(#[from] PlatformError),
}

impl<G: GameDetails> Session<G> {
    /// Takes in the next thing that has happened, without letting a robot move. After playing, resigning or handing
    /// over, call it until it returns `None`.
    pub fn catch_up(&mut self) -> Option<Change<G>> {
        let change = self.source.next_change(None)?;
        Some(self.take_in(change))
    }

    /// The same, but lets the seat on turn move if the pace allows. `round_time` is the player's setting. A robot is
    /// waited for up to `patience`, and unless the game is hurried only once for each move.
    pub fn step(&mut self, now: Duration, round_time: Duration, patience: Duration) -> Step<G> {
        self.conclude_exercise();
        let wait = self.time_to_next_move(now, round_time);
        if wait != Some(Duration::ZERO) {
            return match (self.catch_up(), wait) {
                (Some(change), _) => Step::Changed(change),
                (None, Some(wait)) => Step::Wait(wait),
                (None, None) => Step::Idle,
            };
        }
        if self.pace.is_running()
            && self.acting().is_some()
            && let Some(pass) = G::pass()
        {
            // A pass that is refused stops Autoplay, which is all that there is to do about it.
            let _ = self.play(pass);
        }
        let is_first_wait = self.awaited != Some(self.event_count);
        self.awaited = Some(self.event_count);
        let patience = if is_first_wait || self.pace.is_hurried(round_time) {
            patience
        } else {
            Duration::ZERO
        };
        let watched = if self.shows_thoughts {
            self.thoughts.seat
        } else {
            None
        };
        if let Some(local) = self.source_as::<LocalGame<G>>() {
            local.watch(watched);
        }
        match self.source.next_change(Some(patience)) {
            Some(change) => Step::Changed(self.take_in(change)),
            None => Step::Idle,
        }
    }

    /// Plays a move for the person here who is on turn.
    ///
    /// # Errors
    /// If nobody here is on turn, or the move is refused. That also stops Autoplay.
    pub fn play(&mut self, chosen: G::Move) -> Result<(), PlayError> {
        let played = match self.acting() {
            Some(seat) => self.source.play(seat, chosen).map_err(PlayError::from),
            None => Err(PlayError::NotYourTurn),
        };
        if played.is_err() {
            self.pace.autoplay = Autoplay::Off;
        }
        played
    }

    /// Passes for the person on turn, or with nobody playing lets one round be played.
    ///
    /// # Errors
    /// If the pass is refused.
    pub fn next_step(&mut self, now: Duration) -> Result<(), PlayError> {
        self.pace.autoplay = Autoplay::Off;
        if self.acting().is_some()
            && let Some(pass) = G::pass()
        {
            return self.play(pass);
        }
        if self.pace.moves_allowed.is_some() {
            self.pace.moves_allowed = Some(1);
        } else {
            self.pace.open(self.view().round(), now);
        }
        Ok(())
    }

    /// Gives up for a seat at this screen.
    ///
    /// # Errors
    /// If the game is over.
    pub fn resign(&mut self, seat: PlayerId) -> Result<(), PlayError> {
        Ok(self.source.resign(seat)?)
    }

    /// Takes the [early end](Self::early_end) that is on offer. The score stays as it is.
    ///
    /// # Errors
    /// If there is none.
    pub fn end_early(&mut self) -> Result<(), PlayError> {
        let winner = match self.early_end.ok_or(PlayError::Undecided)? {
            EarlyEnd::Surrender => self.acting().ok_or(PlayError::NotYourTurn)?,
            EarlyEnd::Decided(winner) => winner,
        };
        self.give_up_to(winner)
    }

    /// Ends an exercise that is solved or failed, as a win or a loss. It waits for [`step`](Self::step), so that the move
    /// that settled it is seen first.
    fn conclude_exercise(&mut self) {
        let (Some(exercise), Some(player)) = (self.exercise(), self.attempt.player) else {
            return;
        };
        if self.is_over() {
            return;
        }
        // Only a game that is over refuses a resignation.
        let _ = match exercise.standing(self.view()) {
            Standing::Open => Ok(()),
            Standing::Solved => self.give_up_to(player),
            Standing::Failed => self.resign(player),
        };
    }

    /// Has every other seat resign.
    fn give_up_to(&mut self, winner: PlayerId) -> Result<(), PlayError> {
        let view = self.view();
        let rivals: Vec<_> = PlayerId::all(view.seats())
            .filter(|&seat| seat != winner && G::is_playing(view, seat))
            .collect();
        for rival in rivals {
            self.source.resign(rival)?;
        }
        Ok(())
    }

    /// Gives a seat to a robot. Once no person is left, the game runs by itself.
    ///
    /// # Errors
    /// If the robot cannot be launched, or other machines take part.
    pub fn hand_over(
        &mut self,
        seat: PlayerId,
        robot: Seat,
        robots: &dyn Robots<G>,
    ) -> Result<(), PlayError> {
        let was_over = self.is_over();
        let local = self.source_as::<LocalGame<G>>().ok_or(PlayError::Shared)?;
        local.hand_over(seat, robot, robots)?;
        if was_over {
            // The player's result stands, whether or not the robots are watched to the end.
            self.has_begun = false;
        }
        self.pace.autoplay = if self.is_attended() {
            Autoplay::Off
        } else {
            Autoplay::On
        };
        Ok(())
    }

    /// "Finish for me": gives a seat to the game's adviser.
    ///
    /// # Errors
    /// As [`hand_over`](Self::hand_over) does.
    pub fn finish_for(&mut self, seat: PlayerId, robots: &dyn Robots<G>) -> Result<(), PlayError> {
        self.hand_over(seat, Seat::robot(G::ADVISER), robots)?;
        self.attempt.assisted = true;
        if !self.is_attended() {
            self.pace.autoplay = Autoplay::Rush;
        }
        Ok(())
    }

    /// Switches Autoplay on or off.
    pub fn toggle_autoplay(&mut self) {
        self.pace.autoplay = if self.pace.is_running() {
            Autoplay::Off
        } else {
            Autoplay::On
        };
        self.pace.moves_allowed = None;
        self.has_autoplayed = true;
    }

    /// Lets the robot on turn make one move, while the robots are held.
    pub fn let_robot_move(&mut self) {
        if self.is_robot_held() {
            self.pace.moves_allowed = Some(1);
        }
    }

    /// Holds the robots after each move, or lets them run.
    pub fn set_stepping(&mut self, is_stepping: bool) {
        self.pace.moves_allowed = is_stepping.then_some(0);
    }

    /// Switches "See it think" on or off. It begins with the robots held.
    pub fn toggle_thoughts(&mut self) {
        self.shows_thoughts = !self.shows_thoughts && !self.source.is_shared();
        self.set_stepping(self.shows_thoughts);
    }

    /// Shows a hint for this position. The game then counts as assisted, unless hints are free in it.
    pub fn show_hint(&mut self, hint: G::Move) {
        self.hint = Some(hint);
        if !self.are_hints_free() {
            self.attempt.assisted = true;
        }
        self.is_unsaved = true;
    }

    /// How long it is until the seat on turn may be played without a click, or `None` if that is up to the player.
    fn time_to_next_move(&mut self, now: Duration, round_time: Duration) -> Option<Duration> {
        self.view().turn()?;
        match self.pace.moves_allowed {
            Some(0) => None,
            Some(_) => Some(Duration::ZERO),
            None if self.is_attended() && !self.pace.is_running() => Some(Duration::ZERO),
            None => self.pace.wait(self.view().round(), now, round_time),
        }
    }

    fn take_in(&mut self, mut change: Change<G>) -> Change<G> {
        self.event_count = match self.record() {
            Some(record) => record.events.len(),
            None => self.event_count + 1,
        };
        match &mut change {
            Change::Move(played) => self.take_in_move(played),
            Change::Jump => {
                self.update_players();
                self.is_unsaved = true;
            }
        }

        self.play_on_without_people();
        self.look_at_position();
        change
    }

    /// Lets the robots go on by themselves when the last person drops out of a game that is not over.
    fn play_on_without_people(&mut self) {
        let is_attended = self.is_attended();
        let was_attended = std::mem::replace(&mut self.was_attended, is_attended);
        let is_held = self.pace.moves_allowed.is_some();
        if was_attended && !is_attended && !self.is_over() && !self.pace.is_running() && !is_held {
            self.pace.autoplay = Autoplay::On;
        }
    }

    fn take_in_move(&mut self, played: &mut MoveReport<G>) {
        if self.source.is_local(played.seat) {
            self.take_in_own_move(played);
        } else {
            self.take_in_others_move(played);
        }
        let is_new_round = self.view().round() != played.before.round();
        if is_new_round || self.is_over() || self.acting().is_some() {
            self.is_unsaved = true;
        }
        self.follow_turn();
    }

    fn take_in_own_move(&mut self, played: &MoveReport<G>) {
        self.has_begun = true;
        self.is_unsaved = true;
        if let Some(lesson) = &mut self.lesson {
            lesson.follow(&played.before, &played.chosen);
        }
    }

    fn take_in_others_move(&mut self, played: &mut MoveReport<G>) {
        if let Some(allowed) = &mut self.pace.moves_allowed {
            *allowed = allowed.saturating_sub(1);
        }
        if self.shows_thoughts && self.thoughts.seat == Some(played.seat) {
            let shown = MoveThoughts {
                seat: played.seat,
                round: played.before.round(),
                chosen: G::describe(&played.before, &played.chosen),
                thoughts: std::mem::take(&mut played.thoughts),
            };
            self.thoughts.keep(self.event_count, shown);
        }
        if let Some(incident) = played.incident.take() {
            if self.faults.len() == FAULTS_KEPT {
                self.faults.remove(0);
            }
            self.faults.push(incident);
        }
    }
}
