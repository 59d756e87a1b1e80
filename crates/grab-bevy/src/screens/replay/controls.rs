//! The bar under a replay, with its timeline and buttons, and the keys that do the same.

use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Button, Key, Label, ScrollArea, Slider, Ui, Vec2, lerp, pos2, vec2};
use grab_game::{PlayerId, View};
use grab_play::replay::Replay;

use super::playback::{Playback, Seek};
use super::review::Review;
use super::side_panel::Tab;
use super::watching::Watching;
use crate::board::{ClientGame, Wording};
use crate::play::{InPlay, Loader, NewGames};
use crate::states::Screen;
use crate::storage::UserSettings;
use crate::ui::{
    Egui, Keys, RootUi, Tip, chart, emblem, fit, layout, sheet, slider, theme, widgets,
};

/// The height of the bar's heading and chart. Its row of buttons comes on top.
const ABOVE_BUTTONS: f32 = 86.0;
const CHART_HEIGHT: f32 = 52.0;
/// The height of a small window's bar, and of what is left of it while the sheet is open.
const SMALL_BAR: f32 = 178.0;
const BAR_UNDER_SHEET: f32 = 74.0;
/// With less width than this, the timeline has to serve for going to the start or the end.
const ROOM_FOR_ALL_BUTTONS: f32 = 356.0;

/// Each button: what it does, its key, its face and its name.
const BUTTONS: [(Seek, Key, &str, &str); 7] = [
    (Seek::Start, Key::Home, "|◄", "To the start"),
    (Seek::RoundBack, Key::PageUp, "◄◄", "A round back"),
    (Seek::MoveBack, Key::ArrowLeft, "◄", "A move back"),
    (Seek::PlayOrPause, Key::Space, "", "Play or pause"),
    (Seek::MoveOn, Key::ArrowRight, "►", "A move on"),
    (Seek::RoundOn, Key::PageDown, "►►", "A round on"),
    (Seek::End, Key::End, "►|", "To the end"),
];

pub(super) fn read_keys<G: ClientGame>(
    keys: Keys,
    mut seeks: MessageWriter<Seek>,
    mut tab: Single<&mut Tab, With<Watching<G>>>,
    mut settings: ResMut<UserSettings>,
    mut exit: Exit,
    egui: Res<Egui>,
) {
    for (seek, key, ..) in BUTTONS {
        if keys.pressed(key) {
            seeks.write(seek);
        }
    }
    if keys.pressed(Key::T) {
        **tab = if **tab == Tab::Thoughts {
            Tab::Game
        } else {
            Tab::Thoughts
        };
        sheet::show_panel(&egui, &mut settings.panel, true);
    }
    if keys.pressed(Key::Escape) {
        exit.back_to_game();
    }
}

/// The way back to the game in play.
#[derive(SystemParam)]
pub(super) struct Exit<'w> {
    in_play: Res<'w, InPlay>,
    next_screen: ResMut<'w, NextState<Screen>>,
}

impl Exit<'_> {
    fn back_to_game(&mut self) {
        self.next_screen.set(Screen::Playing(self.in_play.game));
    }
}

/// The components of the replay's board that the bar shows.
#[derive(QueryData)]
pub(super) struct Watched<G: ClientGame> {
    replay: &'static Watching<G>,
    review: &'static Review<G>,
    tab: &'static Tab,
    wording: Option<&'static Wording>,
}

pub(super) fn lay_out<G: ClientGame>(
    mut root: ResMut<RootUi>,
    board: Single<Watched<G>>,
    mut playback: Single<&mut Playback>,
    mut seeks: MessageWriter<Seek>,
    mut exit: Exit,
    new_games: NewGames<G>,
    mut loader: Loader,
) {
    let replay = board.replay;
    let is_exact = *board.tab == Tab::Thoughts || board.wording == Some(&Wording::Exact);
    let is_small = fit::is_small(root.ctx());
    let is_under_sheet = sheet::is_open(root.ctx());
    let height = if is_under_sheet {
        BAR_UNDER_SHEET
    } else if is_small {
        SMALL_BAR
    } else {
        ABOVE_BUTTONS + layout::bar_height(root.ctx())
    };
    let mut ways_out = |ui: &mut Ui| {
        let back = if is_small { "Back" } else { "Back to game" };
        let back = widgets::with_tip(ui, true, back, "Leave the replay (Escape)");
        if widgets::named(back, "Back to game").clicked() {
            exit.back_to_game();
        }
        if !is_under_sheet && let Some(seat) = play_from_here(ui, replay) {
            let opener = new_games.opener();
            let record = replay.record().truncated(replay.event_count());
            loader.start(async move { opener.take_seat(record, seat) });
        }
    };
    layout::bottom_bar(&mut root, "controls", height, |ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, if is_small { 4.0 } else { 6.0 });
        ui.scope(|ui| heading(ui, replay, is_exact));
        if !is_under_sheet && let Some(position) = timeline(ui, replay, board.review) {
            seeks.write(Seek::To(position));
        }
        ui.horizontal(|ui| {
            let buttons = ui.scope(|ui| seek_buttons(ui, playback.is_playing()));
            if let Some(seek) = buttons.inner {
                seeks.write(seek);
            }
            if !is_small {
                speed_slider(ui, &mut playback.speed);
            }
            if !is_small || is_under_sheet {
                widgets::from_right(ui, &mut ways_out);
            }
        });
        if is_small && !is_under_sheet {
            ui.spacing_mut().button_padding.x = 8.0;
            ui.horizontal(|ui| {
                speed_slider(ui, &mut playback.speed);
                widgets::from_right(ui, &mut ways_out);
            });
        }
    });
}

fn heading<G: ClientGame>(ui: &mut Ui, replay: &Replay<G>, is_exact: bool) {
    let caption = replay.caption();
    let text = if is_exact {
        &caption.exact
    } else {
        &caption.plain
    };
    ui.spacing_mut().interact_size.y = 20.0;
    ui.horizontal(|ui| {
        ui.label(widgets::strong(format!("Round {}", replay.view().round())));
        if !fit::is_small(ui.ctx()) {
            let end = replay.timeline().end();
            ui.label(widgets::faint(format!(
                " {} of {end} ",
                replay.event_count()
            )));
        }
        widgets::from_right(ui, |ui| {
            if !fit::is_small(ui.ctx()) {
                ui.label(widgets::faint(G::SCORE_TITLE));
            }
            widgets::from_left(ui, |ui| {
                if let Some(seat) = caption.seat {
                    emblem::show(
                        ui,
                        seat,
                        theme::colour(replay.players()[seat.index()].colour),
                    );
                }
                let label = Label::new(text).truncate().show_tooltip_when_elided(false);
                ui.add(label).tip(text);
            });
        });
    });
}

/// The chart, with the position and the mistakes on it. Returns the position that it is pressed at.
fn timeline<G: ClientGame>(ui: &mut Ui, replay: &Replay<G>, review: &Review<G>) -> Option<usize> {
    let chart = chart::show::<G>(
        ui,
        CHART_HEIGHT,
        replay.timeline().samples(),
        replay.players(),
    );
    let rect = chart.rect;
    let end = replay.timeline().end().max(1) as f32;
    let x_of = |position: usize| lerp(rect.x_range(), position as f32 / end);
    let painter = ui.painter();
    let colours = theme::colours(ui.ctx());
    for mistake in review.mistakes() {
        painter.circle(
            pos2(x_of(mistake.position), rect.top() + 8.0),
            5.0,
            colours.bad,
            (1.5, colours.card),
        );
    }
    for stroke in [(5.0, colours.card), (2.5, colours.ink)] {
        painter.vline(
            x_of(replay.event_count()),
            rect.y_range().expand(3.0),
            stroke,
        );
    }
    let along = (chart.interact_pointer_pos()?.x - rect.left()) / rect.width();
    Some((along.clamp(0.0, 1.0) * end).round() as usize)
}

fn seek_buttons(ui: &mut Ui, is_playing: bool) -> Option<Seek> {
    let mut buttons = &BUTTONS[..];
    let mut width = fit::target(ui.ctx(), 34.0);
    let mut play_width = 84.0;
    if sheet::is_open(ui.ctx()) {
        // The way back needs room in this row too.
        buttons = &BUTTONS[2..BUTTONS.len() - 2];
        ui.spacing_mut().button_padding = Vec2::ZERO;
        width = 56.0;
        play_width = width;
    } else if fit::is_small(ui.ctx()) {
        if ui.available_width() < ROOM_FOR_ALL_BUTTONS {
            buttons = &BUTTONS[1..BUTTONS.len() - 1];
        }
        let gap = ui.spacing().item_spacing.x;
        width = ((ui.available_width() + gap) / buttons.len() as f32 - gap).floor();
        ui.spacing_mut().button_padding = Vec2::ZERO;
        play_width = width;
    }
    let mut pressed = None;
    for &(seek, key, face, name) in buttons {
        let button = match seek {
            Seek::PlayOrPause => ui.add(
                widgets::primary(if is_playing { "Pause" } else { "Play" })
                    .min_size(vec2(play_width, 0.0)),
            ),
            _ => widgets::named(ui.add(Button::new(face).min_size(vec2(width, 0.0))), name),
        };
        if button.tip(format!("{name} ({})", key.name())).clicked() {
            pressed = Some(seek);
        }
    }
    pressed
}

fn speed_slider(ui: &mut Ui, speed: &mut f32) {
    ui.add_space(6.0);
    let is_small = fit::is_small(ui.ctx());
    ui.spacing_mut().slider_width = if is_small { 70.0 } else { 80.0 };
    let slider = Slider::new(speed, 0.5..=1000.0).logarithmic(true);
    widgets::named(slider::rail(ui, slider), "Speed");
    let decimals = if *speed < 2.0 { 1 } else { 0 };
    let unit = if is_small { "/s" } else { " moves/s" };
    ui.label(widgets::faint(format!("{speed:.decimals$}{unit}")));
}

/// The menu of the seats that are still playing. Returns the one that is picked.
fn play_from_here<G: ClientGame>(ui: &mut Ui, replay: &Replay<G>) -> Option<PlayerId> {
    let view = replay.view();
    let mut picked = None;
    let list = |ui: &mut Ui| {
        ui.label(widgets::faint("Take the seat of… (sets no personal best)"));
        for seat in PlayerId::all(view.seats()).filter(|&seat| G::is_playing(view, seat)) {
            let player = &replay.players()[seat.index()];
            ui.horizontal(|ui| {
                emblem::show(ui, seat, theme::colour(player.colour));
                let size = vec2(fit::target(ui.ctx(), 0.0), 0.0);
                if ui.add(Button::new(&player.name).min_size(size)).clicked() {
                    picked = Some(seat);
                }
            });
        }
    };
    ui.add_enabled_ui(view.turn().is_some(), |ui| {
        ui.menu_button("Play from here", |ui| {
            let height = ui.content_rect().height() - 2.0 * layout::bar_height(ui.ctx());
            ScrollArea::vertical().max_height(height).show(ui, list);
        })
    });
    picked
}
