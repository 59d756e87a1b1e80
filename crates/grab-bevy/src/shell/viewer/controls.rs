//! The viewer's timeline, buttons and keys.

use bevy_egui::egui::{Button, Context, Key, Label, Slider, Ui, lerp, pos2, vec2};
use grab_game::{Control, Game, PlayerId, View};
use grab_match::{Event, Match, Record, Seat};

use super::{Tab, Viewer};
use crate::board::{Board, MoveOf, Player, ViewOf};
use crate::shell::opening;
use crate::shell::players::YOU;
use crate::shell::services::{Command, Job, Services};
use crate::store::history::Notes;
use crate::ui::{chart, theme, widgets};

const CHART_HEIGHT: f32 = 52.0;

/// A way to move along the timeline.
#[derive(Clone, Copy)]
enum Go {
    Start,
    RoundBack,
    Back,
    PlayOrPause,
    On,
    RoundOn,
    End,
}

/// Each with its key, its button's face and its name.
const WAYS: [(Go, Key, &str, &str); 7] = [
    (Go::Start, Key::Home, "|◄", "To the start"),
    (Go::RoundBack, Key::PageUp, "◄◄", "A round back"),
    (Go::Back, Key::ArrowLeft, "◄", "A move back"),
    (Go::PlayOrPause, Key::Space, "", ""),
    (Go::On, Key::ArrowRight, "►", "A move on"),
    (Go::RoundOn, Key::PageDown, "►►", "A round on"),
    (Go::End, Key::End, "►|", "To the end"),
];

impl<B: Board> Viewer<B> {
    /// The bar under the board.
    pub(super) fn controls(&mut self, ui: &mut Ui, services: &mut Services) {
        ui.spacing_mut().item_spacing = vec2(4.0, 6.0);
        let (position, end) = (self.reel.position, self.reel.timeline.end());
        ui.scope(|ui| {
            ui.spacing_mut().interact_size.y = 20.0;
            ui.horizontal(|ui| {
                ui.label(widgets::strong(format!(
                    "Round {}",
                    self.reel.game.view().round()
                )));
                ui.label(widgets::faint(format!(" {position} of {end} ")));
                widgets::from_right(ui, |ui| {
                    ui.label(widgets::faint(B::CHART));
                    widgets::from_left(ui, |ui| ui.add(Label::new(&self.caption).truncate()));
                });
            });
        });
        self.timeline(ui);
        ui.horizontal(|ui| {
            for (go, key, face, name) in WAYS {
                let button = match go {
                    Go::PlayOrPause => ui.add(widgets::primary(if self.playing.is_some() {
                        "Pause"
                    } else {
                        "Play"
                    })),
                    _ => widgets::named(ui.add(Button::new(face).min_size(vec2(34.0, 0.0))), name),
                };
                if button
                    .on_hover_text(format!("{name} ({})", key.name()).trim())
                    .clicked()
                {
                    self.go(go, services);
                }
            }
            ui.add_space(6.0);
            ui.spacing_mut().slider_width = 80.0;
            widgets::named(
                ui.add(
                    Slider::new(&mut self.reel.speed, 0.5..=1000.0)
                        .logarithmic(true)
                        .show_value(false),
                ),
                "Speed",
            );
            ui.label(widgets::faint(format!(
                "{:.*} moves/s",
                usize::from(self.reel.speed < 2.0),
                self.reel.speed
            )));
            widgets::from_right(ui, |ui| self.exits(ui, services));
        });
    }

    fn timeline(&mut self, ui: &mut Ui) {
        let colours = Vec::from_iter(self.reel.players.iter().map(|player| player.colour));
        let chart = chart::show(
            ui,
            CHART_HEIGHT,
            B::PLOT,
            self.reel.timeline.samples(),
            &colours,
        );
        let (rect, end) = (chart.rect, self.reel.timeline.end().max(1) as f32);
        if let Some(pointer) = chart.interact_pointer_pos() {
            let position =
                (((pointer.x - rect.left()) / rect.width()).clamp(0.0, 1.0) * end).round() as usize;
            self.playing = None;
            if position != self.reel.position {
                self.jump(position);
            }
        }
        let x = |position: usize| lerp(rect.x_range(), position as f32 / end);
        for mistake in self.reel.review.mistakes() {
            ui.painter().circle(
                pos2(x(mistake.position), rect.top() + 8.0),
                5.0,
                theme::BAD,
                (1.5, theme::CARD),
            );
        }
        ui.painter().vline(
            x(self.reel.position),
            rect.y_range().expand(3.0),
            (5.0, theme::CARD),
        );
        ui.painter().vline(
            x(self.reel.position),
            rect.y_range().expand(3.0),
            (2.5, theme::INK),
        );
    }

    fn exits(&mut self, ui: &mut Ui, services: &mut Services) {
        if widgets::action(ui, true, "Back to game", "Leave the replay (Escape)") {
            services.commands.push(Command::CloseViewer);
        }
        let view = self.reel.game.view();
        let seats = Vec::from_iter(
            PlayerId::all(view.seats())
                .filter(|&it| view.turn().is_some() && B::is_playing(view, it)),
        );
        ui.add_enabled_ui(!seats.is_empty(), |ui| {
            ui.menu_button("Play from here", |ui| {
                ui.label(widgets::faint("Take the seat of… (sets no personal best)"));
                for seat in seats {
                    ui.horizontal(|ui| {
                        let player = &self.reel.players[seat.index()];
                        widgets::swatch(ui, player.colour);
                        if ui.button(&player.name).clicked() {
                            services.start(take_seat::<B>(
                                self.reel.timeline.record().truncated(self.reel.position),
                                seat,
                            ));
                        }
                    });
                }
            });
        });
    }

    /// The viewer's keys. It has them before the board does.
    pub(super) fn shortcuts(&mut self, ctx: &Context, services: &mut Services) {
        for (go, key, ..) in WAYS {
            if services.pressed(ctx, key) {
                self.go(go, services);
            }
        }
        if services.pressed(ctx, Key::T) {
            self.reel.tab = if self.reel.tab == Tab::Think {
                Tab::Board
            } else {
                Tab::Think
            };
            services.settings.panel = true;
        }
        if services.pressed(ctx, Key::Escape) {
            services.commands.push(Command::CloseViewer);
        }
    }

    fn go(&mut self, go: Go, services: &mut Services) {
        let (position, end) = (self.reel.position, self.reel.timeline.end());
        let was_playing = self.playing.take().is_some();
        match go {
            Go::Start => self.jump(0),
            Go::RoundBack => self.jump(self.reel.timeline.round_before(position)),
            Go::Back => self.jump(position.saturating_sub(1)),
            Go::On => self.forward(services),
            Go::RoundOn => (position..self.reel.timeline.round_after(position))
                .for_each(|_| self.forward(services)),
            Go::End => self.jump(end),
            Go::PlayOrPause if was_playing => {}
            Go::PlayOrPause => {
                if position == end {
                    self.jump(0);
                }
                self.playing = Some(services.now);
            }
        }
    }
}

/// An event in words. `played` is the move that it stands for, if it does.
pub(super) fn caption<B: Board>(
    event: &Event<MoveOf<B>>,
    before: &ViewOf<B>,
    played: Option<&(PlayerId, MoveOf<B>)>,
    players: &[Player],
) -> String {
    let name = |seat: &PlayerId| players.get(seat.index()).map_or("", |player| &player.name);
    match (event, played) {
        (Event::Fault(kind), Some((seat, _))) => {
            format!(
                "{} lost its move: {}",
                name(seat),
                format!("{kind:?}").to_lowercase()
            )
        }
        (_, Some((seat, chosen))) => format!("{}: {}", name(seat), B::describe(before, chosen)),
        (Event::Resign(seat), _) => format!("{} resigned", name(seat)),
        (Event::HandOver(seat, successor), _) => {
            format!("{} took over from {}", successor.name, name(seat))
        }
        _ => String::new(),
    }
}

/// Goes on from the end of a record with the player in one seat, and robots in any other people's.
fn take_seat<B: Board>(record: Record<B::Game>, seat: PlayerId) -> Job {
    Box::new(move |kit, _| {
        let mut notes = Notes::of(&record);
        (notes.player, notes.assisted) = (Some(seat), true);
        let mut game = Match::resume(record).map_err(|invalid| invalid.to_string())?;
        let name = Some(kit.settings.player_name.trim())
            .filter(|name| !name.is_empty())
            .unwrap_or(YOU);
        let is_person = |other: &PlayerId| game.seats()[other.index()].control == Control::Human;
        let others = Vec::from_iter(
            PlayerId::all(game.seats().len())
                .filter(|&other| other != seat)
                .filter(is_person),
        );
        let successors = others
            .into_iter()
            .map(|other| (other, kit.robots.usual::<B>(0)));
        for (seat, successor) in [(seat, Seat::human(name))].into_iter().chain(successors) {
            game.apply(Event::HandOver(seat, Box::new(successor)))
                .map_err(|refusal| refusal.to_string())?;
        }
        Ok(Box::new(opening::live::<B>(game, notes, kit)?))
    })
}
