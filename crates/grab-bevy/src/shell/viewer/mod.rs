//! The replay viewer: any position of a recorded game, on its own board.

mod controls;
mod rethink;
mod review;

use std::path::Path;
use std::sync::Arc;

use bevy_egui::egui::{Context, Ui};
use grab_game::{Control, Game, PlayerId, View};
use grab_host::files::Outputs;
use grab_match::Record;
use grab_play::{GameKind, Playable};

use self::rethink::Rethink;
use self::review::Review;
use super::players::players;
use super::services::{Job, Screen, Services};
use super::think::Minds;
use super::timeline::Timeline;
use super::{layout, opening};
use crate::board::{Action, Actions, Board, Mode, MoveOf, Played, Player, Scene, ViewOf};
use crate::store::history::Notes;
use crate::task::Progress;
use crate::ui::{probe, widgets};

const CONTROLS_HEIGHT: f32 = 128.0;
/// Above this many moves a second, nothing is animated or heard.
const HURRIED_SPEED: f32 = 12.0;
/// The longest pause between frames that playing makes up for, in seconds.
const LONGEST_FRAME: f64 = 0.5;

/// What the side panel shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tab {
    Board,
    Think,
    Review,
}

/// The screen of a replay.
pub(crate) struct Viewer<B: Board> {
    board: B,
    reel: Reel<B>,
    notes: Notes,
    /// While it plays: when the present move was due.
    playing: Option<f64>,
    /// What led to this position.
    caption: String,
    greeting: Option<String>,
}

/// All that a [`Scene`] is made from.
struct Reel<B: Board> {
    timeline: Arc<Timeline<B::Game>>,
    game: B::Game,
    position: usize,
    players: Vec<Player>,
    /// The person whose game it was.
    me: Option<PlayerId>,
    /// Moves a second.
    speed: f32,
    tab: Tab,
    rethink: Rethink,
    review: Review<B>,
}

impl<B: Board> Viewer<B> {
    /// A viewer at the start of a record.
    pub(crate) fn new(
        record: Record<B::Game>,
        notes: Notes,
        progress: &Progress,
    ) -> Result<Self, String> {
        let timeline = Arc::new(Timeline::new(record, progress)?);
        let (game, seats) = (timeline.at(0), &timeline.record().seats);
        let board = B::new(Some(&timeline.record().setup), game.view());
        let person =
            PlayerId::all(seats.len()).find(|seat| seats[seat.index()].control == Control::Human);
        let me = notes
            .player
            .filter(|seat| seat.index() < seats.len())
            .or(person);
        let players = players::<B>(seats, |seat| Some(seat) == me);
        let (rethink, review) = (Rethink::default(), Review::default());
        let reel = Reel {
            timeline,
            game,
            position: 0,
            players,
            me,
            speed: 4.0,
            tab: Tab::Board,
            rethink,
            review,
        };
        Ok(Self {
            board,
            reel,
            notes,
            playing: None,
            caption: String::new(),
            greeting: None,
        })
    }

    /// The same viewer, with what the robots showed while the game was played.
    pub(crate) fn knowing(mut self, minds: Minds) -> Self {
        self.reel.rethink.minds = minds;
        self
    }

    /// Starts at the last position, perhaps with a warning.
    pub(crate) fn show_end(&mut self, warning: Option<String>) {
        self.greeting = warning;
        self.jump(self.reel.timeline.end());
    }

    /// Goes to any position, without animation.
    fn jump(&mut self, position: usize) {
        let position = position.min(self.reel.timeline.end());
        (self.reel.game, self.reel.position) = (
            self.reel.timeline.at(position.saturating_sub(1)),
            position.saturating_sub(1),
        );
        self.caption.clear();
        if position > 0 {
            self.step();
        }
        self.board.jumped(self.reel.game.view());
    }

    /// Goes one event on without telling the board. Returns the position before it, and the move if it was one.
    fn step(&mut self) -> Option<(ViewOf<B>, PlayerId, MoveOf<B>)> {
        let Reel {
            timeline,
            game,
            position,
            players,
            ..
        } = &mut self.reel;
        let (before, event) = (
            game.view().clone(),
            timeline.record().events.get(*position)?,
        );
        let played = before.turn().zip(timeline.advance(game, *position));
        *position += 1;
        self.caption = controls::caption::<B>(event, &before, played.as_ref(), players);
        played.map(|(seat, chosen)| (before, seat, chosen))
    }

    /// Goes one event on, as a live game would.
    fn forward(&mut self, services: &mut Services) {
        if self.reel.position == self.reel.timeline.end() {
            return;
        }
        let Some((before, seat, chosen)) = self.step() else {
            return self.board.jumped(self.reel.game.view());
        };
        let mut actions = Actions::default();
        self.board.moved(
            &Played {
                before: &before,
                seat,
                chosen: &chosen,
            },
            &self.reel.scene(services),
            &mut actions,
        );
        self.carry_out(actions, services);
    }

    fn carry_out(&self, actions: Actions<B::Game>, services: &mut Services) {
        for action in actions.list.into_iter().filter(|_| !self.reel.is_hurried()) {
            match action {
                Action::Say(text) => services.messages.toast(text),
                Action::Refuse(reason) => services.refuse(reason),
                Action::Sound(sound) => services.sounds.push(sound),
                Action::Play(_) | Action::Ask(..) => {}
            }
        }
    }

    /// Plays the moves that have fallen due.
    fn play_on(&mut self, ctx: &Context, services: &mut Services) {
        let interval = f64::from(self.reel.speed).recip();
        while let Some(last) = self.playing {
            let due = (last + interval).max(
                services.now
                    - if self.reel.is_hurried() {
                        LONGEST_FRAME
                    } else {
                        0.0
                    },
            );
            if !self.reel.is_hurried() && self.board.busy(services.now) {
                return ctx.request_repaint();
            }
            if due > services.now {
                return ctx.request_repaint_after_secs((due - services.now) as f32);
            }
            self.forward(services);
            self.playing = Some(due).filter(|_| self.reel.position < self.reel.timeline.end());
        }
    }

    fn panel(&mut self, ui: &mut Ui, services: &mut Services, actions: &mut Actions<B::Game>) {
        let tabs = [
            (Tab::Board, "Game"),
            (Tab::Think, "See it think"),
            (Tab::Review, "Review"),
        ];
        let reviewable = B::REGRET.is_some() && self.reel.me.is_some();
        widgets::tabs(ui, &mut self.reel.tab, &tabs[..2 + usize::from(reviewable)]);
        ui.separator();
        let Reel {
            timeline,
            position,
            players,
            me,
            tab,
            rethink,
            review,
            ..
        } = &mut self.reel;
        match (*tab, *me) {
            (Tab::Think, _) => rethink.panel::<B>(ui, timeline, *position, players, services),
            (Tab::Review, Some(me)) => {
                if let Some(position) = review.panel(ui, timeline, *position, me, services) {
                    self.playing = None;
                    self.jump(position);
                }
            }
            _ => self.board.panel(ui, &self.reel.scene(services), actions),
        }
    }
}

impl<B: Board> Reel<B> {
    fn is_hurried(&self) -> bool {
        self.speed > HURRIED_SPEED
    }

    fn scene<'a>(&'a self, services: &'a Services) -> Scene<'a, B::Game> {
        let mistake = self
            .review
            .at(self.position)
            .filter(|_| self.tab == Tab::Review);
        Scene {
            mode: Mode::Replay,
            replayed: Some((self.timeline.record(), self.position)),
            me: self.me,
            hint: mistake.map(|mistake| &mistake.better),
            refused: mistake.map(|mistake| &mistake.played),
            marks: if self.tab == Tab::Think {
                self.rethink.minds.marks(self.position)
            } else {
                &[]
            },
            now: services.now,
            hurried: self.is_hurried(),
            keys: services.keys,
            ..Scene::picture(self.game.view(), &self.players, &services.settings)
        }
    }
}

impl<B: Board> Screen for Viewer<B> {
    fn kind(&self) -> GameKind {
        B::Game::KIND
    }

    fn is_live(&self) -> bool {
        false
    }

    fn update(&mut self, ctx: &Context, services: &mut Services, _: bool) {
        if let Some(warning) = self.greeting.take() {
            services.messages.notice("About this file", warning);
        }
        self.reel.rethink.update();
        self.reel.review.update();
        self.shortcuts(ctx, services);
        if !services.covered {
            self.play_on(ctx, services);
        }
    }

    fn show(&mut self, ui: &mut Ui, services: &mut Services) {
        let (before, mut actions) = ((self.reel.position, self.playing), Actions::default());
        layout::bar(ui, "controls", CONTROLS_HEIGHT, |ui| {
            self.controls(ui, services)
        });
        if services.settings.panel {
            layout::panel(ui, |ui| self.panel(ui, services, &mut actions));
        }
        services.board = layout::board(ui, |ui| {
            self.board
                .show(ui, &self.reel.scene(services), &mut actions)
        });
        self.carry_out(actions, services);
        if (self.reel.position, self.playing) != before {
            ui.ctx().request_repaint();
        }
        probe::fact(ui.ctx(), "screen", "viewer");
        super::report_position(ui.ctx(), self.reel.game.view(), self.reel.position);
    }

    fn notes(&self) -> &Notes {
        &self.notes
    }

    fn again(&self) -> Option<Job> {
        Some(opening::again::<B>(
            self.reel.timeline.record(),
            self.notes.par,
        ))
    }

    fn save_as(&self, path: &Path) -> Result<(), String> {
        Outputs::save_game(path, self.reel.timeline.record()).map_err(|error| error.to_string())
    }
}
