//! The dialog at the end of a live game: who won, the stars, the chart and the ranking.

use bevy::prelude::*;
use bevy_egui::egui::{Grid, Label, RichText, Ui};
use grab_game::text::plain;
use grab_game::{Outcome, PlayerId, View};
use grab_play::result;
use grab_play::session::Session;

use super::breakdown;
use super::ending::{Chart, GameOver};
use super::next_game::NextButtons;
use super::reward::Reward;
use crate::board::{ClientGame, TurnAnimations};
use crate::play::Live;
use crate::storage::PastGames;
use crate::ui::{Egui, chart, dialog, emblem, fit, layout, theme, widgets};

const CHART_HEIGHT: f32 = 110.0;

pub(super) fn show<G: ClientGame>(
    mut game_over: Single<&mut GameOver<G>>,
    live: Res<Live<G>>,
    animations: TurnAnimations,
    history: Res<PastGames>,
    mut reward: Reward,
    mut buttons: NextButtons<G>,
    egui: Res<Egui>,
) {
    let Some(outcome) = live.view().outcome() else {
        return;
    };
    if !game_over.is_shown || animations.holds_turn(live.board) {
        return;
    }
    let samples = match &game_over.chart {
        Chart::Made(Some(timeline)) => timeline.samples(),
        _ => &[],
    };
    let shown = dialog::dialog(&egui, &result::headline(&live, outcome), 600.0, |ui| {
        let is_upright = fit::is_upright(&egui);
        let second_row_of_buttons = if is_upright {
            layout::bar_height(&egui)
        } else {
            0.0
        };
        let height = dialog::body_height(&egui) - second_row_of_buttons;
        let looks_back = dialog::body_within(ui, height, |ui| {
            reward.show(ui, &live);
            ui.label(result::story(&live, outcome));
            if let Some(praise) = result::praise(&live, &history) {
                ui.label(widgets::strong(praise).color(theme::colours(&egui).good));
            }
            if let Some(help) = result::help(&live) {
                ui.label(widgets::strong(help));
            }
            let mut look_back = |ui: &mut Ui| buttons.look_back(ui, &live, outcome);
            let looks_back = if is_upright {
                let is_pressed = widgets::wrapping_from_right(ui, look_back);
                widgets::section(ui, G::SCORE_TITLE);
                is_pressed
            } else {
                let heading = ui.horizontal(|ui| {
                    widgets::section(ui, G::SCORE_TITLE);
                    widgets::from_right(ui, &mut look_back)
                });
                heading.inner
            };
            chart::show::<G>(ui, CHART_HEIGHT, samples, live.players());
            if is_upright {
                // The table has no room for names and totals here.
                narrow_ranking(ui, &live, outcome);
                breakdown::show(ui, &live, outcome);
            } else if !breakdown::show(ui, &live, outcome) {
                ranking(ui, &live, outcome);
            }
            looks_back
        });
        dialog::footer(ui, |ui| buttons.go_on(ui, &live)) || looks_back
    });
    if shown.is_dismissed || shown.inner {
        game_over.is_shown = false;
    }
}

/// The seats with their ranks, the winner first.
fn ranked<G: ClientGame>(session: &Session<G>, outcome: &Outcome) -> Vec<(PlayerId, u8)> {
    let seats = PlayerId::all(session.players().len());
    let mut seats = Vec::from_iter(seats.zip(outcome.ranks().iter().copied()));
    seats.sort_by_key(|&(_, rank)| rank);
    seats
}

fn narrow_ranking<G: ClientGame>(ui: &mut Ui, session: &Session<G>, outcome: &Outcome) {
    ui.spacing_mut().interact_size.y = 20.0;
    for (seat, rank) in ranked(session, outcome) {
        let player = &session.players()[seat.index()];
        ui.horizontal(|ui| {
            ui.label(widgets::faint(rank.to_string()));
            emblem::show(ui, seat, theme::colour(player.colour));
            ui.label(widgets::strong(plain(&player.name, 16)));
            ui.add(Label::new(widgets::faint(G::describe_score(session.view(), seat))).wrap());
        });
    }
}

fn ranking<G: ClientGame>(ui: &mut Ui, session: &Session<G>, outcome: &Outcome) {
    let seats = ranked(session, outcome);
    ui.spacing_mut().interact_size.y = 20.0;
    let columns = if seats.len() > 6 { 2 } else { 1 };
    let rows = seats.len().div_ceil(columns).max(1);
    let row = |ui: &mut Ui, seat: PlayerId, rank: u8| {
        let player = &session.players()[seat.index()];
        let name = plain(&player.name, 36 / columns);
        let name = if rank == 1 {
            widgets::strong(name)
        } else {
            RichText::new(name)
        };
        ui.label(widgets::faint(rank.to_string()));
        emblem::show(ui, seat, theme::colour(player.colour));
        ui.add(Label::new(name).extend());
        ui.add(Label::new(widgets::faint(G::describe_score(session.view(), seat))).extend());
        ui.end_row();
    };
    ui.columns(columns, |uis| {
        for (index, (ui, seats)) in uis.iter_mut().zip(seats.chunks(rows)).enumerate() {
            Grid::new(("ranks", index))
                .min_col_width(14.0)
                .spacing([8.0, 2.0])
                .show(ui, |ui| {
                    for &(seat, rank) in seats {
                        row(ui, seat, rank);
                    }
                });
        }
    });
}
