//! Moves a live game on: lets robots move, plays people's moves, asks for hints and saves.

use std::time::{Duration, Instant};

use bevy_egui::egui::Context;
use grab_game::{PlayerId, View};
use grab_match::Seat;
use grab_play::Playable;

use super::{Deed, Live};
use crate::board::{Action, Actions, Board, MoveOf, Played};
use crate::shell::feed::News;
use crate::shell::services::Services;
use crate::shell::think::Thought;
use crate::task::Task;
use crate::ui::sound::Sound;
use crate::ui::widgets;

/// How long a frame gives robots to answer. Quick ones so all reply in the frame after a click, and for a slow one
/// the window waits no longer than this, once.
const PATIENCE: Duration = Duration::from_millis(6);
/// The most of a frame that goes to robots when they play as fast as possible.
const RUSH_PATIENCE: Duration = Duration::from_millis(150);
/// When rounds come faster than this many seconds, not each one is saved.
const SAVE_INTERVAL: f64 = 0.1;
/// The most faults that wait to be read.
const FAULTS_KEPT: usize = 99;

impl<B: Board> Live<B> {
    /// Takes in what has happened, and lets the robots move as far as the pace allows.
    pub(super) fn advance(&mut self, ctx: &Context, services: &mut Services, visible: bool) {
        let paused = (!visible || services.covered) && !self.game.feed.is_shared();
        let hurried = self.game.is_hurried(&services.settings);
        // In a rush, playing takes as long as drawing, however slow that is.
        let half_a_frame =
            Duration::from_secs_f32(ctx.input(|input| input.unstable_dt).clamp(0.0, 1.0) / 2.0);
        let deadline = Instant::now()
            + if hurried {
                half_a_frame.clamp(PATIENCE, RUSH_PATIENCE)
            } else {
                PATIENCE
            };
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            let open = !paused && self.may_move(ctx, services);
            if let Some(pass) =
                B::pass().filter(|_| open && self.game.pace.auto && self.game.acting().is_some())
            {
                self.play(pass, services);
                continue;
            }
            let first_wait =
                open && self.awaited.replace(self.game.position) != Some(self.game.position);
            let wait = if first_wait || hurried {
                left
            } else {
                Duration::ZERO
            };
            match self.game.feed.step(open.then_some(wait)) {
                Some(news) => self.hear(news, services),
                None => return,
            }
        }
        ctx.request_repaint();
    }

    /// Whether the seat on turn may be played without a click now. If it may later, a frame is ordered for then.
    fn may_move(&mut self, ctx: &Context, services: &Services) -> bool {
        let (view, settings) = (self.game.feed.view(), &services.settings);
        if view.turn().is_none() || self.steps == Some(0) {
            return false;
        }
        if !self.game.is_hurried(settings) && self.board.busy(services.now) {
            ctx.request_repaint();
            return false;
        }
        if self.steps.is_some() || (self.game.is_attended() && !self.game.pace.auto) {
            return true;
        }
        let wait = self
            .game
            .pace
            .wait(view.round(), services.now, settings.pace);
        if wait > 0.0 {
            ctx.request_repaint_after_secs(wait as f32);
        }
        wait == 0.0
    }

    /// Takes in what has happened without letting a robot move.
    fn catch_up(&mut self, services: &mut Services) {
        while let Some(news) = self.game.feed.step(None) {
            self.hear(news, services);
        }
    }

    fn hear(&mut self, news: News<B::Game>, services: &mut Services) {
        let me = self.game.me;
        self.game.position = self
            .game
            .feed
            .record()
            .map_or(self.game.position + 1, |record| record.events.len());
        (self.game.hint, self.asking_for_hint) = (None, None);
        self.asking
            .take_if(|(_, deed)| matches!(deed, Deed::Play(_)));
        match news {
            News::Moved(played) => self.hear_move(*played, services),
            News::Changed => {
                self.game.take_stock();
                self.board.jumped(self.game.feed.view());
                self.unsaved = true;
            }
        }
        if self.game.acting().is_some() && self.game.me != me {
            services.sounds.push(Sound::Chime);
        }
        self.coach();
    }

    fn hear_move(&mut self, played: grab_play::PlayedMove<B::Game>, services: &mut Services) {
        let grab_play::PlayedMove {
            seat,
            before,
            chosen,
            incident,
            thoughts,
        } = played;
        let (view, local) = (self.game.feed.view(), self.game.feed.is_local(seat));
        self.unsaved |= local
            || view.round() != before.round()
            || view.turn().is_none_or(|it| self.game.feed.is_local(it));
        self.begun |= local;
        if !local {
            self.steps = self.steps.map(|steps| steps.saturating_sub(1));
            if self.game.thinking && self.game.minds.seat == Some(seat) {
                let thought = Thought {
                    seat,
                    round: before.round(),
                    chosen: B::describe(&before, &chosen),
                    thoughts,
                };
                self.game.minds.keep(self.game.position, thought);
            }
        }
        if let Some(incident) = incident {
            self.game
                .faults
                .drain(..self.game.faults.len().saturating_sub(FAULTS_KEPT - 1));
            self.game.faults.push(incident);
        }
        if let (Some(step), Some(lesson)) = (&mut self.lesson, B::LESSON) {
            *step += usize::from(
                local && *step + 1 < lesson.steps.len() && (lesson.steps[*step].learnt)(&chosen),
            );
        }
        self.game.follow_turn();
        let mut actions = Actions::default();
        self.board.moved(
            &Played {
                before: &before,
                seat,
                chosen: &chosen,
            },
            &self.game.scene(services),
            &mut actions,
        );
        self.carry_out(actions, services);
    }

    /// In a lesson, points out the move for the present step.
    pub(super) fn coach(&mut self) {
        if let (Some(step), Some(lesson), Some(_)) = (self.lesson, B::LESSON, self.game.acting()) {
            self.game.hint = (lesson.steps[step].suggest)(self.game.feed.view());
        }
    }

    /// Does what the board asked for.
    pub(super) fn carry_out(&mut self, actions: Actions<B::Game>, services: &mut Services) {
        for action in actions.list {
            match action {
                Action::Play(chosen) => self.play(chosen, services),
                Action::Ask(question, chosen) => self.asking = Some((question, Deed::Play(chosen))),
                Action::Say(text) => services.messages.toast(text),
                Action::Refuse(reason) => services.refuse(reason),
                Action::Sound(sound) if !self.game.is_hurried(&services.settings) => {
                    services.sounds.push(sound)
                }
                Action::Sound(_) => {}
            }
        }
    }

    /// Does what the player has confirmed.
    pub(super) fn perform(&mut self, deed: Deed<B>, services: &mut Services) {
        let done = match deed {
            Deed::Play(chosen) => return self.play(chosen, services),
            Deed::Resign(seat) => self.game.feed.resign(seat),
            Deed::Finish(seat) => self
                .hand_over(seat, &Seat::robot(B::ADVISER), services)
                .map(|()| {
                    self.game.notes.assisted = true;
                    self.game.pace.rush = !self.game.is_attended();
                }),
        };
        self.conclude(done, services);
    }

    /// Gives a seat to a robot. Once no person is left, the game runs by itself.
    pub(super) fn hand_over(
        &mut self,
        seat: PlayerId,
        robot: &Seat,
        services: &mut Services,
    ) -> Result<(), String> {
        self.game
            .feed
            .hand_over(seat, services.robots.entrant(B::Game::KIND, robot)?)?;
        self.catch_up(services);
        self.game.pace.auto = !self.game.is_attended();
        Ok(())
    }

    /// Plays a move for the person here who is on turn.
    pub(super) fn play(&mut self, chosen: MoveOf<B>, services: &mut Services) {
        let seat = self
            .game
            .acting()
            .ok_or_else(|| "it is not your turn".to_owned());
        let played = seat.and_then(|seat| self.game.feed.play(seat, chosen));
        self.game.pace.auto &= played.is_ok();
        self.conclude(played, services);
    }

    fn conclude(&mut self, done: Result<(), String>, services: &mut Services) {
        match done {
            Ok(()) => {
                services.messages.forgive();
                self.catch_up(services);
            }
            Err(reason) => services.refuse(reason),
        }
    }

    /// Passes for the person on turn, or with nobody playing lets one round be played.
    pub(super) fn next_step(&mut self, services: &mut Services) {
        self.game.pace.auto = false;
        match B::pass().filter(|_| self.game.acting().is_some()) {
            Some(pass) => self.play(pass, services),
            None if self.steps.is_some() => self.steps = Some(1),
            None => self
                .game
                .pace
                .open(self.game.feed.view().round(), services.now),
        }
        services.waker.wake();
    }

    /// Asks the adviser what it would play.
    pub(super) fn ask_for_hint(&mut self, services: &mut Services) {
        let Some(seat) = self
            .game
            .acting()
            .filter(|_| self.asking_for_hint.is_none() && !self.game.feed.is_shared())
        else {
            return;
        };
        let (robots, view) = (services.robots.clone(), self.game.feed.view().clone());
        self.asking_for_hint = Some(Task::spawn(&services.waker, move |_| {
            let mut adviser = grab_host::launch::<B::Game>(
                robots.entrant(B::Game::KIND, &Seat::robot(B::ADVISER))?,
                seat,
                0.into(),
                &robots.runner,
            );
            bevy::tasks::block_on(adviser.answer(&view, false))
                .map_err(|trouble| trouble.to_string())?
                .choice
                .map_err(|fault| format!("{} {fault}", B::ADVISER))
        }));
    }

    /// Shows the hint once it has come.
    pub(super) fn take_hint(&mut self, services: &mut Services) {
        match Task::finished(&mut self.asking_for_hint) {
            Some(Ok(hint)) => {
                let advice = B::describe(self.game.feed.view(), &hint);
                services.messages.toast(widgets::sentence(format!(
                    "{}'s move: {advice}",
                    B::ADVISER
                )));
                services.sounds.push(Sound::Chime);
                (self.game.hint, self.game.notes.assisted, self.unsaved) = (Some(hint), true, true);
            }
            Some(Err(reason)) => services.refuse(reason),
            None => {}
        }
    }

    /// Saves the game if it has moved on, but not more often than a disk should be asked to.
    pub(super) fn autosave(&mut self, ctx: &Context, services: &mut Services) {
        let wait = self.saved_at + SAVE_INTERVAL - services.now;
        if wait <= 0.0 {
            self.save(services);
        } else if self.unsaved {
            ctx.request_repaint_after_secs(wait as f32);
        }
    }

    /// Saves the game if it has moved on.
    pub(super) fn save(&mut self, services: &Services) {
        if let Some(record) = self
            .game
            .feed
            .record()
            .filter(|_| self.unsaved && !self.game.feed.is_shared())
        {
            services
                .autosave
                .save(record.clone(), &self.game.notes, &services.writer);
            self.saved_at = services.now;
        }
        self.unsaved = false;
    }
}
