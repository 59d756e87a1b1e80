//! A game being played, on any board and from any [`Feed`].

mod bars;
mod ending;
mod flow;
mod overlays;
#[cfg(test)]
mod tests;

use std::path::Path;

use bevy_egui::egui::{Context, Ui};
use grab_game::{Control, Game, PlayerId, View};
use grab_host::files::Outputs;
use grab_match::Incident;
use grab_play::{GameKind, Playable};

use self::ending::Ending;
use super::feed::Feed;
use super::pace::{HURRIED, Pace};
use super::players::players;
use super::services::{Job, Screen, Services};
use super::think::Minds;
use super::{layout, opening};
use crate::board::{Actions, Board, Mode, MoveOf, Player, Question, Scene};
use crate::store::history::{Entry, Notes, Verdict};
use crate::store::settings::Settings;
use crate::task::Task;
use crate::ui::probe;

/// The screen of a live game.
pub(crate) struct Live<B: Board> {
    board: B,
    game: Session<B>,
    /// What waits for a yes.
    asking: Option<(Question, Deed<B>)>,
    /// Titles and texts to show when the game comes on screen.
    greetings: Vec<(String, String)>,
    /// Whether the options that were drawn at random are on screen.
    options_shown: bool,
    /// The step of the lesson, if this is one.
    lesson: Option<usize>,
    asking_for_hint: Option<Task<MoveOf<B>>>,
    /// Whether "Finish for me" has been closed at some time, so that its opening is worth a button.
    finish_was_closed: bool,
    /// The robots' moves that "see it think" still lets through; `None` for all.
    steps: Option<u32>,
    ending: Option<Ending<B>>,
    /// The position, counted as in [`Session::position`], for which a robot's answer has been waited for.
    awaited: Option<usize>,
    /// Whether the autosave is behind, and when it was last written.
    unsaved: bool,
    saved_at: f64,
    /// Whether a person here has made a move, so that there is something to lose.
    begun: bool,
}

/// All that a [`Scene`] is made from.
struct Session<B: Board> {
    feed: Box<dyn Feed<B::Game>>,
    notes: Notes,
    players: Vec<Player>,
    me: Option<PlayerId>,
    /// The record's length, or without one the number of changes seen.
    position: usize,
    pace: Pace,
    hint: Option<MoveOf<B>>,
    /// Robots' faults that have not been dismissed, the latest last.
    faults: Vec<Incident<MoveOf<B>>>,
    /// Whether "see it think" is on.
    thinking: bool,
    minds: Minds,
}

/// Something that is done only after asking.
enum Deed<B: Board> {
    Play(MoveOf<B>),
    Resign(PlayerId),
    Finish(PlayerId),
}

impl<B: Board> Live<B> {
    /// A screen for the game that a feed holds.
    pub(crate) fn new(feed: Box<dyn Feed<B::Game>>, notes: Notes) -> Self {
        let board = B::new(feed.setup(), feed.view());
        let position = feed.record().map_or(0, |record| record.events.len());
        let (pace, minds) = (Pace::default(), Minds::default());
        let (players, faults) = (Vec::new(), Vec::new());
        let mut game = Session::<B> {
            feed,
            notes,
            players,
            me: None,
            position,
            pace,
            hint: None,
            faults,
            thinking: false,
            minds,
        };
        game.take_stock();
        game.pace.auto = !game.is_attended();
        Self {
            board,
            begun: game.me.is_some() && game.feed.view().round() > 1,
            game,
            asking: None,
            greetings: Vec::new(),
            options_shown: false,
            lesson: None,
            asking_for_hint: None,
            finish_was_closed: false,
            steps: None,
            ending: None,
            awaited: None,
            unsaved: true,
            saved_at: f64::NEG_INFINITY,
        }
    }

    /// Shows a notice when the game comes on screen.
    pub(crate) fn greet(&mut self, title: &str, text: String) {
        self.greetings.push((title.to_owned(), text));
    }

    /// Lists the game's options when it comes on screen.
    pub(crate) fn show_options(&mut self) {
        self.options_shown = true;
    }

    /// Makes the game the board's lesson.
    pub(crate) fn teach(&mut self) {
        (self.lesson, self.game.notes.assisted) = (Some(0), true);
        self.coach();
    }

    fn in_progress(&self) -> bool {
        self.begun && self.lesson.is_none() && self.game.feed.view().outcome().is_none()
    }

    /// Adds the game to the history as it stands, if this machine has its record.
    fn keep(&self, services: &mut Services) {
        if let Some(record) = self.game.feed.record() {
            let entry = Entry::new(
                record,
                self.game.notes.clone(),
                self.game.verdict(),
                self.game.feed.view().round(),
            );
            services
                .history
                .keep(entry, record.clone(), &services.writer);
        }
    }
}

impl<B: Board> Session<B> {
    /// Brings the names and the player's side up to date with the feed.
    fn take_stock(&mut self) {
        // A robot that takes over a seat does not join its namesakes' numbering, which would rename them all.
        let mut seats = self.feed.seats().to_vec();
        for (seat, first) in seats.iter_mut().zip(
            self.feed
                .record()
                .into_iter()
                .flat_map(|record| &record.seats),
        ) {
            if seat.control == Control::Robot && seat.name != first.name {
                seat.name.push_str(" (stand-in)");
            }
        }
        self.players = players::<B>(&seats, |seat| self.feed.is_local(seat));
        self.follow_turn();
    }

    fn follow_turn(&mut self) {
        let still_local = self.me.filter(|&seat| self.feed.is_local(seat));
        self.me = self
            .acting()
            .or(still_local)
            .or_else(|| self.locals().next());
    }

    fn locals(&self) -> impl Iterator<Item = PlayerId> {
        PlayerId::all(self.feed.seats().len()).filter(|&seat| self.feed.is_local(seat))
    }

    fn acting(&self) -> Option<PlayerId> {
        self.feed
            .view()
            .turn()
            .filter(|&seat| self.feed.is_local(seat))
    }

    /// Whether some person, here or elsewhere, is still playing and so sets the pace.
    fn is_attended(&self) -> bool {
        self.feed.is_shared()
            || self
                .locals()
                .any(|seat| B::is_playing(self.feed.view(), seat))
    }

    fn is_hot_seat(&self) -> bool {
        self.locals().nth(1).is_some()
    }

    fn is_hurried(&self, settings: &Settings) -> bool {
        self.pace.auto && self.pace.seconds(settings.pace) < HURRIED
    }

    fn verdict(&self) -> Verdict {
        Verdict::of(self.feed.view(), self.notes.player, |seat| {
            self.players[seat.index()].name.clone()
        })
    }

    fn scene<'a>(&'a self, services: &'a Services) -> Scene<'a, B::Game> {
        Scene {
            view: self.feed.view(),
            replayed: None,
            players: &self.players,
            mode: Mode::Live,
            acting: self.acting(),
            me: self.me,
            hint: self.hint.as_ref(),
            refused: self
                .faults
                .last()
                .and_then(|incident| incident.refused.as_ref()),
            marks: if self.thinking {
                self.minds.marks(self.position)
            } else {
                &[]
            },
            settings: &services.settings,
            now: services.now,
            hurried: self.is_hurried(&services.settings),
            keys: services.keys,
        }
    }

    fn report(&self, ctx: &Context) {
        let view = self.feed.view();
        probe::fact(ctx, "screen", "live");
        probe::fact(
            ctx,
            "acting",
            self.acting()
                .map(|seat| seat.to_string())
                .unwrap_or_default(),
        );
        probe::fact(
            ctx,
            "robots",
            self.feed
                .seats()
                .iter()
                .filter(|seat| seat.control == Control::Robot)
                .count(),
        );
        super::report_position(ctx, view, self.position);
    }
}

impl<B: Board> Screen for Live<B> {
    fn kind(&self) -> GameKind {
        B::Game::KIND
    }

    fn is_live(&self) -> bool {
        true
    }

    fn update(&mut self, ctx: &Context, services: &mut Services, visible: bool) {
        self.greetings
            .drain(..)
            .for_each(|(title, text)| services.messages.notice(&title, text));
        self.advance(ctx, services, visible);
        self.take_hint(services);
        self.notice_the_end(services);
        self.autosave(ctx, services);
    }

    fn show(&mut self, ui: &mut Ui, services: &mut Services) {
        let (before, mut actions) = (self.game.position, Actions::default());
        self.game.report(ui.ctx());
        self.game.feed.banner(ui, services);
        self.lesson_banner(ui);
        self.fault_banner(ui);
        layout::bar(ui, "status", layout::BAR_HEIGHT, |ui| {
            self.status_bar(ui, services, &mut actions)
        });
        if services.settings.panel || self.game.thinking {
            layout::panel(ui, |ui| match self.game.thinking {
                true => self.thinking_panel(ui),
                false => self
                    .board
                    .panel(ui, &self.game.scene(services), &mut actions),
            });
        }
        services.board = layout::board(ui, |ui| {
            self.board
                .show(ui, &self.game.scene(services), &mut actions);
            self.mark_the_turn(ui);
        });
        self.shortcuts(ui.ctx(), services);
        self.overlays(ui.ctx(), services);
        self.carry_out(actions, services);
        if self.game.position != before {
            ui.ctx().request_repaint();
        }
    }

    fn menu(&mut self, ui: &mut Ui, _: &mut Services) {
        self.menu_entries(ui);
    }

    fn notes(&self) -> &Notes {
        &self.game.notes
    }

    fn again(&self) -> Option<Job> {
        if self.lesson.is_some() {
            return opening::lesson::<B>();
        }
        let feed = &self.game.feed;
        let record = feed
            .record()
            .filter(|_| !feed.is_shared() || feed.view().outcome().is_some())?;
        Some(opening::again::<B>(record, self.game.notes.par))
    }

    fn save_as(&self, path: &Path) -> Result<(), String> {
        let record = self.game.feed.record();
        let record = record.ok_or("only the host has the record until the game is over")?;
        Outputs::save_game(path, record).map_err(|error| error.to_string())
    }

    fn question(&self, discards: bool) -> Option<Question> {
        if self.game.feed.is_shared() && self.game.feed.view().outcome().is_none() {
            return Some(Question::new(
                "Leave this game?",
                "The other players will be left waiting for you.",
                "Leave",
            ));
        }
        let text = format!(
            "Your game of {} is in round {}.",
            B::Game::TITLE,
            self.game.feed.view().round()
        );
        (discards && self.in_progress())
            .then(|| Question::new("Throw this game away?", text, "Throw away"))
    }

    fn put_aside(&mut self, services: &mut Services) {
        if self.in_progress() && self.game.feed.record().is_some() {
            self.keep(services);
            services
                .messages
                .toast("Your unfinished game is kept in History.");
        }
    }

    fn close(&mut self, services: &mut Services) {
        self.save(services);
    }
}
