//! The end of a live game, and the screen that tells of it.

use bevy_egui::egui::{Context, Grid, Label, RichText, Ui};
use grab_game::text::plain;
use grab_game::{Ending as Cause, Outcome, PlayerId, View};
use grab_play::Playable;

use super::Live;
use crate::board::Board;
use crate::shell::services::{Command, Services};
use crate::shell::timeline::Timeline;
use crate::shell::viewer::Viewer;
use crate::store::history::Verdict;
use crate::task::Task;
use crate::ui::sound::Sound;
use crate::ui::widgets::{self, counted};
use crate::ui::{chart, probe, theme};

const CHART_HEIGHT: f32 = 130.0;

/// A game that has ended.
pub(super) struct Ending<B: Board> {
    /// Whether the end screen is up.
    shown: bool,
    /// Whether the game is in the history. A guest's record comes a little after the end.
    kept: bool,
    charting: Option<Task<Timeline<B::Game>>>,
    timeline: Option<Timeline<B::Game>>,
}

impl<B: Board> Live<B> {
    /// Once the game is over and its last move has been seen, keeps it and brings up the end screen.
    pub(super) fn notice_the_end(&mut self, services: &mut Services) {
        if self.game.feed.view().outcome().is_none() {
            self.ending = None;
            return;
        }
        if self.ending.is_none() {
            (self.game.pace.auto, self.game.pace.rush, self.asking) = (false, false, None);
            services
                .sounds
                .push(if self.game.verdict() == Verdict::Lost {
                    Sound::Defeat
                } else {
                    Sound::Victory
                });
        }
        let ending = self.ending.get_or_insert(Ending {
            shown: true,
            kept: false,
            charting: None,
            timeline: None,
        });
        if let Some(charted) = Task::finished(&mut ending.charting) {
            ending.timeline = charted.ok();
        }
        if let Some(record) = self.game.feed.record().filter(|_| !ending.kept).cloned() {
            ending.kept = true;
            ending.charting = Some(Task::spawn(&services.waker, |progress| {
                Timeline::new(record, progress)
            }));
            self.keep(services);
        }
    }

    /// The button that brings the end screen back.
    pub(super) fn result_button(&mut self, ui: &mut Ui) {
        if let Some(ending) = &mut self.ending {
            ending.shown |= ui.add(widgets::primary("Result")).clicked();
        }
    }

    /// Who won, the chart, the ranking, and what to do next.
    pub(super) fn end_screen(&mut self, ctx: &Context, services: &mut Services) {
        let outcome = self.game.feed.view().outcome().cloned();
        let Some(outcome) =
            outcome.filter(|_| self.ending.as_ref().is_some_and(|ending| ending.shown))
        else {
            return;
        };
        if self.board.busy(services.now) {
            return ctx.request_repaint();
        }
        let title = match self.game.verdict() {
            Verdict::Won => "You won!".to_owned(),
            Verdict::Lost => "You lost".to_owned(),
            Verdict::Winner(_) if outcome.ending() == Cause::HumansOut => {
                "Everyone is out".to_owned()
            }
            Verdict::Winner(name) => format!("{name} wins"),
            Verdict::Drawn | Verdict::Unfinished => "A draw".to_owned(),
        };
        probe::fact(ctx, "result", &title);
        let mut closed = false;
        closed |= widgets::dialog(ctx, &title, 580.0, |ui| {
            widgets::body(ui, |ui| {
                ui.label(self.story(&outcome));
                if let Some(praise) = self.praise(services) {
                    ui.label(widgets::strong(praise).color(theme::GOOD));
                }
                self.chart(ui);
                self.ranking(ui, &outcome);
            });
            closed = widgets::footer(ui, |ui| self.next_things(ui, &outcome, services));
        });
        if let Some(ending) = &mut self.ending {
            ending.shown = !closed;
        }
    }

    fn story(&self, outcome: &Outcome) -> String {
        let rounds = counted(self.game.feed.view().round(), "round", "rounds");
        let winner = outcome
            .winner()
            .filter(|&seat| Some(seat) != self.game.notes.player);
        let winner = winner
            .map(|seat| format!(" {} came first.", self.game.players[seat.index()].name))
            .unwrap_or_default();
        match outcome.ending() {
            Cause::Adjudicated => {
                format!(
                    "The game was going nowhere, so after {rounds} the standings decided.{winner}"
                )
            }
            Cause::Resignation => format!("The game ended by resignation after {rounds}.{winner}"),
            Cause::Declared => {
                format!("The game's file gives this result after {rounds}.{winner}")
            }
            Cause::HumansOut => format!("After {rounds}, only robots are left."),
            _ => format!("The game took {rounds}.{winner}"),
        }
    }

    /// How a win compares with par and with the player's best.
    fn praise(&self, services: &Services) -> Option<String> {
        let (notes, rounds) = (&self.game.notes, self.game.feed.view().round());
        if self.game.verdict() != Verdict::Won {
            return None;
        }
        let best = match services.history.best(&notes.code, Some(notes)) {
            _ if self.lesson.is_some() => {
                "That was the lesson. You are ready for a real game.".to_owned()
            }
            _ if notes.assisted => "With help, it sets no personal best.".to_owned(),
            None => "It is your first win with this map and these opponents.".to_owned(),
            Some(best) if rounds < best => format!("A new personal best! The old one was {best}."),
            Some(best) => format!("Your best here is {}.", counted(best, "round", "rounds")),
        };
        let par = notes
            .par
            .map(|par| match i64::from(rounds) - i64::from(par) {
                0 => "Exactly par. ".to_owned(),
                over => format!(
                    "{} {} par. ",
                    over.abs(),
                    if over > 0 { "over" } else { "under" }
                ),
            });
        Some(par.unwrap_or_default() + &best)
    }

    fn chart(&self, ui: &mut Ui) {
        let timeline = self
            .ending
            .as_ref()
            .and_then(|ending| ending.timeline.as_ref());
        let colours = Vec::from_iter(self.game.players.iter().map(|player| player.colour));
        widgets::section(ui, B::CHART);
        chart::show(
            ui,
            CHART_HEIGHT,
            B::PLOT,
            timeline.map_or(&[], Timeline::samples),
            &colours,
        );
        probe::fact(ui.ctx(), "charted", timeline.is_some());
    }

    fn ranking(&self, ui: &mut Ui, outcome: &Outcome) {
        let mut seats = Vec::from_iter(PlayerId::all(self.game.players.len()).zip(outcome.ranks()));
        seats.sort_by_key(|&(_, rank)| rank);
        ui.spacing_mut().interact_size.y = 20.0;
        let columns = if seats.len() > 6 { 2 } else { 1 };
        let rows = seats.len().div_ceil(columns).max(1);
        ui.columns(columns, |uis| {
            for (index, (ui, seats)) in uis.iter_mut().zip(seats.chunks(rows)).enumerate() {
                let grid = Grid::new(("ranks", index)).min_col_width(14.0);
                grid.spacing([8.0, 2.0]).show(ui, |ui| {
                    for &(seat, rank) in seats {
                        let player = &self.game.players[seat.index()];
                        ui.label(widgets::faint(rank.to_string()));
                        widgets::swatch(ui, player.colour);
                        let name = plain(&player.name, 36 / columns);
                        let name = if *rank == 1 {
                            widgets::strong(name)
                        } else {
                            RichText::new(name)
                        };
                        ui.add(Label::new(name).extend());
                        ui.add(
                            Label::new(widgets::faint(B::score(self.game.feed.view(), seat)))
                                .extend(),
                        );
                        ui.end_row();
                    }
                });
            }
        });
    }

    /// The buttons. Returns whether one was pressed.
    fn next_things(&mut self, ui: &mut Ui, outcome: &Outcome, services: &mut Services) -> bool {
        let recorded = self.game.feed.record().is_some();
        let new_game = ui.add(widgets::primary("New Game")).clicked();
        let replay = widgets::action(ui, recorded, "Replay", "Play the same set-up again");
        let watch = widgets::action(
            ui,
            recorded,
            "Watch",
            "Go through this game in the replay viewer",
        );
        let may_go_on = outcome.ending() == Cause::HumansOut && !self.game.feed.is_shared();
        let go_on = may_go_on && ui.button("Watch the robots finish").clicked();
        let close = widgets::from_left(ui, |ui| {
            widgets::action(ui, true, "Close", "Look at the board")
        });
        if new_game {
            services.commands.push(Command::NewGame(B::Game::KIND));
        } else if replay {
            services.commands.push(Command::Replay);
        } else if let Some(record) = self.game.feed.record().filter(|_| watch).cloned() {
            let (notes, minds) = (self.game.notes.clone(), self.game.minds.clone());
            services.start(Box::new(|_, progress| {
                Ok(Box::new(
                    Viewer::<B>::new(record, notes, progress)?.knowing(minds),
                ))
            }));
        } else if go_on {
            let robot = services.robots.usual::<B>(0);
            let handed = Vec::from_iter(self.game.locals())
                .into_iter()
                .try_for_each(|it| self.hand_over(it, &robot, services));
            handed.unwrap_or_else(|reason| services.refuse(reason));
        }
        new_game || replay || watch || go_on || close
    }
}
